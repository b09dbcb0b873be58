"""Information-set Monte Carlo tree search, guided by the learned policy.

Each iteration redraws what the searcher can't see, plays a few turns on and asks the network who stands
better. A node belongs to one player and is keyed by what that player has seen and done, so neither side can
react to the other's secrets. Nodes mix: they tilt the learned policy towards what has paid off (anchored
Hedge), which unlike UCB stays sound in simultaneous choices.

At the root, every candidate is tried in the same worlds with the same luck, and the worse half is dropped
from time to time. In a simultaneous choice none is dropped, and the answer is drawn from the tilted policy.
"""

import numpy as np

from tcgkit.bots import agents, network
from tcgkit.bots.deciding import STREAM, Agent, prompt_of
from tcgkit.bots.native.compiling import inline, inner
from tcgkit.bots.native.machine import copy_cells, doubles, ints, longs, mix
from tcgkit.compiler.runtime import cells
from tcgkit.compiler.runtime.cells import DECIDER, FRAME_TOP, OPTION_COUNT, PLANNING, PLAYING, STATUS, TURN
from tcgkit.engine import Game

DEFAULT_ITERATIONS = 128
MOST_ITERATIONS = 1_000_000
MOST_FAVOURITES = 8
MOST_CANDIDATES = 12
BROAD = 256  # the budget from which every kind of action is tried
LONGEST_PLAYOUT = 100

KEY, FIRST_EDGE = range(2)  # a node
NODE_WIDTH = 2
LOGIT, VISITS, GAIN = range(3)  # an edge, or a candidate at the root, which also has
OPTION, CHANCE = 3, 4
EDGE_WIDTH = 3
CANDIDATE_WIDTH = 5
_EDGES_A_NODE = 12
LINES, STREAMS, STEPS = 0, 3 * 8, 6 * 8  # in PATH, in bytes; the first two are indexed by player

HORIZON = 2  # turns
WIDEST_GAP = 7.0  # how far a candidate's logit may be under the best
OUTSIDER_GAP = 2.5  # and, in a broad search, that of the best of each kind of action
# A tilt is the logits that a whole win is worth. It takes half effect after PATIENCE visits.
TILT = 100.0
SECRET_TILT = 30.0
INNER_TILT = 15.0
PATIENCE = 16.0
SHARPNESS = 3.0  # of the final draw, where there is no need to mix


def equip(agent: Agent, game: Game, iterations: int) -> None:
    nodes = 4 << max(iterations, MOST_FAVOURITES).bit_length()
    edges = iterations * _EDGES_A_NODE
    agent.hold(agents.WORLD, game.new_cells())
    agent.hold(agents.TREE, np.zeros(nodes * NODE_WIDTH, np.int64))
    agent.hold(agents.EDGES, np.zeros(edges * EDGE_WIDTH))
    agent.hold(agents.PATH, np.zeros(2 * LONGEST_PLAYOUT + 2 * cells.BOTH, np.int64))
    agent.hold(agents.CANDIDATES, np.zeros(MOST_CANDIDATES * CANDIDATE_WIDTH))
    agent.cells[[agents.ITERATIONS, agents.TREE_MASK, agents.EDGE_ROOM]] = iterations, nodes - 1, edges


@inline
def edge_at(agent: int, index: int) -> int:
    return int(longs(agent)[agents.EDGES] + index * EDGE_WIDTH * 8)


@inline
def candidate_at(agent: int, index: int) -> int:
    return int(longs(agent)[agents.CANDIDATES] + index * CANDIDATE_WIDTH * 8)


@inner
def find_node(agent: int, key: int) -> int:
    """The address of the node with this key, or of the empty place for it."""
    own, place = longs(agent), key >> 1
    while True:
        node = own[agents.TREE] + (place & own[agents.TREE_MASK]) * NODE_WIDTH * 8
        if longs(node)[KEY] == key or not longs(node)[KEY]:
            return int(node)
        place += 1


@inner
def tilt(agent: int, start: int, width: int, count: int, strength: float) -> None:
    """Fill LOGITS with the policy's, raised for options that did better than the rest."""
    edges, visits, gain = doubles(start), 1e-9, 0.0
    for at in range(0, count * width, width):
        visits += edges[at + VISITS]
        gain += edges[at + GAIN]
    for index in range(count):
        at = index * width
        surplus = (edges[at + GAIN] - edges[at + VISITS] * gain / visits) / (edges[at + VISITS] + PATIENCE)
        doubles(longs(agent)[agents.LOGITS])[index] = edges[at + LOGIT] + strength * surplus


