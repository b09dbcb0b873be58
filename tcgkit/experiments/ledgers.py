"""Games reduced to a ledger: for each measure and deal, a total and the count that it is divided by.

A measure has a kind and a name. Every one is a ratio of sums over deals, so one estimator serves them all.
"""

import numpy as np
import pandas as pd

from tcgkit.arena.measures import FINISHED, metric_values
from tcgkit.ruleset import Ruleset
from tcgkit.runner import Run
from tcgkit.stats.verdicts import EVEN

METRIC, ENDING, DECK, MATCHUP, CARD = "metric", "ending", "deck", "matchup", "card"
MEASURE = ["kind", "name"]
SCORES = ("first_score", "a_score")
SPREADS = ("matchup_spread", "deck_spread")
RATES = (*SCORES, *SPREADS, "draw_rate", "unfinished_rate")


def metric_names(ruleset: Ruleset) -> list[str]:
    """Every metric that a ruleset can have, in the order in which they are shown."""
    common = [*SCORES, "mean_turns", "mean_decisions", "draw_rate", "unfinished_rate", *SPREADS]
    return list(dict.fromkeys([*common, *(["first_payoff"] if ruleset.payoff else []), *ruleset.metrics]))


def is_rate(kind: str, name: str) -> bool:
    """Whether a measure lies between 0 and 1."""
    return kind != METRIC or name in RATES


def ledger(run: Run, *, two_bots: bool = False, cards: bool = False) -> pd.DataFrame:
    """All the measures of a run. `cards` needs a run with detail."""
    every = run.games
    games = finished(every)
    deal, first = games["deal"], seat_score(games, 0)
    parts = [entries(METRIC, "unfinished_rate", every["deal"], ~every["game"].isin(games["game"]))]
    metrics = {
        "first_score": first,
        "mean_turns": games["turns"],
        "mean_decisions": games["decisions"],
        "draw_rate": games["outcome"] == "draw",
    }
    one, other = games["first_deck"].astype(str), games["second_deck"].astype(str)
    decks = {*one, *other}
    if two_bots or (len(decks) == 2 and (one != other).all()):
        metrics["a_score"] = seat_score(games, games["a_seat"])
    if run.ruleset.payoff:
        metrics["first_payoff"] = games["first_payoff"]
    for name in run.ruleset.metrics:
        metrics.setdefault(name, pd.Series(np.mean(metric_values(games, name), axis=0), games.index))
    parts += [entries(METRIC, name, deal, values) for name, values in metrics.items()]
    if len(run.ruleset.endings) > 1:
        parts += [entries(ENDING, name, deal, games["ending"] == name) for name in run.ruleset.endings]
    mixed = one != other
    if mixed.any():
        parts += _between_decks(deal[mixed], one[mixed], other[mixed], first[mixed])
    if cards:
        parts.append(_cards(run.cards, games))
    return pd.concat(parts)


def finished(games: pd.DataFrame) -> pd.DataFrame:
    """The games that were won or drawn."""
    return games[games["outcome"].isin(FINISHED)]


def failures(games: pd.DataFrame) -> int:
    """How many games ended in error."""
    return int((games["outcome"] == "error").sum())


def seat_score(games: pd.DataFrame, seat: "int | pd.Series") -> pd.Series:
    """A seat's score in each finished game."""
    return (games["winner"] == seat).astype(float).where(games["outcome"] == "win", EVEN)


def entries(kind: str, name: "str | pd.Series", deal: pd.Series, values: pd.Series) -> pd.DataFrame:
    """The ledger of the mean of some values, under one name or each under its own."""
    rows = pd.DataFrame({"deal": deal.astype("int64"), "total": values.astype(float)})
    return rows.assign(kind=kind, name=name, count=1.0).groupby([*MEASURE, "deal"]).sum()


def _between_decks(deal: pd.Series, one: pd.Series, other: pd.Series, first: pd.Series) -> list[pd.DataFrame]:
    in_order = one < other
    names = (one + " v " + other).where(in_order, other + " v " + one)
    matchups = entries(MATCHUP, names, deal, first.where(in_order, 1 - first))
    parts = [matchups, _spread("matchup_spread", matchups)]
    if len({*one, *other}) > 2:
        both = ([one, other], [deal, deal], [first, 1 - first])
        decks = entries(DECK, *(pd.concat(pair, ignore_index=True) for pair in both))
        parts += [decks, _spread("deck_spread", decks)]
    return parts


def _spread(name: str, scores: pd.DataFrame) -> pd.DataFrame:
    """The root mean square distance of some scores from even, less what luck adds to it.

    It is no mean, so each deal is entered at the spread plus its own first-order pull on it.
    """
    lean = scores["total"] / scores["count"] - EVEN
    lean = lean[lean.groupby(level=MEASURE).transform("size") > 1]
    if lean.empty:
        return scores.iloc[:0]
    groups = lean.groupby(level=MEASURE)
    squares = groups.mean() ** 2
    spread = np.sqrt(max(0.0, (squares - groups.var() / groups.size()).mean()))
    mean, size = groups.transform("mean"), groups.transform("size")
    pull = mean * (lean - mean) / size / len(squares) / (np.sqrt(squares.mean()) or 1.0)
    pull = pull.groupby(level="deal").sum()
    deal = pull.index.to_series().reset_index(drop=True)
    return entries(METRIC, name, deal, (spread + len(pull) * pull).reset_index(drop=True))


def _cards(cards: pd.DataFrame, games: pd.DataFrame) -> pd.DataFrame:
    """For each card, the share of the players who had it that played it."""
    held = cards[(cards["copies"] > 0) & cards["game"].isin(games["game"])]
    deal = held["game"].map(games.set_index("game")["deal"])
    return entries(CARD, held["card"].astype(str), deal, held["played"] > 0)
