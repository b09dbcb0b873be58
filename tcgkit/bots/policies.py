"""What training produces, and how an agent is set up to use it."""

import functools
import hashlib

from attrs import frozen

from tcgkit.bots import agents, network
from tcgkit.bots.deciding import Agent
from tcgkit.engine import Game


@frozen(eq=False, slots=False)
class Policy:
    """`detail` says how closely each zone is looked at. `stake` is the largest payoff, if there is any."""

    weights: agents.Floats
    detail: dict[str, int]
    stake: int

    @functools.cached_property
    def digest(self) -> str:
        digest = hashlib.sha256(repr((sorted(self.detail.items()), self.stake)).encode())
        digest.update(self.weights.astype("<f4", copy=False).data)
        return digest.hexdigest()

    def equip(self, agent: Agent, game: Game, spare_cells: int = 0, spare_rows: int = 0) -> None:
        agents.connect(agent, game)
        agents.give_eyes(agent, game, self.detail, spare_cells)
        agent.hold(agents.WEIGHTS, self.weights)
        agent.hold(agents.OUTPUTS, network.output_weights())
        agent.hold(agents.HIDDEN, agents.new_rows(game.program.at("OPTION_ROOM") + spare_rows))
        agent.cells[agents.STAKE] = self.stake if game.ruleset.payoff else 0
