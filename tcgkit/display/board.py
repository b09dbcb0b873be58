"""What of a position is worth showing, and in which words. The terminal and the browser both draw from it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve, frozen

from tcgkit.compiler import values
from tcgkit.compiler.catalog import Quantity
from tcgkit.engine import CardView, Result, State, View, views
from tcgkit.engine.layout import NOTHING, SPECTATOR, seat_of, slot_parts
from tcgkit.engine.unseen import Unseen
from tcgkit.engine.wording import Plain
from tcgkit.ruleset import SEAT_NAMES, Ruleset

_SHOWN_AS_NOTHING = (None, False, 0, "", ())
# Outside hands and play, a pile with more different cards than this is shown by names alone.
_SHORT_PILE, _SHORT_SHARED_PILE = 2, 8

MOST_NAMED = 8  # of the cards that a tested one may be

Names = Sequence[str]
"""What to call each seat."""
Marker = tuple[tuple[int, int, int], int | None, str]
"""A figure: its zone's number with its row and column, whose it is, and its name if it needs one."""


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
    """The other seats from the left, the middle if anything is shared, and the near side.

    `stack` has the latest first. `known` is as `known_texts` gives it.
    """

    moment: str
    panels: tuple[Panel, ...]
    stack: tuple[str, ...]
    known: tuple[str, ...] = ()


def board(state: State, seat: int | None = None) -> Board:
    """What `seat` knows, in text. With no seat: everything but the piles that nobody may see."""
    view, near, count = seen_by(state, seat), seat or 0, state.game.player_count
    rules, panels = state.game.ruleset, []
    for holder in (*((near + place) % count for place in range(1, count)), None, near):
        areas = tuple(
            _area(state, name, holder, side_of(view, holder).zones[name], spectator=seat is None)
            for name in shown_zones(rules, shared=holder is None)
        )
        shown = tuple(shown_values(state, view, holder))
        if areas or shown or holder is not None:
            name = "shared" if holder is None else seat_name(state, holder)
            panels.append(Panel(holder, name, shown, areas))
    stack = (
        " ".join(filter(None, (f"{SEAT_NAMES[each.seat or 0]}:", each.card, each.text and f"[{each.text}]")))
        for each in reversed(view.stack)
    )
    return Board(moment_text(state), tuple(panels), tuple(stack), tuple(known_texts(rules, view)))


def seen_by(state: State, seat: int | None) -> View:
    return views.view(state, SPECTATOR) if seat is None else state.view(seat)


def side_of(view: View, seat: int | None) -> views.Side:
    return view.shared if seat is None else view.players[seat]


def shown_zones(rules: Ruleset, *, shared: bool) -> list[str]:
    return [name for name, zone in rules.zones.items() if zone.shared == shared and not zone.quiet]


def shown_values(
    state: State, view: View, seat: int | None, names: Names = SEAT_NAMES
) -> Iterator[tuple[str, str]]:
    """A seat's values or the game's, without those that are quiet, empty, or drawn as a figure.

    After them comes what it has to do with the order of turns.
    """
    side = side_of(view, seat)
    for each in sorted(state.game.catalog.quantities, key=lambda each: each.role != "state"):
        is_here = each.holder == ("game" if seat is None else "player") and each.name in side.values
        if is_here and each.role in ("stat", "state") and not _is_quiet(state.game.ruleset, each):
            value = side.values[each.name]
            if _worth_showing(value) and (value or each.role == "state") and each.type != values.SLOT:
                yield words(each.name), _quantity_text(state.game.ruleset, each, value, names)
    if not state.over:
        yield from _turns_to_come(view, seat, names)


def _turns_to_come(view: View, seat: int | None, names: Names) -> Iterator[tuple[str, str]]:
    """Whatever keeps play from simply going on to the left."""
    if seat is None:
        if view.reversed and len(view.players) - len(view.out) > 2:
            yield "play goes", "to the right"
        if view.next_in_line is not None:
            yield "next in line", names[view.next_in_line]
    elif seat not in view.out:
        owed = ("turns to skip", view.skips[seat]), ("extra turns", view.extra_turns[seat])
        yield from ((label, str(count)) for label, count in owed if count)


