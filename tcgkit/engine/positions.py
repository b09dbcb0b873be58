"""The bare arrays of a game in progress, which views, events and wording all read."""

from tcgkit.engine.compiled import CompiledGame
from tcgkit.engine.memory import Memory


class Position:
    def __init__(self, game: CompiledGame) -> None:
        self.game = game
        self.cells = game.new_cells(recalling=True)
        self.records = game.new_records()
        self.memory = Memory(game.layout, self.cells, self.records)
        self.names = ("First", "Second")

    def read(self, quantity: int, thing: int) -> int:
        """One of `Catalog.quantities` as it stands, modifiers included."""
        return self.call("read", quantity, thing)

    def call(self, export: str, a: int = 0, b: int = 0, c: int = 0, d: int = 0) -> int:
        """Run one of the kernel's entry points on this position."""
        state, tables, records = (x.buffer_info()[0] for x in (self.cells, self.game.tables, self.records))
        return int(self.game.exports[export](state, tables, records, a, b, c, d))
