"""What an expression compiles to: a typed piece of kernel code, or a sequence that can be looped over."""

import ast
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from attrs import evolve, frozen

from tcgkit.compiler.catalog import NO_VALUE
from tcgkit.compiler.facts import ANYWHERE, Facts, Piles, Trait
from tcgkit.compiler.snippets import EMPTY, Piece, Snippet, join, snip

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
NONE = NO_VALUE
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
        self.lines: list[Snippet] = []
        self._depth = 0
        self._marks: list[int] = []

    @property
    def facts(self) -> Facts:
        return join("", self.lines).facts

    def add(self, *lines: Piece) -> None:
        self.lines.extend(Snippet(("    " * self._depth, *snip(line).parts)) for line in lines)

    def write(self, template: str, *pieces: Piece) -> None:
        self.add(snip(template, *pieces))

    def let(self, variable: Snippet, template: Piece, *pieces: Piece) -> None:
        self.write("{} = {}", variable.bound(), snip(template, *pieces))

    def mark(self) -> Callable[[Snippet, Piece], None]:
        """A way to give a variable its value at this point, later on."""
        index, indent = len(self._marks), "    " * self._depth
        self._marks.append(len(self.lines))

        def insert(variable: Snippet, value: Piece) -> None:
            self.lines.insert(self._marks[index], snip("{}{} = {}", indent, variable.bound(), value))
            self._marks[index:] = [position + 1 for position in self._marks[index:]]

        return insert

    @contextmanager
    def under(self, template: Piece, *pieces: Piece) -> Iterator[None]:
        self.write("{}:", snip(template, *pieces))
        self._depth += 1
        length = len(self.lines)
        yield
        if len(self.lines) == length:
            self.add("pass")
        self._depth -= 1

    def loop(self, template: str, *pieces: Piece) -> AbstractContextManager[None]:
        return self.under(snip(template, *pieces).noting(Trait.COSTLY))


@frozen
class Value:
    """One integer.

    `piles` are those that a zone may be, or that a card or a slot was found in. A `wide` number may not fit
    in 32 bits, so it has to be checked before it is kept.
    """

    code: Snippet
    type: str
    piles: Piles = ANYWHERE
    wide: bool = False
    present: bool = False  # it is being visited in its zone, so it can't have left
    reading: ast.expr | None = None  # of a name: the read of hidden cards that would still give its value
    guard: Snippet = EMPTY  # of a name: see `secrecy.holding`
    lot: Snippet = EMPTY  # of a name: the number of the lot that gave this kind
    is_told: bool = False  # of a name: it holds a choice of which all were told

    @property
    def pure(self) -> bool:
        """Whether it may run any number of times: it asks, draws and changes nothing."""
        return Trait.ACTS not in self.code.facts

    def within(self, template: str, *pieces: Piece) -> "Value":
        """The same, with other code around it: its own is the template's first field."""
        return evolve(self, code=snip(template, self.code, *pieces), lot=EMPTY)


Visit = Callable[[Snippet], None]
OfItem = Callable[[Snippet], Snippet]


@frozen
class Sequence:
    """Values that are never stored unless they must be: `loop` writes the code that visits each."""

    type: str
    loop: Callable[[Block, Visit], None]
    piles: Piles = ANYWHERE  # those that its items may be, or be in
    room: int = 0  # a bound on its length, if it can be longer than the cards in play
    size: Snippet = EMPTY  # its length, where that needs no loop
    contains: OfItem | None = None
    zone: Snippet = EMPTY  # the zone, if it is exactly one zone's cards
    grid: Snippet = EMPTY  # the zone, if it is exactly one grid's slots
    stored: Snippet = EMPTY  # the list, if it is one
    sifted: "tuple[Sequence, OfItem] | None" = None  # the sequence and test that it filters
    unordered: "Sequence | None" = None  # the same items in an order that doesn't depend on the turn
    nth: OfItem | None = None  # the item at an index below `size`
    parts: "tuple[Sequence, ...]" = ()  # those that it joins
    as_sifted: "Sequence | None" = None  # the same items as a filter of a zone, where `loop` is a shortcut
    narrowed: "Callable[[OfItem], Sequence | None] | None" = None  # a quick way to those that pass a test
    leading: "tuple[Sequence, Snippet] | None" = None  # the sequence whose start it is, and the count
    reading: ast.expr | None = None  # as for a value
    is_pool: bool = False
    is_players: bool = False
    steady: bool = False  # one loop, which no effect can disturb

    def item(self, code: Snippet) -> Value:
        return Value(code, self.type, self.piles)


Result = Value | Sequence


def piles_of(*results: Result) -> Piles:
    return tuple(dict.fromkeys(pile for each in results for pile in each.piles))
