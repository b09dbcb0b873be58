"""A search's tree.

A node belongs to one player and is keyed by what that player has seen and done, so neither side can react to
the other's secrets. Nodes mix: they tilt the learned policy towards what has paid off (anchored Hedge), which
unlike UCB stays sound in simultaneous choices.
"""

import numpy as np

from tcgkit.bots.agents import Agent, agent_at
from tcgkit.bots.native.compiling import inline, inner
from tcgkit.bots.native.lanes import new_rows
from tcgkit.bots.native.machine import doubles, longs
from tcgkit.bots.native.records import new_record, reader, size_of
from tcgkit.engine import Game

DEFAULT_ITERATIONS = 128
MOST_ITERATIONS = 1_000_000
MOST_CANDIDATES = 12
LONGEST_PLAYOUT = 100
PATIENCE = 16.0  # the visits after which a tilt takes half effect
_EDGES_A_NODE = 12


class Search:
    """A searching agent's task."""

    iterations: int
    spent: int  # on the last decision
    # States: the world in which the candidates are tried, its challenger, and the one being played on.
    believed: int
    challenger: int
    world: int
    # What `beliefs.weigh_world` gave for the believed one, and the rows in which it works.
    secrets: int
    belief: float
    layers: int
    nodes: int
    node_mask: int
    edges: int  # the first are the root's candidates
    edge_room: int
    edges_used: int
    # One playout's, by seat: their line through the tree (0 once they have left it), their luck and value.
    lines: int
    streams: int
    values: int
    path: int  # each edge taken, and at which seat


class TreeNode:
    key: int
    first_edge: int


class Edge:
    logit: float
    visits: float
    gain: float
    option: int  # of a candidate, as is its chance
    chance: float


_search_at, _node_at, _edge_at = reader(Search), reader(TreeNode), reader(Edge)
NODE_BYTES, EDGE_BYTES = size_of(TreeNode), size_of(Edge)


def equip(agent: Agent, game: Game, iterations: int) -> None:
    (search, agent.fields.task), hold = new_record(Search), agent.hold
    agent.task = search
    agent.fields.resume, agent.fields.resample = map(game.builds.searching.address, ("resume", "resample"))
    nodes = 4 << max(iterations, MOST_CANDIDATES).bit_length()
    search.iterations, search.node_mask = iterations, nodes - 1
    search.edge_room = MOST_CANDIDATES + iterations * _EDGES_A_NODE
    search.believed, search.challenger, search.world = (hold(game.new_cells()) for _ in range(3))
    search.layers = hold(new_rows(3))
    search.nodes = hold(np.zeros(nodes * NODE_BYTES // 8, np.int64))
    search.edges = hold(np.zeros(search.edge_room * EDGE_BYTES // 8, np.int64))
    search.lines, search.streams, search.values = (
        hold(np.zeros(game.player_count, np.int64)) for _ in range(3)
    )
    search.path = hold(np.zeros(2 * LONGEST_PLAYOUT, np.int64))


@inline
def search_of(agent: int) -> Search:
    return _search_at(agent_at(agent).task)


@inline
def edge(agent: int, index: int) -> Edge:
    return _edge_at(search_of(agent).edges + index * EDGE_BYTES)


@inline
def start_edge(agent: int, index: int, option: int, logit: float) -> None:
    new = edge(agent, index)
    new.logit, new.visits, new.gain, new.option = logit, 0.0, 0.0, option


@inline
def clear(agent: int) -> None:
    search = search_of(agent)
    for cell in range((search.node_mask + 1) * NODE_BYTES // 8 if search.edges_used > MOST_CANDIDATES else 0):
        longs(search.nodes)[cell] = 0
    search.edges_used = MOST_CANDIDATES


@inline
def find_node(agent: int, key: int) -> TreeNode:
    """The node with this key, or the empty place for it."""
    search, place = search_of(agent), key >> 1
    while True:
        node = _node_at(search.nodes + (place & search.node_mask) * NODE_BYTES)
        if node.key == key or not node.key:
            return node
        place += 1


@inner
def tilt(agent: int, first: int, count: int, strength: float) -> None:
    """Fill the logits with the policy's, raised for edges that did better than the rest.

    `strength` is the logits that a whole win is worth.
    """
    visits, gain = 1e-9, 0.0
    for index in range(first, first + count):
        visits += edge(agent, index).visits
        gain += edge(agent, index).gain
    for index in range(count):
        each = edge(agent, first + index)
        surplus = (each.gain - each.visits * gain / visits) / (each.visits + PATIENCE)
        doubles(agent_at(agent).logits)[index] = each.logit + strength * surplus
