"""An activated ability's costs, with its kind's: all are fixed, and can be paid together, before any is."""

import ast
import itertools

from attrs import evolve, frozen

from tcgkit.compiler import routines, values
from tcgkit.compiler.catalog import Quantity
from tcgkit.compiler.facts import SOME_PILE, Aspect, Facts, Pile, Reads, Trait, Writes
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.snippets import ABILITY, EMPTY, ME, SOURCE, Snippet, invoke
from tcgkit.compiler.values import Block, Value
from tcgkit.ruleset.model import Code
from tcgkit.ruleset.syntax import parse_expression

MOST_COSTS = 12
_POINTERS = (values.CARD, values.THING, values.ZONE, values.SLOT)


@frozen
class Payment:
    """`together` is the test beyond each cost's own `can`, and `script` the function that it rehearses."""

    code: Block
    together: Snippet = EMPTY
    script: Snippet = EMPTY


@frozen
class _Cost:
    can: Snippet
    do: Snippet
    given: list[Value]


def _written(scope: Scope, code: Code | None) -> list[tuple[Scope, ast.expr]]:
    node = parse_expression(code) if code else ast.Tuple([])
    inner = scope.but(place=code.place) if code else scope
    return [(inner, each) for each in (node.elts if isinstance(node, ast.Tuple) else [node])]


def tests(scope: Scope, code: Code | None) -> list[Snippet]:
    """Whether each cost could be paid by itself."""
    return [routines.can_pay(inner, each).code for inner, each in _written(scope, code)]


def payment(scope: Scope, own: Code | None, of_kind: Code | None, zones: set[str]) -> Payment:
    """`zones` are those where the ability's card can be."""
    written = [*_written(scope, own), *_written(scope.but(names={}, literals=None), of_kind)]
    if len(written) > MOST_COSTS:
        raise scope.error(written[0][1], f"an ability has at most {MOST_COSTS} costs; join some in a verb")
    out = Block()
    costs = [_fixed(inner, out, node) for inner, node in written]
    if len(costs) < 2:
        out.add(*(each.do for each in costs))
        return Payment(out)
    # What the costs trigger waits until all are paid.
    holds = not scope.build.ruleset.responses
    scope.build.features |= {"moments"} if holds else set()
    paying, together, script = Block(), EMPTY, EMPTY
    paying.add(*["begin_moment()"] * holds)
    if any(_can_spoil(scope, one, other, zones) for one, other in itertools.combinations(costs, 2)):
        scope.build.features.add("rehearsals")
        _in_any_order(out, costs)
        script = scope.build.share("payment", [ABILITY, SOURCE, ME], out)
        together = invoke("can_pay_together", ABILITY, SOURCE, ME).noting(*script.facts)
        paying.add(invoke("pay_together", ABILITY, SOURCE, ME).noting(*script.facts))
    else:
        paying.add(*out.lines, costs[0].do)
        for cost in costs[1:]:
            with paying.under("if not {}", cost.can):
                paying.add("fail(COST_SPOILED)")
            paying.add(cost.do)
    paying.add(*["end_moment()", "release_triggers(0)"] * holds)
    return Payment(paying, together, script)


def _fixed(scope: Scope, out: Block, node: ast.expr) -> _Cost:
    """Work out a cost's arguments now."""
    call, name = routines.cost_call(scope, node)
    scope.build.used.add(("verb", name))
    given = routines.arguments(scope, call, scope.build.ruleset.verbs[name])
    for parameter, found in given.items():
        given[parameter] = evolve(found, code=scope.local())
        out.let(given[parameter].code, found.code)
    can, do = (routines.applied(scope, call, role, name, given).code for role in ("can", "verb"))
    return _Cost(can, do, list(given.values()))


def _in_any_order(out: Block, costs: list[_Cost]) -> None:
    """Pay in the order that the plan gives. A rehearsal is done once the last cost can be paid."""
    out.add(f"left = {2 ** len(costs) - 1}")
    with out.under("while left"):
        out.add("S[OPTION_COUNT] = 0")
        for index, cost in enumerate(costs):
            with out.under("if left & {} and {}", 1 << index, cost.can):
                out.add(f"offer(PASS, {1 << index}, 0)")
        out.add("cost = next_cost()", "left -= cost")
        out.add("if not cost or (not left and is_rehearsing()):", "    return cost")
        for index, cost in enumerate(costs):
            with out.under(f"if cost == {1 << index}"):
                out.add(cost.do)
    out.add("return 1")


def _can_spoil(scope: Scope, paid: _Cost, tested: _Cost, zones: set[str]) -> bool:
    """Whether paying one cost might change what another's `can` reads."""
    paying, testing = paid.do.facts.reached(), tested.can.facts.reached()
    written = {each.what for each in paying.of(Writes)}
    read = {each.what for each in testing.of(Reads) if isinstance(each.what, Quantity)}
    seen = _zones_touched(scope, tested, testing, zones)
    if Trait.RESOLVES in paying or any(_is_derived(scope, each) for each in read):
        return True
    if any(each.zone in seen or (each == SOME_PILE and seen) for each in written if isinstance(each, Pile)):
        return True
    shares_cards = bool(seen & _zones_touched(scope, paid, paying, zones))
    return any(each.holder != "card" or shares_cards for each in read if each in written)


def _is_derived(scope: Scope, quantity: Quantity) -> bool:
    """Whether a value is worked out from others, by a formula or by standing modifiers."""
    index = scope.build.catalog.quantities.index(quantity)
    return quantity.role != "state" and index not in scope.build.plain_stats


def _zones_touched(scope: Scope, cost: _Cost, facts: Facts, own: set[str]) -> set[str]:
    """The zones of all the cards that code can reach."""
    read = [each.what for each in facts.of(Reads)]
    pointers = (each.type for each in (*cost.given, *read) if isinstance(each, Value | Quantity))
    if Aspect.STACK in read or any(each in _POINTERS for each in pointers):
        return set(scope.build.ruleset.zones)
    return {each.zone for each in read if isinstance(each, Pile)} | (own if Aspect.SELF in read else set())
