"""The few findings that go on top of a report, each with its fix and its check by `search`."""

from typing import Literal

from attrs import frozen

from tcgkit import progress
from tcgkit.balance import fixes
from tcgkit.balance.candidates import candidates
from tcgkit.balance.claims import Claim, urgency
from tcgkit.balance.fixes import Fix
from tcgkit.balance.study import Study
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.verdicts import Judgement

MOST_FINDINGS = 8
Agreement = Literal["agrees", "disagrees", "inconclusive", "not checked"]


@frozen
class Finding:
    """A claim, with a change that may mend it, and the same figure as `search` measures it."""

    claim: Claim
    fix: Fix | None = None
    by_search: Estimate | None = None

    @property
    def agreement(self) -> Agreement:
        return agreement(self.claim.judgement, self.by_search) if self.by_search else "not checked"


def findings(study: Study) -> list[Finding]:
    """The most urgent claims."""
    ranked = sorted(candidates(study), key=_rank)
    # Every designer asks about the seats, or how hard the game is, so that finding always has a place.
    seat = [x for x in ranked if x.topic in ("seat", "difficulty") and x.field is study.main]
    others = [each for each in ranked if each not in seat]
    chosen = sorted(seat + others[: MOST_FINDINGS - len(seat)], key=_rank)
    return [_completed(study, x) for x in progress.each(chosen, 1, lambda x: f"Looking into {x.subject}")]


def _completed(study: Study, claim: Claim) -> Finding:
    fix = None
    band, figure = claim.judgement.band, claim.judgement.figure
    if claim.is_off and band.side(figure.low) == band.side(figure.high):
        with progress.stage("", 0.1):
            fix = Fix(claim.setting) if claim.setting else claim.seek() if claim.seek else None
    if fix and claim.under and study.brief.thorough:
        with progress.stage(f"testing {fix.setting}", 0.5):
            fix = fixes.tested(claim.field.arena, fix, claim.under)
    return Finding(claim, fix, claim.again() if claim.again and study.brief.checks else None)


def agreement(judged: Judgement, second: Estimate) -> Agreement:
    """Whether a second bot's figure bears a verdict out. Its games are few, so it often can't tell."""
    band, first = judged.band, judged.figure
    if not second.count:
        return "inconclusive"
    side, gap = band.side(first.estimate), second.less(first)
    if band.side(second.estimate) != side:
        return "disagrees" if gap.low > 0 or gap.high < 0 else "inconclusive"
    # To agree, its interval must be on the same side too: within the band, or wholly past the band's middle.
    if side and abs(band.high - band.low) < float("inf"):
        middle = (band.low + band.high) / 2
        return "agrees" if (second.low > middle if side > 0 else second.high < middle) else "inconclusive"
    return "agrees" if band.side(second.low) == band.side(second.high) else "inconclusive"


def _rank(claim: Claim) -> tuple[int, float]:
    return urgency(claim.judgement)
