"""The loops behind sequences: zones, ranges, players, slots and lists."""

import ast

from attrs import evolve

from tcgkit.compiler import values
from tcgkit.compiler.facts import Aspect, Reads
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.snippets import ACTIVE, EMPTY, STILL_IN, Piece, Snippet, join, snip
from tcgkit.compiler.values import Block, OfItem, Sequence, Value, Visit
from tcgkit.ruleset.limits import MAX_GAME_LIMITS

USUAL_RANGE = 256
MOST_SLOTS = 225


def of_zone(scope: Scope, zone: Value, *, from_top: bool = False) -> Sequence:
    start, step = ("TOP", "UNDER") if from_top else ("BOTTOM", "ABOVE")

    def loop(out: Block, visit: Visit) -> None:
        card, following = scope.local(), scope.local()
        out.let(following, "S[{} + {}]", start, zone.code)
        with out.loop("while {}", following):
            out.let(card, following)
            out.let(following, "S[{} + {}]", step, card)
            visit(card)

    return Sequence(
        values.CARD,
        loop,
        zone.piles,
        size=snip("S[SIZE + {}]", zone.code),
        contains=lambda card: snip("(S[ZONE + {}] == {} != 0)", card, zone.code),
        zone=zone.code,
    )


def of_players_zones(scope: Scope, players: Sequence, zones: Value) -> Sequence:
    """The cards that some players have in one of the ruleset's zones."""

    def loop(out: Block, visit: Visit) -> None:
        def visit_zone(player: Snippet) -> None:
            of_zone(scope, zones.within("zone_of({1}, {0})", player)).loop(out, visit)

        players.loop(out, visit_zone)

    return Sequence(values.CARD, loop, zones.piles)


def of_all_zones(scope: Scope, zones: Value) -> Sequence:
    """Those of players who are out too."""
    first, seats = zones.code, scope.build.seats
    players = of_players(scope) if seats.is_duel else of_mask(scope, snip("EVERYONE"), ACTIVE)

    def loop_by_seat(out: Block, visit: Visit) -> None:
        every = of_range(scope, values.ZONE, snip("{0}, {0} + SEATS", first))
        every.loop(out, lambda zone: of_zone(scope, every.item(zone)).loop(out, visit))

    return evolve(
        of_players_zones(scope, players, zones),
        unordered=Sequence(values.CARD, loop_by_seat, zones.piles),
        size=snip("({})", join(" + ", (snip("S[SIZE + {} + {}]", first, x) for x in range(seats.count)))),
        contains=lambda card: snip("(first_seats_zone(S[ZONE + {}]) == {})", card, first),
    )


def of_range(scope: Scope, type: str, bounds: Piece, room: int = 0, item: OfItem | None = None) -> Sequence:
    def loop(out: Block, visit: Visit) -> None:
        index = scope.local()
        with out.loop("for {} in range({})", index.bound(), bounds):
            if item:
                value = scope.local()
                out.let(value, item(index))
            visit(value if item else index)

    return Sequence(type, loop, room=room, steady=True)


def of_numbers(scope: Scope, node: ast.Call, start: Piece, stop: Piece, step: Piece) -> Sequence:
    size = snip("max(0, ({0} - {1} + {2} - 1) // {2})", stop, start, step)

    def loop(out: Block, visit: Visit) -> None:
        first, stride, count = scope.local(), scope.local(), scope.local()
        out.let(first, start)
        out.let(stride, step)
        out.let(count, size)
        out.add(scope.work(count, node))
        numbers = of_range(scope, values.NUMBER, count, item=lambda x: snip("{} + {} * {}", first, x, stride))
        numbers.loop(out, visit)

    return Sequence(
        values.NUMBER,
        loop,
        room=_range_room(scope, node),
        size=size,
        nth=lambda index: snip("{} + {} * {}", start, index, step),
        steady=True,
    )


def _range_room(scope: Scope, node: ast.Call) -> int:
    """As long as the numbers and parameters in a range could make it by adding up, within reason."""
    params, room = scope.build.ruleset.params, 0
    for each in ast.walk(node):
        match each:
            case ast.Constant(value=int() as number):
                room += number
            case ast.Name(id=name) if name in params:
                room += max(map(abs, params[name].range))
    if room <= USUAL_RANGE or room > MAX_GAME_LIMITS["options"]:
        return USUAL_RANGE
    return 1 << (room - 1).bit_length()  # so that changing a card's number seldom compiles anything


