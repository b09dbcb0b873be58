"""A trunk: one long training in doublings, with short branches off it. It trains when a bot is wanted."""

import functools
from collections.abc import Sequence
from typing import Any

from attrs import evolve, frozen

from tcgkit.bots import Bot, make_bot
from tcgkit.bots.learn.lessons import Lesson, key_of, known, learn, scaled
from tcgkit.bots.specs import iterations_of
from tcgkit.engine import Game
from tcgkit.progress import stage
from tcgkit.ruleset import Loadout, Ruleset, fingerprint
from tcgkit.runner.budgets import FIRST_STAGE, GAMES_AS_LONG
from tcgkit.runner.cluster import connect
from tcgkit.runner.line_ups import LineUps
from tcgkit.runner.manifest import digest
from tcgkit.runner.remote_training import trainer
from tcgkit.runner.seeds import derive

_LESSON_SEEDS = 2**30
_reached: dict[str, str] = {}
"""The checkpoints that this process has had, with their lessons' keys, which find a bot without its line."""


@frozen(eq=False, repr=False, slots=False)
class Checkpoint:
    """The bot that comes of one more lesson after `start`."""

    ruleset: Ruleset
    loadouts: tuple[Loadout, ...]
    seed: int
    effort: float
    start: "Checkpoint | None"
    pairings: LineUps = ()
    banned: tuple[str, ...] = ()
    favoured: tuple[str, ...] = ()

    @functools.cached_property
    def key(self) -> str:
        """All that decides the bot, but for the code."""
        lesson = self.seed, scaled(self.effort), self.pairings, self.banned, self.favoured
        return digest(repr((fingerprint(self.ruleset), self.loadouts, self.start, lesson)))

    @functools.cached_property
    def game(self) -> Game:
        """It shares that of its start where it can."""
        start = self.start
        is_same = start and start.ruleset is self.ruleset and start.loadouts == self.loadouts
        return start.game if start and is_same else Game(self.ruleset, self.loadouts)

    def __repr__(self) -> str:
        return f"<Checkpoint {self.key}>"


@frozen(eq=False)
class Trunk:
    """`work` is how far it has come, in the units of a budget, and `end` is its last checkpoint.

    To go on under other rules or with other loadouts, `evolve` it.
    """

    ruleset: Ruleset
    loadouts: tuple[Loadout, ...]
    seed: int = 0
    effort: float = 1.0
    pairings: LineUps = ()
    work: float = 0.0
    end: Checkpoint | None = None

    def __attrs_post_init__(self) -> None:
        scaled(self.effort)  # Refuses a bad one in the user's own figures.

    def doubled(self) -> "Trunk":
        more = self.work or FIRST_STAGE
        return evolve(self, work=self.work + more, end=self.branch("stage", more))

    def grown(self, work: float) -> "Trunk":
        """The trunk once it has come at least so far."""
        return self if self.work >= work else self.doubled().grown(work)

    def branch(self, name: object, work: float, start: Checkpoint | None = None, **aims: Any) -> Checkpoint:
        """A lesson after the end, or after `start`. Its seed is the same under any rules."""
        seed = derive(self.seed, float(self.work), name) % _LESSON_SEEDS
        effort = work * self.effort
        return Checkpoint(self.ruleset, self.loadouts, seed, effort, start or self.end, self.pairings, **aims)


def trains(spec: object) -> bool:
    """Whether a side's bot has to be trained. One that comes ready made stays as it is."""
    return isinstance(spec, str) and iterations_of(spec) is not None


def for_probing(spec: Any) -> Any:
    """Who stands for a bot when a checkpoint is measured. Search and Python are too slow for that."""
    is_quick = not (spec.function or spec.iterations) if isinstance(spec, Bot) else spec == "random"
    return spec if is_quick else "learned"


def bots_at(checkpoints: Sequence[Checkpoint], workers: int | None, *, scheduler: Any) -> list[Bot]:
    """The bots of some checkpoints. Those that must be trained are, side by side, here or on a cluster."""
    found = {x.key: known(_reached[x.key]) for x in checkpoints if x.key in _reached}
    if missing := [each for each in checkpoints if not found.get(each.key)]:
        found |= {x.key: y.policy for x, y in zip(missing, _taught(missing, workers, scheduler), strict=True)}
    return [Bot(each.game, found[each.key]) for each in checkpoints]


def is_reached(checkpoint: Checkpoint) -> bool:
    """Whether this process has had its bot, which so needs no training."""
    return checkpoint.key in _reached


def _taught(checkpoints: Sequence[Checkpoint], workers: int | None, scheduler: Any) -> list[Bot]:
    starts = list(dict.fromkeys(each.start for each in checkpoints if each.start))
    with stage("", _effort_left(starts) / (_effort_left(checkpoints) or 1)):
        policies = {
            x: bot.policy
            for x, bot in zip(starts, bots_at(starts, workers, scheduler=scheduler), strict=True)
        }
    lessons = [
        Lesson(
            x.game,
            x.seed,
            x.effort,
            policies[x.start] if x.start else None,
            x.pairings,
            x.banned,
            x.favoured,
        )
        for x in checkpoints
    ]
    with connect(scheduler) as connection:
        bots = learn(lessons, workers=workers, progress=False, elsewhere=trainer(connection))
    _reached.update((x.key, key_of(lesson)) for x, lesson in zip(checkpoints, lessons, strict=True))
    return bots


def training_share(checkpoints: Sequence[Checkpoint | None], games: int) -> float:
    """About how much of the time goes to training, if some bots are trained and then play so many games."""
    training = _effort_left(checkpoints) * GAMES_AS_LONG
    return training / (training + games)


def _effort_left(checkpoints: Sequence[Checkpoint | None]) -> float:
    left = {each.key: each for each in checkpoints if each and not is_reached(each)}.values()
    return sum(scaled(x.effort) for x in left) + _effort_left([x.start for x in left]) if left else 0.0


def playing_as(spec: Any, game: Game, learned: Bot | None) -> Bot:
    """The bot that a user asked for, which starts from `learned` if it is one that trains."""
    if learned and trains(spec):
        return evolve(learned, game=game, iterations=iterations_of(spec) or 0)
    return make_bot(game, spec)
