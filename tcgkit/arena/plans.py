"""What a report or an experiment may spend, and on which bots, decks and machines."""

import contextlib
import hashlib
import os
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from attrs import evolve, field, frozen

from tcgkit.ruleset.problems import mistake
from tcgkit.runner import cluster
from tcgkit.runner.match import both_sides
from tcgkit.runner.schedule import Deck

REPLICATES = 5
PAIR = 2
"""The games of one deal, with the seats swapped."""

_SEED_BYTES = 6


def _sides(bots: Any) -> tuple[Any, Any]:
    return both_sides(bots)


@frozen(kw_only=True)
class Plan:
    """`games` is for each ruleset that is measured. A replicate is an independent training of the bots."""

    games: int
    seed: int = 0
    bots: tuple[Any, Any] = field(default=("learned", "learned"), converter=_sides)
    decks: Deck | Sequence[Deck] | None = None
    replicates: int = REPLICATES
    effort: float = 1.0
    workers: int | None = None
    scheduler: Any = None
    cache: bool = True
    progress: bool = True
    first_replicate: int = 0

    @property
    def trained(self) -> bool:
        """Whether the games depend on a training. A bot that comes ready made is the same in all of them."""
        return any(isinstance(bot, str) and bot != "random" for bot in self.bots)

    @property
    def trainings(self) -> range:
        """The replicates that share the games."""
        return (
            range(self.first_replicate, self.first_replicate + self.replicates) if self.trained else range(1)
        )

    @property
    def cached(self) -> bool:
        # Nothing tells when a Python function has been edited.
        return self.cache and all(isinstance(bot, str) for bot in self.bots)

    def checked(self) -> "Plan":
        """This plan, if intervals can come of it."""
        if self.replicates < (least := 2 if self.trained else 1):
            raise mistake(f"an interval needs at least {least} replicates, not {self.replicates}")
        if self.games < (least := PAIR * self.replicates):
            raise mistake(f"{self.replicates} replicates need at least {least} games, not {self.games}")
        if self.seed < 0:
            raise mistake(f"a seed can't be negative, and this one is {self.seed}")
        return self

    @contextlib.contextmanager
    def connected(self) -> Iterator["Plan"]:
        """This plan with one connection to its cluster, so that a bad address is told before any training."""
        with cluster.connect(self.scheduler) as client:
            yield evolve(self, scheduler=client)

    def fresh(self, purpose: str) -> "Plan":
        """The same plan with deals and bots that it has not used."""
        return evolve(
            self, seed=derive(self.seed, purpose), first_replicate=self.first_replicate + self.replicates
        )

    def say(self, line: str) -> None:
        """Show a line of progress."""
        if self.progress:
            print(line, file=sys.stderr, flush=True)

    @property
    def effort_text(self) -> str:
        """The length of a training, for a page's method."""
        return f"effort {self.effort:g}" + (f" with {setting}" if (setting := effort_setting()) else "")

    def method(self, unit: str) -> str:
        """A sentence that says what was played for each `unit`, and what the intervals cover."""
        names = (str(getattr(bot, "name", None) or getattr(bot, "__name__", bot)) for bot in self.bots)
        bots = " and ".join(dict.fromkeys(names))
        played = f"{self.games:,} games for each {unit}, by {bots} bots, seed {self.seed}"
        if not self.trained:
            return f"{played}. Intervals are 95%, over deals."
        few = f", fewer than the {REPLICATES} advised" if self.replicates < REPLICATES else ""
        return (
            f"{played}, in {self.replicates} replicates{few}, trained anew at {self.effort_text}. "
            "Intervals are 95%, over replicates, so more games need more replicates too."
        )


def derive(*parts: object) -> int:
    """A seed for one purpose, unrelated to the seed of any other."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:_SEED_BYTES])


def effort_setting() -> str:
    """The environment's factor on all training, as a shell sets it, or nothing if there is none."""
    factor = os.environ.get("TCGKIT_EFFORT") or "1"
    return "" if factor == "1" else f"TCGKIT_EFFORT={factor}"
