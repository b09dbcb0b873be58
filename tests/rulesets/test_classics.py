"""Uniformly random play against values computed with OpenSpiel 2.0.2."""

from fractions import Fraction
from math import factorial, hypot, sqrt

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


def mean_payoffs(state):
    """Each seat's, exactly, if every option is as likely as any other from here on."""
    if state.over:
        return state.result().payoffs
    later = [state.copy() for _ in state.options()]
    for index, each in enumerate(later):
        each.apply(index)
    return mean([mean_payoffs(each) for each in later])


def mean(rows):
    return [Fraction(sum(column), len(rows)) for column in zip(*rows, strict=True)]


@pytest.mark.parametrize(
    ("players", "chips"), [(2, "1/8 -1/8"), (3, "15/64 -3/64 -3/16"), (4, "119/384 7/384 -49/384 -77/384")]
)
def test_kuhn_over_its_whole_tree(players, chips):
    game, deals = tcgkit.Game(tcgkit.load("kuhn", {"players": players})), {}
    for state in map(game.start, range(1000)):
        deals[tuple(state.view(x).players[x].zones["hand"][0].name for x in range(players))] = state
    assert len(deals) == factorial(players + 1)
    assert mean([mean_payoffs(each) for each in deals.values()]) == list(map(Fraction, chips.split()))
