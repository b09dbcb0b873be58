"""Checks the types of an expression and turns it into kernel code."""

import ast
from collections.abc import Callable

from attrs import evolve

from tcgkit.compiler import attributes, derived, folds, grammar, names, sequences, values
from tcgkit.compiler.facts import Guarded, Trait
from tcgkit.compiler.runtime import cells
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.snippets import Piece, Snippet, join, snip
from tcgkit.compiler.values import Result, Sequence, Value, piles_of
from tcgkit.ruleset.model import Code
from tcgkit.ruleset.syntax import parse_expression

_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%"}
_ORDER = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}


def expression(scope: Scope, node: ast.expr, want: str | None = None) -> Result:
    """`want` is the type that the context expects, which settles what a bare word such as `rare` means."""
    if fix := scope.fixed.get(node):
        result = expression(scope.but(fixed={}), node, want)
        return fix(fitted(scope, node, result)) if isinstance(result, Value) else result
    scope.build.charge(1)
    match node:
        case ast.Constant(value=bool() as flag):
            return Value(snip(int(flag)), values.FLAG)
        case ast.Constant(value=int() as whole) if whole <= cells.LARGEST:
            return Value(scope.literal(whole), values.NUMBER)
        case ast.Constant(value=str() as word):
            return names.quoted(scope, node, word, want)
        case ast.Constant(value=None):
            return names.NONE
        case ast.Constant():
            raise scope.error(node, f"numbers are whole and at most {cells.LARGEST:,}")
        case ast.Name(id=name):
            local = scope.names.get(name)
            if isinstance(local, Value) and local.guard:
                guard = local.guard.noting(Guarded(local.guard.text))
                local = Value(
                    snip("held({}, {}, {})", local.code, guard, scope.site(node)), local.type, local.piles
                )
            if isinstance(local, Value) and local.type == want:
                return local
            if found := names.member(scope, want, name) or local or names.built_in(scope, node):
                return found
            if name in scope.build.ruleset.define:
                return grammar.call(scope, ast.copy_location(ast.Call(node, [], []), node), want)
            return names.declared(scope, node)
        case ast.Attribute(value=ast.Name(id="game")):
            return attributes.read(scope, node, attributes.game_quantity(scope, node), names.NONE)
        case ast.Attribute():
            base = expression(scope, node.value)
            if isinstance(base, Sequence) and (cards := attributes.zone_of_each(scope, base, node.attr)):
                return cards
            return attributes.attribute(scope, node, _single(scope, node.value, base))
        case ast.Call():
            result = grammar.call(scope, node, want)
            if isinstance(result, Value) and result.type == values.NONE and not result.pure:
                raise scope.error(
                    node, f"{ast.unparse(node.func)}() gives no value; put it on a line of its own"
                )
            return result
        case ast.BinOp(op=ast.BitOr()):
            return _union(scope, node, [node.left, node.right], want)
        case ast.List() | ast.Tuple():
            return _union(scope, node, node.elts, want)
        case ast.BinOp():
            return arithmetic(scope, node, node.op, number(scope, node.left), number(scope, node.right))
        case ast.UnaryOp(op=ast.Not()):
            return Value(snip("(not {})", truth(scope, node.operand).code), values.FLAG)
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() as whole)) if whole <= cells.LARGEST:
            return Value(scope.literal(-whole), values.NUMBER)
        case ast.UnaryOp(op=ast.USub() | ast.UAdd()):
            operand = number(scope, node.operand)
            return operand.within("(-{})") if type(node.op) is ast.USub else operand
        case ast.BoolOp():
            return _logic(scope, node)
        case ast.Compare():
            pairs = zip([node.left, *node.comparators], node.ops, node.comparators, strict=False)
            inner = scope.asking_nothing() if len(node.ops) > 1 else scope
            return Value(_chain("and", [_compare(inner, *pair) for pair in pairs]), values.FLAG)
        case ast.IfExp():
            return _conditional(scope, node, want)
        case ast.Subscript(value=ast.Dict() as table):
            return _look_up(scope, table, value(scope.asking_nothing(), node.slice), want)
    raise scope.error(node, f"`{ast.unparse(node)}` is not part of the rules language")


def value(scope: Scope, node: ast.expr, want: str | None = None) -> Value:
    return _single(scope, node, expression(scope, node, want))


def _single(scope: Scope, node: ast.expr, result: Result) -> Value:
    if isinstance(result, Sequence):
        raise scope.error(
            node, f"`{ast.unparse(node)}` is several values; pick one with first(), choose() or target()"
        )
    return result


def typed(scope: Scope, node: ast.expr, want: str) -> Value:
    return convert(scope, node, value(scope, node, want), want)


