"""A finding as a page, a terminal and `summary.json` tell it."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from attrs import frozen

from tcgkit.balance.findings import Finding
from tcgkit.balance.study import Study
from tcgkit.display import pages
from tcgkit.outputs import command_line
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.verdicts import UNDECIDED, Band

_WRITTEN: dict[str, Callable[[float], str]] = {
    "share": pages.percent,
    "points": pages.points,
    "turns": pages.number,
}
_MOST_GAMES_NAMED = 10_000_000
_MOST_DECKS_NAMED = 16


@frozen
class Headline:
    """One finding in words. `evidence` is its interval and tolerance, and `replay` a game's page."""

    sentence: str
    verdict: str
    evidence: str
    second_opinion: str
    command: str
    replay: str
    finding: Finding

    @property
    def label(self) -> str:
        """The verdict, or that the figure hasn't settled."""
        return self.finding.claim.judgement.label

    def to_data(self) -> dict[str, Any]:
        claim, found = self.finding.claim, self.finding
        judged = claim.judgement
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
            "command": self.command,
        }


def headline(
    study: Study, finding: Finding, rank: int, source: Sequence[str], decks: Sequence[str]
) -> Headline:
    """`source` is the ruleset and its settings as command-line words, and `decks` any that the user named."""
    claim = finding.claim
    judged, written = claim.judgement, _WRITTEN[claim.unit]
    figure, needed = judged.figure, judged.games_needed
    evidence = f"95% interval {_interval(figure, written)}, from {figure.count:,} games."
    evidence += f" Fine is {_band(judged.band, written)}."
    if not figure.settled:
        evidence += " Play was still moving when the training stopped, so it has no verdict; raise --effort."
    elif judged.withheld:
        evidence += (
            f" The verdict is withheld, since {figure.unfinished:,} unfinished games could overturn it."
        )
    elif judged.verdict == UNDECIDED:
        if needed is None and abs(judged.band.beyond(figure.estimate)) < figure.allowance:
            evidence += " Further training could take it over the line; raise --effort."
        elif needed is None or needed > _MOST_GAMES_NAMED:
            evidence += " It is too near the line to decide."
        else:
            also = ", with --replicates raised in proportion" if study.plan.replicates > 1 else ""
            evidence += f" About {pages.roughly(needed)} more would decide it{also}."
    second = f"Search: {finding.agreement}"
    if finding.by_search and finding.by_search.count:
        second += f", at {_told(finding.by_search, written)} in {finding.by_search.count:,} games"
    second += "."
    if not math.isnan(figure.drift):
        moved = (
            f"{figure.drift:+.1f} turns" if claim.unit == "turns" else f"{pages.points(figure.drift)} points"
        )
        second += f" It moved by {moved} when the training last doubled, and the interval allows for more."

    words = ["tcgkit", "compare", *source, *(("--try", claim.setting) if claim.setting else ("VARIANT",))]
    if claim.field.rows:
        decks = [claim.subject, *(x for x in claim.field.arena.names if x not in claim.field.rows)]
    elif claim.field is not study.main:
        decks = claim.field.arena.names
    words += ["--decks", ",".join(decks[:_MOST_DECKS_NAMED])] if decks else []
    words += [] if study.plan.trained else ["--bots", "random"]
    replay = f"replays/{rank}-{claim.topic.replace(' ', '-')}.html" if claim.example else ""
    return Headline(claim.sentence, judged.verdict, evidence, second, command_line(words), replay, finding)


def _band(band: Band, written: Callable[[float], str]) -> str:
    if math.isinf(band.low):
        return f"up to {written(band.high)}"
    return (
        f"{written(band.low)} or more" if math.isinf(band.high) else pages.span(band.low, band.high, written)
    )


def _interval(figure: Estimate, written: Callable[[float], str]) -> str:
    return (
        f"unknown ({figure.why})"
        if figure.why
        else f"{written(figure.low).removesuffix('%')} to {written(figure.high)}"
    )


def _told(figure: Estimate, written: Callable[[float], str]) -> str:
    return f"{written(figure.estimate)} ({_interval(figure, written)})"
