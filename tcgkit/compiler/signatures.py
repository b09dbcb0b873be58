"""Signatures of functions, verbs and events, and matching a call's arguments to them."""

import ast
import functools

from attrs import frozen

from tcgkit.compiler.scope import Scope
from tcgkit.ruleset.model import Code
from tcgkit.ruleset.problems import mistake, unknown
from tcgkit.ruleset.syntax import parse


@frozen
class Parameter:
    name: str
    annotation: str
    default: ast.expr | None


@frozen
class Arguments:
    """A call's arguments by parameter. `rest` and `named` hold those that `*` and `**` take."""

    node: ast.Call
    given: dict[str, ast.expr]
    rest: list[ast.expr]
    named: dict[str, ast.expr]
    want: str | None = None

    def __getitem__(self, name: str) -> ast.expr:
        return self.given[name]

    def get(self, name: str) -> ast.expr | None:
        return self.given.get(name)


@frozen
class Signature:
    name: str
    parameters: tuple[Parameter, ...]
    takes_rest: bool
    takes_named: bool

    def bind(self, scope: Scope, node: ast.Call, want: str | None = None) -> Arguments:
        names = [each.name for each in self.parameters]
        given = dict(zip(names, node.args, strict=False))
        rest, named = node.args[len(names) :], dict[str, ast.expr]()
        if rest and not self.takes_rest:
            raise scope.error(node, f"{self.name}() takes at most {len(names)} values: {', '.join(names)}")
        for keyword in node.keywords:
            name = keyword.arg or "**"
            if name in given:
                raise scope.error(node, f"{self.name}() is given '{name}' twice")
            if name not in names and not self.takes_named:
                raise scope.error(node, unknown(f"argument of {self.name}()", name, names))
            (given if name in names else named)[name] = keyword.value
        for each in self.parameters:
            if each.default is None and each.name not in given:
                raise scope.error(node, f"{self.name}() needs '{each.name}'")
        return Arguments(node, given, rest, named, want)


@functools.lru_cache(maxsize=4096)
def signature(code: Code) -> Signature:
    text = code.text.strip()
    match parse(Code(f"def {text if '(' in text else text + '()'}: pass", code.place)):
        case [ast.FunctionDef(name=name, args=args)] if not args.kwonlyargs and not args.posonlyargs:
            defaults = [None] * (len(args.args) - len(args.defaults)) + list(args.defaults)
            parameters = tuple(
                Parameter(each.arg, ast.unparse(each.annotation) if each.annotation else "", default)
                for each, default in zip(args.args, defaults, strict=True)
            )
            if len({each.name for each in parameters}) == len(parameters):
                return Signature(name, parameters, bool(args.vararg), bool(args.kwarg))
    raise mistake(f"`{text}` should look like `name(first, second=default)`", code.place)
