"""From what a user asks for to a bot."""

import math
import os
from collections.abc import Iterable

from attrs import evolve

from tcgkit.bots import search, storage
from tcgkit.bots.bot import Bot, PythonBot
from tcgkit.bots.learn import policy_cache
from tcgkit.engine import Game
from tcgkit.ruleset.problems import mistake, unknown

NAMES = ("random", "learned", "search")
MOST_EFFORT = 10_000


def make_bot(
    game: Game,
    spec: str | Bot | PythonBot,
    *,
    seed: int = 0,
    effort: float = 1.0,
    workers: int | None = None,
    progress: bool = True,
) -> Bot:
    """A bot for this game: `random`, `learned`, `search`, `search:N`, another bot, or a Python function.

    `seed` picks one of many independent trainings, and `effort` scales its length. A bot made for another
    game keeps what it learned there. A function takes `(view, options)` and returns an option or its index.
    """
    if isinstance(spec, Bot):
        return spec if spec.game is game else evolve(spec, game=game).without(*spec.banned)
    if callable(spec):
        return Bot(game, function=spec)
    if (iterations := _iterations(spec)) is None:
        return Bot(game)
    return Bot(
        game,
        policy_cache.policy(policy_cache.Order(game, seed, _scaled(effort)), (), workers, progress),
        iterations,
    )


def train_ahead(
    specs: Iterable[str | Bot | PythonBot],
    wanted: Iterable[tuple[Game, int]],
    *,
    effort: float,
    workers: int | None,
    progress: bool,
) -> None:
    """Train for the first game and seed if these bots need that, and on spare cores for the next ones.

    `make_bot` then finds the policies ready. `wanted` is read no further than is needed.
    """
    if [spec for spec in specs if isinstance(spec, str) and _iterations(spec) is not None]:
        orders = (policy_cache.Order(game, seed, _scaled(effort)) for game, seed in wanted)
        policy_cache.policy(next(orders), orders, workers, progress)


def bot_from_bytes(game: Game, data: bytes) -> Bot:
    """The bot that `Bot.to_bytes` saved. The game may have other loadouts, numbers or cards."""
    saved = storage.unpack(data)
    return Bot(game, saved.policy, saved.iterations).without(*saved.banned)


def _iterations(spec: str) -> int | None:
    """How long the bot of this name searches, or None if it has no policy either."""
    name, colon, budget = str(spec).strip().partition(":")
    if name not in NAMES:
        raise mistake(unknown("bot", name, NAMES))
    if colon and name != "search":
        raise mistake(f"'{spec}': only search takes a budget, as in search:800")
    if colon and not (budget.isdecimal() and len(budget) < 20 and 1 <= int(budget) <= search.MOST_ITERATIONS):
        raise mistake(f"'{spec}': a search's budget is from 1 to {search.MOST_ITERATIONS:,} iterations")
    if name == "random":
        return None
    return int(budget or search.DEFAULT_ITERATIONS) if name == "search" else 0


def _scaled(effort: float) -> float:
    setting = os.environ.get("TCGKIT_EFFORT") or "1"
    try:
        factor = float(setting)
    except ValueError:
        factor = math.nan
    for name, shown, number in (("TCGKIT_EFFORT", setting, factor), ("effort", effort, effort * factor)):
        if not 0 < number <= MOST_EFFORT:
            raise mistake(f"{name} is a number above 0 and at most {MOST_EFFORT:,}, not {shown}")
    return effort * factor
