"""The bare arrays of a game in progress, which views, events and wording all read."""

from collections.abc import Iterable, Sequence

from tcgkit.engine.compiled import CompiledGame
from tcgkit.engine.memory import Memory


class Position:
    def __init__(self, game: CompiledGame) -> None:
        self.game = game
        self.cells = game.new_cells(recalling=True)
        self.records = game.new_records()
        self.memory = Memory(game.layout, self.cells, self.records)
        self.names = game.seat_names()

    def deal(self, seed: int, deal: int, loadouts: Sequence[int]) -> None:
        """Start a game with these of its loadouts, one for each seat, and play to the first decision."""
        self.names = self.game.seat_names(*loadouts)
        self.memory.bring(loadouts)
        self.call("start", seed, deal)

    def read(self, quantity: int, thing: int) -> int:
        """One of `Catalog.quantities` as it stands, modifiers included."""
        return self.call("read", quantity, thing)

    def read_all(self, reads: Iterable[tuple[int, int]]) -> list[int]:
        """Several pairs of a quantity and a thing, at a fraction of the cost of reading each."""
        read, (state, tables, records) = self.game.exports["read"], self._addresses()
        return [read(state, tables, records, quantity, thing, 0, 0) for quantity, thing in reads]

    def call(self, export: str, a: int = 0, b: int = 0, c: int = 0, d: int = 0) -> int:
        """Run one of the kernel's entry points on this position."""
        return self.game.exports[export](*self._addresses(), a, b, c, d)

    def _addresses(self) -> tuple[int, int, int]:
        return self.cells.buffer_info()[0], self.game.tables.buffer_info()[0], self.records.buffer_info()[0]
