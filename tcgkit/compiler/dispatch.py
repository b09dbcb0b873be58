"""Writes the functions that lead from a number in the tables to a script, a kind or an event."""

from collections.abc import Mapping

from tcgkit.compiler import abilities, routines, statements, values
from tcgkit.compiler.build import Build
from tcgkit.compiler.catalog import Counter
from tcgkit.compiler.expressions import condition
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.values import Block, Value


def switch(
    build: Build, name: str, parameters: str, on: str, cases: Mapping[int, str], otherwise: str = "0"
) -> None:
    """A function that returns one of several expressions. Equal ones share their case."""
    numbers: dict[str, list[int]] = {}
    for number, code in cases.items():
        numbers.setdefault(code, []).append(number)
    numbers.pop(otherwise, None)
    out = Block()
    if numbers:
        with out.under(f"match {on}"):
            for code, each in numbers.items():
                out.add(f"case {' | '.join(map(str, each))}:", f"    return {code}")
    out.add(f"return {otherwise}")
    build.define(name, parameters.split(", "), out)


def write_kinds(build: Build) -> None:
    ready, enter, after = {}, {}, {}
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
        ready[channel] = f"bool({' and '.join(f'({each})' for each in tests)})"
        enter[channel] = f"{build.share('pay', ['source', 'me'], statements.finished(out))}(source, me)"
    for name, cases in (("kind_ready", ready), ("kind_enter", enter), ("kind_after", after)):
        switch(build, name, "channel, source, me", "channel", cases)
    scope = Scope(build, build.ruleset.place, me="me", source="source")
    void = condition(
        scope.naming(tag=Value("T[ability + ABILITY_TAG]", values.TEXT)), build.ruleset.void, "0"
    )
    build.define("is_void", ["ability", "source", "me"], [f"return bool(source >= FIRST_CARD and ({void}))"])


def write_scripts(build: Build) -> None:
    """Runs when all else is compiled, since any effect may add a script."""
    for name, part, parameters, otherwise in (
        ("script_ready", "ready", "ability, source, me, a, b, c", "1"),
        ("script_enter", "enter", "ability, source, me, a, b, c", "0"),
        ("script_amount", "amount", "ability, source, me, target", "0"),
        ("run_effect", "effect", "link", "0"),
    ):
        cases = {n: f"{getattr(x, part)}({parameters})" for x, n in build.scripts.items() if getattr(x, part)}
        on = "S[link + LINK_EFFECT]" if part == "effect" else "T[ability + ABILITY_SCRIPT]"
        switch(build, name, parameters, on, cases, otherwise)


def write_events(build: Build) -> None:
    every = [ability for each in build.abilities.values() for ability in each]
    for name in build.ruleset.events:
        channel = build.channel("event", name)
        masks = {bool(ability.zones) for ability in every if ability.channel == channel}
        lines = [f"count_use({build.counter(Counter('event', name))})"]
        if False in masks:
            lines.append(f"tell_card({channel}, a, b, c)")
        if True in masks:
            lines.append(f"tell_listeners({channel}, a, b, c)")
        if masks and not build.ruleset.responses:
            lines.append("run_triggers()")
        build.define(f"event_{channel}", ["a", "b", "c"], lines)
