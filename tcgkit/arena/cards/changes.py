"""What a change of the rules does to cards: their value, and how often they are taken and played."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from attrs import astuple, evolve, frozen

from tcgkit import progress
from tcgkit.arena.arenas import Arena
from tcgkit.arena.cards import rates
from tcgkit.arena.cards.pooling import pools_of
from tcgkit.arena.cards.prices import starting_design
from tcgkit.arena.cards.rates import PICK_RATE, PLAY_RATE
from tcgkit.arena.cards.replicates import Replicated, by_replicate, estimates
from tcgkit.arena.cards.samples import Design, Sampler
from tcgkit.arena.cards.screens import MOST_GAMES
from tcgkit.arena.memo import remembered
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.slopes import Ints, on_one_thread
from tcgkit.stats.sums import Floats

__all__ = ["PICK_RATE", "PLAY_RATE", "VALUE", "CardChange", "card_changes"]

VALUE = "value"
_Key = tuple[str, str]  # a card and a measure
_Figures = dict[_Key, tuple[Floats, Ints, float]]  # by unit, a figure and its replicate; a unit's games


@frozen
class CardChange:
    """`change` is paired, deal by deal. A card in several pools has their average value, by its copies."""

    card: str
    measure: str
    before: Estimate
    after: Estimate
    change: Estimate


def card_changes(base: Arena, variant: Arena, cards: Sequence[str], games: int) -> list[CardChange]:
    """The values of the named cards and the rates of all. What either side hasn't is left out."""
    arenas, games = [base, variant], min(games, MOST_GAMES)
    what = "cards", list(cards), games, [(x.sides(), [[y.name for y in z] for z in x.pairs]) for x in arenas]
    rows = remembered(what, arenas, lambda: [astuple(x) for x in _changes(arenas, cards, games)])
    return [CardChange(card, measure, *map(_estimate, figures)) for card, measure, *figures in rows]


def _estimate(data: Sequence[Any]) -> Estimate:
    figure = Estimate(*data)
    return evolve(figure, doubt=(figure.doubt[0], figure.doubt[1]))


@on_one_thread()
def _changes(arenas: Sequence[Arena], cards: Sequence[str], games: int) -> list[CardChange]:
    samplers, is_trained = [Sampler.of(each) for each in arenas], all(each.halfway for each in arenas)
    with progress.stage("", 0.7 if is_trained else 1):
        now = _paired([_figures(each, cards, games) for each in progress.each(samplers, 1)])
    earlier = progress.each(samplers if is_trained else [], 0.3)
    before = _paired([_figures(each, cards, (games + 1) // 2, halfway=True) for each in earlier])
    found = []
    for measure in (VALUE, PICK_RATE, PLAY_RATE):
        keys, least = [key for key in now if key[1] == measure], -1 if measure == VALUE else 0
        old, new, change = (
            estimates({x: now[x][side] for x in keys}, {x: y[side] for x, y in before.items()} or None)
            for side in range(3)
        )
        for key in keys:
            sides = old[key].within(least, 1), new[key].within(least, 1)
            found.append(CardChange(*key, *sides, change[key].within(least - 1, 1 - least)))
    return found


def _paired(sides: Sequence[_Figures]) -> dict[_Key, list[Replicated]]:
    """The sums of the first side, of the second, and of their difference."""
    found = {}
    for key, (old, replicates, size) in sides[0].items() if sides else ():
        if key in sides[1] and len(new := sides[1][key][0]) == len(old):
            sums = (by_replicate(x, replicates, y) for x, y in ((old, None), (new, None), (new, old)))
            found[key] = [[each.repeated(size) for each in side] for side in sums]
    return found


def _figures(sampler: Sampler, cards: Sequence[str], games: int, *, halfway: bool = False) -> _Figures:
    """Rates are those of ordinary play. Values come from games in which chance gives the named cards."""
    ruleset, at = sampler.arena.ruleset, sampler.arena.halfway if halfway else None
    plain = sampler.sample(Design("rates", (games + 1) // 2, share=0, redraws="", at=at))
    size = len(plain.scores) / len(plain.tallies)
    found = {
        x: (rates.by_batch(*y), plain.batch_replicates, size) for x, y in rates.counts(plain, ruleset).items()
    }
    starting = {x.card for zone in ruleset.zones.values() if not zone.shared for x in zone.start}
    named = frozenset(cards) & {
        plain.cards[int(kind)] for kind in np.flatnonzero(plain.tallies.sum(axis=(0, 1)))
    }
    designs = [starting_design(games)] if sampler.has_starts and named & starting else []
    for design in (*designs, Design("values", games, focus=named)) if named else ():
        sample, parts = (
            sampler.sample(evolve(design, at=at)),
            defaultdict[str, list[tuple[float, Floats]]](list),
        )
        for pool in pools_of(sample, ruleset):
            columns = [int(x) for x in pool.measured if pool.cards[x] in named]
            for column, figures in zip(columns, pool.by_game(columns) if columns else (), strict=True):
                parts[pool.cards[column]].append((pool.copies[column] * len(pool.games), figures))
        for card, each in parts.items():
            weights, values = zip(*each, strict=True)
            found[card, VALUE] = np.average(values, axis=0, weights=weights), sample.replicates, 1
    return found
