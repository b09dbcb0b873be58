"""The kernel's log as events in words. Text is made only here, and only for games that ask for it."""

from collections.abc import Iterator

from attrs import evolve, frozen

from tcgkit.compiler import values
from tcgkit.engine import wording
from tcgkit.engine.layout import FIRST_KIND, FOREVER, SPECTATOR, Logged, seat_of, seats_in
from tcgkit.engine.memory import LogEntry
from tcgkit.engine.positions import Position
from tcgkit.ruleset import MOST_PLAYERS


@frozen
class Event:
    """Something that happened.

    `text` tells all; a seat outside `seen_by` is told `veiled`, which may be empty. A `topic` is shared
    by the events that can be told together: it is how the text of a move ends, or that of a new value starts.
    """

    type: str
    text: str
    seen_by: tuple[int, ...] = tuple(range(MOST_PLAYERS))
    veiled: str = ""
    topic: str = ""

    def told_to(self, seat: int) -> str:
        return self.text if seat in self.seen_by else self.veiled


def choice(state: Position, words: str) -> Event:
    """The decision about to be taken, as its player is told it. The kernel logs what the others see."""
    player, card = state.memory.decider, state.memory.source
    about = (
        wording.value_text(state, values.CARD, card, player) if card >= state.game.layout.first_card else ""
    )
    return Event("choice", _choice_text(player, words, about), (seat_of(player),))


def joined(own: Event, later: list[Event], *, is_open: bool) -> list[Event]:
    """A decision and what followed, with the two tellings of the decision as one event."""
    if is_open:
        return [evolve(own, veiled=later[0].veiled), *later[1:]]
    return [own, *later]


def _choice_text(player: int, words: str, about: str) -> str:
    return f"{wording.SEATS[seat_of(player)]} > {words}{f', for {about}' if about else ''}"


def _pick(state: Position, asked: LogEntry, pick: LogEntry) -> Event:
    """A pick as the other players see it. One that was no decision is no event for anybody else."""
    catalog, player = state.game.catalog, pick.c
    prompt = catalog.prompts[pick.a]

    def card_name(entry: LogEntry) -> str:
        return (
            wording.kind_name(catalog, entry.kind)
            if entry.viewers | player == state.game.layout.everyone
            else wording.HIDDEN
        )

    if prompt.secret:
        words = wording.worded(prompt, wording.SECRET) if prompt.role != "may" else ""
    elif pick.subject:
        words = wording.worded(prompt, f"{card_name(pick)} ({wording.place_text(state, pick.b)})")
    else:
        words = wording.option_text(state, pick.a, pick.b, SPECTATOR)
    about = card_name(asked) if asked.subject >= state.game.layout.first_card else ""
    return Event("choice", "", (seat_of(player),), words and _choice_text(player, words, about))


def drain(state: Position) -> Iterator[Event]:
    size, entries = state.memory.log_size, state.memory.take_log()
    for index, (type, viewers, kind, player, subject, a, b, c) in enumerate(entries):
        if type == Logged.PICK:
            yield _pick(state, *entries[index - 1 : index + 1])
        if type in (Logged.ASKED, Logged.PICK):
            continue
        name = whose = wording.SEATS[seat_of(player)] if player else ""
        if subject >= state.game.layout.first_card:
            name = wording.kind_name(state.game.catalog, kind)
            name = f"{whose}'s {name}" if whose and type not in (Logged.MOVE, Logged.SAY) else name
        label, text = _words(state, type, name, a, b, c)
        secret = type == Logged.SET and state.game.catalog.quantities[a].of_identity
        if type == Logged.SET and state.game.catalog.quantities[a].visible != "all":
            viewers, secret = c, True
        veiled = (
            ""
            if viewers == state.game.layout.everyone or secret
            else _words(state, type, wording.HIDDEN, a, b, c)[1]
        )
        topic = ""
        if type == Logged.MOVE and a and b and not c:
            topic = f"from {wording.zone_text(state, a)} to {wording.zone_text(state, b)}"
        elif type == Logged.SET and subject < state.game.layout.first_card:
            topic = text[: text.index(" = ")]
        yield Event(label, text, seats_in(viewers), veiled, topic)
    if size > len(entries):
        yield Event("gap", f"... and {size - len(entries):,} more events")


