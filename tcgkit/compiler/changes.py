"""The statements that change the game: calls of verbs and commands, and assignments to state."""

import ast
from collections.abc import Callable, Iterable

from attrs import evolve

from tcgkit.compiler import (
    attributes,
    builtins,
    calls,
    deferring,
    derived,
    moments,
    names,
    routines,
    values,
)
from tcgkit.compiler.builtins import subsets
from tcgkit.compiler.expressions import (
    arithmetic,
    as_sequence,
    convert,
    fitted,
    number,
    players_mask,
    value,
)
from tcgkit.compiler.facts import Pile, Trait, Writes
from tcgkit.compiler.optimise import shortcuts
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.secrecy import holding, teaching
from tcgkit.compiler.secrecy.flows import zone_named
from tcgkit.compiler.secrecy.reads import EVERYONE, hides
from tcgkit.compiler.signatures import signature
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
    scope: Scope,
    out: Block,
    node: ast.expr,
    others: Iterable[ast.expr],
    visit: Callable[[Scope, Block, Value], None],
    *,
    in_place: bool = False,
    is_steady: bool = False,
    is_verb: bool = False,
) -> bool:
    """Do something to one card or player, or to each of several with the `others` read once beforehand.

    They needn't be listed first if that is done `in_place`, which makes no moment, or `is_steady`.
    Gives whether there may be several.
    """
    result, item = teaching.sought(scope, subsets.expression_or_subset(scope, out, node, "")), scope.local()
    if isinstance(result, Value) and result.type not in (values.ZONE, values.ZONES):
        out.let(item, result.code)
        visit(scope, out, evolve(result, code=item))
        return False
    items = as_sequence(scope, node, result)
    teaching.show_members(scope, out, items, EVERYONE)
    listed = (
        evolve(items, steady=True)
        if in_place or is_steady or items.steady
        else derived.store(scope, out, items)
    )

    def fix(found: Value) -> Value:
        local = scope.local()
        is_unseen = found.type == values.KIND and not is_verb and any(hides(scope, x) for x in items.piles)
        out.let(local, (found if scope.secretly or is_unseen else teaching.shown_value(scope, found)).code)
        is_lot = found.type == values.KIND and holding.kind_source(found)
        kept = evolve(found, code=local.noting(Trait.BY_LOT) if is_lot else local)
        return holding.tied(scope, out, found, kept) if is_unseen else kept

    body = Block()
    visit(scope.but(fixed=dict.fromkeys(others, fix), finals=()), body, items.item(item))
    moves = not in_place and any(isinstance(each.what, Pile) for each in body.facts.of(Writes))
    if is_verb or moves:
        moments.at_once(scope, out, listed, item, body, can_trigger=is_verb)
    else:
        moments.visit_each(scope, out, listed, item, body)
    if listed.stored and not items.stored:
        out.write("release({})", listed.stored)
    return True


def _other_arguments(scope: Scope, call: ast.Call) -> list[ast.expr]:
    """All but the first, defaults included. A stat's amount may read `it`, which is each item in turn."""
    builtin = builtins.called(scope, call)
    header = (
        builtin.signature
        if builtin
        else signature(scope.build.ruleset.verbs[ast.unparse(call.func)].signature)
    )
    given = header.bind(scope, call)
    defaults = [each.default for each in header.parameters if each.default]
    amounts = [part for amount in given.named.values() for part in _without_it(amount)]
    return [*[*given.given.values()][1:], *given.rest, *defaults, *amounts]


def _without_it(node: ast.expr) -> list[ast.expr]:
    """The largest parts of some arithmetic that don't read `it`."""
    if not _reads_it(node):
        return [node]
    match node:
        case ast.BinOp(left=left, op=ast.Add() | ast.Sub() | ast.Mult() | ast.FloorDiv() | ast.Mod()):
            return _without_it(left) + _without_it(node.right)
        case ast.Call(func=ast.Name(id="min" | "max"), args=[_, _, *_]):
            return [part for each in node.args for part in _without_it(each)]
        case ast.IfExp():  # Its branches are read only if they are taken.
            return _without_it(node.test)
    return []


def _reads_it(node: ast.AST) -> bool:
    match node:
        case ast.Name(id=name):
            return name == "it"
        case ast.Call(func=ast.Attribute(value=items, attr="where")):
            return _reads_it(items)
        case ast.Call(func=ast.Name(id="sum" | "any" | "all" | "best"), args=[items, *_]):
            return _reads_it(items)
    return any(map(_reads_it, ast.iter_child_nodes(node)))


