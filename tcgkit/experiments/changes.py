"""Variants against a base, on the same deals and with equal training: what `compare` and `rulings` play."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd
from attrs import evolve

from tcgkit import progress
from tcgkit.arena import tolerances
from tcgkit.arena.arenas import Arena
from tcgkit.arena.measurements import Measurements
from tcgkit.arena.plans import REPLICATES, Plan
from tcgkit.arena.probes import moves_apart, probe
from tcgkit.arena.series import Series
from tcgkit.experiments.levels import why_absent
from tcgkit.experiments.wording import EDGE, shift
from tcgkit.ruleset import Ruleset, fingerprint
from tcgkit.runner.driver import Detail
from tcgkit.runner.settling import Moves, settle
from tcgkit.runner.trunks import Trunk
from tcgkit.stats.drift import drifts
from tcgkit.stats.metrics import CARD, DECK, ENDING, MATCHUP, SEAT_SCORES, USES, in_percent, main_metric
from tcgkit.stats.seats import fair_share
from tcgkit.stats.sums import Key
from tcgkit.stats.verdicts import NEGLIGIBLE, UNDECIDED, Band, Judgement, judge

MOST_GAMES = 5_000_000
MOST_REPLICATES = 60
FIGURES = [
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
_PROBED_SHARE = 4  # a checkpoint is measured in this part of a side's games
_FEWEST_PROBED = 4000
_AROUND_A_SHARE = (*SEAT_SCORES, "a_score", "deck_spread", DECK)
"""Figures that can't be set side by side when the fair shares differ."""


