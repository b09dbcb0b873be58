"""The functions of the language that change who plays next, or pass cards round the table."""

import ast

from tcgkit.compiler import values
from tcgkit.compiler.builtins.registry import function
from tcgkit.compiler.expressions import fitted, number, typed, value
from tcgkit.compiler.facts import Trait, Writes
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.signatures import Arguments
from tcgkit.compiler.snippets import Piece, invoke
from tcgkit.compiler.values import Result, Value


def _reordering(scope: Scope, name: str, *arguments: Piece) -> Value:
    scope.build.features.add("turn_order")
    return Value(invoke(name, *arguments).noting(Trait.ACTS), values.NONE)


@function("does", "next_turn(player)")
def next_turn(scope: Scope, args: Arguments) -> Result:
    """The player has the next turn, after any extra turns, and play goes on from them. In the set-up, they
    have the first turn."""
    return _reordering(scope, "hand_turn", typed(scope, args["player"], values.PLAYER).code)


@function("does", "extra_turn(player=me)", spreads=True)
def extra_turn(scope: Scope, args: Arguments) -> Result:
    """The player has a turn after this one. Then play goes on from where it was."""
    given = args.get("player")
    player = typed(scope, given, values.PLAYER).code if given else scope.player(args.node)
    scope.build.features.add("owed_turns")
    return _reordering(scope, "add_turn", player)


@function("does", "skip_turn(player)", spreads=True)
def skip_turn(scope: Scope, args: Arguments) -> Result:
    """The player misses their next turn. Skips add up."""
    scope.build.features.add("owed_turns")
    return _reordering(scope, "skip_turn", typed(scope, args["player"], values.PLAYER).code)


@function("does", "reverse_turns()")
def reverse_turns(scope: Scope, args: Arguments) -> Result:
    """Play goes round the table the other way."""
    scope.build.features.add("reversals")
    return _reordering(scope, "reverse_turns")


@function("does", "pass_round(zone, steps=1)")
def pass_round(scope: Scope, args: Arguments) -> Result:
    """All the players who are still in pass their cards in a zone at once, so many players to the left, or to
    the right if `steps` is negative."""
    zones, steps = value(scope, args["zone"]), args.get("steps")
    if zones.type != values.ZONES or any(scope.build.ruleset.zones[x.zone].grid for x in zones.piles):
        written = ast.unparse(args["zone"])
        raise scope.error(
            args.node, f"pass_round() takes the bare name of a pile that each player has, not `{written}`"
        )
    code = invoke("pass_round", zones.code, fitted(scope, steps, number(scope, steps)).code if steps else 1)
    return Value(code.noting(Trait.ACTS, *map(Writes, zones.piles)), values.NONE)
