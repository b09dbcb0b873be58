"""Compiles actions: what each offers, the rest of its choices, and its effect."""

import ast
from collections.abc import Iterable

from tcgkit.compiler import derived, folds, statements, values
from tcgkit.compiler.bodies import effect_function, finished
from tcgkit.compiler.build import Build
from tcgkit.compiler.builtins import questions, subsets
from tcgkit.compiler.catalog import Counter, Prompt
from tcgkit.compiler.expressions import sequence
from tcgkit.compiler.facts import Calls, Consults, Rule, Trait, Whose
from tcgkit.compiler.outlines import outline
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.secrecy import teaching
from tcgkit.compiler.secrecy.flows import statements_of
from tcgkit.compiler.signatures import Arguments
from tcgkit.compiler.snippets import (
    ME,
    Piece,
    Snippet,
    invoke,
    written_later,
)
from tcgkit.compiler.switches import switch
from tcgkit.compiler.values import Block, Sequence
from tcgkit.ruleset.model import Action, Code
from tcgkit.ruleset.syntax import parse_expression

Parts = list[tuple[str, Code]]
MOST_PARTS = 6


def write_actions(build: Build) -> dict[str, int]:
    """Give the prompt of each action and kind of ability. `offer_<prompt>(me)` lists its options."""
    prompts: dict[str, int] = {}
    cases: dict[int, Piece] = {}
    for channel, name in enumerate(build.ruleset.abilities):
        prompts[name] = prompt = build.prompt(Prompt("ability", name, values.CARD))
        asking = Consults(channel, Whose.MINE), Calls(f"is_usable_{channel}")
        listed = build.define(
            f"list_{prompt}", [ME], [invoke("offer_abilities", channel, prompt, ME).noting(*asking)]
        )
        listing = Block()
        with listing.under("if S[listeners_cell({}, {})] or HAS_COMMON_LISTENERS", channel, ME):
            listing.add(invoke(listed, ME))
        build.define(f"offer_{prompt}", [ME], listing, decorator="inline")
        cases[prompt] = "activate(S[option + OPTION_ABILITY], S[option + OPTION_VALUE], me)"
    for name, action in build.ruleset.actions.items():
        with build.log.catching(action.place):
            if len(action.choose) > MOST_PARTS:
                build.log.add(
                    action.place,
                    f"an action has at most {MOST_PARTS} parts to choose; choose() the rest in `do`",
                )
                continue
            scope = Scope(build, action.place, within=name, me=ME, offering=True)
            prompts[name] = prompt = _write_offer(scope, name, action)
            cases[prompt] = invoke(_write_effect(scope, name, action), ME, "S[option + OPTION_VALUE]")
    switch(build, "take", "option, me", "S[option + OPTION_PROMPT]", cases)
    build.define("perform", ["option", "me"], ["tick()", "return take(option, me)"])
    return prompts


def offers(prompts: dict[str, int], names: Iterable[str], player: Snippet) -> list[Snippet]:
    return [
        invoke(written_later(f"offer_{prompts[name]}"), player)
        for name in dict.fromkeys(names)
        if name in prompts
    ]


def _subset(scope: Scope, parts: Parts) -> Arguments | None:
    subset = subsets.subset_arguments(scope, parse_expression(parts[0][1]))
    if subset and len(parts) > 1:
        raise scope.error(subset.node, "a subset must be the last part of an action")
    return subset


def _choices(scope: Scope, parts: Parts) -> Sequence:
    """The values of the first part after which the others can still be chosen."""
    (name, code), *later = parts
    scope = scope.but(place=code.place)
    items = sequence(scope, parse_expression(code))
    if not later:
        return items

    def can_finish(item: Snippet) -> Snippet:
        inner = scope.but(place=later[0][1].place, loops=scope.loops + 1).naming(**{name: items.item(item)})
        if subset := _subset(inner, later):
            return subsets.plan_subset(inner, subset).exists(inner)
        return folds.exists(inner, _choices(inner, later))

    return derived.filtered(scope, items, can_finish)


def _may_fill_up(parts: Parts) -> bool:
    """Whether these parts may outgrow their room, so that an error should name them and not the step."""
    return any(statements.lists_values(parse_expression(code)) for _, code in parts)


def _is_secret(scope: Scope, action: Action, part: str) -> bool:
    return bool(action.do and scope.build.flows.becomes_secret(part, statements_of(action.do)))


def _write_offer(scope: Scope, name: str, action: Action) -> int:
    build, parts = scope.build, list(action.choose.items())
    out = Block()
    with out.under("if not {}", teaching.shown_condition(scope, action.when, ME)):
        out.add("return")
    scope = scope.but(place=parts[0][1].place) if parts else scope
    subset = _subset(scope, parts) if parts else None
    if parts and _may_fill_up(parts):
        out.write("R[SITE] = {}", scope.site(ast.Pass()))
    if subset or not parts:
        prompt = build.prompt(Prompt("action", name))
        with out.under("if {}", subsets.plan_subset(scope, subset).exists(scope) if subset else 1):
            out.add(f"offer({prompt}, 0, 0)")
    else:
        items = _choices(scope, parts)
        is_secret = _is_secret(scope, action, parts[0][0]) and items.type != values.CARD
        prompt = build.prompt(Prompt("action", name, items.type, secret=is_secret))
        teaching.show_options(scope, out, items, ME)
        build.option_room += items.room

        def offer(item: Snippet, wanted: Snippet) -> None:
            if items.type == values.CARD and action.plays:
                out.write("R[OFFERED + {}] |= {}", item, wanted)
            out.add(invoke("offer_if", wanted, prompt, item, 0))

        derived.loop_unsifted(scope, out, items, offer)
    build.credit(Rule("action", name), build.define(f"offer_{prompt}", [ME], out))
    return prompt


def _write_effect(scope: Scope, name: str, action: Action) -> Snippet:
    build, parts = scope.build, list(action.choose.items())
    out, first = Block(), scope.local()
    out.add(build.count(Counter("action", name)))
    passed, singly = [ME], []
    for index, (part, code) in enumerate(parts):
        scope = scope.but(place=code.place)
        if _may_fill_up(parts[index : index + 1]):
            out.write("R[SITE] = {}", scope.site(ast.Pass()))
        if subset := _subset(scope, parts[index:]):
            chosen = subsets.pick_subset(scope.but(effects=True), out, subset, part)
            scope = scope.naming(**{part: chosen})
            passed.append(chosen.stored)
            continue
        items = _choices(scope, parts[index:])
        local = scope.local() if index else first
        if index:
            out.let(
                local,
                questions.pick(scope.but(secretly=_is_secret(scope, action, part)), items, part, ME).code,
            )
        elif items.type == values.CARD and action.plays:
            out.write("R[PLAYED + {}] = 1", local)
        scope = scope.naming(
            **{part: items.item(local.noting(Trait.BY_LOT) if items.type == values.KIND else local)}
        )
        scope = scope.but(assignable=scope.assignable | {part})
        passed.append(local)
        singly.append(part)
    build.catalog.actions[name] = outline(build.ruleset, action, singly)
    if action.do:
        effect = effect_function(scope.but(offering=False), action.do, passed, "effect")
        out.add(invoke(effect, *passed))
    build.credit(Rule("action", name), out)
    return build.share("action", [ME, first], finished(out))
