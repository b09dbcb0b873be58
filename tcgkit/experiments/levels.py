"""The metrics of one ruleset, as a sweep or a tuning measures them at each setting."""

from collections.abc import Iterable

import pandas as pd
from attrs import frozen

from tcgkit.arena.arenas import Arena
from tcgkit.arena.probes import settled
from tcgkit.arena.series import Series
from tcgkit.stats.estimates import UNKNOWN, Estimate
from tcgkit.stats.metrics import SPREADS

COLUMNS = ("metric", "estimate", "low", "high", "deals", "settled")


@frozen
class Levels:
    """An estimate for each metric, and how many games ended in error."""

    figures: dict[str, Estimate]
    errors: int

    @staticmethod
    def of(arena: Arena) -> "Levels":
        """A plan of one replicate is rough: its bots aren't trained on until the figures settle."""
        arena = settled(arena, arena.plan.games) if arena.plan.replicates > 1 else arena
        found = Series(arena, "experiment", arena.plan.games).measure().allowing(arena.moves)
        return Levels({name: found.estimate(name) for name in arena.metrics}, found.count("error"))

    def __getitem__(self, metric: str) -> Estimate:
        return self.figures.get(metric, UNKNOWN)

    def table(self, metrics: Iterable[str]) -> pd.DataFrame:
        rows = [(name, (x := self[name]).estimate, x.low, x.high, x.deals, x.settled) for name in metrics]
        return pd.DataFrame(rows, columns=COLUMNS)

    @property
    def known(self) -> list[str]:
        return [name for name, figure in self.figures.items() if figure.count]

    def why(self, metric: str) -> str:
        """Why a metric has no figure, or no interval."""
        return why_absent(metric, self[metric], self["first_score"])


def why_absent(metric: str, figure: Estimate, score: Estimate) -> str:
    """`score` is the first player's, which any finished game has."""
    if not score.count:
        return "no game finished" if figure.why else ""
    if metric in SPREADS and not figure.count:
        return "it needs two deals of a matchup in one replicate"
    return figure.why


def unclashing(names: Iterable[str], taken: Iterable[str]) -> list[str]:
    """A designer's names as columns of a table. One that is taken gets an underscore."""
    columns, used = [], set(taken)
    for name in names:
        while name in used:
            name += "_"
        columns.append(name)
        used.add(name)
    return columns
