"""What `value.name` means for each type of value."""

import ast

from tcgkit.compiler import sequences, values
from tcgkit.compiler.catalog import Holder
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.values import Result, Value
from tcgkit.ruleset.problems import unknown

# For each type: the attribute's type, its code and its meaning.
ATTRIBUTES: dict[str, dict[str, tuple[str, str, str]]] = {
    values.CARD: {
        "name": (
            values.KIND,
            "S[KIND + {}]",
            "The card as printed, to compare with a quoted name or to `create`.",
        ),
        "type": (values.CARD_TYPE, "T[KINDS + S[KIND + {}] * KIND_WIDTH + KIND_TYPE]", "Its card type."),
        "owner": (
            values.PLAYER,
            "owner({})",
            "The player in whose zone it started; `none` for a shared zone.",
        ),
        "controller": (values.PLAYER, "controller({})", "The player whose zone it is in, or else its owner."),
        "zone": (values.ZONE, "S[ZONE + {}]", "The zone that it is in."),
        "slot": (values.SLOT, "S[SLOT + {}]", "Its slot, in a grid."),
        "row": (values.NUMBER, "slot_row(S[SLOT + {}])", "Its row from 1, or 0 outside a grid."),
        "column": (values.NUMBER, "slot_column(S[SLOT + {}])", "Its column from 1, or 0 outside a grid."),
    },
    values.KIND: {
        "name": (values.KIND, "{}", "Itself."),
        "type": (values.CARD_TYPE, "T[KINDS + {} * KIND_WIDTH + KIND_TYPE]", "Its card type."),
    },
    values.PLAYER: {"foe": (values.PLAYER, "opponent({})", "The other player.")},
    values.SLOT: {
        "row": (values.NUMBER, "slot_row({})", "From 1."),
        "column": (values.NUMBER, "slot_column({})", "From 1."),
        "card": (values.CARD, "card_in({})", "The card in it, or `none`."),
        "zone": (values.ZONE, "slot_zone({})", "Its grid."),
    },
    values.ZONE: {
        "owner": (values.PLAYER, "holder({})", "Its player; `none` if it is shared."),
        "rows": (values.NUMBER, "rows({})", "The height of a grid."),
        "columns": (values.NUMBER, "columns({})", "The width of a grid."),
    },
    values.PATTERN: {"size": (values.NUMBER, "pattern_size({})", "How many cells it covers.")},
}
PRINTED = ("stat", "keyword", "mark")


def printed(index: int, kind: str) -> str:
    """Code for a stat as it is printed.

    Such stats come first among the quantities, so `index` is the column.
    """
    return f"T[KINDS + {kind} * KIND_WIDTH + KIND_STATS + {index}]"


def quantity_of(scope: Scope, node: ast.AST, base: Value, name: str) -> tuple[int, str] | None:
    """The quantity that a card, a player or either has by this name, and code for its holder."""
    holders: list[tuple[Holder, str]] = []
    if base.type in (values.CARD, values.THING):
        holders.append(("card", base.code))
    if base.type in (values.PLAYER, values.THING):
        holders.append(("player", base.code if base.type == values.PLAYER else f"as_player({base.code})"))
    found = [(each[0], code) for holder, code in holders if (each := scope.build.quantity(holder, name))]
    if len(found) > 1:
        raise scope.error(node, f"cards and players both have '{name}', and this could be either; rename one")
    return found[0] if found else None


def game_quantity(scope: Scope, node: ast.Attribute) -> int:
    if found := scope.build.quantity("game", node.attr):
        return found[0]
    raise scope.error(node, unknown("value of game_state", node.attr, scope.build.ruleset.game_state))


def read(scope: Scope, index: int, holder: str, pure: bool = True) -> Value:
    quantity = scope.build.catalog.quantities[index]
    scope.build.used.add((quantity.holder, quantity.name))
    code = f"S[STATE_{index} + {holder}]" if quantity.role == "state" else f"stat_{index}({holder})"
    return Value(code, quantity.type, pure)


def attribute(scope: Scope, node: ast.Attribute, base: Value) -> Result:
    build, name = scope.build, node.attr
    types = [values.CARD, values.PLAYER] if base.type == values.THING else [base.type]
    player = f"as_player({base.code})" if base.type == values.THING else base.code
    if found := quantity_of(scope, node, base, name):
        return read(scope, *found, base.pure)
    for type in types:
        if name in ATTRIBUTES.get(type, ()):
            result, code, _ = ATTRIBUTES[type][name]
            return Value(code.format(player if type == values.PLAYER else base.code), result, base.pure)
    stat = build.quantity("card", name)
    if base.type == values.KIND and stat and stat[1].role in PRINTED:
        build.used.add(("card", name))
        return Value(printed(stat[0], base.code), stat[1].type, base.pure)
    if values.PLAYER in types and name in build.ruleset.zones:
        if build.ruleset.zones[name].shared:
            raise scope.error(node, f"'{name}' is shared, so it is just `{name}`")
        first = build.pile(name)
        certain = base.code in (scope.me, f"(BOTH - {scope.me})")
        return Value(
            f"({player} + {first} - FIRST)" if certain else f"zone_of({player}, {first})",
            values.ZONE,
            base.pure,
        )
    if base.type == values.ZONE and name == "slots":
        return sequences.of_slots(scope, base.code)
    raise scope.error(node, unknown(f"attribute of a {base.type}", name, known_attributes(scope, types)))


def known_attributes(scope: Scope, types: list[str]) -> list[str]:
    known = [name for type in types for name in ATTRIBUTES.get(type, ())]
    for each in scope.build.catalog.quantities:
        if each.holder in types or (values.KIND in types and each.holder == "card" and each.role in PRINTED):
            known.append(each.name)
    if values.PLAYER in types:
        known += scope.build.ruleset.zones
    return [*known, "slots"] if values.ZONE in types else known
