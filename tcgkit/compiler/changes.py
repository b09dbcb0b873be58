"""The statements that change the game: calls of verbs and commands, and assignments to state."""

import ast
from collections.abc import Callable

from attrs import evolve

from tcgkit.compiler import attributes, builtins, calls, deferring, names, routines, sequences, values
from tcgkit.compiler.builtins import questions
from tcgkit.compiler.expressions import arithmetic, as_sequence, convert, fitted, number, value
from tcgkit.compiler.facts import Writes
from tcgkit.compiler.optimise import shortcuts
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.snippets import invoke, written_later
from tcgkit.compiler.values import Block, Sequence, Value


def change(scope: Scope, out: Block, node: ast.stmt) -> None:
    if not scope.effects:
        raise scope.error(node, "a definition only works out a value; to change the game, make it a verb")
    if scope.planning:
        deferring.sealed(scope, out, node)
        return
    if scope.literals is None:
        out.write("R[SITE] = {}", scope.site(node))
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
    result = questions.expression_or_subset(scope, out, node, "")
    if isinstance(result, Value) and result.type not in (values.ZONE, values.ZONES):
        local = scope.local()
        out.let(local, result.code)
        visit(evolve(result, code=local))
    else:
        items = as_sequence(scope, node, result)
        visited = evolve(items, steady=True) if in_place else items
        sequences.each(scope, out, visited, lambda item: visit(items.item(item)))


def _spreads(scope: Scope, call: ast.Call) -> bool:
    if verb := scope.build.ruleset.verbs.get(ast.unparse(call.func)):
        return next(iter(routines.typed_parameters(scope, verb.signature).values()), "") in values.THINGS
    builtin = builtins.called(scope, call)
    return bool(builtin and builtin.spreads)


def _call(scope: Scope, out: Block, call: ast.Call) -> None:
    def emit(inner: Scope, node: ast.Call) -> None:
        done = calls.call(inner, node)
        if isinstance(done, Sequence) or done.pure:
            raise scope.error(call, f"`{ast.unparse(call)}` does nothing by itself")
        out.add(done.code)

    if not _spreads(scope, call) or not call.args:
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
    def write(index: int, holder: Value) -> None:
        quantity = scope.build.catalog.quantities[index]
        if quantity.role != "state":
            raise scope.error(
                target, f"'{target.attr}' is a {quantity.role}, not state; change it with boost()"
            )
        if quantity.name == "face_down":
            scope.build.features.add("face_down")
        inner = scope.but(hint=target.attr)
        if operator:
            old = convert(scope, target, attributes.read(scope, target, index, holder), values.NUMBER)
            new = arithmetic(scope, source, operator, old, number(inner, source))
        else:
            new = value(inner, source, quantity.type)
        new = fitted(scope, source, convert(scope, source, new, quantity.type))
        out.add(invoke(written_later(f"set_{index}"), holder.code, new.code).noting(Writes(quantity)))

    def write_on(base: Value) -> None:
        if not (found := attributes.quantity_of(scope, target, base, target.attr)):
            attributes.attribute(scope, target, base)
            raise scope.error(target, f"'{target.attr}' can't be set; only state can")
        write(*found)

    match target.value:
        case ast.Name(id="game"):
            write(attributes.game_quantity(scope, target), names.NONE)
        case base:
            _spread(scope, out, base, write_on, in_place=shortcuts.sets_in_place(scope, base, source))