def of_pool(scope: Scope) -> Sequence:
    bounds = snip("FIRST_KIND, T[KIND_COUNT]").noting(Reads(Aspect.POOL))
    return evolve(of_range(scope, values.KIND, bounds, scope.build.pool_room), is_pool=True)


def of_players(scope: Scope) -> Sequence:
    """Those who are still in, round the table from the active player."""
    by_seat = of_mask(scope, STILL_IN) if scope.build.seats.has_exits else of_seats(scope)
    if not scope.build.seats.is_duel:
        return evolve(of_mask(scope, STILL_IN, ACTIVE), is_players=True, unordered=by_seat)
    both = of_range(
        scope, values.PLAYER, 2, item=lambda x: snip("nth_player({})", x).noting(Reads(Aspect.TURN))
    )
    return evolve(both, piles=(), is_players=True, unordered=by_seat)


def of_seats(scope: Scope) -> Sequence:
    """All the players by seat, in a loop that can be unrolled."""
    counted = of_range(scope, values.PLAYER, "SEATS", item=lambda seat: snip("1 << {}", seat))
    return evolve(of_mask(scope, snip("EVERYONE")), loop=counted.loop)


def of_mask(scope: Scope, mask: Snippet, start: Snippet = EMPTY) -> Sequence:
    """The players in a mask: in the direction of play from `start`, or else by seat."""

    def loop(out: Block, visit: Visit) -> None:
        left, player = scope.local(), scope.local()
        out.let(left, mask)
        if start:
            out.let(player, start)
        with out.loop("while {}", left):
            following = snip("first_among({}, {})" if start else "{0} & -{0}", left, player)
            out.let(player, following.noting(Reads(Aspect.SEATING)))
            out.write("{} -= {}", left, player)
            visit(player)

    return Sequence(
        values.PLAYER,
        loop,
        piles=(),
        room=scope.build.seats.count,
        size=snip("PLAYERS_AMONG[{}]", mask),
        contains=lambda x: snip("(({}) & as_player({}) != 0)", mask, x),
        steady=True,
    )


def of_stack(scope: Scope) -> Sequence:
    """The cards whose effects wait, oldest first."""
    scope.build.features.add("stack")
    size, room = snip("S[STACK_SIZE]").noting(Reads(Aspect.STACK_SIZE)), scope.build.ruleset.limits.stack

    def source(index: Snippet) -> Snippet:
        return snip("S[STACK + {} * LINK_WIDTH + LINK_SOURCE]", index).noting(Reads(Aspect.STACK))

    return evolve(of_range(scope, values.CARD, size, room, source), size=size, steady=False)


def of_slots(scope: Scope, zone: Value) -> Sequence:
    def loop(out: Block, visit: Visit) -> None:
        grid, row, column, slot = (scope.local() for _ in range(4))
        out.let(grid, zone.code)
        with (
            out.loop("for {} in range(1, rows({}) + 1)", row.bound(), grid),
            out.loop("for {} in range(1, columns({}) + 1)", column.bound(), grid),
        ):
            out.let(slot, "pack_slot({}, {}, {})", grid, row, column)
            visit(slot)

    size = snip("(rows({0}) * columns({0}))", zone.code)
    return Sequence(values.SLOT, loop, zone.piles, room=MOST_SLOTS, size=size, grid=zone.code)


def of_list(scope: Scope, items: Snippet, like: Sequence) -> Sequence:
    """A list on the heap, of some of the items of `like`."""
    size = snip("S[{}]", items).noting(Reads(Aspect.LIST))
    listed = of_range(scope, like.type, size, like.room, lambda index: snip("S[{} + 1 + {}]", items, index))
    return evolve(listed, piles=like.piles, size=size, stored=items)


def of_value(scope: Scope, value: Value) -> Sequence:
    """A single value. Among cards, players and slots, nothing is no member."""
    can_be_nothing = value.type in (*values.THINGS, values.SLOT, values.KIND, values.NONE)

    def loop(out: Block, visit: Visit) -> None:
        item = scope.local()
        out.let(item, value.code)
        if can_be_nothing:
            with out.under("if {}", item):
                visit(item)
        else:
            visit(item)

    return Sequence(
        value.type,
        loop,
        value.piles,
        room=1,
        size=snip("({} != 0)", value.code) if can_be_nothing else snip(1),
        contains=lambda item: snip("({} == {})", item, value.code),
    )
