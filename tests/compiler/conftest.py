import json
from array import array
from types import SimpleNamespace

import pytest

from tcgkit.compiler import compile_ruleset
from tcgkit.compiler.runtime import cells
from tcgkit.jit import Reference
from tcgkit.ruleset import default_loadouts, load

RULES = {
    "format": 1,
    "zones": {
        "deck": {"visible": "nobody", "start": ["10 Ant", "10 Bear"]},
        "hand": {"visible": "owner", "start": ["2 Bear"]},
    },
    "card_types": {"unit": {"stats": ["cost"], "optional": ["power"]}},
    "cards": {"Ant": {"type": "unit", "cost": 1}, "Bear": {"type": "unit", "cost": 3}},
    "game_state": {"answer": {"start": 0}},
    "endings": {"time": {"when": "turn > 1"}},
}


@pytest.fixture
def play(tmp_path):
    """Plays a game whose first turn has this effect, and gives its ending and a way to read its values."""

    def run(effect, **sections):
        rules = {**RULES, "turn": [{"step": "main", "when": "turn == 1", "do": effect}, {"step": "end"}]}
        (tmp_path / "rules.yaml").write_text(json.dumps(rules | sections, indent=1))
        ruleset = load(tmp_path)
        program = compile_ruleset(ruleset)
        state = array("i", [0] * program.at("STATE_SIZE"))
        records = array("i", [0] * (program.at("COUNTERS") + len(program.catalog.counters)))
        kernel = Reference(program.source, state, program.tables(default_loadouts(ruleset)), records, int)
        # A low budget keeps the tests of it quick.
        kernel.namespace["WORK_LIMIT"] = 20_000
        kernel.call("start", 0, 0)
        return SimpleNamespace(
            ruleset=ruleset,
            program=program,
            catalog=program.catalog,
            read=kernel.namespace["read"],
            ending=(state[cells.STATUS], state[cells.ENDING]),
            answer=state[program.at(f"STATE_{program.catalog.quantity('game', 'answer')}")],
        )

    return run
