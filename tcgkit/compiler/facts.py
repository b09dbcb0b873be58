"""What the compiler knows about a piece of kernel code: what it reads, writes, calls and may do.

A fact is stated where its code is written, and travels with that code. Nothing works one out from text.
"""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import Any, Literal, TypeVar

from attrs import field, frozen

from tcgkit.compiler.catalog import Quantity
from tcgkit.ruleset.problems import Place

Role = Literal[
    "action", "ability kind", "card", "check", "definition", "ending", "rule", "step", "verb",
    "card state", "player state", "game state", "player stat", "metric", "zone", "section", "keyword",
]  # fmt: skip


@frozen
class Rule:
    """A named part of a ruleset. The sections `responses`, `void`, `sits_out` and `payoff` are one each."""

    role: Role
    name: str


class Whose(Enum):
    MINE = auto()
    THEIRS = auto()
    ANYONES = auto()


@frozen
class Pile:
    """A zone as a rule names it: `me.hand`, `foe.hand` in a game for two, or anyone's."""

    zone: str
    whose: Whose = Whose.ANYONES


Piles = tuple[Pile, ...]
SOME_PILE = Pile("")
ANYWHERE: Piles = (SOME_PILE,)


@frozen
class Setting:
    """A parameter or a ruling."""

    name: str


@frozen
class Printed:
    """A stat of a card as printed, which no game changes."""

    quantity: Quantity


class Aspect(Enum):
    """The rest of what code can read."""

    STEP = auto()
    TURN = auto()  # its number, or whose it is
    STACK = auto()
    STACK_SIZE = auto()
    SIGHT = auto()  # who knows which card
    USES = auto()  # which abilities are used up
    LIST = auto()  # a list on the heap
    POOL = auto()
    SEATING = auto()  # who is out, and the direction of play. A change spoils every kept answer.
    WINNER = auto()
    FACE = auto()  # which card a card is, in a game where that can change
    SELF = auto()


@frozen
class Reads:
    what: Pile | Quantity | Setting | Printed | Aspect


@frozen
class Writes:
    what: Pile | Quantity


@frozen
class Inspects:
    """The code reads something that tells which card this is, of a card that was found in `pile`."""

    pile: Pile
    attribute: str
    place: Place


@frozen
class Subject:
    """The code names a card and reads which it is, itself or in a definition. `code` is that of the card."""

    code: tuple[Any, ...]
    piles: Piles


@frozen
class SecretRead:
    """The code reads a secret value: the quantity with this index, of the player whose code is `holder`."""

    index: int
    holder: tuple[Any, ...]


@frozen
class Guarded:
    """The code uses a name that may hold something read from a secret. This is the variable of its guard."""

    name: str


@frozen
class Names:
    """The code names a card, or a value of an enum, a card type or the like."""

    type: str
    name: str


@frozen
class Triggers:
    event: str


@frozen
class Consults:
    """The code asks the abilities that listen on a channel."""

    channel: int
    whose: Whose


@frozen
class Local:
    """A variable of the kernel, at a point where the code names it."""

    name: str


@frozen
class Binds:
    """The code gives a variable its value, so it needn't be passed in."""

    name: str


class Trait(Enum):
    ACTS = auto()  # it asks, draws or changes something, so it must run exactly once
    ASKS = auto()
    DRAWS_LOTS = auto()
    BY_LOT = auto()  # it names a kind that was drawn, chosen or read from a card
    SOMETIMES_BY_LOT = auto()
    SECRETIVE = auto()  # it uses a name that has no guard, and may hold something read from a secret
    CREATES = auto()
    REMOVES = auto()
    SIMULTANEOUS = auto()
    RESOLVES = auto()  # it applies the checks, or resolves what waits
    ALLOCATES = auto()  # a list, which lasts until its function returns
    FREES_LISTS = auto()
    MAY_OVERFLOW = auto()
    MAY_DIVIDE_BY_ZERO = auto()
    COSTLY = auto()  # it loops, itself or in a helper
    CHARGED = auto()  # it charges the budget of work for the whole of its function


@frozen
class KernelFunction:
    """`passes_me` says whether it has `me` as a parameter."""

    text: str
    facts: "Facts"
    passes_me: bool


@frozen
class Calls:
    """`function` is left out where it is written later, as the readers of stats are.

    Functions with the same text are merged, so `function` may have other facts than the one of that name.
    """

    name: str
    function: KernelFunction | None = field(default=None, eq=False, repr=False)
    routine: Rule | None = None  # the verb or definition that it is


Fact = (
    Reads
    | Writes
    | Inspects
    | Subject
    | SecretRead
    | Guarded
    | Names
    | Triggers
    | Consults
    | Local
    | Binds
    | Calls
    | Trait
)

F = TypeVar("F", bound=Fact)


class Facts:
    """Facts in the order of their code. One may come more than once."""

    def __init__(self, facts: Iterable[Fact] = ()) -> None:
        self._facts = tuple(facts)

    def __iter__(self) -> Iterator[Fact]:
        return iter(self._facts)

    def __contains__(self, fact: Fact) -> bool:
        return any(each == fact for each in self._facts if type(each) is type(fact))

    def of(self, sort: type[F]) -> list[F]:
        return [each for each in self._facts if isinstance(each, sort)]

    def free_locals(self) -> list[str]:
        """The variables that the code reads and doesn't bind."""
        bound = {each.name for each in self.of(Binds)}
        return [name for name in dict.fromkeys(x.name for x in self.of(Local)) if name not in bound]

    def are_fixed(self) -> bool:
        """Whether the code gives the same throughout a game, and can't fail."""
        return all(
            isinstance(each, Names) or (isinstance(each, Reads) and isinstance(each.what, Setting | Printed))
            for each in self._facts
        )

    def reached(self, *, routines: bool = True) -> "Facts":
        """These, and those of all that the code calls, but for functions that are written later.

        Without `routines`, the ruleset's verbs and definitions are left out too.
        """
        seen: set[int] = set()

        def walk(facts: Facts) -> Iterator[Fact]:
            for each in facts:
                yield each
                callee = each.function if isinstance(each, Calls) and (routines or not each.routine) else None
                if callee and id(callee) not in seen:
                    seen.add(id(callee))
                    yield from walk(callee.facts)

        return Facts(walk(self))
