"""Compiles the checks, and the loop that applies them and the endings until none is due."""

from tcgkit.compiler import derived, folds, moments, values
from tcgkit.compiler.bodies import effect_function
from tcgkit.compiler.build import Build
from tcgkit.compiler.builtins import queries
from tcgkit.compiler.catalog import Counter
from tcgkit.compiler.endings import write_endings
from tcgkit.compiler.expressions import sequence
from tcgkit.compiler.facts import Rule
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.secrecy import teaching
from tcgkit.compiler.secrecy.flows import statements_of
from tcgkit.compiler.secrecy.reads import EVERYONE
from tcgkit.compiler.snippets import (
    ACTIVE,
    EMPTY,
    ME,
    Piece,
    Snippet,
    invoke,
    snip,
    written_later,
)
from tcgkit.compiler.values import Block
from tcgkit.ruleset.model import Check
from tcgkit.ruleset.syntax import parse_expression


def write_checks(build: Build) -> None:
    (is_ending, endings), in_bounds = write_endings(build), written_later("keep_in_bounds")
    rounds = Block()
    with rounds.under("while True" if build.ruleset.checks else "if True"):  # A loop would not be inlined.
        bits = [build.watch(in_bounds), build.watch(is_ending)]
        rounds.add(*_unless_fresh(bits[0], invoke(in_bounds)))
        rounds.add(*_unless_fresh(bits[1], invoke(endings)), "applied = 0")
        for name, check in build.ruleset.checks.items():
            with build.log.catching(check.place):
                is_due, apply = _check(build, name, check)
                build.credit(Rule("check", name), is_due, apply)
                bits.append(build.watch(is_due))
                applying = Block()
                with applying.under("if {}()", is_due):
                    applying.add(invoke(apply), "applied = 1", f"S[FRESH] &= ~{bits[-1]}")
                rounds.add(*_unless_fresh(bits[-1], *applying.lines))
        rounds.add("if not applied:", "    return", "tick()")
    check_all, out = build.define("check_all", [], rounds), Block()
    with out.under(f"if ~S[FRESH] & {sum(bits)} or {int(not all(bits))}"):
        out.add(invoke(check_all))
    build.define("check", [], out, decorator="inline")


def _unless_fresh(bit: int, *lines: Piece) -> list[Snippet]:
    out = Block()
    with out.under(f"if not S[FRESH] & {bit}"):
        out.add(f"S[FRESH] |= {bit}", *lines)
    return out.lines


def _check(build: Build, name: str, check: Check) -> tuple[Snippet, Snippet]:
    """The function that says whether a check is due, and the one that applies it to all that meet it."""
    scope = Scope(build, check.place, within=name, me=ACTIVE)
    count = build.count(Counter("check", name))
    is_due, out = Block(), Block()
    viewers = EVERYONE if teaching.witnesses(scope, statements_of(check.do)) == EVERYONE else EMPTY
    if check.each:
        items = sequence(scope.but(place=check.each.place), parse_expression(check.each))
        due, any_due = (
            queries.where(scope.but(place=check.when.place), each, parse_expression(check.when))
            for each in (items, items.unordered or items)
        )
        it = items.item(scope.local())
        effect = effect_function(scope.but(me=ME).naming(it=it), check.do, [ME, it.code], "effect")

        me = snip("controller({}) or {}", it.code, ACTIVE) if items.type in values.THINGS else ACTIVE
        body = Block()
        body.add(count, invoke(effect, me, it.code))
        teaching.show_members(scope, is_due, any_due, viewers)
        is_due.write("return {}", folds.exists(scope, any_due))
        listed = derived.store(scope, out, due)
        moments.at_once(scope, out, listed, it.code, body, can_trigger=True)
        out.add(*[invoke("release", listed.stored)] * bool(listed.stored), "release_triggers(0)")
    else:
        is_due.write("return {}", teaching.shown_condition(scope, check.when, viewers))
        out.add(count, invoke(effect_function(scope.but(me=ME), check.do, [ME], "effect"), ACTIVE))
    return build.share("is_due", [], is_due), build.share("apply", [], out)
