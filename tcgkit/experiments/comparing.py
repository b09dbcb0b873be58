"""Variants against a base, on the same deals and with equal training."""

import functools
import math
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd
from attrs import Factory, define, evolve, frozen

from tcgkit.arena.memo import remembered
from tcgkit.arena.plans import Block, Plan, whole_deals
from tcgkit.experiments.estimates import difference, pool
from tcgkit.experiments.ledgers import METRIC, failures, finished, ledger, metric_names
from tcgkit.experiments.verdicts import judge
from tcgkit.ruleset import Ruleset, differences, fingerprint
from tcgkit.ruleset.problems import mistake

MOST_GAMES = 5_000_000
MOST_REPLICATES = 60
TURNED_DEALS = 5
SHARPENED = "first_score"
_COLUMNS = ["base", "variant", "difference", "low", "high", "tolerance", "verdict", "more_games", "withheld"]
_TURNED = ["game", "first_deck", "second_deck", "base_winner", "winner", "base_turns", "turns"]
_DRIFT = ["name", "metric", "base", "variant", "difference", "drift", "low", "high"]
_MOST_GROWTH = 4.0

_Side = tuple[pd.DataFrame, pd.DataFrame]  # games, and their ledger


@frozen(eq=False)
class Compared:
    """What a comparison found. `plan` is what was played in the end."""

    plan: Plan
    changes: dict[str, list[str]]
    metrics: pd.DataFrame
    side_effects: pd.DataFrame
    drift: pd.DataFrame
    turned: pd.DataFrame
    first_block: Block
    variants: Mapping[str, Ruleset]
    errors: int
    notes: list[str]


@define
class _Trial:
    """The blocks played so far, each kept as its differences alone."""

    base: Ruleset
    variants: Mapping[str, Ruleset]
    plan: Plan
    cards: bool
    blocks: dict[str, list[tuple[Block, pd.DataFrame]]] = Factory(dict)
    games: Counter[int] = Factory(Counter)  # by replicate
    turned: dict[str, list[dict[str, Any]]] = Factory(dict)  # in the first block
    errors: int = 0

    def play(self, blocks: list[Block]) -> None:
        play = self.plan.player([self.base, *self.variants.values()], blocks)

        def side(ruleset: Ruleset, block: Block) -> _Side:
            run = play(ruleset, block, detail=self.cards)
            return run.games, ledger(run, two_bots=self.plan.two_bots, cards=self.cards)

        for block in blocks:
            before = functools.cache(functools.partial(side, self.base, block))
            self.games[block.replicate] += block.games
            for place, (name, variant) in enumerate(self.variants.items()):
                work = functools.partial(_difference, before, functools.partial(side, variant, block))
                found = remembered(f"difference {self.cards}", [self.base, variant], self.plan, block, work)
                extra, found.attrs = found.attrs, {}
                self.errors += extra["errors"] + (0 if place else extra["base_errors"])
                self.turned.setdefault(name, extra["turned"])
                self.blocks.setdefault(name, []).append((block, found))
                self._show(name)

    def pooled(self, name: str) -> pd.DataFrame:
        return pool(self.blocks[name], self.plan.trained)

    def _show(self, name: str) -> None:
        """Figures so far. They get no verdict, since one at every look would raise false alarms."""
        if self.plan.progress:
            values = self.pooled(name)["value"]
            shown = [each for each in (SHARPENED, "mean_turns") if (METRIC, each) in values.index]
            figures = ", ".join(f"{each} {values[METRIC, each]:+.3f}" for each in shown)
            self.plan.say(f"{name}, roughly, after {self.games.total():,} games: {figures}")


def compare_rulesets(
    base: Ruleset,
    variants: Mapping[str, Ruleset],
    plan: Plan,
    *,
    precision: float | None = None,
    doubled: int = 0,
    cards: bool = True,
    one_family: bool = False,
) -> Compared:
    """Play and judge. `one_family` controls false discoveries over all the variants, not within each.

    `doubled` is how many of the replicates are played again after twice the training.
    """
    if doubled < 0:
        raise mistake(f"doubled is a number of replicates, not {doubled}")
    if precision is not None and not 0 < precision < 1:
        raise mistake(f"precision is half the width of a score's interval, such as 0.01, not {precision:g}")
    trial = _Trial(base, variants, plan.checked(), cards)
    trial.play(plan.blocks())
    notes = _sharpen(trial, precision) if precision else []
    drift = _drift(trial, min(doubled, len(trial.games)) * plan.trained)
    plan = evolve(plan, games=trial.games.total(), replicates=len(trial.games))
    tables = [_rows(trial, name) for name in variants]
    rows = pd.concat(tables, ignore_index=True)
    headline = rows["kind"] == METRIC
    family = rows.groupby([headline] if one_family else [headline, "label"]).ngroup()
    rows = judge(rows.assign(family=family), base.tolerances, plan.games)
    rows = rows.rename(columns={"value": "difference"})
    rows["pairing_gain"] = (rows["unpaired"] / rows["variance"]).where(rows["half"] > 0)
    metrics = rows[headline].rename(columns={"name": "metric", "label": "name"})
    side_effects = rows[~headline].rename(columns={"name": "subject", "label": "name"})
    if rows["withheld"].any():
        notes.append("Some verdicts are withheld, because capped or failed games could overturn them.")
    notes += [
        f"{name} has no figures but the share of unfinished games, since one side finished none."
        for name, table in zip(variants, tables, strict=True)
        if SHARPENED not in set(table["name"])
    ]
    turned = [{"name": name, **row} for name, found in trial.turned.items() for row in found]
    return Compared(
        plan=plan,
        changes={name: differences(base, variant) for name, variant in variants.items()},
        metrics=metrics[["name", "metric", *_COLUMNS, "deals", "pairing_gain"]].reset_index(drop=True),
        side_effects=side_effects[["name", "kind", "subject", *_COLUMNS, "deals"]].reset_index(drop=True),
        drift=drift,
        turned=pd.DataFrame(turned, columns=["name", *_TURNED]),
        first_block=trial.plan.blocks()[0],
        variants=variants,
        errors=trial.errors,
        notes=notes,
    )


