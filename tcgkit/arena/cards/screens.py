"""The screen: every card's value at once, from one sample, and which of them are suspects."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from attrs import Factory, evolve, frozen

from tcgkit.arena.cards.peers import Standing, standings
from tcgkit.arena.cards.pooling import pools_of
from tcgkit.arena.cards.pools import DEALT, DECK, STARTING, CardPool, Holding
from tcgkit.arena.cards.samples import Design, Sample, Sampler
from tcgkit.ruleset import Ruleset
from tcgkit.ruleset.costs import cost_stat
from tcgkit.stats.estimates import ALPHA, UNKNOWN, Estimate
from tcgkit.stats.verdicts import ZERO, q_values

MOST_GAMES = 60_000
"""Of one sample, which is whole in memory."""
_MOST_ROUNDS = 3
_TIMES_A_GAME = 0.25  # A pool is large if chance gives its middling card less often, and gets more games.
_FEWEST_OF_A_RARITY = 6
_SEEMING = 0.01


@frozen
class Screened:
    """One card of one pool. `place` names the pool, and `copies` is how many a player has on average."""

    holding: Holding
    place: str
    copies: float
    cost: float
    value: Estimate
    is_judged: bool
    standing: Standing = Factory(Standing)
    q: float = math.nan

    @property
    def edge(self) -> Estimate:
        """Its value less its peers'."""
        return self.over_peers(self.value)

    @property
    def is_suspect(self) -> bool:
        return self.q < ALPHA and abs(self.edge.estimate) > self.standing.bar

    @property
    def is_at_its_bar(self) -> bool:
        """Whether it seems to differ from its peers, by an interval that holds its bar."""
        edge = self.edge
        return ZERO.chance(edge) < _SEEMING and abs(abs(edge.estimate) - self.standing.bar) < edge.margin

    def over_peers(self, value: Estimate) -> Estimate:
        """The same from another measurement of its value."""
        edge = value.less(self.standing.usual)
        return evolve(value, estimate=edge.estimate, low=edge.low, high=edge.high) if edge.count else UNKNOWN


@frozen(eq=False)
class Screening:
    """`games` is how many its pools call for, and so how many a retest has."""

    sample: Sample
    pools: list[CardPool]
    cards: list[Screened]
    games: int


def screening(sampler: Sampler, games: int, tolerance: float, *, lists_only: bool = False) -> Screening:
    """So many games. A large pool gets up to three times as many, and a card at its bar as many again."""
    design, ruleset = Design("screen", min(games, MOST_GAMES)), sampler.arena.ruleset

    def pools(sample: Sample) -> list[CardPool]:
        return [each for each in pools_of(sample, ruleset) if each.loadout or not lists_only]

    def grown(sample: Sample, rounds: int) -> Sample:
        more = min(rounds * design.games, MOST_GAMES - len(sample.scores))
        return (
            sample + sampler.sample(evolve(design, games=more, start=len(sample.scores))) if more else sample
        )

    found = pools(sample := sampler.sample(design))
    # A deck that is in few of the games would gain little by more of them all.
    rarest = min((np.median(x.times) for x in found if x.source != DECK), default=0)
    if 0 < rarest < _TIMES_A_GAME * design.games:
        rounds = min(_MOST_ROUNDS, math.ceil(_TIMES_A_GAME * design.games / rarest))
        found = pools(sample := grown(sample, rounds - 1))
    cards, games = screen(ruleset, found, tolerance), len(sample.scores)
    if games < min(_MOST_ROUNDS * design.games, MOST_GAMES) and any(each.is_at_its_bar for each in cards):
        found = pools(sample := grown(sample, 1))
        cards = screen(ruleset, found, tolerance)
    return Screening(sample, found, cards, games)


def screen(ruleset: Ruleset, pools: Sequence[CardPool], tolerance: float) -> list[Screened]:
    """A suspect lies beyond its bar, and differs from its peers at a false discovery rate of 5%."""
    sources = dict.fromkeys(each.source for each in pools)
    cards = [x for y in sources for x in _screened(ruleset, [z for z in pools if z.source == y], tolerance)]
    tested = [place for place, each in enumerate(cards) if each.edge.count]
    for place, q in zip(tested, q_values([ZERO.chance(cards[x].edge) for x in tested]), strict=True):
        cards[place] = evolve(cards[place], q=float(q))
    return cards


def _screened(ruleset: Ruleset, pools: Sequence[CardPool], tolerance: float) -> list[Screened]:
    """The cards of one source."""
    stat, source, cards, kin = cost_stat(ruleset), pools[0].source, list[Screened](), {}
    for number, pool in enumerate(pools):
        for column, value in enumerate(pool.values()):
            if not (name := pool.cards[column]):
                continue
            stats = ruleset.cards[name].stats
            cost = float(x) if isinstance(x := stats.get(stat or ""), int) else math.nan
            # Starting cards are everyone's, and of dealt cards with no cost, an ace is meant to beat a two.
            is_judged = source != STARTING and not (source == DEALT and math.isnan(cost))
            if is_judged and value.count:
                # A rare card is meant to be better, unless anyone may put it in a deck.
                kin[len(cards)] = number, pool.groups[column], None if source == DECK else stats.get("rarity")
            copies = float(pool.weights[column] if pool.loadout else pool.copies[column])
            cards.append(Screened(pool.holding(column), pool.places[column], copies, cost, value, is_judged))
    sizes = Counter(kin.values())
    keys = [key if sizes[key] >= _FEWEST_OF_A_RARITY else (*key[:2], None) for key in kin.values()]
    numbers = {key: number for number, key in enumerate(keys)}
    costs, groups = np.array([cards[x].cost for x in kin]), np.array([numbers[key] for key in keys])
    found = standings([cards[x].value for x in kin], costs, groups, tolerance)
    for place, standing in zip(kin, found, strict=True):
        cards[place] = evolve(cards[place], standing=standing)
    return cards
