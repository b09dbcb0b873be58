"""The ruleset's own definitions and verbs: compiling each once, and calling them."""

import ast
import contextlib

from attrs import evolve

from tcgkit.compiler import grammar, last_known, names, values
from tcgkit.compiler.bodies import effect_function, finished
from tcgkit.compiler.catalog import Counter
from tcgkit.compiler.expressions import expression, fitted, truth, typed, value
from tcgkit.compiler.facts import ANYWHERE, SOME_PILE, Calls, Inspects, Rule, Subject, Trait
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.secrecy import teaching
from tcgkit.compiler.secrecy.reads import EVERYONE
from tcgkit.compiler.signatures import signature
from tcgkit.compiler.snippets import ACTIVE, EMPTY, ME, SOURCE, Snippet, invoke, snip
from tcgkit.compiler.values import Block, Result, Sequence, Value
from tcgkit.ruleset import Ruleset
from tcgkit.ruleset.model import Code, Routine
from tcgkit.ruleset.problems import InputError, mistake, unknown
from tcgkit.ruleset.syntax import parse, parse_expression

MOST_DEPTH = 12
LONGEST_UNCHARGED = 1500


def known_types(scope: Scope) -> list[str]:
    return [*values.PLAIN_TYPES, values.PATTERN, values.CARD_TYPE, *scope.build.ruleset.enums]


def parameter_names(rules: Ruleset) -> dict[str, list[str]]:
    """Those of each verb. A mistake in a heading is reported when the verb is compiled."""
    found = {}
    for name, verb in rules.verbs.items():
        with contextlib.suppress(InputError):
            found[name] = [each.name for each in signature(verb.signature).parameters]
    return found


def typed_parameters(scope: Scope, written: Code) -> dict[str, str]:
    """A parameter's type is its annotation, its name if that is a type, its default's, or else a number."""
    types = {}
    for each in signature(written).parameters:
        type = each.annotation or (each.name if each.name in known_types(scope) else "")
        if not type and each.default:
            type = value(Scope(scope.build, written.place, me=ME, source=SOURCE), each.default).type
        if type == values.NONE:
            raise mistake(f"say what '{each.name}' is, as in `{each.name}:card=none`", written.place)
        if type and type not in known_types(scope):
            raise mistake(unknown("type", type, known_types(scope)), written.place)
        if each.name in names.NAMES:
            raise mistake(f"'{each.name}' already has a meaning, so it can't name a parameter", written.place)
        types[each.name] = type or values.NUMBER
    return types


def arguments(scope: Scope, node: ast.Call, routine: Routine, *, acted_on: bool = False) -> dict[str, Value]:
    """Everyone learns a number that is `acted_on`."""
    header = signature(routine.signature)
    given = header.bind(scope, node)
    found = {}
    for each, type in zip(
        header.parameters, typed_parameters(scope, routine.signature).values(), strict=True
    ):
        where, item = scope, given.get(each.name)
        if item is None:
            where = scope.but(place=routine.signature.place, names={}, source=scope.source or snip(0))
            item = each.default or node
        argument = fitted(where, item, typed(where, item, type))
        if acted_on and not scope.secretly:
            argument = teaching.shown(where, item, argument, EVERYONE)
        found[each.name] = argument
    return found


def inner_scope(scope: Scope, name: str, routine: Routine) -> tuple[Scope, list[Snippet]]:
    inner = Scope(
        scope.build, routine.do.place, within=name, me=ME, source=SOURCE, looks_back=scope.looks_back
    )
    given = {x: Value(inner.local(), type) for x, type in typed_parameters(scope, routine.signature).items()}
    for parameter, each in given.items():
        openly = scope.build.flows.named_openly(name, parameter)
        if each.type == values.KIND and False in openly:
            source = Trait.SOMETIMES_BY_LOT if True in openly else Trait.BY_LOT
            given[parameter] = evolve(each, code=each.code.noting(source))
    inner = inner.naming(**given).but(assignable=frozenset(given))
    return inner, [ME, SOURCE, *(each.code for each in given.values())]


def _as_routine(function: Snippet, rule: Rule) -> Snippet:
    return snip(function.text).noting(*(evolve(each, routine=rule) for each in function.facts.of(Calls)))


def applied(scope: Scope, node: ast.Call, role: str, name: str, given: dict[str, Value]) -> Value:
    """A call of a verb, its `can` or a definition, whose arguments are compiled already."""
    cards = [each for each in given.values() if each.type in (values.CARD, values.THING)]
    looks_back = any(last_known.may_have_left(scope, each) for each in cards) if cards else scope.looks_back
    function = compiled(scope.but(looks_back=looks_back), node, role, name)
    passed = scope.me or ACTIVE, scope.source or snip(0), *(each.code for each in given.values())
    code = invoke(function.code, *passed)
    if function.pure and any(each.pile == SOME_PILE for each in code.facts.reached().of(Inspects)):
        code = code.noting(*(Subject(each.code.parts, each.piles) for each in cards))
    return evolve(function, code=code)


def compiled(scope: Scope, node: ast.AST, role: str, name: str) -> Value:
    """The function behind a verb, its `can`, or a definition. One that gives a sequence has no code.

    It is compiled apart for callers that look back, and for a trigger's final call. Copies that come out the
    same are merged.
    """
    build, is_final = scope.build, node in scope.finals
    key = role, name, scope.looks_back, is_final
    if any(x[:2] == key[:2] and function is None for x, function in build.routines.items()):
        raise scope.error(node, f"'{name}' ends up calling itself, and there is no recursion")
    if function := build.routines.get(key):
        return function
    if sum(each is None for each in build.routines.values()) >= MOST_DEPTH:
        raise scope.error(
            node, f"verbs and definitions call one another more than {MOST_DEPTH} deep; join some"
        )
    build.routines[key] = None
    try:
        if role == "verb":
            function = _verb(scope, name, is_final=is_final)
        else:
            function = (_can if role == "can" else _definition)(scope, name)
    finally:
        del build.routines[key]
    build.routines[key] = function
    return function


