"""What a seat knows, as a row of numbers in which every place keeps its meaning."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from tcgkit.compiler import values
from tcgkit.compiler.catalog import Quantity
from tcgkit.engine import CardView, Game, Option, View
from tcgkit.engine.views import Side
from tcgkit.engine.wording import Plain
from tcgkit.environment.actions import CANDIDATES, from_me, words_of
from tcgkit.ruleset import SEAT_NAMES

BOUND = 32
"""Of every number, once it is squashed."""
OWN_PICKS = 4
_LATEST_ACTIONS = 3
_STACK_DEPTH = 2
_PLACES_IN_PLAY = 10

Row = NDArray[np.float32]
Item = TypeVar("Item")


@frozen
class Knowledge:
    """All that goes into an observation. Being made only of what the seat is shown, it can't leak."""

    view: View
    loadouts: Sequence[str]
    own_picks: Sequence[Option] = ()
    """The latest first."""
    candidates: Sequence[Option] = ()


class Encoder:
    """Writes each part at the same place every time. The first row, of any position, finds those places."""

    def __init__(self, game: Game, example: Knowledge) -> None:
        catalog = game.catalog
        self._game, self._kinds = game, _numbered(catalog.kinds)
        self._around = _numbered(map(from_me, range(game.player_count)))
        self._questions = _numbered(each.name for each in catalog.prompts if each.role != "chance")
        self._zones, self._types = _numbered(game.ruleset.zones), _numbered(game.ruleset.card_types)
        self._abilities = _numbered(each.text for each in catalog.abilities.values())
        shown = [each for each in catalog.quantities if each.role in ("stat", "keyword", "state")]
        self._quantities = {
            holder: [each for each in shown if each.holder == holder and each.type != values.TEXT]
            for holder in ("card", "player", "game")
        }
        self._words = {
            each.type: _numbered(words_of(catalog, each.type.removeprefix(values.SET_OF))) for each in shown
        }
        self._names: list[str] | None = []
        self._filled: list[tuple[int, int]] = []
        self._at = self._seat = self._card_width = 0
        self._write(example)
        self.names, self._names = tuple(self._names), None

    def row(self, known: Knowledge) -> Row:
        """Each number is squashed to log2(1 + size) with its sign, which leaves 0 and 1 as they are."""
        self._write(known)
        row = np.zeros(len(self.names), np.float32)
        places, amounts = zip(*self._filled, strict=True)
        np.add.at(row, list(places), amounts)
        used = np.flatnonzero(row)
        row[used] = np.sign(row[used]) * np.log2(1 + np.abs(row[used]))
        return row

    def _write(self, known: Knowledge) -> None:
        view, game = known.view, self._game
        self._filled, self._at, self._seat = [], 0, view.seat or 0
        self._some("seat", _numbered(SEAT_NAMES[: game.player_count]), [SEAT_NAMES[self._seat]])
        self._number("turn", view.turn)
        self._some("step", _numbered(game.catalog.enums["step"]), [view.step])
        self._player("active", view.active)
        self._number("reversed", view.reversed)
        if game.layout.has_turn_order:
            self._player("next in line", view.next_in_line)
        self._some("question", self._questions, [view.question])
        self._some("asked by", self._kinds, [view.asked_by])
        self._number("earlier picks", len(view.picks))
        for steps in range(game.player_count):
            name, seat = from_me(steps), (self._seat + steps) % game.player_count
            self._number(f"{name} is out", seat in view.out)
            self._number(f"{name} is on my side", any({seat, self._seat} <= set(x) for x in view.sides))
            if game.layout.has_owed_turns:
                self._number(f"{name} skips", view.skips[seat])
                self._number(f"{name} extra turns", view.extra_turns[seat])
            self._some(f"{name} brought", _numbered(x.name for x in game.loadouts), [known.loadouts[seat]])
            self._side(name, view.players[seat], "player")
        self._side("shared", view.shared, "game")
        if game.ruleset.responses:
            self._number("stack size", len(view.stack))
            for depth, pending in _padded(view.stack[::-1], _STACK_DEPTH):
                self._player(f"stack {depth} seat", pending.seat if pending else None)
                self._some(f"stack {depth} card", self._kinds, [pending and pending.card])
        for age, latest in _padded(view.latest, _LATEST_ACTIONS):
            self._player(f"latest {age} seat", latest[0] if latest else None)
            self._some(f"latest {age} action", self._questions, [latest and latest[1]])
        for age, option in _padded(known.own_picks, OWN_PICKS):
            self._option(f"my pick {age}", option)
        for place, option in _padded(known.candidates, CANDIDATES):
            self._option(f"candidate {place}", option)

    def _side(self, name: str, side: Side, holder: str) -> None:
        for each in self._quantities[holder]:
            self._value(f"{name} {each.name}", each, side.values[each.name])
            if each.visible != "all":
                self._number(f"{name} {each.name} is unknown", side.values[each.name] is None)
        for zone, cards in side.zones.items():
            self._number(f"{name} {zone} size", len(cards))
            self._some(f"{name} {zone} holds", self._kinds, [card.name for card in cards])
            for place, card in self._laid_out(zone, cards):
                self._card(f"{name} {zone} {place}", card)

    def _laid_out(self, zone: str, cards: Sequence[CardView]) -> Iterable[tuple[object, CardView | None]]:
        """The cards that are described one by one: all of a grid, the first in play, or else the top one."""
        game, rules = self._game, self._game.ruleset
        rows, columns = game.grid_shape(game.catalog.zone_number(zone, 0))
        if rows:
            held = {card.slot: card for card in cards}
            slots = itertools.product(range(1, rows + 1), range(1, columns + 1))
            return [(f"{row},{column}", held.get((row, column))) for row, column in slots]
        copies_differ = rules.zones[zone].is_private and any(x.keep for x in rules.card_state.values())
        if copies_differ or any(zone in each.active_in for each in rules.card_types.values()):
            return _padded(cards, _PLACES_IN_PLAY)
        return [("top", cards[-1] if cards else None)]

    def _option(self, name: str, option: Option | None) -> None:
        card, value = (option.card, option.value) if option else (None, None)
        row, column = (card and card.slot) or (0, 0)
        self._some(f"{name} action", self._questions, [option and option.action])
        self._number(f"{name} number", value if isinstance(value, int) else 0)
        self._number(f"{name} ability", self._abilities.get(option.ability, -1) + 1 if option else 0)
        self._player(f"{name} seat", card.seat if card else None)
        self._some(f"{name} zone", self._zones, [card and card.zone])
        self._number(f"{name} row", row)
        self._number(f"{name} column", column)
        self._card(name, card)

    def _card(self, name: str, card: CardView | None) -> None:
        if card is None and self._names is None:
            self._at += self._card_width
            return
        start, shown = self._at, card.values if card else {}
        self._number(f"{name} is a card", card is not None)
        self._some(f"{name} name", self._kinds, [card and card.name])
        self._some(f"{name} type", self._types, [card and card.type])
        for each in self._quantities["card"]:
            self._value(f"{name} {each.name}", each, shown.get(each.name))
        self._card_width = self._at - start

    def _value(self, name: str, quantity: Quantity, value: Plain) -> None:
        type = quantity.type
        if type in (values.NUMBER, values.FLAG):
            self._number(name, value if isinstance(value, int) else 0)
        elif type == values.SLOT:
            row, column = value if isinstance(value, tuple) else (0, 0)
            self._number(f"{name} row", int(row))
            self._number(f"{name} column", int(column))
        elif type in values.THINGS:
            if type != values.CARD:
                self._player(name, SEAT_NAMES.index(value) if value in SEAT_NAMES else None)
            if type != values.PLAYER:
                self._some(name, self._kinds, [value])
        else:
            self._some(name, self._words[type], value if isinstance(value, tuple) else [value])

    def _player(self, name: str, seat: int | None) -> None:
        steps = [] if seat is None else [(seat - self._seat) % self._game.player_count]
        self._some(name, self._around, map(from_me, steps))

    def _some(self, name: str, words: Mapping[object, int], present: Iterable[object]) -> None:
        """A place for each word, which counts how often it is present."""
        self._filled += [(self._at + words[each], 1) for each in present if each in words]
        self._at += len(words)
        if self._names is not None:
            self._names += [f"{name}: {each}" for each in words]

    def _number(self, name: str, number: int) -> None:
        if number:
            self._filled.append((self._at, number))
        self._at += 1
        if self._names is not None:
            self._names.append(name)


def _numbered(words: Iterable[str]) -> dict[object, int]:
    return {word: number for number, word in enumerate(dict.fromkeys(words))}


def _padded(items: Sequence[Item], count: int) -> list[tuple[int, Item | None]]:
    """Just so many, numbered from 1."""
    return [(place + 1, items[place] if place < len(items) else None) for place in range(count)]
