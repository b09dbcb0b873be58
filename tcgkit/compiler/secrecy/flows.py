"""Where secrets can go in a ruleset. This is needed before its code is written, so it reads the trees."""

import ast
import contextlib
from collections.abc import Iterable, Iterator, Sequence

from attrs import Factory, define

from tcgkit.ruleset import Ruleset
from tcgkit.ruleset.model import Code
from tcgkit.ruleset.problems import InputError
from tcgkit.ruleset.syntax import parse


@define
class SecretFlows:
    ruleset: Ruleset
    face_down: set[str] = Factory(set)  # the zones that can hold a face-down card
    _parameters: dict[str, list[str]] = Factory(dict)  # by verb
    _arguments: dict[tuple[str, str], list[ast.expr]] = Factory(dict)  # all that a verb's parameter is given
    _secret_parameters: dict[tuple[str, str], bool] = Factory(dict)

    def scan(self, texts: Iterable[Code], parameters: dict[str, list[str]]) -> None:
        self._parameters = parameters
        zones = self.ruleset.zones
        for node in (node for code in dict.fromkeys(texts) for node in _walk(statements_of(code))):
            match node:
                case ast.Attribute(attr="face_down", ctx=ast.Store()):
                    self.face_down |= set(zones)
                case ast.Call(ast.Name("move"), args, keywords):
                    if len(args) > 2 or any(each.arg == "face_down" for each in keywords):
                        to = zone_named(args[1]) if len(args) > 1 else ""
                        self.face_down |= {to} if to in zones else set(zones)
                case ast.Call():
                    for key, given in self._given(node):
                        self._arguments.setdefault(key, []).append(given)

    def is_secret(self, node: ast.AST) -> bool:
        """Whether this names a secret number, as `me.bid` may."""
        rules = self.ruleset
        match node:
            case ast.Attribute(ast.Name("game"), name) if name in rules.game_state:
                return rules.game_state[name].visible != "all"
            case ast.Attribute(_, name) if name in rules.player_state:
                return rules.player_state[name].visible != "all"
        return False

    def named_openly(self, verb: str, parameter: str) -> set[bool]:
        """For each call of a verb, whether it spells out the parameter's value."""
        return {isinstance(each, ast.Constant) for each in self._arguments.get((verb, parameter), ())}

    def feeds_a_secret(self, node: ast.stmt, later: Sequence[ast.stmt]) -> bool:
        """Whether what a simple statement works out goes into a secret value or a card made unseen."""
        if isinstance(node, ast.If | ast.For | ast.With):
            return False
        if (name := _assigned(node)) and self.becomes_secret(name, later):
            return True
        return any(self._sinks([node]))

    def becomes_secret(self, name: str, body: Sequence[ast.stmt]) -> bool:
        names = {name}
        for node in _walk(body):
            if (other := _assigned(node)) and names & _names(node):
                names.add(other)
        return any(names & _names(each) for each in self._sinks(body))

    def _sinks(self, body: Sequence[ast.stmt]) -> Iterator[ast.expr]:
        for node in _walk(body):
            match node:
                case ast.Assign([target], value) | ast.AugAssign(target, _, value) if self.is_secret(target):
                    yield value
                case ast.Call(ast.Name("create"), [kind, to]):
                    zone = self.ruleset.zones.get(zone_named(to))
                    if zone and zone.visible != "all":
                        yield kind
                case ast.Call(ast.Name("transform"), [_, kind]) if "transform" not in self._parameters:
                    yield kind
                case ast.Call():
                    yield from (given for key, given in self._given(node) if self._keeps_secret(key))

    def _keeps_secret(self, key: tuple[str, str]) -> bool:
        if key not in self._secret_parameters:
            self._secret_parameters[key] = False  # A verb that calls itself is reported elsewhere.
            body = statements_of(self.ruleset.verbs[key[0]].do)
            self._secret_parameters[key] = self.becomes_secret(key[1], body)
        return self._secret_parameters[key]

    def _given(self, call: ast.Call) -> Iterator[tuple[tuple[str, str], ast.expr]]:
        """A verb's parameters, each with its argument."""
        if isinstance(call.func, ast.Name) and (names := self._parameters.get(call.func.id)):
            given = dict(zip(names, call.args, strict=False)) | {x.arg: x.value for x in call.keywords}
            yield from (((call.func.id, name), given[name]) for name in names if name in given)


def statements_of(code: Code) -> list[ast.stmt]:
    """Mistakes are reported when the code is compiled."""
    with contextlib.suppress(InputError):
        return parse(code)
    return []


def _walk(body: Sequence[ast.stmt]) -> Iterator[ast.AST]:
    return (node for line in body for node in ast.walk(line))


def _names(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _assigned(node: ast.AST) -> str:
    match node:
        case ast.Assign([ast.Name(name)]) | ast.AugAssign(ast.Name(name)):
            return name
    return ""


def mentions(node: ast.AST, name: str) -> bool:
    return name in _names(node)


def is_assigned(name: str, body: Sequence[ast.stmt]) -> bool:
    return any(_assigned(node) == name for node in _walk(body))


def zone_named(node: ast.expr) -> str:
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""
