"""What a bare name or a quoted word means."""

import ast

from tcgkit.compiler import neighbours, sequences, values
from tcgkit.compiler.catalog import Holder
from tcgkit.compiler.facts import Aspect, Names, Pile, Reads
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.snippets import ACTIVE, snip
from tcgkit.compiler.values import Result, Value
from tcgkit.ruleset import spelling
from tcgkit.ruleset.cards import CardIndex
from tcgkit.ruleset.model import PLAYER_COUNT
from tcgkit.ruleset.problems import unknown

NAMES = {
    "me": "The player whose step, action or ability this is.",
    "foe": "The other of two players. For any other count, a ruleset may give it a meaning under `define`.",
    "self": "The card whose ability this is. Verbs are told it too.",
    "it": "Each value in turn, inside `where` and the like.",
    "active": "The player whose turn it is.",
    "first_player": "The player in the first seat.",
    "second_player": "The player in the second seat.",
    "players": "The players who are still in, in turn order from the active one.",
    "turn": "The number of the turn, from 1, counting every player's. It is 0 in the set-up.",
    "step": "The current step, to compare with a step's name.",
    "game": "Holds the values of `game_state`.",
    "pool": "Every card as printed, for `create`.",
    "patterns": "Every pattern.",
    "stack": "The cards whose effects wait on the stack, oldest first.",
    "none": "No card, player, slot or other value. Reading from it gives 0, and acting on it does nothing.",
    "true": "Also written `True`.",
    "false": "Also written `False`.",
    "forever": "For the `turns` of a boost that doesn't end.",
}

# These give way to a ruleset's own names, so that adding one breaks no ruleset.
YIELDING_NAMES = {
    PLAYER_COUNT: "The number of players that the game started with.",
    "seats": "Every player, out or not, from the first seat.",
    "opponents": "Short for `me.opponents`.",
    "teammates": "Short for `me.teammates`.",
    "winners": "For `payoff` and `metrics`: the players who have won. In a draw there are none.",
}

NONE = Value(snip(0), values.NONE, piles=())
_VALUES = {
    "active": Value(ACTIVE, values.PLAYER, piles=()),
    "first_player": Value(snip("FIRST"), values.PLAYER, piles=()),
    "second_player": Value(snip("(EVERYONE & 2)"), values.PLAYER, piles=()),
    "turn": Value(snip("S[TURN]").noting(Reads(Aspect.TURN)), values.NUMBER),
    "step": Value(snip("S[STEP]").noting(Reads(Aspect.STEP)), values.STEP),
    "none": NONE,
    "true": Value(snip(1), values.FLAG),
    "false": Value(snip(0), values.FLAG),
    "forever": Value(snip("FOREVER"), values.NUMBER),
}


def member(scope: Scope, type: str | None, word: str) -> Value | None:
    """The value of an enum, a ruling, a card type, a step or a pattern that the word names."""
    for number, option in enumerate(scope.build.catalog.enums.get(type or "", ()), 1):
        if spelling.word(option) == spelling.word(word):
            return Value(scope.literal(number).noting(Names(type or "", option)), type or "")
    return None


def quoted(scope: Scope, node: ast.AST, word: str, want: str | None) -> Value:
    build = scope.build
    if want == values.KIND:
        word = word if word in build.kind_numbers else CardIndex(build.ruleset).exact(word) or word
        if word not in build.kind_numbers:
            raise scope.error(node, unknown("card", word, build.kind_numbers))
        return Value(scope.literal(build.kind_numbers[word]).noting(Names(values.KIND, word)), values.KIND)
    if want in build.catalog.enums:
        if found := member(scope, want, word):
            return found
        raise scope.error(node, unknown(f"value of {want}", word, build.catalog.enums[want]))
    return Value(scope.literal(build.text(word)), values.TEXT)


def built_in(scope: Scope, node: ast.Name) -> Result | None:
    match node.id:
        case "me":
            return Value(scope.player(node), values.PLAYER, piles=())
        case "foe":
            return neighbours.foe(scope, node, scope.player(node))
        case "self" if scope.source:
            return Value(scope.source.noting(Reads(Aspect.SELF)), values.CARD)
        case "self" | "it":
            raise scope.error(node, f"there is no `{node.id}` here")
        case "game":
            raise scope.error(node, "`game` needs the name of a value of `game_state`, as in `game.round`")
        case "players":
            return sequences.of_players(scope)
        case "pool":
            return sequences.of_pool(scope)
        case "stack":
            return sequences.of_stack(scope)
    return _VALUES.get(node.id)


def _yielding(scope: Scope, node: ast.Name) -> Result:
    match node.id:
        case "seats":
            return sequences.of_seats(scope)
        case "winners":
            return sequences.of_mask(scope, snip("S[WINNERS]").noting(Reads(Aspect.WINNER)))
        case "opponents" | "teammates":
            return neighbours.related(scope, node, Value(scope.player(node), values.PLAYER), node.id)
    return Value(snip(scope.build.seats.count), values.NUMBER)


def declared(scope: Scope, node: ast.Name) -> Result:
    """A setting, a zone, a whole enum, or a value of just one enum."""
    build, name = scope.build, node.id
    enums = build.catalog.enums
    if setting := build.setting(name):
        return setting
    if zone := build.ruleset.zones.get(name):
        return Value(build.pile(Pile(name)), values.ZONE if zone.shared else values.ZONES, (Pile(name),))
    if name in build.ruleset.enums or name == "patterns":
        type = values.PATTERN if name == "patterns" else name
        return sequences.of_range(scope, type, f"1, {len(enums[type]) + 1}", len(enums[type]))
    owners = [type for type, options in enums.items() if name in map(spelling.word, options)]
    owners = [type for type in owners if type not in (*build.ruleset.rulings, values.STEP)] or owners
    if len(owners) > 1:
        raise scope.error(node, f"'{name}' could be a value of {' or of '.join(owners)}; compare it with one")
    if owners and (found := member(scope, owners[0], name)):
        return found
    if name in YIELDING_NAMES:
        return _yielding(scope, node)
    rules = build.ruleset
    if card := next((each for each in rules.cards if spelling.word(each) == spelling.word(name)), None):
        raise scope.error(node, f"unknown name '{name}'; a card's name goes in quotes: \"{card}\"")
    examples: dict[Holder, str] = {"player": "me", "card": "it" if "it" in scope.names else "self"}
    for holder, example in examples.items():
        if build.quantity(holder, name):
            raise scope.error(node, f"unknown name '{name}'; say whose it is, as in `{example}.{name}`")
    known = [*scope.names, *NAMES, *rules.params, *rules.rulings, *rules.zones, *rules.enums, *rules.define]
    known += [spelling.word(option) for options in enums.values() for option in options]
    known += YIELDING_NAMES
    known += [f"game.{each}" for each in rules.game_state]
    raise scope.error(node, unknown("name", name, known))
