"""The cells of an agent that looks at the game, beyond those in `deciding`, and the memory behind them."""

from typing import Any

import numpy as np

from tcgkit.bots.deciding import OWN_CELLS, Agent
from tcgkit.bots.native.lanes import LANES
from tcgkit.compiler.features import name_key
from tcgkit.compiler.runtime import cells, feature_cells
from tcgkit.engine import Game

(
    # The game.
    TABLES,
    RECORDS,
    START,
    RESUME,
    RESAMPLE,
    READ,
    DESCRIBE,
    KIND_AT,
    KNOWN_AT,
    PAYOFF,  # the quantity
    STAKE,  # the payoff that counts as a full win, or 0 to play for the win alone
    # The network.
    WEIGHTS,
    OUTPUTS,
    FEATURES,  # where in the records there is room for them
    HIDDEN,  # a row for each option
    LOGITS,
    CHANCES,
    GREEDY,
    # Restricted play.
    BANS,
    # Search.
    ITERATIONS,
    SPENT,  # on the last decision
    WORLD,
    TREE,
    TREE_MASK,
    EDGES,
    EDGE_ROOM,
    EDGES_USED,
    PATH,
    CANDIDATES,
    # Training.
    GRADIENTS,
    TOUCHED,
    TOUCHED_LIST,
    MOMENTS,
    FEATURE_END,
    ROW_ROOM,
    RIVAL,
    LOADOUT_COUNT,
    SCHEDULE,
    PAST_LOGITS,
    PAST_CHANCES,
) = range(OWN_CELLS, OWN_CELLS + 40)

_ALIGNMENT = 64
Floats = np.ndarray[Any, np.dtype[np.float32]]


def new_rows(count: int) -> Floats:
    """Zeroed rows that start on a cache line."""
    memory = np.zeros(count * LANES + _ALIGNMENT, np.float32)
    skip = -memory.ctypes.data % _ALIGNMENT // memory.itemsize
    return memory[skip : skip + count * LANES].reshape(count, LANES)


def connect(agent: Agent, game: Game) -> None:
    """Let the agent call the game and weigh its options."""
    at = game.program.at
    agent.hold(TABLES, game.tables)
    exports = {START: "start", RESUME: "resume", RESAMPLE: "resample", READ: "read", DESCRIBE: "describe"}
    for cell, name in exports.items():
        agent.cells[cell] = game.native.address(name)
    agent.cells[[KIND_AT, KNOWN_AT, PAYOFF]] = at("KIND"), at("KNOWN"), len(game.catalog.quantities) - 1
    agent.hold(LOGITS, np.zeros(at("OPTION_ROOM")))
    agent.hold(CHANCES, np.zeros(at("OPTION_ROOM")))


def give_eyes(agent: Agent, game: Game, detail: dict[str, int], spare: int = 0) -> None:
    """Give the agent records with room for one decision's features, and `spare` cells more."""
    at, usual = game.program.at, game.new_records()
    keys = [0] * cells.FIRST_KIND + [name_key("card", name) for name in game.catalog.kinds]
    features = len(usual) + len(keys)
    records = agent.hold(RECORDS, np.zeros(features + at("FEATURE_ROOM") + spare, np.int32))
    records[0] = len(records)
    records[len(usual) : features] = keys
    records[at("SCRATCH") + feature_cells.KIND_KEYS] = len(usual)
    for name in game.catalog.zones:
        zone = at("SCRATCH") + feature_cells.ZONE_DETAIL + game.catalog.zone_number(name)
        records[zone : zone + 2] = detail.get(name, feature_cells.EACH_KIND)
    agent.cells[[FEATURES, FEATURE_END]] = features, features + spare
