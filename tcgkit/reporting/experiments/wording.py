"""Figures as text: rates in percent, their differences in points, and intervals in brackets."""

import math
from typing import Any

import pandas as pd

from tcgkit.analysis.experiments.ledgers import METRIC, is_rate
from tcgkit.analysis.experiments.verdicts import UNDECIDED
from tcgkit.reporting.pages import MISSING, percent

Row = Any  # a row of a table, read by its column names


def rate_in(row: Row) -> bool:
    """Whether a row of metrics or of side effects is about a rate."""
    return is_rate(row.get("kind", METRIC), row.get("metric", ""))


def amount(value: float, rate: bool) -> str:
    """A level."""
    return percent(value) if rate else f"{value:,.2f}" if math.isfinite(value) else MISSING


def shift(value: float, rate: bool) -> str:
    """A difference, with its sign."""
    if not math.isfinite(value):
        return MISSING
    return "0" if not value else f"{100 * value:+.1f}" if rate else f"{value:+,.2f}"


def level_text(row: Row, column: str = "estimate", rate: bool | None = None) -> str:
    """A level and its interval."""
    rate = rate_in(row) if rate is None else rate
    return f"{amount(row[column], rate)} [{amount(row['low'], rate)}, {amount(row['high'], rate)}]"


def shift_text(row: Row, column: str = "difference", rate: bool | None = None) -> str:
    """A difference and its interval."""
    rate = rate_in(row) if rate is None else rate
    unit = " points" if rate else ""
    return f"{shift(row[column], rate)}{unit} [{shift(row['low'], rate)}, {shift(row['high'], rate)}]"


def verdict_text(row: Row) -> str:
    """A verdict, with what an undecided one still needs."""
    if row["withheld"]:
        return "withheld: unfinished games"
    if row["verdict"] == UNDECIDED and pd.notna(row["more_games"]):
        return f"undecided: about {float(f'{row.more_games:.2g}'):,.0f} more games"
    return str(row["verdict"])


def differences_table(rows: pd.DataFrame, *naming: str) -> pd.DataFrame:
    """Metrics or side effects, under the columns that name them."""
    cells = [
        [
            *(row[name] for name in naming),
            amount(row["base"], rate_in(row)),
            amount(row["variant"], rate_in(row)),
            shift_text(row),
            "±" + shift(row["tolerance"], rate_in(row)).lstrip("+"),
            verdict_text(row),
        ]
        for _, row in rows.iterrows()
    ]
    return pd.DataFrame(cells, columns=[*naming, "base", "variant", "difference", "tolerance", "verdict"])


def targets_table(rows: pd.DataFrame) -> pd.DataFrame:
    """Targets and their figures on fresh seeds."""
    cells = [
        [
            row["metric"],
            f"{amount(row['target_low'], rate_in(row))} to {amount(row['target_high'], rate_in(row))}",
            level_text(row),
            row["verdict"],
        ]
        for _, row in rows.iterrows()
    ]
    return pd.DataFrame(cells, columns=["metric", "target", "on fresh seeds", "verdict"])
