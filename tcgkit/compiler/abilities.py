"""Compiles the abilities of cards and rules into scripts, which cards of the same shape share."""

import ast

from attrs import evolve

from tcgkit.compiler import attributes, costs, deferring, routines, standing, statements, values
from tcgkit.compiler.alterations import SILENCED
from tcgkit.compiler.bodies import effect_function, final_calls, finished
from tcgkit.compiler.build import AbilityScript, Build, EveryCard
from tcgkit.compiler.builtins import commands
from tcgkit.compiler.catalog import Ability
from tcgkit.compiler.expressions import truth
from tcgkit.compiler.facts import Rule
from tcgkit.compiler.runtime import cells
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.secrecy import teaching
from tcgkit.compiler.secrecy.flows import mentions, statements_of
from tcgkit.compiler.secrecy.reads import EVERYONE
from tcgkit.compiler.snippets import ABILITY, BEGAN, ME, SOURCE, Snippet, all_of, invoke, snip
from tcgkit.compiler.targets import Targets
from tcgkit.compiler.values import Block, Value
from tcgkit.ruleset import cardtext
from tcgkit.ruleset.cardtext import CardText, Written
from tcgkit.ruleset.problems import mistake
from tcgkit.ruleset.syntax import parse, parse_expression

MOST_ABILITIES = 30
RULES = ""
_CONTEXT = [ABILITY, SOURCE, ME]
_ONCE = {None: 0, "turn": cells.ONCE_A_TURN, "stay": cells.ONCE_A_STAY}


Bearer = str | EveryCard  # a card's name, or RULES


def read_texts(build: Build) -> dict[Rule, CardText]:
    """The effects of the rules and of the cards."""
    rules, texts = build.ruleset, {}
    effects = {Rule("rule", name): effect for name, effect in rules.rules.items()}
    effects |= {Rule("card", name): card.effect for name, card in rules.cards.items() if card.effect}
    for rule, effect in effects.items():
        with build.log.catching(effect.place):
            texts[rule] = cardtext.read(rules, effect)
    return texts


def compile_cards(build: Build, texts: dict[Rule, CardText]) -> dict[str, dict[str, int]]:
    """Fill `build.abilities`, and give each card's keywords and kinds of ability."""
    rules, marks = build.ruleset, {name: dict[str, int]() for name in build.ruleset.cards}
    build.abilities = {name: [] for name in (RULES, *rules.cards)}
    for rule, text in texts.items():
        if rule.role == "card":
            marks[rule.name] = text.marks
            own = [each for each in text.abilities if each.keyword not in build.alterations.granted]
            _compile(build, rule, rule.name, own)
        else:
            _compile(build, rule, RULES, text.abilities)
    granted = _compile_granted(build)
    for name in (RULES, *rules.cards):
        if len(build.abilities[name]) + granted * bool(name) > MOST_ABILITIES:
            cause = f"{name or '`rules`'} has more than {MOST_ABILITIES} abilities"
            counting = f", counting {granted} of keywords that it can be given" * bool(granted and name)
            build.log.add(rules.cards[name].place if name else rules.place, f"{cause}{counting}; join some")
    return marks


def _compile_granted(build: Build) -> int:
    """Every card has the abilities of the keywords that can come and go. Gives how many they are."""
    most = 0
    for bearer in map(EveryCard, build.ruleset.card_types if build.alterations.granted else ()):
        build.abilities[bearer] = []
        for name in build.alterations.granted:
            with build.log.catching(build.ruleset.keywords[name].place):
                _compile(build, Rule("keyword", name), bearer, cardtext.meaning(build.ruleset, name))
        most = max(most, len(build.abilities[bearer]))
    build.granted_bits = (1 << MOST_ABILITIES) - (1 << max(MOST_ABILITIES - most, 0))
    return most


def _compile(build: Build, rule: Rule, bearer: Bearer, abilities: list[Written]) -> None:
    for written in abilities:
        with build.log.catching(written.body.place):
            if written.word == "while":
                _standing(build, rule, bearer, written)
            else:
                _entered(_scope(build, bearer, written, []), rule, bearer, written)


def _scope(build: Build, bearer: Bearer, written: Written, literals: list[int]) -> Scope:
    scope = Scope(build, written.body.place, me=ME, source=SOURCE, literals=literals)
    if written.keyword and not isinstance(bearer, EveryCard):
        return scope.naming(n=Value(scope.literal(written.number), values.NUMBER))
    return scope


def _while_had(scope: Scope, bearer: Bearer, written: Written) -> tuple[Scope, list[Snippet]]:
    """The test of whether a card has an ability now, if it can lose it. A granted one gets its `n`."""

    def keyword(name: str) -> Value:
        index = scope.build.catalog.quantity("card", name) or 0
        return attributes.read(scope, ast.Pass(), index, Value(SOURCE, values.CARD))

    if isinstance(bearer, EveryCard):
        number = keyword(written.keyword)
        return scope.naming(n=number), [snip("{} > 0", number.code)]
    if bearer != RULES and scope.build.alterations.silences:
        return scope, [snip("not {}", keyword(SILENCED).code)]
    return scope, []


