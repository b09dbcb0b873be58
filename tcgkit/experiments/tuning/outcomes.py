"""What a patch did to each figure that a tuning watches, and the same in a designer's words."""

from collections.abc import Sequence

from attrs import frozen

from tcgkit.experiments.levels import Levels
from tcgkit.experiments.targets import MET, MISSED, Target
from tcgkit.experiments.tuning.aims import LENGTH, Aims
from tcgkit.experiments.wording import amount
from tcgkit.ruleset import SEAT_NAMES
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.metrics import DECK, MATCHUP
from tcgkit.stats.verdicts import UNSETTLED

_MOST_TOLD = 4
_PHRASES = {
    **{f"{seat}_score": f"the {seat} player's score" for seat in SEAT_NAMES},
    "win_rate": "the share of games won",
    "draw_rate": "the share of draws",
    "unfinished_rate": "the share of unfinished games",
    "mean_turns": "the number of turns",
}

MENDED, MAYBE_MENDED = "It mends", "It may mend"
NARROWED, MAYBE_ONLY_NARROWED = "It narrows, but doesn't mend,", "It narrows, but isn't shown to mend,"
MAYBE_NARROWED = "It may narrow"
UNMENDED, MAYBE_UNMENDED = "It doesn't mend", "It isn't shown to mend"
WORSE, MAYBE_WORSE, ALTERED = "It makes worse", "It may make worse", "It also changes"
_HELPED = MENDED, NARROWED, MAYBE_ONLY_NARROWED
_MAYBE_HELPED = MAYBE_MENDED, MAYBE_NARROWED
_OPEN = (*_MAYBE_HELPED, MAYBE_ONLY_NARROWED, MAYBE_UNMENDED, MAYBE_WORSE)
_ORDER = (
    *(MENDED, MAYBE_MENDED, NARROWED, MAYBE_ONLY_NARROWED, MAYBE_NARROWED),
    *(UNMENDED, MAYBE_UNMENDED, WORSE, MAYBE_WORSE, ALTERED),
)


@frozen
class Effects:
    """`fates` has what became of each figure that was off or has strayed, as the opening of its sentence.

    A fate is firm only if the figure has settled and its whole interval bears it out.
    """

    before: Levels
    after: Levels
    fates: dict[Target, str]

    @staticmethod
    def of(aims: Aims, after: Levels) -> "Effects":
        nearer, further = aims.moved(after)
        ways = dict.fromkeys(nearer, -1) | dict.fromkeys(further, 1)
        fates = {each: _fate(aims, each, each.of(after), ways.get(each, 0)) for each in aims.every}
        return Effects(aims.before, after, {each: fate for each, fate in fates.items() if fate})

    def having(self, *fates: str) -> list[Target]:
        return [each for each, fate in self.fates.items() if fate in fates]

    @property
    def mended(self) -> list[Target]:
        return self.having(MENDED)

    @property
    def unmended(self) -> list[Target]:
        """Those that were off, and surely still are."""
        was_off = (each for each in self.fates if each.is_off(each.of(self.before)))
        return [each for each in was_off if each.verdict(each.of(self.after)) == MISSED]

    @property
    def worse(self) -> list[Target]:
        return self.having(WORSE, ALTERED)

    @property
    def undecided(self) -> list[Target]:
        """Those of which it can't be said whether they are mended, or whether they are worse."""
        return self.having(*_OPEN)

    @property
    def helps(self) -> bool:
        return bool(self.having(*_HELPED))

    @property
    def may_help(self) -> bool:
        return bool(self.having(*_HELPED, *_MAYBE_HELPED))

    def lines(self) -> list[str]:
        lines = [f"{fate} {self.told(targets)}." for fate in _ORDER if (targets := self.having(fate))]
        is_harmless = not self.having(WORSE, MAYBE_WORSE)
        return lines + ["Nothing that was measured is shown to be worse."] * is_harmless

    def told(self, targets: Sequence[Target]) -> str:
        """Some figures in a sentence, each before the patch and after."""
        parts = [f"{_phrase(each)} ({self._amounts(each)})" for each in targets[:_MOST_TOLD]]
        parts += [f"{len(targets) - _MOST_TOLD} more"] if len(targets) > _MOST_TOLD else []
        return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))

    def _amounts(self, target: Target) -> str:
        old, new = (amount(target.of(side).estimate, target.is_rate) for side in (self.before, self.after))
        text = new if self.after is self.before else f"from {old} to {new}"
        return text if target.of(self.after).settled else f"{text}, {UNSETTLED}"


def _fate(aims: Aims, target: Target, new: Estimate, way: int) -> str:
    """`way` is -1 if it came nearer the middle of its band by more than luck, and 1 if it strayed."""
    old, verdict = target.of(aims.before), target.verdict(new)
    was_off, is_off, is_steady = target.is_off(old), target.is_off(new), old.settled and new.settled
    if was_off and not is_off:
        if target not in aims.wanted:
            return ""
        return MENDED if verdict == MET else MAYBE_MENDED
    if way > 0 and not is_off:
        if target in aims.wanted:  # Anywhere within a target will do.
            return ""
        # A game that is longer or shorter within its bounds is different, and neither better nor worse.
        if target.key == LENGTH:
            return ALTERED if is_steady else ""
    if (way > 0 and is_steady) or (verdict == MISSED and target.verdict(old) == MET):
        return WORSE
    growth = target.band.beyond(new.estimate) - target.band.beyond(old.estimate)
    if way > 0 or (is_off and (not was_off or growth > aims.changes[target.name])):
        return MAYBE_WORSE
    if not is_off:
        return ""
    if way < 0 and is_steady:
        return NARROWED if verdict == MISSED else MAYBE_ONLY_NARROWED
    if way < 0:
        return MAYBE_NARROWED
    return UNMENDED if verdict == MISSED else MAYBE_UNMENDED


def _phrase(target: Target) -> str:
    kind, *names = target.key
    if names and kind in (DECK, MATCHUP):
        return (
            f"{names[0]}'s {'lead' if target.is_lead else 'score'}"
            if kind == DECK
            else " against ".join(names)
        )
    return _PHRASES.get(kind, kind)
