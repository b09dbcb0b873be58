"""What a player would say of an event, with gaps for the names of seats and for the cards.

A gap is a control character, which no card's name may hold.
"""

import re
from collections.abc import Mapping, Sequence

from attrs import frozen

from tcgkit.compiler import values
from tcgkit.engine import wording
from tcgkit.engine.layout import SPECTATOR, seat_of, slot_parts
from tcgkit.engine.positions import Position
from tcgkit.ruleset import SEAT_NAMES
from tcgkit.ruleset.model import Code
from tcgkit.ruleset.spelling import word

ITEM = "\x0f"
A_CARD = "a card"
_SEATS = "\x01\x02\x03\x04\x05\x06"
_GAP = re.compile(r"\{(\w+)\}")

Names = Sequence[str] | None


@frozen
class Sentence:
    """One thing, as one viewer is told it.

    `item` fills the gap `ITEM` of `form`. Sentences that have the same `plural` form can be told as one.
    A `card`'s number is never shown. It lets a move or a reveal that an action `awaits` be told with that.
    """

    form: str
    item: str = ""
    plural: str = ""
    card: int = 0
    awaits: str = ""
    route: tuple[int, int] = (0, 0)  # the zones of a move
    leads_on: bool = False  # a pick that needn't be told if what follows names its item


def seat_gap(player: int) -> str:
    return _SEATS[seat_of(player)] if player else ""


def with_names(text: str, names: Names = None) -> str:
    return text.translate(dict(zip(map(ord, _SEATS), names or SEAT_NAMES, strict=False)))


def own_words(section: Mapping[str, Code], *keys: str) -> str | None:
    """What a ruleset says under the first of these keys that it has, which is empty for `none`."""
    found = {word(key): code.text for key, code in section.items()} if section else {}
    text = next((found[key] for key in map(word, keys) if key in found), None)
    return text and ("" if text == "none" else plain_line(text))


def plain_line(text: str) -> str:
    """A designer's prose on one line, with nothing that could be taken for a gap."""
    return " ".join(re.sub(r"[\x00-\x1f]", " ", text).split())


def gaps(form: str) -> list[str]:
    return _GAP.findall(form)


def filled(form: str, parts: Mapping[str, str]) -> str:
    return _GAP.sub(lambda gap: parts.get(gap[1], gap[0]), form)


def listing(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def spaced(name: str) -> str:
    return name.replace("_", " ")


def zone_phrase(state: Position, zone: int, speaker: int = 0) -> str:
    """Such as `the pile`, `second's hand`, or of the `speaker`'s own, `their hand`."""
    holder = state.game.layout.zone_holder[zone]
    whose = "the" if not holder else "their" if holder == speaker else f"{seat_gap(holder)}'s"
    return f"{whose} {spaced(state.game.catalog.zone_name(zone))}"


def value_phrase(state: Position, type: str, value: int, speaker: int = 0) -> str:
    """Any value but a card, whose name depends on who is told."""
    if value and type in values.THINGS:
        return seat_gap(value)
    if value and type in (values.ZONE, values.ZONES):
        return zone_phrase(state, value, speaker)
    if value and type == values.SLOT:
        zone, row, column = slot_parts(value)
        is_near = state.game.layout.zone_holder[zone] in (0, speaker)
        return f"row {row} column {column}" + ("" if is_near else f" of {zone_phrase(state, zone)}")
    text = wording.value_text(state, type, value, SPECTATOR)
    return text if type in (values.KIND, values.TEXT) else spaced(text)
