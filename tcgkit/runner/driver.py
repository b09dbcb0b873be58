"""Plays a batch of games between bots in native code, without the GIL, and records how each went."""

from array import array
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from attrs import Factory, frozen
from numpy.typing import NDArray

from tcgkit.bots.agents import decide, reseed
from tcgkit.bots.bot import Bot, rig_for
from tcgkit.bots.native.compiling import inline, native, pointer_to
from tcgkit.bots.native.machine import address_of, call_back, ints, longs, mix
from tcgkit.bots.rigs import play_game, rig_at, run_on
from tcgkit.compiler.runtime import cells
from tcgkit.engine import Game
from tcgkit.runner import recorders as job_cells
from tcgkit.runner.recorders import ChoiceRecorder, DetailRecorder
from tcgkit.runner.schedule import DEAL, DECKS
from tcgkit.runner.seeds import derive

# A row of the results. The five from STATUS are what `ending_text` takes. TRACE is a hash of the choices and
# the last position. From BY_SEAT come blocks with a cell for each seat: the rank, the share of the win, and
# from FIGURES each metric and the payoff.
STATUS, ENDING, FAILED_AT, EARLIER_KIND, LAST_KIND, WINNERS, TURNS, DECISIONS, TRACE, BY_SEAT = range(10)
RANKS, SHARES, FIGURES = range(3)

_STIR = 0x5851F42D4C957F2D

Detail = bool | Literal["cards"]
"""Whether to record the tables of cards, turns and load, or the first alone."""


@frozen(eq=False)
class Recording:
    """Consecutive games as numbers. `checksum` is a sum over the games, so batches of any size agree."""

    results: NDArray[np.int32]
    checksum: int
    counters: NDArray[np.int64]
    detail: dict[str, NDArray[Any]] = Factory(dict)


class Stopped(Exception):
    """The batch was abandoned, on request."""


def figures(game: Game) -> list[int]:
    """The quantities that are read when a game has finished."""
    return [i for i, each in enumerate(game.catalog.quantities) if each.role in ("metric", "payoff")]


def block(results: NDArray[np.int32], players: int, number: int) -> NDArray[np.int32]:
    """By game and seat, one of the blocks from BY_SEAT."""
    return results[:, BY_SEAT + number * players : BY_SEAT + (number + 1) * players]


class Driver:
    """The memory that one thread needs to play `game`. `bots` are those of a line-up's members."""

    def __init__(
        self, game: Game, bots: Sequence[Bot], seed: int, bot_seed: int = 0, *, detail: Detail = False
    ) -> None:
        self._game, self._agents = game, [bot.agent() for bot in bots]
        self._rig = rig = rig_for(game, bots)
        self._figures = array("i", figures(game))
        self._job = job = np.zeros(job_cells.JOB_WIDTH, np.int64)
        job[job_cells.SEED], job[job_cells.BOT_SEED] = seed, derive(seed, bot_seed) if bot_seed else seed
        job[job_cells.STATE], job[job_cells.RECORDS] = address_of(rig.state), address_of(rig.records)
        job[job_cells.RIG], job[job_cells.ANSWER] = rig.address, pointer_to(_answer)
        self._members = np.array([agent.address for agent in self._agents], np.int64)
        self._seated = np.zeros(1 << len(bots), np.int64)
        job[job_cells.MEMBERS], job[job_cells.SEATED] = address_of(self._members), address_of(self._seated)
        job[job_cells.SEAT_COUNT] = len(bots)
        job[job_cells.JUDGE] = self._members[np.argmax([bool(bot.policy) for bot in bots])]
        job[job_cells.FIGURES], job[job_cells.FIGURE_COUNT] = address_of(self._figures), len(self._figures)
        job[job_cells.KIND], job[job_cells.ZONE], job[job_cells.ABOVE] = (
            game.program.at(name) for name in ("KIND", "ZONE", "ABOVE")
        )
        self._detail = DetailRecorder(game, job, only_cards=detail == "cards") if detail else None
        _play(address_of(job), 0, 0, 0, 0)  # Load the machine code now, so that no batch is timed with it.

    def play(self, first_game: int, seating: NDArray[np.int32]) -> Recording:
        """Play a game for each row of the seating. The games are numbered from `first_game`."""
        seating = np.ascontiguousarray(seating, np.int32)
        results = np.zeros(
            (len(seating), BY_SEAT + (FIGURES + len(self._figures)) * len(self._agents)), np.int32
        )
        counters = self._rig.records[self._game.program.at("COUNTERS") :]
        counters[:] = self._job[job_cells.CHECKSUM] = done = 0
        while done < len(seating):
            rows = address_of(seating[done:]), address_of(results[done:])
            done += _play(address_of(self._job), first_game + done, len(seating) - done, *rows)
            for agent in self._agents:
                agent.check()
            if self._job[job_cells.STOP]:
                raise Stopped
            if self._detail:
                self._detail.make_room()
        detail = self._detail.take() if self._detail else {}
        return Recording(results, int(self._job[job_cells.CHECKSUM]), counters.astype(np.int64), detail)

    def choices(self, number: int, seating: NDArray[np.int32], most: int) -> tuple[Recording, list[int]]:
        """Play one game, and give the first `most` options taken in it too."""
        with ChoiceRecorder(self._job, most) as recorder:
            return self.play(number, seating), recorder.take()

    def stop(self) -> None:
        """Make `play` raise `Stopped` at its next decision, and from then on. For another thread to call."""
        self._job[job_cells.STOP] = 1


