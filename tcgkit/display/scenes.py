"""A position as data for the scripts in `web/`, which draw it on the table and in replay pages.

A card's *handle* is only its place in the picture, so it can't follow the card through a shuffle.
"""

import functools
import json
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any

from tcgkit.compiler import values
from tcgkit.display import board
from tcgkit.display.board import words
from tcgkit.display.cards import Faces
from tcgkit.engine import CardView, Game, State, View
from tcgkit.engine.layout import player_of, seat_of, slot_parts
from tcgkit.engine.wording import Plain
from tcgkit.ruleset import Ruleset, cardtext, effects
from tcgkit.ruleset.decks.loadouts import NONE

WEB = Path(__file__).with_name("web")
BACK = ""
"""The key of the face that every hidden card has."""

_MOST_FACES, _MOST_LOOKS = 1000, 20_000

Data = dict[str, Any]


class Scenery:
    """What all the scenes of one game share: the cards' faces, and how each zone is laid out."""

    def __init__(self, game: Game) -> None:
        self.game, self.rules, self._faces = game, game.ruleset, Faces(game.ruleset)
        self.roles = _roles(game.ruleset)
        self.order = {name: place for place, name in enumerate(self.rules.cards)}
        self.patterns = {
            name for name, x in self.rules.card_state.items() if x.type == values.PATTERN and not x.quiet
        }
        self.face_data = functools.lru_cache(_MOST_FACES)(self._face_data)
        self.looks: dict[tuple[object, ...], Data] = {}
        """How cards were drawn lately, since most stay as they are from one scene to the next."""

    def scene(self, state: State, seat: int | None, names: Sequence[str]) -> "Scene":
        """What `seat` knows. With no seat: everything but the piles that nobody may see."""
        return Scene(self, state, board.seen_by(state, seat), names)

    def prepare_art(self) -> None:
        """Draw the cards that have art now, so that no move has to wait for a picture to be read."""
        for name, card in self.rules.cards.items():
            if "art" in card.face:
                self.face_data(json.dumps([name, {}]))

    def _face_data(self, key: str) -> Data:
        """`wordy` says that the small picture leaves out something, and `numbered` that its foot is full."""
        if key == BACK:
            back = str(self._faces.back_svg())
            return {
                "name": "a hidden card",
                "text": "a hidden card",
                "small": back,
                "full": back,
                "wordy": False,
            }
        name, changed = json.loads(key)
        now = {stat: tuple(x) if isinstance(x, list) else x for stat, x in changed.items()}
        contents = self._faces.contents(name, now)
        return {
            "name": name,
            "text": f"{name}: {contents.text}",
            "small": str(self._faces.svg(name, now, small=True)),
            "full": str(self._faces.svg(name, now)),
            "wordy": bool(contents.rules),
            "numbered": bool(contents.numbers),
        }


class Scene:
    """`data` is what is drawn, `faces` the keys of those that it needs, and `handles` go by `likeness`."""

    def __init__(self, scenery: Scenery, state: State, view: View, names: Sequence[str]) -> None:
        self._scenery, self._rules, self._names, self._view = scenery, scenery.rules, names, view
        self._state, self._figures = state, board.figures(state)
        self.faces = {BACK: None}
        self.handles: dict[Hashable, list[str]] = defaultdict(list)
        self.data: Data = {
            "panels": [self._panel(seat) for seat in (*range(len(names)), None)],
            "stack": [self._link(each.seat, each.card, each.text) for each in reversed(view.stack)],
            "known": list(board.known_texts(self._rules, view, names)),
        }

    def face(self, name: str | None, now: Mapping[str, Plain] | None = None) -> str:
        """The key of a card's face, with the stats that play has changed."""
        if name is None:
            return BACK
        printed, patterns = self._rules.cards[name].stats, self._scenery.patterns
        changed = {
            stat: value
            for stat, value in (now or {}).items()
            if (stat in printed and value != printed[stat] and not self._rules.stats[stat].quiet)
            or (stat in patterns and value)
        }
        self.faces[key := json.dumps([name, changed])] = None
        return key

    def _link(self, seat: int | None, name: str | None, effect: str) -> Data:
        card = self._rules.cards.get(name or "")
        # The face has the card's prose, so its code is given only where that is missing.
        text = f"{name}: {card.text or effect}".removesuffix(": ") if card else effect
        return {"seat": seat, "face": self.face(name) if card else None, "text": text}

    def _panel(self, seat: int | None) -> Data:
        zones = board.shown_zones(self._rules, shared=seat is None)
        return {
            "seat": seat,
            "out": seat is not None and bool(self._state.memory.out & player_of(seat)),
            "values": list(board.shown_values(self._state, self._view, seat, self._names)),
            "zones": [self._zone(name, seat) for name in zones],
        }

    def _zone(self, name: str, seat: int | None) -> Data:
        game, role, at = self._scenery.game, self._scenery.roles[name], f"{seat}/{name}"
        number, memory, view = game.catalog.zone_number(name, seat or 0), self._state.memory, self._view
        viewer = 0 if view.seat is None else player_of(view.seat)
        is_blank = role == "deck" and not any(memory.known(card) & viewer for card in memory.cards_in(number))
        shown = list(cards := () if is_blank else board.side_of(view, seat).zones[name])
        if role == "hand":
            shown.sort(key=lambda card: self._scenery.order.get(card.name or "", -1))
        elif role == "deck":
            shown = [card for card in cards if card.name]
        drawn = [self._card(card, f"{at}/{place}") for place, card in enumerate(shown)]
        zone = {"at": at, "name": words(name), "role": role, "size": memory.size(number), "cards": drawn}
        if role == "grid":
            zone["grid"] = game.grid_shape(number)
            zone["figures"] = [
                {"slot": slot[1:], "seat": owner, "name": label}
                for slot, owner, label in self._figures
                if slot[0] == number
            ]
        elif role == "deck":
            zone["top"] = {"face": drawn[-1]["face"] if shown and shown[-1] is cards[-1] else BACK}
        return zone | ({"about": about} if (about := self._rules.zones[name].about) else {})

    def _card(self, card: CardView, at: str) -> Data:
        self.handles[key := likeness(card)].append(at)
        looks = self._scenery.looks
        if (look := looks.get((key, *self._names))) is None:
            if len(looks) >= _MOST_LOOKS:
                looks.clear()
            look = looks[key, *self._names] = self._look(card)
        self.faces[look["face"]] = None
        return {"at": at, **look}

    def _look(self, card: CardView) -> Data:
        rules, scenery = self._rules, self._scenery
        on_face = (
            {*rules.cards[card.name].stats, *_printed_keywords(rules, card.name)} if card.name else set()
        )
        marks = {each.name: text for each, text in board.card_values(self._state, card, self._names)}
        look: Data = {
            "face": self.face(card.name, card.values),
            "marks": [text for name, text in marks.items() if name not in on_face | scenery.patterns],
        }
        if any(name in rules.card_state and rules.card_state[name].sideways for name in marks):
            look["sideways"] = True
        return look | ({"slot": card.slot} if card.slot else {})


