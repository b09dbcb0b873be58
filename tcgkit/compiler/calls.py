"""Finds what a call names, and whether it is allowed where it stands."""

import ast

from tcgkit.compiler import routines
from tcgkit.compiler.builtins import FUNCTIONS, queries
from tcgkit.compiler.expressions import sequence
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.values import Result
from tcgkit.ruleset.problems import unknown


def call(scope: Scope, node: ast.Call, want: str | None = None) -> Result:
    rules = scope.build.ruleset
    match node:
        case ast.Call(func=ast.Attribute(value=base, attr="where"), args=[test], keywords=[]):
            return queries.where(scope, sequence(scope, base, want), test)
        case ast.Call(func=ast.Attribute(attr=name)):
            raise scope.error(node, f"the only method is `.where(test)`, with one test, not `.{name}(...)`")
        case ast.Call(func=ast.Name(id=name)) if name in rules.define:
            return routines.call_definition(scope, node, name)
        case ast.Call(func=ast.Name(id=name)) if name in rules.verbs:
            _allow(scope, node, name, "does")
            return routines.call_verb(scope, node, name)
        case ast.Call(func=ast.Name(id=name)) if name in FUNCTIONS:
            found = FUNCTIONS[name]
            _allow(scope, node, name, found.group)
            return found.compile(scope, found.signature.bind(scope, node, want))
    if ast.unparse(node.func) in ("count", "size", "length"):
        raise scope.error(node, f"unknown verb or function '{ast.unparse(node.func)}'; did you mean 'len'?")
    known = [*rules.verbs, *rules.define, *FUNCTIONS]
    raise scope.error(node, unknown("verb or function", ast.unparse(node.func), known))


def _allow(scope: Scope, node: ast.Call, name: str, group: str) -> None:
    if group != "tells" and not scope.effects:
        what = "changes the game" if group == "does" else "asks for something"
        raise scope.error(
            node, f"{name}() {what}, so it can't be used here; in an effect, give it a name first"
        )
    if group == "does" and scope.planning:
        raise scope.error(
            node, f"inside `together`, {name}() waits for the other players, so it gives no value"
        )
