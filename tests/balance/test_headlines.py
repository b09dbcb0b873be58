"""What is said beneath a finding agrees with the figures beside it."""

import pandas as pd
import pytest

from tcgkit.balance.claims import Claim
from tcgkit.balance.headlines import _evidence
from tcgkit.display import pages
from tcgkit.stats.estimates import UNKNOWN, Estimate
from tcgkit.stats.verdicts import UNDECIDED, Band, Judgement, judge

BAND = Band(high=0.1)
CLEAR, NEAR = Estimate(0.3, 0.28, 0.32, 1000), Estimate(0.12, 0.1004, 0.1396, 1000)
FINE = Estimate(0.05, 0.04, 0.06, 1000)


@pytest.mark.parametrize(
    ("judged", "more", "ending"),
    [
        (judge([CLEAR], BAND)[0], {}, "from 1,000 games. Fine is up to +10.0 points."),
        (judge([NEAR], BAND)[0], {}, "The interval only just clears the line."),
        (judge([NEAR, FINE, FINE], BAND)[0], {}, "may be chance. About 1,200 more games would decide it."),
        (Judgement(CLEAR, BAND, UNDECIDED), {"open_because": "A habit."}, "+10.0 points. A habit."),
    ],
)
def test_a_verdict_that_its_interval_seems_to_belie_is_explained(judged, more, ending):
    assert _evidence(Claim("", "", "", judged, "points", None, **more), 1).endswith(ending)


def test_a_table_shows_no_interval_without_its_figure_and_no_zero_with_a_sign():
    table = pd.DataFrame([UNKNOWN.columns("played") | Estimate(0.0, -0.001, 0.001, 9).columns("life")])
    assert list(pages.filled(table)) == ["life", "life_low", "life_high"]
    assert pages.span(-0.001, 0.001) == ""
