"""The ruleset's own definitions and verbs: compiling each once, and calling them."""

import ast
import re

from tcgkit.compiler import names, values
from tcgkit.compiler.catalog import Counter
from tcgkit.compiler.expressions import expression, fitted, truth, typed, value
from tcgkit.compiler.scope import Scope, parse, parse_expression
from tcgkit.compiler.signatures import signature
from tcgkit.compiler.values import Block, Result, Sequence, Value
from tcgkit.ruleset.model import Code, Routine
from tcgkit.ruleset.problems import InputError, mistake, unknown

MOST_DEPTH = 12
LONGEST_UNCHARGED = 1500
_CHARGE = "work(1)"
_LOOP = re.compile(r"\b(for |while |(count|sum|exists|first|last|extreme|look_up)_\d)")
_DEFINITION = re.compile(r"\bdefine_\d+")


def known_types(scope: Scope) -> list[str]:
    return [*values.PLAIN_TYPES, values.PATTERN, values.CARD_TYPE, *scope.build.ruleset.enums]


def typed_parameters(scope: Scope, written: Code) -> dict[str, str]:
    """A parameter's type is its annotation, its name if that is a type, its default's, or else a number."""
    types = {}
    for each in signature(written).parameters:
        type = each.annotation or (each.name if each.name in known_types(scope) else "")
        if not type and each.default:
            type = value(Scope(scope.build, written.place, me="me", source="source"), each.default).type
        if type == values.NONE:
            raise mistake(f"say what '{each.name}' is, as in `{each.name}:card=none`", written.place)
        if type and type not in known_types(scope):
            raise mistake(unknown("type", type, known_types(scope)), written.place)
        if each.name in names.NAMES:
            raise mistake(f"'{each.name}' already has a meaning, so it can't name a parameter", written.place)
        types[each.name] = type or values.NUMBER
    return types


def arguments(scope: Scope, node: ast.Call, routine: Routine) -> dict[str, Value]:
    header = signature(routine.signature)
    given = header.bind(scope, node)
    found = {}
    for each, type in zip(
        header.parameters, typed_parameters(scope, routine.signature).values(), strict=True
    ):
        where, item = scope, given.get(each.name)
        if item is None:
            where = scope.but(place=routine.signature.place, names={}, source=scope.source or "0")
            item = each.default or node
        found[each.name] = fitted(where, item, typed(where, item, type))
    return found


def inner_scope(scope: Scope, name: str, routine: Routine) -> tuple[Scope, list[str]]:
    inner = Scope(scope.build, routine.do.place, within=name, me="me", source="source")
    given = {x: Value(inner.local(), type) for x, type in typed_parameters(scope, routine.signature).items()}
    inner = inner.naming(**given).but(assignable=frozenset(given))
    return inner, ["me", "source", *(each.code for each in given.values())]


def _invoke(scope: Scope, function: Value, given: dict[str, Value]) -> Value:
    passed = [scope.me or "S[ACTIVE]", scope.source or "0", *(each.code for each in given.values())]
    pure = function.pure and all(each.pure for each in given.values())
    return Value(f"{function.code}({', '.join(passed)})", function.type, pure)


def compiled(scope: Scope, node: ast.AST, role: str, name: str) -> Value:
    """The function behind a verb, its `can`, or a definition. One that gives a sequence has no code."""
    build, key = scope.build, (role, name)
    if key not in build.routines:
        if sum(each is None for each in build.routines.values()) >= MOST_DEPTH:
            raise scope.error(node, f"verbs and definitions call one another more than {MOST_DEPTH} deep")
        build.routines[key] = None
        try:
            build.routines[key] = {"verb": _verb, "can": _can, "define": _definition}[role](scope, name)
        except InputError:
            del build.routines[key]
            raise
    if not (function := build.routines[key]):
        raise scope.error(node, f"'{name}' ends up calling itself, and there is no recursion")
    return function