@inner
def consult(agent: int, state: int, searcher: int) -> None:
    """Fill LOGITS for a state that has been described. Bans bind the searcher alone."""
    own = longs(agent)
    network.weigh(agent, ints(state)[OPTION_COUNT], own[agents.FEATURES], own[agents.HIDDEN])
    if own[agents.BANS] and ints(state)[DECIDER] == searcher:
        network.apply_bans(agent, state)


@inner
def appraise(agent: int, world: int, player: int) -> float:
    now, at = ints(world), longs(agent)[agents.FEATURES]
    if now[STATUS] == PLAYING and network.run(agent, agents.DESCRIBE, world, now[DECIDER], at, 0, 0):
        value = network.value(agent, network.goal(agent), network.value_layer(agent, at))
        return value if now[DECIDER] == player else 1.0 - value
    return network.reward(agent, world, player, network.goal(agent))


@inner
def iterate(agent: int, state: int, option: int, luck: int, weight: float) -> float:
    """Try an option in one world. The opponent learns from it by `weight`: how likely the option is."""
    own, searcher = longs(agent), ints(state)[DECIDER]
    world = own[agents.WORLD]
    now, keys, at = ints(world), ints(own[agents.RECORDS]), own[agents.FEATURES]
    copy_cells(world, state, ints(state)[FRAME_TOP])
    network.run(agent, agents.RESAMPLE, world, (luck >> 2) & (2**62 - 1), 0, 0, 0)
    network.run(agent, agents.RESUME, world, option, 0, 0, 0)
    # Each player's line through the tree, which is 0 once they have left it, and their own stream of luck.
    lines, streams = longs(own[agents.PATH] + LINES), longs(own[agents.PATH] + STREAMS)
    path = longs(own[agents.PATH] + STEPS)
    lines[searcher], lines[cells.BOTH - searcher] = option + 2, 1
    horizon, depth, turn, grown = ints(state)[TURN] + HORIZON, 0, -1, False
    for _ in range(LONGEST_PLAYOUT):
        if now[STATUS] != PLAYING or now[TURN] >= horizon:
            break
        if now[TURN] != turn:  # so that a different number of choices doesn't change later turns' luck
            turn = now[TURN]
            streams[cells.FIRST], streams[cells.SECOND] = mix(luck + 2 * turn), mix(luck + 2 * turn + 1)
        player, count, first = now[DECIDER], now[OPTION_COUNT], -1
        end = network.describe(agent, world, at)
        if not end:
            break
        if lines[player]:
            key = mix(lines[player] * 4 + player)
            for cell in range(at, end):  # No term waits for the one before it.
                term = (keys[cell] + (cell << 32)) * 0x5851F42D4C957F2D
                key += term ^ (term >> 29)
            lines[player] = key = mix(key) | 1
            node = longs(find_node(agent, key))
            if node[KEY] and node[FIRST_EDGE] + count <= own[agents.EDGES_USED]:
                first = node[FIRST_EDGE]
                tilt(agent, edge_at(agent, first), EDGE_WIDTH, count, INNER_TILT)
            else:
                lines[player] = 0
                if not grown and own[agents.EDGES_USED] + count <= own[agents.EDGE_ROOM]:
                    grown, first = True, own[agents.EDGES_USED]
                    node[KEY], node[FIRST_EDGE] = key, first
                    own[agents.EDGES_USED] += count
        if not lines[player]:
            consult(agent, world, searcher)
            for index in range(count if first >= 0 else 0):
                edge = doubles(edge_at(agent, first + index))
                edge[LOGIT], edge[VISITS], edge[GAIN] = doubles(own[agents.LOGITS])[index], 0.0, 0.0
        own[STREAM] = streams[player]
        choice = network.sample(agent, count)
        streams[player] = own[STREAM]
        if first >= 0:
            path[2 * depth], path[2 * depth + 1] = edge_at(agent, first + choice), player
            depth += 1
        if lines[player]:
            lines[player] = (lines[player] + 2 * choice) | 1
        network.run(agent, agents.RESUME, world, choice, 0, 0, 0)
    value = appraise(agent, world, searcher)
    for step in range(depth):
        edge, ours = doubles(path[2 * step]), path[2 * step + 1] == searcher
        edge[VISITS] += 1.0 if ours else weight
        edge[GAIN] += value if ours else weight * (1.0 - value)
    return value


@inner
def look_alike(agent: int, one: int, other: int) -> bool:
    """Whether two options have the same features, as two copies of a card do."""
    keys, bounds = ints(longs(agent)[agents.RECORDS]), longs(agent)[agents.FEATURES] + 1
    size = keys[bounds + one + 1] - keys[bounds + one]
    alike: bool = size == keys[bounds + other + 1] - keys[bounds + other]
    for at in range(size if alike else 0):
        alike &= keys[keys[bounds + one] + at] == keys[keys[bounds + other] + at]
    return alike