def _charge(scope: Scope) -> Snippet:
    return scope.work(1).noting(Trait.CHARGED)


def _verb(scope: Scope, name: str, *, is_final: bool) -> Value:
    build, routine = scope.build, scope.build.ruleset.verbs[name]
    inner, parameters = inner_scope(scope, name, routine)
    returns: list[str] = []
    body = effect_function(inner.but(returns=returns), routine.do, parameters, "verb", is_final=is_final)
    number = list(build.ruleset.verbs).index(name)
    out = Block()
    if len(parameters) <= 5:
        # Whether any card replaces this verb is known only when all are compiled, so a constant says.
        given = [*parameters[2:], *[snip(0)] * 3][:3]
        with out.under("if REPLACED_{} and {}", number, invoke("replaced", f"REPLACED_{number} - 1", *given)):
            out.add("return 0")
    out.add(_charge(inner), build.count(Counter("verb", name)), snip("return {}", invoke(body, *parameters)))
    build.credit(Rule("verb", name), body)
    function = _as_routine(build.share("do", parameters, out), Rule("verb", name)).noting(Trait.ACTS)
    return Value(function, returns[0] if returns else values.NONE)


def _can(scope: Scope, name: str) -> Value:
    routine = scope.build.ruleset.verbs[name]
    inner, parameters = inner_scope(scope, name, routine)
    test, out = snip(1), Block()
    if routine.can:
        test = truth(inner.but(place=routine.can.place), parse_expression(routine.can)).code
    out.write("return bool({})", test)
    scope.build.credit(Rule("verb", name), test)
    return Value(_as_routine(scope.build.share("can", parameters, out), Rule("verb", name)), values.FLAG)


def _is_expression(code: Code) -> bool:
    try:
        parse_expression(code)
    except InputError:
        return not any(isinstance(node, ast.Return) for each in parse(code) for node in ast.walk(each))
    return True


def _definition(scope: Scope, name: str) -> Value:
    routine = scope.build.ruleset.define[name]
    inner, parameters = inner_scope(scope, name, routine)
    out, rule, piles = Block(), Rule("definition", name), ANYWHERE
    if _is_expression(routine.do):
        node = parse_expression(routine.do)
        result = expression(inner, node)
        if isinstance(result, Sequence):
            result.loop(out, lambda _: out.add("pass"))
            scope.build.credit(rule, out)
            return Value(EMPTY, result.type)
        type, piles = result.type, result.piles
        out.write("return {}", fitted(inner, node, result).code)
    else:
        returns: list[str] = []
        grammar.block(inner.but(returns=returns), out, parse(routine.do))
        out = finished(out)
        type = returns[0] if returns else values.NUMBER
    if not _is_brief(out):
        out.lines.insert(0, _charge(inner))
    scope.build.credit(rule, out)
    return Value(_as_routine(scope.build.share("define", parameters, out), rule), type, piles)


def _is_brief(body: Block) -> bool:
    """Whether code needs no charge: it is short, and any loop is in a callee that charges for it."""
    if Trait.COSTLY in body.facts:
        return False
    length, pending = sum(len(line.text) for line in body.lines), [body.facts]
    while pending and length <= LONGEST_UNCHARGED:
        for callee in (each.function for each in pending.pop().of(Calls)):
            if callee and Trait.CHARGED not in callee.facts:
                length += len(callee.text)
                pending.append(callee.facts)
    return length <= LONGEST_UNCHARGED


def call_definition(scope: Scope, node: ast.Call, name: str) -> Result:
    routine = scope.build.ruleset.define[name]
    scope.build.used.add(("define", name))
    if compiled(scope.but(looks_back=False), node, "define", name).code:
        return applied(scope, node, "define", name, arguments(scope, node, routine))
    # A sequence is a loop rather than a value, so its definition is written out where it is used.
    given = arguments(scope.but(effects=False), node, routine)
    inner = scope.asking_nothing().but(
        place=routine.do.place, names=dict(given), me=scope.me or ACTIVE, source=scope.source or snip(0)
    )
    return expression(inner, parse_expression(routine.do))


def call_verb(scope: Scope, node: ast.Call, name: str) -> Value:
    scope.build.used.add(("verb", name))
    given = arguments(scope, node, scope.build.ruleset.verbs[name], acted_on=True)
    return applied(scope, node, "verb", name, given)


def cost_call(scope: Scope, node: ast.expr) -> tuple[ast.Call, str]:
    """A cost as a call, and its verb. One without arguments may be written without its brackets."""
    verbs = scope.build.ruleset.verbs
    match ast.copy_location(ast.Call(node, [], []), node) if isinstance(node, ast.Name) else node:
        case ast.Call(func=ast.Name(id=name)) as call:
            if name not in verbs:
                raise scope.error(node, unknown("verb", name, verbs))
            return call, name
    raise scope.error(node, f"a cost is one of the ruleset's verbs, not `{ast.unparse(node)}`")


def can_pay(scope: Scope, node: ast.expr) -> Value:
    call, name = cost_call(scope, node)
    given = arguments(scope.asking_nothing(), call, scope.build.ruleset.verbs[name])
    return applied(scope, call, "can", name, given)
