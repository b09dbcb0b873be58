"""What a game keeps while it is played: zones, variables, and the room for them."""

from typing import Literal

from attrs import field, frozen

from tcgkit.ruleset.model.decks import Entry
from tcgkit.ruleset.model.parts import Code, Part

Visibility = Literal["all", "owner", "team", "others", "nobody"]


@frozen(kw_only=True)
class Fill(Part):
    """`count` copies of every card of which `each` is true. In both, `it` is the card."""

    each: Code
    count: Code = field(default=Code("1"))


@frozen(kw_only=True)
class Zone(Part):
    """A pile, or a grid of slots. Each player has one unless it is shared."""

    visible: Visibility = "all"
    shared: bool = False
    grid: tuple[Code, Code] | None = None  # rows and columns: each a number or a parameter's name
    holds: Code | None = None  # what is true of any hidden card here
    quiet: bool = False  # it is not worth showing, so boards leave it out
    drawn: Literal["usually", "pile", "row", "middle"] = "usually"  # how the table lays it out
    start: tuple[Entry, ...] = ()
    fill: Fill | None = None  # how `start` is worked out, again after each variant or setting

    @property
    def is_private(self) -> bool:
        """Whether its holder sees into it and their opponents don't, as with a hand."""
        return self.visible in ("owner", "team")


@frozen(kw_only=True)
class Variable(Part):
    """A value that play changes, on each card, on each player or on the game."""

    type: str = ""  # left empty, the type of `start`
    start: Code | None = None
    min: Code | None = None
    max: Code | None = None
    reset: Literal["never", "turn"] = "never"
    keep: bool = False  # a card's value survives a change of zone
    quiet: bool = False  # it is left off the board, and its changes out of transcripts
    sideways: bool = False  # a card is drawn turned while this is set
    visible: Visibility = "all"


@frozen(kw_only=True)
class Limits(Part):
    """Where a game is capped, and the room that its state needs."""

    turns: int = 200
    steps: int = 20_000
    tokens: int = 128
    stack: int = 48
    boosts: int = 48
    options: int = 0
    lists: int = 0
    abilities: int = 0
