"""Variants against a base, on the same deals and with equal training: what `compare` and `rulings` play."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd
from attrs import evolve

from tcgkit.arena import tolerances
from tcgkit.arena.arenas import Arena
from tcgkit.arena.measurements import Measurements
from tcgkit.arena.plans import Plan
from tcgkit.arena.series import Series, whole_rounds
from tcgkit.experiments.levels import why_absent
from tcgkit.ruleset import Ruleset, fingerprint
from tcgkit.stats.metrics import CARD, DECK, ENDING, MATCHUP, Key
from tcgkit.stats.verdicts import NEGLIGIBLE, UNDECIDED, Band, Judgement, judge

MOST_GAMES = 5_000_000
MOST_REPLICATES = 60
MAIN = "first_score"
_FIGURES = [
    "base",
    "variant",
    "difference",
    "low",
    "high",
    "tolerance",
    "verdict",
    "more_games",
    "withheld",
    "settled",
]
_MOST_GROWTH = 4.0


class Changes:
    """The differences measured so far, by variant. `plan` says what has been played."""

    def __init__(self, base: Ruleset, variants: Mapping[str, Ruleset], plan: Plan, *, cards: bool) -> None:
        self._stated = tolerances.tolerances(base)
        self.base, self.plan = Arena.of(plan, base), evolve(plan, games=0)
        self.variants = {name: Arena.of(plan, rules) for name, rules in variants.items()}
        self.measured = {name: Measurements() for name in variants}
        self.first = Series(self.base, "experiment", plan.games, detail=cards)
        self._play(self.first)

    @property
    def errors(self) -> int:
        found = list(self.measured.values())
        return found[0].baseline_errors + sum(each.count("error") for each in found)

    def beside(self, series: Series, name: str) -> Series:
        """The same deals as a series of the base's, under a variant."""
        return evolve(series, arena=self.variants[name], pairs=self.variants[name].pairs)

    def sharpen(self, precision: float) -> list[str]:
        """Add games or replicates, whichever is short, until every score's interval is narrow enough.

        Only the interval's width is looked at, never where it lies, so stopping favours no verdict.
        """
        while True:
            plan, known = self.plan, [each for each in self.measured.values() if each.has(MAIN)]
            half = max((each.estimate(MAIN).margin for each in known), default=0.0)
            if half <= precision:
                return []
            sampling, trainings = max(x.total(MAIN).estimate().margin for x in known), plan.trainings
            # Games are cheaper than training, so they come first, until they are a small part of the noise.
            if sampling > (wanted := precision / 2 if plan.trained else precision):
                games = plan.games * (min(_MOST_GROWTH, 1.1 * (sampling / wanted) ** 2) - 1)
            else:
                count = len(trainings)
                extra = math.ceil(count * min(((half / precision) ** 2 - 1) / 2, 1))
                trainings = range(trainings.stop, trainings.stop + min(extra, MOST_REPLICATES - count))
                games = plan.games * len(trainings) / count
            if not trainings or plan.games + games > MOST_GAMES:
                return [
                    f"The precision of ±{precision:g} was not reached within {MOST_GAMES:,} games and "
                    f"{MOST_REPLICATES} replicates. It stands at ±{half:.2g}."
                ]
            self._play(evolve(self.first, games=whole_rounds(games), replicates=trainings, start=plan.games))

    def tables(self, *, one_family: bool = False) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The metrics and the side effects. `one_family` controls false discoveries over all the variants."""
        families = defaultdict[object, list[tuple[str, Key]]](list)
        for name in self.variants:
            for key in self._keys(name):
                families[len(key) > 1, one_family or name].append((name, key))
        rows = [row for family in families.values() for row in self._judged(family)]
        table = pd.DataFrame(rows).astype({"more_games": "Int64"})
        metrics, others = (table[(table["subject"] == "") == x].reset_index(drop=True) for x in (True, False))
        return (
            metrics.rename(columns={"kind": "metric"})[
                ["name", "metric", *_FIGURES, "deals", "pairing_gain"]
            ],
            others[["name", "kind", "subject", *_FIGURES, "deals"]],
        )

    def absences(self) -> Iterator[str]:
        """What couldn't be measured, and why."""
        for name, found in self.measured.items():
            if not found.has(MAIN):
                yield f"{name} has no figures but its unfinished games, since one side finished none."
                continue
            for metric in self._metrics(name):
                if why := why_absent(metric, found.estimate(metric), found.estimate(MAIN)):
                    yield f"The change in {metric} under {name} is unknown: {why}."

    def _play(self, series: Series) -> None:
        for leg, batches in series.changes([self.beside(series, name) for name in self.variants]):
            trainings = max(self.plan.replicates, leg.replicate - self.plan.first_replicate + 1)
            self.plan = evolve(self.plan, games=self.plan.games + leg.games, replicates=trainings)
            for (name, found), batch in zip(self.measured.items(), batches, strict=True):
                found.add(batch, leg.replicate)
                # These get no verdict, since one at every look would raise false alarms.
                shown = [
                    f"{x} {found.estimate(x).estimate:+.3f}" for x in (MAIN, "mean_turns") if found.has(x)
                ]
                self.plan.say(f"{name}, roughly, after {self.plan.games:,} games: {', '.join(shown)}")

    def _metrics(self, name: str) -> list[str]:
        return [each for each in self.base.metrics if each in self.variants[name].metrics]

    def _keys(self, name: str) -> list[Key]:
        found, metrics = self.measured[name], self._metrics(name)
        kinds = {
            ENDING: len(self.base.ruleset.endings) > 1,
            DECK: "deck_spread" in metrics,
            MATCHUP: 1,
            CARD: 1,
        }
        others = sorted(x for x in found.sums if len(x) > 1 and kinds.get(x[0]) and x[1] <= x[-1])
        return [key for key in (*((each,) for each in metrics), *others) if found.has(*key)]

    def _judged(self, family: list[tuple[str, Key]]) -> Iterator[dict[str, Any]]:
        totals = [self.measured[name].total(*key) for name, key in family]
        sides = [(each.side(baseline=True).moments(), each.side().moments()) for each in totals]
        bands = [
            Band.around(0, tolerances.negligible(self._stated, key, before.mean))
            for (_, key), (before, _) in zip(family, sides, strict=True)
        ]
        # The first player's score has half the allowance for false discoveries, so that many metrics don't
        # blunt it. Each kind of side effect has an equal part, so that many cards don't blunt a few matchups.
        sorts = [key[0] if len(key) > 1 or key == (MAIN,) else "" for _, key in family]
        sizes, figures = Counter(sorts), [self.measured[name].estimate(*key) for name, key in family]
        judgements = judge(figures, bands, changes=True, weights=[1 / sizes[each] for each in sorts])
        same = {
            x for x, y in self.variants.items() if fingerprint(y.ruleset) == fingerprint(self.base.ruleset)
        }
        for (name, key), total, (before, after), judged in zip(
            family, totals, sides, judgements, strict=True
        ):
            if name in same:
                judged = Judgement(
                    evolve(judged.figure, estimate=0, low=0, high=0, settled=True), judged.band, NEGLIGIBLE
                )
            figure, variance = judged.figure, total.moments().variance
            more = None if judged.growth is None else round(judged.growth * self.plan.games)
            yield {
                "name": name,
                "kind": key[0],
                "subject": " v ".join(key[1:]),
                "base": before.mean,
                "variant": after.mean,
                "difference": figure.estimate,
                "low": figure.low,
                "high": figure.high,
                "tolerance": judged.band.high,
                "verdict": judged.verdict,
                "more_games": more if judged.verdict == UNDECIDED else 0,
                "withheld": judged.withheld,
                "settled": figure.settled,
                "deals": figure.deals,
                "pairing_gain": (before.variance + after.variance) / (variance or math.nan),
            }
