"""Blocks that run later: from the stack, or once both players have planned."""

import ast
from collections.abc import Callable

from tcgkit.compiler import statements, values
from tcgkit.compiler.build import Script, free_locals
from tcgkit.compiler.runtime import cells
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.values import Block, Value

LINK_CELLS = {"me": "LINK_PLAYER", "source": "LINK_SOURCE", "ability": "LINK_ABILITY", "began": "LINK_BEGAN"}


def link_function(scope: Scope, body: Block, kept: list[str]) -> str:
    """A function that runs a block with the locals that a link holds."""
    out = Block()
    for name in free_locals(body):
        if name in LINK_CELLS:
            out.add(f"{name} = S[link + {LINK_CELLS[name]}]")
    needed = set(free_locals(body))
    out.add(*(f"{x} = S[link + LINK_VALUES + {i}]" for i, x in enumerate(kept) if x in needed))
    out.add(*statements.finished(body).lines)
    return scope.build.share("effect", ["link"], out)


def _defer(
    scope: Scope, out: Block, node: ast.stmt, body: list[ast.stmt], opening: Callable[[int], str]
) -> None:
    """Keep a block for later, with the values of the names that it reads."""
    later = Block()
    known = {name: found for name, found in scope.names.items() if isinstance(found, Value)}
    for inside in (x for line in body for x in ast.walk(line)):
        if isinstance(inside, ast.Name) and inside.id in scope.names.keys() - known.keys():
            raise scope.error(
                node, f"'{inside.id}' is several values, which can't be kept for later; loop over it here"
            )
    inner = scope.but(names=known, assignable=frozenset(), planning=False, can_break=False, returns=None)
    statements.block(inner.but(me="me", clock=True), later, body)
    kept = [name for name in free_locals(later) if name not in LINK_CELLS]
    if len(kept) > cells.LINK_ROOM:
        raise scope.error(node, f"an effect that waits can keep at most {cells.LINK_ROOM} named values")
    link = scope.local()
    out.add(f"{link} = {opening(scope.build.script(Script(effect=link_function(scope, later, kept))))}")
    out.add(*(f"S[{link} + LINK_VALUES + {index}] = {name}" for index, name in enumerate(kept)))


def stacked(scope: Scope, out: Block, node: ast.stmt, body: list[ast.stmt]) -> None:
    if scope.literals is not None:
        raise scope.error(
            node, "an ability is on the stack already; `with stack` belongs in an action or a verb"
        )
    scope.build.features.add("stack")
    card = next((x.code for x in scope.names.values() if isinstance(x, Value) and x.type == values.CARD), "0")
    source = f"{scope.source} or {card}" if scope.source else card
    opening = f"push({{}}, 0, {source}, {scope.player(node)}, S[CLOCK])"
    _defer(scope.but(source="source"), out, node, body, opening.format)


def sealed(scope: Scope, out: Block, node: ast.stmt) -> None:
    for inside in ast.walk(node):
        name = inside.func.id if isinstance(inside, ast.Call) and isinstance(inside.func, ast.Name) else ""
        if name in ("choose", "may", "subset"):
            raise scope.error(
                node, f"inside `together`, name the choice first, as in `x = {name}(...)`, to keep it secret"
            )
    ability = "0" if scope.literals is None else "ability"
    _defer(scope, out, node, [node], f"seal({{}}, {ability}, {scope.source or 0}, {scope.me})".format)


def together(scope: Scope, out: Block, node: ast.AST, body: list[ast.stmt]) -> None:
    scope.build.features.add("seals")
    base, planner = scope.local(), scope.local()
    out.add(f"{base} = start_planning()")
    with out.under("while True"):
        out.add(f"{planner} = next_planner()")
        with out.under(f"if not {planner}"):
            out.add("break")
        statements.block(
            scope.but(me=planner, planning=True, assignable=frozenset(), can_break=False), out, body
        )
    out.add(f"unseal({base})")
