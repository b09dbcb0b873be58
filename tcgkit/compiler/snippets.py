"""Pieces of kernel code that carry their facts, and the way to put them together."""

import functools
import string
from collections.abc import Callable, Iterable, Mapping

from attrs import frozen

from tcgkit.compiler.facts import Aspect, Binds, Calls, Fact, Facts, Local, Reads


@frozen
class Hoistable:
    """A read that gives the same on every round of a loop, unless it names the loop's item."""

    read: "Snippet"


@frozen(eq=False)
class Snippet:
    """Text and facts, mixed. Two snippets are equal if their text is, and one without text is false."""

    parts: tuple[str | Hoistable | Fact, ...] = ()

    def _flat(self) -> tuple[str | Hoistable | Fact, ...]:
        return self.hoisting(lambda read: read).parts if Hoistable in map(type, self.parts) else self.parts

    def written(self, renamed: Mapping[str, str]) -> str:
        """The text, with other names for some variables."""
        return "".join(
            x if isinstance(x, str) else renamed.get(x.name, x.name)
            for x in self._flat()
            if isinstance(x, (str, Local))
        )

    @functools.cached_property
    def text(self) -> str:
        return self.written({})

    @property
    def facts(self) -> Facts:
        return Facts(part for part in self._flat() if not isinstance(part, (str, Hoistable)))

    def noting(self, *facts: Fact) -> "Snippet":
        return Snippet((*self.parts, *facts))

    def bound(self) -> "Snippet":
        """A variable, at the point where it gets a value."""
        return self.noting(Binds(self.text))

    def hoisting(self, hoist: Callable[["Snippet"], "Snippet"]) -> "Snippet":
        """With each hoistable read replaced by what `hoist` makes of it."""
        pieces = (hoist(x.read).parts if isinstance(x, Hoistable) else (x,) for x in self.parts)
        return Snippet(tuple(part for piece in pieces for part in piece))

    def __bool__(self) -> bool:
        return bool(self.parts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Snippet) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __format__(self, _: str) -> str:
        raise TypeError("an f-string would lose this code's facts; use snip()")


Piece = Snippet | str | int
"""Plain text has no facts, so it must name no variable, and read nothing that a kept answer depends on."""


@functools.lru_cache(maxsize=4096)
def _fields(template: str) -> list[tuple[str, int | None]]:
    parsed = enumerate(string.Formatter().parse(template))
    return [(text, None if name is None else int(name or index)) for index, (text, name, _, _) in parsed]


def _parts(piece: Piece) -> tuple[str | Hoistable | Fact, ...]:
    return piece.parts if isinstance(piece, Snippet) else (str(piece),)


def snip(template: Piece, *pieces: Piece) -> Snippet:
    """`template.format(*pieces)`, with the pieces' facts."""
    if not pieces or not isinstance(template, str):
        return Snippet(_parts(template))
    parts: list[str | Hoistable | Fact] = []
    for text, index in _fields(template):
        parts += (text,) if index is None else (text, *_parts(pieces[index]))
    return Snippet(tuple(parts))


def join(separator: str, pieces: Iterable[Piece]) -> Snippet:
    return Snippet(tuple(part for piece in pieces for part in (separator, *_parts(piece)))[1:])


def invoke(function: Piece, *arguments: Piece) -> Snippet:
    return snip("{}({})", function, join(", ", arguments))


def all_of(tests: Iterable[Piece]) -> Snippet:
    return join(" and ", (snip("({})", each) for each in tests))


def foe_of(player: Snippet) -> Snippet:
    """In a game for two."""
    return snip("(EVERYONE - {})", player)


def variable(name: str) -> Snippet:
    return Snippet((Local(name),))


def written_later(function: str) -> Snippet:
    """The name of a function that the compiler has yet to write."""
    return snip(function).noting(Calls(function))


EMPTY = Snippet()
ME = variable("me")
SOURCE = variable("source")
ABILITY = variable("ability")
BEGAN = variable("began")
CONTEXT = {each.text for each in (ME, SOURCE, ABILITY, BEGAN)}
ACTIVE = snip("S[ACTIVE]").noting(Reads(Aspect.TURN))
STILL_IN = snip("still_in()").noting(Reads(Aspect.SEATING))
