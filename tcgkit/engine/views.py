"""What one player knows of a state, as plain data."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from attrs import Factory, frozen

from tcgkit.compiler.catalog import Holder
from tcgkit.compiler.runtime import cells
from tcgkit.engine import wording
from tcgkit.engine.unseen import Unseen, unseen
from tcgkit.engine.wording import Plain

if TYPE_CHECKING:
    from tcgkit.engine.state import State


@frozen
class CardView:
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
    """One seat's zones and values, or the shared ones. A zone lists its cards from the bottom up."""

    zones: dict[str, tuple[CardView, ...]]
    values: dict[str, Plain]


@frozen
class Pending:
    """An effect on the stack."""

    seat: int | None
    card: str | None
    text: str


@frozen
class View:
    """All that `seat` knows. The question, its card and the earlier picks are given only to the decider.

    `unseen` lists what the hidden cards must be, as far as the decklists and what was shown tell.
    """

    seat: int | None
    turn: int
    step: str
    active: int | None
    players: tuple[Side, Side]
    shared: Side
    stack: tuple[Pending, ...]
    question: str = ""
    asked_by: str | None = None
    picks: tuple[str, ...] = ()
    unseen: tuple[Unseen, ...] = ()


def cards_in(state: "State", zone: int) -> Iterator[int]:
    """The kernel's numbers for a zone's cards, from the bottom up. They must never reach a player."""
    at = state.game.program.at
    card = state.cells[at("BOTTOM") + zone]
    while card:
        yield card
        card = state.cells[at("ABOVE") + card]


def card_view(state: "State", card: int, viewer: int) -> CardView:
    game, at = state.game, state.game.program.at
    zone, slot = state.cells[at("ZONE") + card], state.cells[at("SLOT") + card]
    name = (
        wording.kind_name(game.catalog, state.cells[at("KIND") + card])
        if wording.sees(state, card, viewer)
        else None
    )
    printed = game.ruleset.cards[name] if name else None
    found = {}
    for index, each in enumerate(game.catalog.quantities):
        if (
            each.holder == "card"
            and each.role != "mark"
            and (printed or (each.role == "state" and not each.of_identity))
        ):
            value = state.read(index, card)
            if value or each.role == "state" or (printed and each.name in printed.stats):
                found[each.name] = wording.plain(state, each.type, value, viewer)
    return CardView(
        name,
        printed.type if printed else None,
        game.catalog.zone_name(zone) if zone else "",
        wording.seat(game.program.by_zone("ZONE_HOLDER")[zone]),
        wording.slot_parts(slot)[1:] if slot else None,
        found,
    )


def _side(state: "State", player: int, viewer: int) -> Side:
    game = state.game
    holder: Holder = "player" if player else "game"
    zones = {}
    for name, zone in game.ruleset.zones.items():
        if zone.shared != bool(player):
            number = game.catalog.zone_number(name) + (player == cells.SECOND)
            zones[name] = tuple(card_view(state, card, viewer) for card in cards_in(state, number))
    found = {
        each.name: wording.plain(state, each.type, state.read(index, player), viewer)
        for index, each in enumerate(game.catalog.quantities)
        if each.holder == holder and each.role in ("stat", "state")
    }
    return Side(zones, found)


def _stack(state: "State", viewer: int) -> Iterator[Pending]:
    for index in range(state.cells[cells.STACK_SIZE]):
        link = state.game.program.at("STACK") + index * cells.LINK_WIDTH
        ability = state.game.catalog.abilities.get(state.cells[link + cells.LINK_ABILITY])
        card = _card_name(state, state.cells[link + cells.LINK_SOURCE], viewer)
        yield Pending(
            wording.seat(state.cells[link + cells.LINK_PLAYER]), card, ability.text if ability else ""
        )


def _card_name(state: "State", card: int, viewer: int) -> str | None:
    return wording.value_text(state, "card", card, viewer) if card >= cells.FIRST_CARD else None


def view(state: "State", viewer: int) -> View:
    """`viewer` is a player, or BOTH for a spectator who sees everything."""
    now, catalog = state.cells, state.game.catalog
    deciding = bool(now[cells.DECIDER] & viewer)
    trail = now[cells.TRAIL : cells.TRAIL + 2 * now[cells.TRAIL_SIZE] * deciding]
    zones = (catalog.zone_number(name) + seat for name in catalog.zones for seat in (0, 1))
    return View(
        None if viewer == cells.BOTH else wording.seat(viewer),
        now[cells.TURN],
        catalog.enums["step"][now[cells.STEP] - 1] if now[cells.STEP] else "",
        wording.seat(now[cells.ACTIVE]),
        (_side(state, cells.FIRST, viewer), _side(state, cells.SECOND, viewer)),
        _side(state, cells.NOTHING, viewer),
        tuple(_stack(state, viewer)),
        catalog.prompts[now[cells.QUESTION]].name if deciding else "",
        _card_name(state, now[cells.SOURCE], viewer) if deciding else None,
        tuple(
            wording.option_text(state, *pick, viewer) for pick in zip(trail[::2], trail[1::2], strict=True)
        ),
        unseen(state, (card for zone in zones for card in cards_in(state, zone)), viewer),
    )
