"""How often each card, keyword and rule is used, and which never are."""

import math

import pandas as pd

from tcgkit.compiler import program_of
from tcgkit.ruleset import Ruleset
from tcgkit.ruleset.cardtext import marks
from tcgkit.stats.sums import mean

UNIMPLEMENTED = "unimplemented"
NOT_DEALT = "not dealt"
NEVER_PLAYABLE = "never playable"
NEVER_PLAYED = "playable, never played"
PASSIVE = "used without an action"
PLAYED = "played"

_NO_CARDS = pd.DataFrame(columns=["card", "type", "status", "dealt", "plays"]).astype(
    {"dealt": int, "plays": int}
)


def card_table(
    ruleset: Ruleset, games: pd.DataFrame, cards: pd.DataFrame, counters: pd.DataFrame
) -> pd.DataFrame:
    """Each card's status, and how often a player who was dealt it was offered it, and played it."""
    deals = games.set_index("game")["deal"]
    by_card = {str(card): rows for card, rows in cards.groupby("card", observed=True)}
    abilities = counters[counters["role"] == "card"]
    working = set(abilities["name"][abilities["uses"] > 0])
    # Where no card of a type is ever a choice, as in a game of betting, that is the design and not a fault.
    # That others of the type are bought from a shared zone says nothing of those that a player starts with.
    # Nor does it of those in a pile that no action looks at, such as curses that other cards hand out.
    piles = _piles_aside(ruleset)
    sorts = {
        x: (ruleset.cards[x].type, (rows["seat"] < 0).all(), piles.get(x)) for x, rows in by_card.items()
    }
    chosen = {sorts[card] for card, rows in by_card.items() if rows["offered"].any()}
    table = []
    for name, card in ruleset.cards.items():
        rows = by_card.get(name, cards[:0])
        if card.text and not card.effect:
            status = UNIMPLEMENTED
        elif rows["played"].any():
            status = PLAYED
        elif rows["offered"].any():
            status = NEVER_PLAYED
        elif name in working or (len(rows) and sorts[name] not in chosen):
            status = PASSIVE
        else:
            status = NEVER_PLAYABLE if len(rows) else NOT_DEALT
        plays = int(rows["played"].sum())
        if (rows["seat"] >= 0).any():  # Copies in a shared zone were dealt to no player.
            rows = rows[rows["seat"] >= 0]
        units = deals.reindex(rows["game"]).to_numpy()
        # Only actions and abilities count as plays, so the rates would wrong a card that is used otherwise.
        counted = math.nan if status == PASSIVE else 1.0
        table.append(
            {
                "card": name,
                "type": card.type,
                "status": status,
                "dealt": len(rows),
                "plays": plays,
            }
            | mean((rows["offered"] > 0) * counted, units, rate=True).columns("playable")
            | mean((rows["played"] > 0) * counted, units, rate=True).columns("played")
        )
    return pd.DataFrame(table) if table else _NO_CARDS.copy()


def _piles_aside(ruleset: Ruleset) -> dict[str, str]:
    """The cards that start only in shared zones which no action reads, each with such a zone."""
    facts = program_of(ruleset).rules
    read = {zone for rule, each in facts.items() if rule.role == "action" for zone in each.zones_read}
    starts = [(x.card, name) for name, zone in ruleset.zones.items() if zone.shared for x in zone.start]
    reached = {card for card, zone in starts if zone in read}
    return {card: zone for card, zone in starts if card not in reached}


def rule_table(
    ruleset: Ruleset, games: pd.DataFrame, statuses: pd.DataFrame, counters: pd.DataFrame, counted: int
) -> pd.DataFrame:
    """The uses of each action, trigger and other rule, where `counters` covers `counted` games.

    A keyword's uses are the plays of its cards, or the times dealt of those that need no play.
    """
    summed = (
        counters.groupby(["role", "name", "detail"], observed=True, sort=False)["uses"].sum().reset_index()
    )
    by_card = statuses.set_index("card")
    plays = by_card["plays"].where(by_card["status"] != PASSIVE, by_card["dealt"])
    bearers = {name: marks(ruleset, card) for name, card in ruleset.cards.items()}
    extra = [
        ("keyword", word, "", sum(int(plays[x]) for x in bearers if word in bearers[x]))
        for word in ruleset.keywords
    ]
    extra += [("ending", name, "", int((games["ending"] == name).sum())) for name in ruleset.endings]
    table = pd.DataFrame([*summed.itertuples(index=False, name=None), *extra], columns=summed.columns)
    table["role"] = table["role"].replace({"card": "card ability"})
    table["games"] = [counted] * len(summed) + [len(games)] * len(extra)
    return table.assign(per_game=table["uses"] / table["games"])
