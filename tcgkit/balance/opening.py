"""The few sentences that open a report, as a designer would say them aloud."""

from collections.abc import Iterator, Sequence

from tcgkit.balance.claims import Claim
from tcgkit.balance.study import Study
from tcgkit.stats.verdicts import FINE, PROBLEM

_MOST_PROBLEMS = 4
_PARTS = (
    (0.05, "next to nothing"),
    (0.15, "about a tenth"),
    (0.225, "about a fifth"),
    (0.29, "about a quarter"),
    (0.37, "about a third"),
    (0.45, "about two fifths"),
    (0.55, "about half"),
    (0.63, "about three fifths"),
    (0.71, "about two thirds"),
    (0.775, "about three quarters"),
    (0.85, "about four fifths"),
    (1.01, "nearly all"),
)
_WIDEST_LUCK = 0.12
"""With a wider margin, the deal's part isn't known well enough to be put in words."""
_NUMBERS = ("", "One", "Two", "Three", "Four")


def opening(study: Study, claims: Sequence[Claim]) -> list[str]:
    """What is wrong, and then what is right and what a game is like."""
    problems = [each for each in claims if each.judgement.verdict == PROBLEM]
    wrong = [each.said or each.sentence for each in problems[:_MOST_PROBLEMS]]
    if more := len(problems) - len(wrong):
        wrong.append(f"{_NUMBERS[more]} more {'problem is' if more == 1 else 'problems are'} listed below.")
    if not problems:
        is_open = any(each.judgement.verdict != FINE for each in claims)
        wrong = [
            "Nothing is clearly wrong, but these games leave questions open."
            if is_open
            else "Nothing is wrong in what was measured."
        ]
    right = dict.fromkeys(x.cleared for x in claims if x.judgement.verdict == FINE and x.field is study.main)
    rest = [*filter(None, right), *_character(study, {each.topic for each in problems[:_MOST_PROBLEMS]})]
    return [" ".join(sentences) for sentences in (wrong, rest) if sentences]


def _character(study: Study, told: set[str]) -> Iterator[str]:
    turns, luck = study.main.measured.estimate("mean_turns"), study.luck.share
    if turns.count and turns.settled:
        count = round(turns.estimate)
        yield f"A game lasts {'' if turns.constant else 'about '}{count:,} turn{'s' * (count != 1)}."
    if luck.count and luck.margin < _WIDEST_LUCK and "luck" not in told:
        yield f"The deal decides {next(x for most, x in _PARTS if luck.estimate < most)} of the result."
