import json

import pytest

from tcgkit.display.scenes import Scenery
from tcgkit.engine import Game

RULES = """
format: 1
zones:
  deck: {visible: nobody, start: [Elf, Imp]}
  hand: {visible: owner, start: [Elf, Imp]}
  field: {start: [Imp]}
  shop: {shared: true, start: [2 Elf]}
  grave: {}
  trick: {drawn: middle}
  tray: {drawn: row}
  notes: {quiet: true}
  map: {shared: true, grid: [2, 3]}
keywords: [flying, guard]
card_types: {unit: {stats: [power], active_in: field}}
cards: {Imp: {power: 1, effect: Guard}, Elf: {power: 2}}
card_state: {tired: {start: false, sideways: true}, wounds: 0, age: {start: 9, quiet: true}}
player_state: {at: {type: slot}, rival: {type: player}}
setup:
  - step: arrive
    each: |
      me.at = slot(map, 2, me.seat)
      me.rival = foe
      me.field.tired = True
      me.field.wounds = 2
      boost(me.field, power=2, flying=1, turns=forever)
      reveal(top(me.deck), to=me)
turn: [{step: main, do: "may('wait')"}]
endings: {time: {when: turn > 2}}
"""


@pytest.fixture(scope="module")
def state(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scenes")
    (folder / "rules.yaml").write_text(RULES)
    return Game(folder).start()


def zones(state, seat, holder):
    panels = Scenery(state.game).scene(state, seat, ["Ann", "Bob"]).data["panels"]
    return {
        zone["name"]: zone for panel in panels if panel["seat"] in (holder, None) for zone in panel["zones"]
    }


def test_each_zone_is_laid_out_by_what_it_is(state):
    assert {name: zone["role"] for name, zone in zones(state, 0, 0).items()} == {
        **{"deck": "deck", "hand": "hand", "field": "row", "grave": "pile", "trick": "middle", "tray": "row"},
        **{"shop": "market", "map": "grid"},
    }


def test_a_card_shows_what_play_has_done_to_it(state):
    (card,) = zones(state, 1, 0)["field"]["cards"]
    assert json.loads(card["face"]) == ["Imp", {"power": 3}] and card["sideways"]
    assert sorted(card["marks"]) == ["flying", "tired", "wounds 2"]
    assert "power 3" in Scenery(state.game).face_data(card["face"])["text"]


def test_a_deck_shows_only_what_the_seat_knows_of_it(state):
    own, others, spectator = (zones(state, seat, 0)["deck"] for seat in (0, 1, None))
    assert [card["face"] for card in own["cards"]] == [own["top"]["face"]] != [""]
    assert others == spectator and (others["size"], others["cards"], others["top"]) == (2, [], {"face": ""})


def test_players_go_by_their_names_and_stand_on_their_grid(state):
    assert Scenery(state.game).scene(state, 0, ["Ann", "Bob"]).data["panels"][0]["values"] == [
        ("rival", "Bob")
    ]
    assert [(x["seat"], x["slot"]) for x in zones(state, 0, 0)["map"]["figures"]] == [
        (0, (2, 1)),
        (1, (2, 2)),
    ]
