"""A rig is what one thread needs to play whole games in native code: memory, and a build to run in it."""

import numpy as np

from tcgkit.bots.native.compiling import inline
from tcgkit.bots.native.machine import address_of, call, call_back, ints
from tcgkit.bots.native.records import new_record, reader
from tcgkit.compiler.runtime.cells import LOGGING, PLAYING, STATUS
from tcgkit.engine import Game
from tcgkit.jit import HEADROOM, Native


class RigFields:
    state: int
    tables: int
    records: int
    start: int
    resume: int
    read: int


rig_at = reader(RigFields)


class Rig:
    """Owns the memory behind `address`. With a `stepping` build its games keep books, as some bots need."""

    def __init__(self, game: Game, stepping: Native | None = None, *, logging: bool = False) -> None:
        state, records = game.new_cells(recalling=bool(stepping)), game.new_records()
        records[LOGGING] = logging
        block = np.concatenate([np.zeros(HEADROOM, np.int32), state, records], dtype=np.int32)
        _, self.state, self.records = np.split(block, [HEADROOM, HEADROOM + len(state)])
        self._tables, native = game.tables, stepping or game.builds.playing(logging=logging)
        self._fields, self.address = own, _ = new_record(RigFields)
        own.state, own.records, own.tables = (
            address_of(self.state),
            address_of(self.records),
            address_of(self._tables),
        )
        own.start, own.resume, own.read = map(native.address, ("start", "resume", "read"))


@inline
def run_on(rig: int, export: int, a: int, b: int, c: int, d: int) -> int:
    own = rig_at(rig)
    return call(export, own.state, own.tables, own.records, a, b, c, d)


@inline
def play_game(rig: int, seed: int, deal: int, answer: int, context: int) -> None:
    """Play a game with the loadouts in the state's `BROUGHT`.

    `answer(context, state, 0)` gives each option. It may end the game instead, by setting its status.
    """
    own = rig_at(rig)
    run_on(rig, own.start, seed, deal, answer, context)
    while ints(own.state)[STATUS] == PLAYING:  # only in a build that pauses
        option = call_back(answer, context, own.state, 0)
        if ints(own.state)[STATUS] == PLAYING:
            run_on(rig, own.resume, option, 0, 0, 0)
