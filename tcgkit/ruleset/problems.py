"""Mistakes in a designer's files: where they are, and what was probably meant."""

import difflib
from collections.abc import Iterable

from attrs import frozen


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
    names = {each.casefold(): each for each in known}
    cause = f"unknown {what} '{name}'"
    if nearest := difflib.get_close_matches(name.casefold(), names, n=1, cutoff=0.5):
        return f"{cause}; did you mean '{names[nearest[0]]}'?"
    if not names:
        return f"{cause}; there are none"
    shown = sorted(names.values())
    return f"{cause}; choose from {', '.join(shown[:12])}{', ...' if len(shown) > 12 else ''}"
