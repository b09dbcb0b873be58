"""Pools: the cards that could have come in one another's place, and what each is worth among them."""

import functools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from attrs import evolve, frozen
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from tcgkit.arena.cards import loop
from tcgkit.arena.cards.samples import Sample
from tcgkit.ruleset import Ruleset
from tcgkit.stats.estimates import UNKNOWN, Estimate, student
from tcgkit.stats.slopes import Ints, Slopes, Sparse
from tcgkit.stats.sums import Floats, Sums

DECK, PACKS, TAKEN, DEALT, STARTING = "deck", "packs", "taken", "dealt", "starting"
FEWEST_TIMES = 30
"""If chance gave a card less often, the normal approximation would find suspects that aren't there."""
_MOST_FAILING = (
    0.1  # of the games with other starting cards. Beyond it, the rules need the cards that they name.
)
_ODD_DEALING, _ODD_ERRORS = 2.0, 5.0  # a card that is dealt this far from its odds isn't dealt by chance


class Holding(NamedTuple):
    """A card as one source gives it. `loadout` is empty if the source is the same for all."""

    source: str
    loadout: str
    card: str


@frozen(eq=False, slots=False)
class CardPool:
    """The matrices have a row for each seat of a finished game that has the pool, and a column a card."""

    source: str
    loadout: str
    cards: list[str]
    places: list[str]  # for each card, what to call its group
    groups: Ints  # chance never chose between the cards of different groups
    weights: Floats  # a card's part in its group's average
    times: Ints  # how often chance gave it
    games: Ints  # by row
    surplus: Floats  # by row
    luck: Sparse
    held: Sparse
    lost: Floats  # of the games in which a seat had the card, the share that didn't finish
    replicates: Ints  # by game of the whole sample

    @functools.cached_property
    def measured(self) -> Ints:
        """The columns of the cards that chance gave often enough, and in place of another such."""
        enough = (self.times >= FEWEST_TIMES) & (self.weights > 0)
        return np.flatnonzero(enough & (np.bincount(self.groups, enough)[self.groups] > 1))

    @functools.cached_property
    def mix(self) -> Floats | None:
        """A dealt card counts only beyond the pile's odds, since how many are dealt isn't up to chance."""
        return np.eye(len(self.cards)) - self._averages(self.weights) if self.source == DEALT else None

    @functools.cached_property
    def fit(self) -> Slopes:
        return Slopes.of(self.luck, self.surplus, self.mix)

    @functools.cached_property
    def copies(self) -> Floats:
        """How many of each card a player has on average."""
        return np.asarray(self.held.sum(axis=0) / max(len(self.games), 1))

    def holding(self, column: int) -> Holding:
        return Holding(self.source, self.loadout, self.cards[column])

    def values(self) -> list[Estimate]:
        """For each card, the score that a copy adds in place of an average card of its group."""
        found = [UNKNOWN] * len(self.cards)
        if len(self.measured):
            contrasts = self._contrasts(self.measured)
            figures = contrasts @ self.fit.slopes, self.fit.errors(contrasts, self.games)
            for column, centre, error in zip(self.measured, *figures, strict=True):
                times = int(self.times[column])
                found[column] = student(float(centre), float(error), times - 1, times)
        return found

    def by_game(self, columns: Sequence[int]) -> Floats:
        """For some measured cards, a figure for each game of the sample, whose mean is the card's value."""
        return self.fit.by_unit(self._contrasts(np.array(columns)), self.games, len(self.replicates))

    def _contrasts(self, columns: Ints) -> Floats:
        weights = np.zeros(len(self.cards))
        weights[self.measured] = self.weights[self.measured]
        return np.asarray((np.eye(len(self.cards)) - self._averages(weights))[columns])

    def _averages(self, weights: Floats) -> Floats:
        """For each card, the weights of its group's average."""
        rows = (self.groups[:, None] == self.groups) * weights
        return np.asarray(rows / np.maximum(rows.sum(axis=1, keepdims=True), 1e-12))


def by_replicate(figures: Floats, replicates: Ints, baseline: Floats | None = None) -> list[Sums]:
    """The sums of a figure for each unit, or of its differences from a baseline on the same deals."""
    found = []
    for replicate in np.unique(replicates):
        [units] = np.nonzero(replicates == replicate)
        found.append(Sums.of((figures[units], units), None if baseline is None else (baseline[units], units)))
    return found


def pools_of(sample: Sample, ruleset: Ruleset) -> list[CardPool]:
    return [each for each in _Pools(sample).all(ruleset) if len(each.cards) > 1]


