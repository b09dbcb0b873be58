"""What a report or an experiment may spend, and on which bots, decks and machines."""

import contextlib
import functools
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from attrs import evolve, field, frozen

from tcgkit import progress
from tcgkit.bots import Bot
from tcgkit.bots.files import names_a_file
from tcgkit.ruleset.problems import mistake
from tcgkit.runner import budgets, cluster
from tcgkit.runner.budgets import Budget
from tcgkit.runner.match import bot_list
from tcgkit.runner.overlap import overlapped
from tcgkit.runner.schedule import Deck
from tcgkit.runner.seeds import derive
from tcgkit.runner.trunks import Checkpoint, bots_at, trains

REPLICATES = 5
_FEWEST_GAMES = 2  # of a replicate
_UNDER_WAY, _MORE_UNDER_WAY = 2, 8
"""Pieces of work for each thread of a cluster, and more whose short tasks outlast the last long training."""

Item = TypeVar("Item")
Made = TypeVar("Made")


def _sides(bots: Any) -> tuple[Any, ...]:
    """One bot for everyone stands as a pair: side A's, and everyone else's."""
    specs = bot_list(bots)
    return tuple(specs[:1] * 2 if all(each == specs[0] for each in specs) else specs)


@frozen(kw_only=True)
class Plan:
    """`games` is for each ruleset that is measured. A replicate is a short branch of the bots' training."""

    games: int
    seed: int = 0
    bots: tuple[Any, ...] = field(default=("learned", "learned"), converter=_sides)
    decks: Deck | Sequence[Deck] | None = None
    replicates: int = REPLICATES
    effort: float = 1.0
    workers: int | None = None
    scheduler: Any = None
    cache: bool = True
    progress: bool = True
    budget: Budget = budgets.EXPERIMENT
    training_seed: int = 0

    @property
    def trained(self) -> bool:
        """Whether the games depend on a training."""
        return bool([bot for bot in self.bots if trains(bot)])

    @property
    def cached(self) -> bool:
        # Nothing tells when a Python function has been edited.
        return self.cache and all(isinstance(bot, str) and not names_a_file(bot) for bot in self.bots)

    def checked(self) -> "Plan":
        """This plan, if intervals can come of it."""
        if self.replicates < (least := 2 if self.trained else 1):
            raise mistake(f"an interval needs at least {least} replicates, not {self.replicates}")
        if self.games < (least := _FEWEST_GAMES * self.replicates):
            raise mistake(f"{self.replicates} replicates need at least {least} games, not {self.games}")
        if self.seed < 0:
            raise mistake(f"a seed can't be negative, and this one is {self.seed}")
        return self

    @contextlib.contextmanager
    def connected(self) -> Iterator["Plan"]:
        """This plan with one connection to its cluster, so that a bad address is told before any training."""
        with cluster.connect(self.scheduler) as connection:
            yield evolve(self, scheduler=connection)

    def fresh(self, purpose: str) -> "Plan":
        """The same plan with deals and bots that it has not used."""
        return evolve(self, seed=derive(self.seed, purpose), training_seed=self.training_seed + 1)

    def rough(self) -> "Plan":
        """The same plan with one short training, for the trials of a search."""
        return evolve(self, replicates=1, budget=budgets.ROUGH)

    def bots_at(self, checkpoints: Sequence[Checkpoint]) -> list[Bot]:
        """The bots of some checkpoints, trained on the plan's machines if need be."""
        return bots_at(checkpoints, self.workers, scheduler=self.scheduler)

    def side_by_side(
        self,
        work: Callable[[Item], Made],
        items: Sequence[Item],
        name: Callable[[Item], str] | None = None,
        share: float | None = None,
    ) -> Iterator[Made]:
        """What `work` makes of each item, in order. On a cluster, their trainings and games overlap."""

        def staged(item: Item) -> Made:
            with progress.stage(name(item) if name else "", 1 / len(items)):
                return work(item)

        with progress.stage("", share), cluster.connect(self.scheduler) as connection:
            width = _UNDER_WAY * connection.threads() + _MORE_UNDER_WAY if connection else 1
            yield from overlapped([functools.partial(staged, item) for item in items], width)

    def say(self, line: str) -> None:
        """Show a line that stays, such as a result so far."""
        if self.progress:
            print(line, file=sys.stderr, flush=True)

    @property
    def _most_effort(self) -> str:
        setting = effort_setting()
        return f"effort {self.budget.most * self.effort:g}" + (f" with {setting}" if setting else "")

    def method(self, unit: str) -> str:
        """A sentence that says what was played for each `unit`, and what the intervals cover."""
        names = (str(getattr(bot, "name", None) or getattr(bot, "__name__", bot)) for bot in self.bots)
        bots = " and ".join(dict.fromkeys(names))
        played = f"{self.games:,} games for each {unit}, by {bots} bots, seed {self.seed}"
        if not self.trained:
            return f"{played}. Intervals are 95%, over deals."
        few = f", fewer than the {REPLICATES} advised" if self.replicates < REPLICATES else ""
        return (
            f"{played}, in {self.replicates} replicates{few}. Those are short branches of a training that "
            f"went on until the figures settled, or to {self._most_effort}. Intervals are 95%, and hold "
            "the noise of deals and of replicates, and what further training could still move."
        )


def effort_setting() -> str:
    """The environment's factor on all training, as a shell sets it, or nothing if there is none."""
    factor = os.environ.get("TCGKIT_EFFORT") or "1"
    return "" if factor == "1" else f"TCGKIT_EFFORT={factor}"
