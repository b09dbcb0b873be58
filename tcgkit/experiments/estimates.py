"""Ledgers to estimates with 95% intervals, over deals and over replicates of training."""

from collections.abc import Iterable
from functools import partial

import numpy as np
import pandas as pd
from scipy import special

from tcgkit.arena.memo import remembered
from tcgkit.arena.plans import Block, Plan
from tcgkit.experiments.ledgers import MEASURE, METRIC, failures, is_rate, ledger, metric_names
from tcgkit.ruleset import Ruleset
from tcgkit.stats.intervals import ALPHA

UNSEEN = 3.0
"""What never happened in n deals may still have a chance of 3/n, at 95%."""

_VARIANCES = ["variance", "unpaired"]
_ROUNDING = 1e-12


def level(book: pd.DataFrame) -> pd.DataFrame:
    """Each measure of one block: its value, that value's variance, and the deals behind it."""
    sums = book.groupby(level=MEASURE).sum()
    variance = _sum_of_squares(_pulls(book))
    deals = book.groupby(level=MEASURE).size()
    value = sums["total"] / sums["count"]
    return pd.DataFrame({"value": value, "variance": variance, "unpaired": variance, "deals": deals})


def difference(base: pd.DataFrame, variant: pd.DataFrame) -> pd.DataFrame:
    """The same for the difference between two blocks of the same deals, in the measures that both have."""
    before, after = level(base).align(level(variant), join="inner")
    paired = _sum_of_squares(_pulls(variant).sub(_pulls(base), fill_value=0.0))
    columns = {
        "base": before["value"],
        "variant": after["value"],
        "value": after["value"] - before["value"],
        "variance": paired.reindex(before.index),
        "unpaired": before["variance"] + after["variance"],
        "deals": np.minimum(before["deals"], after["deals"]),
    }
    return pd.DataFrame(columns)


def _pulls(book: pd.DataFrame) -> pd.Series:
    """How far each deal moves its measure, scaled so that the squares add up to the measure's variance."""
    groups = book.groupby(level=MEASURE)
    sums, deals = groups.transform("sum"), groups["count"].transform("size")
    pull = (book["total"] - sums["total"] / sums["count"] * book["count"]) / sums["count"]
    return pull * (deals / (deals - 1).clip(lower=1)) ** 0.5


def _sum_of_squares(pulls: pd.Series) -> pd.Series:
    return (pulls**2).groupby(level=MEASURE).sum()


def pool(blocks: Iterable[tuple[Block, pd.DataFrame]], trained: bool) -> pd.DataFrame:
    """Blocks' levels or differences together, with `half` an interval's width and the `p` of being zero.

    With training, the interval is Student's over the replicates. A few replicates can agree by luck, so it is
    never narrower than the interval over deals, which is `sampling`.
    """
    rows = pd.concat(table.assign(replicate=block.replicate * trained) for block, table in blocks)
    rows = rows.set_index("replicate", append=True)
    replicates = _average(rows, rows["deals"], [*MEASURE, "replicate"])
    table = _average(replicates, pd.Series(1.0, replicates.index), MEASURE)
    values = replicates["value"].groupby(level=MEASURE)
    table["replicates"] = values.size()
    table["sampling"], table["p"] = _student(table["value"], table["variance"], table["deals"])
    table["half"] = table["sampling"]
    if trained:
        half, p = _student(table["value"], values.var() / values.size(), values.size())
        table["half"], table["p"] = np.maximum(half, table["half"]), np.maximum(p, table["p"])
    return table.assign(low=table["value"] - table["half"], high=table["value"] + table["half"])


def _average(rows: pd.DataFrame, weights: pd.Series, by: list[str]) -> pd.DataFrame:
    share = weights / weights.groupby(level=by).transform("sum")
    weighted = rows.mul(share, axis=0)
    weighted[_VARIANCES] = weighted[_VARIANCES].mul(share, axis=0)
    weighted["deals"] = rows["deals"]
    return weighted.groupby(level=by).sum()


def _student(value: pd.Series, variance: pd.Series, units: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """Half the interval, and the two-sided p-value. One unit says nothing about either."""
    known, freedom = units.to_numpy() > 1, np.maximum(units.to_numpy() - 1, 1)
    error = np.sqrt(variance.to_numpy(dtype=float))
    error = np.where(error < _ROUNDING, 0.0, error)
    p = 2 * special.stdtr(freedom, -np.abs(value.to_numpy()) / np.maximum(error, _ROUNDING))
    return np.where(known, special.stdtrit(freedom, 1 - ALPHA / 2) * error, np.inf), np.where(known, p, 1.0)


def levels(pooled: pd.DataFrame) -> pd.DataFrame:
    """Pooled levels as estimate, low, high and deals, with rates kept between 0 and 1."""
    rate = np.array([is_rate(*measure) for measure in pooled.index], dtype=bool)
    half = pooled["half"].where(~rate | (pooled["half"] > 0), UNSEEN / pooled["deals"])
    low, high = pooled["value"] - half, pooled["value"] + half
    columns = {
        "estimate": pooled["value"],
        "low": low.where(~rate, low.clip(lower=0)),
        "high": high.where(~rate, high.clip(upper=1)),
        "deals": pooled["deals"].astype(int),
    }
    return pd.DataFrame(columns)


def measure(ruleset: Ruleset, plan: Plan) -> tuple[pd.DataFrame, int]:
    """Play a plan: an estimate for each metric, indexed by its name, and how many games ended in error."""
    play = plan.player([ruleset], plan.blocks())

    def metrics(block: Block) -> pd.DataFrame:
        run = play(ruleset, block)
        found = level(ledger(run, two_bots=plan.two_bots).loc[[METRIC]])
        found.attrs["errors"] = failures(run.games)
        return found

    blocks = [(x, remembered("levels", [ruleset], plan, x, partial(metrics, x))) for x in plan.blocks()]
    errors = sum(found.attrs["errors"] for _, found in blocks)
    table = levels(pool(blocks, plan.trained)).droplevel("kind").rename_axis("metric")
    return table.loc[[name for name in metric_names(ruleset) if name in table.index]], errors
