"""The kernel's numbers as plain values and words, showing no more than the viewer knows."""

from tcgkit.compiler import values
from tcgkit.compiler.catalog import Catalog, Prompt
from tcgkit.engine.layout import FIRST_KIND, SPECTATOR, seat_of, slot_parts
from tcgkit.engine.positions import Position
from tcgkit.ruleset import SEAT_NAMES

Plain = None | bool | int | str | tuple[str, ...] | tuple[int, int]

HIDDEN = "a hidden card"
SECRET = "a secret"


def seat(player: int) -> int | None:
    return seat_of(player) if player else None


def kind_name(catalog: Catalog, kind: int) -> str:
    return catalog.kinds[kind - FIRST_KIND] if kind >= FIRST_KIND else HIDDEN


def zone_text(state: Position, zone: int) -> str:
    holder, name = state.game.layout.zone_holder[zone], state.game.catalog.zone_name(zone)
    return f"{SEAT_NAMES[seat_of(holder)]}'s {name}" if holder else name


def sees(state: Position, card: int, viewer: int) -> bool:
    """`viewer` is a player, or SPECTATOR for someone who sees everything."""
    return viewer == SPECTATOR or bool(state.memory.followers(card) & viewer)


def plain(state: Position, type: str, value: int, viewer: int) -> Plain:
    """Cards and words become their names, players `first` or `second`, and slots (row, column)."""
    catalog = state.game.catalog
    if type in (values.NUMBER, values.FLAG):
        return bool(value) if type == values.FLAG else value
    if type.startswith(values.SET_OF):
        return tuple(
            x for bit, x in enumerate(catalog.enums[type.removeprefix(values.SET_OF)], 1) if value >> bit & 1
        )
    if not value or type == values.NONE:
        return None
    if type in values.THINGS:
        if value < state.game.layout.first_card:
            return SEAT_NAMES[seat_of(value)]
        return kind_name(catalog, state.memory.kind(value)) if sees(state, value, viewer) else HIDDEN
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


def value_text(state: Position, type: str, value: int, viewer: int) -> str:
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


def place_text(state: Position, place: int) -> str:
    """A slot, a zone or nowhere."""
    if slot_parts(place)[0]:
        return value_text(state, values.SLOT, place, SPECTATOR)
    return zone_text(state, place) if place else "out of the game"


def card_place(state: Position, card: int) -> str:
    return place_text(state, state.memory.slot(card) or state.memory.zone(card))


def worded(prompt: Prompt, value: str) -> str:
    name = prompt.name.replace("_", " ")
    if prompt.type == values.NONE:
        return name
    return f"{name} {value}" if prompt.role in ("action", "ability") else f"{name}: {value}"


def option_text(state: Position, prompt_number: int, value: int, viewer: int) -> str:
    prompt = state.game.catalog.prompts[prompt_number]
    text = value_text(state, prompt.type, value, viewer)
    if prompt.type in values.THINGS and value >= state.game.layout.first_card:
        text += f" ({card_place(state, value)})"
    return worded(prompt, text)


def script_text(state: Position, index: int) -> str:
    """An option as a scenario writes it."""
    number, value, _ = state.memory.offer(index)
    prompt = state.game.catalog.prompts[number]
    if prompt.role == "may":
        return "yes"
    if prompt.role == "pass" or prompt.type == values.NONE:
        return prompt.name
    if prompt.type == values.SLOT and value:
        zone, row, column = slot_parts(value)
        text = f"{state.game.catalog.zone_name(zone)} {row},{column}"
    else:
        text = value_text(state, prompt.type, value, SPECTATOR)
    return f"{prompt.name} {text}" if prompt.role in ("action", "ability") else text
