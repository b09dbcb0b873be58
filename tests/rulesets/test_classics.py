"""Uniformly random play against values computed with OpenSpiel 2.0.2."""

from fractions import Fraction
from math import hypot, sqrt

import pytest

import tcgkit

GAMES = 200_000


def games(name, **settings):
    return tcgkit.simulate(
        tcgkit.load(name, settings), games=GAMES, seed=1, bots="random", progress=False
    ).games


def near(sample, value, error=0.0):
    """Within four standard errors, ours and the reference's together."""
    return (
        pytest.approx(float(value), abs=4 * hypot(sample.std() / sqrt(len(sample)), error)) == sample.mean()
    )


def test_leduc():
    played = games("leduc")
    assert near(played.winner == 0, Fraction(95, 192))
    assert near(played.outcome == "draw", Fraction(5, 64))
    assert near(played.decisions, Fraction(65, 16))


def test_goofspiel_with_four_cards():
    played = games("goofspiel", cards=4)
    assert near(played.winner == 0, Fraction(29, 72))
    assert near(played.winner == 1, Fraction(29, 72))
    assert near(played.outcome == "draw", Fraction(7, 36))
    assert (played.decisions == 6).all()


def test_crazy_eights():
    played = games("crazy-eights")
    assert near(played.ending == "blocked", 0.8637, 0.0017)
    assert near((played.ending == "out") & (played.winner == 0), 0.0688, 0.0013)
