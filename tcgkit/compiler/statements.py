"""Turns the statements of an effect into kernel code. Those that change the game are left to `changes`."""

import ast

from attrs import evolve

from tcgkit.compiler import changes, deferring, derived, names, values
from tcgkit.compiler.bodies import FREE_LISTS
from tcgkit.compiler.builtins.subsets import expression_or_subset
from tcgkit.compiler.expressions import as_sequence, convert, fitted, truth, value
from tcgkit.compiler.facts import ANYWHERE, Aspect, Reads, Trait
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.secrecy import finding, holding, numbers, teaching
from tcgkit.compiler.snippets import Snippet, snip
from tcgkit.compiler.values import Block, Sequence, Value
from tcgkit.ruleset.problems import Problem, unknown

MOST_LOOPS = 6


def block(scope: Scope, out: Block, body: list[ast.stmt]) -> None:
    """Names that a block gives last until its end."""
    scope = scope.but(names=dict(scope.names))
    for index, node in enumerate(body, 1):
        _forget_piles(scope, node)
        scope.later = tuple(body[index:])
        scope.secretly = scope.build.flows.feeds_a_secret(node, scope.later)
        start = len(out.lines)
        if isinstance(node, ast.For):
            holding.forget_readings(scope)
        if isinstance(node, ast.Assign):
            statement(scope, out, node)
        else:
            # Only an assignment spoils the statements after it, so other mistakes are all reported.
            with scope.build.log.catching(scope.where(node)):
                statement(scope, out, node)
        if not _only_names(node, out.lines[start:]):
            holding.forget_readings(scope)


def _only_names(node: ast.stmt, lines: list[Snippet]) -> bool:
    is_naming = isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)
    return is_naming and not any(Trait.ACTS in line.facts for line in lines)


def _forget_piles(scope: Scope, node: ast.stmt) -> None:
    """A name that this statement may give another value can stand for a card of any pile from here on."""
    for each in ast.walk(node):
        if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store) and each.id in scope.names:
            scope.names[each.id] = evolve(scope.names[each.id], piles=ANYWHERE)


def statement(scope: Scope, out: Block, node: ast.stmt) -> None:
    _warn_of_swapped_sign(scope, node)
    if scope.effects and scope.literals is None:
        match node:
            case ast.Assign(value=own) | ast.If(test=own) | ast.For(iter=own) if lists_values(own):
                out.write("R[SITE] = {}", scope.site(node))
    match node:
        case ast.Pass():
            out.add("pass")
        case ast.Assign(targets=[ast.Name() as name]):
            _assign(scope, out, name, node.value)
        case ast.AugAssign(target=ast.Name() as name):
            _assign(scope, out, name, ast.copy_location(ast.BinOp(name, node.op, node.value), node))
        case ast.If():
            _if(scope, out, node)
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
            changes.change(scope, out, node)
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
        case ast.Expr(value=ast.Constant(value=str() as words)):
            raise scope.error(node, f"`{words}` is in quotes, so it is only text; take them away")
        case ast.Expr(value=ast.BinOp(ast.Attribute() as target, ast.Add() | ast.Sub() as op, amount)):
            meant = ast.unparse(ast.AugAssign(target, op, amount))
            raise scope.error(node, f"`{ast.unparse(node)}` changes nothing; did you mean `{meant}`?")
        case _:
            raise scope.error(
                node, f"`{ast.unparse(node).splitlines()[0]}` can't be used as a statement here"
            )


def _warn_of_swapped_sign(scope: Scope, node: ast.stmt) -> None:
    """`life =- 3` is told from `life = -3` by the space after its sign."""
    match node:
        case ast.Assign(
            [ast.Name() | ast.Attribute() as target],
            ast.UnaryOp(ast.USub() | ast.UAdd() as sign, amount) as new,
        ):
            if amount.col_offset > new.col_offset + 1 and new.col_offset <= (target.end_col_offset or 0) + 2:
                meant = ast.AugAssign(target, ast.Sub() if isinstance(sign, ast.USub) else ast.Add(), amount)
                cause = f"this is read as `{ast.unparse(node)}`; did you mean `{ast.unparse(meant)}`?"
                scope.build.warnings.append(Problem(scope.where(node), cause))


