"""How a player stands to the others: neighbours, opponents and teammates."""

import ast

from tcgkit.compiler import grammar, sequences, values
from tcgkit.compiler.facts import Aspect, Calls, Reads
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.snippets import SOURCE, STILL_IN, Snippet, foe_of, invoke, snip, variable
from tcgkit.compiler.values import Block, Result, Value

PLAYERS = "players"

# Each attribute's type, its code for the player `{0}`, and its meaning. `{1}` are those who are still in, and
# `{2}` those of them who don't sit out. The code of several players is their mask. A ruleset's own zone, stat
# or state of the same name comes first, so that adding one breaks no ruleset.
RELATIONS = {
    "left": (
        values.PLAYER,
        "left_among({1}, {0})",
        "The nearest player on their left who is still in. Play starts to the left.",
    ),
    "right": (values.PLAYER, "right_among({1}, {0})", "Likewise on their right."),
    "next": (
        values.PLAYER,
        "next_among({2}, {0})",
        "The next in the direction of play who is in and doesn't sit out.",
    ),
    "previous": (values.PLAYER, "previous_among({2}, {0})", "Likewise against the direction of play."),
    "opponents": (
        PLAYERS,
        "others_of({0}) & ~TEAM_OF[{0}] & {1}",
        "The players of the other sides who are still in, in turn order after them.",
    ),
    "teammates": (
        PLAYERS,
        "others_of({0}) & TEAM_OF[{0}] & {1}",
        "Likewise the other players of their side.",
    ),
    "others": (PLAYERS, "others_of({0}) & {1}", "Both of those."),
    "team": (PLAYERS, "TEAM_OF[{0}]", "They and all their teammates, out or not."),
    "partner": (values.PLAYER, "partner_of({0})", "Their first teammate to the left, out or not, or `none`."),
    "seat": (values.NUMBER, "seat_number({0})", "Their seat, from 1."),
    "out": (values.FLAG, "({0} & ~{1} != 0)", "Whether they have left the game while it went on."),
    "place": (
        values.NUMBER,
        "place_of({0})",
        "Their side's place in the ranking, from 1. It is 0 until that is decided.",
    ),
}


def related(scope: Scope, node: ast.AST, player: Value, name: str) -> Result:
    """One of `RELATIONS`."""
    type, template, _ = RELATIONS[name]
    if template.count("{0}") + (type == PLAYERS) > 1 and not player.pure:
        raise scope.error(
            node, f"give the player a name before asking for `.{name}`, so that it happens only once"
        )
    taking_part = snip("taking_part()").noting(Reads(Aspect.SEATING), Calls("sits_out"))
    code = snip(template, player.code, STILL_IN, taking_part)
    if name == "place":
        code = code.noting(Reads(Aspect.SEATING), Reads(Aspect.WINNER))
    return sequences.of_mask(scope, code, player.code) if type == PLAYERS else Value(code, type, piles=())


def foe(scope: Scope, node: ast.AST, player: Snippet) -> Value:
    """The other of two players, or else whom the ruleset defines as a player's foe."""
    build = scope.build
    if build.seats.count == 2:
        return Value(
            foe_of(player) if player == scope.me else invoke("others_of", player), values.PLAYER, piles=()
        )
    if not (defined := build.ruleset.define.get("foe")):
        count = build.seats.count
        raise scope.error(
            node,
            f"`foe` is the other of two players, and this game has {count}; say who is meant, as with "
            "`opponents` or `me.left`, or give `foe` a meaning under `define`",
        )
    # In a function of its own, since the definition's `me` isn't the caller's.
    own, out = variable("v0"), Block()
    inner = Scope(build, scope.where(node), me=own, source=SOURCE)
    found = grammar.call(inner, ast.Call(ast.Name("foe"), [], []), values.PLAYER)
    if not isinstance(found, Value) or found.type not in (values.PLAYER, values.NONE):
        raise inner.but(place=defined.place).error(ast.Pass(), "`foe` must be defined as one player")
    out.write("return {} if {} else NOTHING", found.code, own)
    return Value(
        invoke(build.share("foe", [own, SOURCE], out), player, scope.source or 0), values.PLAYER, piles=()
    )
