"""All that decides a run's games, ready to play them and to be written down."""

import hashlib
import json
from collections.abc import Sequence

import attrs

from tcgkit.bots import Bot, PythonBot, bot_from_bytes
from tcgkit.engine import Game
from tcgkit.fingerprints import bare, code_fingerprint
from tcgkit.ruleset import fingerprint, to_data
from tcgkit.ruleset.problems import mistake
from tcgkit.runner.driver import Driver
from tcgkit.runner.manifest import FORMAT, Manifest, stored_loadouts, stored_ruleset, stored_schedule
from tcgkit.runner.schedule import Matchups, Schedule
from tcgkit.version import __version__

BotSpec = str | Bot | PythonBot


@attrs.frozen(eq=False)
class Match:
    """A compiled game, the bots of sides A and B, and their schedule."""

    game: Game
    bots: tuple[Bot, Bot]
    schedule: Schedule
    seed: int
    detail: bool

    @property
    def is_native(self) -> bool:
        """Whether no bot is a Python function, which can be neither stored nor run on several threads."""
        return all(bot.function is None for bot in self.bots)

    def driver(self) -> Driver:
        return Driver(self.game, self.bots, self.seed, detail=self.detail)

    def stored_bots(self) -> list[bytes | None]:
        return [bot.to_bytes() if bot.function is None else None for bot in self.bots]

    def manifest(self, games: int) -> Manifest:
        bots = zip(self.bots, self.stored_bots(), strict=True)
        return {
            **settings(self.game, self.schedule.matchups, self.seed, self.detail),
            "version": __version__,
            "games": games,
            "same_bots": self.schedule.same_bots,
            "bots": [
                {"name": bot.name, "digest": bot.digest, "sha256": data and sha256(data)}
                for bot, data in bots
            ],
            "ruleset": to_data(self.game.ruleset),
        }


def both_sides(bots: BotSpec | Sequence[BotSpec]) -> tuple[BotSpec, BotSpec]:
    """The bots of sides A and B, from one for both or one for each."""
    specs = list(bots) if isinstance(bots, Sequence) and not isinstance(bots, str) else [bots]
    if len(specs) not in (1, 2):
        raise mistake(f"give one bot or two, not {len(specs)}")
    return specs[0], specs[-1]


def settings(game: Game, matchups: Matchups, seed: int, detail: bool) -> Manifest:
    """The part of a manifest that is known before any bot is trained."""
    return {
        "tcgkit": "run",
        "format": FORMAT,
        "engine": engine_digest(game),
        "rules": fingerprint(game.ruleset),
        "seed": seed,
        "detail": detail,
        "loadouts": json.loads(json.dumps([attrs.asdict(each) for each in game.loadouts])),
        "matchups": [list(pair) for pair in matchups],
    }


def restore(manifest: Manifest, bots: Sequence[bytes]) -> Match:
    """The match that a manifest describes, on this engine."""
    game = Game(stored_ruleset(manifest), stored_loadouts(manifest))
    a = bot_from_bytes(game, bots[0])
    b = a if bots[0] == bots[1] else bot_from_bytes(game, bots[1])
    return Match(game, (a, b), stored_schedule(manifest), manifest["seed"], manifest["detail"])


def engine_digest(game: Game) -> str:
    """A hash of all the code that plays and records a game. Equal digests play alike on any machine."""
    return sha256(f"{code_digest()}\n{bare(game.program.source)}".encode())


def code_digest() -> str:
    """The part of `engine_digest` that is the same for every ruleset."""
    return code_fingerprint("tcgkit.runner.simulation", "tcgkit.compiler")


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
