"""Cards, and what may be printed on them."""

from typing import Literal

from attrs import Factory, frozen

from tcgkit.ruleset.model.parts import Code, Part

StatValue = bool | int | str | tuple[str, ...]


@frozen(kw_only=True)
class Stat(Part):
    """A value printed on cards. `type` is number, flag, text, pattern or an enum's name."""

    type: str = "number"
    many: bool = False  # any number of an enum's values
    quiet: bool = False  # it is for the rules alone, and left off the board and printed cards


@frozen(kw_only=True)
class CardType(Part):
    """The stats that cards of a type must have and may have, and the zones where their abilities work."""

    stats: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()
    active_in: tuple[str, ...] = ()
    colour: str = ""
    back: str = ""  # a colour or a picture


@frozen(kw_only=True)
class Keyword(Part):
    """A word on a card, with an optional number, that rules can test or that stands for abilities."""

    effect: Code | None = None


@frozen(kw_only=True)
class AbilityKind(Part):
    """A kind of activated ability: a heading that card effects may use, and that steps may offer."""

    active_in: tuple[str, ...] = ()
    when: Code | None = None
    cost: Code | None = None
    once: Literal["turn", "stay"] | None = None
    before: Code | None = None
    after: Code | None = None


@frozen(kw_only=True)
class FaceCell(Part):
    """Something of how a card looks, as it is written."""

    text: str


@frozen(kw_only=True)
class Card(Part):
    """One card. `effect` is what the engine runs and `text` is prose for people.

    An empty `effect` says that the text needs none.
    """

    type: str
    stats: dict[str, StatValue] = Factory(dict)
    effect: Code | None = None
    text: str = ""
    notes: dict[str, str] = Factory(dict)  # a sheet's other columns
    face: dict[str, FaceCell] = Factory(dict)  # by field: art, colour and the like
