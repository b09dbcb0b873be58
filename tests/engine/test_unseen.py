"""What a view says of cards that it doesn't show."""

import pytest

from tcgkit.display.board import board, unseen_text
from tcgkit.engine import Game
from tcgkit.engine.unseen import Group, Share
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
    assert [(each.zones, each.cards) for each in view.unseen] == [
        ((("hand", 0, 2), ("trap", 0, 1)), (("Ace", 1), ("Two", 2))),
        ((("deck", 0, 2),), (("Ace", 1), ("Three", 1))),
        ((("deck", 1, 2),), (("Ace", 1), ("Three", 1))),
    ]
    assert board(state, 1).known == ("Hidden in first's hand (2) and first's trap (1): Ace, Two ×2",)
    assert board(state, 0).known == board(state).known == ()


def test_a_card_made_in_secret_is_not_given_away(rules):
    secret = overlay(
        rules, {"setup": [{"step": "deal", "each": "kind = random(pool)\ncreate(kind, me.hand)"}]}
    )
    states = [Game(secret).start(seed) for seed in range(12)]
    assert len({state.view(1).players[1].zones["hand"][0].name for state in states}) == 3
    (unseen,) = {state.view(0).unseen[0] for state in states}
    assert unseen.cards == ()
    assert unseen.parts == (Group((("hand", 1, 0),), (Share(1, ()),)),)
    assert unseen_text(unseen) == "Hidden in second's hand (1): 1 unknown"


def test_opened_packs_are_not_given_away():
    game = Game("ninja-slayer", ["sealed"])
    state = game.start()
    theirs = next(each for each in state.view(0).unseen if ("hand", 1, 4) in each.zones)
    assert theirs.cards == ()
    assert sorted(share.count for share in theirs.parts[0].shares) == [5, 10, 25]
    assert theirs in game.start(1).view(0).unseen
