"""What all bots have in common."""

from tcgkit.bots import deciding
from tcgkit.bots.deciding import Agent
from tcgkit.bots.machine import address_of
from tcgkit.engine import Game, State


class Bot:
    def __init__(self, game: Game, name: str = "random") -> None:
        self.game, self.name = game, name

    def agent(self) -> Agent:
        return Agent()

    def choose(self, state: State, seed: int = 0) -> int:
        agent = self.agent()
        return deciding.decide_once(agent.address, address_of(state.cells), seed)

    def to_bytes(self) -> bytes:
        return b"random"


def make_bot(
    game: Game, spec: object, *, seed: int = 0, effort: float = 1.0, workers: int | None = None
) -> Bot:
    if isinstance(spec, Bot):
        return spec
    if spec != "random":
        raise NotImplementedError(f"the bot {spec!r}")
    return Bot(game)


def bot_from_bytes(game: Game, data: bytes) -> Bot:
    return make_bot(game, data.decode())