def _verb(scope: Scope, name: str) -> Value:
    from tcgkit.compiler.statements import effect_function

    build, routine = scope.build, scope.build.ruleset.verbs[name]
    inner, parameters = inner_scope(scope, name, routine)
    returns: list[str] = []
    body = effect_function(inner.but(returns=returns), routine.do, parameters, "verb")
    number = list(build.ruleset.verbs).index(name)
    out = Block()
    if len(parameters) <= 5:
        # Whether any card replaces this verb is known only when all are compiled, so a constant says.
        with out.under(
            f"if REPLACED_{number} and replaced(REPLACED_{number} - 1, {_padded(parameters[2:])})"
        ):
            out.add("return 0")
    out.add(
        "work(1)",
        build.count(Counter("verb", name)),
        f"return {body}({', '.join(parameters)})",
    )
    return Value(
        build.define(f"do_{number}", parameters, out), returns[0] if returns else values.NONE, pure=False
    )


def _padded(parameters: list[str]) -> str:
    return ", ".join([*parameters, "0", "0", "0"][:3])


def _can(scope: Scope, name: str) -> Value:
    routine = scope.build.ruleset.verbs[name]
    inner, parameters = inner_scope(scope, name, routine)
    test = (
        truth(inner.but(place=routine.can.place), parse_expression(routine.can)).code if routine.can else "1"
    )
    out = Block()
    out.add(f"return bool({test})")
    return Value(scope.build.share("can", parameters, out), values.FLAG)


def _is_expression(code: Code) -> bool:
    try:
        parse_expression(code)
    except InputError:
        return not any(isinstance(node, ast.Return) for each in parse(code) for node in ast.walk(each))
    return True


def _definition(scope: Scope, name: str) -> Value:
    from tcgkit.compiler.statements import block, finished

    routine = scope.build.ruleset.define[name]
    inner, parameters = inner_scope(scope, name, routine)
    out = Block()
    if _is_expression(routine.do):
        node = parse_expression(routine.do)
        result = expression(inner, node)
        if isinstance(result, Sequence):
            result.loop(out, lambda _: out.add("pass"))
            return Value("", result.type)
        type = result.type
        out.add(f"return {fitted(inner, node, result).code}")
    else:
        returns: list[str] = []
        block(inner.but(returns=returns), out, parse(routine.do))
        out = finished(out)
        type = returns[0] if returns else values.NUMBER
    if not _is_brief(scope, "\n".join(out.lines)):
        out.lines.insert(0, _CHARGE)
    return Value(scope.build.share("define", parameters, out), type)


def _is_brief(scope: Scope, code: str) -> bool:
    """Whether code needs no charge: it is short, and any loop is in a callee that charges for it."""
    if _LOOP.search(code):
        return False
    length, pending = 0, [code]
    while pending and length <= LONGEST_UNCHARGED:
        text = pending.pop()
        length += len(text)
        callees = (scope.build.functions[name].partition("\n")[2] for name in _DEFINITION.findall(text))
        pending += [body for body in callees if not body.lstrip().startswith(_CHARGE)]
    return length <= LONGEST_UNCHARGED


def call_definition(scope: Scope, node: ast.Call, name: str) -> Result:
    routine = scope.build.ruleset.define[name]
    scope.build.used.add(("define", name))
    function = compiled(scope, node, "define", name)
    if function.code:
        return _invoke(scope, function, arguments(scope, node, routine))
    # A sequence is a loop rather than a value, so its definition is written out where it is used.
    given = arguments(scope.but(effects=False), node, routine)
    inner = scope.asking_nothing().but(
        place=routine.do.place, names=dict(given), me=scope.me or "S[ACTIVE]", source=scope.source or "0"
    )
    return expression(inner, parse_expression(routine.do))


def call_verb(scope: Scope, node: ast.Call, name: str) -> Value:
    scope.build.used.add(("verb", name))
    given = arguments(scope, node, scope.build.ruleset.verbs[name])
    return _invoke(scope, compiled(scope, node, "verb", name), given)


def as_call(node: ast.expr) -> ast.expr:
    """A cost without arguments may be written without its brackets."""
    return ast.copy_location(ast.Call(node, [], []), node) if isinstance(node, ast.Name) else node


def can_pay(scope: Scope, node: ast.expr) -> Value:
    verbs = scope.build.ruleset.verbs
    match as_call(node):
        case ast.Call(func=ast.Name(id=name)) as call:
            if name not in verbs:
                raise scope.error(node, unknown("verb", name, verbs))
            given = arguments(scope.asking_nothing(), call, verbs[name])
            return _invoke(scope, compiled(scope, node, "can", name), given)
    raise scope.error(node, f"a cost is one of the ruleset's verbs, not `{ast.unparse(node)}`")
