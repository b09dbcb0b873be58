"""Figures as text: rates in percent, their differences in points, and intervals in brackets."""

import math
from typing import Any

import pandas as pd

from tcgkit.display.pages import MISSING, Noted, percent, roughly
from tcgkit.experiments.ledgers import METRIC, is_rate
from tcgkit.experiments.verdicts import UNDECIDED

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
    return "0" if not value else f"{100 * value:+z.1f}" if rate else f"{value:+z,.2f}"


def level_text(row: Row, column: str = "estimate", rate: bool | None = None) -> Noted:
    """A level and its interval."""
    rate = rate_in(row) if rate is None else rate
    return Noted(amount(row[column], rate), f"{amount(row['low'], rate)} to {amount(row['high'], rate)}")


def shift_text(row: Row, column: str = "difference", rate: bool | None = None) -> Noted:
    """A difference and its interval."""
    rate = rate_in(row) if rate is None else rate
    unit = " points" if rate else ""
    return Noted(shift(row[column], rate) + unit, f"{shift(row['low'], rate)} to {shift(row['high'], rate)}")


def verdict_text(row: Row) -> Noted:
    """A verdict, with what an undecided one still needs."""
    note = ""
    if row["withheld"]:
        note = "unfinished games could overturn it"
    elif row["verdict"] == UNDECIDED and pd.notna(row["more_games"]):
        note = f"about {roughly(row['more_games'])} more games"
    return Noted(str(row["verdict"]), note, is_number=False)


def drift_text(row: Row) -> str:
    """What twice the training does to one metric's difference."""
    rate, noise = rate_in(row), ", which may be noise" if row["low"] <= 0 <= row["high"] else ""
    return (
        f"At double training, {row['metric']} goes from {amount(row['base'], rate)} to "
        f"{amount(row['variant'], rate)}. The difference drifts by {shift_text(row, 'drift')}{noise}."
    )


def differences_table(rows: pd.DataFrame, *naming: str) -> pd.DataFrame:
    """Metrics or side effects, under the columns that name them. The answer comes first, to fit a phone."""
    cells = [
        [
            *(row[name] for name in naming),
            shift_text(row),
            verdict_text(row),
            *(Noted(amount(row[side], rate_in(row))) for side in ("base", "variant")),
            Noted(shift(row["tolerance"], rate_in(row)).lstrip("+")),
        ]
        for _, row in rows.iterrows()
    ]
    return pd.DataFrame(cells, columns=[*naming, "difference", "verdict", "base", "variant", "tolerance"])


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
