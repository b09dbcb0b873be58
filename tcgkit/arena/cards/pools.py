"""Pools: the cards that could have come in one another's place, and what each is worth among them."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from attrs import frozen

from tcgkit.stats.estimates import UNKNOWN, Estimate, student
from tcgkit.stats.slopes import Ints, Slopes, Sparse, summed
from tcgkit.stats.sums import Floats

DECK, PACKS, TAKEN, DEALT, STARTING = "deck", "packs", "taken", "dealt", "starting"
FEWEST_TIMES = 30
"""If chance gave a card less often, the normal approximation would find suspects that aren't there."""
_FEWEST_TIMES_AVERAGED = 4


class Holding(NamedTuple):
    """A card as one source gives it. `loadout` is empty if the source is the same for all."""

    source: str
    loadout: str
    card: str


@frozen(eq=False, slots=False, kw_only=True)
class CardPool:
    """The matrices have a row for each seat of a finished game that has the pool, and a column a card."""

    source: str
    loadout: str = ""
    cards: list[str]
    places: list[str]  # for each card, what to call its group
    groups: Ints  # chance never chose between the cards of different groups
    weights: Floats  # a card's part in its group's average
    times: Ints  # how often chance gave it
    games: Ints  # by row
    surplus: Floats  # by row
    luck: Sparse  # what chance gave
    held: Sparse
    lost: Floats  # of the games in which a seat had the card, the share that didn't finish
    replicates: Ints  # by game of the whole sample
    takes: Sparse | None = None  # the luck of taken cards, with a row for each take
    takers: Ints | None = None  # by take, its seat's row

    @functools.cached_property
    def measured(self) -> Ints:
        """The columns of the cards that chance gave often enough, and others in their place too."""
        others = np.bincount(self.groups, self.times * (self._averaged > 0))[self.groups] - self.times
        return np.flatnonzero((np.minimum(self.times, others) >= FEWEST_TIMES) & (self.weights > 0))

    @property
    def _averaged(self) -> Floats:
        return np.asarray(self.weights * (self.times >= _FEWEST_TIMES_AVERAGED))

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
            errors = self.fit.errors(contrasts, self.games, self.times[self.measured])
            for column, centre, error in zip(self.measured, contrasts @ self.fit.slopes, errors, strict=True):
                times = int(self.times[column])
                found[column] = student(float(centre), float(error), times - 1, times)
        return found

    def by_game(self, columns: Sequence[int]) -> Floats:
        """For some measured cards, a figure for each game of the sample, whose mean is the card's value."""
        return self.fit.by_unit(self._contrasts(np.array(columns)), self.games, len(self.replicates))

    def luck_in_both(self, one: int, other: int) -> Floats:
        """By row, the product of two cards' luck, less what comes of chance choosing between the two.

        That part is below 0 wherever both were to be had, and those who get such choices may be the poor.
        """
        mix = (np.eye(len(self.cards)) if self.mix is None else self.mix)[:, [one, other]]
        luck = self.luck @ mix
        if self.takes is not None and self.takers is not None:
            within = summed(self.takes[:, [one]] * self.takes[:, [other]], self.takers, len(luck))
            return np.asarray(luck.prod(axis=1) - within.toarray()[:, 0])
        if self.source == DEALT:
            return np.asarray(luck.prod(axis=1) - self.luck @ mix.prod(axis=1))
        return np.asarray((luck - luck.mean(axis=0)).prod(axis=1))

    def _contrasts(self, columns: Ints) -> Floats:
        return np.asarray((np.eye(len(self.cards)) - self._averages(self._averaged))[columns])

    def _averages(self, weights: Floats) -> Floats:
        """For each card, the weights of its group's average."""
        rows = (self.groups[:, None] == self.groups) * weights
        return np.asarray(rows / np.maximum(rows.sum(axis=1, keepdims=True), 1e-12))
