"""From a sample to its pools."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
import pandas as pd
from attrs import evolve
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from tcgkit.arena.cards import ledger
from tcgkit.arena.cards.pools import DEALT, DECK, PACKS, STARTING, TAKEN, CardPool
from tcgkit.arena.cards.samples import Sample
from tcgkit.ruleset import Ruleset
from tcgkit.stats.slopes import Ints, Sparse, summed
from tcgkit.stats.sums import Floats

_MOST_FAILING = 0.1  # of the games with other starting cards. Beyond it, the rules need their own.
_ODD_DEALING, _ODD_ERRORS = 2.0, 5.0  # a card that is dealt this far from its odds isn't dealt by chance


def pools_of(sample: Sample, ruleset: Ruleset) -> list[CardPool]:
    return [each for each in _Pooling(sample).pools(ruleset) if len(each.cards) > 1]


class _Pooling:
    def __init__(self, sample: Sample) -> None:
        self.sample, self.kinds = sample, {card: kind for kind, card in enumerate(sample.cards)}
        self.surplus, self.seated = _surplus(sample.scores, sample.seated), sample.seated.ravel()
        self.finished = ~np.isnan(self.surplus)

    def pools(self, ruleset: Ruleset) -> Iterator[CardPool]:
        sample = self.sample
        if sample.design.redraws == "starts":
            if self.finished.mean() >= 1 - _MOST_FAILING:
                yield from (self._listed(place, STARTING) for place in range(len(sample.loadouts)))
            return
        for place, each in enumerate(sample.loadouts):
            if any(len(draw.cards) > 1 for draw in each.draws):
                is_opened = each.format in ruleset.formats and ruleset.formats[each.format].packs
                yield self._listed(place, PACKS if is_opened else DECK)
        yield self._taken()
        yield self._dealt()

    def _listed(self, place: int, source: str) -> CardPool:
        loadout, copies, lots = self.sample.loadouts[place], dict[int, float](), []
        for draw in loadout.draws:
            if len(draw.cards) > 1 and draw.zone not in self.sample.sources.packs:
                lots.append(kinds := [self.kinds[card] for card in draw.cards])
                for kind, share in zip(kinds, np.divide(draw.weights, sum(draw.weights)), strict=True):
                    copies[kind] = copies.get(kind, 0) + draw.count * share
        names = dict.fromkeys(copies, "starting cards" if source == STARTING else loadout.name)
        pool = self._pool(source, copies, names, self._rows_of(lots), ledger.BROUGHT, self.seated == place)
        return evolve(pool, loadout=loadout.name)

    def _taken(self) -> CardPool:
        sample, tallies = self.sample, self.sample.tallies.sum(axis=0)
        offers = {
            int(kind): tallies[ledger.ON_OFFER, kind] for kind in np.flatnonzero(tallies[ledger.ON_OFFER])
        }
        offers |= {0: 0} if 0 in sample.luck.indices else {}  # Taking nothing is no part of the average.
        pool = self._pool(TAKEN, offers, sample.sources.stall_names, sample.luck, ledger.TAKEN)
        kept = np.flatnonzero(self.finished[sample.takers])
        takes, takers = (
            sample.luck[kept][:, list(offers)],
            (np.cumsum(self.finished) - 1)[sample.takers[kept]],
        )
        luck = summed(takes, takers, len(pool.games))
        return evolve(pool, luck=luck, takes=takes, takers=takers, times=(takes > 0).sum(axis=0))

    def _dealt(self) -> CardPool:
        sources, counts = self.sample.sources, self.sample.planes[ledger.DEALT].sum(axis=0)
        odds, names, lots = dict[int, float](), dict[int, str](), []
        for name, copies in (*sources.piles.items(), *sources.lots.items()):
            kinds, weights = list(copies), np.array(list(copies.values()), float)
            expected = counts[kinds].sum() * weights / weights.sum()
            far = np.abs(np.log((counts[kinds] + 0.5) / (expected + 0.5))) > np.log(_ODD_DEALING)
            sure = np.abs(counts[kinds] - expected) > _ODD_ERRORS * np.sqrt(expected)
            if not (far & sure).any() and not set(kinds) & set(odds):
                odds |= copies
                names |= dict.fromkeys(kinds, name)
                lots.append(kinds)
        return self._pool(DEALT, odds, names, self._rows_of(lots), ledger.DEALT)

    def _rows_of(self, lots: Sequence[Iterable[int]]) -> Sparse:
        rows = np.zeros((len(lots), len(self.sample.cards)))
        for row, kinds in zip(rows, lots, strict=True):
            row[list(kinds)] = 1
        return sparse.csr_array(rows)

    def _pool(
        self,
        source: str,
        weights: Mapping[int, float],
        names: Mapping[int, str],
        lots: Sparse,
        plane: int,
        own: NDArray[np.bool_] | bool = True,
    ) -> CardPool:
        """`lots` has a row for each set of kinds that chance chose among. `own` are the pool's seats."""
        kinds = np.array(list(weights), np.int64)
        among = abs(lots[:, kinds])
        groups = connected_components(among.T @ among, directed=False)[1]
        votes = Counter((x, names[kind]) for x, kind in zip(groups, kinds, strict=True) if kind in names)
        called = {group: name for (group, name), _ in reversed(votes.most_common())}
        rows, unfinished = np.flatnonzero(own & self.finished), np.flatnonzero(own & ~self.finished)
        held, lost = (self.sample.planes[plane][x][:, kinds] for x in (rows, unfinished))
        holders, losers = (held > 0).sum(axis=0), (lost > 0).sum(axis=0)
        return CardPool(
            source=source,
            cards=[self.sample.cards[kind] for kind in kinds],
            places=[called.get(group, source) for group in groups],
            groups=groups,
            weights=np.array(list(weights.values()), float),
            times=holders,
            games=rows // self.sample.scores.shape[1],
            surplus=self.surplus[rows],
            luck=held,
            held=held,
            lost=losers / np.maximum(holders + losers, 1),
            replicates=self.sample.replicates,
        )


def _surplus(scores: Floats, seated: Ints) -> Floats:
    """Each seat's score less what is usual there for its loadout, and then against each other seat's."""
    seats, width = scores.shape[1], int(seated.max()) + 1
    surplus = pd.Series(scores.ravel())
    for beside in (np.arange(seats), *(np.roll(seated, -shift, axis=1) for shift in range(1, seats))):
        surplus -= surplus.groupby((beside * width + seated).ravel()).transform("mean")
    return np.asarray(surplus, np.float64)
