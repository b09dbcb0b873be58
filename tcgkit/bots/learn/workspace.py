"""The records that native training works in, and the memory behind them."""

from collections.abc import Sequence

import numpy as np

from tcgkit.bots.agents import Agent, agent_at
from tcgkit.bots.native.compiling import inline
from tcgkit.bots.native.lanes import new_rows
from tcgkit.bots.native.records import new_record, reader, size_of
from tcgkit.bots.network import PLANES
from tcgkit.bots.policies import Policy
from tcgkit.bots.rigs import Rig
from tcgkit.engine import Game

UNKNOWN_ROOM = 1 << 14
WHIM_ROOM = 64
LOOK_AHEAD = 10  # how many rows early a step starts to fetch them
TALLY, FIT = 1, 2
_SPARE_ROWS = 1 << 13


class Pace:
    """The figures of one round, which its shards share. `Recipe` says what each is for."""

    entropy: float
    secret_entropy: float
    floor: float
    option_rate: float
    position_rate: float
    value_rate: float
    trace: float
    turn_trace: float
    spread: float
    whims: float
    hopeless: float
    guesses: float
    value_share: float
    faint: float
    memory: float
    value_decay: float
    tallying: int  # TALLY or FIT, or 0
    greed: float  # how far play after training is from the policy's mix, towards its likeliest option
    noise: float  # the root mean square of recent advantages


class Practice:
    """One shard's task. Most fields are addresses."""

    pace: int
    pairings: int  # line-ups: a loadout for each seat
    pairing_count: int
    rival: int  # an agent to beat, in place of self-play
    favours: int  # like an agent's bans, but for options to try
    answer: int  # the function that takes its decisions
    rig: int
    guessing_rig: int  # whose games keep books
    twin: int  # a state
    # The game in hand.
    rivals: int  # the players that the rival plays
    hopeless: float
    guessing: int
    work: int  # done in the round so far
    # The stretch of play in hand.
    at: int  # where the next moment's features go
    row: int  # and its layers
    moment_count: int
    moments: int
    logits: int  # by row of the agent's layers, as are the chances
    chances: int
    row_room: int
    returns: int  # for each seat: what followed a moment, and then the value of the next
    # Exploration.
    shunned: int  # whims for later games
    whim: int
    whimsical: int  # the player who has it
    streak: int  # of their decisions that have followed it
    # What the round has gathered.
    gradients: int  # laid out as the weights are
    sorts: int  # for each row, what its gradient belongs to, or 0 if it has none
    touched: int  # the rows that have one
    touched_count: int
    unknown: int  # the slots of features that have no rows yet
    unknown_count: int
    tallies: int  # by slot
    squares: float  # of the advantages
    advantages: float  # their number


class Moment:
    """One player's look at a position."""

    player: int
    turn: int
    at: int  # where its features are in their column
    row: int  # where its layers are
    count: int  # of the options, or 0 if another decides
    chosen: int
    secret: int
    on_whim: int
    regret: float  # what the policy thinks was lost by not playing as it will after training


pace_at, practice_at, moment_at = reader(Pace), reader(Practice), reader(Moment)
MOMENT_BYTES = size_of(Moment)


@inline
def task_of(agent: int) -> Practice:
    return practice_at(agent_at(agent).task)


def new_shard(
    game: Game, policy: Policy, pairings: Sequence[tuple[int, ...]], pace: int
) -> tuple[Agent, Practice]:
    """An agent that plays by the policy as it changes, and its task."""
    agent, (task, address) = Agent(), new_record(Practice)
    policy.equip(agent, game, _SPARE_ROWS)
    agent.task = task
    agent.fields.task, task.pace, hold = address, pace, agent.hold
    task.pairings, task.pairing_count = hold(np.array(pairings, np.int32)), len(pairings)
    # So few games are for guessing that an optimised build would not repay its compiling.
    rigs = Rig(game), Rig(game, game.builds.stepping)
    agent.kept.append(rigs)
    task.rig, task.guessing_rig = (each.address for each in rigs)
    task.twin, agent.fields.resample = hold(game.new_cells()), game.builds.stepping.address("resample")
    task.moments = hold(np.zeros(_SPARE_ROWS * MOMENT_BYTES // 8, np.int64))
    task.logits, task.chances = (hold(np.zeros(_SPARE_ROWS + game.layout.option_room + 4)) for _ in range(2))
    task.row_room = _SPARE_ROWS
    task.returns = hold(np.zeros(2 * game.player_count))
    task.shunned = hold(np.zeros(WHIM_ROOM, np.int32))
    rows = PLANES * policy.weights.shape[1]
    task.gradients = hold(new_rows(rows))
    task.sorts, task.touched = hold(np.zeros(rows, np.int8)), hold(np.zeros(rows + LOOK_AHEAD + 1, np.int32))
    task.unknown = hold(np.zeros(UNKNOWN_ROOM, np.int32))
    return agent, task
