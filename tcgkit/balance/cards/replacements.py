"""What a card is worth, by playing the same deals with and without it.

The baseline is an average card of the same list: each copy gives way to one of the zone's other cards, drawn
by their counts. The bots have trained with all of those, so neither side is played by a stranger to it.
"""

from collections.abc import Sequence

import pandas as pd
from attrs import evolve, frozen

from tcgkit.arena.arenas import Arena, Sides
from tcgkit.arena.measurements import Measurements
from tcgkit.arena.series import Series, whole_rounds
from tcgkit.balance.cards.screen import fixed_cards
from tcgkit.ruleset import Loadout
from tcgkit.ruleset.model import Draw
from tcgkit.stats.drift import Move, allowed
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.verdicts import Band, Judgement, judge

_PLANTED_COPIES = 4  # of a card from packs, which seldom deal enough of one card to show its worth


@frozen
class Swap:
    """A loadout with `copies` more of a card than its baseline has."""

    card: str
    loadout: str
    copies: int
    holding: Loadout
    baseline: Loadout


@frozen
class Replacement:
    """`worth` is the score that one copy adds to its loadout against the field."""

    swap: Swap
    worth: Judgement


def swap(loadout: Loadout, card: str) -> Swap:
    """The two loadouts to compare for a card. Something else must be able to take its place."""
    zones = {zone: cards for zone, cards in fixed_cards(loadout).items() if card in cards and len(cards) > 1}
    if zones:
        draws = [draw for draw in loadout.draws if not (draw.cards == (card,) and draw.zone in zones)]
        for zone, cards in zones.items():
            others = {name: count for name, count in cards.items() if name != card}
            draws.append(Draw(zone, cards[card], tuple(others), tuple(others.values())))
        baseline = Loadout(f"{loadout.name} without {card}", tuple(draws), loadout.format)
        # Under its own name, a mirror match would get other deals, and the games wouldn't pair.
        holding = evolve(loadout, name=f"{loadout.name} with {card}")
        return Swap(card, loadout.name, sum(cards[card] for cards in zones.values()), holding, baseline)
    slot = next(draw for draw in loadout.draws if card in draw.cards and len(draw.cards) > 1)
    copies, place = min(_PLANTED_COPIES, slot.count), loadout.draws.index(slot)
    rest = (*loadout.draws[:place], evolve(slot, count=slot.count - copies), *loadout.draws[place + 1 :])
    rest = tuple(draw for draw in rest if draw.count)
    odds = {name: weight for name, weight in zip(slot.cards, slot.weights, strict=True) if name != card}
    planted, usual = (
        Draw(slot.zone, copies, (card,)),
        Draw(slot.zone, copies, tuple(odds), tuple(odds.values())),
    )
    holding = Loadout(f"{loadout.name} with {card}", (*rest, planted), loadout.format)
    baseline = Loadout(f"{loadout.name} without {card}", (*rest, usual), loadout.format)
    return Swap(card, loadout.name, copies, holding, baseline)


def replace(arena: Arena, swaps: Sequence[Swap], games: int, tolerance: float) -> list[Replacement]:
    """Judge each swap on fresh deals, with so many games a side."""
    own = arena.plan.bots[:1]
    now = [_gain(arena, each, games, arena.sides(own)) for each in swaps]
    figures = [each.estimate("a_score") for each in now]
    if arena.trunk:
        before = [_gain(arena, each, games // 2, arena.sides(own, [arena.halfway])) for each in swaps]
        sums = ([x.total("a_score").moments() for x in pair] for pair in zip(now, before, strict=True))
        figures = allowed(figures, [Move.between(*pair) for pair in sums])
    a_copy = [figure.scaled(1 / each.copies) for figure, each in zip(figures, swaps, strict=True)]
    return [Replacement(*pair) for pair in zip(swaps, judge(a_copy, Band.around(0, tolerance)), strict=True)]


def worth(arena: Arena, swap: Swap, games: int, bot: str) -> Estimate:
    """The same figure for one swap, as another bot plays it."""
    return _gain(arena, swap, games, arena.sides([bot])).estimate("a_score").scaled(1 / swap.copies)


def _gain(arena: Arena, swap: Swap, games: int, sides: Sequence[Sides]) -> Measurements:
    rivals = arena.rivals(swap.loadout)
    purpose, games = f"replace {swap.card} in {swap.loadout}", whole_rounds(games, len(rivals))
    holding, baseline = (
        Series(arena, purpose, games, sides, [(own, rival) for rival in rivals])
        for own in (swap.holding, swap.baseline)
    )
    return holding.less(baseline)


def replacement_table(replacements: Sequence[Replacement]) -> pd.DataFrame:
    return pd.DataFrame(
        {"card": each.swap.card, "loadout": each.swap.loadout, "copies": each.swap.copies}
        | each.worth.columns("value")
        for each in sorted(replacements, key=lambda each: -each.worth.figure.estimate)
    )
