"""The bare arrays of a game in progress, which views, events and wording all read."""

from collections.abc import Sequence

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

    def call(self, export: str, a: int = 0, b: int = 0, c: int = 0, d: int = 0) -> int:
        """Run one of the kernel's entry points on this position."""
        state, tables, records = (x.buffer_info()[0] for x in (self.cells, self.game.tables, self.records))
        return int(self.game.exports[export](state, tables, records, a, b, c, d))
