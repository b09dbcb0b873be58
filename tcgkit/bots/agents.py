"""An agent is a bot at work on one thread, as native code sees it: a record, passed by address.

It has records of its own for the game's kernel to write in, and never writes to a run's.
"""

from typing import Any

import numpy as np

from tcgkit.bots.native.compiling import inline, native
from tcgkit.bots.native.machine import address_of, below, call, call_back, ints, mix, roll
from tcgkit.bots.native.records import new_record, reader
from tcgkit.compiler.runtime.cells import OPTION_COUNT, OPTION_PROMPT, OPTION_WIDTH, OPTIONS
from tcgkit.engine import Game

CERTAIN = 1 << 24
_LOGARITHMS = 0.0, 0.693, 1.099, 1.386, 1.609  # of 1 to 5. Platforms' own differ in the last bit.


class AgentFields:
    stream: int  # first, so that an agent's address is also its stream's
    ahead: int  # a random agent's next roll, made early so that the game needn't wait for it
    choose: int  # a function (agent, state, 0) -> option, or 0 to pick at random
    judge: int  # a function (agent, state, player) -> a share of CERTAIN, or 0 for no opinion
    # The game: its memory, its exports, and where a card's kind and its viewers are in a state.
    tables: int
    records: int
    resume: int
    resample: int
    read: int
    describe: int
    describe_secrets: int
    kinds: int
    viewers: int
    seats: int
    sides: int
    payoff: int  # the quantity
    stake: int  # the payoff that counts as a full win, or 0 to play for the win alone
    # The network.
    index: int
    weights: int
    positions: int  # in play: a position's rows for choosing, with what they borrow added in
    plane: int  # the bytes from one plane of the weights to the next
    constants: int
    features: int  # their column of the records
    layers: int  # for `network.weigh`
    logits: int
    chances: int
    greedy: int
    odds: float  # the logit of a fair share of the wins
    sharpness: float
    borrowed: float
    # Restricted play.
    bans: int
    handicap: int  # a key for what is banned
    restricted: int  # the player who is bound by the bans
    # The record of a search or of a practice.
    task: int


agent_at = reader(AgentFields)


class Agent:
    """Owns the memory behind `address`. Get one from `Bot.agent`, for each thread and side."""

    def __init__(self) -> None:
        self.fields, self.address = new_record(AgentFields)
        self.task: Any = None  # the record behind that field
        self.kept: list[Any] = []
        self.error: BaseException | None = None

    def hold(self, memory: Any) -> int:
        """Keep an array alive, and give its address."""
        self.kept.append(memory)
        return address_of(memory)

    def connect(self, game: Game) -> None:
        """Let the agent read the game's states and weigh its options."""
        layout, own = game.layout, self.fields
        own.tables = self.hold(game.tables)
        own.kinds, own.viewers, own.payoff = layout.kind, layout.known, len(game.catalog.quantities) - 1
        own.seats, own.sides = game.player_count, len(game.sides)
        own.odds = -_LOGARITHMS[max(own.sides - 2, 0)]
        own.logits, own.chances = (self.hold(np.zeros(layout.option_room)) for _ in range(2))

    def check(self) -> None:
        """Raise what a Python bot raised. Until then, the games that it is asked about end as errors."""
        error, self.error = self.error, None
        if error is not None:
            raise error


@inline
def run(agent: int, export: int, state: int, a: int, b: int, c: int, d: int) -> int:
    """Call one of the game's exports, with the agent's own records."""
    own = agent_at(agent)
    return call(export, state, own.tables, own.records, a, b, c, d)


@inline
def start_stream(agent: int, stream: int) -> None:
    own = agent_at(agent)
    own.stream = stream
    if not own.choose:
        own.ahead = roll(agent)


@inline
def reseed(agent: int, seed: int, game: int, seat: int) -> None:
    """Start the agent's own random stream for one game."""
    start_stream(agent, mix(mix(mix(seed) ^ game) ^ seat))


@inline
def any_player(agent: int) -> int:
    return 1 << below(agent, agent_at(agent).seats)


@inline
def prompt_of(state: int, option: int) -> int:
    return int(ints(state)[OPTIONS + option * OPTION_WIDTH + OPTION_PROMPT])


@inline
def decide(agent: int, state: int) -> int:
    """The index of the option that the agent takes in a state that waits for a decision."""
    own = agent_at(agent)
    if own.choose:
        return call_back(own.choose, agent, state, 0)
    drawn, own.ahead = own.ahead, roll(agent)
    return int((drawn * ints(state)[OPTION_COUNT]) >> 31)


@inline
def win_probability(agent: int, state: int, player: int) -> float:
    """The score that a player can expect, on their own view. NaN if the bot has no opinion."""
    judge = agent_at(agent).judge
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
