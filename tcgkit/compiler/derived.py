"""Sequences that are made from others: joined, filtered, cut short or stored."""

from collections.abc import Callable

from tcgkit.compiler.facts import Local, Trait
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.sequences import of_list, of_mask
from tcgkit.compiler.snippets import ACTIVE, EMPTY, Piece, Snippet, join, snip
from tcgkit.compiler.values import Block, OfItem, Sequence, Visit, piles_of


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
    """Visit all that the last filter sees, each with its verdict as 0 or 1, so that none is branched on."""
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


def _passing_players(scope: Scope, out: Block, some: Sequence) -> Sequence:
    """Those of `players` who pass a test now. A player's number is a bit, so they need no list."""
    passing = scope.local()
    out.let(passing, 0)
    loop_unsifted(
        scope, out, some, lambda player, verdict: out.write("{} |= {} * {}", passing, player, verdict)
    )
    return of_mask(scope, passing, ACTIVE)


def store(scope: Scope, out: Block, sequence: Sequence) -> Sequence:
    """Copy a sequence as it is now, to the heap if need be."""
    if sequence.sifted and sequence.sifted[0].is_players:
        return _passing_players(scope, out, sequence)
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
