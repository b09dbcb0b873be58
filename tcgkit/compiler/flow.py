"""Compiles the order of play: the steps and the response window."""

import ast

from tcgkit.compiler import deferring, sequences, values
from tcgkit.compiler.actions import offers
from tcgkit.compiler.bodies import effect_function, finished
from tcgkit.compiler.build import Build
from tcgkit.compiler.catalog import Counter, Prompt
from tcgkit.compiler.checks import write_checks
from tcgkit.compiler.declarations import holder_scope
from tcgkit.compiler.expressions import condition, formula
from tcgkit.compiler.facts import Calls, Rule
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.secrecy import teaching
from tcgkit.compiler.secrecy.reads import EVERYONE, hidden_reads
from tcgkit.compiler.snippets import (
    ACTIVE,
    ME,
    STILL_IN,
    Snippet,
    foe_of,
    invoke,
    snip,
    written_later,
)
from tcgkit.compiler.switches import switch
from tcgkit.compiler.values import Block
from tcgkit.ruleset.model import Code, Step
from tcgkit.ruleset.syntax import parse

MOST_SHARING = 16  # LLVM takes far longer over one vast function than over many


def write_flow(build: Build, prompts: dict[str, int]) -> None:
    rules = build.ruleset
    setup, turn = Block(), Block()

    def add_step(out: Block, step: Step, number: int, is_due: str) -> None:
        # Steps share a function, so that going from one to the next leaves no frame to resume.
        if number <= MOST_SHARING:
            _step(build, out, prompts, step, number, is_due)
        else:
            apart = Block()
            _step(build, apart, prompts, step, number, "True")
            with out.under(f"if {is_due}"):
                out.add(invoke(build.define(f"step_{number}", [], apart)))

    for number, step in enumerate(rules.setup, 1):
        add_step(setup, step, number, "True")
    with turn.under("while True"):
        turn.add("begin_turn()")
        for number, step in enumerate(rules.turn, len(rules.setup) + 1):
            add_step(turn, step, number, f"first_step <= {number} and not S[TURN_OVER]")
        turn.add("first_step = 0", "clean_up()", "pass_turn()")
    build.define("run_setup", [], setup)
    build.define("play_from", ["first_step"], turn)
    _write_responses(build, prompts)
    _write_sitting_out(build)
    write_checks(build)
    holds = {}
    for name, zone in rules.zones.items():
        if zone.holds:
            test = condition(holder_scope(build, "card", zone.place), zone.holds)
            holds[build.catalog.zone_number(name)] = invoke("bool", test)
            build.credit(Rule("zone", name), test)
    switch(build, "could_be_here", "v0", "first_seats_zone(S[ZONE + v0])", holds, 1)


def _step(build: Build, out: Block, prompts: dict[str, int], step: Step, number: int, is_due: str) -> None:
    scope = Scope(build, step.place, within=step.step, me=ME)
    start = len(out.lines)
    out.let(ME, ACTIVE)
    if step.by:
        with out.under(f"if {is_due}"):
            out.let(ME, _open_formula(scope, step.by, "by", values.PLAYER))
        is_due += " and me"
    with out.under("if {} and {}", is_due, teaching.shown_condition(scope, step.when, EVERYONE)):
        out.add(f"begin_step({number})", build.count(Counter("step", step.step)))
        if step.do:
            out.add(invoke(effect_function(scope, step.do, [ME], "effect"), ME))
        if step.each:
            effect = effect_function(scope, step.each, [ME], "effect")
            if build.seats.is_duel:
                out.add(invoke(effect, ME), invoke(effect, foe_of(ME)))
            else:
                sequences.of_mask(scope, STILL_IN, ME).loop(out, lambda x: out.add(invoke(effect, x)))
        if step.together:
            body = Block()
            with build.log.catching(step.together.place):
                inner = scope.but(place=step.together.place, effects=True, clock=True)
                deferring.together(inner, body, ast.Pass(), parse(step.together))
            out.add(invoke(build.share("together", [], finished(body, "S[CLOCK]"))))
        out.add("resolve()")
        if step.responses and not build.ruleset.responses:
            build.log.add(step.place, "this step has `responses`, but the ruleset has no `responses` section")
        if step.offer or step.responses:
            _offer_loop(scope, out, prompts, step)
    build.credit(Rule("step", step.step), *out.lines[start:])


