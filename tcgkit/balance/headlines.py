"""A finding as a page, a terminal and `summary.json` tell it."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from attrs import frozen

from tcgkit.balance import fixes
from tcgkit.balance.claims import Claim
from tcgkit.balance.findings import Finding
from tcgkit.balance.study import Study
from tcgkit.display import pages
from tcgkit.outputs import command_line
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.verdicts import FINE, PROBLEM, UNDECIDED, Band, Judgement, judge

_WRITTEN: dict[str, Callable[[float], str]] = {
    "share": pages.percent,
    "points": pages.points,
    "turns": pages.number,
}
_MOST_GAMES_NAMED = 10_000_000
_MOST_DECKS_NAMED = 16


@frozen
class Headline:
    """One finding in words. `evidence` is its interval and tolerance, and `advice` its fix."""

    sentence: str
    verdict: str
    evidence: str
    second_opinion: str
    advice: str
    command: str
    replay: str
    finding: Finding

    @property
    def label(self) -> str:
        """The verdict, or that the figure hasn't settled."""
        return self.finding.claim.judgement.label

    def to_data(self) -> dict[str, Any]:
        claim, found = self.finding.claim, self.finding
        judged, fix = claim.judgement, found.fix
        return {
            "topic": claim.topic,
            "subject": claim.subject,
            "format": claim.field.arena.name or None,
            "sentence": self.sentence,
            **judged.figure.to_data(),
            "verdict": self.verdict,
            "fine_between": [x if math.isfinite(x) else None for x in (judged.band.low, judged.band.high)],
            "games_needed": judged.games_needed,
            "unfinished": judged.figure.unfinished,
            "search": found.agreement,
            "by_search": found.by_search and found.by_search.to_data(),
            "replay": self.replay or None,
            "command": self.command or None,
            "fix": fix
            and {
                "setting": fix.setting,
                "measured": fix.measured,
                "after": fix.after and fix.after.to_data(),
                "tested": fix.tested,
                "advice": self.advice,
            },
            "more": claim.more,
        }


def headline(
    study: Study, finding: Finding, rank: int, source: Sequence[str], decks: Sequence[str]
) -> Headline:
    """`source` is the ruleset and its settings as command-line words, and `decks` any that the user named."""
    claim = finding.claim
    judged, written = claim.judgement, _WRITTEN[claim.unit]
    figure = judged.figure
    second = f"Search: {finding.agreement}" if finding.by_search else ""
    if finding.by_search and finding.by_search.count:
        second += f", at {_told(finding.by_search, written)} in {finding.by_search.count:,} games"
    second += "." * bool(second)
    if not math.isnan(figure.drift):
        moved = (
            f"{figure.drift:+.1f} turns" if claim.unit == "turns" else f"{pages.points(figure.drift)} points"
        )
        second += f" It moved by {moved} when the training last doubled, and the interval allows for more."
    is_shown = claim.example and claim.is_off
    replay = f"replays/{rank}-{claim.topic.replace(' ', '-')}.html" if is_shown else ""
    advice, command = _advice(finding, written, study.plan.trained), _command(study, finding, source, decks)
    evidence = _evidence(claim, study.plan.replicates)
    return Headline(
        claim.sentence, judged.verdict, evidence, second.strip(), advice, command, replay, finding
    )


def _evidence(claim: Claim, replicates: int) -> str:
    """The interval, the tolerance, and why they give no verdict if they seem to."""
    judged, written, unit = claim.judgement, _WRITTEN[claim.unit], f" {claim.unit}" * (claim.unit != "share")
    figure, band = judged.figure, judged.band
    text = f"{claim.figure_is}: " if claim.figure_is else ""
    text += f"95% interval {_interval(figure, written, unit)}, from {figure.count:,} games."
    text += f" Fine is {_band(band, written, unit)}."
    if not figure.settled:
        return (
            f"{text} Play was still moving when the training stopped, so it has no verdict; raise --effort."
        )
    if judged.withheld:
        return (
            f"{text} The verdict is withheld, since {figure.unfinished:,} unfinished games could overturn it."
        )
    if judged.verdict == UNDECIDED:
        return f"{text} {claim.open_because or _to_decide(judged, replicates)}"
    is_close = {written(figure.low), written(figure.high)} & {written(band.low), written(band.high)}
    return text + " The interval only just clears the line." * bool(is_close and judged.verdict == PROBLEM)


