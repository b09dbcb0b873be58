"""A ruleset as frozen data. Attribute names are the keys of `rules.yaml`.

Sections that YAML writes as a mapping by name are dicts here, in the file's order. Expressions and effects
stay text (`Code`); the compiler checks them.
"""

from collections.abc import Iterator
from typing import Any, Literal

from attrs import Factory, astuple, field, frozen

from tcgkit.ruleset.problems import Place

FORMAT = 1

Setting = bool | int | str
StatValue = bool | int | str | tuple[str, ...]


@frozen
class Code:
    """An expression or an effect in Python's syntax. `place` is that of its first line."""

    text: str
    place: Place = field(default=Place(), eq=False)


@frozen(kw_only=True)
class Part:
    """Anything that a ruleset declares."""

    about: str = ""
    place: Place = field(default=Place(), eq=False)


@frozen(kw_only=True)
class Param(Part):
    """A number that can be changed without compiling. `default` is the value in force."""

    default: int
    range: tuple[int, int]


@frozen(kw_only=True)
class Ruling(Part):
    """A switch for a point that the rulebook leaves open. `default` is the option in force."""

    options: tuple[Setting, ...]
    default: Setting


@frozen(kw_only=True)
class Entry(Part):
    """Some copies of one card. `card` is a key of `Ruleset.cards`."""

    card: str
    count: int = 1


@frozen(kw_only=True)
class Fill(Part):
    """`count` copies of every card of which `each` is true. In both, `it` is the card."""

    each: Code
    count: Code = Code("1")


@frozen(kw_only=True)
class Zone(Part):
    """A pile, or a grid of slots. Each player has one unless it is shared."""

    visible: Literal["all", "owner", "nobody"] = "all"
    shared: bool = False
    grid: tuple[Code, Code] | None = None  # rows and columns: each a number or a parameter's name
    holds: Code | None = None  # what is true of any hidden card here
    start: tuple[Entry, ...] = ()
    fill: Fill | None = None  # how `start` is worked out, again after each variant or setting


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


@frozen(kw_only=True)
class Variable(Part):
    """A value that play changes, on each card, on each player or on the game."""

    type: str = ""  # left empty, the type of `start`
    start: Code | None = None
    min: Code | None = None
    max: Code | None = None
    reset: Literal["never", "turn"] = "never"
    keep: bool = False  # a card's value survives a change of zone
    quiet: bool = False  # its changes are left out of transcripts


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
class Routine(Part):
    """A named expression or effect. `signature` is its key as written, such as `draw(n, player=me)`."""

    signature: Code
    do: Code
    can: Code | None = None  # when a verb can be paid as a cost


@frozen(kw_only=True)
class Step(Part):
    """One step of the set-up or of a turn. Its parts run in the order do, each, together, offer."""

    step: str
    when: Code | None = None
    do: Code | None = None
    each: Code | None = None
    together: Code | None = None
    offer: tuple[str, ...] = ()
    at_most: Code | None = None
    until: Code | None = None
    must: bool = False
    alternate: bool = False
    responses: bool = False


@frozen(kw_only=True)
class Action(Part):
    """Something that a player may do when a step or a response window offers it."""

    when: Code | None = None
    choose: dict[str, Code] = Factory(dict)
    do: Code | None = None
    plays: bool = True  # whether reports count its first card as played, rather than spent as a resource


@frozen(kw_only=True)
class Responses(Part):
    """The response window."""

    offer: tuple[str, ...] = ()
    first: Literal["active", "opponent"] = "active"
    resolve: Literal["one", "all"] = "one"
    when: Code | None = None  # while false, effects resolve as soon as they are entered


@frozen(kw_only=True)
class Check(Part):
    """A rule that applies by itself whenever its condition holds."""

    each: Code | None = None
    when: Code
    do: Code


@frozen(kw_only=True)
class Ending(Part):
    """A way for the game to end: one of `lose`, `win` and `when`, the last with an optional `score`."""

    lose: Code | None = None
    win: Code | None = None
    when: Code | None = None
    score: Code | None = None


@frozen(kw_only=True)
class Limits(Part):
    """Where a game is capped, and the room that its state needs."""

    turns: int = 200
    steps: int = 20_000
    tokens: int = 128
    stack: int = 48
    boosts: int = 48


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


@frozen(kw_only=True)
class Section(Part):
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

    sections: dict[str, Section] = Factory(dict)
    limits: tuple[CopyLimit, ...] = ()
    packs: Packs | None = None
    pick: dict[str, Code] = Factory(dict)


@frozen(kw_only=True)
class Deck(Part):
    """A decklist: its cards by the zone that they start in."""

    format: str
    cards: dict[str, tuple[Entry, ...]]


@frozen(kw_only=True)
class Metric(Part):
    """A designer's own figure, taken for each player when a game ends."""

    value: Code


@frozen(kw_only=True)
class Ruleset(Part):
    """A whole game, with any variant and settings already applied."""

    name: str
    title: str = ""
    invented: str = ""
    params: dict[str, Param] = Factory(dict)
    rulings: dict[str, Ruling] = Factory(dict)
    enums: dict[str, tuple[str, ...]] = Factory(dict)
    patterns: dict[str, Code] = Factory(dict)  # rows of `x` and `.` around a centre, split by spaces or lines
    zones: dict[str, Zone] = Factory(dict)
    stats: dict[str, Stat] = Factory(dict)
    card_types: dict[str, CardType] = Factory(dict)
    card_state: dict[str, Variable] = Factory(dict)
    player_stats: dict[str, Code] = Factory(dict)
    player_state: dict[str, Variable] = Factory(dict)
    game_state: dict[str, Variable] = Factory(dict)
    keywords: dict[str, Keyword] = Factory(dict)
    events: dict[str, Code] = Factory(dict)  # by name, the signature as written: `hit(player, card)`
    abilities: dict[str, AbilityKind] = Factory(dict)
    define: dict[str, Routine] = Factory(dict)
    verbs: dict[str, Routine] = Factory(dict)
    rules: dict[str, Code] = Factory(dict)  # abilities that each player has, written as on a card
    void: Code | None = None
    setup: tuple[Step, ...] = ()
    turn: tuple[Step, ...] = ()
    actions: dict[str, Action] = Factory(dict)
    responses: Responses | None = None
    checks: dict[str, Check] = Factory(dict)
    endings: dict[str, Ending] = Factory(dict)
    both_lose: Literal["draw", "active_wins", "active_loses"] = "draw"
    payoff: Code | None = None
    limits: Limits = Limits()
    cards: dict[str, Card] = Factory(dict)
    formats: dict[str, Format] = Factory(dict)
    decks: dict[str, Deck] = Factory(dict)
    default_decks: tuple[str, ...] = ()
    metrics: dict[str, Metric] = Factory(dict)
    tolerances: dict[str, float] = Factory(dict)

    def tweak(self, settings: dict[str, Any] | None = None, /, **named: Any) -> "Ruleset":
        """A copy with parameters, rulings or `cards.<name>.<stat>` changed."""
        from tcgkit.ruleset.settings import apply_settings

        return apply_settings(self, {**(settings or {}), **named})


def codes(value: object) -> Iterator[Code]:
    """Every expression and effect in a ruleset, or in any part of one."""
    if isinstance(value, Code):
        yield value
    elif isinstance(value, Card):
        yield from codes(value.effect)
    elif isinstance(value, Part):
        yield from codes(astuple(value, recurse=False))
    elif isinstance(value, dict | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from codes(each)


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
