"""Restricted play with bots that really learn, in a game whose prices are known."""

from pathlib import Path

import pytest

from tcgkit.arena.arenas import Arena
from tcgkit.arena.plans import Plan
from tcgkit.balance.restrictions import restrict
from tcgkit.ruleset import load, overlay
from tcgkit.stats.verdicts import Band

# The first player adds 40 points by calling heads. Calling the rim adds 30, but only with the right spin.
CALLS = {
    "params": {"edge": {"default": 30}},
    "turn": [
        {"step": "call", "when": "turn == 1", "offer": ["heads", "tails", "rim"], "must": True, "at_most": 1},
        {"step": "wait", "do": "game.waste = 0"},
    ],
    "actions": {
        "heads": {"do": "game.chance += 40"},
        "rim": {"choose": {"spin": "range(6)"}, "do": "game.chance += 30 if spin == 4 else -10"},
    },
}


@pytest.fixture(scope="module")
def arena():
    rules = overlay(load(Path(__file__).parents[1] / "experiments" / "toss"), CALLS)
    return Arena.of(Plan(games=0, workers=1, cache=False, progress=False), rules)


def test_a_mechanic_is_priced_against_a_bot_that_has_learned_the_next_best_thing(arena):
    # The call counts in half of the games. Tails in place of heads would cost 20 points, and the rim costs 5.
    [heads] = restrict(arena, ["heads"], 4000, Band(low=0.02), work=0.5)
    assert heads.worth.figure.estimate == pytest.approx(0.05, abs=0.03)


@pytest.mark.parametrize(("most_tried", "verdict"), [(0, "undecided"), (1, "a problem")])
def test_a_useless_mechanic_is_said_not_to_matter_only_once_it_was_tried(arena, most_tried, verdict):
    [tails] = restrict(arena, ["tails"], 8000, Band(low=0.03), work=0.1, most_tried=most_tried)
    assert (tails.tried, tails.worth.verdict) == (bool(most_tried), verdict)
