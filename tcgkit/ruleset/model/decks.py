"""What players bring: formats, decks and loadouts."""

from attrs import Factory, frozen

from tcgkit.ruleset.model.parts import Code, Part


@frozen(kw_only=True)
class Entry(Part):
    """Some copies of one card. `card` is a key of `Model.cards`."""

    card: str
    count: int = 1


@frozen(kw_only=True)
class DeckSection(Part):
    """The part of a deck that starts in one zone."""

    size: tuple[Code, Code]
    allow: Code | None = None


@frozen(kw_only=True)
class CopyLimit(Part):
    """At most so many of the cards that match `of`, for each value of the stats in `per`."""

    at_most: Code
    per: tuple[str, ...] = ()
    of: Code | None = None
    when: Code | None = None


@frozen(kw_only=True)
class PackSlot(Part):
    """Some cards of a pack, each drawn by the odds of a stat's values."""

    cards: Code
    odds: dict[str, Code]


@frozen(kw_only=True)
class Packs(Part):
    """A deck that is opened at random for each game."""

    zone: str
    count: Code
    by: str
    slots: tuple[PackSlot, ...]
    allow: Code | None = None


@frozen(kw_only=True)
class Format(Part):
    """What a player may bring: a built deck (`sections`), `packs`, or one card for each zone of `pick`."""

    sections: dict[str, DeckSection] = Factory(dict)
    limits: tuple[CopyLimit, ...] = ()
    packs: Packs | None = None
    pick: dict[str, Code] = Factory(dict)


@frozen(kw_only=True)
class Deck(Part):
    """A decklist: its cards by the zone that they start in."""

    format: str
    cards: dict[str, tuple[Entry, ...]]


@frozen
class Draw:
    """`count` cards for a zone, each one of `cards` picked by `weights`. A fixed card is a draw from one."""

    zone: str
    count: int
    cards: tuple[str, ...]
    weights: tuple[int, ...] = (1,)


@frozen
class Loadout:
    """What one player brings to a game."""

    name: str
    draws: tuple[Draw, ...] = ()
    format: str = ""
