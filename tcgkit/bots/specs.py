"""From what a user asks for to a bot."""

from attrs import evolve

from tcgkit.bots import search, storage
from tcgkit.bots.bot import Bot, PythonBot
from tcgkit.bots.files import file_bot, names_a_file
from tcgkit.bots.learn.lessons import Lesson, learn
from tcgkit.engine import Game
from tcgkit.ruleset.problems import mistake, unknown

NAMES = ("random", "learned", "search")


def make_bot(
    game: Game,
    spec: str | Bot | PythonBot,
    *,
    seed: int = 0,
    effort: float = 1.0,
    workers: int | None = None,
    progress: bool = True,
) -> Bot:
    """A bot for this game, from `random`, `learned`, `search[:N]`, `file.py:name`, a bot or a function.

    `seed` picks one of many independent trainings, and `effort` scales its length. A bot made for another
    game keeps what it learned there. A function takes `(view, options)` and returns an option or its index.
    """
    if isinstance(spec, Bot):
        return spec if spec.game is game else evolve(spec, game=game).without(*spec.banned)
    if callable(spec):
        return Bot(game, function=spec)
    if names_a_file(spec):
        return Bot(game, function=file_bot(spec))
    if (iterations := iterations_of(spec)) is None:
        return Bot(game)
    (learned,) = learn([Lesson(game, seed, effort)], workers=workers, progress=progress)
    return evolve(learned, iterations=iterations)


def bot_from_bytes(game: Game, data: bytes) -> Bot:
    """The bot that `Bot.to_bytes` saved. The game may have other loadouts, numbers or cards."""
    saved = storage.unpack(data)
    return Bot(game, saved.policy, saved.iterations).without(*saved.banned)


def iterations_of(spec: str) -> int | None:
    """How long the bot of this name searches, or None if it has no policy either."""
    if names_a_file(spec):
        file_bot(spec)  # so that its mistakes are told before any other bot is trained
        return None
    name, colon, budget = str(spec).strip().partition(":")
    if name not in NAMES:
        raise mistake(unknown("bot", name, NAMES) + " (your own is written file.py:function)")
    if colon and name != "search":
        raise mistake(f"'{spec}': only search takes a budget, as in search:800")
    if colon and not (budget.isdecimal() and len(budget) < 20 and 1 <= int(budget) <= search.MOST_ITERATIONS):
        raise mistake(f"'{spec}': a search's budget is from 1 to {search.MOST_ITERATIONS:,} iterations")
    if name == "random":
        return None
    return int(budget or search.DEFAULT_ITERATIONS) if name == "search" else 0
