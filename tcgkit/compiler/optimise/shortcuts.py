"""Faster ways to get common sequences and their sizes than to test every item. None changes an answer."""

import ast
from collections.abc import Callable
from functools import partial

from attrs import evolve

from tcgkit.compiler import attributes, derived, sequences, values
from tcgkit.compiler.expressions import truth
from tcgkit.compiler.facts import Aspect, Pile, Reads, Whose
from tcgkit.compiler.optimise import keeping
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.secrecy.flows import zone_named
from tcgkit.compiler.snippets import EMPTY, ME, Snippet, invoke, join, snip
from tcgkit.compiler.values import Block, Sequence, Value, Visit

MOST_SIEVES = 16


def passes(scope: Scope, base: Sequence, test: ast.expr) -> Snippet:
    """Code for how many items pass a test of `it`, if that needs no loop."""
    negated = isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not)
    count = EMPTY
    match test.operand if isinstance(test, ast.UnaryOp) and negated else test:
        case ast.Attribute(value=ast.Name(id="it"), attr="card") if base.grid:
            count = snip("(S[SIZE + {0}] if rows({0}) else 0)", base.grid)
        case ast.Attribute(value=ast.Name(id="it"), attr=name) if base.zone:
            count = _tally(scope, base.zone, name)
    return snip("({} - {})", base.size, count) if count and negated else count


def _tally(scope: Scope, zone: Snippet, name: str) -> Snippet:
    """How many cards of a zone have a flag is kept up to date, since costs ask it so often."""
    found, variable = scope.build.quantity("card", name), scope.build.ruleset.card_state.get(name)
    starts_false = variable and (not variable.start or variable.start.text.casefold() == "false")
    if not (found and found[1].type == values.FLAG and not found[1].keep and starts_false):
        return EMPTY
    scope.build.tallied.add(found[0])
    scope.build.used.add(("card", name))
    return snip("S[TALLY_{} + {}]", found[0], zone).noting(Reads(found[1]))


def sieved(
    scope: Scope, pool: Sequence, test: ast.expr, inner: Callable[[Snippet], Scope]
) -> tuple[Sequence, ast.expr | None]:
    """The printed cards that pass the part of a test that no game can change, and the rest of the test.

    They are listed in the records on first use, so that a draw from the pool doesn't cost its size.
    """
    build = scope.build
    parts = list(test.values) if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And) else [test]
    fixed = []
    while parts:
        code = truth(inner(snip("kind")), parts[0]).code
        if not code.facts.are_fixed():
            break
        fixed.append(code)
        del parts[0]
    code = join(" and ", fixed)
    if not fixed or (code not in build.sieves and len(build.sieves) == MOST_SIEVES):
        return pool, test
    number = build.sieves.setdefault(code, len(build.sieves))
    ends, out = f"SIEVE_{number}", Block()
    every_kind = snip("for kind in range(FIRST_KIND, T[KIND_COUNT])").noting(Reads(Aspect.POOL))
    with out.under(f"if not R[{ends}]"):
        out.add("end = 1")
        with out.under(every_kind), out.under("if {}", code):
            out.add(f"R[{ends} + end] = kind", "end += 1")
        out.add(f"R[{ends}] = end")
    out.add(f"return R[{ends}] - 1")
    size, nth = invoke(build.define(f"sieve_{number}", [], out)), partial(snip, f"R[{ends} + 1 + {{}}]")
    listed = evolve(sequences.of_range(scope, values.KIND, size, pool.room, nth), size=size, nth=nth)
    if len(parts) > 1:
        return listed, ast.copy_location(ast.BoolOp(ast.And(), parts), test)
    return listed, parts[0] if parts else None


def distinct(scope: Scope, zone: Value) -> Sequence:
    """A zone's cards without later copies."""
    match zone.piles:
        case [Pile(name, Whose.MINE)] if scope.offering and scope.build.ruleset.zones[name].visible == "all":
            if zone == attributes.zone_of(scope, ME, name):
                return keeping.chained(scope, name, _first_copies(scope, zone))
    return _first_copies(scope, zone)


def _first_copies(scope: Scope, zone: Value) -> Sequence:
    def is_repeat(card: Snippet) -> Snippet:
        return invoke("is_repeat", card, scope.me or "EVERYONE").noting(Reads(Aspect.SIGHT))

    def loop(out: Block, visit: Visit) -> None:
        # One bit for each kind that has gone by, folded into a word, spares most cards the search.
        seen, bit = scope.local(), scope.local()

        def sift(card: Snippet) -> None:
            # Only copies that the player knows count as repeats, so this tells nothing of a hidden card.
            out.let(bit, "1 << ({} & 31)", attributes.face(scope.build, card))
            with out.under("if not ({} & {} and {})", seen, bit, is_repeat(card)):
                out.write("{} |= {}", seen, bit)
                visit(card)

        out.let(seen, 0)
        sequences.of_zone(scope, zone).loop(out, sift)

    sifted = derived.filtered(scope, sequences.of_zone(scope, zone), lambda x: snip("not {}", is_repeat(x)))
    return Sequence(values.CARD, loop, zone.piles, as_sifted=sifted)


def deals_in_place(call: ast.Call) -> bool:
    """Whether this moves the top cards of a zone onto another, which can't disturb those still to come."""
    match call:
        case ast.Call(ast.Name("move"), [ast.Call(ast.Name("top")), to], []):
            return _is_path(to)
    return False


def leaves_the_rest(scope: Scope, call: ast.Call) -> bool:
    """Whether this shows a whole zone, or moves one to another, which can't disturb the cards to come."""

    def zone(node: ast.expr) -> str:
        name = zone_named(node)
        return name * (_is_path(node) and name in scope.build.ruleset.zones and name not in scope.names)

    match call:
        case ast.Call(ast.Name("reveal"), [cards, *_]):
            return bool(zone(cards))
        case ast.Call(ast.Name("move"), [cards, to, *_]):
            return "" != zone(cards) != zone(to) != ""
    return False


def sets_in_place(scope: Scope, cards: ast.expr, value: ast.expr) -> bool:
    """Whether giving each of these cards the value can't change which of the later ones are among them."""
    match cards:
        case ast.Call(ast.Name("first"), [inner, _], []):
            return sets_in_place(scope, inner, value)
        case ast.Call(ast.Attribute(inner, "where"), [test], []):
            state = scope.build.ruleset.card_state
            match test.operand if isinstance(test, ast.UnaryOp) else test:
                case ast.Attribute(ast.Name("it"), name) if name in state:
                    return sets_in_place(scope, inner, value)
        case ast.Attribute(ast.Name(), name) if name in scope.build.ruleset.zones:
            return isinstance(value, ast.Constant) or _is_path(value)
    return False


def _is_path(node: ast.expr) -> bool:
    """Whether this is only names and dots, and so can do nothing."""
    return isinstance(node, ast.Name) or (isinstance(node, ast.Attribute) and _is_path(node.value))
