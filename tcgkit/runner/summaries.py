"""A run's summary: as data for scripts, and as rows for people."""

import hashlib
import math
from collections.abc import Iterator, Mapping
from typing import Any

from attrs import evolve

from tcgkit.ruleset import SEAT_NAMES, Ruleset
from tcgkit.runner.tally import Tally
from tcgkit.stats.drift import Drift
from tcgkit.stats.metrics import A_PAYOFF, DECK, SEAT_PAYOFF, SEAT_SCORES, metric_names
from tcgkit.stats.seats import fair_share, is_duel, side_of
from tcgkit.stats.sums import Key, Sums

MOST_LISTED = 12
Drifts = Mapping[Key, Drift]


def summary(
    ruleset: Ruleset, sums: Tally, payoffs: list[Sums], play_seconds: float, drifts: Drifts
) -> dict[str, Any]:
    """`payoffs` are each seat's, and then A's."""
    seats = range(ruleset.player_count)
    scores = [_figure(sums.sums(SEAT_SCORES[x]), _seat_drift(ruleset, x, drifts), rate=True) for x in seats]
    return {
        "games": sums.games,
        **{name: sums.outcomes.get(name, 0) for name in _counted(ruleset)},
        "first_score": scores[0],
        "a_score": _figure(sums.sums("a_score"), drifts.get(("a_score",)), rate=True),
        **({"win_rate": scores[0]} if ruleset.cooperative else {}),
        "mean_turns": sums.turns / sums.games,
        "mean_decisions": sums.decisions / sums.games,
        "endings": dict(sorted(sums.endings.items(), key=lambda pair: (-pair[1], pair[0]))),
        "digest": hashlib.sha256(f"{sums.games} {sums.checksum}".encode()).hexdigest()[:16],
        "play_seconds": play_seconds,
        "players": ruleset.player_count,
        "seat_scores": scores,
        "seat_payoffs": [_figure(payoffs[x], drifts.get((SEAT_PAYOFF, SEAT_NAMES[x]))) for x in seats],
        **({"a_payoff": _figure(payoffs[-1], drifts.get(A_PAYOFF))} if ruleset.payoff else {}),
    }


def unsettled(ruleset: Ruleset, drifts: Drifts) -> list[str]:
    """The metrics, decks and matchups that were still moving."""
    moving, metrics = [key for key, drift in drifts.items() if not drift.settled], metric_names(ruleset)
    named = [" ".join(key) for key in moving if (key[0] in metrics if len(key) == 1 else key[0] == DECK)]
    return named + [f"{key[1]} v {key[2]}" for key in moving if len(key) > 2 and key[1] < key[2]]


def _counted(ruleset: Ruleset) -> tuple[str, ...]:
    won = ("first_wins", "second_wins") if is_duel(ruleset) else ("wins", "losses")[: 1 + ruleset.cooperative]
    return (*won, "draws", "capped", "errors")


def _seat_drift(ruleset: Ruleset, seat: int, drifts: Drifts) -> Drift | None:
    """A side's score is measured at its first seat. Of two sides, the second's mirrors the first's."""
    leader = min(ruleset.sides[side_of(ruleset, seat)])
    if leader and len(ruleset.sides) == 2 and (first := drifts.get(("first_score",))):
        return evolve(first, move=-first.move, ahead=-first.ahead)
    return drifts.get((SEAT_SCORES[leader],))


def _figure(sums: Sums, drift: Drift | None, *, rate: bool = False) -> dict[str, Any]:
    """A mean over finished games, with the deal as the unit of its interval."""
    figure = sums.estimate(rate=rate)
    if not figure.count:
        return dict.fromkeys(("estimate", "low", "high"))
    figure = drift.allow(figure) if drift else figure
    figure = figure.within(0, 1) if rate else figure
    keys = ("estimate", "low", "high", *(("drift", "settled") if drift else ()))
    return {key: value if math.isfinite(value := getattr(figure, key)) else None for key in keys}


def figure_rows(ruleset: Ruleset, found: Mapping[str, Any], side_a: str) -> Iterator[tuple[str, str]]:
    """The scores, results and length of a summary, with their labels. `side_a` is what sets A apart."""
    if is_duel(ruleset):
        yield "First player's score", _shown(found["first_score"])
    elif ruleset.cooperative:
        yield "Win rate", _shown(found["win_rate"])
        yield "Difficulty", "good play should win {:.0%} to {:.0%}".format(*ruleset.difficulty)
    else:
        for seats in ruleset.sides:
            names = " and ".join(SEAT_NAMES[seat] for seat in seats).capitalize()
            owner = "player's" if len(seats) == 1 else "players'"
            yield f"{names} {owner} score", _shown(found["seat_scores"][seats[0]])
        yield "Fair share", f"{fair_share(ruleset):.1%}"
    if side_a and not ruleset.cooperative:
        yield f"Score of {side_a}", _shown(found["a_score"])
    if ruleset.payoff:
        if side_a:
            yield f"Payoff of {side_a}", _shown(found["a_payoff"], "+.3f")
        for name, payoff in zip(SEAT_NAMES, found["seat_payoffs"], strict=False):
            yield f"{name.capitalize()} player's payoff", _shown(payoff, "+.3f")
    yield "Results", ", ".join(f"{name.replace('_', ' ')} {found[name]:,}" for name in _counted(ruleset))
    yield "Length", "{mean_turns:.1f} turns, {mean_decisions:.1f} decisions".format(**found)


def _shown(figure: Mapping[str, Any], form: str = ".1%") -> str:
    if figure["estimate"] is None:
        return "none, since no game finished"
    if figure["low"] is None:
        return f"{figure['estimate']:{form}} (too few games for an interval)"
    moving = "" if figure.get("settled", True) else ", not settled"
    estimate, low, high = (format(figure[key], form) for key in ("estimate", "low", "high"))
    return f"{estimate} (95% interval {low} to {high}){moving}"
