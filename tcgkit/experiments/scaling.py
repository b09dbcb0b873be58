"""How a game fares at one number of players, in a sentence."""

from tcgkit.arena.tolerances import seat_band, tolerances
from tcgkit.experiments.levels import Levels
from tcgkit.ruleset import Ruleset
from tcgkit.stats.metrics import seat_metrics
from tcgkit.stats.seats import fair_share
from tcgkit.stats.verdicts import FINE, PROBLEM, judge


def scaling_text(ruleset: Ruleset, found: Levels) -> str:
    """The length, and the verdict that a report would give on the seats or on the difficulty."""
    count, band = ruleset.player_count, seat_band(ruleset, tolerances(ruleset))
    opening = f"With {count} player{'s' * (count > 1)}, a game lasts {found['mean_turns'].estimate:.1f} turns"
    names = seat_metrics(ruleset) or ["win_rate"]
    judged = dict(zip(names, judge([found[name] for name in names], band), strict=True))
    name = max(names, key=lambda each: (judged[each].verdict == PROBLEM, band.beyond(found[each].estimate)))
    score, verdicts = found[name].estimate, {each.verdict for each in judged.values()}
    if ruleset.cooperative:
        words = {FINE: "as it should be", PROBLEM: "too easy" if score > band.high else "too hard"}
        verdict = words.get(judged[name].verdict, judged[name].label)
        aim = f"{band.low:.0%} to {band.high:.0%}"
        return f"{opening}, and {score:.0%} are won against an aim of {aim}: {verdict}."
    if verdicts == {FINE}:
        return f"{opening}, and the seats are fair."
    verdict = "aren't fair" if PROBLEM in verdicts else "may or may not be fair"
    seat = f"the {name.removesuffix('_score')} scores {score:.1%}"
    return f"{opening}, and the seats {verdict}: {seat}, where a fair share is {fair_share(ruleset):.1%}."
