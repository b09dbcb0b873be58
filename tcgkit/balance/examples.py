"""Picking the one game that shows a finding."""

import pandas as pd

from tcgkit.balance.detail import source_of
from tcgkit.balance.fields import Field
from tcgkit.runner import Run

Example = tuple[Run, int]


def won_by(games: pd.DataFrame, name: str, *, won: bool = True) -> "pd.Series[bool]":
    first, second = games["first_deck"] == name, games["second_deck"] == name
    return (first != second) & (games["winner"] >= 0) & ((games["winner"] == 0) == (first if won else second))


def typical(field: Field, chosen: "pd.Series[bool]") -> Example | None:
    """Of the chosen games, one that is on the short side but no freak."""
    numbers = field.games[chosen].sort_values("decisions", kind="stable")["game"]
    return source_of(field.runs, numbers.iloc[len(numbers) // 4]) if len(numbers) else None


def using(field: Field, mechanic: str, most_games: int = 30) -> Example | None:
    """The first game in which a mechanic or a card was chosen, of a few that are replayed to look."""
    for game in field.games["game"][:most_games]:
        run, number = source_of(field.runs, game)
        replay = run.replay(number)
        for state, choice in zip(replay.walk(), replay.choices, strict=False):
            taken = state.option(choice)
            if mechanic in (taken.action, taken.value, taken.card and taken.card.type):
                return run, number
    return None
