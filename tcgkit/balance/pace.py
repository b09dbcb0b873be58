"""Pace and drama: resources and the chance of winning by turn, lead changes and comebacks.

A lead is between the two likeliest sides. Where all play together, the rules are the other side.
"""

import numpy as np
import pandas as pd

from tcgkit.balance.detail import replicate_of
from tcgkit.ruleset import SEAT_NAMES
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.seats import seat_scores
from tcgkit.stats.sums import Sums, pooled

LEADING = 0.55
"""A side leads from this chance against the next, so that a wobble around 50% is no change of lead."""
BEHIND = 0.25
CLEAR = 0.80

Teams = tuple[tuple[int, ...], ...]
"""The seats of each side."""

_SHOWN_SHARE = 0.05  # turns that fewer games reach are left out of the curves
_TINY = 1e-12


def won_turns(games: pd.DataFrame, turns: pd.DataFrame, sides: Teams) -> pd.DataFrame:
    """The turns of games that one side won alone, with each game's `deal`, `length` and `winner`, a side.

    `chance` is the winner's, and `standing` the same against its likeliest rival alone. `leader` is the side
    that leads, if one does, and `highest` the likeliest side's chance.
    """
    scores = seat_scores(games)[:, [seats[0] for seats in sides]]
    scores = np.column_stack([scores, 1 - scores]) if len(sides) == 1 else scores
    won = games[["game", "deal"]].assign(length=games["turns"], winner=(scores == 1).argmax(axis=1))
    turns = turns[turns["turn"] > 0].merge(won[(scores == 1).any(axis=1)], on="game")
    columns = [name for seats in sides if (name := f"{SEAT_NAMES[seats[0]]}_win_probability") in turns]
    chances = turns[columns].to_numpy(float)
    chances = np.column_stack([chances, 1 - chances]) if len(columns) == 1 else chances
    chances = chances / np.maximum(chances.sum(axis=1, keepdims=True), _TINY)
    own, (second, first) = chances[np.arange(len(turns)), turns["winner"]], np.sort(chances)[:, -2:].T
    return turns.assign(
        chance=own,
        standing=own / np.maximum(own + np.where(own == first, second, first), _TINY),
        leader=np.where(first >= LEADING * (first + second), chances.argmax(axis=1), np.nan),
        highest=first,
    )


def resource_table(turns: pd.DataFrame, sides: Teams) -> pd.DataFrame:
    """The mean of each number and zone size at the start of each turn, for winners and for losers."""
    turns, tables = _common(turns), []
    side_of = [side for _, side in sorted((x, side) for side, seats in enumerate(sides) for x in seats)]
    won = turns["winner"].to_numpy()[:, None] == np.array(side_of)
    for name in [x.removeprefix("first_") for x in turns.columns if x.startswith("first_")]:
        columns = [f"{seat}_{name}" for seat in SEAT_NAMES[: len(side_of)]]
        if name == "win_probability" or not set(columns) <= set(turns) or turns[columns].nunique().max() < 2:
            continue
        held = turns[columns].astype(float)
        both = pd.DataFrame({"winner": held.where(won).mean(axis=1), "loser": held.mask(won).mean(axis=1)})
        grouped = both.groupby(turns["turn"])
        table = grouped.mean().assign(games=grouped.size()).reset_index()
        table.insert(0, "resource", name)
        tables.append(table)
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame()


def chance_table(turns: pd.DataFrame) -> pd.DataFrame:
    """By turn, the spread of the chance that the bot gave the side that went on to win."""
    turns = _common(turns).dropna(subset="chance")
    if turns.empty:
        return pd.DataFrame()
    grouped = turns.groupby("turn")["chance"]
    spread = {"tenth": 0.1, "lower_quartile": 0.25, "median": 0.5, "upper_quartile": 0.75, "ninetieth": 0.9}
    table = pd.DataFrame({name: grouped.quantile(share) for name, share in spread.items()})
    return table.assign(games=grouped.size()).reset_index()


def drama_by_game(turns: pd.DataFrame, sides: Teams) -> pd.DataFrame:
    """For each game: lead changes, the winner's lowest standing, and from which turn they were clear."""
    turns = turns.dropna(subset="chance")
    if turns.empty:
        return pd.DataFrame()
    game, chance = turns["game"], turns["chance"]
    leader = turns["leader"].groupby(game).ffill()
    table = turns.groupby("game")[["deal", "length", "winner"]].first()
    # The end settles the lead too: a winner who trailed at the last turn's start took it back.
    changes = (leader.groupby(game).diff().abs() > 0).groupby(game).sum()
    changes += (leader.groupby(game).last() - table["winner"]).abs() > 0
    in_doubt = turns["turn"].where(chance < CLEAR).groupby(game).max().fillna(0)
    clear = np.minimum(in_doubt + 1, table["length"])
    first_clear = chance[turns["highest"] >= CLEAR].groupby(game).first()
    return table.assign(
        lead_changes=changes,
        # The rules make no comebacks.
        lowest=turns["standing"].groupby(game).min().where(table["winner"] < len(sides)),
        clear_turn=clear,
        clear_share=clear / table["length"],
        held=(first_clear >= CLEAR).astype(float),
    ).reset_index()


def drama(by_game: pd.DataFrame) -> dict[str, Estimate]:
    """The means over games. `held` tests the bot's judgement: how often the first side to be clear won."""
    if by_game.empty:
        return {}
    deals, replicates, lowest = by_game["deal"], replicate_of(by_game["game"]), by_game["lowest"].dropna()
    figures: dict[str, Estimate] = {}
    for name in ("lead_changes", "comebacks", "clear_turn", "clear_share", "held"):
        values = (lowest <= BEHIND).astype(float) if name == "comebacks" else by_game[name]
        parts = [Sums.of((x, deals[x.index])) for _, x in values.dropna().groupby(replicates)]
        figures[name] = pooled(parts, rate=name not in ("lead_changes", "clear_turn"))
    return figures


def drama_table(figures: dict[str, Estimate]) -> pd.DataFrame:
    return pd.DataFrame(
        {"measure": name} | x.columns("value") | {"games": x.count} for name, x in figures.items()
    )


def _common(turns: pd.DataFrame) -> pd.DataFrame:
    reached = turns.groupby("turn")["game"].transform("size")
    return turns[reached >= _SHOWN_SHARE * turns["game"].nunique()]
