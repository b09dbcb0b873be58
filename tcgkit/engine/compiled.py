"""A ruleset compiled to machine code, with the loadouts that it can deal."""

import ctypes
import functools
from array import array
from collections.abc import Callable, Iterable
from pathlib import Path

from tcgkit.compiler import program_of
from tcgkit.compiler.catalog import Quantity
from tcgkit.engine.builds import STEPPING_EXPORTS, Builds
from tcgkit.engine.layout import Layout
from tcgkit.ruleset import SEAT_NAMES, Loadout, Ruleset, default_loadouts, load, loadout

# This keeps the GIL. A view takes hundreds of reads, and beside a busy thread each would wait to get it back.
_QUICK_EXPORT = ctypes.PYFUNCTYPE(ctypes.c_int64, *[ctypes.c_void_p] * 3, *[ctypes.c_int64] * 4)


class CompiledGame:
    """All that the states of one game share."""

    def __init__(self, ruleset: Ruleset | str | Path, decks: Iterable[str | Loadout] | None = None) -> None:
        self.ruleset = rules = load(ruleset)
        self.player_count, self.sides = rules.player_count, rules.sides
        self.program = program_of(rules)
        self.catalog = self.program.catalog
        self.layout = Layout.of(self.program)
        given = [each if isinstance(each, Loadout) else loadout(rules, each) for each in decks or ()]
        self.loadouts = tuple(given or default_loadouts(rules))
        self.tables = array("i", self.program.tables(self.loadouts))
        self.builds = Builds(rules.name, self.program)
        self._card_quantities: dict[str | None, list[tuple[int, Quantity, bool, bool]]] = {}

    @functools.cached_property
    def exports(self) -> dict[str, Callable[..., int]]:
        """The kernel's entry points, for Python to call."""
        native = self.builds.stepping
        return {x: native.function(x) for x in STEPPING_EXPORTS} | {
            "read": _QUICK_EXPORT(native.address("read"))
        }

    def seat_names(self, *loadouts: int) -> tuple[str, ...]:
        """What the players are called in `say()`: by their loadouts, if those tell them apart."""
        names = tuple(self.loadouts[each].name for each in loadouts)
        if len(set(names)) == self.player_count > 1:
            return names
        return tuple(name.capitalize() for name in SEAT_NAMES[: self.player_count])

    def card_quantities(self, name: str | None) -> list[tuple[int, Quantity, bool, bool]]:
        """What a view reads of a card, or with no name of a hidden one.

        Each has its number, whether it belongs to the card's place, and whether it is shown even as 0.
        """
        if name not in self._card_quantities:
            printed = self.ruleset.cards[name].stats if name else {}
            self._card_quantities[name] = [
                (index, each, of_place, each.role == "state" or each.name in printed)
                for index, each in enumerate(self.catalog.quantities)
                if each.holder == "card" and each.role != "mark"
                if (of_place := each.role == "state" and not each.of_identity) or name
            ]
        return self._card_quantities[name]

    def new_cells(self, *, recalling: bool = False) -> "array[int]":
        """An empty state array. Only a `recalling` one can be viewed and resampled, and it plays slower."""
        state = array("i", bytes(4 * self.layout.state_size))
        state[self.layout.recalling] = self.layout.everyone * recalling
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

    def __repr__(self) -> str:
        return f"<Game {self.ruleset.name}>"