class Changes:
    """The differences measured so far, by variant. `plan` says what has been played.

    `main` is the metric that matters most: the first player's score, or in a co-operative game the win rate.
    """

    def __init__(self, base: Ruleset, variants: Mapping[str, Ruleset], plan: Plan, *, cards: bool) -> None:
        self._stated = tolerances.tolerances(base)
        self._cards: Detail = "cards" if cards else False
        self.base, self.plan, self.main = Arena.of(plan, base), plan, main_metric(base)
        self.variants = {name: self.base.under(rules) for name, rules in variants.items()}
        self.measured = {name: Measurements() for name in variants}
        self.moves: dict[str, Moves] = {name: {} for name in variants}
        self._base_moves: dict[tuple[float, int], Moves] = {}
        self.errors = 0
        if plan.trained:
            settled = plan.side_by_side(self._settle, list(variants), "Training on {}".format, 0.75)
            for name, found in zip(variants, settled, strict=True):
                self.variants[name], self.moves[name] = found
        self._first = plan
        with progress.stage("Playing", 0.25 if plan.trained else 1):
            self._play(0, 0)

    def sides(self, name: str) -> tuple[Arena, Arena]:
        """The base's arena and a variant's, whose bots have trained for equally long."""
        return self._base_for(self.variants[name]), self.variants[name]

    def is_recounted(self, name: str) -> bool:
        """Whether a variant has another number of sides, and so another fair share."""
        return fair_share(self.variants[name].ruleset) != fair_share(self.base.ruleset)

    def first_games(self, name: str) -> list[Series]:
        """The series that the base and a variant began with, for playing on this machine."""
        return [self._series(each, evolve(self._first, scheduler=None), 0, 0) for each in self.sides(name)]

    def sharpen(self, precision: float) -> list[str]:
        """Add games or replicates, whichever is short, until every score's interval is narrow enough.

        Only the interval's width is looked at, never where it lies, so stopping favours no verdict.
        """
        while True:
            plan, known = self.plan, [name for name, each in self.measured.items() if each.has(self.main)]
            half = max((self.found(name).estimate(self.main).margin for name in known), default=0.0)
            if half <= precision:
                return []
            sampling = max(self.measured[name].total(self.main).estimate().margin for name in known)
            noise = max(self.measured[name].estimate(self.main).margin for name in known)
            missed = f"The precision of ±{precision:g} was not reached: it stands at ±{half:.2g}"
            # Games are cheaper than training, so they come first, until they are a small part of the noise.
            if sampling > (wanted := precision / 2 if plan.trained else precision):
                extra, games = 0, plan.games * (min(_MOST_GROWTH, 1.1 * (sampling / wanted) ** 2) - 1)
            elif (room := precision**2 - (half**2 - noise**2)) <= (precision / 4) ** 2:
                return [f"{missed}, since further training could move it. Raise --effort."]
            else:
                extra = math.ceil(plan.replicates * min((noise**2 / room - 1) / 2, 1))
                extra = min(extra, MOST_REPLICATES - plan.replicates)
                games = plan.games * extra / plan.replicates
            if not games or plan.games + games > MOST_GAMES:
                return [f"{missed}, at the limit of {MOST_GAMES:,} games or {MOST_REPLICATES} replicates."]
            self.plan = evolve(
                plan, games=plan.games + self.base.whole_rounds(games), replicates=plan.replicates + extra
            )
            self._play(plan.games, plan.replicates if extra else 0)
            for name, variant in self.variants.items():
                if variant.trunk and not extra:
                    self.moves[name] = self._probe(variant, variant.trunk)

    def found(self, name: str) -> Measurements:
        return self.measured[name].allowing(self.moves[name])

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
            metrics.rename(columns={"kind": "metric"})[["name", "metric", *FIGURES, "deals", "pairing_gain"]],
            others[["name", "kind", "subject", *FIGURES, "deals"]],
        )

    def absences(self) -> Iterator[str]:
        """What couldn't be measured, and why."""
        for name, found in self.measured.items():
            if not found.has(self.main):
                yield f"{name} has no figures but its unfinished games, since one side finished none."
                continue
            if self.is_recounted(name):
                yield (
                    f"A fair share is {fair_share(self.variants[name].ruleset):.1%} under {name}, and "
                    f"{fair_share(self.base.ruleset):.1%} in the base. So {EDGE} is the first player's score "
                    "less that share, and other scores aren't compared. A sweep shows every seat."
                )
            for metric in self._metrics(name):
                if why := why_absent(metric, found.estimate(metric), found.estimate(self.main)):
                    yield f"The change in {metric} under {name} is unknown: {why}."

    def _settle(self, name: str) -> tuple[Arena, Moves]:
        """A variant once both sides have trained until their differences settle, and their last moves."""
        variant = self.variants[name]
        assert variant.trunk
        moves: Moves = {}

        def telling(grown: Trunk) -> Moves:
            # One matchup has few games and many peers, so only a clear move of it is worth two trainings.
            nonlocal moves
            moves = self._probe(variant, grown)
            calm = {key for key, each in drifts(moves).items() if key[0] == MATCHUP and each.settled}
            return {key: move for key, move in moves.items() if key not in calm}

        trunk, _ = settle(variant.trunk, self.plan.budget, telling)
        return evolve(variant, trunk=trunk), moves

    def _probe(self, variant: Arena, trunk: Trunk) -> Moves:
        base, games = self._base_for(evolve(variant, trunk=trunk)), self.plan.games
        games = max(games // _PROBED_SHARE, min(games, _FEWEST_PROBED))
        assert base.trunk
        if (key := (trunk.work, games)) not in self._base_moves:
            self._base_moves[key] = probe(base, base.trunk, games, detail=self._cards)
        moves = moves_apart(probe(variant, trunk, games, detail=self._cards), self._base_moves[key])
        # Uses are counted by the batch, and one batch can't tell luck from a move, so all of it is believed.
        return {key: evolve(move, variance=0) if key[0] == USES else move for key, move in moves.items()}

    def _base_for(self, variant: Arena) -> Arena:
        """The base, trained for as long as a variant has been."""
        trunk = self.base.trunk and variant.trunk and self.base.trunk.grown(variant.trunk.work)
        return evolve(self.base, trunk=trunk)

    def _series(self, arena: Arena, plan: Plan, start: int, first_replicate: int) -> Series:
        how: dict[str, Any] = {"detail": self._cards, "start": start, "first_replicate": first_replicate}
        legs = REPLICATES if self._cards else 1
        return Series(evolve(arena, plan=plan), "experiment", plan.games - start, fewest_legs=legs, **how)

    def _play(self, start: int, first_replicate: int) -> None:
        """Play the plan's games from `start` on. Variants that trained equally share the base's games."""
        groups = defaultdict[object, list[str]](list)
        for name, variant in self.variants.items():
            groups[variant.trunk and variant.trunk.work].append(name)
        for names in groups.values():
            arenas = [self._base_for(self.variants[names[0]]), *(self.variants[name] for name in names)]
            base, *others = (self._series(each, self.plan, start, first_replicate) for each in arenas)
            for leg, batches in base.changes(others):
                self.errors += batches[0].baseline_errors + sum(each.count("error") for each in batches)
                for name, batch in zip(names, batches, strict=True):
                    self.measured[name].add(batch, leg.replicate)
                    self._show(name)

    def _show(self, name: str) -> None:
        """Figures so far. They get no verdict, since one at every look would raise false alarms."""
        found = self.measured[name]
        names = ["mean_turns"] if self.is_recounted(name) else [self.main, "mean_turns"]
        rates = {name: in_percent(name) for name in names if found.has(name)}
        shown = [f"{x} {shift(found.estimate(x).estimate, y)}{' points' * y}" for x, y in rates.items()]
        self.plan.say(f"{name}, roughly, after {found.games:,} games: {', '.join(shown)}")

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
        keys = [key for key in (*((each,) for each in metrics), *others) if found.has(*key)]
        if self.is_recounted(name):
            return [key for key in keys if key == (self.main,) or key[0] not in _AROUND_A_SHARE]
        return keys

    def _judged(self, family: list[tuple[str, Key]]) -> Iterator[dict[str, Any]]:
        found = {name: self.found(name) for name in {name for name, _ in family}}
        totals = [self.measured[name].total(*key) for name, key in family]
        sides = [(each.side(baseline=True).moments(), each.side().moments()) for each in totals]
        bands = [
            Band.around(0, tolerances.negligible(self._stated, key, before.mean))
            for (_, key), (before, _) in zip(family, sides, strict=True)
        ]
        # The first player's score has half the allowance for false discoveries, so that many metrics don't
        # blunt it. Each kind of side effect has an equal part, so that many cards don't blunt a few matchups.
        sorts = [key[0] if len(key) > 1 or key == (self.main,) else "" for _, key in family]
        sizes, figures = Counter(sorts), [found[name].estimate(*key) for name, key in family]
        shares = [self._shares(name, key) for name, key in family]
        figures = [figure.shifted(old - new) for figure, (old, new) in zip(figures, shares, strict=True)]
        judgements = judge(figures, bands, changes=True, weights=[1 / sizes[each] for each in sorts])
        same = {
            x for x, y in self.variants.items() if fingerprint(y.ruleset) == fingerprint(self.base.ruleset)
        }
        for (name, key), total, (before, after), (old, new), judged in zip(
            family, totals, sides, shares, judgements, strict=True
        ):
            if name in same:
                judged = Judgement(
                    evolve(judged.figure, estimate=0, low=0, high=0, settled=True), judged.band, NEGLIGIBLE
                )
            yield {
                "name": name,
                "kind": EDGE if old else key[0],
                "subject": " v ".join(key[1:]),
                **difference_row(judged, before.mean - old, after.mean - new, self.plan.games),
                "deals": judged.figure.deals,
                "pairing_gain": (before.variance + after.variance) / (total.moments().variance or math.nan),
            }

    def _shares(self, name: str, key: Key) -> tuple[float, float]:
        """What to take off each side's figure, for the two to be compared."""
        if key == (self.main,) and self.is_recounted(name):
            return fair_share(self.base.ruleset), fair_share(self.variants[name].ruleset)
        return 0.0, 0.0


def difference_row(judged: Judgement, before: float, after: float, games: int) -> dict[str, Any]:
    """The `FIGURES` of a difference that was measured in so many games."""
    more = None if judged.growth is None else round(judged.growth * games)
    return {
        "base": before,
        "variant": after,
        "difference": judged.figure.estimate,
        "low": judged.figure.low,
        "high": judged.figure.high,
        "tolerance": judged.band.high,
        "verdict": judged.verdict,
        "more_games": more if judged.verdict == UNDECIDED else 0,
        "withheld": judged.withheld,
        "settled": judged.figure.settled,
    }
