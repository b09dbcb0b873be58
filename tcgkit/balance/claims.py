"""A claim: something that a report could put on top of its page."""

from collections.abc import Callable, Sequence
from typing import Literal

from attrs import frozen

from tcgkit.arena.arenas import Arena
from tcgkit.balance.examples import Example
from tcgkit.balance.fields import Field
from tcgkit.balance.fixes import Fix
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.verdicts import FINE, PROBLEM, UNDECIDED, Judgement

Unit = Literal["share", "points", "turns"]


@frozen(eq=False)
class Claim:
    """A judged figure, with its `sentence`."""

    topic: str
    subject: str
    sentence: str
    judgement: Judgement
    unit: Unit
    field: Field
    example: Example | None = None
    setting: str | None = None
    """A fix to try, as `--try` takes it."""
    again: Callable[[], Estimate] | None = None
    """Measures the same figure with `search`."""
    under: Callable[[Arena], Estimate] | None = None
    """Measures the same figure in the field's arena under other rules, to test a fix."""
    said: str = ""
    """If it is a problem, how a designer would say it aloud."""
    cards: tuple[str, ...] = ()
    """Those that are shown with their text."""
    more: int = 0
    """How many like findings it stands for, beside itself."""
    cleared: str = ""
    """If it is fine, how a designer would say that, if at all."""
    seek: Callable[[], Fix | None] | None = None
    """Looks for a fix by playing, where no `setting` is known."""
    figure_is: str = ""
    """What the figure measures, if the sentence doesn't say."""
    open_because: str = ""
    """Why it is undecided, if that isn't for its interval."""

    @property
    def is_off(self) -> bool:
        """Whether its estimate lies outside what is fine."""
        return bool(self.judgement.band.side(self.judgement.figure.estimate))


def urgency(judged: Judgement) -> tuple[int, float]:
    """Sorts problems, then open questions, then what is fine; each by its size in tolerances."""
    return (PROBLEM, UNDECIDED, FINE).index(judged.verdict), -judged.band.size(judged.figure.estimate)


def joined(names: Sequence[str], most: int = 3, word: str = "and") -> str:
    """Some names in a sentence."""
    shown = names if len(names) <= most + 1 else [*names[:most], f"{len(names) - most} more"]
    return f"{', '.join(shown[:-1])} {word} {shown[-1]}" if len(shown) > 1 else shown[0]


def capital(sentence: str) -> str:
    return sentence[0].upper() + sentence[1:]
