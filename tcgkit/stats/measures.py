"""A table of games to each measure's values, with their deals."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tcgkit.ruleset import SEAT_NAMES, Ruleset
from tcgkit.stats import metrics, seats
from tcgkit.stats.metrics import DECK, MATCHUP, METRICS
from tcgkit.stats.sums import Floats, Key
from tcgkit.stats.verdicts import EVEN

Column = tuple[Floats, NDArray[np.int64]]
"""Some games' values, which are NaN for a game that didn't finish, and their deals."""

_ALWAYS = ("first_score", "a_score")
"""No metric of a co-operative game, but what two series of any game are compared by."""


def measures(ruleset: Ruleset, games: pd.DataFrame, cards: pd.DataFrame | None = None) -> dict[Key, Column]:
    """Every measure of some whole deals. With `cards`, also how often a player who has a card plays it."""
    deals, scores = games["deal"].to_numpy(np.int64), seats.seat_scores(games)
    values = dict(_by_game(ruleset, games, scores))
    found = {key: (each, deals) for key, each in values.items()}
    codes, endings = pd.factorize(games["ending"], sort=True)
    found.update(_grouped(metrics.SEAT_BY_ENDING, endings, [codes], scores[:, 0], deals))
    found.update(_grouped(metrics.TURNS_BY_ENDING, endings, [codes], values["mean_turns",], deals))
    found.update(_by_loadout(ruleset, games, scores, deals))
    finished = ~np.isnan(scores[:, 0])
    spreads = {
        "seat_spread": ([found[x,] for x in metrics.seat_metrics(ruleset)], seats.fair_share(ruleset)),
        "matchup_spread": (
            [x for key, x in found.items() if key[0] == MATCHUP and key[1:] < key[:0:-1]],
            EVEN,
        ),
        "deck_spread": (
            [x for key, x in found.items() if key[0] == DECK and len(key) > 1],
            float(scores[finished].mean()) if finished.any() else EVEN,
        ),
    }
    for name in metrics.metric_names(ruleset):
        if name in spreads and (spread := _spread(*spreads[name])):
            found[name,] = spread
    if cards is not None:
        held = cards[cards["copies"] > 0]
        rows = np.searchsorted(games["game"], held["game"])
        played = np.where(finished[rows], held["played"] > 0, np.nan)
        codes, names = pd.factorize(held["card"], sort=True)
        found.update(_grouped(metrics.CARD, names, [codes], played, deals[rows]))
    return found


def _by_game(ruleset: Ruleset, games: pd.DataFrame, scores: Floats) -> Iterator[tuple[Key, Floats]]:
    for name, metric in METRICS.items():
        if name in _ALWAYS or metric.applies(ruleset):
            yield (name,), metric.values(games)
    yield metrics.PAR, scores.mean(axis=1)
    if ruleset.payoff:
        payoffs = seats.seat_values(games, "payoff")
        yield (metrics.PAYOFF,), payoffs[:, 0]
        yield metrics.A_PAYOFF, seats.of_a(games, payoffs)
        yield from (((metrics.SEAT_PAYOFF, x), each) for x, each in zip(SEAT_NAMES, payoffs.T, strict=False))
    won = (scores > 0) & (games["outcome"] == "win").to_numpy()[:, None]
    for name, shown in metrics.own_metrics(ruleset).items():
        values = seats.metric_values(ruleset, games, name)
        yield (shown,), values.mean(axis=1)
        yield (metrics.WINNERS, shown), _mean_among(values, won)
        yield (metrics.LOSERS, shown), _mean_among(values, scores == 0)
    for name in ruleset.endings:
        yield (metrics.ENDING, name), np.asarray(games["ending"] == name, float)


def _mean_among(values: Floats, chosen: NDArray[np.bool_]) -> Floats:
    """Each game's mean over some of its seats, or NaN if there are none."""
    with np.errstate(invalid="ignore"):
        means: Floats = (values * chosen).sum(axis=1) / chosen.sum(axis=1)
    return means


def _grouped(
    kind: str,
    names: Iterable[object],
    codes: Sequence[NDArray[np.intp]],
    values: Floats,
    deals: NDArray[np.int64],
) -> Iterator[tuple[Key, Column]]:
    """The games by one name or several, which the `codes` give by their places."""
    words = [str(each) for each in names]
    if len(values):
        groups = np.ravel_multi_index(tuple(codes), (len(words),) * len(codes))
        order = np.argsort(groups, kind="stable")
        for rows in np.split(order, np.flatnonzero(np.diff(groups[order])) + 1):
            yield (kind, *(words[each[rows[0]]] for each in codes)), (values[rows], deals[rows])


def _by_loadout(
    ruleset: Ruleset, games: pd.DataFrame, scores: Floats, deals: NDArray[np.int64]
) -> Iterator[tuple[Key, Column]]:
    """A game counts once for each loadout in it, and for a matchup once for each two rival seats."""
    flat, names = pd.factorize(pd.concat(seats.seat_decks(games), ignore_index=True))
    decks, count = flat.reshape(ruleset.player_count, -1).T, ruleset.player_count

    def grouped(
        kind: str, rows: NDArray[np.intp], values: Floats, *at: NDArray[np.intp]
    ) -> dict[Key, Column]:
        return dict(_grouped(kind, names, [decks[rows, x] for x in at], values, deals[rows]))

    alike = decks[:, :, None] == decks[:, None, :]
    is_first = alike.argmax(axis=2) == np.arange(count)
    rows, seat = is_first.nonzero()
    yield from grouped(metrics.SEAT_BY_DECK, rows, scores[rows, 0], seat).items()
    rows, seat = (is_first & (~alike.all(axis=2) | ruleset.cooperative)).nonzero()
    yield from grouped(DECK, rows, _mean_among(scores[rows], alike[rows, seat]), seat).items()
    rivals = [x for x in permutations(range(count), 2) if len({seats.side_of(ruleset, y) for y in x}) > 1]
    if rivals:
        own, other = np.array(rivals).T
        at_stake = scores[:, own] + scores[:, other]
        rows, pair = (~alike[:, own, other] & (at_stake != 0)).nonzero()
        shares = scores[rows, own[pair]] / at_stake[rows, pair]
        yield from grouped(MATCHUP, rows, shares, own[pair], other[pair]).items()


def _spread(scores: Sequence[Column], centre: float) -> Column | None:
    """The root mean square distance of some scores from a centre, less what luck adds to it.

    It is no mean, so each deal is entered at the spread plus its own first-order pull on it.
    """
    leans = [each for values, deals in scores if len((each := _by_deal(values - centre, deals))[0]) > 1]
    if not leans:
        return None
    means = np.array([lean.mean() for lean, _ in leans])
    noise = np.array([lean.var(ddof=1) / len(lean) for lean, _ in leans])
    spread, scale = np.sqrt(max(0.0, (means**2 - noise).mean())), np.sqrt((means**2).mean()) or 1.0
    pulls = [mean * (lean - mean) / len(lean) for mean, (lean, _) in zip(means, leans, strict=True)]
    deals, places = np.unique(np.concatenate([deals for _, deals in leans]), return_inverse=True)
    return spread + len(deals) * np.bincount(places, np.concatenate(pulls)) / len(leans) / scale, deals


def _by_deal(values: Floats, deals: NDArray[np.int64]) -> Column:
    """The mean of each deal that has a finished game."""
    done = ~np.isnan(values)
    distinct, places = np.unique(deals[done], return_inverse=True)
    return np.bincount(places, values[done]) / np.bincount(places), distinct
