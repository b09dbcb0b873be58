"""The loops behind sequences: zones, ranges, slots and lists, filtered, joined or stored."""

import ast
from collections.abc import Callable

from attrs import evolve

from tcgkit.compiler import values
from tcgkit.compiler.facts import Aspect, Local, Reads, Trait
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.snippets import ACTIVE, EMPTY, STILL_IN, Piece, Snippet, join, snip
from tcgkit.compiler.values import Block, OfItem, Sequence, Value, Visit, piles_of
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


def pick_players(scope: Scope, out: Block, some: Sequence) -> Sequence:
    """Those of `players` who pass a test now. A player's number is a bit, so they need no list."""
    passing = scope.local()
    out.let(passing, 0)
    loop_unsifted(
        scope, out, some, lambda player, verdict: out.write("{} |= {} * {}", passing, player, verdict)
    )
    return of_mask(scope, passing, ACTIVE)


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


def joined(type: str, parts: list[Sequence]) -> Sequence:
    def loop(out: Block, visit: Visit) -> None:
        for part in parts:
            part.loop(out, visit)

    tests, sizes = [part.contains for part in parts if part.contains], [part.size for part in parts]
    return Sequence(
        type,
        loop,
        piles_of(*parts),
        room=sum(part.room for part in parts),
        size=snip("({})", join(" + ", sizes)) if parts and all(sizes) else EMPTY,
        contains=(lambda item: snip("({})", join(" or ", (test(item) for test in tests)) or 0))
        if len(tests) == len(parts)
        else None,
        parts=tuple(parts),
    )


def _hoisted(scope: Scope, test: Snippet, item: Snippet, before: Callable[[Snippet, Piece], None]) -> Snippet:
    """A test with the stats of other cards than the item read once, before the loop."""

    def hoist(read: Snippet) -> Snippet:
        if Local(item.text) in read.facts:
            return read
        local = scope.local()
        before(local, read)
        return local

    return test.hoisting(hoist)


def filtered(scope: Scope, base: Sequence, last: OfItem, size: Snippet = EMPTY) -> Sequence:
    base, earlier = base.sifted or (base, None)

    def test(item: Snippet) -> Snippet:
        return snip("({} and {})", earlier(item), last(item)) if earlier else last(item)

    def loop(out: Block, visit: Visit) -> None:
        before = out.mark()

        def sift(item: Snippet) -> None:
            with out.under("if {}", _hoisted(scope, test(item), item, before)):
                visit(item)

        scope.build.charge(1)
        base.loop(out, sift)

    inside = base.contains
    contains = (lambda item: snip("({} and {})", inside(item), test(item))) if inside else None
    unordered = filtered(scope, base.unordered, test, size) if base.unordered else None
    return Sequence(
        base.type, loop, base.piles, base.room, size, contains, sifted=(base, test), unordered=unordered
    )


def loop_unsifted(
    scope: Scope, out: Block, items: Sequence, visit: Callable[[Snippet, Snippet], None]
) -> None:
    """Visit what the last filter sees, each with code for its verdict, 0 or 1, so that no branch is
    needed.
    """
    if not items.sifted:
        items.loop(out, lambda item: visit(item, snip(1)))
        return
    (base, test), before = items.sifted, out.mark()

    def judge(item: Snippet) -> None:
        verdict = scope.local()
        out.let(verdict, "bool({})", _hoisted(scope, test(item), item, before))
        visit(item, verdict)

    base.loop(out, judge)


def either(type: str, test: Snippet, yes: Sequence, no: Sequence) -> Sequence:
    def loop(out: Block, visit: Visit) -> None:
        with out.under("if {}", test):
            yes.loop(out, visit)
        with out.under("else"):
            no.loop(out, visit)

    return Sequence(type, loop, piles_of(yes, no), max(yes.room, no.room))


def limited(scope: Scope, base: Sequence, count: Snippet) -> Sequence:
    def loop(out: Block, visit: Visit) -> None:
        left = scope.local()

        def take(item: Snippet) -> None:
            if (base.sifted[0] if base.sifted else base).zone:  # one loop, so `break` leaves it all
                with out.under("if {} <= 0", left):
                    out.add("break")
            with out.under("if {} > 0", left):
                out.write("{} -= 1", left)
                visit(item)

        out.let(left, count)
        base.loop(out, take)

    return Sequence(base.type, loop, base.piles, base.room, leading=(base, count))


def store(scope: Scope, out: Block, sequence: Sequence) -> Sequence:
    """Copy a sequence as it is now, to the heap if need be."""
    if sequence.sifted and sequence.sifted[0].is_players:
        return pick_players(scope, out, sequence)
    scope.build.features.add("lists")
    items = scope.local()
    out.let(items, snip("new_list()").noting(Trait.ALLOCATES))
    sequence.loop(out, lambda item: out.write("append({}, {})", items, item))
    return of_list(scope, items, sequence)


def each(scope: Scope, out: Block, items: Sequence, visit: Visit) -> None:
    """Visit the items as they are now, whatever the visits do to them."""
    copy = items if items.steady else store(scope, out, items)
    if scope.loops:
        out.add(scope.work("THINGS"))
    copy.loop(out, visit)
    if copy is not items and copy.stored:
        out.write("release({})", copy.stored)
