"""All that an arena's cards are worth: the screen, the retest of suspects and pairs, and choosing well."""

import math
from typing import Any

import numpy as np
import pandas as pd
from attrs import Factory, evolve, frozen

from tcgkit import progress
from tcgkit.arena.arenas import Arena
from tcgkit.arena.cards import rates
from tcgkit.arena.cards.lists import has_lists
from tcgkit.arena.cards.pairs import leads
from tcgkit.arena.cards.pooling import pools_of
from tcgkit.arena.cards.pools import STARTING
from tcgkit.arena.cards.replicates import Replicated, by_replicate, estimates
from tcgkit.arena.cards.retests import Suspect, Synergy, retest
from tcgkit.arena.cards.samples import Design, Sample, Sampler
from tcgkit.arena.cards.screens import MOST_GAMES, Screened, screen, screening
from tcgkit.stats.estimates import UNKNOWN, Estimate
from tcgkit.stats.slopes import on_one_thread
from tcgkit.stats.verdicts import FINE, PROBLEM

# What became of a suspect, and of any other card.
TOO_STRONG, TOO_WEAK, CLEARED, UNDECIDED = "too strong", "too weak", "cleared", "undecided"
IN_LINE, NO_SIGN, NO_PEERS, TOO_RARE, NOT_JUDGED = "in line", "no sign", "no peers", "too rare", "not judged"

NOT_PRICED = "not priced"

_MOST_LEADS = 8
_STARTING_PART, _CHOOSING_PART = 4, 8  # of the games


@frozen(eq=False)
class Prices:
    """`choosing` is the score that a player loses by leaving all their takes to chance, if there are any."""

    cards: list[Screened] = Factory(list)
    rates: dict[tuple[str, str], Estimate] = Factory(dict)
    suspects: list[Suspect] = Factory(list)
    pairs: list[Synergy] = Factory(list)
    choosing: Estimate | None = None

    def table(self) -> pd.DataFrame:
        """A row for each card of each pool, the most valuable first. A suspect's figures are the retest's."""
        suspects = {each.screened.holding: each for each in self.suspects}
        table = pd.DataFrame(self._row(each, suspects.get(each.holding)) for each in self.cards)
        if table.empty:
            return table
        absent = [x for x in ("cost", "pick_rate", "play_rate") if table[x].isna().all()]
        table = table.drop(columns=[name for name in table.columns if name.startswith(tuple(absent))])
        return table.sort_values("value", ascending=False, kind="stable", ignore_index=True)

    def _row(self, card: Screened, suspect: Suspect | None) -> dict[str, Any]:
        name, is_retested = card.holding.card, suspect and suspect.value.count
        value, edge = (
            (suspect.value, suspect.edge.figure) if suspect and is_retested else (card.value, card.edge)
        )
        row: dict[str, Any] = {"card": name, "source": card.holding.source, "pool": card.place}
        row |= {"cost": card.cost, "copies": card.copies} | value.columns("value") | edge.columns("edge")
        row |= {"bar": card.standing.bar, "status": status(card, suspect), "suspect": card.is_suspect}
        for rate in (rates.PICK_RATE, rates.PLAY_RATE):
            row |= self.rates.get((name, rate), UNKNOWN).columns(rate.replace(" ", "_"))
        return row | {"times": card.value.count, "q": card.q}


def status(card: Screened, suspect: Suspect | None) -> str:
    if suspect:
        if suspect.edge.verdict == PROBLEM:
            return TOO_STRONG if suspect.edge.figure.estimate > 0 else TOO_WEAK
        return CLEARED if suspect.edge.verdict == FINE else UNDECIDED
    if not card.value.count:
        return TOO_RARE
    if not card.is_judged:
        return NOT_JUDGED
    if math.isnan(card.standing.bar):
        return NO_PEERS
    return IN_LINE if max(card.edge.high, -card.edge.low) <= card.standing.bar else NO_SIGN


@on_one_thread()
def price_cards(arena: Arena, games: int, tolerance: float, *, lists_only: bool = False) -> Prices:
    """`tolerance` is the least edge, and the least extra of a pair, that can be a problem.

    With `lists_only`, the cards that are the same for every loadout have been priced in another arena.
    """
    ruleset = arena.ruleset
    if not ruleset.cards or (lists_only and not has_lists(arena.loadouts)):
        return Prices()
    sampler = Sampler.of(arena)
    sources, prices, rated = sampler.sources, Prices(), list[Sample]()
    if has_lists(arena.loadouts, sources.packs) or (
        not lists_only and (sources.stalls or sources.piles or sources.lots)
    ):
        with progress.stage("", 0.4):
            first = screening(sampler, games, tolerance, lists_only=lists_only)
        likely = leads(first.pools, {x.holding for x in first.cards if x.is_judged}, tolerance, _MOST_LEADS)
        with progress.stage("", 0.5):
            suspects, pairs = retest(sampler, first, likely, tolerance)
        prices, rated = Prices(first.cards, {}, suspects, pairs), [first.sample]
    if sampler.has_starts and not lists_only:
        sample = sampler.sample(starting_design(games))
        cards = screen(ruleset, pools_of(sample, ruleset), tolerance)
        prices, rated = evolve(prices, cards=prices.cards + cards), [sample, *rated]
    if sources.stalls and arena.plan.bots[0] != "random" and not lists_only:
        games = min(games // _CHOOSING_PART + 1, MOST_GAMES)
        careful = sampler.sample(Design("choosing", games, share=0, redraws="", one_seat=True))
        # Takes by chance leave a player with other means and needs, so rates are those of ordinary play.
        prices, rated = evolve(prices, choosing=worth_of_choosing(sampler, careful)), [careful]
    counts = {key: each for sample in rated for key, each in rates.counts(sample, ruleset).items()}
    return evolve(prices, rates={key: rates.rate(*each) for key, each in counts.items()})


def starting_design(games: int) -> Design:
    """The games that price the starting cards. They are apart, since other starts make another game of it."""
    return Design(STARTING, min(games // _STARTING_PART + 1, MOST_GAMES), share=0, redraws="starts")


def worth_of_choosing(sampler: Sampler, ordinary: Sample) -> Estimate:
    """The score that one player loses by leaving every take to chance, on the deals of some ordinary play."""
    design, halfway = ordinary.design, sampler.arena.halfway

    def read(careful: Sample) -> dict[str, Replicated]:
        careless, numbers = sampler.sample(evolve(careful.design, share=1)), np.arange(careful.design.games)
        own, other = (x.scores[numbers, numbers % x.scores.shape[1]] for x in (careful, careless))
        return {design.purpose: by_replicate(own, careful.replicates, other)}

    earlier = evolve(design, games=(design.games + 1) // 2, at=halfway)
    before = read(sampler.sample(earlier)) if halfway else None
    return estimates(read(ordinary), before)[design.purpose].within(-1, 1)
