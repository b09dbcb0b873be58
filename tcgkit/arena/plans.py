"""How an experiment spends its games: in blocks, each with its own deals and one replicate's bots."""

import contextlib
import itertools
import math
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from attrs import evolve, frozen

from tcgkit.arena.replicates import REPLICATES, derive, effort_text, is_trained
from tcgkit.bots.specs import train_ahead
from tcgkit.engine import Game
from tcgkit.ruleset import Ruleset
from tcgkit.ruleset.problems import mistake
from tcgkit.runner import Run, cluster, simulate
from tcgkit.runner.match import both_sides
from tcgkit.runner.schedule import Deck, named_loadouts

LARGEST_BLOCK = 20_000
"""Games that are held in memory at once."""

_PAIR = 2  # games of one deal, with the seats swapped


@frozen
class Block:
    """Some games with a seed of their own, played by one replicate's bots."""

    replicate: int
    seed: int
    games: int


@frozen(kw_only=True)
class Plan:
    """The arguments that all experiments share. `games` is for each ruleset that is measured."""

    games: int
    seed: int = 0
    bots: Any = "learned"
    decks: Deck | Sequence[Deck] | None = None
    replicates: int = REPLICATES
    effort: float = 1.0
    workers: int | None = None
    scheduler: Any = None
    cache: bool = True
    progress: bool = True
    first_replicate: int = 0

    @property
    def sides(self) -> tuple[Any, ...]:
        """The bot of both sides, or of each if they differ."""
        one, other = both_sides(self.bots)
        return (one,) if one == other else (one, other)

    @property
    def two_bots(self) -> bool:
        """Whether the sides have different bots."""
        return len(self.sides) > 1

    @property
    def trained(self) -> bool:
        """Whether each replicate trains bots of its own, so that intervals must be over replicates."""
        return any(map(is_trained, self.sides))

    def checked(self) -> "Plan":
        """This plan, if intervals can come of it."""
        if self.replicates < (least := 2 if self.trained else 1):
            raise mistake(f"an interval needs at least {least} replicates, not {self.replicates}")
        if self.games < (least := _PAIR * self.replicates):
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

    def blocks(self) -> list[Block]:
        """All the games, shared out between the replicates in whole deals."""
        deals, odd = divmod(self.games, _PAIR)
        each, spare = divmod(deals, self.replicates)
        blocks = []
        for index in range(self.replicates):
            games = _PAIR * (each + (index < spare)) + odd * (index == self.replicates - 1)
            blocks += self.blocks_of(self.first_replicate + index, games)
        return blocks

    def blocks_of(self, replicate: int, games: int, played: int = 0) -> list[Block]:
        """Blocks for one replicate, which has had `played` games already."""
        starts = range(0, games, LARGEST_BLOCK)
        return [
            Block(replicate, derive(self.seed, replicate, played + start), min(LARGEST_BLOCK, games - start))
            for start in starts
        ]

    def play(self, ruleset: Ruleset, block: Block, **more: Any) -> Run:
        """One block of games, from the cache if it was played before."""
        arguments: dict[str, Any] = {
            "seed": block.seed,
            "bots": self.bots,
            "decks": self.decks,
            "replicate": block.replicate if self.trained else 0,
            "effort": self.effort,
            "workers": self.workers,
            "scheduler": self.scheduler,
            # Nothing tells when a Python function has been edited.
            "cache": self.cache and all(isinstance(bot, str) for bot in self.sides),
            "progress": False,
        }
        return simulate(ruleset, block.games, **(arguments | more))

    def player(self, rulesets: Sequence[Ruleset], blocks: Sequence[Block]) -> Callable[..., Run]:
        """`play`, for playing each block under each ruleset in turn. It trains several bots at once."""

        def wanted(ruleset: Ruleset, block: Block) -> tuple[Game, int]:
            return Game(ruleset, named_loadouts(ruleset, self.decks)), block.replicate

        later = (wanted(ruleset, block) for block in blocks for ruleset in rulesets)

        def play(ruleset: Ruleset, block: Block, **more: Any) -> Run:
            if self.trained:
                bots = itertools.chain([wanted(ruleset, block)], later)
                train_ahead(self.sides, bots, effort=self.effort, workers=self.workers, progress=False)
            return self.play(ruleset, block, **more)

        return play

    def say(self, line: str) -> None:
        """Show a line of progress."""
        if self.progress:
            print(line, file=sys.stderr, flush=True)

    def method(self, unit: str) -> str:
        """A sentence that says what was played for each `unit`, and what the intervals cover."""
        names = (str(getattr(bot, "name", None) or getattr(bot, "__name__", bot)) for bot in self.sides)
        played = f"{self.games:,} games for each {unit}, by {' and '.join(names)} bots, seed {self.seed}"
        if not self.trained:
            return f"{played}. Intervals are 95%, over deals."
        few = f", fewer than the {REPLICATES} advised" if self.replicates < REPLICATES else ""
        return (
            f"{played}, in {self.replicates} replicates{few}, trained anew at {effort_text(self.effort)}. "
            "Intervals are 95%, over replicates, so more games need more replicates too."
        )


def whole_deals(games: float) -> int:
    """At least so many games, in pairs."""
    return _PAIR * math.ceil(games / _PAIR)