def card_values(state: State, card: CardView, names: Names = SEAT_NAMES) -> Iterator[tuple[Quantity, str]]:
    """What there is to say of a card's stats, keywords and state, such as `wounds 2` or `bowed`."""
    rules = state.game.ruleset
    printed = rules.cards[card.name].stats if card.name else {}
    for each in state.game.catalog.quantities:
        value = card.values.get(each.name) if each.holder == "card" else None
        is_empty = not _worth_showing(value) if each.name in printed else value in _SHOWN_AS_NOTHING
        if not is_empty and each.role in ("stat", "keyword", "state") and not _is_quiet(rules, each):
            is_bare = value is True or (each.role == "keyword" and value == 1)
            yield (
                each,
                words(each.name) + ("" if is_bare else f" {_quantity_text(rules, each, value, names)}"),
            )


def figures(state: State) -> list[Marker]:
    """The slots that players' and the game's values point at."""
    markers = {
        index: each
        for index, each in enumerate(state.game.catalog.quantities)
        if (each.type, each.role) == (values.SLOT, "state") and each.holder != "card"
        if not _is_quiet(state.game.ruleset, each)
    }
    return [
        (
            slot_parts(slot),
            seat_of(player) if player else None,
            words(each.name) * (len(markers) > 1 or not player),
        )
        for index, each in markers.items()
        for player in (state.game.layout.players if each.holder == "player" else (NOTHING,))
        if (slot := state.read(index, player))
    ]


def known_texts(rules: Ruleset, view: View, names: Names = SEAT_NAMES) -> Iterator[str]:
    """What a player must be holding, where that takes no counting of a deck or of several hands."""
    piles = {name for name, zone in rules.zones.items() if zone.visible == "nobody" or zone.quiet}
    for each in view.unseen:
        holders = {seat for _, seat, _ in each.zones} - {view.seat, None}
        if each.cards and len(holders) <= 1 and piles.isdisjoint(zone for zone, _, _ in each.zones):
            yield unseen_text(each, names)


def unseen_text(group: Unseen, names: Names = SEAT_NAMES) -> str:
    """Such as `Hidden in second's hand (2) and second's traps (1): Snare, Wolf ×2`."""
    shares = [(part, share) for part in group.parts for share in part.shares]
    dealt = [share for _, share in shares if share.source is None]
    seen = sum(share.count for part in group.parts for share in part.seen)
    left, there = sum(share.count for share in dealt) - seen, sum(count for _, _, count in group.zones)
    named = [copies(*each) for each in group.cards]
    if unknown := left - sum(count for _, count in group.cards):
        named.append(f"{unknown} unknown")
    text = f"Hidden in {_zones_text(group.zones, names)}: {', '.join(named)}"
    notes = [f"{left - there} of these went unseen"] * (left > there)
    for part, share in shares:
        if share.source is not None and part.places and 0 < len(share.names) <= MOST_NAMED:
            zones = Counter((zone, seat) for zone, seat, _ in part.places)
            where = _zones_text([(*zone, count) for zone, count in zones.items()], names)
            notes.append(f"{share.count} that went to {where} can only be {' or '.join(share.names)}")
    return "; ".join([text, *notes])


def _zones_text(zones: Iterable[tuple[str, int | None, int]], names: Names) -> str:
    return " and ".join(
        ("" if seat is None else f"{names[seat]}'s ") + f"{words(zone)} ({count})"
        for zone, seat, count in zones
    )


def copies(name: str, count: int) -> str:
    return f"{name} ×{count}" if count > 1 else name


def seat_name(state: State, seat: int) -> str:
    """The seat as events call it, with its loadout if the two differ."""
    name, loadout = SEAT_NAMES[seat], state.names[seat]
    return name if loadout.casefold() == name else f"{name} ({loadout})"


