import numpy as np
import pytest

from tcgkit.stats.measures import _spread
from tcgkit.stats.sums import mean


@pytest.mark.parametrize(("lean", "most"), [(0.0, 0.04), (0.2, 0.02)])
def test_a_spread_leaves_out_luck(lean, most):
    # With 20 deals each, luck alone would spread the matchups by 11 points.
    deals = np.arange(20_000).reshape(1000, 20)
    wins = np.random.default_rng(3).random(deals.shape) < 0.5 + lean * np.where(deals // 20 % 2, 1, -1)
    assert mean(*_spread(list(zip(wins.astype(float), deals, strict=True)), 0.5)).estimate == pytest.approx(
        lean, abs=most
    )
