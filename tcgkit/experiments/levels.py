"""The figures of one ruleset, as a sweep or a tuning measures them at each setting."""

from collections.abc import Iterable

import pandas as pd
from attrs import frozen

from tcgkit.arena.arenas import Arena
from tcgkit.arena.measurements import Measurements
from tcgkit.arena.probes import settled
from tcgkit.arena.series import Series
from tcgkit.stats.estimates import UNKNOWN, Estimate
from tcgkit.stats.metrics import SPREADS
from tcgkit.stats.sums import Key

COLUMNS = ("metric", "estimate", "low", "high", "deals", "settled")


@frozen
class Levels:
    """What some games measured, and the metrics that apply to them."""

    measured: Measurements
    metrics: list[str]

    @staticmethod
    def of(arena: Arena) -> "Levels":
        return Levels.played(ready(arena))

    @staticmethod
    def played(arena: Arena) -> "Levels":
        """With the arena's bots as they are."""
        found = Series(arena, "experiment", arena.plan.games).measure()
        return Levels(found.allowing(arena.moves), arena.metrics)

    def __getitem__(self, key: str | Key) -> Estimate:
        """A metric by its name, or any measure by its key."""
        if isinstance(key, str):
            return self.measured.estimate(key) if key in self.metrics else UNKNOWN
        return self.measured.estimate(*key)

    def table(self, metrics: Iterable[str]) -> pd.DataFrame:
        return level_table((name, self[name]) for name in metrics)

    @property
    def errors(self) -> int:
        return self.measured.count("error")

    @property
    def known(self) -> list[str]:
        return [name for name in self.metrics if self.measured.has(name)]

    def why(self, metric: str) -> str:
        """Why a metric has no figure, or no interval."""
        return why_absent(metric, self[metric], self.measured.estimate("first_score"))


def ready(arena: Arena) -> Arena:
    """The arena once its figures have settled. A plan of one replicate is rough, and doesn't wait."""
    return settled(arena, arena.plan.games) if arena.plan.replicates > 1 else arena


def level_table(figures: Iterable[tuple[str, Estimate]]) -> pd.DataFrame:
    rows = [(name, x.estimate, x.low, x.high, x.deals, x.settled) for name, x in figures]
    return pd.DataFrame(rows, columns=COLUMNS)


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
