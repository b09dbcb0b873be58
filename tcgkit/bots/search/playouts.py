"""One iteration of a search: an option is taken in one world, which is played on for a few turns."""

from tcgkit.bots import network
from tcgkit.bots.agents import agent_at, run
from tcgkit.bots.native.compiling import inline, inner
from tcgkit.bots.native.machine import copy_cells, doubles, ints, longs, mix
from tcgkit.bots.search.tree import LONGEST_PLAYOUT, edge, find_node, search_of, start_edge, tilt
from tcgkit.compiler.runtime.cells import (
    DECIDER,
    FRAME_TOP,
    OPTION_COUNT,
    PLAYING,
    SEAT_OF,
    STATUS,
    TURN,
)

HORIZON = 2  # turns at least, and one for each player
INNER_TILT = 15.0


@inner
def appraise(agent: int, world: int) -> None:
    """Fill each seat's value, as the decider sees it."""
    own, values, viewer = agent_at(agent), doubles(search_of(agent).values), ints(world)[DECIDER]
    if ints(world)[STATUS] == PLAYING and network.describe(agent, world, viewer, 0, 0):
        layer = network.layer_of(agent, network.VALUING, 0)
        for seat in range(own.seats):
            values[seat] = network.value(agent, network.goal(agent), viewer, seat, layer)
    else:
        for seat in range(own.seats):
            values[seat] = network.reward(agent, world, seat, network.goal(agent))


@inline
def extend_line(agent: int, seat: int, end: int) -> int:
    """Add the features just written to a player's line, which gives the key of their node."""
    own, lines = agent_at(agent), longs(search_of(agent).lines)
    key = mix(lines[seat] * 8 + seat + 1)
    for cell in range(end):  # No term waits for the one before it.
        term = (ints(own.features)[cell] + (cell << 32)) * 0x5851F42D4C957F2D
        key += term ^ (term >> 29)
    lines[seat] = mix(key) | 1
    return int(lines[seat])


@inner
def play_out(agent: int, option: int, luck: int, weight: float) -> float:
    """Try an option in the believed world. Others learn from it by `weight`: how likely the option is."""
    own, search = agent_at(agent), search_of(agent)
    world, now, searcher = search.world, ints(search.world), SEAT_OF[own.restricted]
    lines, streams, path = longs(search.lines), longs(search.streams), longs(search.path)
    copy_cells(world, search.believed, ints(search.believed)[FRAME_TOP])
    horizon, depth, turn, grown = now[TURN] + max(HORIZON, own.seats), 0, -1, False
    run(agent, own.resume, world, option, 0, 0, 0)
    for seat in range(own.seats):
        lines[seat] = option + 2 if seat == searcher else 1
    for _ in range(LONGEST_PLAYOUT):
        if now[STATUS] != PLAYING or now[TURN] >= horizon:
            break
        if now[TURN] != turn:  # so that a different number of choices doesn't change later turns' luck
            turn = now[TURN]
            for seat in range(own.seats):
                streams[seat] = mix(luck + own.seats * turn + seat + 1)
        seat, count, first = SEAT_OF[now[DECIDER]], now[OPTION_COUNT], -1
        end = network.describe(agent, world, now[DECIDER], 0, 1)
        if not end:
            break
        if lines[seat]:
            key = extend_line(agent, seat, end)
            node = find_node(agent, key)
            if node.key and node.first_edge + count <= search.edges_used:
                first = node.first_edge
                tilt(agent, first, count, INNER_TILT)
            else:
                lines[seat] = 0
                if not grown and search.edges_used + count <= search.edge_room:
                    grown, first = True, search.edges_used
                    node.key, node.first_edge = key, first
                    search.edges_used += count
        if not lines[seat]:
            network.consult(agent, world)
            for index in range(count if first >= 0 else 0):
                start_edge(agent, first + index, index, doubles(own.logits)[index])
        own.stream = streams[seat]
        choice = network.sample(agent, count)
        streams[seat] = own.stream
        if first >= 0:
            path[2 * depth], path[2 * depth + 1] = first + choice, seat
            depth += 1
        if lines[seat]:
            lines[seat] = (lines[seat] + 2 * choice) | 1
        run(agent, own.resume, world, choice, 0, 0, 0)
    appraise(agent, world)
    values = doubles(search.values)
    for step in range(depth):
        taken, seat = edge(agent, path[2 * step]), path[2 * step + 1]
        visit = 1.0 if seat == searcher else weight
        taken.visits += visit
        taken.gain += visit * values[seat]
    return float(values[searcher])
