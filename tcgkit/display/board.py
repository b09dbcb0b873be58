"""A position laid out for people: what the terminal and the replay page both draw."""

from collections import Counter
from collections.abc import Iterable

from attrs import evolve, frozen

from tcgkit.compiler import values
from tcgkit.engine import CardView, State, views, wording
from tcgkit.engine.layout import NOTHING, SPECTATOR, seat_of, slot_parts
from tcgkit.engine.unseen import Unseen
from tcgkit.engine.wording import Plain
from tcgkit.ruleset import Ruleset
from tcgkit.ruleset.model import StatValue

_SHOWN_AS_NOTHING = (None, False, 0, "", ())
# Outside hands and play, a pile with more different cards than this is shown by names alone.
_SHORT_PILE, _SHORT_SHARED_PILE = 2, 8

MOST_NAMED = 8  # of the cards that a tested one may be


@frozen
class Piece:
    """Some identical cards, or a figure. `stats` are as printed, and `changes` are what play has done."""

    name: str
    stats: str = ""
    changes: str = ""
    count: int = 1
    hidden: bool = False


Slot = tuple[Piece, ...]


@frozen
class Area:
    """A zone. A pile has `pieces` from the top down, which leave out unseen cards; a grid has `rows`."""

    name: str
    size: int
    pieces: tuple[Piece, ...] = ()
    rows: tuple[tuple[Slot, ...], ...] = ()
    brief: bool = False  # a long pile out of play, whose stats would be clutter


@frozen
class Panel:
    """One player's side of the table, or with no `seat` the middle."""

    seat: int | None
    name: str
    values: tuple[tuple[str, str], ...]
    areas: tuple[Area, ...]


@frozen
class Board:
    """The far side, the middle if anything is shared, and the near side. `stack` has the latest first.

    `known` tells of the hidden cards in hands and in play that can be narrowed down without counting a deck.
    """

    moment: str
    panels: tuple[Panel, ...]
    stack: tuple[str, ...]
    known: tuple[str, ...] = ()


def board(state: State, seat: int | None = None) -> Board:
    """What `seat` knows. With no seat, what a spectator sees: everything but the piles that nobody may."""
    view = views.view(state, SPECTATOR) if seat is None else state.view(seat)
    near, figures = seat or 0, _figures(state)
    panels = []
    for holder in (1 - near, None, near):
        side = view.shared if holder is None else view.players[holder]
        areas = tuple(
            _area(state, name, holder, cards, figures, spectator=seat is None)
            for name, cards in side.zones.items()
        )
        shown = tuple(
            (words(name), value_text(value))
            for name, value in side.values.items()
            if _worth_showing(value) and (value or name not in state.game.ruleset.player_stats)
        )
        if areas or shown or holder is not None:
            panels.append(
                Panel(holder, "shared" if holder is None else seat_name(state, holder), shown, areas)
            )
    turn = f"Turn {view.turn}, {wording.SEATS[view.active or 0]}" if view.turn else "Set-up"
    stack = (
        " ".join(
            filter(None, (f"{wording.SEATS[each.seat or 0]}:", each.card, each.text and f"[{each.text}]"))
        )
        for each in reversed(view.stack)
    )
    piles = {name for name, zone in state.game.ruleset.zones.items() if zone.visible == "nobody"}
    in_hands = (each for each in view.unseen if piles.isdisjoint(zone for zone, _, _ in each.zones))
    known = (unseen_text(each) for each in in_hands if each.cards)
    moment = f"{turn}: {words(view.step)}" if view.step else turn
    return Board(moment, tuple(panels), tuple(stack), tuple(known))


def unseen_text(group: Unseen) -> str:
    """Such as `Hidden in second's hand (2) and second's traps (1): Snare, Wolf ×2`."""
    shares = [(part, share) for part in group.parts for share in part.shares]
    dealt = [share for _, share in shares if share.source is None]
    seen = sum(share.count for part in group.parts for share in part.seen)
    left, there = sum(share.count for share in dealt) - seen, sum(count for _, _, count in group.zones)
    named = [copies(*each) for each in group.cards]
    if unknown := left - sum(count for _, count in group.cards):
        named.append(f"{unknown} unknown")
    text = f"Hidden in {_zones_text(group.zones)}: {', '.join(named)}"
    notes = [f"{left - there} of these went unseen"] * (left > there)
    for part, share in shares:
        if share.source is not None and part.places and 0 < len(share.names) <= MOST_NAMED:
            zones = Counter((zone, seat) for zone, seat, _ in part.places)
            where = _zones_text([(*zone, count) for zone, count in zones.items()])
            notes.append(f"{share.count} that went to {where} can only be {' or '.join(share.names)}")
    return "; ".join([text, *notes])


def _zones_text(zones: Iterable[tuple[str, int | None, int]]) -> str:
    return " and ".join(
        ("" if seat is None else f"{wording.SEATS[seat]}'s ") + f"{words(zone)} ({count})"
        for zone, seat, count in zones
    )


