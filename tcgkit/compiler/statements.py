"""Turns the statements of an effect into kernel code."""

import ast
import re
from collections.abc import Callable

from attrs import evolve

from tcgkit.compiler import attributes, calls, deferring, names, routines, sequences, values
from tcgkit.compiler.build import free_locals
from tcgkit.compiler.builtins import questions
from tcgkit.compiler.expressions import (
    arithmetic,
    as_sequence,
    convert,
    expression,
    fitted,
    number,
    truth,
    value,
)
from tcgkit.compiler.optimise import shortcuts
from tcgkit.compiler.scope import Scope, parse
from tcgkit.compiler.values import Block, Result, Sequence, Value
from tcgkit.ruleset.model import Code
from tcgkit.ruleset.problems import unknown

_RESTORE_HEAP = "S[HEAP_SIZE] = heap"
_SPREAD = ("move", "remove", "reveal", "boost", "activate")
MOST_LOOPS = 6


def effect_function(scope: Scope, code: Code, parameters: list[str], stem: str) -> str:
    """The name of a function that runs an effect. Its mistakes are logged."""
    out = Block()
    with scope.build.log.catching(code.place):
        block(scope.but(place=code.place, effects=True, clock=True), out, parse(code))
    return scope.build.share(stem, parameters, finished(out, "S[CLOCK]"))


def _makes_lists(body: Block) -> bool:
    return any("new_list()" in line or "choose_subset(" in line for line in body.lines)


def finished(body: Block, began: str = "") -> Block:
    """A function's body with the notes that it turned out to need: when it began, and the heap's height."""
    out = Block()
    if began and "began" in free_locals(body):
        out.add(f"began = {began}")
    if _makes_lists(body):
        out.add("heap = S[HEAP_SIZE]", *body.lines, _RESTORE_HEAP)
    else:
        out.add(*(line for line in body.lines if line.strip() != _RESTORE_HEAP))
    out.add("return 0")
    return out


def block(scope: Scope, out: Block, body: list[ast.stmt]) -> None:
    """Names that a block gives last until its end."""
    scope = scope.but(names=dict(scope.names))
    for node in body:
        if isinstance(node, ast.Assign):
            statement(scope, out, node)
        else:
            # Only an assignment spoils the statements after it, so other mistakes are all reported.
            with scope.build.log.catching(scope.where(node)):
                statement(scope, out, node)


def statement(scope: Scope, out: Block, node: ast.stmt) -> None:
    match node:
        case ast.Pass():
            out.add("pass")
        case ast.Assign(targets=[ast.Name() as name]):
            _assign(scope, out, name, node.value)
        case ast.AugAssign(target=ast.Name() as name):
            _assign(scope, out, name, ast.copy_location(ast.BinOp(name, node.op, node.value), node))
        case ast.If():
            with out.under(f"if {truth(scope, node.test).code}"):
                block(scope, out, node.body)
            if node.orelse:
                with out.under("else"):
                    block(scope, out, node.orelse)
        case ast.For(target=ast.Name() as name, orelse=[]):
            _for(scope, out, node, name)
        case ast.Break() | ast.Continue() if scope.can_break:
            out.add(ast.unparse(node))
        case ast.Return() if not scope.planning:
            _return(scope, out, node)
        case ast.Expr(value=ast.Tuple(elts=parts)):
            for part in parts:
                statement(scope, out, ast.copy_location(ast.Expr(part), part))
        case ast.Expr(value=ast.IfExp(test=test, body=yes, orelse=no)):
            then, otherwise = (ast.copy_location(ast.Expr(each), each) for each in (yes, no))
            statement(scope, out, ast.copy_location(ast.If(test, [then], [otherwise]), node))
        case ast.Expr(value=ast.Name(id="none") | ast.Constant(value=None)):
            out.add("pass")
        case (
            ast.Expr(value=ast.Call())
            | ast.Assign(targets=[ast.Attribute()])
            | ast.AugAssign(target=ast.Attribute())
        ):
            _change(scope, out, node)
        case ast.With(
            items=[ast.withitem(context_expr=ast.Name(id="stack" | "together" as word), optional_vars=None)]
        ):
            if not scope.effects or scope.planning:
                raise scope.error(node, f"`with {word}` can't be used here")
            (deferring.stacked if word == "stack" else deferring.together)(scope, out, node, node.body)
        case ast.While():
            raise scope.error(node, "there is no `while` loop; use `for _ in range(n)` with `break`")
        case ast.Expr(value=ast.Name(id=word)):
            rules = scope.build.ruleset
            known = [*rules.keywords, *(f"{verb}()" for verb in rules.verbs)]
            raise scope.error(node, unknown("keyword or verb", word, known))
        case _:
            raise scope.error(
                node, f"`{ast.unparse(node).splitlines()[0]}` can't be used as a statement here"
            )


