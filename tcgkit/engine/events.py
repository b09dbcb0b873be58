"""The kernel's log as events in words. Text is made only here, and only for games that ask for it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from attrs import frozen

from tcgkit.compiler import values
from tcgkit.compiler.runtime import cells
from tcgkit.engine import wording

if TYPE_CHECKING:
    from tcgkit.engine.state import State


@frozen
class Event:
    """Something that happened.

    `text` tells all; a seat outside `seen_by` is told `veiled`, which may be empty. A `topic` is shared
    by the events that can be told together: it is how the text of a move ends, or that of a new value starts.
    """

    type: str
    text: str
    seen_by: tuple[int, ...] = (0, 1)
    veiled: str = ""
    topic: str = ""

    def told_to(self, seat: int) -> str:
        return self.text if seat in self.seen_by else self.veiled


def choice(state: "State", index: int) -> Event:
    """The decision about to be taken. The opponent isn't told of a sealed one, nor of a pass, which would
    show that there was something to pass up."""
    player, card = state.cells[cells.DECIDER], state.cells[cells.SOURCE]
    option, seat = cells.OPTIONS + index * cells.OPTION_WIDTH, player - cells.FIRST
    prompt, value = state.cells[option + cells.OPTION_PROMPT], state.cells[option + cells.OPTION_VALUE]

    def told(words: str, viewer: int) -> str:
        about = f", for {wording.value_text(state, values.CARD, card, viewer)}" * (card >= cells.FIRST_CARD)
        return f"{wording.SEATS[seat]} > {words}{about}"

    other = cells.BOTH - player
    secret = prompt == cells.PASS or state.cells[cells.PLANNING]
    veiled = "" if secret else told(wording.option_text(state, prompt, value, other), other)
    return Event("choice", told(state.option(index).text, player), (seat,), veiled)


def drain(state: "State") -> Iterator[Event]:
    size, start = state.records[cells.LOG_SIZE], state.game.program.at("LOG")
    state.records[cells.LOG_SIZE] = 0
    for entry in range(start, start + min(size, cells.LOG_ROOM) * cells.ENTRY_WIDTH, cells.ENTRY_WIDTH):
        type, viewers, kind, player, subject, a, b, c = state.records[entry : entry + cells.ENTRY_WIDTH]
        name = whose = wording.SEATS[player - cells.FIRST] if player else ""
        if subject >= cells.FIRST_CARD:
            name = wording.kind_name(state.game.catalog, kind)
            name = f"{whose}'s {name}" if whose and type not in (cells.LOG_MOVE, cells.LOG_SAY) else name
        label, text = _words(state, type, name, a, b, c)
        secret = type == cells.LOG_SET and state.game.catalog.quantities[a].of_identity
        veiled = "" if viewers == cells.BOTH or secret else _words(state, type, wording.HIDDEN, a, b, c)[1]
        topic = ""
        if type == cells.LOG_MOVE and a and b and not c:
            topic = f"from {wording.zone_text(state, a)} to {wording.zone_text(state, b)}"
        elif type == cells.LOG_SET and subject < cells.FIRST_CARD:
            topic = text[: text.index(" = ")]
        yield Event(label, text, tuple(seat for seat in (0, 1) if viewers >> seat & 1), veiled, topic)
    if size > cells.LOG_ROOM:
        yield Event("gap", f"... and {size - cells.LOG_ROOM:,} more events")


def _words(state: "State", type: int, name: str, a: int, b: int, c: int) -> tuple[str, str]:
    catalog = state.game.catalog
    match type:
        case cells.LOG_TURN:
            return "turn", f"Turn {a}, {name}"
        case cells.LOG_STEP:
            return "step", catalog.enums[values.STEP][a - 1].replace("_", " ")
        case cells.LOG_MOVE if not b:
            return "move", f"{name} leaves the game"
        case cells.LOG_MOVE:
            to = wording.value_text(state, values.SLOT, c, cells.BOTH) if c else wording.zone_text(state, b)
            return (
                "move",
                f"{name} goes from {wording.zone_text(state, a)} to {to}" if a else f"{name} is made in {to}",
            )
        case cells.LOG_SHUFFLE:
            return "shuffle", f"{wording.zone_text(state, a)} is shuffled"
        case cells.LOG_SET:
            quantity = catalog.quantities[a]
            is_card = quantity.type in values.THINGS and b >= cells.FIRST_CARD
            value = (
                wording.kind_name(catalog, c)
                if is_card
                else wording.value_text(state, quantity.type, b, cells.BOTH)
            )
            return "set", f"{name + ': ' if name else ''}{quantity.name.replace('_', ' ')} = {value}"
        case cells.LOG_BOOST | cells.LOG_DELAYED_BOOST:
            lasting = "" if c < 0 else " this turn" if c == 1 else f" for {c} turns"
            if type == cells.LOG_DELAYED_BOOST:
                lasting = lasting.replace("this turn", "for a turn") + ", after a delay"
            return "boost", f"{name} gets {catalog.quantities[a].name.replace('_', ' ')} {b:+}{lasting}"
        case cells.LOG_RESOLVE:
            ability = catalog.abilities[a]
            return (
                "resolve",
                f"{name} resolves {f'the rule {ability.rule}' if ability.rule else f'[{ability.text}]'}",
            )
        case cells.LOG_SAY:
            me, foe = state.names if b == cells.FIRST else state.names[::-1]
            return "say", list(catalog.texts)[a - 1].format(me=me, foe=foe, card=name) if a else ""
        case cells.LOG_TARGET:
            return (
                "target",
                f"{wording.kind_name(catalog, a) if a >= cells.FIRST_KIND else 'a rule'} targets {name}",
            )
        case cells.LOG_REVEAL:
            return "reveal", f"{name} is shown{'' if a == cells.BOTH else ' to ' + wording.SEATS[a - 1]}"
    return "negate", f"the effect of {name} is cancelled"
