"""What each mechanic is worth, by restricted play: one bot is forbidden it, and loses that much score."""

from collections.abc import Iterable, Sequence

import pandas as pd
from attrs import evolve, frozen

from tcgkit.arena.arenas import Arena
from tcgkit.arena.series import Series, whole_rounds
from tcgkit.balance.opinions import Opinion, entrants
from tcgkit.ruleset import Ruleset
from tcgkit.runner import Replay
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.verdicts import EVEN, Band, Judgement, judge

_MOST_MECHANICS = 16


@frozen
class Restriction:
    """`worth` is how far below 50% a bot falls without the mechanic, against itself with it."""

    name: str
    worth: Judgement


def optional_mechanics(ruleset: Ruleset, load: pd.DataFrame) -> list[str]:
    """The actions, kinds of ability and optional effects of the rules that the bots took at least once."""
    offers = load[load["role"].isin(["step", "response"]) & (load["decisions"] > 0)]
    # Where a step must be played and offers one action, a bot that is forbidden it has no way to obey.
    forced = {step.offer[0] for step in (*ruleset.setup, *ruleset.turn) if step.must and len(step.offer) == 1}
    names = [x for x in (*ruleset.actions, *ruleset.abilities) if x in set(offers["prompt"]) - forced]
    asked = load[load["role"].isin(["may", "choice"])]
    for question, rows in asked.groupby("question", observed=True):
        # A ban goes by name, so the name must belong to this one question, and a card's own is no mechanic.
        is_own = rows["within"].nunique() == 1 and rows["within"].iloc[0] not in ("", *ruleset.cards)
        is_optional = (rows["role"] == "may").all() or (rows["prompt"] == "pass").any()
        if is_own and is_optional and rows["decisions"].sum() > rows["passes"].sum() and question != "yes":
            names.append(str(question))
    return list(dict.fromkeys(names))[:_MOST_MECHANICS]


def chosen_types(ruleset: Ruleset, replays: Iterable[Replay]) -> list[str]:
    """The card types that were picked over something else: the mechanics of a game that has no actions."""
    found = set()
    for replay in replays:
        for state, choice in zip(replay.walk(), replay.choices, strict=False):
            types = [option.card and option.card.type for option in state.options()]
            if len(set(types)) > 1:
                found.add(types[choice])
    return [name for name in ruleset.card_types if name in found]


def market_cards(ruleset: Ruleset, statuses: pd.DataFrame) -> list[str]:
    """The most played of the cards that shared zones stock in several copies, which no decklist can price."""
    entries = [entry for zone in ruleset.zones.values() if zone.shared for entry in zone.start]
    stocked = statuses[
        statuses["card"].isin([x.card for x in entries if x.count > 1]) & (statuses["plays"] > 0)
    ]
    return list(stocked.nlargest(_MOST_MECHANICS, "plays")["card"])


def worth(arena: Arena, name: str, games: int, opinion: Opinion = "usual") -> Estimate:
    """The score lost without a mechanic. Both sides have the same loadout."""
    free, _ = entrants(arena, opinion)
    sides, games = (free, evolve(free, without=(name,))), whole_rounds(games, len(arena.loadouts))
    series = Series(arena, f"without {name}", games, sides, arena.mirrors())
    return series.measure().estimate("a_score").shifted(-EVEN)


def restrict(arena: Arena, names: Sequence[str], games: int, band: Band) -> list[Restriction]:
    judged = judge([worth(arena, name, games) for name in names], band)
    return [Restriction(*pair) for pair in zip(names, judged, strict=True)]


def restriction_table(restrictions: Sequence[Restriction], noun: str) -> pd.DataFrame:
    ranked = sorted(restrictions, key=lambda each: -each.worth.figure.estimate)
    return pd.DataFrame({noun: each.name} | each.worth.columns("worth") for each in ranked)