def lists_values(node: ast.expr) -> bool:
    """Whether an expression lists or offers values, which may not all find room."""
    called = (ast.unparse(each.func) for each in ast.walk(node) if isinstance(each, ast.Call))
    return not {"choose", "random", "subset", "range"}.isdisjoint(called)


def _if(scope: Scope, out: Block, node: ast.If) -> None:
    test, branches = truth(scope, node.test), Block()
    seers = teaching.witnesses(scope, node.body) or teaching.witnesses(scope, node.orelse)
    with branches.under("if {}", teaching.shown(scope, node.test, test, seers, as_test=True).code):
        block(scope, branches, node.body)
    if node.orelse:
        with branches.under("else"):
            block(scope, branches, node.orelse)
    numbers.hide_changed(scope, out, branches.lines, [node])
    out.add(*branches.lines)


def _check_new(scope: Scope, name: ast.Name) -> None:
    rules = scope.build.ruleset
    if name.id in (*names.NAMES, *rules.params, *rules.rulings, *rules.zones, *scope.names):
        raise scope.error(name, f"'{name.id}' already has a meaning here, and can't be given another value")


def _assign(scope: Scope, out: Block, name: ast.Name, source: ast.expr) -> None:
    old = scope.names.get(name.id)
    if isinstance(old, Value) and name.id in scope.assignable:
        new = convert(scope, source, value(scope.but(hint=name.id), source, old.type), old.type)
        out.write("{} = {}", old.code, fitted(scope, source, new).code)
        holding.guard(scope, out, new, old)
        holding.forget_readings(scope)
        return
    _check_new(scope, name)
    result = teaching.sought(scope, expression_or_subset(scope, out, source, name.id))
    if isinstance(result, Sequence):
        scope.names[name.id] = finding.named(scope, out, name.id, source, result)
        return
    local = scope.local()
    out.let(local, fitted(scope, source, result).code)
    if result.type == values.CARD and result.pure:
        finding.show_found(scope, out, name.id, source, local)
    kept = Value(local, values.THING if result.type == values.NONE else result.type, result.piles)
    scope.names[name.id] = holding.named(scope, out, name.id, source, result, kept)
    scope.assignable |= {name.id}


def _return(scope: Scope, out: Block, node: ast.Return) -> None:
    code = snip(0)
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
        if not found.pure or Reads(Aspect.LIST) in code.facts.reached():
            code, result = scope.local(), code  # A list that it reads must outlast it.
            out.let(code, result)
    out.add(FREE_LISTS, snip("return {}", code))


def _for(scope: Scope, out: Block, node: ast.For, name: ast.Name) -> None:
    if name.id != "_":
        _check_new(scope, name)
    if scope.loops >= MOST_LOOPS:
        raise scope.error(node, f"loops are nested more than {MOST_LOOPS} deep; move some into a verb")
    items = as_sequence(scope, node.iter, expression_or_subset(scope, out, node.iter, name.id))
    items = finding.looped(scope, out, node, items)
    inner, before = scope.but(loops=scope.loops + 1, can_break=True), out.mark()

    def visit(item: Snippet) -> None:
        body = Block()
        block(inner.naming(**{name.id: items.item(item)}), body, node.body)
        if Trait.ALLOCATES in body.facts:
            # Each round frees the lists of the one before, which may have ended in `continue`.
            height = scope.local()
            with out.under("if {} < 0", height):
                out.let(height, "S[HEAP_SIZE]")
            out.write("S[HEAP_SIZE] = {}", height)
            before(height, -1)
        out.add(*body.lines)

    if items.zone and not any(
        isinstance(x, ast.Call | ast.With) for line in node.body for x in ast.walk(line)
    ):
        if scope.loops:
            out.add(scope.work(items.size, node))
        items.loop(out, visit)  # Nothing here can move a card.
    else:
        derived.each(scope, out, items, visit)