def _words(state: Position, type: int, name: str, a: int, b: int, c: int) -> tuple[str, str]:
    catalog = state.game.catalog
    match type:
        case Logged.TURN:
            return "turn", f"Turn {a}, {name}"
        case Logged.STEP:
            return "step", catalog.enums[values.STEP][a - 1].replace("_", " ")
        case Logged.MOVE if not b:
            return "move", f"{name} leaves the game"
        case Logged.MOVE:
            to = wording.value_text(state, values.SLOT, c, SPECTATOR) if c else wording.zone_text(state, b)
            return (
                "move",
                f"{name} goes from {wording.zone_text(state, a)} to {to}" if a else f"{name} is made in {to}",
            )
        case Logged.SHUFFLE:
            return "shuffle", f"{wording.zone_text(state, a)} is shuffled"
        case Logged.SET:
            quantity = catalog.quantities[a]
            is_card = quantity.type in values.THINGS and b >= state.game.layout.first_card
            value = (
                wording.kind_name(catalog, c)
                if is_card
                else wording.value_text(state, quantity.type, b, SPECTATOR)
            )
            return "set", f"{name + ': ' if name else ''}{quantity.name.replace('_', ' ')} = {value}"
        case Logged.TRANSFORM if name == wording.HIDDEN:
            return "transform", f"{name} is transformed"
        case Logged.TRANSFORM:
            return "transform", f"{name} is transformed into {wording.kind_name(catalog, a)}"
        case Logged.BOOST | Logged.SET_STAT | Logged.MULTIPLY | Logged.SWAP | Logged.SILENCE | Logged.COPY:
            return "boost", f"{name} {_modification(state, type, a, b)}{_lasting(c)}"
        case Logged.RESOLVE:
            ability = catalog.abilities[a]
            return (
                "resolve",
                f"{name} resolves {f'the rule {ability.rule}' if ability.rule else f'[{ability.text}]'}",
            )
        case Logged.SAY:
            me, foe = (state.names[seat_of(each)] if each else "nobody" for each in (b, c))
            return "say", list(catalog.texts)[a - 1].format(me=me, foe=foe, card=name) if a else ""
        case Logged.TARGET:
            return (
                "target",
                f"{wording.kind_name(catalog, a) if a >= FIRST_KIND else 'a rule'} targets {name}",
            )
        case Logged.REVEAL:
            to = " and ".join(wording.SEATS[seat] for seat in seats_in(a))
            return "reveal", f"{name} is shown{'' if a == state.game.layout.everyone else f' to {to}'}"
        case Logged.OUT:
            return "out", f"{name} {'is out' if a else 'has finished'}"
        case Logged.SKIP:
            return "order", f"{name} misses a turn"
        case Logged.EXTRA_TURN:
            return "order", f"{name} takes an extra turn"
        case Logged.REVERSE:
            return "order", f"play now goes to the {'right' if a else 'left'}"
    return "negate", f"the effect of {name} is cancelled"


def _modification(state: Position, type: int, stat: int, amount: int) -> str:
    catalog = state.game.catalog
    if type == Logged.COPY:
        return f"becomes a copy of {wording.kind_name(catalog, amount)}"
    quantity = catalog.quantities[stat]
    name = quantity.name.replace("_", " ")
    match type:
        case Logged.BOOST:
            return f"gets {name} {amount:+}"
        case Logged.SET_STAT:
            return (
                f"has {name} set to {wording.value_text(state, quantity.type, amount, SPECTATOR) or 'none'}"
            )
        case Logged.MULTIPLY:
            return f"has {name} multiplied by {amount}"
        case Logged.SWAP:
            return f"has {name} and {catalog.quantities[amount].name.replace('_', ' ')} swapped"
    return "is silenced"


def _lasting(turns: int) -> str:
    """The turns of a delayed modifier are negative."""
    words = {FOREVER: "", 1: " this turn" if turns > 0 else " for a turn"}
    return words.get(abs(turns), f" for {abs(turns)} turns") + ", after a delay" * (turns < 0)