def moment_text(state: State, names: Names = SEAT_NAMES) -> str:
    view = seen_by(state, None)
    turn = f"Turn {view.turn}, {names[view.active or 0]}" if view.turn else "Set-up"
    return f"{turn}: {words(view.step)}" if view.step else turn


def outcome_text(result: Result, names: Names = SEAT_NAMES) -> str:
    """How a game ended."""
    if result.outcome in ("capped", "error"):
        return f"{'Capped' if result.outcome == 'capped' else 'Stopped by an error'}: {result.ending}."
    winners = " and ".join(names[seat] for seat in result.winners)
    several = len(result.winners) > 1
    if names[0] == SEAT_NAMES[0]:
        winners = f"The {winners} player{'s' * several}"
    verdict = {"draw": "A draw", "loss": "The game is lost"}.get(result.outcome)
    return f"{verdict or winners + (' win' if several else ' wins')}: {words(result.ending)}."


def words(name: str) -> str:
    return name.replace("_", " ")


def value_text(value: Plain) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ("/" if all(isinstance(each, str) for each in value) else ",").join(map(str, value)) or "none"
    return "none" if value is None else str(value)


def _quantity_text(rules: Ruleset, quantity: Quantity, value: Plain, names: Names) -> str:
    if quantity.type in (values.PLAYER, values.THING) and value in SEAT_NAMES and value not in rules.cards:
        return names[SEAT_NAMES.index(str(value))]
    return words(value_text(value)) if quantity.type in rules.enums else value_text(value)


def _is_quiet(rules: Ruleset, quantity: Quantity) -> bool:
    state = {"card": rules.card_state, "player": rules.player_state, "game": rules.game_state}[
        quantity.holder
    ]
    is_stat = (quantity.holder, quantity.role) == ("card", "stat")
    declared = rules.stats.get(quantity.name) if is_stat else state.get(quantity.name)
    return bool(declared and declared.quiet)


def _worth_showing(value: Plain) -> bool:
    return type(value) is int or value not in _SHOWN_AS_NOTHING


def _piece(state: State, card: CardView) -> Piece:
    rules = state.game.ruleset
    printed = rules.cards[card.name].stats if card.name else {}
    stats: list[str] = []
    changes: list[str] = []
    for each, text in card_values(state, card):
        if each.name not in printed:
            (stats if each.role == "keyword" else changes).append(text)
        elif each.type == values.NUMBER and card.values[each.name] != printed[each.name]:
            changes.append(f"{text} (printed {printed[each.name]})")
        elif each.type != values.TEXT:
            stats.append(text.removeprefix(f"{words(each.name)} ") if each.type in rules.enums else text)
    return Piece(card.name or "hidden", ", ".join(stats), ", ".join(changes), hidden=not card.name)


def _area(state: State, name: str, seat: int | None, cards: tuple[CardView, ...], spectator: bool) -> Area:
    rules = state.game.ruleset
    zone = rules.zones[name]
    if zone.grid:
        number = state.game.catalog.zone_number(name, seat or 0)
        height, width = state.game.grid_shape(number)
        held = {(number, *card.slot): [_piece(state, card)] for card in cards if card.slot}
        for slot, owner, label in figures(state):
            whose = "" if owner is None else SEAT_NAMES[owner]
            held.setdefault(slot, []).append(Piece(f"● {': '.join(filter(None, (whose, label)))}"))
        rows = tuple(
            tuple(tuple(held.get((number, row, column), ())) for column in range(1, width + 1))
            for row in range(1, height + 1)
        )
        return Area(words(name), len(cards), rows=rows)
    if spectator and zone.visible == "nobody":
        return Area(words(name), len(cards))
    counts = Counter(_piece(state, card) for card in reversed(cards))
    pieces = tuple(evolve(each, count=n) for each, n in counts.items() if not each.hidden or each.changes)
    is_held = zone.visible not in ("all", "nobody")
    in_play = is_held or any(name in each.active_in for each in rules.card_types.values())
    long = len(pieces) > (_SHORT_SHARED_PILE if zone.shared else _SHORT_PILE)
    return Area(words(name), len(cards), pieces, brief=long and not in_play)
