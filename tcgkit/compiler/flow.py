"""Compiles the order of play: steps, the response window, checks and endings."""

import ast

from tcgkit.compiler import deferring, sequences, statements, values
from tcgkit.compiler.actions import offers
from tcgkit.compiler.build import Build
from tcgkit.compiler.builtins import queries
from tcgkit.compiler.catalog import Counter, Prompt
from tcgkit.compiler.declarations import holder_scope
from tcgkit.compiler.dispatch import switch
from tcgkit.compiler.expressions import condition, formula, sequence
from tcgkit.compiler.scope import Scope, parse, parse_expression
from tcgkit.compiler.values import Block, Value
from tcgkit.ruleset.model import Check, Ending, Step

MOST_SHARING = 16  # LLVM takes far longer over one vast function than over many
_BOTH_LOSE = {"draw": "BOTH", "active_wins": "BOTH - S[ACTIVE]", "active_loses": "S[ACTIVE]"}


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
            out.add(f"if {is_due}:", f"    {build.define(f'step_{number}', [], apart)}()")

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
    _write_check(build)
    holds = {}
    for name, zone in rules.zones.items():
        if zone.holds:
            test = condition(holder_scope(build, "card", zone.place), zone.holds)
            holds[build.catalog.zone_number(name)] = f"bool({test})"
    switch(build, "could_be_here", "v0", "S[ZONE + v0] & ~1", holds, "1")


def _step(build: Build, out: Block, prompts: dict[str, int], step: Step, number: int, is_due: str) -> None:
    scope = Scope(build, step.place, within=step.step, me="me")
    out.add("me = S[ACTIVE]")
    with out.under(f"if {is_due} and {condition(scope, step.when)}"):
        out.add(f"begin_step({number})", build.count(Counter("step", step.step)))
        if step.do:
            out.add(f"{statements.effect_function(scope, step.do, ['me'], 'effect')}(me)")
        if step.each:
            effect = statements.effect_function(scope, step.each, ["me"], "effect")
            out.add(f"{effect}(me)", f"{effect}(BOTH - me)")
        if step.together:
            body = Block()
            with build.log.catching(step.together.place):
                inner = scope.but(place=step.together.place, effects=True, clock=True)
                deferring.together(inner, body, ast.Pass(), parse(step.together))
            out.add(f"{build.share('together', [], statements.finished(body, 'S[CLOCK]'))}()")
        out.add("resolve()")
        if step.responses and not build.ruleset.responses:
            build.log.add(step.place, "this step has `responses`, but the ruleset has no `responses` section")
        if step.offer or step.responses:
            _offer_loop(scope, out, prompts, step)


def _offer_loop(scope: Scope, out: Block, prompts: dict[str, int], step: Step) -> None:
    """Offer actions until a pass.

    With `responses`, the opponent then has a say; with `alternate`, both must pass.
    """
    build = scope.build
    question = build.prompt(Prompt("step", step.step))
    window = build.ruleset.responses.offer if build.ruleset.responses and step.responses else ()
    own = [name for name in step.offer if name not in window]
    out.add("taken = 0", "passes = 0")
    with out.under(f"while not S[STEP_OVER] and not ({condition(scope, step.until, '0')})"):
        out.add("S[OPTION_COUNT] = 0", *([] if step.must else ["offer(PASS, 0, 0)"]))
        with out.under(f"if taken < {formula(scope, step.at_most)}" if step.at_most else "if True"):
            out.add(*offers(prompts, own, "me"))
        if window and step.must:
            out.add("if not S[OPTION_COUNT]:", "    offer(PASS, 0, 0)")
        out.add(*offers(prompts, window, "me"), f"option = chosen_action(ask_action(me, {question}), me)")
        with out.under("if option"):
            if step.at_most:
                counted = [f"S[option + OPTION_PROMPT] == {prompts[name]}" for name in own if name in prompts]
                out.add(f"taken += {' or '.join(counted) or 0}")
            out.add("passes = 0", "perform(option, me)", "resolve()")
        if window and not step.alternate:
            out.add("elif responds(BOTH - me):", "    resolve()")
        out.add(
            "else:", "    passes += 1", f"    if passes >= {2 if step.alternate else 1}:", "        break"
        )
        if step.alternate:
            out.add("me = BOTH - me")


