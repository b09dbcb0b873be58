"""The names of what is measured in games. To add a metric, give it a row in `METRICS`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

import numpy as np
from attrs import frozen

from tcgkit.ruleset import SEAT_NAMES, Ruleset
from tcgkit.stats.seats import of_a, seat_scores
from tcgkit.stats.sums import Floats

if TYPE_CHECKING:
    import pandas as pd

DECK, MATCHUP, ENDING, CARD = "deck", "matchup", "ending", "card"
SEAT_BY_DECK, SEAT_BY_ENDING, TURNS_BY_ENDING = "seat by deck", "seat by ending", "turns by ending"
WINNERS, LOSERS, SEAT_PAYOFF = "winner's", "loser's", "seat's payoff"
FINISHED = ("win", "draw", "loss")
USES = "uses"
"""How often an action, a kind of ability or a verb is used in a game, by its role and name."""
PAR, A_PAYOFF = ("average", "seat"), (SEAT_PAYOFF, "A")
SEAT_SCORES = tuple(f"{seat}_score" for seat in SEAT_NAMES)
_NUMBERS = (TURNS_BY_ENDING, WINNERS, LOSERS, SEAT_PAYOFF, USES)


@frozen
class BuiltInMetric:
    """`values` gives a number for each game of a table. A `share` lies from 0 to 1, as a `score` does."""

    unit: Literal["score", "share", "number"]
    values: Callable[["pd.DataFrame"], Floats]
    applies: Callable[[Ruleset], bool] = lambda _ruleset: True


def first_scores(games: "pd.DataFrame") -> Floats:
    """The first seat's score in each game, and NaN if the game was capped or failed."""
    return seat_scores(games)[:, 0]


def seat_metrics(ruleset: Ruleset) -> list[str]:
    """The seats' scores that say something: one for each side, but of two sides the first's says it all."""
    sides = sorted(ruleset.sides)
    return [SEAT_SCORES[min(seats)] for seats in (sides if len(sides) > 2 else sides[:-1])]


def main_metric(ruleset: Ruleset) -> str:
    return "win_rate" if ruleset.cooperative else "first_score"


def _if_finished(games: "pd.DataFrame", values: "pd.Series") -> Floats:
    return np.where(games["outcome"].isin(FINISHED), values, np.nan)


def _seat_score(seat: int) -> BuiltInMetric:
    return BuiltInMetric(
        "score", lambda games: seat_scores(games)[:, seat], lambda x: SEAT_SCORES[seat] in seat_metrics(x)
    )


def _has_rivals(ruleset: Ruleset) -> bool:
    return not ruleset.cooperative


METRICS = {
    **{name: _seat_score(seat) for seat, name in enumerate(SEAT_SCORES)},
    "win_rate": BuiltInMetric("score", first_scores, lambda ruleset: ruleset.cooperative),
    "a_score": BuiltInMetric("score", lambda games: of_a(games, seat_scores(games)), _has_rivals),
    "mean_turns": BuiltInMetric("number", lambda games: _if_finished(games, games["turns"])),
    "mean_decisions": BuiltInMetric("number", lambda games: _if_finished(games, games["decisions"])),
    "draw_rate": BuiltInMetric("share", lambda x: _if_finished(x, x["outcome"] == "draw"), _has_rivals),
    "unfinished_rate": BuiltInMetric("share", lambda games: np.isnan(first_scores(games)).astype(float)),
}
SCORES = tuple(name for name, metric in METRICS.items() if metric.unit == "score")
SPREADS = ("seat_spread", "matchup_spread", "deck_spread")
PAYOFF = "first_payoff"


def own_metrics(ruleset: Ruleset) -> dict[str, str]:
    """The name under which each of a ruleset's own metrics is shown, which is never a built-in one's."""
    shown = {}
    for name in ruleset.metrics:
        shown[name] = name
        while shown[name] in (*METRICS, *SPREADS, PAYOFF, *(ruleset.metrics.keys() - {name})):
            shown[name] += "_metric"
    return shown


def metric_names(ruleset: Ruleset) -> list[str]:
    """Every metric that a ruleset can have at its count of players, in the order in which they are shown."""
    has = {"seat_spread": len(ruleset.sides) > 2, "matchup_spread": _has_rivals(ruleset)}
    return [
        *(name for name, metric in METRICS.items() if metric.applies(ruleset)),
        *(name for name in SPREADS if has.get(name, True)),
        *([PAYOFF] if ruleset.payoff else []),
        *own_metrics(ruleset).values(),
    ]


def is_rate(*key: str) -> bool:
    """Whether each game's value of a measure lies from 0 to 1."""
    if len(key) > 1:
        return key[0] not in _NUMBERS
    return key[0] in METRICS and METRICS[key[0]].unit != "number"


def in_percent(*key: str) -> bool:
    return is_rate(*key) or key[0] in SPREADS
