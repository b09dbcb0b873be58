"""The average of all the play in a training, for games in which each position has features of its own.

In a game of bluffing the policy circles round an equilibrium, and only its average comes to rest there. The
average of the weights is not that of the play, so chances are added up, and the policy is fitted to them.
"""

from tcgkit.bots import network
from tcgkit.bots.agents import agent_at
from tcgkit.bots.learn.workspace import task_of
from tcgkit.bots.native.compiling import inline, inner
from tcgkit.bots.native.machine import doubles, floats, ints

LEAST_VISITS = 10.0
LEAST_SHARE = 1e-4


@inline
def own_slot(agent: int, at: int, option: int) -> int:
    """An option's last feature is the one for this position alone."""
    features = ints(agent_at(agent).records)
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
