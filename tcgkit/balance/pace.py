"""Pace and drama: resources and the chance of winning by turn, lead changes and comebacks."""

import numpy as np
import pandas as pd

from tcgkit.balance.detail import replicate_of
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.sums import Sums, pooled

CHANCE = "first_win_probability"
LEADING = 0.55
"""A player leads from this chance of winning, so that a wobble around 50% is no change of lead."""
BEHIND = 0.25
CLEAR = 0.80

_SHOWN_SHARE = 0.05  # turns that fewer games reach are left out of the curves


def won_turns(games: pd.DataFrame, turns: pd.DataFrame) -> pd.DataFrame:
    """The turns of games that had a winner, with each game's `deal`, `winner` and `length`."""
    won = games.loc[games["outcome"] == "win", ["game", "deal", "winner", "turns"]]
    return turns[turns["turn"] > 0].merge(
        won.set_axis(["game", "deal", "winner", "length"], axis=1), on="game"
    )


def resource_table(turns: pd.DataFrame) -> pd.DataFrame:
    """The mean of each number and zone size at the start of each turn, for winners and for losers."""
    turns = _common(turns)
    first_won, tables = turns["winner"] == 0, []
    for name in [x.removeprefix("second_") for x in turns.columns if x.startswith("second_")]:
        if f"first_{name}" not in turns:
            continue
        first, second = turns[f"first_{name}"].astype(float), turns[f"second_{name}"].astype(float)
        if first.nunique() < 2 and second.nunique() < 2:
            continue
        both = pd.DataFrame(
            {"winner": first.where(first_won, second), "loser": second.where(first_won, first)}
        )
        grouped = both.groupby(turns["turn"])
        table = grouped.mean().assign(games=grouped.size()).reset_index()
        table.insert(0, "resource", name)
        tables.append(table)
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame()


def chance_table(turns: pd.DataFrame) -> pd.DataFrame:
    """By turn, the spread of the chance that the bot gave the player who went on to win."""
    turns = _common(turns).dropna(subset=CHANCE)
    if turns.empty:
        return pd.DataFrame()
    grouped = _winners_chance(turns).groupby(turns["turn"])
    spread = {"tenth": 0.1, "lower_quartile": 0.25, "median": 0.5, "upper_quartile": 0.75, "ninetieth": 0.9}
    table = pd.DataFrame({name: grouped.quantile(share) for name, share in spread.items()})
    return table.assign(games=grouped.size()).reset_index()


def drama_by_game(turns: pd.DataFrame) -> pd.DataFrame:
    """For each game: lead changes, whether the winner came back, and from which turn they were clear."""
    turns = turns.dropna(subset=CHANCE)
    if turns.empty:
        return pd.DataFrame()
    game, chance = turns["game"], _winners_chance(turns)
    leader = pd.Series(np.select([chance >= LEADING, chance <= 1 - LEADING], [1, -1], np.nan), turns.index)
    leader = leader.groupby(game).ffill()
    table = turns.groupby("game")[["deal", "length"]].first()
    # The end settles the lead too: a winner who trailed at the last turn's start took it back.
    changes = (leader * leader.groupby(game).shift() < 0).groupby(game).sum() + (
        leader.groupby(game).last() < 0
    )
    in_doubt = turns["turn"].where(chance < CLEAR).groupby(game).max().fillna(0)
    clear = np.minimum(in_doubt + 1, table["length"])
    first_clear = chance[(chance >= CLEAR) | (chance <= 1 - CLEAR)].groupby(game).first()
    return table.assign(
        lead_changes=changes,
        lowest=chance.groupby(game).min(),
        clear_turn=clear,
        clear_share=clear / table["length"],
        held=(first_clear >= CLEAR).astype(float),
    ).reset_index()


def drama(by_game: pd.DataFrame) -> dict[str, Estimate]:
    """The means over games. `held` tests the bot's judgement: how often the first player to be clear won."""
    if by_game.empty:
        return {}
    deals, replicates = by_game["deal"], replicate_of(by_game["game"])
    figures: dict[str, Estimate] = {}
    for name in ("lead_changes", "comebacks", "clear_turn", "clear_share", "held"):
        values = (by_game["lowest"] <= BEHIND).astype(float) if name == "comebacks" else by_game[name]
        parts = [Sums.of((x, deals[x.index])) for _, x in values.dropna().groupby(replicates)]
        figures[name] = pooled(parts, rate=name not in ("lead_changes", "clear_turn"))
    return figures


def drama_table(figures: dict[str, Estimate]) -> pd.DataFrame:
    return pd.DataFrame(
        {"measure": name} | x.columns("value") | {"games": x.count} for name, x in figures.items()
    )


def _winners_chance(turns: pd.DataFrame) -> "pd.Series[float]":
    chance = turns[CHANCE].astype(float)
    return chance.where(turns["winner"] == 0, 1 - chance)


def _common(turns: pd.DataFrame) -> pd.DataFrame:
    reached = turns.groupby("turn")["game"].transform("size")
    return turns[reached >= _SHOWN_SHARE * turns["game"].nunique()]
