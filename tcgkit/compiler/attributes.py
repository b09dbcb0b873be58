"""What `value.name` means for each type of value."""

import ast

from tcgkit.compiler import last_known, neighbours, sequences, values
from tcgkit.compiler.build import Build
from tcgkit.compiler.catalog import Holder, Quantity
from tcgkit.compiler.facts import (
    ANYWHERE,
    Aspect,
    Calls,
    Inspects,
    Pile,
    Printed,
    Reads,
    SecretRead,
    Subject,
    Trait,
    Whose,
)
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.snippets import Hoistable, Piece, Snippet, foe_of, invoke, snip, written_later
from tcgkit.compiler.values import Result, Sequence, Value
from tcgkit.ruleset.problems import unknown

# For each type: the attribute's type, its code and its meaning. A card's name and type are its face's.
ATTRIBUTES: dict[str, dict[str, tuple[str, str, str]]] = {
    values.CARD: {
        "name": (
            values.KIND,
            "{}",
            "The card as printed, to compare with a quoted name or to `create`.",
        ),
        "type": (values.CARD_TYPE, "T[KIND_TYPE + {}]", "Its card type."),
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
        "type": (values.CARD_TYPE, "T[KIND_TYPE + {}]", "Its card type."),
    },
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
_IDENTITY = ("name", "type")
_LAST_KNOWN = {
    "controller": ("controller", "{}"),
    "slot": ("slot", "{}"),
    "row": ("slot", "slot_row({})"),
    "column": ("slot", "slot_column({})"),
}


def printed(index: int, kind: Piece) -> Snippet:
    """Code for a stat as it is printed."""
    return snip("T[PRINTED_{} + {}]", index, kind)


def face(build: Build, card: Piece) -> Snippet:
    """Code for the kind that a card is to the rules: the one that it is a copy of, or else its own."""
    code = snip("face({})" if build.alterations.copies else "S[KIND + {}]", card)
    return (
        code.noting(Reads(Aspect.FACE)) if build.alterations.copies or build.alterations.transforms else code
    )


def quantity_of(scope: Scope, node: ast.AST, base: Value, name: str) -> tuple[int, Value] | None:
    """The quantity that a card, a player or either has by this name, and its holder."""
    holders: list[tuple[Holder, Value]] = []
    if base.type in (values.CARD, values.THING):
        holders.append(("card", base))
    if base.type in (values.PLAYER, values.THING):
        holders.append(("player", _as_player(base)))
    found = [(each[0], holder) for sort, holder in holders if (each := scope.build.quantity(sort, name))]
    if len(found) > 1:
        raise scope.error(node, f"cards and players both have '{name}', and this could be either; rename one")
    return found[0] if found else None


def game_quantity(scope: Scope, node: ast.Attribute) -> int:
    if found := scope.build.quantity("game", node.attr):
        return found[0]
    raise scope.error(node, unknown("value of game_state", node.attr, scope.build.ruleset.game_state))


def _as_player(thing: Value) -> Value:
    return thing.within("as_player({})") if thing.type == values.THING else thing


def inspecting(scope: Scope, node: ast.AST, card: Value, attribute: str) -> Snippet:
    """A card whose identity is about to be read. Every such read that a rule asks for comes through here."""
    reads = (Inspects(pile, attribute, scope.where(node)) for pile in card.piles)
    return card.code.noting(*reads, Subject(card.code.parts, card.piles))


def current(index: int, quantity: Quantity, holder: Piece) -> Snippet:
    """Code for a quantity as it stands."""
    if quantity.role == "state":
        return snip("S[STATE_{} + {}]", index, holder).noting(Reads(quantity))
    return invoke(written_later(f"stat_{index}"), holder).noting(Reads(quantity))


def read(scope: Scope, node: ast.AST, index: int, holder: Value) -> Value:
    quantity, of = scope.build.catalog.quantities[index], holder.code
    scope.build.used.add((quantity.holder, quantity.name))
    if quantity.holder == "card" and (quantity.role in PRINTED or quantity.of_identity):
        of = inspecting(scope, node, holder, quantity.name)
    if quantity.holder == "card" and last_known.may_have_left(scope, holder):
        return Value(last_known.read(scope.build, index, of).noting(Reads(quantity)), quantity.type)
    code = current(index, quantity, of)
    if quantity.visible != "all":
        code = code.noting(SecretRead(index, snip(of).parts))
    if index in scope.build.plain_stats and not any(isinstance(x, Calls | Trait) for x in of.facts):
        code = Snippet((Hoistable(code),))
    return Value(code, quantity.type)


def built_in(scope: Scope, node: ast.AST, base: Value, name: str) -> Value:
    """One of `ATTRIBUTES`."""
    sort = values.CARD if base.type == values.THING else base.type
    type, template, _ = ATTRIBUTES[sort][name]
    of = base.code
    if sort == values.CARD and name in _IDENTITY:
        of = inspecting(scope, node, base, name)
        looks_back = scope.build.alterations.copies and last_known.may_have_left(scope, base)
        of = last_known.read(scope.build, "face", of) if looks_back else face(scope.build, of)
    if name in _LAST_KNOWN and sort == values.CARD and last_known.may_have_left(scope, base):
        what, template = _LAST_KNOWN[name]
        of = last_known.read(scope.build, what, of)
    # A slot stays in its grid, but a card may have moved since it was found.
    return Value(snip(template, of), type, base.piles if sort == values.SLOT else ANYWHERE)


def zone_of(scope: Scope, player: Snippet, name: str) -> Value:
    sides = {scope.me: Whose.MINE, foe_of(scope.me): Whose.THEIRS}
    pile = Pile(name, sides.get(player, Whose.ANYONES))
    template = "zone_of({}, {})" if pile.whose is Whose.ANYONES else "(seat_of({}) + {})"
    return Value(snip(template, player, scope.build.pile(pile)), values.ZONE, (pile,))


def attribute(scope: Scope, node: ast.Attribute, base: Value) -> Result:
    build, name = scope.build, node.attr
    types = [values.CARD, values.PLAYER] if base.type == values.THING else [base.type]
    player = Value(_as_player(base).code, values.PLAYER)
    if found := quantity_of(scope, node, base, name):
        return read(scope, node, *found)
    if name in ATTRIBUTES.get(types[0], ()):
        return built_in(scope, node, base, name)
    stat = build.quantity("card", name)
    if base.type == values.KIND and stat and stat[1].role in PRINTED:
        build.used.add(("card", name))
        return Value(printed(stat[0], base.code).noting(Reads(Printed(stat[1]))), stat[1].type)
    if values.PLAYER in types and name in build.ruleset.zones:
        if build.ruleset.zones[name].shared:
            raise scope.error(node, f"'{name}' is shared, so it is just `{name}`")
        return zone_of(scope, player.code, name)
    if values.PLAYER in types and name == "foe":
        return neighbours.foe(scope, node, player.code)
    if values.PLAYER in types and name in neighbours.RELATIONS:
        return neighbours.related(scope, node, player, name)
    if base.type == values.ZONE and name == "slots":
        return sequences.of_slots(scope, base)
    raise scope.error(node, unknown(f"attribute of a {base.type}", name, known_attributes(scope, types)))


def zone_of_each(scope: Scope, players: Sequence, name: str) -> Sequence | None:
    """The cards that each of some players has in a zone, if that is what they and the name are."""
    zone = scope.build.ruleset.zones.get(name)
    if players.type != values.PLAYER or not zone or zone.shared:
        return None
    return sequences.of_players_zones(
        scope, players, Value(scope.build.pile(Pile(name)), values.ZONES, (Pile(name),))
    )


def known_attributes(scope: Scope, types: list[str]) -> list[str]:
    known = [name for type in types for name in ATTRIBUTES.get(type, ())]
    for each in scope.build.catalog.quantities:
        if each.holder in types or (values.KIND in types and each.holder == "card" and each.role in PRINTED):
            known.append(each.name)
    if values.PLAYER in types:
        known += [*scope.build.ruleset.zones, "foe", *neighbours.RELATIONS]
    return [*known, "slots"] if values.ZONE in types else known
