"""Compiles the endings: who leaves the game, and when it ends. `runtime/results.py` ranks the sides."""

from attrs import frozen

from tcgkit.compiler.build import Build
from tcgkit.compiler.expressions import formula
from tcgkit.compiler.facts import Rule
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.secrecy import teaching
from tcgkit.compiler.secrecy.reads import EVERYONE
from tcgkit.compiler.snippets import ACTIVE, ME, STILL_IN, Snippet, invoke, join, snip
from tcgkit.compiler.values import Block
from tcgkit.ruleset.model import Ending


@frozen
class _EndingCode:
    ending: Ending
    number: int
    is_reached: Snippet
    players: Snippet  # the mask of those for whom its `lose` or `win` holds
    scoring: list[Snippet]
    goal: Snippet


def write_endings(build: Build) -> tuple[Snippet, Snippet]:
    """Gives the function that says whether any ending holds, and the one that then ends the game."""
    named = enumerate(build.ruleset.endings.items(), 1)
    endings = [_compile(build, number, name, ending) for number, (name, ending) in named]
    out = Block()
    out.write("losers = {}", join(" | ", (x.players for x in endings if x.ending.lose)) or 0)
    out.write("finishers = {}", join(" | ", (x.players for x in endings if x.ending.play_on)) or 0)
    out.add("if HAS_EXITS and leave_game(losers, finishers):", "    return")
    (_against_the_rules if build.ruleset.cooperative else _between_sides)(out, endings)
    end_game, out = build.define("end_game", [], out, decorator="rare"), Block()
    reached = join(" or ", (each.is_reached for each in endings)) or 0
    is_over = build.define("is_ending", [], [snip("return has_begun() and ({})", reached)])
    # Once some have left, an ending may hold for those who remain.
    with out.under("while not is_rehearsing() and {}()" if build.seats.has_exits else "if {}()", is_over):
        out.add(invoke(end_game))
    return is_over, build.define("check_endings", [], out)


def _against_the_rules(out: Block, endings: list[_EndingCode]) -> None:
    """The first ending that holds decides."""
    for each in endings:
        with out.under("if {}", each.is_reached):
            has_won = snip("S[SCORES + FIRST] >= {}", each.goal) if each.goal else int(bool(each.ending.win))
            out.add(*each.scoring, invoke("finish_together", each.number, has_won), "return")


def _between_sides(out: Block, endings: list[_EndingCode]) -> None:
    """All that hold count. The first of them gives its name and its scores, so it comes last."""
    out.add("ending = 0", "claimants = 0", "leaders = EVERYONE")
    for each in reversed(endings):
        with out.under("if {}", each.is_reached):
            out.add(f"ending = {each.number}", *each.scoring)
            if each.ending.win and not each.ending.play_on:
                out.write("claimants |= {}", each.players)
            elif each.ending.when and each.scoring:
                out.add("leaders &= leading_sides()")
    out.add("finish(ending, losers, finishers, claimants, leaders)")


def _compile(build: Build, number: int, name: str, ending: Ending) -> _EndingCode:
    scope, seats = Scope(build, ending.place, me=ME), build.seats

    def for_each_player(code: Snippet) -> dict[int, Snippet]:
        out = Block()
        out.write("return {}", code)
        function = build.share("ending", [ME], out)
        template = "({0} if {1} & {2} else 0)" if seats.has_exits else "{0}"
        return {
            player: snip(template, invoke(function, player), STILL_IN, player) for player in seats.players
        }

    holds = {}
    if ending.when:
        is_reached = teaching.shown_condition(scope.but(me=ACTIVE), ending.when, EVERYONE)
    else:
        holds = for_each_player(teaching.shown_condition(scope, ending.lose or ending.win, EVERYONE))
        is_reached = join(" or ", holds.values())
    players = join(" | ", (snip("({} if {} else 0)", *each) for each in holds.items()))
    scores = for_each_player(formula(scope, ending.score)) if ending.score else {}
    scoring = [snip("S[SCORES + {}] = {}", *each) for each in scores.items()]
    if ending.score and seats.has_teams:
        scoring.append(invoke("agree_scores", build.site(ending.score.place)))
    goal = formula(scope.but(me=ACTIVE), ending.goal) if ending.goal else Snippet()
    if build.ruleset.cooperative and ending.when and ending.score and not ending.goal:
        cause = f"with one side there is nobody to outscore, so give the ending '{name}' a `goal:` to reach"
        build.log.add(ending.place, cause)
    build.credit(Rule("ending", name), is_reached, *scoring, goal)
    return _EndingCode(ending, number, is_reached, players, scoring, goal)
