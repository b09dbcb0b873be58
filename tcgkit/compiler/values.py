"""What an expression compiles to: a typed piece of kernel code, or a sequence that can be looped over."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from attrs import frozen

NUMBER = "number"
FLAG = "flag"
CARD = "card"
PLAYER = "player"
THING = "thing"  # a card or a player
KIND = "kind"  # a card as printed, rather than a copy in play
ZONE = "zone"
ZONES = "zone of either player"
SLOT = "slot"
TEXT = "text"
PATTERN = "pattern"
CARD_TYPE = "type"
STEP = "step"
NONE = "none"
SET_OF = "set of "

PLAIN_TYPES = (NUMBER, FLAG, CARD, PLAYER, THING, KIND, ZONE, SLOT, TEXT)
THINGS = (CARD, PLAYER, THING)


def unify(one: str, other: str) -> str | None:
    """The type that holds values of both, if there is one."""
    if one == other:
        return one
    if {one, other} == {NUMBER, FLAG}:
        return NUMBER
    if NONE in (one, other):
        real = other if one == NONE else one
        return None if real in (NUMBER, FLAG) else real
    return THING if one in THINGS and other in THINGS else None


class Block:
    """Lines of kernel code being written."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._depth = 0
        self._marks: list[int] = []

    def add(self, *lines: str) -> None:
        self.lines.extend("    " * self._depth + line for line in lines)

    def mark(self) -> Callable[[str], None]:
        """A way to add a line at this point later on."""
        index, indent = len(self._marks), "    " * self._depth
        self._marks.append(len(self.lines))

        def insert(line: str) -> None:
            self.lines.insert(self._marks[index], indent + line)
            self._marks[index:] = [position + 1 for position in self._marks[index:]]

        return insert

    @contextmanager
    def under(self, heading: str) -> Iterator[None]:
        self.add(f"{heading}:")
        self._depth += 1
        length = len(self.lines)
        yield
        if len(self.lines) == length:
            self.add("pass")
        self._depth -= 1


@frozen
class Value:
    """One integer. Code that isn't `pure` asks, draws or changes something, so it must run exactly once."""

    code: str
    type: str
    pure: bool = True


Visit = Callable[[str], None]


@frozen
class Sequence:
    """Values that are never stored unless they must be: `loop` writes the code that visits each."""

    type: str
    loop: Callable[[Block, Visit], None]
    room: int = 0  # a bound on its length, if it can be longer than the cards in play
    size: str = ""  # code for its length, where that needs no loop
    contains: Callable[[str], str] | None = None
    zone: str = ""  # code for the zone, if it is exactly one zone's cards
    grid: str = ""  # code for the zone, if it is exactly one grid's slots
    stored: str = ""  # code for the list, if it is one
    sifted: "tuple[Sequence, Callable[[str], str]] | None" = None  # the sequence and test that it filters
    unordered: "Sequence | None" = None  # the same items in an order that doesn't depend on the turn
    nth: Callable[[str], str] | None = None  # code for the item at an index below `size`
    parts: "tuple[Sequence, ...]" = ()  # those that it joins
    is_pool: bool = False
    is_players: bool = False
    steady: bool = False  # one loop, which no effect can disturb


Result = Value | Sequence
