"""Game and State as a program uses them."""

import random
from collections import Counter
from pathlib import Path

import pytest

from tcgkit.engine import Game, State, views
from tcgkit.engine.layout import SPECTATOR
from tcgkit.engine.scenarios.table import Table
from tcgkit.ruleset import InputError, overlay
from tcgkit.ruleset.yaml.nodes import tree

WORKSHOP = Path(__file__).parent.parent / "compiler" / "workshop"


@pytest.fixture(scope="module")
def game():
    return Game(WORKSHOP)


def position(game, **given):
    table = Table(State(game))
    table.set_up(tree({"step": "main", **given}).value, 0)
    return table.state


def names(state, seat, zone):
    return [card.name for card in state.view(seat).players[seat].zones[zone]]


def test_a_view_hides_the_other_hand_and_both_decks(game):
    view = game.start().view(0)
    assert all(card.name for card in view.players[0].zones["hand"])
    assert [card.name for card in view.players[1].zones["hand"]] == [None] * 4
    assert {card.name for side in view.players for card in side.zones["deck"]} == {None}


def test_events_tell_each_seat_only_what_it_sees(game):
    draws = [x for x in game.start(log=True).events if x.text.endswith("to second's hand")]
    assert {x.told_to(0) for x in draws} == {"a hidden card goes from second's deck to second's hand"}
    assert all(x.told_to(1) == x.text for x in draws)


def test_a_resample_depends_on_the_view_and_the_seed_alone(game):
    state = game.start(3)
    one, other = state.resample(1), state.resample(2)
    assert views.view(one, SPECTATOR) != views.view(other, SPECTATOR)
    one, other = one.resample(5), other.resample(5)
    while not one.over:
        assert views.view(one, SPECTATOR) == views.view(other, SPECTATOR)
        one.apply(one.option_count - 1)
        other.apply(other.option_count - 1)


def test_a_sealed_choice_is_made_again_after_a_resample():
    state = Game("goofspiel").start()
    state.apply(0)
    world = state.resample(1)
    state.apply(0)
    world.apply(0)
    assert (state.turn, world.turn, world.player) == (2, 1, 0)


def test_replacing_a_card_leaves_the_rest_of_the_shuffle_alone():
    def order(cards, seed):
        state = Game(overlay(WORKSHOP, {"zones": {"deck": {"start": cards}}})).start(seed)
        return [x for x in names(state, 0, "hand") if x not in ("Elf", "Giant")]

    for seed in range(3):
        one, other = (order(["4 Wolf", "3 Bolt", "2 Snare", last], seed) for last in ("2 Elf", "2 Giant"))
        assert one[: len(other)] == other[: len(one)]


def test_a_shuffle_is_uniform():
    game = Game("leduc")
    hands = Counter((names(x, 0, "hand")[0], names(x, 1, "hand")[0]) for x in map(game.start, range(1500)))
    expected = {pair: 1500 * (2 if pair[0] == pair[1] else 4) / 30 for pair in hands}
    assert len(hands) == 9
    assert (
        sum((hands[x] - expected[x]) ** 2 / expected[x] for x in hands) < 26.1
    )  # chi-squared, 8 d.f., p = 0.001


def test_a_bad_value_ends_the_game_as_an_error_with_its_line(game):
    state = position(game, first={"hand": ["Divide"]})
    state.apply(1)
    line = (WORKSHOP / "rules.yaml").read_text().split("Divide:")[0].count("\n") + 1
    assert state.result().outcome == "error"
    assert f"rules.yaml:{line}: division by zero" in state.result().ending


def test_misuse_is_refused(game):
    state = game.start()
    with pytest.raises(ValueError, match="no option 99"):
        state.apply(99)
    while not state.over:
        state.apply(random.Random(state.turn).randrange(state.option_count))
    with pytest.raises(ValueError, match="over"):
        state.apply(0)
    with pytest.raises(InputError, match="unknown loadout"):
        game.start(decks=("nope", 0))


def test_a_card_taken_in_the_open_stays_in_its_deck_at_an_unknown_place():
    changes = {
        "zones": {"supply": {"shared": True, "visible": "nobody", "start": ["9 Giant", "Lord"]}},
        "setup": [
            {
                "step": "deal",
                "do": "lord = first(supply.where(it.power == 2)); reveal(lord); move(lord, foe.deck)",
                "each": "shuffle(me.deck); draw(4)",
            }
        ],
    }
    state = Game(overlay(WORKSHOP, changes)).start(1)
    places = set()
    for seed in range(40):
        zones = views.view(state.resample(seed), SPECTATOR).players[1].zones
        places.add([card.name for card in zones["deck"] + zones["hand"]].index("Lord"))
    assert len(places) > 3
