"""Writes the functions that lead from a number in the tables to a script, a kind or an event."""

from collections.abc import Mapping

from tcgkit.compiler import abilities, routines, statements, values
from tcgkit.compiler.build import Build
from tcgkit.compiler.catalog import Counter
from tcgkit.compiler.expressions import condition
from tcgkit.compiler.optimise import watchers
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.values import Block, Value

FEW_CASES = 4  # as tests, these may need no branch at all


def switch(
    build: Build,
    name: str,
    parameters: str,
    on: str,
    cases: Mapping[int, str],
    otherwise: str = "0",
    decorator: str = "",
) -> None:
    """A function that returns one of several expressions. Equal ones share their case."""
    numbers: dict[str, list[int]] = {}
    for number, code in cases.items():
        numbers.setdefault(code, []).append(number)
    numbers.pop(otherwise, None)
    out = Block()
    if sum(map(len, numbers.values())) <= FEW_CASES:
        for code, each in numbers.items():
            out.add(f"if {' or '.join(f'({on}) == {number}' for number in each)}:", f"    return {code}")
    else:
        with out.under(f"match {on}"):
            for code, each in numbers.items():
                out.add(f"case {' | '.join(map(str, each))}:", f"    return {code}")
    out.add(f"return {otherwise}")
    build.define(name, parameters.split(", "), out, decorator)


def write_kinds(build: Build) -> None:
    usable, enter, after = {}, {}, {}
    for channel, (name, kind) in enumerate(build.ruleset.abilities.items()):
        scope = Scope(build, kind.place, within=name, me="me", source="source")
        tests, out = [condition(scope, kind.when)], Block()
        if kind.cost:
            with build.log.catching(kind.cost.place):
                inner = scope.but(place=kind.cost.place)
                tests += [routines.can_pay(inner, each).code for each in abilities.costs(kind.cost)]
                abilities.pay(scope, out, kind.cost)
        if kind.before:
            out.add(
                f"{statements.effect_function(scope, kind.before, ['source', 'me'], 'before')}(source, me)"
            )
        if kind.after:
            after[channel] = (
                f"{statements.effect_function(scope, kind.after, ['source', 'me'], 'after')}(source, me)"
            )
        tests += ["is_live(ability, source, me)", f"ready_on_{channel}(ability, source, me, 0, 0, 0)"]
        usable[channel] = f"bool({' and '.join(f'({each})' for each in tests)})"
        enter[channel] = f"{build.share('pay', ['source', 'me'], statements.finished(out))}(source, me)"
    for channel, test in usable.items():
        build.define(
            f"is_usable_{channel}", ["ability", "source", "me"], [f"return {test}"], decorator="inline"
        )
    by_kind = {channel: f"is_usable_{channel}(ability, source, me)" for channel in usable}
    switch(build, "is_usable", "channel, ability, source, me", "channel", by_kind, decorator="inline")
    for name, cases in (("kind_enter", enter), ("kind_after", after)):
        switch(build, name, "channel, source, me", "channel", cases)
    scope = Scope(build, build.ruleset.place, me="me", source="source")
    void = condition(
        scope.naming(tag=Value("T[ability + ABILITY_TAG]", values.TEXT)), build.ruleset.void, "0"
    )
    build.define("is_void", ["ability", "source", "me"], [f"return bool(source >= FIRST_CARD and ({void}))"])


def write_scripts(build: Build) -> None:
    """Runs when all else is compiled, since any effect may add a script.

    The loops over one channel's listeners are hot, so each chooses among that channel's scripts alone.
    """
    given, modifying = "ability, source, me, a, b, c", "ability, source, me, target"
    _scripts(build, "script_ready", "ready", given, "1")
    _scripts(build, "script_enter", "enter", given)
    _scripts(build, "run_effect", "effect", "link")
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
        number: f"{getattr(script, part)}({parameters})"
        for script, number in build.scripts.items()
        if getattr(script, part) and (channel is None or number in heard)
    }
    on = "S[link + LINK_EFFECT]" if part == "effect" else "T[ability + ABILITY_SCRIPT]"
    switch(build, name, parameters, on, cases, otherwise)


def write_standing(build: Build) -> None:
    """Runs after the stats' readers are written, to see whether one modifier can lead to another."""
    for (role, _), channel in build.channels.items():
        if role == "stat":
            reached = watchers.names_reached(build, f"amount_on_{channel}", "is_void")
            nests = any(name.startswith("standing_") for name in reached)
            build.define(f"standing_{channel}", ["v0"], [f"return standing_bonus({channel}, v0, {nests})"])
            modified = f"fit(value + standing_{channel}(v0), R[SITE]) if is_heard({channel}) else value"
            build.define(
                f"with_standing_{channel}", ["value", "v0"], [f"return {modified}"], decorator="inline"
            )


def write_events(build: Build) -> None:
    every = [ability for each in build.abilities.values() for ability in each]
    for name in build.ruleset.events:
        channel = build.channel("event", name)
        masks = {bool(ability.zones) for ability in every if ability.channel == channel}
        lines = [build.count(Counter("event", name))]
        if False in masks:
            lines.append(f"tell_card({channel}, a, b, c)")
        if True in masks:
            lines.append(f"tell_listeners({channel}, a, b, c)")
        if masks and not build.ruleset.responses:
            lines.append("run_triggers()")
        build.define(f"event_{channel}", ["a", "b", "c"], lines)
