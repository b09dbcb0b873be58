"""Tables of games boiled down to sums, a batch at a time, so that any number of games fits in memory."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np
import pandas as pd
from attrs import Factory, define, evolve
from numpy.typing import NDArray

from tcgkit.stats import intervals
from tcgkit.stats.intervals import Estimate, UnitSums

Key = tuple[str, ...]
"""A measure, then the loadouts, ending or metric that it is taken for: `("matchup", a, b)`."""

FINISHED = ("win", "draw")
Floats = NDArray[np.float64]
Codes = NDArray[np.intp]


@define
class Tally:
    """Every measure's sums, for each replicate: an independent training of the bots, on deals of its own."""

    sums: dict[Key, dict[int, UnitSums]] = Factory(lambda: defaultdict(dict))
    unfinished: Counter[Key] = Factory(Counter)
    lengths: Counter[int] = Factory(Counter)
    endings: Counter[tuple[str, str]] = Factory(Counter)  # by outcome and ending
    _ended: Counter[tuple[str, int]] = Factory(Counter)  # by ending and replicate

    @property
    def games(self) -> int:
        return self.endings.total()

    def rate(self, *key: str) -> Estimate:
        """A score or a share."""
        return widened_rate(self._pooled(key).rate(), self._by_replicate(key))

    def mean(self, *key: str) -> Estimate:
        return widened(self._pooled(key).mean(), self._by_replicate(key))

    def _pooled(self, key: Key) -> UnitSums:
        return sum(self.sums.get(key, {}).values(), UnitSums())

    def _by_replicate(self, key: Key) -> list[float]:
        return [each.total / each.games for each in self.sums.get(key, {}).values()]

    def add(self, games: pd.DataFrame, replicate: int = 0, metrics: Iterable[str] = ()) -> None:
        """Take in a batch of whole deals."""
        batch = _Batch(self, replicate, pd.factorize(games["deal"])[0])
        score = first_scores(games)
        finished = np.where(np.isnan(score), np.nan, 1.0)
        turns = games["turns"].to_numpy(float) * finished
        batch.add("first", score)
        batch.add("side a", side_a_scores(games))
        batch.add("unfinished", np.isnan(score).astype(float))
        batch.add("draws", (score == 0.5) * finished)
        batch.add("turns", turns)
        batch.add("decisions", games["decisions"].to_numpy(float) * finished)
        self.lengths.update(games["turns"][~np.isnan(score)].value_counts().to_dict())  # type: ignore[arg-type]
        self.endings.update(games.groupby(["outcome", "ending"], observed=True).size().to_dict())  # type: ignore[arg-type]

        codes, found = pd.factorize(games["ending"])
        self._ended.update(
            {(str(x), replicate): int(n) for x, n in zip(found, np.bincount(codes), strict=True)}
        )
        batch.add("first by ending", score, codes, [(str(name),) for name in found])
        batch.add("turns by ending", turns, codes, [(str(name),) for name in found])
        _add_loadouts(batch, games, score)
        for name in metrics:
            first, second = metric_values(games, name)
            won = np.where(score == 0.5, np.nan, score)
            values = [
                (first + second) / 2,
                won * first + (1 - won) * second,
                won * second + (1 - won) * first,
            ]
            for whose, value in zip(("both", "winner", "loser"), values, strict=True):
                batch.add("metric", value, names=[(name, whose)])

    def share(self, ending: str) -> Estimate:
        """The share of all games that ended this way."""
        hits = {number: self._ended[ending, number] for number in self.sums["unfinished",]}
        # The games of a deal are taken to end alike, which errs on the wide side.
        deals = self._pooled(("unfinished",)).units
        figure = intervals.proportion(sum(hits.values()) / self.games * deals, deals)
        shares = [count / self.sums["unfinished",][number].games for number, count in hits.items()]
        return evolve(widened_rate(figure, shares), count=self.games)