def _rows(trial: _Trial, name: str) -> pd.DataFrame:
    pooled = trial.pooled(name)
    order = [(METRIC, each) for each in metric_names(trial.base) if (METRIC, each) in pooled.index]
    order += [measure for measure in pooled.index if measure[0] != METRIC]
    lost = (METRIC, "unfinished_rate")
    return (
        pooled.loc[order]
        .reset_index()
        .assign(
            label=name,
            unfinished=pooled["base"][lost] + pooled["variant"][lost],
            same=fingerprint(trial.base) == fingerprint(trial.variants[name]),
        )
    )


def _sharpen(trial: _Trial, precision: float) -> list[str]:
    """Add games or replicates, whichever is short, until every score's interval is narrow enough.

    Only the interval's width is looked at, never where it lies, so stopping favours no verdict.
    """
    plan, measure = trial.plan, (METRIC, SHARPENED)
    while True:
        tables = [table for table in map(trial.pooled, trial.variants) if measure in table.index]
        half, sampling = (max((t[key][measure] for t in tables), default=0.0) for key in ("half", "sampling"))
        if half <= precision:
            return []
        games, count = trial.games.total(), len(trial.games)
        # Games are cheaper than training, so they come first, until they are a small part of the noise.
        wanted = precision / 2 if plan.trained else precision
        if sampling > wanted:
            growth = min(_MOST_GROWTH, 1.1 * (sampling / wanted) ** 2) - 1
            more = [(r, whole_deals(played * growth), played) for r, played in trial.games.items()]
        else:
            extra = min(math.ceil(count * ((half / precision) ** 2 - 1) / 2), count, MOST_REPLICATES - count)
            more = [(plan.first_replicate + count + r, whole_deals(games / count), 0) for r in range(extra)]
        if not more or games + sum(size for _, size, _ in more) > MOST_GAMES:
            return [
                f"The precision of ±{precision:g} was not reached within {MOST_GAMES:,} games and "
                f"{MOST_REPLICATES} replicates. It stands at ±{half:.2g}."
            ]
        trial.play([block for each in more for block in plan.blocks_of(*each)])


def _drift(trial: _Trial, doubled: int) -> pd.DataFrame:
    """The metrics of some replicates after twice the training, and how far each difference has moved.

    So few replicates can't show their own noise, so they are taken to have that of the usual ones.
    """
    if not doubled:
        return pd.DataFrame(columns=_DRIFT)
    plan, blocks = trial.plan, next(iter(trial.blocks.values()))
    plan.say("Training twice as long, to see whether the answer drifts")
    longer = _Trial(trial.base, trial.variants, evolve(plan, effort=2 * plan.effort, progress=False), False)
    longer.play([block for block, _ in blocks if block.replicate < plan.first_replicate + doubled])
    trial.errors += longer.errors
    tables = []
    for name in trial.variants:
        usual, twice = trial.pooled(name).loc[METRIC], longer.pooled(name).loc[METRIC]
        shared = [each for each in metric_names(trial.base) if each in usual.index and each in twice.index]
        usual, twice = usual.loc[shared], twice.loc[shared]
        drift, half = twice["value"] - usual["value"], usual["half"] * (1 + len(trial.games) / doubled) ** 0.5
        figures = {"difference": twice["value"], "drift": drift, "low": drift - half, "high": drift + half}
        tables.append(twice.assign(name=name, metric=shared, **figures)[_DRIFT])
    return pd.concat(tables, ignore_index=True)


def _difference(base: Callable[[], _Side], variant: Callable[[], _Side]) -> pd.DataFrame:
    (base_games, before), (games, after) = base(), variant()
    found = difference(before, after)
    found.attrs = {
        "base_errors": failures(base_games),
        "errors": failures(games),
        "turned": _turned(base_games, games).to_dict("records"),
    }
    return found


def _turned(base: pd.DataFrame, variant: pd.DataFrame) -> pd.DataFrame:
    """The shortest games that one seat won under the base and the other under the variant."""
    before = finished(base).rename(columns={"winner": "base_winner", "turns": "base_turns"})
    keys = ["game", "first_deck", "second_deck"]
    both = before[[*keys, "base_winner", "base_turns"]].merge(finished(variant), on=keys)
    flipped = both[(both["base_winner"] >= 0) & (both["winner"] == 1 - both["base_winner"])]
    return flipped.sort_values(["turns", "game"]).head(TURNED_DEALS)[_TURNED]