def _result(scope: Scope, out: Block, node: ast.expr, name: str, want: str | None = None) -> Result:
    """An expression, or a subset, which has to be chosen before anything can loop over it."""
    match node:
        case ast.Call(func=ast.Name(id="subset")):
            return questions.pick_subset(
                scope, out, calls.FUNCTIONS["subset"].signature.bind(scope, node), name
            )
    return expression(scope.but(hint=name), node, want)


def _check_new(scope: Scope, name: ast.Name) -> None:
    rules = scope.build.ruleset
    if name.id in (*names.NAMES, *rules.params, *rules.rulings, *rules.zones, *scope.names):
        raise scope.error(name, f"'{name.id}' already has a meaning here, and can't be given another value")


def _assign(scope: Scope, out: Block, name: ast.Name, source: ast.expr) -> None:
    old = scope.names.get(name.id)
    if isinstance(old, Value) and name.id in scope.assignable:
        new = convert(scope, source, value(scope.but(hint=name.id), source, old.type), old.type)
        out.add(f"{old.code} = {fitted(scope, source, new).code}")
        return
    _check_new(scope, name)
    result = _result(scope, out, source, name.id)
    if isinstance(result, Sequence):
        scope.names[name.id] = result if result.stored else sequences.store(scope, out, result)
        return
    local = scope.local()
    out.add(f"{local} = {fitted(scope, source, result).code}")
    scope.names[name.id] = Value(local, values.THING if result.type == values.NONE else result.type)
    scope.assignable |= {name.id}


def _return(scope: Scope, out: Block, node: ast.Return) -> None:
    code = "0"
    if node.value and scope.returns is None:
        raise scope.error(node, "only a verb or a definition can return a value")
    if node.value and scope.returns is not None:
        found = value(scope, node.value, scope.returns[0] if scope.returns else None)
        if not (type := values.unify(scope.returns[0] if scope.returns else found.type, found.type)):
            raise scope.error(
                node, f"this returns a {found.type}, but an earlier return gives a {scope.returns[0]}"
            )
        scope.returns[:] = [type]
        code = fitted(scope, node, found).code
        if not found.pure or re.search(r"S\[v\d|\b(count|sum|exists|first|last|extreme)_", code):
            code, result = scope.local(), code  # It may read a list, which must outlast it.
            out.add(f"{code} = {result}")
    out.add(_RESTORE_HEAP, f"return {code}")


def each(scope: Scope, out: Block, items: Sequence, visit: Callable[[str], None]) -> None:
    """Visit the items as they are now, whatever the visits do to them."""
    copy = items if items.steady else sequences.store(scope, out, items)
    if scope.loops:
        out.add("work(THINGS)")
    copy.loop(out, visit)
    if copy is not items and copy.stored:
        out.add(f"release({copy.stored})")


def _for(scope: Scope, out: Block, node: ast.For, name: ast.Name) -> None:
    if name.id != "_":
        _check_new(scope, name)
    if scope.loops >= MOST_LOOPS:
        raise scope.error(node, f"loops are nested more than {MOST_LOOPS} deep; move some into a verb")
    items = as_sequence(scope, node.iter, _result(scope, out, node.iter, name.id))
    inner, before = scope.but(loops=scope.loops + 1, can_break=True), out.mark()

    def visit(item: str) -> None:
        body = Block()
        block(inner.naming(**{name.id: Value(item, items.type)}), body, node.body)
        if _makes_lists(body):
            # Each round frees the lists of the one before, which may have ended in `continue`.
            height = scope.local()
            out.add(f"if {height} < 0:", f"    {height} = S[HEAP_SIZE]", f"S[HEAP_SIZE] = {height}")
            before(f"{height} = -1")
        out.add(*body.lines)

    if items.zone and not any(
        isinstance(x, ast.Call | ast.With) for line in node.body for x in ast.walk(line)
    ):
        if scope.loops:
            out.add(f"work({items.size})")
        items.loop(out, visit)  # Nothing here can move a card.
    else:
        each(scope, out, items, visit)