def _to_decide(judged: Judgement, replicates: int) -> str:
    figure, band, needed = judged.figure, judged.band, judged.games_needed
    is_past = figure.count and (figure.low > band.high or figure.high < band.low)
    text = "The interval is past the line, but among so many figures that may be chance. " if is_past else ""
    if needed is None and abs(band.beyond(figure.estimate)) < figure.allowance:
        return f"{text}Further training could take it over the line; raise --effort."
    if needed is None or needed > _MOST_GAMES_NAMED:
        return f"{text}It is too near the line to decide."
    also = ", with --replicates raised in proportion" if replicates > 1 else ""
    return f"{text}About {pages.roughly(needed)} more games would decide it{also}."


def _advice(finding: Finding, written: Callable[[float], str], bots_train: bool) -> str:
    """A fix, with just what was measured of it."""
    fix, judged = finding.fix, finding.claim.judgement
    if not fix:
        return ""
    setting, trial = (
        command_line([fix.setting]),
        "in a short trial" + " without retraining the bots" * bots_train,
    )
    if fix.measured == "use":
        return f"Try {setting}: {trial}, it was used more. What it is then worth wasn't measured."
    if not fix.after or not fix.after.count:
        why = "its test gave no figure" if fix.tested else "no game was played with it"
        return f"Try {setting}. That is a guess: {why}."
    before, after = judged.figure.estimate, fix.after
    if not fix.tested:
        short = ", which is still off" if judged.band.side(after.estimate) else ""
        return f"Try {setting}: {trial}, that made it about {written(after.estimate)}{short}."
    moved, gap = f"from {written(before)} to {_told(after, written)}", after.less(judged.figure)
    is_clear = after.settled and not gap.low <= 0 <= gap.high
    if judge([after], judged.band)[0].verdict == FINE:
        effect = "mends it"
    elif fixes.helps(judged.band, before, after.estimate):
        effect = "helps" if is_clear else "may help"
    else:
        effect = "doesn't help" if is_clear else "isn't shown to help"
    return f"Tested, {setting} {effect}: it goes {moved}."


def _command(study: Study, finding: Finding, source: Sequence[str], decks: Sequence[str]) -> str:
    if not finding.fix:
        return ""
    claim, words = finding.claim, ["tcgkit", "compare", *source, "--try", finding.fix.setting]
    if claim.field.rows:
        decks = [claim.subject, *(x for x in claim.field.arena.names if x not in claim.field.rows)]
    elif claim.field is not study.main:
        decks = claim.field.arena.names
    words += ["--decks", ",".join(decks[:_MOST_DECKS_NAMED])] if decks else []
    return command_line(words + ([] if study.plan.trained else ["--bots", "random"]))


def _band(band: Band, written: Callable[[float], str], unit: str) -> str:
    if math.isinf(band.low):
        return f"up to {written(band.high)}{unit}"
    if math.isinf(band.high):
        return f"{written(band.low)}{unit} or more"
    return f"{written(band.low).removesuffix('%')} to {written(band.high)}{unit}"


def _interval(figure: Estimate, written: Callable[[float], str], unit: str = "") -> str:
    if figure.why:
        return f"unknown ({figure.why})"
    return f"{written(figure.low).removesuffix('%')} to {written(figure.high)}{unit}"


def _told(figure: Estimate, written: Callable[[float], str]) -> str:
    return f"{written(figure.estimate)} ({_interval(figure, written)})"