def _spreads(scope: Scope, call: ast.Call) -> bool:
    if verb := scope.build.ruleset.verbs.get(ast.unparse(call.func)):
        return next(iter(routines.typed_parameters(scope, verb.signature).values()), "") in values.THINGS
    builtin = builtins.called(scope, call)
    return bool(builtin and builtin.spreads)


def _call(scope: Scope, out: Block, call: ast.Call) -> None:
    def emit(inner: Scope, block: Block, node: ast.Call) -> None:
        done = calls.call(inner, node)
        if isinstance(done, Sequence) or done.pure:
            raise scope.error(call, f"`{ast.unparse(call)}` does nothing by itself")
        block.add(done.code)

    match call:
        case ast.Call(ast.Name("reveal"), [ast.Attribute() as secret, *_]) if scope.build.flows.is_secret(
            secret
        ):
            _show_secret(scope, out, call, secret)
            return
    if not _spreads(scope, call) or not call.args:
        emit(scope, out, call)
        return
    # The first argument gets a name that reads as it was written, so that errors still quote the designer.
    written = f"{ast.unparse(call.args[0])} "
    first = ast.copy_location(ast.Name(written), call.args[0])
    is_zone = zone_named(call.args[0]) in scope.build.ruleset.zones
    each_call = ast.copy_location(ast.Call(call.func, [first, *call.args[1:]], call.keywords), call)
    is_final, is_verb = call in scope.finals, not builtins.called(scope, call)
    is_moment = _spread(
        scope.but(finals=(each_call,) * is_final),
        out,
        call.args[0],
        _other_arguments(scope, call),
        lambda inner, block, item: emit(
            inner.naming(**{written: item}).but(in_order=is_zone), block, each_call
        ),
        in_place=shortcuts.deals_in_place(call),
        is_steady=not is_verb and shortcuts.leaves_the_rest(scope, call),
        is_verb=is_verb,
    )
    if is_moment and is_verb:
        out.add(f"release_triggers({int(is_final)})")


def _on_holders(
    scope: Scope,
    out: Block,
    target: ast.Attribute,
    source: ast.expr,
    visit: Callable[[Scope, Block, int, Value], None],
) -> None:
    """Visit the quantity that `target` names, with each card or player that it names it of."""

    def visit_holder(scope: Scope, out: Block, base: Value) -> None:
        if not (found := attributes.quantity_of(scope, target, base, target.attr)):
            attributes.attribute(scope, target, base)
            raise scope.error(target, f"'{target.attr}' can't be set; only state can")
        visit(scope, out, *found)

    match target.value:
        case ast.Name(id="game"):
            visit(scope, out, attributes.game_quantity(scope, target), names.NONE)
        case base:
            in_place = shortcuts.sets_in_place(scope, base, source)
            _spread(scope, out, base, [source], visit_holder, in_place=in_place)


def _show_secret(scope: Scope, out: Block, call: ast.Call, secret: ast.Attribute) -> None:
    to = builtins.FUNCTIONS["reveal"].signature.bind(scope, call).get("to")

    def show(scope: Scope, out: Block, index: int, holder: Value) -> None:
        if scope.build.catalog.quantities[index].visible == "all":
            raise scope.error(call, f"`{ast.unparse(secret)}` is no secret")
        viewers = players_mask(scope, to) if to else EVERYONE
        out.add(invoke(written_later(f"show_{index}"), holder.code, viewers).noting(Trait.ACTS))

    _on_holders(scope, out, secret, to or ast.Constant(None), show)


def _set(
    scope: Scope, out: Block, target: ast.Attribute, operator: ast.operator | None, source: ast.expr
) -> None:
    def write(scope: Scope, out: Block, index: int, holder: Value) -> None:
        quantity = scope.build.catalog.quantities[index]
        if quantity.role != "state":
            raise scope.error(
                target, f"'{target.attr}' is a {quantity.role}, not state; change it with boost()"
            )
        if quantity.name == "face_down":
            scope.build.features.add("face_down")
        inner = scope.but(hint=target.attr)
        given = number(inner, source) if operator else value(inner, source, quantity.type)
        if quantity.of_identity:
            given = teaching.show_edit(scope, out, index, holder, operator, source, given)
        elif quantity.visible == "all":
            given = teaching.shown(scope, source, given, EVERYONE)
        new = given
        if operator:
            old = convert(
                scope,
                target,
                attributes.read(scope.but(looks_back=False), target, index, holder),
                values.NUMBER,
            )
            new = arithmetic(scope, source, operator, old, given)
        new = fitted(scope, source, convert(scope, source, new, quantity.type))
        out.add(invoke(written_later(f"set_{index}"), holder.code, new.code).noting(Writes(quantity)))

    _on_holders(scope, out, target, source, write)
