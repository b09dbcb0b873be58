"""How likely a world is, given how the others have played.

The network's third plane learns to tell the true world from one redrawn by the rules alone. The logit that it
gives a world is then the logarithm of how much likelier their play has made that world.
"""

from tcgkit.bots import network
from tcgkit.bots.agents import agent_at, run
from tcgkit.bots.native.compiling import inline, inner
from tcgkit.bots.native.machine import copy_cells, ints
from tcgkit.compiler.runtime.cells import DECIDER, FRAME_TOP, PLAYING, STATUS

WORLDS = 2  # that are compared at a time
FAILED = -1


@inline
def redraw(agent: int, world: int, state: int, luck: int) -> None:
    """Make `world` a copy of the state in which all that the decider can't see is drawn again."""
    copy_cells(world, state, ints(state)[FRAME_TOP])
    run(agent, agent_at(agent).resample, world, (luck >> 2) & (2**62 - 1), 0, 0, 0)


@inner
def compare_worlds(agent: int, state: int, one: int, other: int, at: int, layers: int) -> bool:
    """Weigh two worlds as if they were a decision's options. False if nobody has a secret in them."""
    own, viewer = agent_at(agent), ints(state)[DECIDER]
    bounds = ints(own.features + 4 * at)
    end = run(agent, own.describe, state, viewer, at + WORLDS, 0, 0)
    if not end or ints(one)[STATUS] != PLAYING or ints(other)[STATUS] != PLAYING:
        return False
    bounds[0], bounds[1] = bounds[WORLDS], end
    bounds[2] = run(agent, own.describe_secrets, one, viewer, end, 0, 0)
    bounds[3] = run(agent, own.describe_secrets, other, viewer, bounds[2], 0, 0)
    if bounds[3] <= end:
        return False
    network.weigh(agent, network.GUESSING, WORLDS, at, layers)
    return True


@inline
def weigh_position(agent: int, state: int, layers: int) -> None:
    """The part of `compare_worlds` that all the worlds of a decision share, which is left at `layers`."""
    run(agent, agent_at(agent).describe, state, ints(state)[DECIDER], 0, 0, 0)
    network.weigh(agent, network.GUESSING, 0, 0, layers)


@inner
def weigh_world(agent: int, world: int, viewer: int, layers: int) -> int:
    """The rest of it for one world, whose logit is then the first. Gives its secrets' count, or FAILED."""
    if ints(world)[STATUS] != PLAYING:
        return FAILED
    bounds, start = ints(agent_at(agent).features), 3
    bounds[1], bounds[2] = start, run(agent, agent_at(agent).describe_secrets, world, viewer, start, 0, 0)
    network.weigh_options(agent, network.GUESSING, 1, 0, layers)
    return int(bounds[2] - start)
