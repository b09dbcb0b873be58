"""Kept answers only save time: a game goes the same way if every one is worked out afresh."""

import random
from array import array
from pathlib import Path

import pytest

from tcgkit.compiler import compile_ruleset
from tcgkit.compiler.build import Build
from tcgkit.compiler.optimise import keeping
from tcgkit.compiler.runtime import cells
from tcgkit.jit import Reference
from tcgkit.ruleset import default_loadouts, load, overlay

ROOT = Path(__file__).parents[3]
GAMES = [
    "ninja-slayer",
    "ninja-soul",
    "monster-rows",
    "crazy-eights",
    ROOT / "docs" / "deck-builder",
    Path(__file__).parents[1] / "workshop",
]


def options_met(ruleset, deals):
    program, loadouts = compile_ruleset(ruleset), default_loadouts(ruleset)
    state = array("i", [0] * program.at("STATE_SIZE"))
    records = array("i", [0] * (program.at("COUNTERS") + len(program.catalog.counters)))
    met, chance = [], random.Random(1)

    def answer():
        count = state[cells.OPTION_COUNT]
        met.append(state[cells.OPTIONS : cells.OPTIONS + count * cells.OPTION_WIDTH].tolist())
        return chance.randrange(count)

    kernel = Reference(program.source, state, program.tables(loadouts), records, answer)
    for deal in range(deals):
        for seat in range(ruleset.player_count):
            state[cells.BROUGHT + seat] = deal // (seat + 1) % len(loadouts)
        kernel.call("start", 1, deal)
        met.append([state[cell] for cell in (cells.STATUS, cells.WINNERS, cells.ENDING, cells.TURN)])
    return met


@pytest.mark.parametrize("source", GAMES, ids=lambda source: Path(source).name)
def test_a_game_is_the_same_without_kept_answers(source, monkeypatch, deals=24):
    ruleset = load(source)
    kept = options_met(ruleset, deals)
    monkeypatch.setattr(keeping, "MOST_BITS", 0)
    monkeypatch.setattr(Build, "watch", lambda *_, **__: 0)
    assert options_met(ruleset, deals) == kept
    assert len(kept) > 10 * deals


def test_so_is_one_with_layers_silence_and_copies(monkeypatch):
    # Its stats all depend on one another, which is slow in CPython.
    test_a_game_is_the_same_without_kept_answers(Path(__file__).parents[1] / "shifters", monkeypatch, deals=2)


@pytest.mark.parametrize(
    ("source", "count"), [("ninja-slayer", 4), (Path(__file__).parents[1] / "workshop", 3)]
)
def test_so_is_one_for_more_players(source, count, monkeypatch):
    ruleset = overlay(source, {"players": count, "define": {"foe": "me.left"}})
    test_a_game_is_the_same_without_kept_answers(ruleset, monkeypatch, deals=4)
