"""Names that hold something read from a secret.

A redraw can't reach into a paused effect, so a bot that searches would find such a value unchanged in every
world. The game ends as an error if one is used after a decision by a player who didn't know it.
"""

import ast
from collections.abc import Sequence

from attrs import evolve

from tcgkit.compiler import values
from tcgkit.compiler.facts import SOME_PILE, Guarded, Inspects, SecretRead, Subject, Trait
from tcgkit.compiler.runtime import clue_cells
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.secrecy.flows import is_assigned, mentions
from tcgkit.compiler.secrecy.reads import hidden_reads, hides, seen_cell, zones_of
from tcgkit.compiler.snippets import EMPTY, Snippet, invoke, snip, variable
from tcgkit.compiler.values import Block, Value


def named(scope: Scope, out: Block, name: str, source: ast.expr, found: Value, local: Value) -> Value:
    """What a new name stands for, once `local` has been given the value `found`."""
    varies = is_assigned(name, scope.later)
    if found.type == values.KIND and (varies or kind_source(found) != clue_cells.IN_THE_OPEN):
        local = evolve(local, code=local.code.noting(Trait.BY_LOT))
    if scope.secretly and not varies:
        local = tied(scope, out, found, local)
    if found.type in values.THINGS or not scope.effects:
        return local
    is_read = hidden_reads(scope, found.code) and found.pure and not varies
    if is_read and not mentions(source, "target"):
        local = evolve(local, reading=source)
    local = evolve(local, is_told=is_told(scope, source) and not varies)
    if scope.planning or not may_pause(scope, scope.later):
        facts = found.code.facts
        is_secret = varies or hidden_reads(scope, found.code) or Trait.SECRETIVE in facts or facts.of(Guarded)
        return evolve(local, code=local.code.noting(Trait.SECRETIVE)) if is_secret else local
    if varies or _holds(scope, found, EMPTY) or found.code.facts.of(Guarded):
        local = evolve(local, guard=scope.local())
        out.let(local.guard, 0)
        guard(scope, out, found, local)
    return local


def is_told(scope: Scope, node: ast.expr) -> bool:
    """Whether this is just a choice of which all are told."""
    match node:
        case ast.Call(ast.Name("choose" | "may")):
            return not (scope.secretly or scope.planning)
    return False


def tied(scope: Scope, out: Block, found: Value, local: Value) -> Value:
    """If `found` draws or chooses a kind, all the cards that are made from `local` are known to be alike."""
    if found.type != values.KIND or not any(x in found.code.facts for x in (Trait.ASKS, Trait.DRAWS_LOTS)):
        return local
    scope.build.features.add("lots")
    lot = scope.local()
    out.let(lot, invoke("tie_lot", local.code))
    return evolve(local, code=invoke("kind_of_lot", local.code, lot), lot=lot)


def guard(scope: Scope, out: Block, found: Value, name: Value) -> None:
    """Note the secrets that a name's new value came from."""
    if name.guard:
        for other in found.code.facts.of(Guarded):
            out.write("{0} = {0} or {1}", name.guard, variable(other.name))
        for holding in _holds(scope, found, name.guard):
            scope.build.features.add("held")
            out.write("{} = {}", name.guard, holding)


def forget_readings(scope: Scope) -> None:
    """The game or a name may have changed, so an expression may no longer give what it gave."""
    for name, found in scope.names.items():
        if found.reading:
            scope.names[name] = evolve(found, reading=None)


def kind_source(kind: Value) -> int:
    facts = kind.code.facts.reached()
    if facts.of(Inspects) or any(x in facts for x in (Trait.BY_LOT, Trait.ASKS, Trait.DRAWS_LOTS)):
        return clue_cells.BY_LOT
    return clue_cells.SOMETIMES_BY_LOT if Trait.SOMETIMES_BY_LOT in facts else clue_cells.IN_THE_OPEN


def model_of(kind: Value) -> Snippet:
    """The card whose name this is, if it is just that."""
    cards = (Snippet(each.code) for each in kind.code.facts.of(Subject))
    return next((x for x in cards if kind.pure and kind.code == snip("S[KIND + {}]", x)), EMPTY)


def _holds(scope: Scope, found: Value, guard: Snippet) -> list[Snippet]:
    reads, facts = hidden_reads(scope, found.code), found.code.facts
    chooser = scope.me if Trait.ASKS in facts else EMPTY
    piles, holds = list(reads.piles), []
    for each in reads.cards:
        if Trait.ACTS in Snippet(each.code).facts:
            piles += [pile for pile in each.piles if pile != SOME_PILE and hides(scope, pile)]
        else:
            holds.append(invoke("hold_card", guard, Snippet(each.code)))
    holds += [
        invoke("hold", guard, snip("-{}", x), chooser or 0) for pile in piles for x in zones_of(scope, pile)
    ]
    for read in facts.of(SecretRead):
        if Trait.ACTS not in seen_cell(read).facts:
            holds.append(invoke("hold", guard, seen_cell(read), 0))
    if scope.secretly and found.type != values.KIND and not found.pure:
        holds.append(invoke("hold", guard, 0, "S[TRAIL_OWNER]" if chooser else 0))
    return holds


def may_pause(scope: Scope, body: Sequence[ast.stmt], quiet: tuple[str, ...] = ()) -> bool:
    """Commands can, since abilities may hear of what they do, except those that are `quiet`."""
    verbs = {*scope.build.ruleset.verbs, "choose", "may", "subset"}
    for node in (node for line in body for node in ast.walk(line)):
        match node:
            case ast.Expr(ast.Call(ast.Name(name))) if name in quiet:
                continue
            case ast.With() | ast.Expr(ast.Call() | ast.Tuple() | ast.IfExp()):
                return True
            case ast.Call(ast.Name(name)) if name in verbs:
                return True
    return False
