"""What must hold of a whole ruleset, however it was read: names, references and ranges."""

import math
import re

import attrs

from tcgkit.ruleset import cards
from tcgkit.ruleset.checks.checker import Checker, Places
from tcgkit.ruleset.checks.formats import FormatChecker
from tcgkit.ruleset.checks.players import PlayersChecker
from tcgkit.ruleset.decks import formats
from tcgkit.ruleset.limits import MAX_CARDS, MAX_CODE, MAX_COPIES, MAX_GAME_LIMITS, MAX_NAME, MAX_NUMBER
from tcgkit.ruleset.model import PLAYER_COUNT, Card, codes
from tcgkit.ruleset.problems import Log, Place, unknown
from tcgkit.ruleset.ruleset import Ruleset
from tcgkit.ruleset.settings import out_of_range
from tcgkit.ruleset.spelling import fold, shorten

DECLARING = (
    *("params", "rulings", "enums", "patterns", "zones", "stats", "card_types", "card_state", "player_stats"),
    *("player_state", "game_state", "keywords", "events", "abilities", "define", "verbs", "rules", "actions"),
    *("checks", "endings", "metrics"),
)


def check(ruleset: Ruleset, log: Log, places: Places | None = None, *, legality: bool = True) -> Ruleset:
    """Note every problem, and return the ruleset with its zones filled.

    `places` locates, by section and name, the values that keep no place of their own.
    """
    checker = _RulesChecker(ruleset, log, places or {})
    checker.names()
    checker.settings()
    checker.stats()
    checker.cards()
    checker.play()
    PlayersChecker(ruleset, log, checker.places).run()
    zones = dict(ruleset.zones)
    for name, zone in ruleset.zones.items():
        with log.catching(zone.place):
            zones[name] = formats.filled(ruleset, zone) if checker.cards_are_sound else zone
    checker.zones()
    FormatChecker(ruleset, log, checker.places, checker.cards_are_sound).run(legality)
    return attrs.evolve(ruleset, zones=zones)


