"""The games that a report asks for: a field of loadouts, its trained bots, and runs on seeds of their own."""

import math
import sys
from collections.abc import Iterable, Sequence
from typing import Any, Literal

import pandas as pd
from attrs import Factory, define, frozen

from tcgkit.arena.measures import Tally
from tcgkit.arena.replicates import derive, is_trained
from tcgkit.bots import Bot, make_bot
from tcgkit.bots.specs import train_ahead
from tcgkit.engine import Game
from tcgkit.ruleset import Loadout, Ruleset
from tcgkit.runner import Run, simulate
from tcgkit.runner.schedule import rotation

Pair = tuple[Loadout, Loadout]
Opinion = Literal["usual", "search", "double"]
"""Who plays: the report's own bots, `search`, or the report's own after twice the training."""

CHECK_BUDGET = 16
"""A verdict needs hundreds of games, so the search that checks one gets a small budget for each decision."""
CHECKING_BOT = f"search:{CHECK_BUDGET}"
_TALLIED_AT_ONCE = 200_000
_ID_STRIDE = 2**32  # keeps apart the game and deal numbers of different replicates


@frozen
class Plan:
    """What a report may spend, and how. Every part plays some multiple of `games`."""

    games: int
    seed: int = 0
    bots: tuple[Any, Any] = ("learned", "learned")
    effort: float = 1.0
    thorough: bool = False
    replicates: int | None = None
    workers: int | None = None
    scheduler: Any = None
    progress: bool = False

    @property
    def trained(self) -> bool:
        """Whether the games depend on a training, so that they have to be replicated."""
        return any(map(is_trained, self.bots))

    def say(self, text: str) -> None:
        if self.progress:
            print(text, file=sys.stderr, flush=True)


@define
class Arena:
    """Some loadouts of a ruleset. `pairs` is who meets whom; by default, all meet all."""

    plan: Plan
    ruleset: Ruleset
    name: str
    loadouts: tuple[Loadout, ...]
    replicates: int = 1
    pairs: tuple[Pair, ...] = ()
    played: int = 0
    errors: int = 0
    _bots: dict[tuple[Any, int, float], Bot] = Factory(dict)
    _game: Game | None = None

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.loadouts]

    def pairings(self) -> Sequence[Pair]:
        return self.pairs or [(self.loadouts[a], self.loadouts[b]) for a, b in rotation(len(self.loadouts))]

    def mirrors(self) -> list[Pair]:
        return [(each, each) for each in self.loadouts]

    def rivals(self, name: str) -> list[Loadout]:
        """Whom a loadout meets: the others, or itself if there are none."""
        met = [b if a.name == name else a for a, b in self.pairings() if name in (a.name, b.name)]
        return list({each.name: each for each in met if each.name != name}.values()) or met[:1]

    def bot(self, spec: Any, replicate: int = 0, training: float = 1.0) -> Bot:
        """A bot that has trained on these loadouts."""
        key = spec if isinstance(spec, str) else id(spec), replicate, training
        if key not in self._bots:
            self._game = game = self._game or Game(self.ruleset, self.loadouts)
            effort, plan = self.plan.effort * training, self.plan
            how: dict[str, Any] = {"effort": effort, "workers": plan.workers, "progress": plan.progress}
            later = range(replicate + 1, self.replicates) if training == 1 else ()
            train_ahead([spec], [(game, x) for x in (replicate, *later)], **how)
            self._bots[key] = make_bot(game, spec, seed=replicate, **how)
        return self._bots[key]

    def sides(self, opinion: Opinion = "usual", *, alike: bool = False) -> list[tuple[Bot, Bot]]:
        """The two bots of each replicate. `alike` puts the first on both sides, as an experiment needs."""
        specs = (CHECKING_BOT, CHECKING_BOT) if opinion == "search" else self.plan.bots
        one, other = specs[0], specs[0 if alike else 1]
        training = 2.0 if opinion == "double" else 1.0
        replicates = range(1 if opinion == "double" else self.replicates)
        return [(self.bot(one, x, training), self.bot(other, x, training)) for x in replicates]

    def play(
        self,
        purpose: str,
        games: int,
        sides: Sequence[tuple[Bot, Bot]],
        pairs: Sequence[Pair] = (),
        *,
        detail: bool = False,
        exact: bool = False,
    ) -> list[Run]:
        """One run for each replicate. The same purpose gives the same deals, and any other fresh ones.

        Unless `exact`, each run is rounded up so that every pairing is played equally often from both seats.
        """
        pairs, plan, runs = pairs or self.pairings(), self.plan, []
        cycle = 2 * len(pairs)
        for replicate, bots in enumerate(sides):
            share = (games + replicate) // len(sides)
            run = simulate(
                self.ruleset,
                share if exact else cycle * max(1, math.ceil(share / cycle)),
                seed=derive(plan.seed, self.name, purpose, replicate),
                bots=bots,
                matchups=list(pairs),
                detail=detail,
                workers=plan.workers,
                scheduler=plan.scheduler,
                progress=False,
            )
            self.played += len(run)
            self.errors += run.summary()["errors"]
            runs.append(run)
        return runs


def tallied(runs: Sequence[Run]) -> Tally:
    """The sums of some runs, each a replicate. No run is ever whole in memory."""
    tally = Tally()
    for replicate, run in enumerate(runs):
        waiting: list[pd.DataFrame] = []
        for batch in run.batches("games"):
            if sum(map(len, waiting)) >= _TALLIED_AT_ONCE:
                tally.add(pd.concat(waiting, ignore_index=True), replicate, run.ruleset.metrics)
                waiting.clear()
            waiting.append(batch)
        tally.add(pd.concat(waiting, ignore_index=True), replicate, run.ruleset.metrics)
    return tally


def stacked(runs: Sequence[Run], table: str, most_games: int | None = None) -> pd.DataFrame:
    """One table of several runs, up to so many games of each, with game and deal numbers kept apart."""
    parts = []
    for replicate, run in enumerate(runs):
        for batch in _first_games(run.batches(table), most_games or len(run)):
            numbers = {
                x: batch[x].astype("int64") + replicate * _ID_STRIDE for x in ("game", "deal") if x in batch
            }
            parts.append(batch.assign(**numbers))
    return pd.concat(parts, ignore_index=True)


def replicate_of(games: "pd.Series[int]") -> "pd.Series[int]":
    """The replicate of each game of a stacked table."""
    return games // _ID_STRIDE


def source_of(runs: Sequence[Run], game: int) -> tuple[Run, int]:
    """The run and its own number for a game of a stacked table."""
    replicate, number = divmod(int(game), _ID_STRIDE)
    return runs[replicate], number


def _first_games(batches: Iterable[pd.DataFrame], count: int) -> Iterable[pd.DataFrame]:
    for batch in batches:
        yield batch[batch["game"] < count]
        if batch.empty or batch["game"].iloc[-1] >= count:
            return
