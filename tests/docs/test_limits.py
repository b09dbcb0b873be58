"""The page on limits gives the numbers that the code has."""

from pathlib import Path

import attrs
import pytest

from tcgkit.compiler import abilities, actions, build, costs, declarations, layout, routines, statements
from tcgkit.compiler.builtins import commands
from tcgkit.compiler.runtime import cells
from tcgkit.ruleset import limits, syntax
from tcgkit.ruleset.model import MOST_PLAYERS, Limits

PAGE = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")
FIXED = {
    "A number": cells.LARGEST,
    "Rounds of loops": cells.WORK_LIMIT,
    "Triggers and replacements": cells.NESTING_LIMIT,
    "Calls inside": cells.DEPTH_LIMIT,
    "`count`": cells.MOST_COUNTED,
    "Different sums": cells.SUM_ROOM,
    "Picks in paying": cells.PLAN_ROOM,
    "Lines of a transcript": cells.LOG_ROOM,
    "[Players]": MOST_PLAYERS,
    "Cards in one game": layout.MOST_CARDS,
    "Zones": declarations.MOST_ZONES,
    "Rows or columns": layout.WIDEST_GRID,
    "Values of an enum": declarations.MOST_IN_A_SET,
    "Abilities of one card": abilities.MOST_ABILITIES,
    "Values of an event": commands.EVENT_VALUES,
    "Targets": cells.LINK_ROOM,
    "Named values": cells.LINK_ROOM,
    "Costs": costs.MOST_COSTS,
    "Parts": actions.MOST_PARTS,
    "Loops inside": statements.MOST_LOOPS,
    "Verbs and definitions": routines.MOST_DEPTH,
    "Levels": syntax.MOST_NESTING,
    "Lines of compiled code": build.MOST_LINES,
}


def row(start):
    (line,) = (each for each in PAGE.splitlines() if each.startswith(f"| {start}"))
    return line.split(" | ")


@pytest.mark.parametrize("what", FIXED)
def test_a_fixed_limit_is_listed(what):
    assert row(what)[1] == f"{FIXED[what]:,}"


@pytest.mark.parametrize("key", limits.MAX_GAME_LIMITS)
def test_a_key_of_limits_is_listed(key):
    default = attrs.asdict(Limits())[key]
    assert row(f"`{key}`")[1:3] == [
        f"{default:,}" if default else "estimated",
        f"{limits.MAX_GAME_LIMITS[key]:,}",
    ]