def convert(scope: Scope, node: ast.AST, found: Value, want: str) -> Value:
    if found.type == values.THING and want in (values.CARD, values.PLAYER):
        return evolve(found if want == values.CARD else found.within("as_player({})"), type=want)
    if found.type == values.CARD and want == values.KIND:
        return attributes.built_in(scope, node, found, "name")
    if values.unify(found.type, want) != want:
        hint = "; say whose, as in `me.zone`" if found.type == values.ZONES else ""
        raise scope.error(
            node, f"expected a {want}, but `{ast.unparse(node).strip()}` is a {found.type}{hint}"
        )
    return evolve(found, type=want)


def number(scope: Scope, node: ast.expr) -> Value:
    return typed(scope, node, values.NUMBER)


def truth(scope: Scope, node: ast.expr) -> Value:
    """Code that is 0 just when the expression is false, zero, nothing or empty."""
    if fix := scope.fixed.get(node):
        return fix(truth(scope.but(fixed={}), node).within("bool({})"))
    if isinstance(node, ast.BoolOp):
        word = "and" if isinstance(node.op, ast.And) else "or"
        parts = [truth(scope, each) for each in node.values]
        return Value(_chain(word, parts), values.FLAG)
    result = expression(scope, node)
    if isinstance(result, Sequence) or result.type in (values.ZONE, values.ZONES):
        return Value(folds.exists(scope, as_sequence(scope, node, result)), values.FLAG)
    if result.type in scope.build.ruleset.rulings:
        options = ", ".join(scope.build.catalog.enums[result.type])
        raise scope.error(node, f"compare `{ast.unparse(node)}` with one of its options: {options}")
    return result


def sequence(scope: Scope, node: ast.expr, want: str | None = None) -> Sequence:
    return as_sequence(scope, node, expression(scope, node, want))


def as_sequence(scope: Scope, node: ast.expr, result: Result) -> Sequence:
    if isinstance(result, Sequence):
        return result
    if not result.pure:
        raise scope.error(node, f"give `{ast.unparse(node)}` a name first, so that it happens only once")
    if result.type == values.ZONE:
        return sequences.of_zone(scope, result)
    if result.type == values.ZONES:
        return sequences.of_all_zones(scope, result)
    return sequences.of_value(scope, result)


def players_mask(scope: Scope, node: ast.expr) -> Snippet:
    """Code for the mask of a player, or of several."""
    found = expression(scope, node, values.PLAYER)
    if isinstance(found, Value):
        return convert(scope, node, found, values.PLAYER).code
    convert(scope, node, found.item(snip(0)), values.PLAYER)
    return folds.fold(scope, "mask", found, lambda out, mask, x: out.write("{} |= as_player({})", mask, x))


def for_each(scope: Scope, items: Sequence, name: str = "it") -> Callable[[Snippet], Scope]:
    """The scope of a test or a key that is worked out for each item of a sequence."""
    inner = scope.asking_nothing().but(loops=scope.loops + 1)
    listed = (items.sifted[0] if items.sifted else items).stored
    return lambda item: inner.naming(**{name: evolve(items.item(item), present=not listed)})


def condition(scope: Scope, code: Code | None, otherwise: int = 1) -> Snippet:
    """A declared condition. Its mistakes are logged, so that the rest of the ruleset is still checked."""
    if code:
        with scope.build.log.catching(code.place):
            return truth(scope.asking_nothing().but(place=code.place), parse_expression(code)).code
    return snip(otherwise)


def formula(scope: Scope, code: Code, want: str = values.NUMBER) -> Snippet:
    """A declared value, likewise."""
    with scope.build.log.catching(code.place):
        inner, node = scope.asking_nothing().but(place=code.place), parse_expression(code)
        return fitted(inner, node, typed(inner, node, want)).code
    return snip(0)


def fitted(scope: Scope, node: ast.AST, found: Value) -> Value:
    """Numbers that are kept fit in 32 bits, so no arithmetic on them can overflow 64."""
    if not found.wide:
        return found
    return Value(snip("fit({}, {})", found.code, scope.site(node)).noting(Trait.MAY_OVERFLOW), found.type)


def divisor(scope: Scope, node: ast.AST, code: Piece) -> Snippet:
    return snip("divisor({}, {})", code, scope.site(node)).noting(Trait.MAY_DIVIDE_BY_ZERO)


def arithmetic(scope: Scope, node: ast.AST, operator: ast.operator, left: Value, right: Value) -> Value:
    symbol = _ARITHMETIC.get(type(operator))
    if not symbol:
        raise scope.error(node, "numbers are whole, and their operators are + - * // and %")
    if symbol == "*":
        product = snip("{} * {}", fitted(scope, node, left).code, fitted(scope, node, right).code)
        return fitted(scope, node, Value(product, values.NUMBER, wide=True))
    if symbol in ("//", "%"):
        code = snip("({} {} {})", left.code, symbol, divisor(scope, node, right.code))
        return Value(code, values.NUMBER, wide=(left if symbol == "//" else right).wide)
    return Value(snip("({} {} {})", left.code, symbol, right.code), values.NUMBER, wide=True)


