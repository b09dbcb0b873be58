"""All that decides a run's games, ready to play them and to be written down."""

import functools
import hashlib
import itertools
import json
from collections import deque
from collections.abc import Mapping, Sequence

import attrs

from tcgkit.bots import Bot, PythonBot, bot_from_bytes
from tcgkit.engine import Game
from tcgkit.fingerprints import bare, code_fingerprint
from tcgkit.ruleset import Ruleset, fingerprint, to_data
from tcgkit.ruleset.problems import mistake
from tcgkit.runner.driver import Detail, Driver
from tcgkit.runner.line_ups import LineUps, for_each_member
from tcgkit.runner.manifest import FORMAT, Manifest, stored_schedule
from tcgkit.runner.schedule import Schedule, choices
from tcgkit.version import __version__

BotSpec = str | Bot | PythonBot

_recent = deque[tuple[Ruleset, Manifest]](maxlen=32)
_bare = functools.lru_cache(32)(bare)


@attrs.frozen(eq=False)
class Match:
    """A compiled game, the bot of each member of a line-up, and their schedule."""

    game: Game
    bots: tuple[Bot, ...]
    schedule: Schedule
    seed: int
    detail: Detail
    bot_seed: int = 0

    @property
    def is_native(self) -> bool:
        """Whether no bot is a Python function, which can be neither stored nor run on several threads."""
        return all(bot.function is None for bot in self.bots)

    def driver(self) -> Driver:
        return Driver(self.game, self.bots, self.seed, self.bot_seed, detail=self.detail)

    def stored_bots(self) -> list[bytes | None]:
        native = {
            x: self.bots[x].to_bytes() for x in set(self.schedule.bots) if self.bots[x].function is None
        }
        return [native.get(member) for member in self.schedule.bots]

    def manifest(self, games: int, stored: Sequence[bytes | None]) -> Manifest:
        """`stored` are the `stored_bots`, or none if they get no files."""
        bots = itertools.zip_longest(self.bots, stored)
        return {
            **settings(self.game, self.schedule.line_ups, self.seed, self.bot_seed, self.detail),
            "games": games,
            "same_bots": list(self.schedule.bots),
            "bots": [
                {"name": bot.name, "digest": bot.digest, "sha256": data and sha256(data)}
                for bot, data in bots
            ],
        }


def bot_list(bots: BotSpec | Sequence[BotSpec]) -> list[BotSpec]:
    """One bot or several, as a list."""
    return list(bots) if isinstance(bots, Sequence) and not isinstance(bots, str) else [bots]


def member_bots(ruleset: Ruleset, bots: BotSpec | Sequence[BotSpec]) -> tuple[BotSpec, ...]:
    """Each member's bot, from those that a user gave."""
    specs, count = bot_list(bots), ruleset.player_count
    found = for_each_member(ruleset, specs)
    if not found or any(each not in found for each in specs):
        more = f" (side A's and everyone else's), or {choices(ruleset)}" * (count > 2)
        wanted = f"one bot or two{more}" if count > 1 else "one bot"
        raise mistake(f"{count} player{' takes' if count == 1 else 's take'} {wanted}, not {len(specs)}")
    return found


def settings(game: Game, line_ups: LineUps, seed: int, bot_seed: int, detail: Detail) -> Manifest:
    """The part of a manifest that is known before any bot is trained."""
    return {
        "tcgkit": "run",
        "format": FORMAT,
        "seed": seed,
        "bot_seed": bot_seed,
        "detail": detail,
        "matchups": [list(each) for each in line_ups],
        "version": __version__,
        "engine": engine_digest(game),
        **_described(game.ruleset),
        "loadouts": json.loads(json.dumps([attrs.asdict(each) for each in game.loadouts])),
    }


def _described(ruleset: Ruleset) -> Manifest:
    """A report plays a hundred runs under one ruleset, which is slow to write out."""
    if not (found := next((x for seen, x in tuple(_recent) if seen is ruleset), None)):
        _recent.append((ruleset, found := {"rules": fingerprint(ruleset), "ruleset": to_data(ruleset)}))
    return found


def restore(manifest: Manifest, game: Game, bots: Mapping[str, bytes]) -> Match:
    """The match that a manifest describes, in its stored game. `bots` are by their checksums."""
    made = {checksum: bot_from_bytes(game, content) for checksum, content in bots.items()}
    members, schedule = (
        tuple(made[x["sha256"]] for x in manifest["bots"]),
        stored_schedule(manifest, game.ruleset),
    )
    return Match(game, members, schedule, manifest["seed"], manifest["detail"], manifest["bot_seed"])


def engine_digest(game: Game) -> str:
    """A hash of all the code that plays and records a game. Equal digests play alike on any machine."""
    return sha256(f"{code_digest()}\n{_bare(game.program.source)}".encode())


def code_digest() -> str:
    """The part of `engine_digest` that is the same for every ruleset."""
    return code_fingerprint("tcgkit.runner.simulation", "tcgkit.compiler")


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
