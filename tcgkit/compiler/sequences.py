"""The loops behind sequences: zones, ranges, slots and lists, filtered, joined or stored."""

import re
from collections.abc import Callable

from attrs import evolve

from tcgkit.compiler import values
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.values import Block, Sequence, Value, Visit

LONGEST_RANGE = 256
MOST_SLOTS = 225


def of_zone(scope: Scope, zone: str, *, from_top: bool = False) -> Sequence:
    start, step = ("TOP", "UNDER") if from_top else ("BOTTOM", "ABOVE")

    def loop(out: Block, visit: Visit) -> None:
        card, following = scope.local(), scope.local()
        out.add(f"{following} = S[{start} + {zone}]")
        with out.under(f"while {following}"):
            out.add(f"{card} = {following}", f"{following} = S[{step} + {card}]")
            visit(card)

    return Sequence(
        values.CARD,
        loop,
        size=f"S[SIZE + {zone}]",
        contains=lambda card: f"(S[ZONE + {card}] == {zone} != 0)",
        zone=zone,
    )


def of_both_zones(scope: Scope, first_zone: str) -> Sequence:
    def loop(out: Block, visit: Visit) -> None:
        of_players(scope).loop(out, lambda x: of_zone(scope, f"zone_of({x}, {first_zone})").loop(out, visit))

    def loop_by_seat(out: Block, visit: Visit) -> None:
        zones = of_range(scope, values.ZONE, f"{first_zone}, {first_zone} + 2")
        zones.loop(out, lambda zone: of_zone(scope, zone).loop(out, visit))

    return Sequence(
        values.CARD,
        loop,
        unordered=Sequence(values.CARD, loop_by_seat),
        size=f"(S[SIZE + {first_zone}] + S[SIZE + {first_zone} + 1])",
        contains=lambda card: f"(S[ZONE + {card}] & ~1 == {first_zone})",
    )


def of_range(
    scope: Scope, type: str, bounds: str, room: int = 0, item: Callable[[str], str] | None = None
) -> Sequence:
    def loop(out: Block, visit: Visit) -> None:
        index = scope.local()
        with out.under(f"for {index} in range({bounds})"):
            if item:
                value = scope.local()
                out.add(f"{value} = {item(index)}")
            visit(value if item else index)

    return Sequence(type, loop, room=room, steady=True)


def of_numbers(scope: Scope, start: str, stop: str, step: str) -> Sequence:
    size = f"max(0, ({stop} - {start} + {step} - 1) // {step})"

    def loop(out: Block, visit: Visit) -> None:
        first, stride, count = scope.local(), scope.local(), scope.local()
        out.add(f"{first} = {start}", f"{stride} = {step}", f"{count} = {size}", f"work({count})")
        of_range(scope, values.NUMBER, count, item=lambda x: f"{first} + {x} * {stride}").loop(out, visit)

    return Sequence(
        values.NUMBER,
        loop,
        room=LONGEST_RANGE,
        size=size,
        nth=lambda index: f"{start} + {index} * {step}",
        steady=True,
    )


def of_pool(scope: Scope) -> Sequence:
    kinds = of_range(scope, values.KIND, "FIRST_KIND, T[KIND_COUNT]", scope.build.pool_room)
    return evolve(kinds, is_pool=True)


def of_players(scope: Scope) -> Sequence:
    """The active player, then the other."""
    both = of_range(scope, values.PLAYER, "2", item=lambda side: f"nth_side({side})")
    return evolve(both, is_players=True)


def pick_players(scope: Scope, out: Block, some: Sequence) -> Sequence:
    """Those of `players` who pass a test now. A player's number is a bit, so they need no list."""
    passing = scope.local()
    out.add(f"{passing} = 0")
    loop_unsifted(scope, out, some, lambda player, verdict: out.add(f"{passing} |= {player} * {verdict}"))

    def loop(out: Block, visit: Visit) -> None:
        left, player = scope.local(), scope.local()
        out.add(f"{left} = {passing}")
        with out.under(f"while {left}"):
            out.add(f"{player} = {left} & S[ACTIVE] or {left}", f"{left} -= {player}")
            visit(player)

    size = f"(({passing} + 1) >> 1)"
    return Sequence(
        values.PLAYER, loop, size=size, contains=lambda x: f"({passing} & as_player({x}))", steady=True
    )


def of_slots(scope: Scope, zone: str) -> Sequence:
    def loop(out: Block, visit: Visit) -> None:
        grid, row, column, slot = (scope.local() for _ in range(4))
        out.add(f"{grid} = {zone}")
        with (
            out.under(f"for {row} in range(1, rows({grid}) + 1)"),
            out.under(f"for {column} in range(1, columns({grid}) + 1)"),
        ):
            out.add(f"{slot} = pack_slot({grid}, {row}, {column})")
            visit(slot)

    return Sequence(values.SLOT, loop, room=MOST_SLOTS, size=f"(rows({zone}) * columns({zone}))", grid=zone)


def of_list(scope: Scope, items: str, type: str, room: int) -> Sequence:
    loop = of_range(scope, type, f"S[{items}]", item=lambda index: f"S[{items} + 1 + {index}]").loop
    return Sequence(type, loop, room=room, size=f"S[{items}]", stored=items, steady=True)


def of_value(scope: Scope, value: Value) -> Sequence:
    """A single value. Among cards, players and slots, nothing is no member."""
    can_be_nothing = value.type in (*values.THINGS, values.SLOT, values.KIND, values.NONE)

    def loop(out: Block, visit: Visit) -> None:
        item = scope.local()
        out.add(f"{item} = {value.code}")
        if can_be_nothing:
            with out.under(f"if {item}"):
                visit(item)
        else:
            visit(item)

    size = f"({value.code} != 0)" if can_be_nothing else "1"
    return Sequence(value.type, loop, room=1, size=size, contains=lambda item: f"({item} == {value.code})")