@native
def _play(address: int, first_game: int, count: int, seating: int, results: int) -> int:
    """How many games were played: fewer than `count` if it was stopped, or a recorder needs more room."""
    job = longs(address)
    now, seats, on_end = ints(job[job_cells.STATE]), job[job_cells.SEAT_COUNT], job[job_cells.ON_END]
    seated, width = longs(job[job_cells.SEATED]), BY_SEAT + (FIGURES + job[job_cells.FIGURE_COUNT]) * seats
    for index in range(count):
        plan = ints(seating + 4 * (DECKS + 2 * seats) * index)
        deal = np.int64(plan[DEAL])
        for seat in range(seats):
            seated[1 << seat] = longs(job[job_cells.MEMBERS])[plan[DECKS + seats + seat]]
            reseed(seated[1 << seat], job[job_cells.BOT_SEED], deal, seat)  # type: ignore[arg-type]
            now[cells.BROUGHT + seat] = plan[DECKS + seat]
        job[job_cells.GAME], job[job_cells.TRACE] = first_game + index, 0
        play_game(job[job_cells.RIG], job[job_cells.SEED], plan[DEAL], job[job_cells.ANSWER], address)
        if job[job_cells.STOP]:
            return index
        _write_result(address, results + 4 * width * index, job[job_cells.TRACE])
        if on_end and not call_back(on_end, address, 0, 0):
            return index + 1
    return count


def _answer(address: int, state: int, _unused: int) -> int:
    job, now = longs(address), ints(state)
    if job[job_cells.STOP]:
        now[cells.STATUS] = cells.CAPPED
        return 0
    option = decide(longs(job[job_cells.SEATED])[now[cells.DECIDER]], state)
    job[job_cells.TRACE] = (job[job_cells.TRACE] + 1 + option + (now[cells.OPTION_COUNT] << 16)) * _STIR
    if job[job_cells.ON_DECISION]:
        call_back(job[job_cells.ON_DECISION], address, option, 0)
    return option


@inline
def _write_result(address: int, result: int, trace: int) -> None:
    job, row = longs(address), ints(result)
    rig = job[job_cells.RIG]
    now, seats, checksum = ints(job[job_cells.STATE]), job[job_cells.SEAT_COUNT], mix(job[job_cells.GAME])
    # Reading can fail, as in a division by zero, which makes the game an error.
    for figure in range(job[job_cells.FIGURE_COUNT]):
        quantity = ints(job[job_cells.FIGURES])[figure]
        for seat in range(seats):
            if now[cells.STATUS] == cells.FINISHED:
                column = BY_SEAT + (FIGURES + figure) * seats + seat
                row[column] = run_on(rig, rig_at(rig).read, quantity, 1 << seat, 0, 0)
                checksum = (checksum + row[column]) * _STIR
    row[STATUS], row[ENDING] = now[cells.STATUS], now[cells.ENDING]
    row[TURNS], row[DECISIONS] = now[cells.TURN], now[cells.DECISIONS]
    if row[STATUS] == cells.FINISHED:
        row[WINNERS] = now[cells.WINNERS]
        for seat in range(seats):
            row[BY_SEAT + RANKS * seats + seat] = now[cells.RANKS + seat]
            row[BY_SEAT + SHARES * seats + seat] = now[cells.SHARES + seat]
    else:
        row[FAILED_AT] = now[cells.FAILED_AT]
        row[EARLIER_KIND], row[LAST_KIND] = now[cells.EARLIER_KIND], now[cells.LAST_KIND]
    for column in (STATUS, ENDING, WINNERS, TURNS, DECISIONS):
        checksum = (checksum + row[column]) * _STIR
    job[job_cells.CHECKSUM] += mix(checksum)
    kind, zone, above = job[job_cells.KIND], job[job_cells.ZONE], job[job_cells.ABOVE]
    for card in range(now[cells.CARDS_FROM], now[cells.CARDS_FROM] + now[cells.CARDS_MADE]):
        trace = trace * 33 + (now[kind + card] + (now[zone + card] << 16) + (now[above + card] << 32))
    row[TRACE] = mix(trace) & cells.LARGEST
