"""Tiny games, played in CPython so that none has to compile."""

import __future__

import functools
import json
from array import array

import pytest

from tcgkit.compiler import compile_ruleset
from tcgkit.compiler.catalog import Counter
from tcgkit.compiler.runtime import cells
from tcgkit.engine.outcomes import ending_text
from tcgkit.jit import Reference
from tcgkit.ruleset import default_loadouts, load

RULES = {
    "format": 1,
    "zones": {"hand": {"start": ["Wren", "2 Crow", "Stork"]}, "yard": {"grid": [2, 2]}, "pile": {}},
    "card_types": {"bird": {"stats": ["size"], "active_in": "yard"}},
    "cards": {"Wren": {"size": 1}, "Crow": {"size": 4}, "Stork": {"size": 9}},
    "game_state": {"answer": 0},
    "endings": {"dusk": {"when": "turn > 1"}},
}
# Checking that the source is kernel code would take most of each test's time, so the reference checks this.
ENTRIES = """
STATE_SIZE = 2
FRAME_TOP = 0
FRAMES = 1
def start(seed, deal):
    return 0
def on_fault(code):
    return 0
"""


class Tiny:
    """A game that is over. `pick` is given the number of options at each decision."""

    def __init__(self, ruleset, pick, **constants):
        self.program = program = compile_ruleset(ruleset)
        self.cells = state = array("i", [0] * program.at("STATE_SIZE"))
        self.records = records = array("i", [0] * (program.at("COUNTERS") + len(program.catalog.counters)))
        tables = program.tables(default_loadouts(ruleset))
        self.deciders = []  # by seat, from 1

        def answer():
            self.deciders.append(cells.SEAT_OF[state[cells.DECIDER]] + 1)
            return pick(state[cells.OPTION_COUNT])

        kernel = Reference(ENTRIES, state, tables, records, answer)
        self.functions = kernel.namespace
        exec(
            compile(program.source, "<kernel>", "exec", __future__.annotations.compiler_flag), self.functions
        )
        self.functions.update(constants)
        kernel.call("start", 0, 0)

    def uses(self, role, name):
        return self.records[
            self.program.at("COUNTERS") + self.program.catalog.counters.index(Counter(role, name))
        ]

    @property
    def ending(self):
        codes = cells.STATUS, cells.ENDING, cells.FAILED_AT, cells.EARLIER_KIND, cells.LAST_KIND
        return ending_text(self.program.catalog, *(self.cells[each] for each in codes))

    @property
    def answer(self):
        assert self.ending == "dusk"
        return self.functions["read"](self.program.catalog.quantity("game", "answer"), 0)


@pytest.fixture
def tiny(tmp_path):
    """Plays a game whose first turn has this effect, which stands on line 2 of its file, or this `turn`.

    Sections are merged with those of `RULES`. The last option is always taken.
    """

    def play(effect, pick=lambda count: count - 1, constants=None, offer=(), turn=None, **sections):
        turn = turn or [{"step": "day", "when": "turn == 1", "do": effect, "offer": offer}, {"step": "night"}]
        rules = RULES | {key: RULES[key] | x if key in RULES else x for key, x in sections.items()}
        lines = [f"{key}: {json.dumps(value)}" for key, value in rules.items()]
        lines.insert(1, f"turn: {json.dumps(turn)}")
        (tmp_path / "rules.yaml").write_text("\n".join(lines))
        return Tiny(load(tmp_path), pick, **constants or {})

    return play


@pytest.fixture(params=[False, True], ids=["no stack", "stack"])
def either(request, tiny):
    """As `tiny`, once without a stack and once with one."""
    return functools.partial(tiny, responses={"offer": []}) if request.param else tiny
