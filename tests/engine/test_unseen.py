"""What a view says of cards that it doesn't show."""

import pytest

from tcgkit.display.board import board
from tcgkit.engine import Game
from tcgkit.engine.unseen import Unseen
from tcgkit.ruleset import load, overlay

RULES = """
format: 1
zones:
  table: {start: [Ace, 2 Two]}
  hand: {visible: owner}
  trap: {visible: owner}
  deck: {visible: nobody, start: [Ace, Three]}
card_types: {plain: {}}
cards: {Ace: {}, Two: {}, Three: {}}
setup: [{step: deal, each: "move(me.table, me.hand); shuffle(me.deck)"}]
turn: [{step: main, offer: hide, at_most: 1}]
actions: {hide: {choose: {card: me.hand}, do: "move(card, me.trap)"}}
endings: {time: {when: turn > 4}}
"""


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unseen")
    (folder / "rules.yaml").write_text(RULES)
    return load(folder)


@pytest.mark.parametrize("hidden", ["Ace", "Two"])
def test_a_hand_that_was_seen_is_listed_whichever_card_left_it(rules, hidden):
    state = Game(rules).start()
    state.apply(next(each for each in state.options() if each.value == hidden))
    view = state.view(1)
    assert [card.name for card in view.players[0].zones["hand"]] == [None, None]
    assert view.unseen == (
        Unseen((("hand", 0, 2), ("trap", 0, 1)), (("Ace", 1), ("Two", 2))),
        Unseen((("deck", 0, 2),), (("Ace", 1), ("Three", 1))),
        Unseen((("deck", 1, 2),), (("Ace", 1), ("Three", 1))),
    )
    assert board(state, 1).known == ("Hidden in first's hand (2) and first's trap (1): Ace, Two ×2",)
    assert board(state, 0).known == board(state).known == ()


def test_a_card_made_in_secret_is_not_given_away(rules):
    secret = overlay(
        rules, {"setup": [{"step": "deal", "each": "kind = random(pool)\ncreate(kind, me.hand)"}]}
    )
    assert Game(secret).start().view(0).unseen == ()


def test_opened_packs_are_not_given_away():
    assert Game("ninja-slayer", ["sealed"]).start().view(0).unseen == ()
    assert Game("ninja-slayer").start().view(0).unseen
