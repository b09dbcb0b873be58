"""How far a figure may stray before it is a problem: the defaults, and a ruleset's own."""

from tcgkit.ruleset import Ruleset
from tcgkit.ruleset.problems import Place, mistake, unknown

DEFAULTS = {
    "first_score": (0.05, "how far the first player's score may be from 50%"),
    "deck": (0.10, "how far a loadout's score may be from 50%, and the most that a shared card may be worth"),
    "matchup": (0.25, "how far one matchup may be from 50%"),
    "card": (0.015, "how much one copy of a card may add to its deck's score, or take from it"),
    "mechanic": (0.02, "the least score that a player should lose by doing without a mechanic"),
    "unfinished": (0.01, "the largest share of games that may be capped or fail"),
    "draws": (0.10, "the largest share of games that may be drawn"),
    "comebacks": (0.05, "the least share of wins that should be comebacks"),
    "skill": (0.10, "the least that a trained bot should score above 50% against random play"),
}
# These have no default: the first two bound the mean length, and the rest are for comparisons.
_OPTIONAL = ("min_turns", "max_turns", "mean_turns", "mean_decisions")


def tolerances(ruleset: Ruleset) -> dict[str, float]:
    """The tolerances in force. Scores and shares are fractions, so 0.05 is five points."""
    known = [*DEFAULTS, *_OPTIONAL, *ruleset.metrics]
    for name, value in ruleset.tolerances.items():
        if name not in known:
            raise mistake(unknown("tolerance", name, known), Place(ruleset.place.file))
        if name in DEFAULTS and value > 1:
            cause = f"the tolerance of {name} is a fraction: write {value / 100:g} for {value:g} points"
            raise mistake(cause, Place(ruleset.place.file))
    return {name: value for name, (value, _) in DEFAULTS.items()} | ruleset.tolerances
