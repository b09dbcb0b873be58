"""Comparing a position with what a scenario expects of it."""

from collections.abc import Iterator

from tcgkit.compiler import values
from tcgkit.engine import views, wording
from tcgkit.engine.layout import BOTH, FIRST, NOTHING
from tcgkit.engine.scenarios import nodes
from tcgkit.engine.scenarios.table import SIDES, Table
from tcgkit.ruleset import Node

Comparison = tuple[Node, str, object, object]  # where it is written, of what, expected, found


def check(table: Table, node: Node) -> None:
    for written, what, expected, found in _comparisons(table, node):
        if expected != found:
            raise nodes.Failed(written.place, f"expected {what} to be {expected}, but it is {found}")


def _comparisons(table: Table, node: Node) -> Iterator[Comparison]:
    state, result = table.state, table.state.result()
    steps = state.game.catalog.enums[values.STEP]
    facts = {
        "turn": str(state.turn),
        "step": steps[state.memory.step - 1],
        "active": wording.SEATS[state.memory.active - FIRST],
        "winner": "none"
        if not result
        else result.outcome
        if result.winner is None
        else wording.SEATS[result.winner],
        "ending": result.ending if result else "none",
        "stack": str(state.memory.stack_size),
    }
    for key, item in nodes.some_keys(node, "an expectation", [*facts, *SIDES, "cards"]).items():
        if key in facts:
            yield item, key, item.text, facts[key]
        elif key in SIDES:
            yield from _side(table, key, item)
        else:
            for name, card in nodes.some_keys(item, "cards").items():
                yield from _card(table, name, card)


def _quantity(table: Table, what: str, index: int, thing: int, node: Node, player: int) -> Comparison:
    state = table.state
    type = state.game.catalog.quantities[index].type
    both = table.encode(node, type, player), state.read(index, thing)
    expected, found = (wording.value_text(state, type, value, BOTH) for value in both)
    return node, what, expected, f"another {found}" if expected == found and both[0] != both[1] else found


def _side(table: Table, side: str, node: Node) -> Iterator[Comparison]:
    player = SIDES[side]
    zones, quantities = table.zones(player), table.quantities("player" if player else "game")
    for key, item in nodes.some_keys(node, side, [*zones, *quantities]).items():
        what = f"{side}'s {key}" if player else key
        if key not in zones:
            yield _quantity(table, what, quantities[key], player, item, player)
            continue
        found = sorted(map(table.name, table.state.memory.cards_in(zones[key])))
        if type(item.value) is int:
            yield item, f"the size of {what}", item.value, len(found)
            continue
        names = []
        for each in nodes.items(item):
            kinds = (
                [table.state.memory.kind(table.labels[each.text])]
                if each.text in table.labels
                else table.counted(each)
            )
            names += [wording.kind_name(table.state.game.catalog, kind) for kind in kinds]
        yield item, what, sorted(names), found


def _card(table: Table, name: str, node: Node) -> Iterator[Comparison]:
    card, quantities = table.find(name, node.place), table.quantities("card")
    view = views.card_view(table.state, card, BOTH)
    for key, item in nodes.some_keys(node, "a card", ["zone", "at", "known_to", *quantities]).items():
        what = f"{name}'s {key}"
        if key == "zone":
            yield item, what, item.text, view.zone or "none"
        elif key == "at":
            yield item, what, tuple(nodes.whole(each) for each in nodes.items(item)), view.slot
        elif key == "known_to":
            known = [seat for seat in wording.SEATS if table.state.memory.known(card) & SIDES[seat]]
            yield item, what, sorted(each.text for each in nodes.items(item)), known
        else:
            player = NOTHING if view.seat is None else FIRST + view.seat
            yield _quantity(table, what, quantities[key], card, item, player)
