"""Faster ways to get common sequences and their sizes than to test every item. None changes an answer."""

import ast
import re
from collections.abc import Callable

from attrs import evolve

from tcgkit.compiler import sequences, values
from tcgkit.compiler.expressions import truth
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.values import Block, Sequence, Visit

MOST_SIEVES = 16
_PRINTED_WORDS = {"T", "KINDS", "KIND_WIDTH", "KIND_TYPE", "KIND_STATS", "kind", "bool", "and", "or", "not"}


def passes(scope: Scope, base: Sequence, test: ast.expr) -> str:
    """Code for how many items pass a test of `it`, if that needs no loop."""
    negated = isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not)
    count = ""
    match test.operand if isinstance(test, ast.UnaryOp) and negated else test:
        case ast.Attribute(value=ast.Name(id="it"), attr="card") if base.grid:
            count = f"(S[SIZE + {base.grid}] if rows({base.grid}) else 0)"
        case ast.Attribute(value=ast.Name(id="it"), attr=name) if base.zone:
            count = _tally(scope, base.zone, name)
    return f"({base.size} - {count})" if count and negated else count


def _tally(scope: Scope, zone: str, name: str) -> str:
    """How many cards of a zone have a flag is kept up to date, since costs ask it so often."""
    found, variable = scope.build.quantity("card", name), scope.build.ruleset.card_state.get(name)
    starts_false = variable and (not variable.start or variable.start.text.casefold() == "false")
    if not (found and found[1].type == values.FLAG and not found[1].keep and starts_false):
        return ""
    scope.build.tallied.add(found[0])
    scope.build.used.add(("card", name))
    return f"S[TALLY_{found[0]} + {zone}]"


def sieved(
    scope: Scope, pool: Sequence, test: ast.expr, inner: Callable[[str], Scope]
) -> tuple[Sequence, ast.expr | None]:
    """The printed cards that pass the part of a test that no game can change, and the rest of the test.

    They are listed in the records on first use, so that a draw from the pool doesn't cost its size.
    """
    build = scope.build
    parts = list(test.values) if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And) else [test]
    fixed = []
    while parts:
        code = truth(inner("kind"), parts[0]).code
        if not set(re.findall(r"[A-Za-z_]\w*", code)) <= _PRINTED_WORDS:
            break
        fixed.append(code)
        del parts[0]
    code = " and ".join(fixed)
    if not fixed or (code not in build.sieves and len(build.sieves) == MOST_SIEVES):
        return pool, test
    number = build.sieves.setdefault(code, len(build.sieves))
    ends, out = f"SIEVE_{number}", Block()
    with out.under(f"if not R[{ends}]"):
        out.add("end = 1")
        with out.under("for kind in range(FIRST_KIND, T[KIND_COUNT])"), out.under(f"if {code}"):
            out.add(f"R[{ends} + end] = kind", "end += 1")
        out.add(f"R[{ends}] = end")
    out.add(f"return R[{ends}] - 1")
    size, nth = f"{build.define(f'sieve_{number}', [], out)}()", f"R[{ends} + 1 + {{}}]".format
    listed = evolve(sequences.of_range(scope, values.KIND, size, pool.room, nth), size=size, nth=nth)
    if len(parts) > 1:
        return listed, ast.copy_location(ast.BoolOp(ast.And(), parts), test)
    return listed, parts[0] if parts else None


def distinct(scope: Scope, zone: str) -> Sequence:
    """A zone's cards without later copies."""
    for name, declared in scope.build.ruleset.zones.items():
        is_mine = zone == f"(me + {scope.build.pile(name)} - FIRST)"
        if scope.offering and is_mine and declared.visible == "all":
            return _linked(scope, zone)
    return _first_copies(scope, zone)


def _first_copies(scope: Scope, zone: str) -> Sequence:
    def loop(out: Block, visit: Visit) -> None:
        # One bit for each kind that has gone by, folded into a word, spares most cards the search.
        seen, bit = scope.local(), scope.local()

        def sift(card: str) -> None:
            out.add(f"{bit} = 1 << (S[KIND + {card}] & 31)")
            with out.under(f"if not ({seen} & {bit} and is_repeat({card}, {scope.me or 'BOTH'}))"):
                out.add(f"{seen} |= {bit}")
                visit(card)

        out.add(f"{seen} = 0")
        sequences.of_zone(scope, zone).loop(out, sift)

    return Sequence(values.CARD, loop)


def _linked(scope: Scope, zone: str) -> Sequence:
    """Open piles are large and seldom change, so their first copies stay linked until they do."""
    build, relink = scope.build, f"link_{re.findall(r'PILE_[0-9]+', zone)[0].lower()}"
    if zone not in build.chained:
        out = Block()
        out.add("last = NOTHING")
        _first_copies(scope, zone).loop(
            out, lambda x: out.add(f"S[NEXT_DISTINCT + last] = {x}", f"last = {x}")
        )
        out.add("S[NEXT_DISTINCT + last] = NOTHING")
        build.chained[zone] = build.watch(build.define(relink, ["me"], out), for_each_player=True)
    bit = f"me * {build.chained[zone]}"

    def loop(out: Block, visit: Visit) -> None:
        card, following = scope.local(), scope.local()
        out.add(f"if not S[FRESH] & {bit}:", f"    S[FRESH] |= {bit}", f"    {relink}(me)")
        out.add(f"{following} = S[BOTTOM + {zone}]")
        with out.under(f"while {following}"):
            out.add(f"{card} = {following}", f"{following} = S[NEXT_DISTINCT + {card}]")
            visit(card)

    return Sequence(values.CARD, loop)


def deals_in_place(call: ast.Call) -> bool:
    """Whether this moves the top cards of a zone onto another, which can't disturb those still to come."""
    match call:
        case ast.Call(ast.Name("move"), [ast.Call(ast.Name("top")), to], []):
            return _is_path(to)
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
