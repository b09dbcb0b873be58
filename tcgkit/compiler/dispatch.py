"""Writes the functions that lead from a number in the tables to a script, a kind or an event."""

from tcgkit.compiler import costs, values
from tcgkit.compiler.bodies import effect_function
from tcgkit.compiler.build import Build
from tcgkit.compiler.catalog import Counter
from tcgkit.compiler.expressions import condition
from tcgkit.compiler.facts import Aspect, Reads, Rule
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.snippets import (
    ABILITY,
    EMPTY,
    ME,
    SOURCE,
    Snippet,
    all_of,
    invoke,
    snip,
    written_later,
)
from tcgkit.compiler.switches import switch
from tcgkit.compiler.values import Value


def write_kinds(build: Build) -> None:
    usable, before, after, context = {}, dict[int, Snippet](), dict[int, Snippet](), (ABILITY, SOURCE, ME)
    for channel, (name, kind) in enumerate(build.ruleset.abilities.items()):
        scope = Scope(build, kind.place, within=name, me=ME, source=SOURCE)
        tests = [condition(scope, kind.when)]
        with build.log.catching(kind.place):
            tests += costs.tests(scope, kind.cost)
        if kind.before:
            before[channel] = invoke(effect_function(scope, kind.before, [SOURCE, ME], "before"), SOURCE, ME)
        if kind.after:
            after[channel] = invoke(effect_function(scope, kind.after, [SOURCE, ME], "after"), SOURCE, ME)
        build.credit(
            Rule("ability kind", name), *tests, before.get(channel, EMPTY), after.get(channel, EMPTY)
        )
        tests.append(invoke("is_live", *context).noting(Reads(Aspect.USES)))
        tests.append(invoke(written_later(f"ready_on_{channel}"), *context, 0, 0, 0))
        usable[channel] = snip("return bool({})", all_of(tests))
    by_kind = {
        channel: invoke(build.define(f"is_usable_{channel}", context, [test], decorator="inline"), *context)
        for channel, test in usable.items()
    }
    switch(build, "is_usable", "channel, ability, source, me", "channel", by_kind, decorator="inline")
    for name, cases in (("kind_before", before), ("kind_after", after)):
        switch(build, name, "channel, source, me", "channel", cases)
    scope = Scope(build, build.ruleset.place, me=ME, source=SOURCE)
    tag = Value(snip("T[{} + ABILITY_TAG]", ABILITY), values.TEXT)
    for name, looks_back in (("is_void", False), ("was_void", True)):
        void = condition(scope.naming(tag=tag).but(looks_back=looks_back), build.ruleset.void, 0)
        build.credit(Rule("section", "void"), void)
        build.define(name, context, [snip("return bool({} >= FIRST_CARD and ({}))", SOURCE, void)])


def write_scripts(build: Build) -> None:
    """Runs when all else is compiled, since any effect may add a script.

    The loops over one channel's listeners are hot, so each chooses among that channel's scripts alone.
    """
    given, modifying = "ability, source, me, a, b, c", "ability, source, me, target"
    _scripts(build, "script_ready", "ready", given, "1")
    _scripts(build, "script_enter", "enter", given)
    _scripts(build, "run_effect", "effect", "link")
    _scripts(build, "script_payment", "payment", "ability, source, me")
    amounts = {}
    for (role, _), channel in build.channels.items():
        if role == "kind":
            _scripts(build, f"ready_on_{channel}", "ready", given, "1", channel)
        elif role == "stat":
            _scripts(build, f"amount_on_{channel}", "amount", modifying, "0", channel)
            amounts[channel] = f"amount_on_{channel}({modifying})"
    switch(build, "script_amount", f"channel, {modifying}", "channel", amounts, decorator="inline")


def _scripts(
    build: Build, name: str, part: str, parameters: str, otherwise: str = "0", channel: int | None = None
) -> None:
    heard = {x.script for each in build.abilities.values() for x in each if x.channel == channel}
    cases = {
        number: invoke(getattr(script, part), parameters)
        for script, number in build.scripts.items()
        if getattr(script, part) and (channel is None or number in heard)
    }
    on = "S[link + LINK_EFFECT]" if part == "effect" else "T[ability + ABILITY_SCRIPT]"
    switch(build, name, parameters, on, cases, otherwise)


def write_events(build: Build) -> None:
    every = [ability for each in build.abilities.values() for ability in each]
    for name in build.ruleset.events:
        channel = build.channel("event", name)
        masks = {bool(ability.zones) for ability in every if ability.channel == channel}
        lines = [build.count(Counter("event", name))]
        if False in masks:
            lines.append(f"tell_card({channel}, a, b, c)")
        if True in masks:
            lines += [f"if is_heard({channel}) or in_moment():", f"    tell_listeners({channel}, a, b, c)"]
        if masks:
            lines.append("release_triggers(is_final)")
        build.features |= {"watchers"} if True in masks else set()
        build.define(f"event_{channel}", ["a", "b", "c", "is_final"], lines)