def one_of(code: Snippet, type: str, *parts: Value) -> Value:
    """Code that gives the value of one of the parts."""
    return Value(code, type, piles_of(*parts), any(each.wide for each in parts))


def _chain(word: str, parts: list[Value]) -> Snippet:
    return snip("({})", join(f" {word} ", (each.code for each in parts)))


def _common_type(scope: Scope, node: ast.AST, types: list[str]) -> str:
    common = types[0] if types else values.NONE
    for type in types:
        if not (unified := values.unify(common, type)):
            raise scope.error(node, f"`{ast.unparse(node)}` mixes a {common} with a {type}")
        common = unified
    return common


def _logic(scope: Scope, node: ast.BoolOp) -> Value:
    """As in Python, `a or b` is the first that is something; with mixed types it is a flag."""
    parts = [_logic(scope, x) if isinstance(x, ast.BoolOp) else truth(scope, x) for x in node.values]
    type: str | None = parts[0].type
    for part in parts:
        type = type and values.unify(type, part.type)
    if isinstance(node.op, ast.Or) and type and type != values.FLAG:
        return one_of(_chain("or", parts), type, *parts)
    whole = _chain("and" if isinstance(node.op, ast.And) else "or", parts)
    return Value(snip("bool{}", whole), values.FLAG)


def _union(scope: Scope, node: ast.expr, items: list[ast.expr], want: str | None) -> Sequence:
    parts = [sequence(scope, each, want) for each in items]
    return derived.joined(_common_type(scope, node, [part.type for part in parts]), parts)


def _is_word(scope: Scope, node: ast.expr) -> bool:
    if isinstance(node, ast.Name):
        return node.id not in scope.names and node.id not in scope.build.ruleset.rulings
    return isinstance(node, ast.Constant)


def _compare(scope: Scope, left: ast.expr, operator: ast.cmpop, right: ast.expr) -> Value:
    if isinstance(operator, ast.In | ast.NotIn):
        found = _membership(scope, left, right)
        return found if isinstance(operator, ast.In) else found.within("(not {})")
    if _is_word(scope, left) and not _is_word(scope, right):
        other = value(scope, right)
        one = value(scope, left, other.type)
    else:
        one = value(scope, left)
        other = value(scope, right, one.type)
    symbol = _ORDER.get(type(operator)) or ("==" if isinstance(operator, ast.Eq | ast.Is) else "!=")
    common = values.unify(one.type, other.type)
    ordered = common in (values.NUMBER, values.FLAG) or common in scope.build.ruleset.enums
    if not common or (type(operator) in _ORDER and not ordered):
        raise scope.error(left, f"can't compare a {one.type} with a {other.type} by {symbol}")
    return Value(snip("({} {} {})", one.code, symbol, other.code), values.FLAG)


def _membership(scope: Scope, left: ast.expr, right: ast.expr) -> Value:
    scope = scope.but(effects=False)
    item = value(scope, left) if isinstance(right, ast.List | ast.Tuple) else None
    group = expression(scope, right, item.type if item else None)
    if isinstance(group, Value) and group.type.startswith(values.SET_OF):
        bit = typed(scope, left, group.type.removeprefix(values.SET_OF))
        return Value(snip("(({} >> {}) & 1)", group.code, bit.code), values.FLAG)
    items = as_sequence(scope, right, group)
    item = item or value(scope, left, items.type)
    if not values.unify(item.type, items.type):
        raise scope.error(left, f"a {item.type} can't be among values that are each a {items.type}")
    return Value(folds.contains(scope, items, item.code), values.FLAG)


def _conditional(scope: Scope, node: ast.IfExp, want: str | None) -> Result:
    test = truth(scope, node.test)
    yes = expression(scope, node.body, want)
    no = expression(scope, node.orelse, want or yes.type)
    if (
        isinstance(yes, Value)
        and isinstance(no, Value)
        and {yes.type, no.type} != {values.ZONE, values.ZONES}
    ):
        type = _common_type(scope, node, [yes.type, no.type])
        return one_of(snip("({} if {} else {})", yes.code, test.code, no.code), type, yes, no)
    as_sequence(scope, node.test, test)
    one, other = as_sequence(scope, node.body, yes), as_sequence(scope, node.orelse, no)
    return derived.either(_common_type(scope, node, [one.type, other.type]), test.code, one, other)


def _look_up(scope: Scope, table: ast.Dict, key: Value, want: str | None) -> Value:
    """`{a: 1, b: 2}[key]`, which is 0 for a key that isn't there."""
    scope = scope.asking_nothing()
    out = values.Block()
    types = []
    for name, item in zip(table.keys, table.values, strict=True):
        if name is None:
            raise scope.error(table, "a table is written {key: value, ...}")
        found = value(scope, item, want)
        types.append(found.type)
        with out.under("if {} == {}", key.code, typed(scope, name, key.type).code):
            out.write("return {}", fitted(scope, item, found).code)
    out.add("return 0")
    return Value(scope.build.call("look_up", out), _common_type(scope, table, types))
