"""Blocks that run later: from the stack, or once all players have planned."""

import ast
from collections.abc import Callable

from attrs import evolve

from tcgkit.compiler import builtins, grammar, sequences, values
from tcgkit.compiler.bodies import finished
from tcgkit.compiler.build import AbilityScript
from tcgkit.compiler.facts import Trait
from tcgkit.compiler.runtime import cells
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.secrecy import numbers
from tcgkit.compiler.snippets import ABILITY, BEGAN, EMPTY, ME, SOURCE, Snippet, invoke, snip, variable
from tcgkit.compiler.values import Block, Result, Sequence, Value

LINK_CELLS = {ME: "LINK_PLAYER", SOURCE: "LINK_SOURCE", ABILITY: "LINK_ABILITY", BEGAN: "LINK_BEGAN"}


def link_function(scope: Scope, body: Block, kept: list[Snippet]) -> Snippet:
    """A function that runs a block with the locals that a link holds."""
    out = Block()
    needed = [variable(name) for name in body.facts.free_locals()]
    for local in needed:
        if local in LINK_CELLS:
            out.let(local, "S[link + {}]", LINK_CELLS[local])
    for index, local in enumerate(kept):
        if local in needed:
            out.let(local, "S[link + LINK_VALUES + {}]", index)
    out.add(*finished(body).lines)
    return scope.build.share("effect", ["link"], out)


def _defer(
    scope: Scope, out: Block, node: ast.stmt, body: list[ast.stmt], opening: Callable[[Snippet], Snippet]
) -> None:
    """Keep a block for later, with the values of the names that it reads."""
    later = Block()
    known: dict[str, Result] = {
        name: found for name, found in scope.names.items() if isinstance(found, Value)
    }
    distances: dict[Snippet, Snippet] = {}
    for name in dict.fromkeys(x.id for line in body for x in ast.walk(line) if isinstance(x, ast.Name)):
        if isinstance(items := scope.names.get(name), Sequence):
            if not scope.planning:
                raise scope.error(
                    node, f"'{name}' is several values, which can't wait on the stack; loop over it"
                )
            known[name] = _sealed_list(scope, out, later, items, distances)
    inner = scope.but(names=known, assignable=frozenset(), planning=False, can_break=False, returns=None)
    inner = inner.but(looks_back=scope.looks_back or not scope.planning)
    grammar.block(inner.but(me=ME, clock=True), later, body)
    kept = [local for local in map(variable, later.facts.free_locals()) if local not in LINK_CELLS]
    if len(kept) > cells.LINK_ROOM:
        raise scope.error(
            node,
            f"an effect that waits can keep at most {cells.LINK_ROOM} named values; keep the rest in state",
        )
    link, effect = scope.local(), link_function(scope, later, kept)
    out.let(link, opening(snip(scope.build.script(AbilityScript(effect=effect))).noting(*effect.facts)))
    for index, local in enumerate(kept):
        value = snip("{} - {}", link, distances[local]) if local in distances else local
        out.write("S[{} + LINK_VALUES + {}] = {}", link, index, value)


def _sealed_list(
    scope: Scope, out: Block, later: Block, items: Sequence, distances: dict[Snippet, Snippet]
) -> Sequence:
    """Seal some values ahead of the effect that reads them. Links can move, so it keeps their distance."""
    sealed, distance, found = scope.local(), scope.local(), scope.local()
    out.let(sealed, invoke("seal_list", scope.me))
    items.loop(out, lambda item: out.add(invoke("seal_item", sealed, item)))
    distances[distance] = sealed
    later.let(found, "link - {}", distance)
    size = snip("S[{} + LINK_LENGTH]", found)
    listed = sequences.of_range(
        scope, items.type, size, items.room, lambda x: snip("S[sealed_cell({}, {})]", found, x)
    )
    return evolve(listed, piles=items.piles, size=size)


def stacked(scope: Scope, out: Block, node: ast.stmt, body: list[ast.stmt]) -> None:
    if scope.literals is not None:
        raise scope.error(
            node, "an ability is on the stack already; `with stack` belongs in an action or a verb"
        )
    scope.build.features.add("stack")
    cards = (x.code for x in scope.names.values() if isinstance(x, Value) and x.type == values.CARD)
    card, me = next(cards, snip(0)), scope.player(node)
    source = snip("{} or {}", scope.source, card) if scope.source else card
    _defer(scope.but(source=SOURCE), out, node, body, lambda x: invoke("push", x, 0, source, me, "S[CLOCK]"))


def sealed(scope: Scope, out: Block, node: ast.stmt) -> None:
    for inside in ast.walk(node):
        if (builtin := builtins.called(scope, inside)) and builtin.asks_a_player:
            name = builtin.signature.name
            raise scope.error(
                node, f"inside `together`, name the choice first, as in `x = {name}(...)`, to keep it secret"
            )
    ability = snip(0) if scope.literals is None else ABILITY
    _defer(scope, out, node, [node], lambda x: invoke("seal", x, ability, scope.source or 0, scope.me))


def together(scope: Scope, out: Block, node: ast.AST, body: list[ast.stmt]) -> None:
    scope.build.features.add("seals")
    base, planner, start = scope.local(), scope.local(), len(out.lines)
    out.let(base, snip("start_planning()").noting(Trait.SIMULTANEOUS))
    with out.under("while True"):
        out.let(planner, "next_planner()")
        with out.under("if not {}", planner):
            out.add("break")
        grammar.block(
            scope.but(me=planner, planning=True, assignable=frozenset(), can_break=False), out, body
        )
    numbers.hide_changed(scope.but(me=EMPTY), out, out.lines[start:], body)
    out.write("unseal({})", base)
