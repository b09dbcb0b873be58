"""What training produces, and how an agent is set up to use it."""

import functools
import hashlib
from typing import Any

import numpy as np
from attrs import frozen

from tcgkit.bots import network
from tcgkit.bots.agents import Agent
from tcgkit.bots.native.lanes import Floats, new_rows
from tcgkit.bots.native.machine import address_of
from tcgkit.compiler.features import name_key
from tcgkit.compiler.runtime import cells, feature_cells
from tcgkit.engine import Game

Index = np.ndarray[Any, np.dtype[np.int32]]


@frozen
class Sight:
    """How a bot looks at a game."""

    detail: dict[str, int]  # how closely, for each zone
    exact: bool = False  # whether positions recur so often that each has features of its own


@frozen(eq=False, slots=False)
class Policy:
    index: Index  # for each slot of a feature, how many bytes into a plane its row is
    weights: Floats  # by plane, row and lane
    sight: Sight
    stake: int  # the largest payoff, if there is any
    sharpness: float  # what logits are multiplied by in play, outside simultaneous choices
    borrowed: float  # how much of the position's layer for valuing is added to its others
    effort: float  # of all the training behind it

    @functools.cached_property
    def digest(self) -> str:
        figures = self.sight.exact, self.stake, self.sharpness, self.borrowed, self.effort
        digest = hashlib.sha256(repr((sorted(self.sight.detail.items()), figures)).encode())
        digest.update(self.index.astype("<i4", copy=False).data)
        digest.update(self.weights.astype("<f4", copy=False).data)
        return digest.hexdigest()

    @functools.cached_property
    def positions(self) -> Floats:
        """Play needs no value, so one row does for each feature of a position where training reads two."""
        rows = new_rows(self.weights.shape[1])
        rows[:] = self.weights[network.CHOOSING] + np.float32(self.borrowed) * self.weights[network.VALUING]
        return rows

    def equip(self, agent: Agent, game: Game, spare_rows: int = 0) -> None:
        """Give an agent the network, and room for features and for one decision's layers and so many more."""
        agent.connect(game)
        own = agent.fields
        own.describe, own.describe_secrets, own.read = map(
            game.builds.describing.address, ("describe", "describe_secrets", "read")
        )
        records, features = feature_records(game, self.sight)
        own.features = address_of(features)
        own.records, own.index = agent.hold(records), agent.hold(self.index)
        own.weights, own.plane = agent.hold(self.weights), self.weights.strides[0]
        own.constants = agent.hold(network.constants())
        own.layers = agent.hold(new_rows(4 + game.layout.option_room + spare_rows))
        own.sharpness, own.borrowed = self.sharpness, self.borrowed
        own.stake = self.stake if game.ruleset.payoff else 0


def feature_records(game: Game, sight: Sight) -> tuple[Index, Index]:
    """Records in which the game can describe a decision, and their column of features."""
    at = game.program.at
    keys = [0] * cells.FIRST_KIND + [name_key("card", name) for name in game.catalog.kinds]
    records = np.zeros(game.program.described_size, np.int32)
    records[0] = len(records)
    records[at("KIND_KEYS") : at("KIND_KEYS") + len(keys)] = keys
    records[at("SCRATCH") + feature_cells.EXACT] = sight.exact
    for name in game.catalog.zones:
        zone = at("ZONE_DETAIL") + game.catalog.zone_number(name)
        records[zone : zone + game.player_count] = sight.detail.get(name, feature_cells.EACH_KIND)
    return records, records[at("FEATURES") :]