def widened(figure: Estimate, replicates: Sequence[float]) -> Estimate:
    """The wider of an interval over deals and one over replicates, which holds the noise of training too.

    A handful of replicates can agree by luck, so the interval over deals stays as a floor.
    """
    if len(replicates) < 2:
        return figure
    margin = intervals.mean(replicates).margin
    low, high = min(figure.low, figure.estimate - margin), max(figure.high, figure.estimate + margin)
    freedom = len(replicates) - 1 if margin > figure.margin else figure.freedom
    return Estimate(figure.estimate, low, high, figure.count, freedom)


def of_one_training(figure: Estimate, usual: Estimate, replicates: int) -> Estimate:
    """A figure by bots that trained once, given the noise that one of the replicates behind `usual` has."""
    # One side of a rate's interval may have been cut short at 0 or 1.
    margin = max(usual.estimate - usual.low, usual.high - usual.estimate) * math.sqrt(replicates)
    low, high = min(figure.low, figure.estimate - margin), max(figure.high, figure.estimate + margin)
    return evolve(figure, low=low, high=high)


def as_rate(figure: Estimate) -> Estimate:
    """The figure with its interval kept from 0 to 1."""
    return evolve(figure, low=max(figure.low, 0.0), high=min(figure.high, 1.0))


def widened_rate(figure: Estimate, replicates: Sequence[float]) -> Estimate:
    return as_rate(widened(figure, replicates))


def first_scores(games: pd.DataFrame) -> Floats:
    """The first player's score in each game: 1, a half or 0, and NaN if the game was capped or failed."""
    winner = games["winner"].to_numpy()
    return np.where(games["outcome"].isin(FINISHED), np.where(winner < 0, 0.5, 1.0 - winner), np.nan)


def side_a_scores(games: pd.DataFrame) -> Floats:
    score = first_scores(games)
    return np.where(games["a_seat"] == 0, score, 1 - score)


def metric_values(games: pd.DataFrame, name: str) -> list[Floats]:
    """A declared metric in each game, for the first seat and for the second."""
    # The runner renames a metric whose column would clash with one of its own.
    renamed = "_metric" if f"first_{name}_metric" in games else ""
    return [games[f"{seat}_{name}{renamed}"].to_numpy(float) for seat in ("first", "second")]


@define
class _Batch:
    tally: Tally
    replicate: int
    deals: Codes

    def add(
        self, measure: str, values: Floats, groups: Codes | None = None, names: Sequence[Key] = ((),)
    ) -> None:
        """Add values to the measure of their groups. Group -1 is left out, and NaN is an unfinished game."""
        groups = np.zeros(len(values), np.intp) if groups is None else groups
        missing = np.isnan(values)
        for group, count in enumerate(np.bincount(groups[missing & (groups >= 0)])):
            self.tally.unfinished[measure, *names[group]] += int(count)
        kept = ~missing & (groups >= 0)
        units, unique = pd.factorize(self.deals[kept] * len(names) + groups[kept])
        total, games, owner = np.bincount(units, values[kept]), np.bincount(units), unique % len(names)
        terms = (np.ones(len(games)), games, total, games * games, total * total, games * total)
        sums = np.column_stack([np.bincount(owner, term, len(names)) for term in terms])
        for group in np.flatnonzero(sums[:, 0]).tolist():
            held = self.tally.sums[measure, *names[group]]
            held[self.replicate] = held.get(self.replicate, UnitSums()) + UnitSums(*sums[group].tolist())


def _add_loadouts(batch: _Batch, games: pd.DataFrame, score: Floats) -> None:
    """Measures by loadout. Each game counts twice here, once as each seat sees it."""
    mine, found = pd.factorize(pd.concat([games["first_deck"], games["second_deck"]]))
    theirs, is_first = np.roll(mine, len(games)), np.arange(len(mine)) < len(games)
    own, rival = np.concatenate([score, 1 - score]), mine != theirs
    names = [(str(name),) for name in found]
    both = _Batch(batch.tally, batch.replicate, np.tile(batch.deals, 2))
    both.add("first", np.tile(score, 2), np.where(rival | is_first, mine, -1), names)
    both.add("field", own, np.where(rival, mine, -1), names)
    pairs = [one + other for one, other in product(names, names)]
    both.add("matchup", own, np.where(rival, mine * len(names) + theirs, -1), pairs)
