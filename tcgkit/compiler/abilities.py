"""Compiles the abilities of cards and rules into scripts, which cards of the same shape share."""

import ast

from tcgkit.compiler import cardtext, deferring, routines, sequences, statements, values
from tcgkit.compiler.build import Build, Script
from tcgkit.compiler.builtins import commands, questions
from tcgkit.compiler.cardtext import Written
from tcgkit.compiler.catalog import Ability
from tcgkit.compiler.expressions import fitted, number, sequence, truth
from tcgkit.compiler.runtime import cells
from tcgkit.compiler.scope import Scope, parse, parse_expression
from tcgkit.compiler.values import Block, Sequence, Value
from tcgkit.ruleset.model import Code
from tcgkit.ruleset.problems import mistake

MOST_ABILITIES = 30
RULES = ""
NO_KEYWORD = -1  # in place of the number of the keyword that an ability comes from
_CONTEXT = ["ability", "source", "me"]
_ONCE = {None: 0, "turn": cells.ONCE_A_TURN, "stay": cells.ONCE_A_STAY}


def compile_cards(build: Build) -> dict[str, dict[str, int]]:
    """Fill `build.abilities`, and give each card's keywords and kinds of ability."""
    rules, marks = build.ruleset, {}
    build.abilities[RULES] = []
    for name, effect in rules.rules.items():
        with build.log.catching(effect.place):
            for ability in _abilities(build, effect, None, {}):
                ability.rule = name
                build.abilities[RULES].append(ability)
    for name, card in rules.cards.items():
        marks[name] = found = dict[str, int]()
        build.abilities[name] = []
        if card.effect:
            with build.log.catching(card.effect.place):
                build.abilities[name] = _abilities(build, card.effect, card.type, found)
    for name, abilities in build.abilities.items():
        if len(abilities) > MOST_ABILITIES:
            place = rules.cards[name].place if name else rules.place
            build.log.add(place, f"{name or '`rules`'} has more than {MOST_ABILITIES} abilities")
    return marks


def _abilities(build: Build, effect: Code, type: str | None, marks: dict[str, int]) -> list[Ability]:
    text = cardtext.read(build.ruleset, effect)
    marks.update(text.keywords)
    written = [(each, NO_KEYWORD) for each in text.abilities]
    for keyword, amount in text.keywords.items():
        if meaning := build.ruleset.keywords[keyword].effect:
            written += [(each, amount) for each in cardtext.read(build.ruleset, meaning).abilities]
    found = []
    for each, amount in written:
        if each.word in build.ruleset.abilities:
            marks[each.word] = 1
        with build.log.catching(each.body.place):
            if each.word == "while":
                found += _standing(build, each, type, amount)
            else:
                found.append(_entered(_scope(build, each, amount), each, type))
    return found


def _scope(build: Build, written: Written, amount: int) -> Scope:
    scope = Scope(build, written.body.place, me="me", source="source", literals=[])
    return scope.naming(n=Value(scope.literal(amount), values.NUMBER)) if amount >= 0 else scope


def _zones(build: Build, written: Written, type: str | None) -> int:
    """The mask of the zones where an ability listens. Players, who hold the rules', are in zone 0."""
    rules = build.ruleset
    if type is None:
        return 1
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


def _record(scope: Scope, written: Written, script: Script, channel: int, zones: int) -> Ability:
    build = scope.build
    kind = build.ruleset.abilities.get(written.word)
    once = cells.ONCE_A_TURN if written.once else _ONCE[kind.once if kind else None]
    build.features |= {"once"} if once else set()
    tag, site = build.catalog.text(written.tag or written.word), build.site(written.body.place)
    return Ability(
        written.text,
        written.word,
        build.script(script),
        channel,
        zones,
        once,
        tag,
        site,
        scope.literals or [],
    )


def _test(scope: Scope, written: Written) -> list[str]:
    return (
        [truth(scope.but(place=written.test.place), parse_expression(written.test)).code]
        if written.test
        else []
    )


def costs(code: Code | None) -> list[ast.expr]:
    node = parse_expression(code) if code else ast.Tuple([])
    return [routines.as_call(each) for each in (node.elts if isinstance(node, ast.Tuple) else [node])]


def pay(scope: Scope, out: Block, code: Code | None) -> None:
    payments: list[ast.stmt] = [ast.copy_location(ast.Expr(each), each) for each in costs(code)]
    statements.block(scope.but(effects=True, place=code.place if code else scope.place), out, payments)