class _Pools:
    def __init__(self, sample: Sample) -> None:
        self.sample, self.seats = sample, sample.scores.shape[1]
        self.kinds = {card: kind for kind, card in enumerate(sample.cards)}
        self.surplus, self.seated = _surplus(sample.scores, sample.seated).ravel(), sample.seated.ravel()

    def all(self, ruleset: Ruleset) -> Iterator[CardPool]:
        sample = self.sample
        if sample.design.redraws == "starts":
            if np.isnan(self.surplus).mean() <= _MOST_FAILING:
                yield from (self._listed(place, STARTING) for place in range(len(sample.loadouts)))
            return
        for place, each in enumerate(sample.loadouts):
            opened = each.format in ruleset.formats and ruleset.formats[each.format].packs
            yield self._listed(place, PACKS if opened else DECK)
        yield self._taken()
        yield self._dealt()

    def _listed(self, place: int, source: str) -> CardPool:
        loadout, copies = self.sample.loadouts[place], Counter[int]()
        links = np.zeros_like(self.sample.met)
        for draw in loadout.draws:
            if len(draw.cards) > 1 and draw.zone not in self.sample.sources.packs:
                kinds = [self.kinds[card] for card in draw.cards]
                links[kinds[0], kinds] = 1
                total = sum(draw.weights)
                copies.update({x: draw.count * y / total for x, y in zip(kinds, draw.weights, strict=True)})
        name, brought = (
            "starting cards" if source == STARTING else loadout.name,
            self.sample.planes[loop.BROUGHT],
        )
        pool = self._pool(source, copies, dict.fromkeys(copies, name), links, brought, brought, place)
        return evolve(pool, loadout=loadout.name)

    def _taken(self) -> CardPool:
        sample, tallies = self.sample, self.sample.tallies.sum(axis=0)
        offers = {int(kind): tallies[loop.ON_OFFER, kind] for kind in np.flatnonzero(tallies[loop.ON_OFFER])}
        offers |= {0: 0} if tallies[loop.BY_CHANCE, 0] else {}  # Taking nothing is no part of the average.
        planes = sample.planes[loop.LUCK], sample.planes[loop.TAKEN]
        pool = self._pool(TAKEN, offers, sample.sources.stall_names, sample.met, *planes)
        return evolve(pool, times=tallies[loop.BY_CHANCE, list(offers)])

    def _dealt(self) -> CardPool:
        sources, plane = self.sample.sources, self.sample.planes[loop.DEALT]
        counts, odds, names = plane.sum(axis=0), dict[int, float](), dict[int, str]()
        links = np.zeros_like(self.sample.met)
        for name, copies in (*sources.piles.items(), *sources.lots.items()):
            kinds, weights = list(copies), np.array(list(copies.values()), float)
            expected = counts[kinds].sum() * weights / weights.sum()
            far = np.abs(np.log((counts[kinds] + 0.5) / (expected + 0.5))) > np.log(_ODD_DEALING)
            sure = np.abs(counts[kinds] - expected) > _ODD_ERRORS * np.sqrt(expected)
            if not (far & sure).any() and not set(kinds) & set(odds):
                odds |= copies
                names |= dict.fromkeys(kinds, name)
                links[kinds[0], kinds] = 1
        return self._pool(DEALT, odds, names, links, plane, plane)

    def _pool(
        self,
        source: str,
        weights: dict[int, float] | Counter[int],
        names: dict[int, str],
        links: Ints,
        luck: Sparse,
        held: Sparse,
        place: int | None = None,
    ) -> CardPool:
        kinds = np.array(list(weights), np.int64)
        groups = connected_components(sparse.csr_array(links[np.ix_(kinds, kinds)]), directed=False)[1]
        votes = Counter((x, names[kind]) for x, kind in zip(groups, kinds, strict=True) if kind in names)
        called = {group: name for (group, name), _ in reversed(votes.most_common())}
        own = np.ones(len(self.seated), bool) if place is None else self.seated == place
        rows, unfinished = (
            np.flatnonzero(own & x) for x in (~np.isnan(self.surplus), np.isnan(self.surplus))
        )
        holders, losers = ((held[x][:, kinds] > 0).sum(axis=0) for x in (rows, unfinished))
        return CardPool(
            source,
            "",
            [self.sample.cards[kind] for kind in kinds],
            [called.get(group, source) for group in groups],
            groups,
            np.array(list(weights.values()), float),
            holders,
            rows // self.seats,
            self.surplus[rows],
            luck[rows][:, kinds],
            held[rows][:, kinds],
            losers / np.maximum(holders + losers, 1),
            self.sample.replicates,
        )


def _surplus(scores: Floats, seated: Ints) -> Floats:
    """Each seat's score less what is usual there for its loadout, and then against each other seat's."""
    seats, width = scores.shape[1], int(seated.max()) + 1
    surplus = pd.Series(scores.ravel())
    for beside in (np.arange(seats), *(np.roll(seated, -shift, axis=1) for shift in range(1, seats))):
        surplus -= surplus.groupby((beside * width + seated).ravel()).transform("mean")
    return surplus.to_numpy().reshape(scores.shape)