def _change(scope: Scope, out: Block, node: ast.stmt) -> None:
    if not scope.effects:
        raise scope.error(node, "a definition only works out a value; to change the game, make it a verb")
    if scope.planning:
        deferring.sealed(scope, out, node)
        return
    if scope.literals is None:
        out.add(f"R[SITE] = {scope.site(node)}")
    match node:
        case ast.Expr(value=ast.Call() as call):
            _call(scope, out, call)
        case ast.Assign(targets=[ast.Attribute() as target]):
            _set(scope, out, target, None, node.value)
        case ast.AugAssign(target=ast.Attribute() as target):
            _set(scope, out, target, node.op, node.value)


def _spread(
    scope: Scope, out: Block, node: ast.expr, visit: Callable[[Value], None], *, in_place: bool = False
) -> None:
    """Do something to one card or player, or to each of several. `in_place` skips listing them first."""
    result = _result(scope, out, node, "")
    if isinstance(result, Value) and result.type not in (values.ZONE, values.ZONES):
        local = scope.local()
        out.add(f"{local} = {result.code}")
        visit(Value(local, result.type))
    else:
        items = as_sequence(scope, node, result)
        each(
            scope,
            out,
            evolve(items, steady=True) if in_place else items,
            lambda item: visit(Value(item, items.type)),
        )


def _call(scope: Scope, out: Block, call: ast.Call) -> None:
    name = ast.unparse(call.func)
    spreads = name in _SPREAD
    if verb := scope.build.ruleset.verbs.get(name):
        spreads = next(iter(routines.typed_parameters(scope, verb.signature).values()), "") in values.THINGS

    def emit(inner: Scope, node: ast.Call) -> None:
        done = calls.call(inner, node)
        if isinstance(done, Sequence) or done.pure:
            raise scope.error(call, f"`{ast.unparse(call)}` does nothing by itself")
        out.add(done.code)

    if not spreads or not call.args:
        emit(scope, call)
        return
    # The first argument gets a name that reads as it was written, so that errors still quote the designer.
    written = f"{ast.unparse(call.args[0])} "
    first = ast.copy_location(ast.Name(written), call.args[0])
    each_call = ast.copy_location(ast.Call(call.func, [first, *call.args[1:]], call.keywords), call)
    _spread(
        scope,
        out,
        call.args[0],
        lambda item: emit(scope.naming(**{written: item}), each_call),
        in_place=shortcuts.deals_in_place(call),
    )


def _set(
    scope: Scope, out: Block, target: ast.Attribute, operator: ast.operator | None, source: ast.expr
) -> None:
    def write(index: int, holder: str) -> None:
        quantity = scope.build.catalog.quantities[index]
        if quantity.role != "state":
            raise scope.error(
                target, f"'{target.attr}' is a {quantity.role}, not state; change it with boost()"
            )
        if quantity.name == "face_down":
            scope.build.features.add("face_down")
        inner = scope.but(hint=target.attr)
        if operator:
            old = convert(scope, target, attributes.read(scope, index, holder), values.NUMBER)
            new = arithmetic(scope, source, operator, old, number(inner, source))
        else:
            new = value(inner, source, quantity.type)
        out.add(
            f"set_{index}({holder}, {fitted(scope, source, convert(scope, source, new, quantity.type)).code})"
        )

    def write_on(base: Value) -> None:
        if not (found := attributes.quantity_of(scope, target, base, target.attr)):
            attributes.attribute(scope, target, base)
            raise scope.error(target, f"'{target.attr}' can't be set; only state can")
        write(*found)

    match target.value:
        case ast.Name(id="game"):
            write(attributes.game_quantity(scope, target), "0")
        case base:
            _spread(scope, out, base, write_on, in_place=shortcuts.sets_in_place(scope, base, source))
