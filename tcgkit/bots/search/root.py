"""The root of a search: which options are tried, in which worlds, and which is taken.

Every candidate is tried in the same worlds with the same luck, and the worse half is dropped from time to
time. In a simultaneous choice none is dropped, and the answer is drawn from the tilted policy.
"""

from tcgkit.bots import beliefs, network
from tcgkit.bots.agents import agent_at, prompt_of
from tcgkit.bots.native.compiling import inner
from tcgkit.bots.native.machine import copy_cells, doubles, ints, mix
from tcgkit.bots.search.playouts import play_out
from tcgkit.bots.search.tree import EDGE_BYTES, MOST_CANDIDATES, clear, edge, search_of, start_edge, tilt
from tcgkit.compiler.runtime.cells import DECIDER, OPTION_COUNT, PLANNING

MOST_FAVOURITES = 8
BROAD = 256  # the budget from which every kind of action is tried
WIDEST_GAP = 7.0  # how far a candidate's logit may be under the best
OUTSIDER_GAP = 2.5  # and, in a broad search, that of the best of each kind of action
TILT = 100.0
SECRET_TILT = 30.0
SHARPNESS = 3.0  # of the final draw, where there is no need to mix
CHALLENGERS = 2  # for each world that is believed


@inner
def look_alike(agent: int, one: int, other: int) -> bool:
    """Whether two options have the same features, as two copies of a card do."""
    features = ints(agent_at(agent).features)
    start, other_start = features[1 + one], features[1 + other]
    size = features[2 + one] - start
    alike: bool = size == features[2 + other] - other_start
    for at in range(size if alike else 0):
        alike &= features[start + at] == features[other_start + at]
    return alike


@inner
def shortlist(agent: int, count: int, most: int) -> int:
    """Make candidates of the likeliest options. Options that look alike count as one."""
    logits, chosen, floor = doubles(agent_at(agent).logits), 0, network.NEVER
    while chosen < most:
        best = network.likeliest(agent, count)
        logit = logits[best]
        if logit <= floor:
            break
        floor = max(floor, logit - WIDEST_GAP)
        start_edge(agent, chosen, best, logit)
        chosen += 1
        logits[best] = network.NEVER
        for option in range(count):
            if logits[option] == logit and look_alike(agent, best, option):
                logits[option] = network.NEVER
    return chosen


@inner
def add_outsiders(agent: int, state: int, chosen: int) -> int:
    """Add the likeliest option of each kind of action that has no candidate, however low it is rated."""
    logits, count = doubles(agent_at(agent).logits), ints(state)[OPTION_COUNT]
    for index in range(MOST_CANDIDATES):
        if index == chosen:
            best = network.likeliest(agent, count)
            if logits[best] <= network.NEVER:
                break
            start_edge(agent, index, best, logits[best])
            chosen += 1
        candidate, first_of_kind = edge(agent, index), True
        prompt = prompt_of(state, candidate.option)
        for earlier in range(index):
            first_of_kind &= prompt_of(state, edge(agent, earlier).option) != prompt
        if first_of_kind:
            candidate.logit = max(candidate.logit, edge(agent, 0).logit - OUTSIDER_GAP)
        for option in range(count):
            if prompt_of(state, option) == prompt:
                logits[option] = network.NEVER
    return chosen


@inner
def drop_worst(agent: int, count: int, keep: int) -> None:
    logits, edges = doubles(agent_at(agent).logits), search_of(agent).edges
    for last in range(count - 1, keep - 1, -1):
        worst = last
        for index in range(last):
            if logits[index] < logits[worst]:
                worst = index
        if worst != last:
            logits[worst] = logits[last]
            copy_cells(edges + worst * EDGE_BYTES, edges + last * EDGE_BYTES, EDGE_BYTES // 4)


@inner
def believe(agent: int, state: int, luck: int, is_first: bool) -> None:
    """Move on to another world, by a chain that visits each as often as the network believes in it."""
    search, logits, viewer = search_of(agent), doubles(agent_at(agent).logits), ints(state)[DECIDER]
    if is_first:
        beliefs.weigh_position(agent, state, search.layers)
        beliefs.redraw(agent, search.believed, state, luck)
        search.secrets = beliefs.weigh_world(agent, search.believed, viewer, search.layers)
        search.belief = logits[0]
    for number in range(1, 1 + CHALLENGERS):
        beliefs.redraw(agent, search.challenger, state, mix(luck + number))
        secrets = beliefs.weigh_world(agent, search.challenger, viewer, search.layers)
        differ = min(secrets, search.secrets) != beliefs.FAILED and secrets + search.secrets > 0
        loss = logits[0] - search.belief if differ else 0.0
        if loss >= 0.0 or (mix(luck - number) & 0xFFFF) < 0x10000 * network.exp(loss):
            search.believed, search.challenger = search.challenger, search.believed
            search.secrets, search.belief = secrets, logits[0]
        if not differ:
            return


def choose(agent: int, state: int, _unused: int) -> int:
    own, search, secret = agent_at(agent), search_of(agent), ints(state)[PLANNING]
    own.restricted, search.spent, budget = ints(state)[DECIDER], 0, search.iterations
    if not network.describe(agent, state, own.restricted, 0, 1):
        return 0
    network.consult(agent, state)
    count = shortlist(agent, ints(state)[OPTION_COUNT], min(budget, MOST_FAVOURITES))
    if budget >= BROAD and not secret:
        count = add_outsiders(agent, state, count)
    if count < 2:
        return edge(agent, 0).option if count else 0
    clear(agent)
    seed, strength = mix(own.stream), SECRET_TILT if secret else TILT
    stage = budget // (1 + (count > 2) + (count > 4))
    next_cut = stage
    while search.spent < budget:
        luck = mix(seed + search.spent)
        believe(agent, state, luck, search.spent == 0)
        tilt(agent, 0, count, strength)
        if search.spent >= next_cut and count > 2 and not secret:
            drop_worst(agent, count, (count + 1) // 2)
            count, next_cut = (count + 1) // 2, next_cut + stage
        network.sample(agent, count)
        for index in range(count):
            edge(agent, index).chance = doubles(own.chances)[index]
        for index in range(count):
            candidate = edge(agent, index)
            candidate.gain += play_out(agent, candidate.option, luck, candidate.chance)
            candidate.visits += 1.0
        search.spent += count
    tilt(agent, 0, count, strength)
    for index in range(0 if secret else count):
        doubles(own.logits)[index] *= SHARPNESS
    own.stream = seed
    return edge(agent, network.sample(agent, count)).option
