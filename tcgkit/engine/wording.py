"""The kernel's numbers as plain values and words, showing no more than the viewer knows."""

from typing import TYPE_CHECKING

from tcgkit.compiler import values
from tcgkit.compiler.catalog import Catalog
from tcgkit.compiler.runtime import cells

if TYPE_CHECKING:
    from tcgkit.engine.state import State

Plain = None | bool | int | str | tuple[str, ...] | tuple[int, int]

SEATS = ("first", "second")
HIDDEN = "a hidden card"


def seat(player: int) -> int | None:
    return player - cells.FIRST if player else None


def kind_name(catalog: Catalog, kind: int) -> str:
    return catalog.kinds[kind - cells.FIRST_KIND] if kind >= cells.FIRST_KIND else HIDDEN


def zone_text(state: "State", zone: int) -> str:
    holder, name = state.game.program.by_zone("ZONE_HOLDER")[zone], state.game.catalog.zone_name(zone)
    return f"{SEATS[holder - cells.FIRST]}'s {name}" if holder else name


def slot_parts(slot: int) -> tuple[int, int, int]:
    """A slot's zone, row and column."""
    return slot >> 2 * cells.SLOT_BITS, slot >> cells.SLOT_BITS & cells.SLOT_MASK, slot & cells.SLOT_MASK


def sees(state: "State", card: int, viewer: int) -> bool:
    """`viewer` is a player, or BOTH for someone who sees everything."""
    return viewer == cells.BOTH or bool(state.cells[state.game.program.at("KNOWN") + card] & viewer)


def plain(state: "State", type: str, value: int, viewer: int) -> Plain:
    """Cards and words become their names, players `first` or `second`, and slots (row, column)."""
    catalog, at = state.game.catalog, state.game.program.at
    if type in (values.NUMBER, values.FLAG):
        return bool(value) if type == values.FLAG else value
    if type.startswith(values.SET_OF):
        return tuple(
            x for bit, x in enumerate(catalog.enums[type.removeprefix(values.SET_OF)], 1) if value >> bit & 1
        )
    if not value or type == values.NONE:
        return None
    if type in values.THINGS:
        if value < cells.FIRST_CARD:
            return SEATS[value - cells.FIRST]
        return kind_name(catalog, state.cells[at("KIND") + value]) if sees(state, value, viewer) else HIDDEN
    match type:
        case values.KIND:
            return kind_name(catalog, value)
        case values.ZONE | values.ZONES:
            return zone_text(state, value)
        case values.SLOT:
            return slot_parts(value)[1:]
        case values.TEXT:
            return list(catalog.texts)[value - 1]
    return catalog.enums[type][value - 1]


def value_text(state: "State", type: str, value: int, viewer: int) -> str:
    if type == values.SLOT and value:
        zone, row, column = slot_parts(value)
        return f"{zone_text(state, zone)} row {row} column {column}"
    match plain(state, type, value, viewer):
        case None:
            return "none"
        case bool() as flag:
            return "yes" if flag else "no"
        case tuple() as several:
            return ", ".join(map(str, several))
        case other:
            return str(other)


def card_place(state: "State", card: int) -> str:
    at = state.game.program.at
    if slot := state.cells[at("SLOT") + card]:
        return value_text(state, values.SLOT, slot, cells.BOTH)
    return zone_text(state, zone) if (zone := state.cells[at("ZONE") + card]) else "out of the game"


def option_text(state: "State", prompt_number: int, value: int, viewer: int) -> str:
    prompt = state.game.catalog.prompts[prompt_number]
    name = prompt.name.replace("_", " ")
    if prompt.type == values.NONE:
        return name
    text = value_text(state, prompt.type, value, viewer)
    if prompt.type in values.THINGS and value >= cells.FIRST_CARD:
        text += f" ({card_place(state, value)})"
    return f"{name} {text}" if prompt.role in ("action", "ability") else f"{name}: {text}"


def script_text(state: "State", index: int) -> str:
    """An option as a scenario writes it."""
    option = cells.OPTIONS + index * cells.OPTION_WIDTH
    prompt = state.game.catalog.prompts[state.cells[option + cells.OPTION_PROMPT]]
    value = state.cells[option + cells.OPTION_VALUE]
    if prompt.role == "may":
        return "yes"
    if prompt.role == "pass" or prompt.type == values.NONE:
        return prompt.name
    if prompt.type == values.SLOT and value:
        zone, row, column = slot_parts(value)
        text = f"{state.game.catalog.zone_name(zone)} {row},{column}"
    else:
        text = value_text(state, prompt.type, value, cells.BOTH)
    return f"{prompt.name} {text}" if prompt.role in ("action", "ability") else text