def _entered(scope: Scope, written: Written, type: str | None) -> Ability:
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
            raise mistake(f"only a verb with at most {len(given)} parameters can be replaced", scope.place)
        scope = scope.naming(**{name: Value(x, types[name]) for name, x in zip(types, given, strict=False)})
    subject = next(iter(types.values()), "") if role == "event" and not written.anyone else ""
    about_itself = subject in (values.CARD, values.THING) and type is not None
    if subject in values.THINGS and not about_itself:
        tests.append(f"controller({given[0]}) == me")
    if about_itself and written.zone:
        tests.append(f"S[ZONE + source] & ~1 == {build.catalog.zone_number(written.zone)}")
    tests += _test(scope, written)
    tests += [routines.can_pay(scope, each).code for each in costs(written.costs)]
    if role == "verb":
        build.features.add("replacements")
        enter, effect = statements.effect_function(scope, written.body, parameters, "instead"), ""
    else:
        build.features.add("stack")
        targets: list[tuple[str, Sequence]] = []
        body = Block()
        inner = scope.but(effects=True, clock=True, targets=targets, entering=scope)
        statements.block(inner, body, parse(written.body))
        possible = [sequences.exists(scope, items) for _, items in targets]
        tests += possible if role == "kind" else []
        kept = given[: len(types)]
        enter, effect = _enter_and_effect(scope, written, parameters, kept, targets, body, possible)
    ready = Block()
    ready.add(f"return bool({' and '.join(f'({each})' for each in tests)})")
    script = Script(build.share("ready", parameters, ready) if tests else "", enter, effect)
    channel = build.channel(role, written.subject or written.word)
    return _record(scope, written, script, channel, 0 if about_itself else _zones(build, written, type))


def _enter_and_effect(
    scope: Scope,
    written: Written,
    parameters: list[str],
    kept: list[str],
    targets: list[tuple[str, Sequence]],
    body: Block,
    possible: list[str],
) -> tuple[str, str]:
    enter, effect = Block(), Block()
    if written.word == "on" and possible:
        enter.add(f"if not ({' and '.join(possible)}):", "    return 0")
    for name, items in targets:
        picked = scope.local()
        kept = [*kept, picked]
        enter.add(f"{picked} = {questions.pick(scope, items, 'target', 'me').code}")
        if items.type in values.THINGS:
            enter.add(f"note(LOG_TARGET, {picked}, S[KIND + source], 0, 0)")
        if items.type in (values.CARD, values.THING):
            scope.build.features.add("clock")
            picked = f"stayed({picked}, began)"
        effect.add(f"{name} = {picked}")
    effect.add(*body.lines)
    pay(scope, enter, written.costs)
    enter.add("link = commit(ability, source, me, began)")
    enter.add(*(f"S[link + LINK_VALUES + {index}] = {name}" for index, name in enumerate(kept)))
    entering = scope.build.share("enter", parameters, statements.finished(enter, "S[CLOCK]"))
    return entering, deferring.link_function(scope, effect, kept)


def _standing(build: Build, written: Written, type: str | None, amount: int) -> list[Ability]:
    """One ability for each stat that is boosted, so that reading a stat consults only its own modifiers."""
    found = []
    for line in parse(written.body):
        parts = (
            line.value.elts if isinstance(line, ast.Expr) and isinstance(line.value, ast.Tuple) else [line]
        )
        for part in parts:
            match part.value if isinstance(part, ast.Expr) else part:
                case ast.Call(func=ast.Name(id="boost"), args=[whom], keywords=[_, *_] as stats):
                    found += [
                        _modifier(_scope(build, written, amount), written, type, whom, x) for x in stats
                    ]
                case _:
                    raise mistake(
                        "`while` takes only boosts, as in `while: boost(self, power=1)`", written.body.place
                    )
    return found


def _modifier(scope: Scope, written: Written, type: str | None, whom: ast.expr, stat: ast.keyword) -> Ability:
    build, items = scope.build, sequence(scope, whom)
    target = Value(scope.local(), items.type)
    index = commands.boosted_stat(scope, stat.value, target, stat.arg or "**")
    tests = [target.code, sequences.contains(scope, items, target.code), *_test(scope, written)]
    out = Block()
    with out.under(f"if {' and '.join(f'({each})' for each in tests)}"):
        out.add(f"return {fitted(scope, stat.value, number(scope.naming(it=target), stat.value)).code}")
    out.add("return 0")
    script = Script(amount=build.share("amount", [*_CONTEXT, target.code], out))
    return _record(scope, written, script, build.channel("stat", str(index)), _zones(build, written, type))
