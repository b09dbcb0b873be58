"""A ruleset compiled to machine code, with the loadouts that it can deal."""

import sys
from array import array
from collections import deque
from collections.abc import Iterable
from pathlib import Path

from tcgkit.compiler import EXPORTS, Program, compile_ruleset
from tcgkit.engine.layout import BOTH, Layout
from tcgkit.engine.state import State
from tcgkit.jit import compile_kernel
from tcgkit.ruleset import Loadout, Ruleset, default_loadouts, load, loadout
from tcgkit.ruleset.problems import mistake, unknown

LARGEST_SEED = 2**62 - 1


_recent: deque[tuple[Ruleset, Program]] = deque(maxlen=8)


def _program(ruleset: Ruleset) -> Program:
    """A report plays one ruleset with many sets of decks, and would otherwise check it again for each."""
    for seen, program in tuple(_recent):
        if seen is ruleset:
            return program
    program = compile_ruleset(ruleset)
    _recent.append((ruleset, program))
    return program


class Game:
    """A game ready to play.

    `decks` names the loadouts to have at hand; by default they are the ruleset's own.
    """

    def __init__(self, ruleset: Ruleset | str | Path, decks: Iterable[str | Loadout] | None = None) -> None:
        self.ruleset = rules = load(ruleset)
        self.program = _program(rules)
        self.catalog = self.program.catalog
        self.layout = Layout.of(self.program)
        given = [each if isinstance(each, Loadout) else loadout(rules, each) for each in decks or ()]
        self.loadouts = tuple(given or default_loadouts(rules))
        self.tables = array("i", self.program.tables(self.loadouts))
        self.native = compile_kernel(
            self.program.source,
            EXPORTS,
            on_compile=lambda: print(f"Compiling {rules.name}...", file=sys.stderr),
        )
        self.exports = {name: self.native.function(name) for name in (*EXPORTS, "resume")}

    def start(
        self, seed: int = 0, deal: int = 0, decks: tuple[int | str, int | str] = (0, 0), *, log: bool = False
    ) -> State:
        """Deal a game and play it to its first decision.

        `decks` picks each seat's loadout from `loadouts`, by name or by place. `log` keeps `State.events`.
        """
        if not 0 <= seed <= LARGEST_SEED or not 0 <= deal < 2**31:
            raise mistake(f"a seed is from 0 to {LARGEST_SEED}, and a deal from 0 to {2**31 - 1}")
        first, second = (self._place_of(each) for each in decks)
        state = State(self, log=log)
        state.names = self.seat_names(first, second)
        state.call("start", seed, deal, first, second)
        return state

    def seat_names(self, first: int, second: int) -> tuple[str, str]:
        """What the players are called in `say()`."""
        one, other = self.loadouts[first].name, self.loadouts[second].name
        return (one, other) if one != other else ("First", "Second")

    def new_cells(self, *, recalling: bool = False) -> "array[int]":
        """An empty state array. Only a `recalling` one can be viewed and resampled, and it plays slower."""
        state = array("i", bytes(4 * self.layout.state_size))
        state[self.layout.recalling] = BOTH * recalling
        return state

    def new_records(self) -> "array[int]":
        """An empty record array. Each thread needs its own."""
        records = array("i", bytes(4 * (self.layout.counters + len(self.catalog.counters))))
        records[0] = len(records)
        return records

    def grid_shape(self, zone: int) -> tuple[int, int]:
        """The rows and columns of a zone, by its number. Both are 0 unless it is a grid."""
        shape = self.layout.grid_shapes + 2 * zone
        return self.tables[shape], self.tables[shape + 1]

    def _place_of(self, deck: int | str) -> int:
        names = [each.name for each in self.loadouts]
        if deck in names:
            return names.index(str(deck))
        if isinstance(deck, int) and 0 <= deck < len(names):
            return deck
        raise mistake(unknown("loadout", str(deck), names))

    def __repr__(self) -> str:
        return f"<Game {self.ruleset.name}>"