def _printed_keywords(rules: Ruleset, name: str) -> set[str]:
    pieces = effects.split(effect) if (effect := rules.cards[name].effect) else ()
    return {keyword for each in pieces if (keyword := cardtext.keyword(rules, each.text))}


def _roles(rules: Ruleset) -> dict[str, str]:
    """By zone: `grid`, `deck`, `hand`, `row`, `middle`, `market`, a player's `pile` or a `shared` one."""
    held = [name for name, x in rules.zones.items() if x.visible not in ("all", "nobody") and not x.grid]
    hand = "hand" if "hand" in rules.zones else next(iter(held), None)
    in_play = {name for each in rules.card_types.values() for name in each.active_in}
    roles = {}
    for name, zone in rules.zones.items():
        if zone.grid:
            roles[name] = "grid"
        elif zone.drawn in ("row", "middle"):
            roles[name] = "row" if zone.shared else zone.drawn
        elif zone.visible == "nobody":
            roles[name] = "deck"
        elif zone.drawn == "pile":
            roles[name] = "pile"
        elif name == hand and not zone.shared:
            roles[name] = "hand"
        elif name in in_play or name in held:
            roles[name] = "row"
        else:
            roles[name] = ("market" if zone.start else "shared") if zone.shared else "pile"
    return roles


def likeness(card: CardView) -> Hashable:
    """The same for cards that their viewer can't tell apart."""
    return card.seat, card.zone, card.slot, card.name, *card.values.items()


def zone_handle(game: Game, zone: int) -> tuple[str, str]:
    """The name and the handle of a zone, by its number."""
    name, holder = game.catalog.zone_name(zone), game.layout.zone_holder[zone]
    return name, f"{seat_of(holder) if holder else None}/{name}"


def slot_handle(game: Game, slot: int) -> tuple[str, str]:
    """The name of a slot's zone, and the slot's handle."""
    zone, row, column = slot_parts(slot)
    name, at = zone_handle(game, zone)
    return name, f"{at}/{row},{column}"


def moment_data(state: State) -> Data:
    memory = state.memory
    step = words(state.game.catalog.enums[values.STEP][memory.step - 1]) if memory.step else ""
    return {"turn": memory.turn, "active": seat_of(memory.active), "step": step}


def steps_data(rules: Ruleset) -> Data:
    sections = {"setup": rules.setup, "turn": rules.turn}
    return {
        key: [{"name": words(x.step), "about": x.about} for x in steps] for key, steps in sections.items()
    }


def seats_data(rules: Ruleset, names: Sequence[str], decks: Sequence[str]) -> list[Data]:
    """Each seat's name, with its deck and its teammates."""
    found = []
    for seat, (name, deck) in enumerate(zip(names, decks, strict=True)):
        mates = [names[x] for side in rules.sides if seat in side for x in side if x != seat]
        details = [deck] * (deck != NONE) + [f"with {', '.join(mates)}"] * bool(mates)
        found.append({"name": name, "detail": " · ".join(details)})
    return found
