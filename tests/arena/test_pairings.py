"""However few the games and however many the decks, every command weighs the pairings as stated."""

from collections import Counter

import pytest

import tcgkit
from tcgkit.runner.line_ups import rotation

HOW = {"bots": "random", "workers": 1, "progress": False}


@pytest.mark.parametrize("decks", [1, 2, 3, 4, 7, 12, 40])
def test_any_stretch_of_the_rotation_is_fair_to_decks_and_to_mirrors(decks):
    pairs = rotation(decks)
    assert len(set(pairs)) == len(pairs) == decks**2
    for length in range(1, len(pairs), 1 + decks // 3):
        played = Counter(deck for pair in pairs[:length] for deck in pair)
        assert all(abs(played[deck] - 2 * length / decks) <= 3 for deck in range(decks))
        assert abs(sum(a == b for a, b in pairs[:length]) - length / decks) < 1


@pytest.mark.parametrize(("decks", "games"), [(5, 30), (12, 200), (12, 1000), (30, 500)])
def test_every_command_gives_mirrors_their_share(twins, decks, games):
    # One pairing in `decks` is a mirror, in which the first player gains half a point.
    base, edged = twins(decks), twins(decks).tweak(edge=1)
    truth = pytest.approx(0.5 / decks, abs=1 / games)  # to within one deal
    assert tcgkit.simulate(edged, games, **HOW).summary()["first_score"]["estimate"] - 0.5 == truth
    assert tcgkit.sweep(base, {"edge": [1]}, games=games, **HOW).table["estimate"][0] - 0.5 == truth
    changed = tcgkit.compare(base, edged, games=games, **HOW).metrics.iloc[0]
    assert changed["difference"] == truth and changed["verdict"] != "negligible"
    if decks == 12:
        assert tcgkit.report(edged, games, **HOW).summary()["first_score"]["estimate"] - 0.5 == truth


def test_an_experiment_of_a_few_games_and_decks_has_its_mirrors(twins):
    assert tcgkit.sweep(twins(4), {"edge": [1]}, games=24, **HOW).table["estimate"][0] == 0.625
