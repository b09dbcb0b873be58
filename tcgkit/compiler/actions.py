"""Compiles actions: what each offers, the rest of its choices, and its effect."""

import ast
from collections.abc import Iterable

from tcgkit.compiler import sequences, statements, values
from tcgkit.compiler.build import Build
from tcgkit.compiler.builtins import questions
from tcgkit.compiler.calls import FUNCTIONS
from tcgkit.compiler.catalog import Counter, Prompt
from tcgkit.compiler.dispatch import switch
from tcgkit.compiler.expressions import condition, sequence
from tcgkit.compiler.scope import Scope, parse_expression
from tcgkit.compiler.signatures import Arguments
from tcgkit.compiler.values import Block, Sequence, Value
from tcgkit.ruleset.model import Action, Code

Parts = list[tuple[str, Code]]
MOST_PARTS = 6


def write_actions(build: Build) -> dict[str, int]:
    """Give the prompt of each action and kind of ability. `offer_<prompt>(me)` lists its options."""
    prompts, cases = {}, {}
    for channel, name in enumerate(build.ruleset.abilities):
        prompts[name] = prompt = build.prompt(Prompt("ability", name, values.CARD))
        build.define(f"list_{prompt}", ["me"], [f"offer_abilities({channel}, {prompt}, me)"])
        listing = [f"if S[listeners_cell({channel}, me)] or SIDES > 2:", f"    list_{prompt}(me)"]
        build.define(f"offer_{prompt}", ["me"], listing, decorator="inline")
        cases[prompt] = "activate(S[option + OPTION_ABILITY], S[option + OPTION_VALUE], me)"
    for name, action in build.ruleset.actions.items():
        with build.log.catching(action.place):
            if len(action.choose) > MOST_PARTS:
                build.log.add(action.place, f"an action has at most {MOST_PARTS} parts to choose")
                continue
            scope = Scope(build, action.place, within=name, me="me", offering=True)
            prompts[name] = prompt = _write_offer(scope, name, action)
            cases[prompt] = f"{_write_effect(scope, name, action)}(me, S[option + OPTION_VALUE])"
    switch(build, "take", "option, me", "S[option + OPTION_PROMPT]", cases)
    build.define("perform", ["option", "me"], ["tick()", "return take(option, me)"])
    return prompts


def offers(prompts: dict[str, int], names: Iterable[str], player: str) -> list[str]:
    return [f"offer_{prompts[name]}({player})" for name in dict.fromkeys(names) if name in prompts]


def _subset(scope: Scope, parts: Parts) -> Arguments | None:
    match parse_expression(parts[0][1]):
        case ast.Call(func=ast.Name(id="subset")) as node:
            if len(parts) > 1:
                raise scope.error(node, "a subset must be the last part of an action")
            return FUNCTIONS["subset"].signature.bind(scope, node)
    return None


def _choices(scope: Scope, parts: Parts) -> Sequence:
    """The values of the first part after which the others can still be chosen."""
    (name, code), *later = parts
    scope = scope.but(place=code.place)
    items = sequence(scope, parse_expression(code))
    if not later:
        return items

    def can_finish(item: str) -> str:
        inner = scope.but(place=later[0][1].place, loops=scope.loops + 1).naming(
            **{name: Value(item, items.type)}
        )
        if subset := _subset(inner, later):
            return questions.plan_subset(inner, subset).exists()
        return sequences.exists(inner, _choices(inner, later))

    return sequences.filtered(scope, items, can_finish)


def _write_offer(scope: Scope, name: str, action: Action) -> int:
    build, parts = scope.build, list(action.choose.items())
    out = Block()
    out.add(f"if not {condition(scope, action.when)}:", "    return")
    scope = scope.but(place=parts[0][1].place) if parts else scope
    subset = _subset(scope, parts) if parts else None
    if subset or not parts:
        prompt = build.prompt(Prompt("action", name))
        with out.under(f"if {questions.plan_subset(scope, subset).exists() if subset else 1}"):
            out.add(f"offer({prompt}, 0, 0)")
    else:
        items = _choices(scope, parts)
        prompt = build.prompt(Prompt("action", name, items.type))
        build.option_room += items.room

        def offer(item: str, wanted: str) -> None:
            if items.type == values.CARD and action.plays:
                out.add(f"R[OFFERED + {item}] |= {wanted}")
            out.add(f"offer_if({wanted}, {prompt}, {item}, 0)")

        sequences.loop_unsifted(scope, out, items, offer)
    build.define(f"offer_{prompt}", ["me"], out)
    return prompt


def _write_effect(scope: Scope, name: str, action: Action) -> str:
    build, parts = scope.build, list(action.choose.items())
    out, first = Block(), scope.local()
    out.add(build.count(Counter("action", name)))
    passed = ["me"]
    for index, (part, code) in enumerate(parts):
        scope = scope.but(place=code.place)
        if subset := _subset(scope, parts[index:]):
            chosen = questions.pick_subset(scope.but(effects=True), out, subset, part)
            scope = scope.naming(**{part: chosen})
            passed.append(chosen.stored)
            continue
        items = _choices(scope, parts[index:])
        local = scope.local() if index else first
        if index:
            out.add(f"{local} = {questions.pick(scope, items, part, 'me').code}")
        elif items.type == values.CARD and action.plays:
            out.add(f"R[PLAYED + {local}] = 1")
        scope = scope.naming(**{part: Value(local, items.type)})
        scope = scope.but(assignable=scope.assignable | {part})
        passed.append(local)
    if action.do:
        effect = statements.effect_function(scope.but(offering=False), action.do, passed, "effect")
        out.add(f"{effect}({', '.join(passed)})")
    return build.share("action", ["me", first], statements.finished(out))
