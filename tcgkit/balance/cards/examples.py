"""Picking the one game that shows some cards at work."""

from collections import defaultdict
from collections.abc import Sequence

from tcgkit.balance.detail import source_of
from tcgkit.balance.examples import Example, typical
from tcgkit.balance.fields import Field
from tcgkit.stats.seats import long_table

_MOST_REPLAYED = 60


def showing(field: Field, cards: Sequence[str], *, won: bool) -> Example | None:
    """A game in which one player had all these cards, and won or didn't."""
    seats = long_table(field.arena.ruleset, field.games)
    seats = seats[(seats["score"] > 0) == won].dropna(subset="score")
    rows = field.cards[field.cards["card"].isin(cards)].merge(seats[["game", "seat"]], on=["game", "seat"])
    held = rows.groupby(["game", "seat"]).agg(cards=("card", "size"), played=("played", "min"))
    if len(held := held[held["cards"] == len(cards)]):
        best = held.index[held["played"] == held["played"].max()].get_level_values("game")
        return typical(field, field.games["game"].isin(best))
    # The tables don't say who came by a shared card, so some games are replayed to see who chose them.
    for game, own in list(seats[seats["game"].isin(seats["game"].unique()[:_MOST_REPLAYED])].groupby("game")):
        run, number = source_of(field.runs, int(str(game)))
        replay, chosen = run.replay(number), defaultdict[int | None, set[object]](set)
        for state, choice in zip(replay.walk(), replay.choices, strict=False):
            if (value := state.option(choice).value) in cards:
                chosen[state.player].add(value)
        if any(len(chosen[seat]) == len(cards) for seat in own["seat"]):
            return run, number
    return None