def _write_check(build: Build) -> None:
    rules = build.ruleset
    endings = Block()
    endings.add("losers = 0", "ending = 0")
    reached = []
    for number, ending in enumerate(rules.endings.values(), 1):
        is_reached, losers = _losers(build, ending)
        reached.append(is_reached)
        endings.add(f"found = {losers}", f"ending = ending or ({number} if found else 0)")
        endings.add("losers |= found")
    endings.add(
        "if ending:",
        f"    finish({_BOTH_LOSE[rules.both_lose]} if losers == BOTH else losers & BOTH, ending)",
    )
    build.define("end_game", [], endings, decorator="rare")
    build.define("check_endings", [], [f"if S[TURN] and ({' or '.join(reached) or 0}):", "    end_game()"])
    rounds = Block()
    with rounds.under("while True"):
        bounds, ends = build.watch("keep_in_bounds"), build.watch("check_endings")
        rounds.add(*_unless_fresh(bounds, "keep_in_bounds()"))
        rounds.add(*_unless_fresh(ends, "check_endings()"), "applied = 0")
        bits = [bounds, ends]
        for name, check in rules.checks.items():
            with build.log.catching(check.place):
                is_due, apply = _check(build, name, check)
                bits.append(build.watch(is_due))
                applying = [
                    f"if {is_due}():",
                    f"    {apply}()",
                    "    applied = 1",
                    f"    S[FRESH] &= ~{bits[-1]}",
                ]
                rounds.add(*_unless_fresh(bits[-1], *applying))
        rounds.add("if not applied:", "    return", "tick()")
    build.define("check_all", [], rounds)
    build.define(
        "check",
        [],
        [f"if ~S[FRESH] & {sum(bits)} or {int(not all(bits))}:", "    check_all()"],
        decorator="inline",
    )


def _unless_fresh(bit: int, *lines: str) -> list[str]:
    return [f"if not S[FRESH] & {bit}:", f"    S[FRESH] |= {bit}", *(f"    {line}" for line in lines)]


def _write_responses(build: Build, prompts: dict[str, int]) -> None:
    """Most windows find nothing to offer, and that stays so until something that the offers read changes."""
    responses = build.ruleset.responses
    listing = build.define(
        "list_responses", ["me"], offers(prompts, responses.offer if responses else (), "me")
    )
    bit = build.watch(listing, for_each_player=True) if responses else 0
    build.define("has_no_response", ["me"], [f"return S[FRESH] & me * {bit}"])
    out = Block()
    with out.under("if not has_no_response(me)"):
        out.add("before = S[OPTION_COUNT]", "list_responses(me)")
        out.add("if S[OPTION_COUNT] == before:", f"    S[FRESH] |= me * {bit}")
    build.define("offer_responses", ["me"], out)
    stacking = condition(Scope(build, build.ruleset.place), responses.when if responses else None)
    build.define("is_stacking", [], [f"return {stacking}"])


def _losers(build: Build, ending: Ending) -> tuple[str, str]:
    """Code for whether an ending is reached, and for the mask of those who lose by it.

    A draw by `when` has a bit of its own."""

    def for_both(code: str) -> tuple[str, str]:
        out = Block()
        out.add(f"return {code}")
        function = build.share("ending", ["me"], out)
        return f"{function}(FIRST)", f"{function}(SECOND)"

    scope = Scope(build, ending.place, me="me")
    if ending.when:
        first, second = for_both(formula(scope, ending.score) if ending.score else "0")
        outcome = f"FIRST if {first} < {second} else SECOND if {second} < {first} else BOTH + 1"
        is_reached = condition(scope.but(me="S[ACTIVE]"), ending.when)
        return is_reached, f"({outcome}) if {is_reached} else 0"
    first, second = for_both(condition(scope, ending.lose or ending.win))
    first, second = (first, second) if ending.lose else (second, first)
    return f"{first} or {second}", f"(FIRST if {first} else 0) | (SECOND if {second} else 0)"


def _check(build: Build, name: str, check: Check) -> tuple[str, str]:
    """The function that says whether a check is due, and the one that applies it to all that meet it."""
    scope = Scope(build, check.place, within=name, me="S[ACTIVE]")
    count = build.count(Counter("check", name))
    is_due, out = Block(), Block()
    if check.each:
        items = sequence(scope.but(place=check.each.place), parse_expression(check.each))
        due, any_due = (
            queries.where(scope.but(place=check.when.place), each, parse_expression(check.when))
            for each in (items, items.unordered or items)
        )
        it = Value(scope.local(), items.type)
        effect = statements.effect_function(
            scope.but(me="me").naming(it=it), check.do, ["me", it.code], "effect"
        )
        me = "controller({}) or S[ACTIVE]" if items.type in values.THINGS else "S[ACTIVE]"
        is_due.add(f"return {sequences.exists(scope, any_due)}")
        statements.each(scope, out, due, lambda item: out.add(count, f"{effect}({me.format(item)}, {item})"))
    else:
        is_due.add(f"return {condition(scope, check.when)}")
        out.add(
            count, f"{statements.effect_function(scope.but(me='me'), check.do, ['me'], 'effect')}(S[ACTIVE])"
        )
    return build.share("is_due", [], is_due), build.share("apply", [], out)