def _offer_loop(scope: Scope, out: Block, prompts: dict[str, int], step: Step) -> None:
    """Offer actions until a pass.

    With `responses`, the others then have a say; with `alternate`, all must pass.
    """
    build = scope.build
    question = build.prompt(Prompt("step", step.step))
    window = build.ruleset.responses.offer if build.ruleset.responses and step.responses else ()
    own = [name for name in step.offer if name not in window]
    out.add("taken = 0", "passes = 0")
    if step.alternate and not build.seats.is_duel:
        out.add("me = first_among(taking_part(), me)")
    with out.under("while has_say(me) and not S[STEP_OVER] and not ({})", condition(scope, step.until, 0)):
        out.add("settle()", snip("R[SITE] = {}", scope.site(ast.Pass())))
        out.add("S[OPTION_COUNT] = 0", *([] if step.must else ["offer(PASS, 0, 0)"]))
        with out.under(snip("if taken < {}", formula(scope, step.at_most)) if step.at_most else "if True"):
            out.add(*offers(prompts, own, ME))
        if window and step.must:
            out.add("if not S[OPTION_COUNT]:", "    offer(PASS, 0, 0)")
        out.add(*[invoke(written_later("offer_responses"), ME)] * bool(window))
        out.add(f"option = chosen_action(ask_action(me, {question}), me)")
        with out.under("if option"):
            if step.at_most:
                counted = [f"S[option + OPTION_PROMPT] == {prompts[name]}" for name in own if name in prompts]
                out.add(f"taken += {' or '.join(counted) or 0}")
            out.add("passes = 0", "perform(option, me)", "resolve()")
        if window and not step.alternate:
            out.add("elif others_respond(me):", "    resolve()")
        enough = "PLAYERS_AMONG[taking_part()]" if step.alternate else 1
        out.add("else:", "    passes += 1", f"    if passes >= {enough}:", "        break")
        if step.alternate:
            out.add("me = player_after(me)")


def _open_formula(scope: Scope, code: Code, key: str, want: str) -> Snippet:
    """Everyone sees who is asked, so that can't depend on what some don't know."""
    found = condition(scope, code) if want == values.FLAG else formula(scope, code, want)
    if hidden_reads(scope, found):
        cause = f"everyone sees who has a say, so `{key}` can't read a secret; set some open state in a step"
        scope.build.log.add(code.place, cause)
    return found


def _write_sitting_out(build: Build) -> None:
    code = build.ruleset.sits_out
    test = (
        _open_formula(holder_scope(build, "player", code.place), code, "sits_out", values.FLAG)
        if code
        else snip(0)
    )
    if code and Calls("sits_out") in test.facts.reached():
        build.log.add(
            code.place, "`.next` and `.previous` depend on `sits_out`; use `.left` or `.right` here"
        )
    build.define("sits_out", ["v0"], [snip("return {}", test)])
    build.credit(Rule("section", "sits_out"), test)


def _write_responses(build: Build, prompts: dict[str, int]) -> None:
    """Most windows find nothing to offer, and that stays so until something that the offers read changes."""
    responses = build.ruleset.responses
    listing = build.define("list_responses", [ME], offers(prompts, responses.offer if responses else (), ME))
    bit = build.watch(listing, for_each_player=True) if responses else 0
    build.define("has_no_response", [ME], [f"return S[FRESH] & me * {bit}"])
    out = Block()
    with out.under("if not has_no_response(me)"):
        out.add("before = S[OPTION_COUNT]", invoke(listing, ME))
        out.add("if S[OPTION_COUNT] == before:", f"    S[FRESH] |= me * {bit}")
    build.define("offer_responses", [ME], out)
    stacking = condition(Scope(build, build.ruleset.place), responses.when if responses else None)
    build.define("is_stacking", [], [snip("return {}", stacking)])
    build.credit(Rule("section", "responses"), stacking)
