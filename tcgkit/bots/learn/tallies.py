"""The average of all the play in a training, for games in which each position has features of its own.

In a game of bluffing the policy circles round an equilibrium, and only its average comes to rest there. The
average of the weights is not that of the play, so chances are added up, and the policy is fitted to them.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tcgkit.bots import network
from tcgkit.bots.agents import agent_at
from tcgkit.bots.learn.workspace import FIT, Pace, Practice, task_of
from tcgkit.bots.native.compiling import inline, inner
from tcgkit.bots.native.machine import address_of, doubles, floats, ints
from tcgkit.compiler.runtime.feature_cells import SLOT_COUNT

LEAST_VISITS = 10.0
LEAST_SHARE = 1e-4
WHIMS_IN_FITTING = 0.5  # so that rare positions come up


def start_tallies(tasks: Sequence[Practice]) -> NDArray[np.float64]:
    """A row for each shard. The caller keeps it alive."""
    tallies = np.zeros((len(tasks), SLOT_COUNT))
    for task, own in zip(tasks, tallies, strict=True):
        task.tallies = address_of(own)
    return tallies


def start_fitting(tallies: NDArray[np.float64], pace: Pace) -> None:
    """From now on, the first shard's play fits the policy to what all have tallied."""
    tallies[0] = tallies.sum(axis=0)
    pace.tallying, pace.whims = FIT, WHIMS_IN_FITTING


@inline
def own_slot(agent: int, at: int, option: int) -> int:
    """An option's last feature is the one for this position alone."""
    features = ints(agent_at(agent).features)
    return network.slot_of(features[features[at + 2 + option] - 1])


@inner
def tally(agent: int, at: int, count: int) -> None:
    tallies, chances = doubles(task_of(agent).tallies), doubles(agent_at(agent).chances)
    for option in range(count):
        tallies[own_slot(agent, at, option)] += chances[option]


@inner
def fit(agent: int, at: int, count: int) -> None:
    """Move each option's logit part of the way to its share of the tallies, through the linear lane."""
    own, tallies, visits = agent_at(agent), doubles(task_of(agent).tallies), 0.0
    for option in range(count):
        visits += tallies[own_slot(agent, at, option)]
    for option in range(count if visits >= LEAST_VISITS else 0):
        slot, chance = own_slot(agent, at, option), doubles(own.chances)[option]
        share = max(tallies[slot] / visits, LEAST_SHARE)
        if ints(own.index)[slot]:
            lanes = floats(network.plane_at(agent, network.CHOOSING) + ints(own.index)[slot])
            lanes[0] += (share - chance) / (share + chance)
