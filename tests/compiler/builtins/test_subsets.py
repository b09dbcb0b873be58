"""Subsets against brute force: every legal one can be picked, in exactly one way, and no other."""

import itertools
import random
from pathlib import Path

import pytest

from tcgkit.compiler.runtime import cells
from tcgkit.engine import Game, State
from tcgkit.engine.scenarios.table import Table
from tcgkit.ruleset.yaml.nodes import tree

POWER = {"Elf": 1, "Wolf": 3, "Giant": 5, "Herald": 1}
SLOTS = list(itertools.product((1, 2), (1, 2, 3)))
LEGAL = {
    "Sum": lambda cards, gold: len(cards) >= 2 and sum(POWER[x["card"]] for x in cards) == gold,
    "Same": lambda cards, gold: 2 <= len(cards) <= 3 and len({POWER[x["card"]] for x in cards}) == 1,
    "Line": lambda cards, gold: (
        len(cards) == 2
        and any(x["tired"] for x in cards)
        and any(cards[0]["at"][axis] == cards[1]["at"][axis] for axis in (0, 1))
    ),
}


@pytest.fixture(scope="module")
def game():
    return Game(Path(__file__).parents[1] / "workshop")


def endings(state):
    """The slots left full by each way of going through the choice."""
    if state.view().question != "cards":
        yield sorted(card.slot for card in state.view(0).players[0].zones["lane"])
        return
    for option in state.options():
        copy = state.copy()
        copy.apply(option)
        yield from endings(copy)


@pytest.mark.parametrize("spell", LEGAL)
def test_offers_are_exactly_the_legal_subsets(game, spell):
    chance, some_were_legal = random.Random(5), False
    for _ in range(25):
        lane = [
            {"card": chance.choice(list(POWER)), "at": at, "tired": chance.random() < 0.4}
            for at in chance.sample(SLOTS, chance.randint(2, 6))
        ]
        gold = chance.randint(2, 9)
        table = Table(State(game))
        given = {"step": "main", "first": {"lane": lane, "hand": [spell, "Snare"], "gold": gold}}
        table.set_up(tree(given).value, 0)
        table.state.apply(next(x for x in table.state.options() if x.action == "cast"))
        assert table.state.cells[cells.STATUS] == cells.PLAYING
        subsets = (x for size in range(7) for x in itertools.combinations(lane, size))
        legal = [x for x in subsets if LEGAL[spell](x, gold)]
        some_were_legal |= len(legal) > 1
        expected = [sorted(card["at"] for card in lane if card not in gone) for gone in legal or [()]]
        assert sorted(endings(table.state)) == sorted(expected)
    assert some_were_legal
