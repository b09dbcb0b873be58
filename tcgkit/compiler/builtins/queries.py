"""The functions of the language that only tell something."""

import ast
from collections.abc import Callable

from tcgkit.compiler import derived, folds, routines, sequences, values
from tcgkit.compiler.builtins.registry import function
from tcgkit.compiler.expressions import (
    divisor,
    fitted,
    for_each,
    number,
    one_of,
    sequence,
    truth,
    typed,
    value,
)
from tcgkit.compiler.optimise import shortcuts
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.signatures import Arguments
from tcgkit.compiler.snippets import BEGAN, EMPTY, Snippet, invoke, snip
from tcgkit.compiler.values import Block, Result, Sequence, Value


def where(scope: Scope, base: Sequence, test: ast.expr, name: str = "it") -> Sequence:
    inner = for_each(scope, base, name)
    if base.is_pool:
        base, rest = shortcuts.sieved(scope, base, test, inner)
        if not rest:
            return base
        test = rest
    if base.narrowed and (chain := base.narrowed(lambda item: truth(inner(item), test).code)):
        return chain
    size = shortcuts.passes(scope, base, test) if name == "it" else EMPTY
    return derived.filtered(scope, base, lambda item: truth(inner(item), test).code, size)


def _keyed(
    scope: Scope, items: ast.expr, key: ast.expr | None
) -> tuple[Sequence, Callable[[Snippet], Scope], ast.expr]:
    """`(items, key)` or `(key for x in items if test)`, as the items, each one's scope and the key."""
    name = "it"
    match items:
        case ast.GeneratorExp(elt=key, generators=[ast.comprehension(target=ast.Name(id=name)) as source]):
            base = sequence(scope, source.iter)
            for test in source.ifs:
                base = where(scope, base, test, name)
        case _:
            base = sequence(scope, items)
    return base, for_each(scope, base, name), key or ast.copy_location(ast.Name("it"), items)


@function("tells", "len(items)")
def length(scope: Scope, args: Arguments) -> Result:
    """How many there are."""
    items = sequence(scope, args["items"])
    return Value(folds.size(scope, items), values.NUMBER, wide=items.type == values.NUMBER)


@function("tells", "sum(items, key=it)")
def total(scope: Scope, args: Arguments) -> Result:
    """The sum of `key` over the items: `sum(me.hand, it.cost)`, or `sum(c.cost for c in me.hand)`."""
    items, inner, key = _keyed(scope, args["items"], args.get("key"))

    def add(out: Block, result: Snippet, item: Snippet) -> None:
        out.write("{} += {}", result, fitted(scope, key, number(inner(item), key)).code)

    return fitted(
        scope, key, Value(folds.fold(scope, "sum", items.unordered or items, add), values.NUMBER, wide=True)
    )


def _extreme(
    scope: Scope, items_node: ast.expr, key_node: ast.expr | None, better: str, give_item: bool
) -> Value:
    items, inner, key = _keyed(scope, items_node, key_node)
    out = Block()
    result, best, found, score = (scope.local() for _ in range(4))
    for local in (result, best, found):
        out.let(local, 0)
    if scope.loops > 1:
        out.add(scope.work("THINGS"))

    def compare(item: Snippet) -> None:
        out.let(score, fitted(scope, key, number(inner(item), key)).code)
        with out.under("if not {} or {} {} {}", found, score, better, best):
            out.let(found, 1)
            out.let(best, score)
            out.let(result, item if give_item else score)

    items.loop(out, compare)
    out.write("return {}", result)
    code = scope.build.call("extreme", out)
    return items.item(code) if give_item else Value(code, values.NUMBER)


def _bound(scope: Scope, args: Arguments, name: str, better: str) -> Value:
    if not args.rest:
        return _extreme(scope, args["items"], None, better, give_item=False)
    first, *others = (number(scope, each) for each in (args["items"], *args.rest))
    for other in others:
        first = one_of(invoke(name, first.code, other.code), values.NUMBER, first, other)
    return first


@function("tells", "max(items, *more)")
def largest(scope: Scope, args: Arguments) -> Result:
    """The largest of some numbers: `max(a, b)`, or `max(c.cost for c in me.hand)`, which is 0 if there are
    none.
    """
    return _bound(scope, args, "max", ">")


@function("tells", "min(items, *more)")
def smallest(scope: Scope, args: Arguments) -> Result:
    """The smallest, likewise."""
    return _bound(scope, args, "min", "<")


@function("tells", "best(items, key)")
def best(scope: Scope, args: Arguments) -> Result:
    """The first item with the largest key, or `none`."""
    return _extreme(scope, args["items"], args["key"], ">", give_item=True)


@function("tells", "any(items, test=it)")
def some(scope: Scope, args: Arguments) -> Result:
    """Whether the test holds for some item."""
    items, inner, test = _keyed(scope, args["items"], args.get("test"))
    passing = derived.filtered(scope, items, lambda item: truth(inner(item), test).code)
    return Value(folds.exists(scope, passing), values.FLAG)


@function("tells", "all(items, test=it)")
def every(scope: Scope, args: Arguments) -> Result:
    """Whether the test holds for every item."""
    items, inner, test = _keyed(scope, args["items"], args.get("test"))
    failing = derived.filtered(scope, items, lambda item: snip("not {}", truth(inner(item), test).code))
    return Value(snip("(not {})", folds.exists(scope, failing)), values.FLAG)


@function("tells", "abs(number)")
def magnitude(scope: Scope, args: Arguments) -> Result:
    """A number without its sign."""
    return number(scope, args["number"]).within("abs({})")


