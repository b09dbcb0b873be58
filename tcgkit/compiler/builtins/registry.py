"""The table of the language's functions, from which the checker and the reference are both made."""

import ast
import functools
from collections.abc import Callable
from typing import Literal

from attrs import frozen

from tcgkit.compiler.scope import Scope
from tcgkit.compiler.signatures import Arguments, Signature, signature
from tcgkit.compiler.values import Result
from tcgkit.ruleset.model import Code

Compile = Callable[[Scope, Arguments], Result]
Group = Literal["tells", "asks", "does"]

RESERVED = frozenset({
    "abs", "activate", "all", "any", "best", "boost", "can", "check", "choose", "covers", "create",
    "distance", "distinct", "end_step", "end_turn", "first", "is_player", "last", "len", "max", "may", "min",
    "move", "negate", "random", "range", "remove", "resolve", "respond", "reveal", "say", "shift", "shuffle",
    "slot", "stayed", "subset", "sum", "target", "top", "trigger",
})  # fmt: skip
"""No verb or definition may have one of these names. Any other function gives way to a ruleset's own, so
that adding one breaks no ruleset."""


@frozen
class Builtin:
    """A function of the language. It tells something, asks a player or chance, or does something.

    If it `spreads`, a sequence as its first argument means each item in turn.
    """

    group: Group
    written: str
    about: str
    compile: Compile
    spreads: bool

    @functools.cached_property
    def signature(self) -> Signature:
        return signature(Code(self.written))

    @property
    def asks_a_player(self) -> bool:
        return self.group == "asks" and any(each.name == "by" for each in self.signature.parameters)


FUNCTIONS: dict[str, Builtin] = {}


def function(group: Group, written: str, *, spreads: bool = False) -> Callable[[Compile], Compile]:
    """Add a function to the language. Its docstring is its entry in the reference."""

    def register(compile: Compile) -> Compile:
        about = " ".join((compile.__doc__ or "").split())
        FUNCTIONS[written.partition("(")[0]] = Builtin(group, written, about, compile, spreads)
        return compile

    return register


def called(scope: Scope, node: ast.AST) -> Builtin | None:
    """The function of the language that a node calls, if it is such a call."""
    rules = scope.build.ruleset
    match node:
        case ast.Call(func=ast.Name(id=name)) if name not in rules.verbs and name not in rules.define:
            return FUNCTIONS.get(name)
    return None
