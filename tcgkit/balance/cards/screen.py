"""A screen of every card's value at once, from games whose decks were drawn at random from their own lists.

How many copies a player has is then pure chance, so its effect on the score is the card's own: also for a
card that works from the deck, and whatever the length of the game.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from tcgkit.balance.cards.seventeen_lands import sides
from tcgkit.balance.fixes import COST
from tcgkit.ruleset import Loadout, Ruleset
from tcgkit.ruleset.model import Draw
from tcgkit.stats.estimates import ALPHA, student
from tcgkit.stats.verdicts import ZERO, q_values

# With fewer games that hold a card, the normal approximation finds suspects that aren't there.
_FEWEST_GAMES = 30


def fixed_cards(loadout: Loadout) -> dict[str, Counter[str]]:
    """By zone, the copies of each card that a loadout always has."""
    zones: dict[str, Counter[str]] = {}
    for draw in loadout.draws:
        if len(draw.cards) == 1:
            zones.setdefault(draw.zone, Counter())[draw.cards[0]] += draw.count
    return zones


def redrawn(loadout: Loadout) -> Loadout:
    """The loadout with each card of a zone drawn afresh, by the odds of its own list."""
    draws = [Draw(zone, x.total(), tuple(x), tuple(x.values())) for zone, x in fixed_cards(loadout).items()]
    return Loadout(loadout.name, (*draws, *(x for x in loadout.draws if len(x.cards) > 1)), loadout.format)


def expected_copies(loadout: Loadout) -> dict[str, float]:
    """The mean number of copies of each card whose number is left to chance."""
    copies: dict[str, float] = {}
    for draw in loadout.draws:
        total = sum(draw.weights)
        for card, weight in zip(draw.cards, draw.weights, strict=True) if len(draw.cards) > 1 else ():
            copies[card] = copies.get(card, 0.0) + draw.count * weight / total
    return copies


def screen_table(
    ruleset: Ruleset, loadouts: Sequence[Loadout], games: pd.DataFrame, cards: pd.DataFrame
) -> pd.DataFrame:
    """`value` is the score that one copy adds, in place of an average card of the same list.

    `beyond_cost` is what is left of it after the trend of value with cost. A `suspect` differs from the
    average card at a false discovery rate of 5%.
    """
    table = pd.DataFrame(_rows(ruleset, loadouts, sides(games), cards))
    if table.empty:
        return table
    table["q"] = q_values(list(table.pop("p")))
    table["suspect"] = table["q"] < ALPHA
    priced = table.dropna(subset=[COST, "value"])
    if priced[COST].nunique() > 1:
        trend = np.polynomial.Polynomial.fit(priced[COST], priced["value"], 1)
        table["beyond_cost"] = table["value"] - trend(table[COST].to_numpy())
    else:
        del table[COST]
    return table.sort_values("value", ascending=False, kind="stable", ignore_index=True)


def _rows(
    ruleset: Ruleset, loadouts: Sequence[Loadout], seats: pd.DataFrame, cards: pd.DataFrame
) -> Iterator[dict[str, Any]]:
    for loadout in loadouts:
        own = seats[seats["loadout"] == loadout.name].reset_index(drop=True)
        surplus, deals = own["surplus"].to_numpy(), pd.factorize(own["deal"])[0]
        held = cards[cards["copies"] > 0].merge(own[["game", "seat"]].reset_index(), on=["game", "seat"])
        by_card = {str(card): rows for card, rows in held.groupby("card", observed=True)}
        for card, expected in expected_copies(loadout).items():
            rows = by_card.get(card, held[:0])
            extra = np.zeros(len(own))
            extra[rows["index"]] = rows["copies"]
            slope = error = math.nan
            if len(rows) >= _FEWEST_GAMES and extra.std() > 0:
                extra -= extra.mean()
                slope = float(extra @ surplus / (extra @ extra))
                # Errors are summed within a deal, since its games share their cards.
                pulls = np.bincount(deals, extra * (surplus - slope * extra))
                error = float(math.sqrt(pulls @ pulls) / (extra @ extra))
            value = student(slope, error, len(rows) - 1, len(rows))
            cost = ruleset.cards[card].stats.get(COST)
            yield (
                {"card": card, "loadout": loadout.name, "copies": expected}
                | {COST: cost if isinstance(cost, int) else math.nan}
                | value.columns("value")
                | {"games": len(rows), "p": ZERO.chance(value)}
            )
