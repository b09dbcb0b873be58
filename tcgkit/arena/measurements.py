"""Games boiled down to sums, a batch at a time, so that any number of games fits in memory."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from attrs import Factory, define, evolve

from tcgkit.runner import Run
from tcgkit.stats.drift import Drift, Move, drifts
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.measures import measures
from tcgkit.stats.metrics import FINISHED, PAR, TURNS_BY_ENDING, USES, in_percent, is_rate
from tcgkit.stats.seats import seat_decks, seat_scores
from tcgkit.stats.sums import Key, Sums, pooled

TURNED = ["game", "first_deck", "second_deck", "base_winner", "winner", "base_turns", "turns"]
_MOST_TURNED = 5
_LENGTHS = ("mean_turns", "mean_decisions", TURNS_BY_ENDING)
_USED = ("action", "ability kind", "verb")
_AT_ONCE = 200_000


@define
class Measurements:
    """Every measure's sums by replicate: of some games, or of their differences from a baseline's."""

    sums: dict[Key, dict[int, Sums]] = Factory(lambda: defaultdict(dict))
    lengths: Counter[int] = Factory(Counter)
    endings: Counter[tuple[str, str]] = Factory(Counter)  # by outcome and ending
    baseline_errors: int = 0
    turned: list[dict[str, Any]] = Factory(list)
    """Of the first batch, the shortest games that had one winner in the baseline and another here."""
    drifts: Mapping[Key, Drift] = Factory(dict)

    @staticmethod
    def of_run(run: Run) -> "Measurements":
        """The sums of a run of any length, which is never whole in memory."""
        found, waiting = Measurements(), list[pd.DataFrame]()
        for batch in run.batches("games"):
            waiting.append(batch)
            if sum(map(len, waiting)) >= min(_AT_ONCE, len(run) - found.games):
                games = pd.concat(waiting, ignore_index=True)
                found.add(_counted(games, {x: Sums.of(y) for x, y in measures(run.ruleset, games).items()}))
                waiting.clear()
        return found

    @staticmethod
    def of_pair(run: Run, baseline: Run) -> "Measurements":
        """The differences between two runs on the same deals, in the measures that both have."""
        own, base = (measures(x.ruleset, x.games, x.cards if x.detail else None) for x in (run, baseline))
        sums = {key: Sums.of(own[key], base[key]) for key in own if key in base}
        found = _counted(run.games, sums | (_uses(run, baseline) if run.detail else {}))
        found.baseline_errors = int((baseline.games["outcome"] == "error").sum())
        if run.ruleset.sides == baseline.ruleset.sides:
            found.turned = _turned(run.games, baseline.games)
        return found

    @property
    def games(self) -> int:
        return self.endings.total()

    @property
    def par(self) -> float:
        """The average seat's score, which a deck or a bot has if it is no better than the others."""
        return round(self.total(*PAR).side().moments().mean, 12)

    def count(self, outcome: str) -> int:
        """How many games had this outcome."""
        return sum(count for (kind, _), count in self.endings.items() if kind == outcome)

    def has(self, *key: str) -> bool:
        """Whether a finished game measured this."""
        return bool(self.total(*key).moments().games)

    def total(self, *key: str) -> Sums:
        return sum(self.sums.get(key, {}).values(), Sums())

    def estimate(self, *key: str) -> Estimate:
        figure = pooled(list(self.sums.get(key, {}).values()), rate=is_rate(*key))
        figure = self.drifts[key].allow(figure) if key in self.drifts else figure
        if key[0] in _LENGTHS and figure.count and not self.total(*key).paired:
            return figure.within(0, math.inf)
        return figure.within(-self.total(*key).paired, 1) if in_percent(*key) and figure.count else figure

    def allowing(self, moves: Mapping[Key, Move]) -> "Measurements":
        """The same, with intervals that hold what further training could move."""
        return evolve(self, drifts=drifts(moves))

    def add(self, batch: "Measurements", replicate: int = 0) -> None:
        """Take in a batch of other deals, as games of this replicate."""
        self.turned = self.turned if self.games else batch.turned
        for key in batch.sums:
            self.sums[key][replicate] = self.sums[key].get(replicate, Sums()) + batch.total(*key)
        self.lengths += batch.lengths
        self.endings += batch.endings
        self.baseline_errors += batch.baseline_errors

    def to_data(self) -> dict[str, Any]:
        """One batch as plain data, for the cache."""
        sums = [(key, self.total(*key)) for key in self.sums]
        return {
            "sums": [(key, each.products.tolist(), each.unfinished) for key, each in sums],
            "lengths": list(self.lengths.items()),
            "endings": list(self.endings.items()),
            "baseline_errors": self.baseline_errors,
            "turned": self.turned,
        }

    @staticmethod
    def from_data(data: dict[str, Any]) -> "Measurements":
        return Measurements(
            {tuple(key): {0: Sums(np.array(x), tuple(unfinished))} for key, x, unfinished in data["sums"]},
            Counter(dict(data["lengths"])),
            Counter({(outcome, name): count for (outcome, name), count in data["endings"]}),
            data["baseline_errors"],
            data["turned"],
        )


def _uses(*runs: Run) -> dict[Key, Sums]:
    """A run counts uses only in total, so all its games are one unit. What one side lacks, it never used."""
    totals = [run.counters.groupby(["role", "name"])["uses"].sum().to_dict() for run in runs]
    names: list[Any] = [x for x in totals[0] | totals[1] if isinstance(x, tuple) and x[0] in _USED]
    unit = np.zeros(len(runs[0]), np.int64)
    return {
        (USES, *name): Sums.of(*((unit + each.get(name, 0) / len(unit), unit) for each in totals))
        for name in names
    }


def _turned(games: pd.DataFrame, before: pd.DataFrame) -> list[dict[str, Any]]:
    decks = [each.name for each in seat_decks(games)]
    is_same = (games[decks].to_numpy() == before[decks].to_numpy()).all(axis=1)
    is_decided = [x["outcome"].isin(("win", "loss")).to_numpy() for x in (games, before)]
    differs = ((seat_scores(games) > 0) != (seat_scores(before) > 0)).any(axis=1)
    both = games.assign(base_winner=before["winner"], base_turns=before["turns"])
    turned = both[is_same & differs & is_decided[0] & is_decided[1]]
    rows = turned.sort_values(["turns", "game"]).head(_MOST_TURNED).to_dict("records")
    return [{name: row.get(name) for name in TURNED} for row in rows]


def _counted(games: pd.DataFrame, sums: dict[Key, Sums]) -> Measurements:
    lengths: dict[Any, int] = games["turns"][games["outcome"].isin(FINISHED)].value_counts().to_dict()
    endings: dict[Any, int] = games.groupby(["outcome", "ending"], observed=True).size().to_dict()
    return Measurements({key: {0: each} for key, each in sums.items()}, Counter(lengths), Counter(endings))
