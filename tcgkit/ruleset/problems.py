"""Mistakes in a designer's files: where they are, and what was probably meant."""

import difflib
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from attrs import frozen
from rapidfuzz import fuzz, process

from tcgkit.ruleset.limits import MAX_PROBLEMS

_LIKELY = 8
_LISTED = 12
A_SLIP = 0.8
"""How alike two names are when one is the other mistyped, rather than merely the nearest."""


@frozen
class Place:
    """A line of a file, or a cell of a sheet."""

    file: str = ""
    line: int = 0
    cell: str = ""

    def below(self, lines: int) -> "Place":
        """The place some lines further down. A cell is one place however many lines it holds."""
        return self if self.cell or not self.line else Place(self.file, self.line + lines)

    def __str__(self) -> str:
        line = f":{self.line}" if self.line else ""
        cell = f" (cell {self.cell})" if self.cell else ""
        return f"{self.file}{line}{cell}"


@frozen
class Problem:
    """One mistake or warning."""

    place: Place
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place.file else self.cause


class InputError(ValueError):
    """Bad input, with every problem that was found in it."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = tuple(dict.fromkeys(problems))

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def mistake(cause: str, place: Place | None = None) -> InputError:
    """The error for a single problem."""
    return InputError(Problem(place or Place(), cause))


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """The cause to give for a name that doesn't exist, with the nearest one that does."""
    names = list(dict.fromkeys(known))
    cause = f"unknown {what} '{name}'"
    if meant := nearest(name, names):
        return f"{cause}; did you mean '{meant}'?"
    return f"{cause}; choose from {listed(sorted(names))}" if names else f"{cause}; there are none"


def nearest(name: str, known: Iterable[str], likeness: float = 0.5) -> str | None:
    """The known name that is most like this one, if any is so alike, from 0 to 1."""
    names = {each.casefold(): each for each in known}
    typed = unicodedata.normalize("NFKC", name).casefold()
    # difflib ranks as people would, but is too slow to go through every name.
    likely = [each for each, _, _ in process.extract(typed, list(names), scorer=fuzz.ratio, limit=_LIKELY)]
    return next((names[each] for each in difflib.get_close_matches(typed, likely, 1, likeness)), None)


def listed(items: Iterable[str]) -> str:
    """The first few of some things, for a message."""
    shown = list(islice(items, _LISTED + 1))
    return ", ".join(shown[:_LISTED] + ["..."] * (len(shown) > _LISTED))


def counted(count: int, noun: str) -> str:
    """Such as `1 card` or `1,200 cards`."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


class TooManyProblems(InputError):
    """Reading was given up, since the rest would only be more of the same."""


class Log:
    """The problems found so far, to be raised together, and what `check` has to say besides."""

    def __init__(self) -> None:
        self.problems: dict[Problem, None] = {}
        # Things already reported, as (section, name), so that one mistake doesn't give a train of others.
        # A section that could not be read at all has an empty name.
        self.spoiled: set[tuple[str, str]] = set()
        self.warnings: list[Problem] = []
        self.read: dict[tuple[Path, str], list[str]] = {}  # by file and tab, what it gave and how

    def __len__(self) -> int:
        return len(self.problems)

    def add(self, place: Place, cause: str) -> None:
        """Note a problem and go on."""
        self.problems[Problem(place, cause)] = None
        if len(self.problems) > MAX_PROBLEMS:
            *first, _ = self.problems
            raise TooManyProblems(
                *first, Problem(Place(place.file), f"stopped after {MAX_PROBLEMS} problems")
            )

    def warn(self, place: Place, cause: str) -> None:
        """Note something that loads, but perhaps not as it was meant."""
        self.warnings.append(Problem(place, cause))

    def reading(self, path: Path, tab: str = "", *facts: str) -> list[str]:
        """Note that a file is read, and give the list of what there is to say of it."""
        self.read[path, tab] = said = list(facts)
        return said

    @contextmanager
    def catching(self, place: Place | None = None) -> Iterator[None]:
        """Note an InputError from the block instead of raising it. Problems without a place get `place`."""
        try:
            yield
        except TooManyProblems:
            raise
        except InputError as error:
            for problem in error.problems:
                self.add(place if place and not problem.place.file else problem.place, problem.cause)

    def error(self) -> InputError:
        """Every problem noted, file by file and line by line."""
        files = list(dict.fromkeys(problem.place.file for problem in self.problems))
        return InputError(*sorted(self.problems, key=lambda p: (files.index(p.place.file), p.place.line)))

    def finish(self) -> None:
        """Raise the problems, if there are any."""
        if self.problems:
            raise self.error()
