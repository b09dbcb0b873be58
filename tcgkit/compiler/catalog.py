"""What the numbers in a compiled game stand for: the compiler's notes for the engine, bots and reports."""

from typing import Literal

from attrs import Factory, define, field, frozen

from tcgkit.ruleset.model import Visibility
from tcgkit.ruleset.problems import Place

Holder = Literal["card", "player", "game"]
NO_VALUE = "none"  # the type of `none`, and of an option that picks nothing


@frozen
class Prompt:
    """A question, or a sort of option.

    `type` is that of the option's value, and `within` the rule that asks.
    """

    role: Literal["pass", "mark", "response", "step", "action", "ability", "choice", "may", "chance"]
    name: str
    type: str = NO_VALUE
    within: str = ""
    secret: bool = False  # the other players aren't told what is picked


@frozen
class Quantity:
    """A value that can be read from a state.

    Its place in `Catalog.quantities` is the number to read it by.
    """

    holder: Holder
    role: Literal["stat", "keyword", "mark", "state", "metric", "payoff"]
    name: str
    type: str
    keep: bool = False
    of_identity: bool = False  # a card's state that tells which card it is: kept, or started by a formula
    visible: Visibility = "all"


@frozen
class Counter:
    """Something whose uses are counted. A card's ability has the card's name, and its text in `detail`."""

    role: Literal["ability kind", "action", "event", "verb", "check", "step", "rule", "card"]
    name: str
    detail: str = ""


@frozen
class ActionOutline:
    """The parts of an action that are picked singly. Its first is sure of a `fate`: move or reveal."""

    parts: tuple[str, ...]
    fate: str = ""


@define
class Ability:
    """One ability of a card or of the rules, as it goes into the tables."""

    text: str
    heading: str
    script: int
    channel: int
    zones: int
    once: int
    tag: int
    site: int
    literals: list[int]
    rule: str = ""
    keyword: str = ""  # that stands for it, if modifiers can give that or take it away


@define
class Catalog:
    """Names by number. Enums, kinds, zones and texts count from 1, so that 0 is always nothing."""

    seats: int = 2
    zones: list[str] = Factory(list)
    kinds: list[str] = Factory(list)  # from `cells.FIRST_KIND`
    enums: dict[str, list[str]] = Factory(
        dict
    )  # declared ones, rulings' options, card types, steps, patterns
    texts: dict[str, int] = Factory(dict)
    prompts: list[Prompt] = Factory(list)
    quantities: list[Quantity] = Factory(list)
    counters: list[Counter] = Factory(list)
    sites: list[Place] = field(factory=lambda: [Place()])
    abilities: dict[int, Ability] = Factory(dict)  # by address in the tables
    actions: dict[str, ActionOutline] = Factory(dict)
    endings: list[str] = Factory(list)
    rooms: dict[str, int] = Factory(dict)  # how much fits, by the key of `limits` that raises it
    makes_cards: bool = False  # whether play can create or remove cards

    def text(self, text: str) -> int:
        return self.texts.setdefault(text, len(self.texts) + 1) if text else 0

    def kept_column(self, index: int) -> int:
        """The place of a quantity among those that go with a card's identity."""
        return sum(each.of_identity for each in self.quantities[:index])

    def zone_name(self, zone: int) -> str:
        return self.zones[zone // self.seats - 1]

    def zone_number(self, name: str, seat: int = 0) -> int:
        """The number of a seat's zone. That of a shared zone is the first seat's."""
        return self.seats * (self.zones.index(name) + 1) + seat

    def quantity(self, holder: Holder, name: str) -> int | None:
        for index, each in enumerate(self.quantities):
            if (each.holder, each.name) == (holder, name) and each.role not in ("metric", "payoff"):
                return index
        return None