def joined(type: str, parts: list[Sequence]) -> Sequence:
    def loop(out: Block, visit: Visit) -> None:
        for part in parts:
            part.loop(out, visit)

    tests = [part.contains for part in parts if part.contains]
    return Sequence(
        type,
        loop,
        room=sum(part.room for part in parts),
        size=f"({' + '.join(x.size for x in parts)})" if parts and all(x.size for x in parts) else "",
        contains=(lambda item: f"({' or '.join(test(item) for test in tests) or 0})")
        if len(tests) == len(parts)
        else None,
        parts=tuple(parts),
    )


def _hoisted(scope: Scope, test: str, item: str, before: Callable[[str], None]) -> str:
    """A test with the stats of other cards than the item read once, before the loop."""

    def hoist(read: re.Match[str]) -> str:
        if int(read[1]) not in scope.build.plain_stats or item in re.findall(r"\w+", read[0]):
            return read[0]
        local = scope.local()
        before(f"{local} = {read[0]}")
        return local

    return re.sub(r"\bstat_(\d+)\([^()]*\)", hoist, test)


def filtered(scope: Scope, base: Sequence, last: Callable[[str], str], size: str = "") -> Sequence:
    base, earlier = base.sifted or (base, None)

    def test(item: str) -> str:
        return f"({earlier(item)} and {last(item)})" if earlier else last(item)

    def loop(out: Block, visit: Visit) -> None:
        before = out.mark()

        def sift(item: str) -> None:
            with out.under(f"if {_hoisted(scope, test(item), item, before)}"):
                visit(item)

        scope.build.charge(1)
        base.loop(out, sift)

    inside = base.contains
    contains = (lambda item: f"({inside(item)} and {test(item)})") if inside else None
    return Sequence(base.type, loop, room=base.room, size=size, contains=contains, sifted=(base, test))


def loop_unsifted(scope: Scope, out: Block, items: Sequence, visit: Callable[[str, str], None]) -> None:
    """Visit what the last filter sees, each with code for its verdict, 0 or 1, so that no branch is
    needed.
    """
    if not items.sifted:
        items.loop(out, lambda item: visit(item, "1"))
        return
    (base, test), before = items.sifted, out.mark()

    def judge(item: str) -> None:
        verdict = scope.local()
        out.add(f"{verdict} = bool({_hoisted(scope, test(item), item, before)})")
        visit(item, verdict)

    base.loop(out, judge)


def either(type: str, test: str, yes: Sequence, no: Sequence) -> Sequence:
    def loop(out: Block, visit: Visit) -> None:
        with out.under(f"if {test}"):
            yes.loop(out, visit)
        with out.under("else"):
            no.loop(out, visit)

    return Sequence(type, loop, room=max(yes.room, no.room))


def limited(scope: Scope, base: Sequence, count: str) -> Sequence:
    def loop(out: Block, visit: Visit) -> None:
        left = scope.local()

        def take(item: str) -> None:
            if (base.sifted[0] if base.sifted else base).zone:  # one loop, so `break` leaves it all
                with out.under(f"if {left} <= 0"):
                    out.add("break")
            with out.under(f"if {left} > 0"):
                out.add(f"{left} -= 1")
                visit(item)

        out.add(f"{left} = {count}")
        base.loop(out, take)

    return Sequence(base.type, loop, room=base.room)


def store(scope: Scope, out: Block, sequence: Sequence) -> Sequence:
    """Copy a sequence as it is now, to the heap if need be."""
    if sequence.sifted and sequence.sifted[0].is_players:
        return pick_players(scope, out, sequence)
    scope.build.features.add("lists")
    items = scope.local()
    out.add(f"{items} = new_list()")
    sequence.loop(out, lambda item: out.add(f"append({items}, {item})"))
    return of_list(scope, items, sequence.type, sequence.room)


def fold(scope: Scope, stem: str, sequence: Sequence, visit: Callable[[Block, str, str], None]) -> str:
    """Code for a value that `visit(out, result, item)` builds up from 0, or returns early."""
    out = Block()
    result = scope.local()
    out.add(f"{result} = 0")
    if scope.loops > 1:
        out.add("work(THINGS)")
    sequence.loop(out, lambda item: visit(out, result, item))
    out.add(f"return {result}")
    return scope.build.call(stem, out)


def size(scope: Scope, sequence: Sequence) -> str:
    if sequence.size:
        return sequence.size
    verdicts = Sequence(
        values.FLAG, lambda out, visit: loop_unsifted(scope, out, sequence, lambda _, x: visit(x))
    )
    return fold(scope, "count", verdicts, lambda out, total, verdict: out.add(f"{total} += {verdict}"))


def exists(scope: Scope, sequence: Sequence) -> str:
    if sequence.size:
        return f"({sequence.size} > 0)"
    if any(part.size for part in sequence.parts):
        counted_first = sorted(sequence.parts, key=lambda part: not part.size)
        return f"({' or '.join(exists(scope, part) for part in counted_first)})"
    return fold(scope, "exists", sequence, lambda out, _, __: out.add("return 1"))


def contains(scope: Scope, sequence: Sequence, value: str) -> str:
    if sequence.contains:
        return f"bool({sequence.contains(value)})"
    return exists(scope, filtered(scope, sequence, lambda item: f"{item} == {value}"))
