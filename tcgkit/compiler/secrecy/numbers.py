"""State of a player or of the game that not everyone sees. `SEEN_n` is the mask of those who know a value."""

import ast
from collections.abc import Iterator, Sequence

from tcgkit.compiler import values
from tcgkit.compiler.build import Build
from tcgkit.compiler.catalog import Quantity
from tcgkit.compiler.facts import SOME_PILE, Facts, Inspects, Reads, Rule, Writes
from tcgkit.compiler.holders import each_holder
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.secrecy.reads import hides
from tcgkit.compiler.snippets import Piece, Snippet, foe_of, join, snip, written_later
from tcgkit.compiler.values import Block
from tcgkit.ruleset.problems import Place


def secrets(build: Build) -> Iterator[tuple[int, Quantity]]:
    return (pair for pair in enumerate(build.catalog.quantities) if pair[1].visible != "all")


def hiding(index: int, quantity: Quantity, holder: Piece) -> Snippet:
    knowers = {"owner": "{}", "team": "TEAM_OF[{}]", "others": "EVERYONE - {}"}.get(quantity.visible, "0")
    return snip("hide_value(SEEN_{} + {}, {})", index, holder, snip(knowers, holder))


def check_secret(build: Build, quantity: Quantity, place: Place, least: Snippet, most: Snippet) -> None:
    """A redraw has to know all that a secret may be."""
    if quantity.holder == "card":
        cause = "a card's values are as visible as the card, so `visible` is for a player's or the game's"
    elif quantity.holder == "game" and quantity.visible != "nobody":
        cause = "the game's values have no owner; use `visible: nobody`, or move this to player_state"
    elif quantity.type == values.NUMBER:
        if least and most and least.facts.are_fixed() and most.facts.are_fixed():
            return
        cause = (
            "a secret number needs a `min` and a `max` made of numbers and parameters, for bots to guess in"
        )
    elif quantity.type == values.FLAG or quantity.type in build.ruleset.enums:
        return
    else:
        cause = f"a secret is a number, a flag or a value of an enum, not a {quantity.type}"
    build.log.add(place, cause)


def check_open(build: Build, name: str, formula: Snippet, place: Place) -> None:
    """A formula whose value everyone sees can't depend on a secret."""
    for read in formula.facts.reached().of(Reads):
        if isinstance(read.what, Quantity) and read.what.visible != "all":
            cause = (
                f"everyone sees '{name}', so it would give away '{read.what.name}'; work it out in `define`"
            )
            build.log.add(place, cause)
            return


def hide_changed(scope: Scope, out: Block, lines: list[Snippet], body: Sequence[ast.stmt]) -> None:
    """Before code that may or may not run, a secret that it sets is hidden either way."""
    nodes = [node for line in body for node in ast.walk(line)]
    verbs = scope.build.ruleset.verbs
    uses_verbs = any(isinstance(x, ast.Name) and x.id in verbs for x in nodes)
    for index, quantity in secrets(scope.build):
        if scope.planning or Writes(quantity) not in join("", lines).facts.reached():
            continue
        stores = (x for x in nodes if isinstance(x, ast.Attribute) and isinstance(x.ctx, ast.Store))
        whose = {ast.unparse(x.value) for x in stores if x.attr == quantity.name}
        if (
            not uses_verbs
            and not any(isinstance(x, ast.With) for x in nodes)
            and scope.me
            and (whose == {"me"} or (whose == {"foe"} and scope.build.seats.count == 2))
        ):
            out.add(hiding(index, quantity, scope.me if whose == {"me"} else foe_of(scope.me)))
        else:
            holder = scope.local()
            with each_holder(out, quantity.holder, holder.bound()):
                out.add(hiding(index, quantity, holder))


def write_redraw(build: Build, ranges: dict[int, tuple[Snippet, Snippet]]) -> None:
    """What a redraw does with secret values and with stats, and the functions that show a secret."""
    out = Block()
    for index, quantity in secrets(build):
        least, most = ranges[index]
        if quantity.type != values.NUMBER:
            count = len(build.catalog.enums.get(quantity.type, ()))
            least, most = (snip(1), snip(count)) if count else (snip(0), snip(1))
        for word, code in (("least", least), ("span", snip("({}) - ({}) + 1", most, least))):
            bound = Block()
            bound.write("return {}", code)
            build.define(f"{word}_{index}", [], bound)
        drawn = f"redraw_value(SEEN_{index} + v0, viewer, span_{index}())"
        with each_holder(out, quantity.holder), out.under(f"if not S[SEEN_{index} + v0] & viewer"):
            out.add(f"S[STATE_{index} + v0] = least_{index}() + {drawn}")
        show = Block()
        with show.under(f"if (v0 or {int(quantity.holder == 'game')}) and viewers & ~S[SEEN_{index} + v0]"):
            show.add(f"S[SEEN_{index} + v0] |= viewers")
            show.add(f"note(LOG_SET, v0, {index}, S[STATE_{index} + v0], S[SEEN_{index} + v0])")
        build.define(f"show_{index}", ["v0", "viewers"], show)
    build.define("redraw_numbers", ["viewer"], out)
    build.define("shown_stats", [], _shown_stats(build))


def _shown_stats(build: Build) -> Block:
    """A hash of the players' stats that are worked out from hidden cards, which a redraw should keep."""
    out = Block()
    out.add("key = 0")
    for index, each in enumerate(build.catalog.quantities):
        facts = Facts(build.facts.get(Rule("player stat", each.name), ()) if each.holder == "player" else ())
        if any(
            hides(Scope(build, Place()), read.pile)
            for read in facts.reached().of(Inspects)
            if read.pile != SOME_PILE
        ):
            with each_holder(out, each.holder):
                out.write("key = scramble(key + {}(v0))", written_later(f"stat_{index}"))
    out.add("return key")
    return out
