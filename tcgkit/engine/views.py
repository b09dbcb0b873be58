"""What one player knows of a state, as plain data that costs only what is read from it."""

from functools import partial

from attrs import Factory, evolve, frozen

from tcgkit.compiler import values
from tcgkit.compiler.catalog import Holder
from tcgkit.engine import wording
from tcgkit.engine.books import Book
from tcgkit.engine.layout import NOTHING, SPECTATOR, seat_of, seats_in, slot_parts
from tcgkit.engine.lazy import LazyDict, LazyFields, Snapshot
from tcgkit.engine.positions import Position
from tcgkit.engine.unseen import Unseen, unseen
from tcgkit.engine.wording import Plain


@frozen
class CardView(LazyFields):
    """A card and its place.

    A hidden one has no name or type, and only the values that belong to its place.
    """

    name: str | None
    type: str | None
    zone: str
    seat: int | None
    slot: tuple[int, int] | None
    values: dict[str, Plain] = Factory(dict)


@frozen
class Side:
    """One seat's zones and values, or the shared ones. A zone lists its cards from the bottom up.

    Cards that the viewer knows to be in a hand, but not where, take its first hidden places, by name.
    A secret value that they don't know is None.
    """

    zones: dict[str, tuple[CardView, ...]]
    values: dict[str, Plain]


@frozen
class Pending:
    """An effect on the stack."""

    seat: int | None
    card: str | None
    text: str


@frozen
class View(LazyFields):
    """All that `seat` knows. The question, its card and the earlier picks are given only to the decider.

    `unseen` lists what the hidden cards must be, as far as the decklists and what was shown tell. `skips` and
    `extra_turns` count by seat those still to come.
    """

    seat: int | None
    turn: int
    step: str
    active: int | None
    players: tuple[Side, ...]
    shared: Side
    stack: tuple[Pending, ...]
    question: str = ""
    asked_by: str | None = None
    picks: tuple[str, ...] = ()
    unseen: tuple[Unseen, ...] = ()
    sides: tuple[tuple[int, ...], ...] = ()
    out: tuple[int, ...] = ()
    reversed: bool = False
    latest: tuple[tuple[int, str], ...] = ()
    skips: tuple[int, ...] = ()
    extra_turns: tuple[int, ...] = ()
    next_in_line: int | None = None


def card_view(state: Position, card: int, viewer: int) -> CardView:
    """One card as it is now, for which no snapshot is taken."""
    return evolve(_card_view(state, card, card if wording.sees(state, card, viewer) else NOTHING, viewer))


def _card_view(state: Position, card: int, face: int, viewer: int) -> CardView:
    """A card's place and what belongs to that, with the name and all else of the card `face`, if any."""
    game, now = state.game, state.memory
    zone, slot = now.zone(card), now.slot(card)
    name = wording.kind_name(game.catalog, now.kind(face)) if face else None
    return CardView.lazily(
        {"values": partial(_card_values, state, card, face, name, viewer)},
        name=name,
        type=game.ruleset.cards[name].type if name else None,
        zone=game.catalog.zone_name(zone) if zone else "",
        seat=wording.seat(game.layout.zone_holder[zone]),
        slot=slot_parts(slot)[1:] if slot else None,
    )


def _card_values(state: Position, card: int, face: int, name: str | None, viewer: int) -> dict[str, Plain]:
    shown = state.game.card_quantities(name)
    numbers = state.read_all([(index, card if of_place else face) for index, _, of_place, _ in shown])
    return {
        each.name: value if each.type == values.NUMBER else wording.plain(state, each.type, value, viewer)
        for (_, each, _, is_always_shown), value in zip(shown, numbers, strict=True)
        if value or is_always_shown
    }


def _zone(state: Position, zone: int, viewer: int) -> tuple[CardView, ...]:
    if viewer == SPECTATOR:
        return tuple(_card_view(state, card, card, viewer) for card in state.memory.cards_in(zone))
    cards = Book(state.memory, seat_of(viewer)).cards_in(zone, lambda x: repr(card_view(state, x, viewer)))
    faces = {card: card for card in cards if wording.sees(state, card, viewer)}
    hidden = [card for card in cards if card not in faces]
    loose = [card for card in hidden if state.memory.known(card) & viewer]
    loose.sort(key=lambda card: repr(_card_view(state, hidden[0], card, viewer)))
    faces |= zip(hidden, loose, strict=False)
    return tuple(_card_view(state, card, faces.get(card, NOTHING), viewer) for card in cards)


def _value(state: Position, index: int, holder: int, viewer: int) -> Plain:
    quantity = state.game.catalog.quantities[index]
    if quantity.visible != "all" and viewer != SPECTATOR and not state.memory.seen(index, holder) & viewer:
        return None
    return wording.plain(state, quantity.type, state.read(index, holder), viewer)


def _side(state: Position, player: int, viewer: int) -> Side:
    game = state.game
    holder: Holder = "player" if player else "game"
    zones = LazyDict(
        (name, partial(_zone, state, game.catalog.zone_number(name, seat_of(player)), viewer))
        for name, zone in game.ruleset.zones.items()
        if zone.shared != bool(player)
    )
    found = LazyDict(
        (each.name, partial(_value, state, index, player, viewer))
        for index, each in enumerate(game.catalog.quantities)
        if each.holder == holder and each.role in ("stat", "state")
    )
    return Side(zones, found)


def _stack(state: Position, viewer: int) -> tuple[Pending, ...]:
    abilities = state.game.catalog.abilities
    return tuple(
        Pending(
            wording.seat(link.player),
            _card_name(state, link.source, viewer),
            abilities[link.ability].text if link.ability in abilities else "",
        )
        for link in state.memory.stack()
    )


def _card_name(state: Position, card: int, viewer: int) -> str | None:
    return wording.value_text(state, "card", card, viewer) if card >= state.game.layout.first_card else None


def view(position: Position, viewer: int) -> View:
    """`viewer` is a player, or SPECTATOR for a spectator who sees everything."""
    state = Snapshot(position)
    now, catalog = state.memory, state.game.catalog
    deciding = bool(now.decider & viewer)
    return View.lazily(
        {
            "players": lambda: tuple(_side(state, x, viewer) for x in state.game.layout.players),
            "shared": lambda: _side(state, NOTHING, viewer),
            "stack": lambda: _stack(state, viewer),
            "latest": lambda: tuple((seat_of(by), catalog.prompts[x].name) for x, by in now.latest()),
            "skips": lambda: tuple(map(now.skips, state.game.layout.players)),
            "extra_turns": lambda: tuple(map(now.extra_turns, state.game.layout.players)),
            "next_in_line": lambda: wording.seat(now.next_in_line()),
            "picks": lambda: tuple(wording.option_text(state, *x, viewer) for x in now.picks() if deciding),
            "unseen": lambda: () if viewer == SPECTATOR else unseen(state, viewer),
        },
        seat=None if viewer == SPECTATOR else wording.seat(viewer),
        turn=now.turn,
        step=catalog.enums["step"][now.step - 1] if now.step else "",
        active=wording.seat(now.active),
        sides=state.game.sides,
        out=seats_in(now.out),
        reversed=bool(now.reversed),
        question=catalog.prompts[now.question].name if deciding else "",
        asked_by=_card_name(state, now.source, viewer) if deciding else None,
    )