@function("tells", "range(first, stop=none, step=1)")
def numbers(scope: Scope, args: Arguments) -> Result:
    """Numbers as in Python, counting upwards. `stop` is left out."""
    inner = scope.but(effects=False)
    code = {name: fitted(inner, node, number(inner, node)).code for name, node in args.given.items()}
    start, stop = (code["first"], code["stop"]) if "stop" in code else (snip(0), code["first"])
    step = divisor(scope, args.node, snip("max({}, 0)", code["step"])) if "step" in code else snip(1)
    return sequences.of_numbers(scope, args.node, start, stop, step)


def _leading(scope: Scope, items: Sequence, count: ast.expr | None) -> Result:
    if count:
        return derived.limited(scope, items, number(scope.but(effects=False), count).code)
    return items.item(folds.fold(scope, "first", items, lambda out, _, x: out.write("return {}", x)))


@function("tells", "first(items, count=none)")
def first(scope: Scope, args: Arguments) -> Result:
    """The first item or `none`; with a count, the first so many.

    A zone starts at its bottom, its oldest card.
    """
    items = sequence(scope, args["items"])
    if items.zone and not args.get("count"):
        return items.item(snip("S[BOTTOM + {}]", items.zone))
    return _leading(scope, items, args.get("count"))


@function("tells", "last(items)")
def last(scope: Scope, args: Arguments) -> Result:
    """The last item, or `none`."""
    items = sequence(scope, args["items"])
    if items.sifted and items.sifted[0].zone:
        downwards = sequences.of_zone(
            scope, Value(items.sifted[0].zone, values.ZONE, items.piles), from_top=True
        )
        return _leading(scope, derived.filtered(scope, downwards, items.sifted[1]), None)
    return items.item(folds.fold(scope, "last", items, lambda out, result, item: out.let(result, item)))


@function("tells", "top(zone, count=none)")
def top(scope: Scope, args: Arguments) -> Result:
    """The top card of a zone or `none`; with a count, the top so many, from the top down."""
    zone = typed(scope.but(effects=False), args["zone"], values.ZONE)
    if args.get("count"):
        return _leading(scope, sequences.of_zone(scope, zone, from_top=True), args["count"])
    return Value(snip("S[TOP + {}]", zone.code), values.CARD, zone.piles)


@function("tells", "distinct(zone)")
def distinct(scope: Scope, args: Arguments) -> Result:
    """A zone's cards without later copies of the same name, so that copies in a hand make one option."""
    return shortcuts.distinct(scope, typed(scope.but(effects=False), args["zone"], values.ZONE))


@function("tells", "stayed(thing)")
def stayed(scope: Scope, args: Arguments) -> Result:
    """Whether this is a player, or a card that hasn't changed zone since the action, verb or ability
    began.
    """
    if not scope.clock:
        raise scope.error(args.node, "stayed() needs an action, a verb or an effect around it")
    scope.build.features.add("clock")
    thing = typed(scope, args["thing"], values.THING)
    return Value(snip("(stayed({}, {}) != 0)", thing.code, BEGAN), values.FLAG)


def _runtime(scope: Scope, name: str, result: str, *arguments: tuple[ast.expr | None, str]) -> Value:
    given = [fitted(scope, x, typed(scope, x, type)) if x else Value(snip(0), type) for x, type in arguments]
    return Value(invoke(name, *(each.code for each in given)), result, given[0].piles)


@function("tells", "slot(grid, row, column)")
def slot(scope: Scope, args: Arguments) -> Result:
    """A slot of a grid, counting from 1, or `none` if it is off the grid."""
    place = (args["row"], values.NUMBER), (args["column"], values.NUMBER)
    return _runtime(scope, "slot_at", values.SLOT, (args["grid"], values.ZONE), *place)


@function("tells", "shift(slot, down=0, right=0)")
def shift(scope: Scope, args: Arguments) -> Result:
    """The slot so many rows down and columns right. The edge stops the move."""
    steps = (args.get("down"), values.NUMBER), (args.get("right"), values.NUMBER)
    return _runtime(scope, "shift", values.SLOT, (args["slot"], values.SLOT), *steps)


@function("tells", "distance(start, end)")
def distance(scope: Scope, args: Arguments) -> Result:
    """The steps between two slots, along rows and columns. `none` is out of reach, at 99."""
    return _runtime(
        scope, "distance", values.NUMBER, (args["start"], values.SLOT), (args["end"], values.SLOT)
    )


@function("tells", "covers(pattern, centre, slot, reach=0)")
def covers(scope: Scope, args: Arguments) -> Result:
    """Whether the pattern, laid on `centre` and grown by `reach` steps, covers the slot."""
    slots = (args["centre"], values.SLOT), (args["slot"], values.SLOT)
    reach = (args.get("reach"), values.NUMBER)
    return _runtime(scope, "covers", values.FLAG, (args["pattern"], values.PATTERN), *slots, reach)


@function("tells", "is_player(thing)")
def is_player(scope: Scope, args: Arguments) -> Result:
    """Whether a value that may be a card or a player is a player."""
    thing = value(scope, args["thing"])
    if thing.type not in values.THINGS:
        raise scope.error(args.node, f"expected a card or a player, not a {thing.type}")
    return Value(snip("(as_player({}) != 0)", thing.code), values.FLAG)


@function("tells", "can(cost)")
def can(scope: Scope, args: Arguments) -> Result:
    """Whether a verb's `can` holds for these arguments: `can(pay(it.cost))`."""
    return routines.can_pay(scope, args["cost"])