def _zones(build: Build, bearer: Bearer, written: Written) -> int:
    """The mask of the zones where an ability listens. Players, who hold the rules', are in zone 0."""
    rules = build.ruleset
    if bearer == RULES:
        return 1
    type = bearer.type if isinstance(bearer, EveryCard) else rules.cards[bearer].type
    kind = rules.abilities.get(written.word)
    if kind and ("offer", written.word) not in build.used:
        return 0
    zones = (
        (written.zone,)
        if written.zone
        else (kind.active_in if kind else ()) or rules.card_types[type].active_in
    )
    if not zones and _is_printed(build, bearer, written):
        cause = f"say where this ability works: give the type '{type}' an `active_in`, or add `in <zone>`"
        raise mistake(cause, written.body.place)
    return sum({2 << build.catalog.zones.index(zone) for zone in zones})


def _is_printed(build: Build, bearer: Bearer, written: Written) -> bool:
    """Whether a card has an ability from the start, and not only by a keyword that it may be given."""
    if not isinstance(bearer, EveryCard):
        return True
    cards = (card for card in build.ruleset.cards.values() if card.type == bearer.type)
    return any(written.keyword in cardtext.marks(build.ruleset, card) for card in cards)


def _record(
    scope: Scope,
    rule: Rule,
    bearer: Bearer,
    written: Written,
    script: AbilityScript,
    channel: int,
    zones: int,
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
        rule.name if rule.role == "keyword" else "",
    )
    build.abilities[bearer].append(ability)
    build.credit(rule, script.ready, script.enter, script.effect, script.amount)


def _test(scope: Scope, written: Written) -> list[Snippet]:
    return (
        [truth(scope.but(place=written.test.place), parse_expression(written.test)).code]
        if written.test
        else []
    )


def _shows_its_test(build: Build, written: Written) -> bool:
    """Whether a trigger or a replacement is sure to be seen if its `if` holds."""
    may_lapse = written.costs or any(mentions(line, "target") for line in statements_of(written.body))
    return not (may_lapse or (written.word == "instead" and "replacements" in build.ruleset.choose_order))


def _entered(scope: Scope, rule: Rule, bearer: Bearer, written: Written) -> None:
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
    about_itself = subject in (values.CARD, values.THING) and bearer != RULES
    if subject in values.THINGS and not about_itself:
        tests.append(snip("controller({}) == {}", given[0], ME))
    if about_itself and written.zone:
        tests.append(
            snip("first_seats_zone(S[ZONE + {}]) == {}", SOURCE, build.catalog.zone_number(written.zone))
        )
    scope, has_it = _while_had(scope.but(looks_back=role != "kind"), bearer, written)
    tests += has_it
    if role == "kind" and written.test:
        tests.append(teaching.shown_condition(scope, written.test, ME))
    elif written.test and _shows_its_test(build, written):
        knowers = invoke("sure_of", SOURCE, "NOTHING")
        tests.append(teaching.shown_condition(scope, written.test, EVERYONE, else_to=knowers))
    else:
        tests += _test(scope, written)
    tests += costs.tests(scope, written.costs)
    zones = 0 if about_itself else _zones(build, bearer, written)
    if isinstance(bearer, EveryCard) and not (zones or about_itself or role == "kind"):
        return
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
    _record(scope, rule, bearer, written, script, build.channel(role, written.subject or written.word), zones)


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
    if written.keyword in build.alterations.granted and isinstance(number := scope.names["n"], Value):
        # The card may lose the keyword before this resolves.
        kept = [*kept, scope.local()]
        enter.let(kept[-1], number.code)
        waiting = scope.naming(n=Value(kept[-1], number.type))
    else:
        waiting = scope
    targets = Targets(scope, lines, cells.LINK_ROOM - len(kept))
    finals = final_calls(lines) if is_trigger and not build.ruleset.responses else ()
    inner = waiting.but(effects=True, clock=True, looks_back=True, targets=targets.add, finals=finals)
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


def _standing(build: Build, rule: Rule, bearer: Bearer, written: Written) -> None:
    zones = _zones(build, bearer, written)
    for whom, changes in standing.modifications(Scope(build, written.body.place), written.body):
        order = len(build.abilities[bearer]) + MOST_ABILITIES * isinstance(bearer, EveryCard)
        for change in changes:
            scope, has_it = _while_had(
                _scope(build, bearer, written, [change.how, order, 0]), bearer, written
            )
            stat, amount = standing.amount_function(scope, whom, change, [*has_it, *_test(scope, written)])
            channel = build.channel("stat", str(stat))
            _record(scope, rule, bearer, written, AbilityScript(amount=amount), channel, zones)