def copies(name: str, count: int) -> str:
    return f"{name} ×{count}" if count > 1 else name


def seat_name(state: State, seat: int) -> str:
    """The seat as events call it, with its loadout if the two differ."""
    name, loadout = wording.SEATS[seat], state.names[seat]
    return name if loadout.casefold() == name else f"{name} ({loadout})"


def outcome_text(state: State) -> str:
    """How the game ended, or nothing while it goes on."""
    result = state.result()
    if not result:
        return ""
    if result.winner is not None and result.outcome == "win":
        return f"The {wording.SEATS[result.winner]} player wins: {words(result.ending)}."
    if result.outcome == "draw":
        return f"A draw: {words(result.ending)}."
    return f"{'Capped' if result.outcome == 'capped' else 'Stopped by an error'}: {result.ending}."


def card_text(rules: Ruleset, name: str) -> str:
    """A card as printed, on one line."""
    card = rules.cards[name]
    stats = (f"{words(stat)} {value_text(value)}" for stat, value in shown_stats(rules, name).items())
    prose = (card.text, f"[{card.effect.text}]" if card.effect and card.effect.text else "")
    return " ".join(" ".join([", ".join([words(card.type), *stats]) + ".", *prose]).split())


def shown_stats(rules: Ruleset, name: str) -> dict[str, StatValue]:
    """A card's stats, without the quiet ones."""
    return {stat: value for stat, value in rules.cards[name].stats.items() if not rules.stats[stat].quiet}


def words(name: str) -> str:
    return name.replace("_", " ")


def value_text(value: Plain) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ("/" if all(isinstance(each, str) for each in value) else ",").join(map(str, value)) or "none"
    return "none" if value is None else str(value)


def _worth_showing(value: Plain) -> bool:
    return type(value) is int or value not in _SHOWN_AS_NOTHING


def _piece(rules: Ruleset, card: CardView) -> Piece:
    printed = rules.cards[card.name].stats if card.name else {}
    stats, changes = [], []
    for name, value in card.values.items():
        if name in rules.stats and rules.stats[name].quiet:
            continue
        text = words(name) if value is True else f"{words(name)} {value_text(value)}"
        kind = rules.stats[name].type if name in rules.stats else values.NUMBER
        if kind == values.NUMBER and name in printed and value != printed[name]:
            changes.append(f"{text} (printed {printed[name]})")
        elif name in printed and kind != values.TEXT and _worth_showing(value):
            stats.append(words(value_text(value)) if kind in rules.enums else text)
        elif name not in printed and value not in _SHOWN_AS_NOTHING:
            is_keyword = name in rules.keywords
            (stats if is_keyword else changes).append(words(name) if is_keyword and value == 1 else text)
    return Piece(card.name or "hidden", ", ".join(stats), ", ".join(changes), hidden=not card.name)


def _figures(state: State) -> dict[tuple[int, int, int], list[Piece]]:
    """Slots that players' and the game's values point at, by zone, row and column."""
    found: dict[tuple[int, int, int], list[Piece]] = {}
    markers = {
        index: each
        for index, each in enumerate(state.game.catalog.quantities)
        if each.type == values.SLOT and each.role == "state" and each.holder != "card"
    }
    for index, each in markers.items():
        for player in state.game.layout.players if each.holder == "player" else (NOTHING,):
            if slot := state.read(index, player):
                name = wording.SEATS[seat_of(player)] if player else words(each.name)
                name += f": {words(each.name)}" if player and len(markers) > 1 else ""
                found.setdefault(slot_parts(slot), []).append(Piece(f"● {name}"))
    return found


def _area(
    state: State,
    name: str,
    seat: int | None,
    cards: tuple[CardView, ...],
    figures: dict[tuple[int, int, int], list[Piece]],
    spectator: bool,
) -> Area:
    rules = state.game.ruleset
    zone = rules.zones[name]
    if zone.grid:
        number = state.game.catalog.zone_number(name) + (seat or 0)
        sides = (each.text.strip() for each in zone.grid)
        height, width = (rules.params[each].default if each in rules.params else int(each) for each in sides)
        held = {card.slot: (_piece(rules, card),) for card in cards}
        rows = tuple(
            tuple((*held.get((r, c), ()), *figures.get((number, r, c), ())) for c in range(1, width + 1))
            for r in range(1, height + 1)
        )
        return Area(words(name), len(cards), rows=rows)
    if spectator and zone.visible == "nobody":
        return Area(words(name), len(cards))
    counts = Counter(_piece(rules, card) for card in reversed(cards))
    pieces = tuple(evolve(each, count=n) for each, n in counts.items() if not each.hidden or each.changes)
    in_play = zone.visible == "owner" or any(name in each.active_in for each in rules.card_types.values())
    long = len(pieces) > (_SHORT_SHARED_PILE if zone.shared else _SHORT_PILE)
    return Area(words(name), len(cards), pieces, brief=long and not in_play)
