import numpy as np
import pytest

from tcgkit.balance.findings import agreement
from tcgkit.balance.matchups import equilibrium
from tcgkit.stats.estimates import proportion
from tcgkit.stats.verdicts import Band, judge


def test_a_ring_of_decks_shares_the_equilibrium_and_a_dominated_deck_has_none():
    ring = [[0.5, 0.9, 0.1, 0.6], [0.1, 0.5, 0.9, 0.6], [0.9, 0.1, 0.5, 0.6], [0.4, 0.4, 0.4, 0.5]]
    assert equilibrium(np.array(ring) - 0.5) == pytest.approx([1 / 3, 1 / 3, 1 / 3, 0])


@pytest.mark.parametrize(
    ("wins", "games", "expected"), [(260, 400, "agrees"), (200, 400, "disagrees"), (7, 10, "inconclusive")]
)
def test_a_second_bot_agrees_only_on_evidence(wins, games, expected):
    [judged] = judge([proportion(0.65, 10_000)], Band(0.45, 0.55))
    assert agreement(judged, proportion(wins / games, games)) == expected
