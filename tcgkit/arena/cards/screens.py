"""The screen: every card's value at once, from one sample, and which of them are suspects."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from attrs import Factory, evolve, frozen

from tcgkit.arena.cards.peers import Standing, cost_stat, standings
from tcgkit.arena.cards.pools import DEALT, DECK, STARTING, CardPool, Holding, pools_of
from tcgkit.arena.cards.samples import Design, Sample, Sampler
from tcgkit.ruleset import Ruleset
from tcgkit.stats.estimates import ALPHA, UNKNOWN, Estimate
from tcgkit.stats.verdicts import ZERO, q_values

MOST_GAMES = 60_000
"""Of one sample, which is whole in memory."""
_MOST_ROUNDS = 3
_TIMES_A_GAME = 0.25  # A pool is large if chance gives its middling card less often, and gets more games.
_FEWEST_OF_A_RARITY = 6


@frozen
class Screened:
    """One card of one pool. `place` names the pool, and `copies` is how many a player has on average."""

    holding: Holding
    place: str
    copies: float
    cost: float
    value: Estimate
    standing: Standing = Factory(Standing)
    is_judged: bool = True
    q: float = math.nan

    @property
    def edge(self) -> Estimate:
        """Its value less its peers'."""
        return self.over_peers(self.value)

    @property
    def is_suspect(self) -> bool:
        return self.q < ALPHA and abs(self.edge.estimate) > self.standing.bar

    def over_peers(self, value: Estimate) -> Estimate:
        """The same from another measurement of its value."""
        edge = value.less(self.standing.usual)
        return evolve(value, estimate=edge.estimate, low=edge.low, high=edge.high) if edge.count else UNKNOWN


def screening_sample(sampler: Sampler, games: int) -> tuple[Sample, list[CardPool]]:
    """So many games, or up to three times as many where each has few of a large pool's cards."""
    design, ruleset = Design("screen", min(games, MOST_GAMES)), sampler.arena.ruleset
    sample = sampler.sample(design)
    pools = pools_of(sample, ruleset)
    # A deck that is in few of the games would gain little by more of them all.
    rarest = min((np.median(x.times) for x in pools if x.source != DECK), default=math.inf)
    rounds = min(_MOST_ROUNDS, math.ceil(_TIMES_A_GAME * design.games / max(rarest, 1)))
    if (more := min(rounds * design.games, MOST_GAMES) - design.games) > 0 and rarest:
        sample += sampler.sample(evolve(design, games=more, start=design.games))
        pools = pools_of(sample, ruleset)
    return sample, pools


def screen(ruleset: Ruleset, pools: Sequence[CardPool], tolerance: float) -> list[Screened]:
    """A suspect lies beyond its bar, and differs from its peers at a false discovery rate of 5%."""
    sources = dict.fromkeys(each.source for each in pools)
    cards = [x for y in sources for x in _screened(ruleset, [z for z in pools if z.source == y], tolerance)]
    tested = [place for place, each in enumerate(cards) if each.is_judged and each.edge.count]
    for place, q in zip(tested, q_values([ZERO.chance(cards[x].edge) for x in tested]), strict=True):
        cards[place] = evolve(cards[place], q=float(q))
    return cards


def is_judged(ruleset: Ruleset, source: str) -> bool:
    """Starting cards are everyone's, and where dealt cards have no cost, an ace is meant to beat a two."""
    return source != STARTING and (source != DEALT or cost_stat(ruleset) is not None)


def _screened(ruleset: Ruleset, pools: Sequence[CardPool], tolerance: float) -> Iterator[Screened]:
    """The cards of one source."""
    stat, source, cards, kin = cost_stat(ruleset), pools[0].source, [], []
    for number, pool in enumerate(pools):
        for column, value in enumerate(pool.values()):
            if name := pool.cards[column]:
                stats = ruleset.cards[name].stats
                cost = float(x) if isinstance(x := stats.get(stat or ""), int) else math.nan
                copies = float(pool.copies[column] if not pool.loadout else pool.weights[column])
                cards.append(Screened(pool.holding(column), pool.places[column], copies, cost, value))
                # A rare card is meant to be better, unless anyone may put it in a deck.
                kin.append((number, pool.groups[column], "" if source == DECK else str(stats.get("rarity"))))
    if not is_judged(ruleset, source):
        yield from (evolve(each, is_judged=False) for each in cards)
        return
    measured = [place for place, each in enumerate(cards) if each.value.count]
    table = pd.DataFrame([kin[x] for x in measured], columns=["pool", "group", "rarity"])
    is_few = table.groupby(list(table))["pool"].transform("size") < _FEWEST_OF_A_RARITY
    numbers = table.assign(rarity=table["rarity"].mask(is_few, "")).groupby(list(table)).ngroup().to_numpy()
    costs = np.array([cards[x].cost for x in measured])
    found = dict(
        zip(measured, standings([cards[x].value for x in measured], costs, numbers, tolerance), strict=True)
    )
    yield from (evolve(each, standing=found.get(place, Standing())) for place, each in enumerate(cards))
