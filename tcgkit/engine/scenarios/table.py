"""The state of a scenario with the labels of its cards: setting it up, and naming the things in it."""

import re
from functools import cached_property

from attrs import Factory, define

from tcgkit.compiler import values
from tcgkit.compiler.catalog import Holder
from tcgkit.engine import wording
from tcgkit.engine.game import State
from tcgkit.engine.layout import FIRST_KIND, NOTHING, Failure, player_of, seat_of, slot_number
from tcgkit.engine.scenarios import nodes
from tcgkit.ruleset import SEAT_NAMES, Node, spelling
from tcgkit.ruleset.cards import CardIndex
from tcgkit.ruleset.problems import Place, mistake, unknown

SIDES = {**{name: player_of(seat) for seat, name in enumerate(SEAT_NAMES)}, "shared": NOTHING}
GIVEN = ("turn", "step", "active", "out", "reversed", *SIDES)
_COUNTED = re.compile(r"(\d{1,4})x? +(.+)")
_SLOT = re.compile(r"(?:(\w+) +)?(\d{1,2}) *, *(\d{1,2})")


@define
class Table:
    state: State
    labels: dict[str, int] = Factory(dict)
    _removed: set[str] = Factory(set)

    def apply(self, index: int) -> None:
        """Take an option. A removed card's label never passes to the new card that gets its number."""
        self.state.apply(index)
        for label, card in self.labels.items():
            if not self.state.memory.zone(card):
                self._removed.add(label)
            elif label in self._removed:
                self.labels[label] = NOTHING

    @cached_property
    def index(self) -> CardIndex:
        return CardIndex(self.state.game.ruleset)

    @property
    def seats(self) -> tuple[str, ...]:
        return SEAT_NAMES[: self.state.game.player_count]

    @cached_property
    def sides(self) -> dict[str, int]:
        """The seats of this game, and `shared`."""
        return {name: each for name, each in SIDES.items() if each <= self.state.game.layout.everyone}

    def side(self, name: str, place: Place) -> int:
        """The player in a seat that a game may have, or nobody for `shared`."""
        if name not in self.sides:
            count, high = self.state.game.player_count, self.state.game.ruleset.players.range[1]
            advice = "; add `set: {players: N}` for more" * (seat_of(SIDES[name]) < high)
            raise mistake(f"there is no {name} seat in a game for {count}{advice}", place)
        return SIDES[name]

    def player(self, node: Node) -> int:
        if node.text not in SEAT_NAMES:
            raise mistake(unknown("seat", node.text, self.seats), node.place)
        return self.side(node.text, node.place)

    def players(self, node: Node) -> int:
        """The mask of some seats."""
        return sum(set(map(self.player, nodes.items(node))))

    def name(self, card: int) -> str:
        return wording.kind_name(self.state.game.catalog, self.state.memory.kind(card))

    def zones(self, player: int) -> dict[str, int]:
        game = self.state.game
        return {
            name: game.catalog.zone_number(name, seat_of(player))
            for name, zone in game.ruleset.zones.items()
            if zone.shared != bool(player)
        }

    def quantities(self, holder: Holder, *roles: str) -> dict[str, int]:
        every = enumerate(self.state.game.catalog.quantities)
        return {x.name: index for index, x in every if x.holder == holder and (not roles or x.role in roles)}

    def card_names(self, card: int) -> set[str]:
        """All the ways to write a card, as `plain` words."""
        names = {self.name(card), *(label for label, each in self.labels.items() if each == card)}
        holders = self.state.game.layout.zone_holder
        if holder := holders[self.state.memory.zone(card)] or holders[self.state.memory.origin(card)]:
            names |= {f"{SEAT_NAMES[seat_of(holder)]}'s {name}" for name in names}
        return set(map(spelling.word, names))

    def find(self, written: str, place: Place) -> int:
        """The one card in the game that a name or a label stands for."""
        if written in self.labels:
            return self.labels[written]
        zones = [zone for player in self.sides.values() for zone in self.zones(player).values()]
        cards = [card for zone in zones for card in self.state.memory.cards_in(zone)]
        found = [card for card in cards if spelling.word(written) in self.card_names(card)]
        if len(found) > 1:
            raise mistake(
                f"{len(found)} cards are '{written}'; write `first's {written}`, or label one with `as`",
                place,
            )
        if not found:
            raise mistake(
                unknown("card in this game", written, [*self.labels, *map(self.name, cards)]), place
            )
        return found[0]

    def kind(self, written: str, place: Place) -> int:
        kinds = self.state.game.catalog.kinds
        if not (name := self.index.exact(written)):
            raise mistake(unknown("card", written, kinds), place)
        return FIRST_KIND + kinds.index(name)

    def counted(self, node: Node) -> list[int]:
        """The kinds that a line such as `3 Wolf` stands for."""
        match = None if self.index.exact(node.text) else _COUNTED.fullmatch(node.text)
        return (
            [self.kind(match[2], node.place)] * int(match[1]) if match else [self.kind(node.text, node.place)]
        )

    def slot(self, node: Node, player: int, zone: int = 0) -> int:
        """`[row, column]` or `zone row,column`. With no zone at hand, it is in the first grid."""
        game = self.state.game
        match = _SLOT.fullmatch(",".join(each.text for each in nodes.items(node)))
        zones = self.zones(NOTHING) | self.zones(player)
        grids = {name: number for name, number in zones.items() if game.ruleset.zones[name].grid}
        if match:
            zone = grids.get(match[1], 0) if match[1] else zone or next(iter(grids.values()), 0)
            (rows, columns), row, column = game.grid_shape(zone), int(match[2]), int(match[3])
            if 1 <= row <= rows and 1 <= column <= columns:
                return slot_number(zone, row, column)
        raise mistake("expected a slot of a grid, as [row, column] counting from 1", node.place)

    def encode(self, node: Node, type: str, player: int) -> int:
        """A value as the kernel holds it."""
        catalog = self.state.game.catalog
        if type == values.FLAG and isinstance(node.value, bool):
            return node.value
        if type in (values.NUMBER, values.FLAG):
            return (
                int(node.value)
                if isinstance(node.value, bool)
                else nodes.whole(node, *[0, 1] * (type == values.FLAG))
            )
        if node.value in (None, "none"):
            return NOTHING
        if type.startswith(values.SET_OF):
            return sum(
                {1 << self.encode(x, type.removeprefix(values.SET_OF), player) for x in nodes.items(node)}
            )
        if type == values.PLAYER or (type == values.THING and node.text in self.seats):
            return self.player(node)
        match type:
            case values.CARD | values.THING:
                return self.find(node.text, node.place)
            case values.KIND:
                return self.kind(node.text, node.place)
            case values.SLOT:
                return self.slot(node, player)
            case values.ZONE:
                zones = self.zones(NOTHING) | self.zones(player)
                return list(zones.values())[nodes.one_of(node, "zone", zones)]
        options = list(catalog.texts) if type == values.TEXT else catalog.enums[type]
        return 1 + nodes.one_of(node, f"value of {type}", options)

    def set_up(self, given: dict[str, Node], seed: int) -> None:
        state = self.state
        state.call("prepare", seed)
        writes: list[tuple[int, int, Node, int]] = []
        for side, player in self.sides.items():
            zones, variables = self.zones(player), self.quantities("player" if player else "game", "state")
            for key, node in nodes.mapping(given.get(side, Node(None)), side, [*zones, *variables]).items():
                if key in zones:
                    writes += self._fill(zones[key], node, player)
                else:
                    writes.append((variables[key], player, node, player))
        # Cards' values go first, since the start and the bounds of a player's may depend on them.
        for of_cards in (True, False):
            state.call("start_after_deal", of_cards)
            for quantity, thing, node, player in writes:
                if (thing >= state.game.layout.first_card) == of_cards:
                    type = state.game.catalog.quantities[quantity].type
                    state.call("write", quantity, thing, self.encode(node, type, player))
        self._start(given)

    def _start(self, given: dict[str, Node]) -> None:
        state, game = self.state, self.state.game
        turn = nodes.whole(given["turn"], 0, 10**6) if "turn" in given else 1
        step = (
            1 + nodes.one_of(given["step"], "step", game.catalog.enums[values.STEP]) if "step" in given else 0
        )
        active = player_of((max(turn, 1) - 1) % game.player_count)
        active = self.player(given["active"]) if "active" in given else active
        out = self.players(given["out"]) if "out" in given else NOTHING
        if out & active:
            raise mistake("the active player can't be out; say who is `active`", given["out"].place)
        if "reversed" in given and self.encode(given["reversed"], values.FLAG, NOTHING):
            if not game.layout.has_reversals:
                raise mistake("nothing in these rules reverses the order of turns", given["reversed"].place)
            state.memory.reverse()
        state.call("start_at", turn, active, step, out)
        if out & ~state.memory.out:
            raise mistake("a game of these rules can't go on with these players out", given["out"].place)

    def _obstacle(self) -> str:
        """Why a card couldn't be placed."""
        state, result = self.state, self.state.result()
        if result and (result.outcome, state.memory.ending) != ("error", Failure.NO_ROOM_FOR_CARDS):
            return result.ending
        room = sum(
            state.memory.size(zone) for side in self.sides.values() for zone in self.zones(side).values()
        )
        return (
            f"it has more than the {room:,} cards that a game of these rules has room for; list fewer, or "
            "make room under `with`, by a longer `start` of some zone"
        )

    def _fill(self, zone: int, node: Node, player: int) -> list[tuple[int, int, Node, int]]:
        state, variables, writes = self.state, self.quantities("card", "state"), []
        entries = nodes.items(node)
        for entry in entries if state.game.layout.zone_viewers[zone] else reversed(entries):
            keys = ("card", "as", "at", "known_to", *variables)
            parts = {"card": entry} if entry.is_scalar else nodes.mapping(entry, "a card", keys)
            if "card" not in parts:
                raise mistake("say which `card` this is", entry.place)
            for kind in self.counted(parts["card"]):
                card = state.call(
                    "place", kind, zone, self.slot(parts["at"], player, zone) if "at" in parts else 0
                )
                if state.over:
                    raise mistake(f"this position can't be set up: {self._obstacle()}", entry.place)
                known = state.memory.known(card)
                if "face_down" in parts and parts["face_down"].value:
                    known &= player
                if "known_to" in parts:
                    known |= self.players(parts["known_to"])
                state.memory.set_known(card, known)
                if "as" in parts:
                    self.labels[parts["as"].text] = card
                writes += [(variables[key], card, parts[key], player) for key in parts if key in variables]
        return writes
