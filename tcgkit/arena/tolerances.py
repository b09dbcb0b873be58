"""How far a figure may stray before it is a problem, and how far it may move before that is a change."""

from collections.abc import Mapping

from tcgkit.ruleset import Ruleset
from tcgkit.ruleset.problems import Place, mistake, unknown
from tcgkit.stats.metrics import METRICS, SPREADS, in_percent, metric_names
from tcgkit.stats.seats import fair_share, swing
from tcgkit.stats.sums import Key
from tcgkit.stats.verdicts import Band

DEFAULTS = {
    "first_score": (0.05, "how far a seat's score may be from a fair share"),
    "deck": (
        0.10,
        "how far a loadout's score may be from a fair share",
    ),
    "matchup": (0.25, "how far one matchup may be from 50%"),
    "card": (0.015, "how far one copy of a card may always be from its peers, and a pair from its two cards"),
    "mechanic": (0.02, "the least score that a player should lose by doing without a mechanic"),
    "unfinished": (0.01, "the largest share of games that may be capped or fail"),
    "draws": (0.10, "the largest share of games that may be drawn"),
    "limit": (0.50, "the largest share of games that may end on a limit, such as a deck running out"),
    "choice": (0.90, "the largest share of its offers in which one option may be the right one"),
    "luck": (0.70, "the largest part of a result that the deal may decide"),
    "comebacks": (0.05, "the least share of wins that should be comebacks"),
    "skill": (0.10, "the least that a trained bot should score above a fair share against random play"),
}
_OF_SCORES = ("first_score", "deck", "card", "mechanic", "skill")
"""The defaults that shrink with more sides, so as to stand for the same edge in strength."""
_LENGTH_BOUNDS = ("min_turns", "max_turns")

RATE_CHANGE, SIDE_EFFECT = 0.02, 0.05
"""The change that is not worth noting in a rate among the metrics, and in any side effect."""
RELATIVE_CHANGE, LEAST_CHANGE = 0.05, 0.05


def tolerances(ruleset: Ruleset) -> dict[str, float]:
    """The tolerances in force. Scores and shares are fractions, so 0.05 is five points."""
    changes = {_change_key(name): name for name in (*METRICS, *SPREADS, *metric_names(ruleset))}
    known = [*DEFAULTS, *_LENGTH_BOUNDS, *changes]
    for name, value in ruleset.tolerances.items():
        if name not in known:
            raise mistake(unknown("tolerance", name, known), Place(ruleset.place.file))
        if (name in DEFAULTS or in_percent(changes.get(name, name))) and value > 1:
            cause = f"the tolerance of {name} is a fraction: write {value / 100:g} for {value:g} points"
            raise mistake(cause, Place(ruleset.place.file))
    usual = {name: value for name, (value, _) in DEFAULTS.items()}
    return usual | {name: round(usual[name] * swing(ruleset), 3) for name in _OF_SCORES} | ruleset.tolerances


def seat_band(ruleset: Ruleset, limits: Mapping[str, float]) -> Band:
    """What is fine for a seat's score. With one side, that is the band of difficulty."""
    return (
        Band(*ruleset.difficulty)
        if ruleset.cooperative
        else Band.around(fair_share(ruleset), limits["first_score"])
    )


def negligible(stated: Mapping[str, float], key: Key, size: float) -> float:
    """The largest change that is not worth noting, in a measure whose value is about `size`."""
    if len(key) > 1:
        return SIDE_EFFECT
    usual = RATE_CHANGE if in_percent(*key) else max(RELATIVE_CHANGE * abs(size), LEAST_CHANGE)
    return stated.get(_change_key(key[0]), usual)


def _change_key(metric: str) -> str:
    """A metric's own name, unless that already says what is fine in a report."""
    return f"{metric}_change" if metric in (*DEFAULTS, *_LENGTH_BOUNDS) else metric