class _RulesChecker(Checker):
    def names(self) -> None:
        ruleset = self.ruleset
        for section in DECLARING:
            for name, part in getattr(ruleset, section).items():
                self.name(name, getattr(part, "place", None) or self.where(section, name))
        for name, values in self.sound("enums"):
            place = self.where("enums", name)
            if not values or name in cards.PLAIN_TYPES:
                self.log.add(
                    place, f"'{name}' is a built-in type" if values else f"the enum '{name}' has no values"
                )
            self.distinct(values, place)
            for value in values:
                self.name(value, place)
        for code in codes(ruleset):
            if len(code.text) > MAX_CODE:
                self.log.add(code.place, f"this is longer than the limit of {MAX_CODE:,} characters")
        if not ruleset.name:
            self.log.add(self.where("name"), "the ruleset's name is empty")

    def settings(self) -> None:
        for name, param in self.sound("params"):
            low, high = param.range
            if low > high:
                self.log.add(param.place, f"the range of {name} runs backwards; write [{high}, {low}]")
            elif not low <= param.default <= high:
                self.log.add(param.place, out_of_range(name, param.default, low, high))
        for name, ruling in self.sound("rulings"):
            if name in self.ruleset.params:
                self.log.add(ruling.place, f"'{name}' is both a parameter and a ruling")
            if len({type(each) for each in ruling.options}) != 1:
                self.log.add(
                    ruling.place, f"{name} needs options that are all true or false, all numbers or all names"
                )
            elif type(ruling.default) is not type(ruling.options[0]) or ruling.default not in ruling.options:
                self.log.add(
                    ruling.place, unknown(f"option of {name}", str(ruling.default), map(str, ruling.options))
                )
            self.distinct(map(str, ruling.options), ruling.place)
            for option in ruling.options:
                if isinstance(option, str):
                    self.name(option, ruling.place)
        for key, most in MAX_GAME_LIMITS.items():
            least = 1 if key in ("turns", "steps") else 0
            if not least <= getattr(self.ruleset.limits, key) <= most:
                self.log.add(self.ruleset.limits.place, f"the limit '{key}' must be from {least} to {most:,}")
        for name, tolerance in self.ruleset.tolerances.items():
            if not math.isfinite(tolerance) or tolerance < 0:
                self.log.add(
                    self.where("tolerances", name), f"the tolerance of {name} must be a number, 0 or more"
                )

    def stats(self) -> None:
        ruleset = self.ruleset
        for name, stat in self.sound("stats"):
            if name in cards.FIELDS:
                self.log.add(stat.place, f"every card has a '{name}', so no stat can be called that")
            self.exist("type of stat", [stat.type], [*cards.PLAIN_TYPES, *ruleset.enums], stat.place)
            if stat.many and stat.type in cards.PLAIN_TYPES:
                self.log.add(stat.place, f"only an enum can have many values, and {name} is a {stat.type}")
        for kind in ruleset.card_types.values():
            self.exist("stat", (*kind.stats, *kind.optional), ruleset.stats, kind.place)
            self.distinct((*kind.stats, *kind.optional), kind.place)
            self.exist("zone", kind.active_in, ruleset.zones, kind.place)

    def cards(self) -> None:
        ruleset, before = self.ruleset, len(self.log)
        if len(ruleset.cards) > MAX_CARDS:
            self.log.add(ruleset.place, f"there are more than the limit of {MAX_CARDS:,} cards")
        seen: dict[str, Card] = {}
        for name, card in self.sound("cards"):
            if not fold(name) or len(name) > MAX_NAME or re.search(r"[\x00-\x1f\x7f-\x9f]", name):
                self.log.add(card.place, f"a card's name must be 1 to {MAX_NAME} printable characters")
            if (other := seen.setdefault(fold(name), card)) is not card:
                self.log.add(card.place, f"two cards are named '{name}'; the other is at {other.place}")
            if self.exist("card type", [card.type], ruleset.card_types, card.place):
                self.card(name, card)
        spoiled = any(section in ("cards", "stats", "enums", "sheets") for section, _ in self.log.spoiled)
        self.cards_are_sound = len(self.log) == before and not spoiled

    def card(self, name: str, card: Card) -> None:
        ruleset, kind = self.ruleset, self.ruleset.card_types[card.type]
        for key in kind.stats:
            if key not in card.stats:
                self.log.add(card.place, cards.needs(name, card.type, key))
        for key, value in card.stats.items():
            if key not in ruleset.stats or (key not in kind.stats and key not in kind.optional):
                self.log.add(card.place, cards.lacks(name, card.type, key))
                continue
            stat = ruleset.stats[key]
            expected = tuple if stat.many else {"number": int, "flag": bool}.get(stat.type, str)
            known = ruleset.patterns if stat.type == "pattern" else ruleset.enums.get(stat.type)
            if type(value) is not expected or (isinstance(value, int) and abs(value) > MAX_NUMBER):
                self.log.add(
                    card.place, f"{key} of '{name}' is '{shorten(str(value))}', which is not a {stat.type}"
                )
            elif known is not None and ("enums", stat.type) not in self.log.spoiled:
                self.exist(stat.type, value if isinstance(value, tuple) else [str(value)], known, card.place)

    def zones(self) -> None:
        for _, zone in self.sound("zones"):
            for side in zone.grid or ():
                if not (side.text.isascii() and side.text.isdigit()):
                    self.exist("parameter", [side.text], [*self.ruleset.params, PLAYER_COUNT], side.place)
                elif len(side.text) > len(str(MAX_COPIES)) or not 1 <= int(side.text) <= MAX_COPIES:
                    self.log.add(side.place, f"a grid's rows and columns must be from 1 to {MAX_COPIES:,}")
            if not zone.fill:
                for problem in formats.entry_problems(self.ruleset, zone.start):
                    self.log.add(problem.place, problem.cause)
                if sum(entry.count for entry in zone.start) > MAX_COPIES:
                    self.log.add(
                        zone.place, f"the zone starts with more than the limit of {MAX_COPIES:,} cards"
                    )

    def play(self) -> None:
        ruleset = self.ruleset
        offers = [*ruleset.actions, *ruleset.abilities]
        seen: dict[str, Place] = {}
        for step in (*ruleset.setup, *ruleset.turn):
            self.name(step.step, step.place)
            if step.step in seen:
                self.log.add(
                    step.place, f"two steps are named '{step.step}'; the other is at {seen[step.step]}"
                )
            seen[step.step] = step.place
            self.exist("action or kind of ability", step.offer, offers, step.place)
        if ruleset.responses:
            self.exist("action or kind of ability", ruleset.responses.offer, offers, ruleset.responses.place)
        for ability in ruleset.abilities.values():
            self.exist("zone", ability.active_in, ruleset.zones, ability.place)
        for action in ruleset.actions.values():
            for name, code in action.choose.items():
                self.name(name, code.place)
