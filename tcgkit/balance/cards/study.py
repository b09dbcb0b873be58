"""All the evidence on cards for one report."""

from collections.abc import Sequence

import pandas as pd
from attrs import define

from tcgkit import progress
from tcgkit.arena.cards.prices import Prices, price_cards
from tcgkit.balance.briefs import Brief
from tcgkit.balance.cards import seventeen_lands, usage
from tcgkit.balance.cards.sections import CardSection
from tcgkit.balance.detail import stacked
from tcgkit.balance.fields import MOST_DETAIL, Field

_THOROUGH_GAMES = 3  # times as many


@define(eq=False)
class FieldCards:
    """What the cards of one field are worth."""

    field: Field
    lands: pd.DataFrame
    prices: Prices


@define(eq=False)
class CardStudy:
    """`usage` has each card's status, and `fields` are in the study's order."""

    brief: Brief
    usage: pd.DataFrame
    rule_usage: pd.DataFrame
    fields: list[FieldCards]

    @staticmethod
    def section(values: pd.DataFrame) -> CardSection:
        return CardSection(values)

    def by_value(self, field: Field, loadout: str) -> list[str]:
        """A loadout's cards, from the one that does most for it to the one that does least, if known."""
        cards = next(each.prices.cards for each in self.fields if each.field is field)
        own = [x for x in cards if x.holding.loadout == loadout and x.is_judged and x.value.count]
        return [x.holding.card for x in sorted(own, key=lambda x: -x.value.estimate * x.copies)]


def study_cards(brief: Brief, fields: Sequence[Field]) -> CardStudy:
    ruleset, runs = brief.ruleset, [run for field in fields for run in field.runs]
    games, cards = (stacked(runs, table, MOST_DETAIL) for table in ("games", "cards"))
    counters = pd.concat([run.counters for run in runs])
    statuses = usage.card_table(ruleset, games, cards, counters)
    rules = usage.rule_table(ruleset, games, statuses, counters, sum(map(len, runs)))
    count, priced = brief.plan.games * (_THOROUGH_GAMES if brief.thorough else 1), []
    for field in progress.each(fields, 1, lambda x: x.arena.name):
        prices = price_cards(field.arena, count, brief.tolerances["card"], lists_only=field is not fields[0])
        priced.append(
            FieldCards(field, seventeen_lands.lands_table(ruleset, field.games, field.cards), prices)
        )
    return CardStudy(brief, statuses, rules, priced)