@inline
def likeliest(agent: int, count: int) -> int:
    logits, best = doubles(longs(agent)[agents.LOGITS]), 0
    for option in range(count):
        if logits[option] > logits[best]:
            best = option
    return best


@inline
def nominate(agent: int, index: int, option: int, logit: float) -> None:
    candidate = doubles(candidate_at(agent, index))
    candidate[LOGIT], candidate[VISITS], candidate[GAIN], candidate[OPTION] = logit, 0.0, 0.0, option


@inner
def shortlist(agent: int, count: int, most: int) -> int:
    """Make candidates of the likeliest options. Options that look alike count as one."""
    logits, chosen, floor = doubles(longs(agent)[agents.LOGITS]), 0, network.NEVER
    while chosen < most:
        best = likeliest(agent, count)
        logit = logits[best]
        if logit <= floor:
            break
        floor = max(floor, logit - WIDEST_GAP)
        nominate(agent, chosen, best, logit)
        chosen += 1
        logits[best] = network.NEVER
        for option in range(count):
            if logits[option] == logit and look_alike(agent, best, option):
                logits[option] = network.NEVER
    return chosen


@inner
def add_outsiders(agent: int, state: int, chosen: int) -> int:
    """Add the likeliest option of each kind of action that has no candidate, however low it is rated."""
    logits, count = doubles(longs(agent)[agents.LOGITS]), ints(state)[OPTION_COUNT]
    for index in range(MOST_CANDIDATES):
        if index == chosen:
            best = likeliest(agent, count)
            if logits[best] <= network.NEVER:
                break
            nominate(agent, index, best, logits[best])
            chosen += 1
        candidate, first_of_kind = doubles(candidate_at(agent, index)), True
        prompt = prompt_of(state, int(candidate[OPTION]))
        for earlier in range(index):
            first_of_kind &= prompt_of(state, int(doubles(candidate_at(agent, earlier))[OPTION])) != prompt
        if first_of_kind:
            candidate[LOGIT] = max(candidate[LOGIT], doubles(candidate_at(agent, 0))[LOGIT] - OUTSIDER_GAP)
        for option in range(count):
            if prompt_of(state, option) == prompt:
                logits[option] = network.NEVER
    return chosen


@inner
def drop_worst(agent: int, count: int, keep: int) -> None:
    logits = doubles(longs(agent)[agents.LOGITS])
    for last in range(count - 1, keep - 1, -1):
        worst = last
        for index in range(last):
            if logits[index] < logits[worst]:
                worst = index
        if worst != last:
            logits[worst] = logits[last]
            copy_cells(candidate_at(agent, worst), candidate_at(agent, last), 2 * CANDIDATE_WIDTH)


def choose(agent: int, state: int, _unused: int) -> int:
    own, secret = longs(agent), ints(state)[PLANNING]
    budget = own[agents.ITERATIONS]
    if not network.describe(agent, state, own[agents.FEATURES]):
        return 0
    consult(agent, state, ints(state)[DECIDER])
    count = shortlist(agent, ints(state)[OPTION_COUNT], min(budget, MOST_FAVOURITES))
    if budget >= BROAD and not secret:
        count = add_outsiders(agent, state, count)
    own[agents.SPENT] = 0
    if count < 2:
        return int(doubles(candidate_at(agent, 0))[OPTION]) if count else 0
    for cell in range((own[agents.TREE_MASK] + 1) * NODE_WIDTH if own[agents.EDGES_USED] else 0):
        longs(own[agents.TREE])[cell] = 0
    own[agents.EDGES_USED] = 0
    seed, spent, strength = mix(own[STREAM]), 0, SECRET_TILT if secret else TILT
    stage = budget // (1 + (count > 2) + (count > 4))
    next_cut = stage
    while True:
        tilt(agent, candidate_at(agent, 0), CANDIDATE_WIDTH, count, strength)
        if spent >= budget:
            break
        if spent >= next_cut and count > 2 and not secret:
            drop_worst(agent, count, (count + 1) // 2)
            count, next_cut = (count + 1) // 2, next_cut + stage
        network.sample(agent, count)
        for index in range(count):
            doubles(candidate_at(agent, index))[CHANCE] = doubles(own[agents.CHANCES])[index]
        for index in range(count):
            candidate = doubles(candidate_at(agent, index))
            candidate[GAIN] += iterate(
                agent, state, int(candidate[OPTION]), mix(seed + spent), candidate[CHANCE]
            )
            candidate[VISITS] += 1.0
        spent += count
    for index in range(0 if secret else count):
        doubles(own[agents.LOGITS])[index] *= SHARPNESS
    own[STREAM], own[agents.SPENT] = seed, spent
    return int(doubles(candidate_at(agent, network.sample(agent, count)))[OPTION])
