"""Compiles the abilities of cards and rules into scripts, which cards of the same shape share."""

import ast
import contextlib
from collections.abc import Iterator

from attrs import evolve

from tcgkit.compiler import costs, deferring, folds, routines, statements, values
from tcgkit.compiler.bodies import effect_function, final_calls, finished
from tcgkit.compiler.build import AbilityScript, Build
from tcgkit.compiler.builtins import commands
from tcgkit.compiler.catalog import Ability
from tcgkit.compiler.expressions import fitted, number, sequence, truth
from tcgkit.compiler.facts import Rule, Writes
from tcgkit.compiler.runtime import cells
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.secrecy import teaching
from tcgkit.compiler.snippets import ABILITY, BEGAN, ME, SOURCE, Snippet, all_of, invoke, snip
from tcgkit.compiler.targets import Targets
from tcgkit.compiler.values import Block, Value
from tcgkit.ruleset import cardtext
from tcgkit.ruleset.cardtext import CardText, Written
from tcgkit.ruleset.problems import InputError, mistake
from tcgkit.ruleset.syntax import parse, parse_expression

MOST_ABILITIES = 30
RULES = ""
_CONTEXT = [ABILITY, SOURCE, ME]
_ONCE = {None: 0, "turn": cells.ONCE_A_TURN, "stay": cells.ONCE_A_STAY}


def read_texts(build: Build) -> dict[Rule, CardText]:
    """Read the effects of rules and cards. It comes first, to show which stats never get a modifier."""
    rules, texts = build.ruleset, {}
    effects = {Rule("rule", name): effect for name, effect in rules.rules.items()}
    effects |= {Rule("card", name): card.effect for name, card in rules.cards.items() if card.effect}
    for rule, effect in effects.items():
        with build.log.catching(effect.place):
            texts[rule] = cardtext.read(rules, effect)
    named: set[str | None] = set()
    for written in (x for text in texts.values() for x in text.abilities if x.word == "while"):
        with contextlib.suppress(InputError):  # It is reported when the ability is compiled.
            named.update(stat.arg for _, stat in _modifiers(written))
    of_cards = (
        x for x in enumerate(build.catalog.quantities) if x[1].holder == "card" and x[1].role != "state"
    )
    build.plain_stats = {index for index, each in of_cards if each.name not in named}
    return texts


def compile_cards(build: Build, texts: dict[Rule, CardText]) -> dict[str, dict[str, int]]:
    """Fill `build.abilities`, and give each card's keywords and kinds of ability."""
    rules = build.ruleset
    build.abilities = {name: [] for name in (RULES, *rules.cards)}
    marks: dict[str, dict[str, int]] = {name: {} for name in rules.cards}
    for rule, text in texts.items():
        if rule.role == "card":
            marks[rule.name] = text.marks
        for written in text.abilities:
            with build.log.catching(written.body.place):
                _compile(build, rule, written)
    for name, abilities in build.abilities.items():
        if len(abilities) > MOST_ABILITIES:
            place = rules.cards[name].place if name else rules.place
            build.log.add(place, f"{name or '`rules`'} has more than {MOST_ABILITIES} abilities; join some")
    return marks


def _compile(build: Build, rule: Rule, written: Written) -> None:
    if written.word == "while":
        # One ability for each stat, so that reading a stat consults only its own modifiers.
        for whom, stat in _modifiers(written):
            _modifier(_scope(build, written), rule, written, whom, stat)
    else:
        _entered(_scope(build, written), rule, written)


def _scope(build: Build, written: Written) -> Scope:
    scope = Scope(build, written.body.place, me=ME, source=SOURCE, literals=[])
    if written.number is None:
        return scope
    return scope.naming(n=Value(scope.literal(written.number), values.NUMBER))


def _zones(build: Build, rule: Rule, written: Written) -> int:
    """The mask of the zones where an ability listens. Players, who hold the rules', are in zone 0."""
    rules = build.ruleset
    if rule.role == "rule":
        return 1
    type = rules.cards[rule.name].type
    kind = rules.abilities.get(written.word)
    if kind and ("offer", written.word) not in build.used:
        return 0
    zones = (
        (written.zone,)
        if written.zone
        else (kind.active_in if kind else ()) or rules.card_types[type].active_in
    )
    if not zones:
        cause = f"say where this ability works: give the type '{type}' an `active_in`, or add `in <zone>`"
        raise mistake(cause, written.body.place)
    return sum({2 << build.catalog.zones.index(zone) for zone in zones})


def _record(
    scope: Scope, rule: Rule, written: Written, script: AbilityScript, channel: int, zones: int
) -> None:
    build = scope.build
    kind = build.ruleset.abilities.get(written.word)
    once = cells.ONCE_A_TURN if written.once else _ONCE[kind.once if kind else None]
    build.features |= {"once"} if once else set()
    tag, site = build.text(written.tag or written.word), build.site(written.body.place)
    ability = Ability(
        written.text,
        written.word,
        build.script(script),
        channel,
        zones,
        once,
        tag,
        site,
        scope.literals or [],
        rule.name if rule.role == "rule" else "",
    )
    build.abilities[RULES if ability.rule else rule.name].append(ability)
    build.credit(rule, script.ready, script.enter, script.effect, script.amount)


def _test(scope: Scope, written: Written) -> list[Snippet]:
    return (
        [truth(scope.but(place=written.test.place), parse_expression(written.test)).code]
        if written.test
        else []
    )


