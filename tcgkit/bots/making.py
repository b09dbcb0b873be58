"""From what a user asks for to a bot, training a policy if the cache has none for these rules."""

import contextlib
import functools
import hashlib
import math
import os
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

from attrs import evolve

from tcgkit import cache
from tcgkit.bots import search, storage, training
from tcgkit.bots.bot import Bot, PythonBot
from tcgkit.bots.policies import Policy
from tcgkit.engine import Game
from tcgkit.ruleset.problems import InputError, mistake, unknown

CACHE_KIND = "policies"
NAMES = ("random", "learned", "search")
MOST_EFFORT = 10_000
_LEARNING_MODULES = ("agents", "lanes", "machine", "network", "policies", "practice", "survey", "training")
_POLICIES_AT_HAND = 4

_lock = threading.Lock()
_recent: dict[str, Policy] = {}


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
    name, colon, budget = str(spec).strip().partition(":")
    if name not in NAMES:
        raise mistake(unknown("bot", name, NAMES))
    if colon and name != "search":
        raise mistake(f"'{spec}': only search takes a budget, as in search:800")
    if colon and not (budget.isdecimal() and len(budget) < 20 and 1 <= int(budget) <= search.MOST_ITERATIONS):
        raise mistake(f"'{spec}': a search's budget is from 1 to {search.MOST_ITERATIONS:,} iterations")
    if name == "random":
        return Bot(game)
    iterations = int(budget or search.DEFAULT_ITERATIONS) if name == "search" else 0
    return Bot(game, _policy(game, seed, _scaled(effort), workers, progress), iterations)


def bot_from_bytes(game: Game, data: bytes) -> Bot:
    """The bot that `Bot.to_bytes` saved. The game may have other loadouts, numbers or cards."""
    saved = storage.unpack(data)
    return Bot(game, saved.policy, saved.iterations).without(*saved.banned)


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


def _policy(game: Game, seed: int, effort: float, workers: int | None, progress: bool) -> Policy:
    catalog, zones = game.catalog, game.ruleset.zones.values()
    active = [each.active_in for each in game.ruleset.card_types.values()], [each.visible for each in zones]
    rules = repr((_method(), seed, round(float(effort), 9), game.program.source, catalog.kinds, active))
    key = hashlib.sha256(rules.encode() + game.tables.tobytes()).hexdigest()
    with _lock:
        policy = _recent.pop(key, None)
    if policy is None:
        with contextlib.suppress(InputError):
            policy = storage.unpack(cache.fetch(CACHE_KIND, key) or b"").policy
    if policy is None:
        with _progress_bar(f"Learning {game.ruleset.name}", progress) as advance:
            data = storage.pack(storage.Saved(training.train(game, seed, effort, workers, on_round=advance)))
        cache.store(CACHE_KIND, key, data)
        policy = storage.unpack(data).policy
        assert policy is not None
    with _lock:
        _recent[key] = policy
        if len(_recent) > _POLICIES_AT_HAND:
            del _recent[next(iter(_recent))]
    return policy


@functools.cache
def _method() -> str:
    sources = (Path(__file__).with_name(f"{name}.py").read_bytes() for name in _LEARNING_MODULES)
    return hashlib.sha256(b"".join(sources)).hexdigest()


@contextlib.contextmanager
def _progress_bar(title: str, shown: bool) -> Iterator[Callable[[float], None]]:
    if not shown or not sys.stderr.isatty():
        if shown:
            print(f"{title}...", file=sys.stderr)
        yield lambda _share: None
        return
    # Only a terminal pays for these imports.
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(title), total=1)
        yield lambda share: bar.update(task, completed=share)
