"""Figures as text: rates in percent, their differences in points, and intervals in brackets."""

import math
from typing import Any

import pandas as pd

from tcgkit.display.pages import MISSING, Noted, percent, roughly
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.metrics import in_percent
from tcgkit.stats.verdicts import UNDECIDED, UNSETTLED

Row = Any  # a row of a table, read by its column names
EDGE = "first_edge"
"""The first player's score less a fair share, which can be compared between counts of players."""


def rate_in(row: Row) -> bool:
    """Whether a row of metrics or of side effects is about a rate."""
    return "metric" not in row or row["metric"] == EDGE or in_percent(row["metric"])


def amount(value: float, rate: bool) -> str:
    """A level."""
    return percent(value) if rate else f"{value:,.2f}" if math.isfinite(value) else MISSING


def shift(value: float, rate: bool) -> str:
    """A difference, with its sign."""
    if not math.isfinite(value):
        return MISSING
    return "0" if not value else f"{100 * value:+z.1f}" if rate else f"{value:+z,.2f}"


def level_text(figure: Estimate, rate: bool) -> Noted:
    """A level and its interval, or why either is absent."""
    interval = _interval(amount(figure.low, rate), amount(figure.high, rate))
    note = ", ".join(filter(None, [figure.why or interval, "" if figure.settled else UNSETTLED]))
    return Noted(amount(figure.estimate, rate), note)


def shift_text(row: Row, column: str = "difference", rate: bool | None = None) -> Noted:
    """A difference and its interval."""
    rate = rate_in(row) if rate is None else rate
    unit = " points" if rate else ""
    return Noted(
        shift(row[column], rate) + unit, _interval(shift(row["low"], rate), shift(row["high"], rate))
    )


def _interval(low: str, high: str) -> str:
    return "no interval" if MISSING in (low, high) else f"{low} to {high}" if low != high else ""


def verdict_text(row: Row) -> Noted:
    """A verdict, with what an undecided one still needs."""
    note = ""
    if not row["settled"]:
        return Noted(UNSETTLED, "still moving with training", is_number=False)
    if row["withheld"]:
        note = "unfinished games could overturn it"
    elif row["verdict"] == UNDECIDED and pd.notna(row["more_games"]):
        note = f"about {roughly(row['more_games'])} more games"
    return Noted(str(row["verdict"]), note, is_number=False)


def drift_text(row: Row, effort: float) -> str:
    """What the last doubling of the training did to one metric's difference."""
    noise = ", which may be noise" if row["low"] <= 0 <= row["high"] else ""
    return (
        f"When the training doubled to effort {effort:g}, the difference in {row['metric']} moved by "
        f"{shift_text(row, 'drift')}{noise}."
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
