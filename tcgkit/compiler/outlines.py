"""What can be said of an action without running it, so that it can be told as one sentence."""

import ast
from collections.abc import Sequence

from tcgkit.compiler.catalog import ActionOutline
from tcgkit.compiler.secrecy.flows import statements_of
from tcgkit.compiler.signatures import signature
from tcgkit.ruleset.model import Action, Model


def outline(ruleset: Model, action: Action, parts: Sequence[str]) -> ActionOutline:
    """`parts` are those that are picked singly."""
    fate = _fate(ruleset, statements_of(action.do), parts[0], ()) if action.do and parts else ""
    return ActionOutline(tuple(parts), fate)


def _fate(ruleset: Model, body: list[ast.stmt], name: str, within: tuple[str, ...]) -> str:
    """`move` or `reveal`, if that is sure to be done to the named card."""
    for statement in body:
        for node in ast.walk(statement):
            match node:
                case ast.Return():
                    return ""
                case ast.Name(id=found, ctx=ast.Store()) if found == name:
                    return ""
        value = statement.value if isinstance(statement, ast.Expr) else None
        for call in value.elts if isinstance(value, ast.Tuple) else [value]:
            match call:
                case ast.Call(func=ast.Name(id=verb), args=[ast.Name(id=first), *_]) if first == name:
                    if routine := ruleset.verbs.get(verb):
                        given = signature(routine.signature).parameters if verb not in within else ()
                        inner = statements_of(routine.do)
                        if given and (fate := _fate(ruleset, inner, given[0].name, (*within, verb))):
                            return fate
                    elif verb in ("move", "reveal"):
                        return verb
    return ""
