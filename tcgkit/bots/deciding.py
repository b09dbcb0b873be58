"""How native code asks any bot for a decision.

An agent is a bot at work on one thread: a block of 64-bit cells, passed by address. It begins with the cells
named here, and the rest belong to its kind of bot. It has records of its own, and never writes to a game's.
"""

from typing import Any

import numpy as np

from tcgkit.bots.native.compiling import inline, native
from tcgkit.bots.native.machine import address_of, below, call_back, ints, longs, mix
from tcgkit.compiler.runtime.cells import OPTION_COUNT, OPTION_PROMPT, OPTION_WIDTH, OPTIONS

STREAM = 0  # first, so that an agent's address is also its stream's
CHOOSE = 1  # a function (agent, state, 0) -> option, or 0 to pick at random
JUDGE = 2  # a function (agent, state, player) -> a share of CERTAIN, or 0 for no opinion
OWN_CELLS = 3
AGENT_WIDTH = 64
CERTAIN = 1 << 24


class Agent:
    """Owns the memory behind `address`. Get one from `Bot.agent`, for each thread and side."""

    def __init__(self) -> None:
        self.cells = np.zeros(AGENT_WIDTH, np.int64)
        self.address = address_of(self.cells)
        self.kept: list[Any] = []
        self.error: BaseException | None = None

    def hold(self, cell: int, memory: Any) -> Any:
        """Point a cell at an array, and keep the array alive."""
        self.kept.append(memory)
        self.cells[cell] = address_of(memory)
        return memory

    def check(self) -> None:
        """Raise what a Python bot raised. Until then, the games that it is asked about end as errors."""
        error, self.error = self.error, None
        if error is not None:
            raise error


@inline
def reseed(agent: int, seed: int, game: int, seat: int) -> None:
    """Start the agent's own random stream for one game."""
    longs(agent)[STREAM] = mix(mix(mix(seed) ^ game) ^ seat)


@inline
def prompt_of(state: int, option: int) -> int:
    return int(ints(state)[OPTIONS + option * OPTION_WIDTH + OPTION_PROMPT])


@inline
def decide(agent: int, state: int) -> int:
    """The index of the option that the agent takes in a state that waits for a decision."""
    choose = longs(agent)[CHOOSE]
    if choose:
        return call_back(choose, agent, state, 0)
    return below(agent, ints(state)[OPTION_COUNT])


@inline
def win_probability(agent: int, state: int, player: int) -> float:
    """The score that FIRST or SECOND can expect, on their own view. NaN if the bot has no opinion."""
    judge = longs(agent)[JUDGE]
    if judge:
        return call_back(judge, agent, state, player) / CERTAIN
    return np.nan


@native
def decide_once(agent: int, state: int, seed: int) -> int:
    reseed(agent, seed, 0, 0)
    return decide(agent, state)


@native
def judge_once(agent: int, state: int, player: int) -> float:
    return win_probability(agent, state, player)