def _entered(scope: Scope, rule: Rule, written: Written) -> None:
    """An activated ability, a trigger or a replacement."""
    build, rules = scope.build, scope.build.ruleset
    given = [scope.local() for _ in range(commands.EVENT_VALUES)]
    parameters, tests = [*_CONTEXT, *given], []
    role = {"on": "event", "instead": "verb"}.get(written.word, "kind")
    types: dict[str, str] = {}
    if role != "kind":
        header = rules.events[written.subject] if role == "event" else rules.verbs[written.subject].signature
        types = routines.typed_parameters(scope, header)
        if len(types) > len(given):
            raise mistake(
                f"only a verb with at most {len(given)} parameters can be replaced; give it fewer",
                scope.place,
            )
        scope = scope.naming(**{name: Value(x, types[name]) for name, x in zip(types, given, strict=False)})
    subject = next(iter(types.values()), "") if role == "event" and not written.anyone else ""
    about_itself = subject in (values.CARD, values.THING) and rule.role == "card"
    if subject in values.THINGS and not about_itself:
        tests.append(snip("controller({}) == {}", given[0], ME))
    if about_itself and written.zone:
        tests.append(snip("S[ZONE + {}] & ~1 == {}", SOURCE, build.catalog.zone_number(written.zone)))
    scope = scope.but(looks_back=role != "kind")
    if role == "kind" and written.test:
        tests.append(teaching.shown_condition(scope, written.test, ME))
    else:
        tests += _test(scope, written)
    tests += costs.tests(scope, written.costs)
    zones = 0 if about_itself else _zones(build, rule, written)
    if role == "verb":
        build.features |= {"replacements", "watchers"}
        script = AbilityScript(enter=effect_function(scope, written.body, parameters, "instead"))
    else:
        build.features |= {"stack", "triggers"} if role == "event" else {"stack"}
        script = _waiting(scope, written, parameters, given[: len(types)], zones, tests)
    if tests:
        ready = Block()
        ready.write("return bool({})", all_of(tests))
        script = evolve(script, ready=build.share("ready", parameters, ready))
    _record(scope, rule, written, script, build.channel(role, written.subject or written.word), zones)


def _waiting(
    scope: Scope,
    written: Written,
    parameters: list[Snippet],
    kept: list[Snippet],
    zones: int,
    tests: list[Snippet],
) -> AbilityScript:
    """An ability that goes on the stack. An activated one adds to the `tests` of whether it can be used."""
    build, lines, is_trigger = scope.build, parse(written.body), written.word == "on"
    enter, effect, body = Block(), Block(), Block()
    targets = Targets(scope, lines, cells.LINK_ROOM - len(kept))
    finals = final_calls(lines) if is_trigger and not build.ruleset.responses else ()
    inner = scope.but(effects=True, clock=True, looks_back=True, targets=targets.add, finals=finals)
    statements.block(inner, body, lines)
    possible = targets.possible()
    if is_trigger and possible:
        with enter.under("if not ({})", possible):
            enter.add("return 0")
    kept = [*kept, *targets.write(enter, effect)]
    effect.add(*body.lines)
    payment = costs.Payment(Block())
    if not is_trigger:
        # `activate()` enters an ability wherever its card is.
        is_anywhere = ("activate", written.word) in build.used or not zones
        at = {x for index, x in enumerate(build.catalog.zones, 1) if is_anywhere or zones >> index & 1}
        payment = costs.payment(scope, written.costs, build.ruleset.abilities[written.word].cost, at)
        tests += filter(None, [possible, payment.together])
    enter.add(*payment.code.lines)
    enter.write("link = {}", invoke("commit", ABILITY, SOURCE, ME, BEGAN))
    for index, local in enumerate(kept):
        enter.write("S[link + LINK_VALUES + {}] = {}", index, local)
    return AbilityScript(
        enter=build.share("enter", parameters, finished(enter, "S[CLOCK]")),
        effect=deferring.link_function(scope, effect, kept),
        payment=payment.script,
    )


def _modifiers(written: Written) -> Iterator[tuple[ast.expr, ast.keyword]]:
    """Whom a standing ability boosts, with each stat and its amount."""
    for line in parse(written.body):
        parts = (
            line.value.elts if isinstance(line, ast.Expr) and isinstance(line.value, ast.Tuple) else [line]
        )
        for part in parts:
            match part.value if isinstance(part, ast.Expr) else part:
                case ast.Call(func=ast.Name(id="boost"), args=[whom], keywords=[_, *_] as stats):
                    yield from ((whom, stat) for stat in stats)
                case _:
                    raise mistake(
                        "`while` takes only boosts, as in `while: boost(self, power=1)`", written.body.place
                    )


def _modifier(scope: Scope, rule: Rule, written: Written, whom: ast.expr, stat: ast.keyword) -> None:
    build, items = scope.build, sequence(scope, whom)
    target = items.item(scope.local())
    index = commands.boosted_stat(scope, stat.value, target, stat.arg or "**")
    tests = [target.code, folds.contains(scope, items, target.code), *_test(scope, written)]
    out = Block()
    with out.under("if {}", all_of(tests)):
        amount = fitted(scope, stat.value, number(scope.naming(it=target), stat.value)).code
        out.write("return {}", amount.noting(Writes(build.catalog.quantities[index])))
    out.add("return 0")
    script = AbilityScript(amount=build.share("amount", [*_CONTEXT, target.code], out))
    _record(scope, rule, written, script, build.channel("stat", str(index)), _zones(build, rule, written))
