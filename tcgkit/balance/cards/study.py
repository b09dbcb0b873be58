"""All the evidence on cards for one report: which games are played for it, and how many."""

from collections.abc import Sequence

import pandas as pd
from attrs import Factory, define

from tcgkit.arena.series import Series
from tcgkit.balance.briefs import Brief
from tcgkit.balance.cards import replacements, screen, seventeen_lands, usage
from tcgkit.balance.detail import stacked
from tcgkit.balance.fields import MOST_DETAIL, Field
from tcgkit.balance.restrictions import Restriction, ban_work, restrict
from tcgkit.ruleset import Ruleset
from tcgkit.stats.verdicts import Band

_REPLACED, _REPLACED_THOROUGHLY = 3, 8
_MOST_SHARED = 16


@define(eq=False)
class FieldCards:
    """What the cards of one field are worth."""

    field: Field
    lands: pd.DataFrame
    screen: pd.DataFrame = Factory(pd.DataFrame)
    replaced: list[replacements.Replacement] = Factory(list)


@define(eq=False)
class CardStudy:
    """`usage` has each card's status, and `fields` are in the study's order."""

    brief: Brief
    usage: pd.DataFrame
    rule_usage: pd.DataFrame
    fields: list[FieldCards]
    market: list[Restriction]

    def by_value(self, field: Field, loadout: str) -> list[str]:
        """A loadout's cards, from the one that does most for it to the one that does least, if known."""
        table = next(each.screen for each in self.fields if each.field is field)
        if table.empty:
            return []
        own = table[table["loadout"] == loadout].dropna(subset="value")
        return list(own["card"].loc[(own["value"] * own["copies"]).sort_values(ascending=False).index])


def study_cards(brief: Brief, fields: Sequence[Field]) -> CardStudy:
    ruleset, runs = brief.ruleset, [run for field in fields for run in field.runs]
    games, cards = (stacked(runs, table, MOST_DETAIL) for table in ("games", "cards"))
    counters = pd.concat([run.counters for run in runs])
    statuses = usage.card_table(ruleset, games, cards, counters)
    rules = usage.rule_table(ruleset, games, statuses, counters, sum(map(len, runs)))
    priced, shared = [_priced(brief, field) for field in fields], _shared(ruleset, statuses)
    work, band = ban_work(len(shared)) * (2 if brief.thorough else 1), Band(high=brief.tolerances["deck"])
    market = restrict(fields[0].arena, shared, brief.side_games, band, work)
    return CardStudy(brief, statuses, rules, priced, market)


def _shared(ruleset: Ruleset, statuses: pd.DataFrame) -> list[str]:
    """The most played of the cards that shared zones stock in several copies, which no decklist can price."""
    entries = [entry for zone in ruleset.zones.values() if zone.shared for entry in zone.start]
    stocked = statuses[
        statuses["card"].isin([x.card for x in entries if x.count > 1]) & (statuses["plays"] > 0)
    ]
    return list(stocked.nlargest(_MOST_SHARED, "plays")["card"])


def _priced(brief: Brief, field: Field) -> FieldCards:
    arena, plan, thorough = field.arena, brief.plan, brief.thorough
    found = FieldCards(field, seventeen_lands.lands_table(field.games, field.cards))
    redrawn = {each.name: screen.redrawn(each) for each in arena.loadouts}
    if not any(map(screen.expected_copies, redrawn.values())):
        return found
    plan.say(f"Pricing the cards of {arena.name or arena.ruleset.name}...")
    games, cards = field.games, field.cards
    if any(map(screen.fixed_cards, arena.loadouts)):
        pairs = [(redrawn[a.name], redrawn[b.name]) for a, b in arena.pairs]
        count = min(plan.games * (3 if thorough else 1), MOST_DETAIL)
        runs = Series(arena, "screen", count, arena.sides(plan.bots[:1]), pairs, detail=True).runs()
        games, cards = stacked(runs, "games"), stacked(runs, "cards")
    found.screen = screen.screen_table(arena.ruleset, list(redrawn.values()), games, cards)
    suspects = found.screen[found.screen["suspect"]]
    # The end of the interval nearer to 0 ranks them, so that a rare card's noise doesn't win it a place.
    ranked = (suspects["value_low"].clip(lower=0) - suspects["value_high"].clip(upper=0)).nlargest(
        _REPLACED_THOROUGHLY if thorough else _REPLACED
    )
    by_name = {each.name: each for each in arena.loadouts}
    chosen = suspects.loc[ranked.index]
    swaps = [
        replacements.swap(by_name[x], card) for x, card in zip(chosen["loadout"], chosen["card"], strict=True)
    ]
    found.replaced = replacements.replace(arena, swaps, brief.side_games, brief.tolerances["card"])
    return found
