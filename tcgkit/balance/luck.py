"""How much of a result the deal decides, by playing the same deals twice.

The deal is all the chance of a game: shuffles, packs and dice. What two plays of it have in common,
beyond the seats and the loadouts, is its part of the variance of a score.
"""

import numpy as np
import pandas as pd
from attrs import evolve, frozen

from tcgkit.arena.arenas import Arena
from tcgkit.arena.series import Series
from tcgkit.balance.detail import stacked
from tcgkit.stats.estimates import UNKNOWN, Estimate
from tcgkit.stats.seats import seat_decks, seat_scores
from tcgkit.stats.sums import Sums, mean

_FEWEST_ALIKE = 10
"""With fewer games of each seating, their mean says more of the deals than of the loadouts."""


@frozen
class Luck:
    """`share` is the deal's part in a result, and `repeats` how often the second play ends as the first."""

    share: Estimate = UNKNOWN
    repeats: Estimate = UNKNOWN


def luck(arena: Arena, games: int) -> Luck:
    """The second play is by the bots from before the last doubling, with other luck in their own choices.

    The same bots would make nearly the same moves again, and then the deal would seem to decide everything.
    """
    pairs = arena.pairs[: max(1, games // (_FEWEST_ALIKE * arena.players))]
    sides, games = (
        (arena.sides()[0], arena.sides(at=[arena.halfway])[0]),
        arena.whole_rounds(games, len(pairs)),
    )
    first, second = (
        stacked(Series(arena, "luck", games, [own], pairs, bot_seed=play).runs(), "games")
        for play, own in enumerate(sides)
    )
    return shared_by(first, second)


def shared_by(first: pd.DataFrame, second: pd.DataFrame) -> Luck:
    """From two `games` tables of the same deals and seatings."""
    scores = np.stack([seat_scores(first), seat_scores(second)])
    done = np.flatnonzero(~np.isnan(scores).any(axis=(0, 2)))
    if not len(done):
        return Luck()
    scores, games = scores[:, done], first.iloc[done]
    deals, seatings = pd.factorize(games["deal"])[0], games.groupby(seat_decks(games), observed=True).ngroup()
    one, other = (
        x - pd.DataFrame(x).groupby(seatings.to_numpy()).transform("mean").to_numpy() for x in scores
    )
    common, whole = (np.bincount(deals, x.sum(axis=1)) for x in (one * other, (one**2 + other**2) / 2))
    repeats = mean((scores[0] == scores[1]).all(axis=1), deals, rate=True)
    if not whole.any():  # The seats and loadouts alone decide every game.
        return Luck(repeats=repeats)
    share = Sums.of_totals(common / whole.mean(), whole / whole.mean()).estimate().within(0, 1)
    centre = min(max(share.estimate, 0.0), 1.0)
    return Luck(evolve(share, estimate=centre, high=max(share.high, centre), count=len(done)), repeats)


def luck_table(found: Luck) -> pd.DataFrame:
    figures = {"decided by the deal": found.share, "the same result when replayed": found.repeats}
    return pd.DataFrame(
        {"measure": name} | x.columns("share") | {"games": x.count} for name, x in figures.items() if x.count
    )
