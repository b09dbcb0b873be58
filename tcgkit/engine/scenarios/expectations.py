"""Comparing a position with what a scenario expects of it."""

from collections.abc import Iterator

from tcgkit.compiler import values
from tcgkit.engine import views, wording
from tcgkit.engine.layout import NOTHING, SPECTATOR, player_of, seat_of, seats_in
from tcgkit.engine.scenarios import nodes
from tcgkit.engine.scenarios.table import SIDES, Table
from tcgkit.ruleset import SEAT_NAMES, Node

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
        "active": SEAT_NAMES[seat_of(state.memory.active)],
        "ending": result.ending if result else "none",
        "stack": str(state.memory.stack_size),
    }
    for key, item in nodes.some_keys(
        node, "an expectation", [*facts, "winner", "places", "out", *SIDES, "cards"]
    ).items():
        if key in facts:
            yield item, key, item.text, facts[key]
        elif key == "winner":
            yield _winner(table, item)
        elif key == "places":
            places = [state.memory.rank(seat) for seat in range(state.game.player_count)]
            yield item, "the places", [nodes.whole(each) for each in nodes.items(item)], places
        elif key == "out":
            yield item, "who is out", _listed(table.players(item)), _listed(state.memory.out)
        elif key in SIDES:
            yield from _side(table, key, item)
        else:
            for name, card in nodes.some_keys(item, "cards").items():
                yield from _card(table, name, card)


def _listed(players: int) -> str:
    return " and ".join(SEAT_NAMES[seat] for seat in seats_in(players)) or "nobody"


def _winner(table: Table, node: Node) -> Comparison:
    result, winners = table.state.result(), table.state.memory.winners
    found = _listed(winners) if winners else result.outcome if result else "none"
    return node, "winner", node.text if node.is_scalar else _listed(table.players(node)), found


def _quantity(table: Table, what: str, index: int, thing: int, node: Node, player: int) -> Comparison:
    state = table.state
    type = state.game.catalog.quantities[index].type
    both = table.encode(node, type, player), state.read(index, thing)
    expected, found = (wording.value_text(state, type, value, SPECTATOR) for value in both)
    return node, what, expected, f"another {found}" if expected == found and both[0] != both[1] else found


def _side(table: Table, side: str, node: Node) -> Iterator[Comparison]:
    player = table.side(side, node.place)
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
    view = views.card_view(table.state, card, SPECTATOR)
    for key, item in nodes.some_keys(node, "a card", ["zone", "at", "known_to", *quantities]).items():
        what = f"{name}'s {key}"
        if key == "zone":
            yield item, what, item.text, view.zone or "none"
        elif key == "at":
            yield item, what, tuple(nodes.whole(each) for each in nodes.items(item)), view.slot
        elif key == "known_to":
            known = sorted(SEAT_NAMES[seat] for seat in seats_in(table.state.memory.known(card)))
            yield item, what, sorted(each.text for each in nodes.items(item)), known
        else:
            player = NOTHING if view.seat is None else player_of(view.seat)
            yield _quantity(table, what, quantities[key], card, item, player)
