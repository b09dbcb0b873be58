"""What must hold of a whole ruleset, however it was read: names, references, ranges and formats."""

import math
import re
from collections.abc import Iterable, Iterator
from typing import Any

import attrs

from tcgkit.ruleset import cards, formats
from tcgkit.ruleset.bounds import format_size
from tcgkit.ruleset.expressions import condition, number
from tcgkit.ruleset.limits import MAX_CARDS, MAX_CODE, MAX_COPIES, MAX_GAME_LIMITS, MAX_NAME, MAX_NUMBER
from tcgkit.ruleset.loadouts import NONE, declared_loadout
from tcgkit.ruleset.model import Card, Code, Format, Packs, Ruleset
from tcgkit.ruleset.problems import Log, Place, unknown
from tcgkit.ruleset.settings import out_of_range
from tcgkit.ruleset.spelling import fold, name_fault, shorten, word

_DECLARING = (
    *("params", "rulings", "enums", "patterns", "zones", "stats", "card_types", "card_state", "player_stats"),
    *("player_state", "game_state", "keywords", "events", "abilities", "define", "verbs", "rules", "actions"),
    *("checks", "endings", "metrics"),
)
_MOST_PICKS = 16

Places = dict[tuple[str, str], Place]


def check(ruleset: Ruleset, log: Log, places: Places | None = None, *, legality: bool = True) -> Ruleset:
    """Note every problem, and return the ruleset with its zones filled.

    `places` locates, by section and name, the values that keep no place of their own.
    """
    checker = _Checker(ruleset, log, places or {})
    checker.names()
    checker.settings()
    checker.stats()
    checker.cards()
    checker.play()
    zones = dict(ruleset.zones)
    for name, zone in ruleset.zones.items():
        with log.catching(zone.place):
            zones[name] = formats.filled(ruleset, zone) if checker.cards_are_sound else zone
    checker.zones()
    for name, format in ruleset.formats.items():
        before = len(log)
        if ("formats", name) not in log.spoiled:
            checker.format(name, format, legality)
        if len(log) > before:
            log.spoiled.add(("formats", name))
    checker.decks(legality)
    return attrs.evolve(ruleset, zones=zones)


def _codes(value: Any) -> Iterator[Code]:
    if isinstance(value, Code):
        yield value
    elif isinstance(value, Card):
        yield from _codes(value.effect)
    elif isinstance(value, dict | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _codes(each)
    elif attrs.has(type(value)) and not isinstance(value, Place):
        yield from _codes(attrs.astuple(value, recurse=False))


class _Checker:
    def __init__(self, ruleset: Ruleset, log: Log, places: Places) -> None:
        self.ruleset, self.log, self.places = ruleset, log, places
        self.cards_are_sound = True

    def where(self, section: str, name: str = "") -> Place:
        return self.places.get((section, name)) or self.places.get((section, "")) or self.ruleset.place

    def sound(self, section: str) -> Iterator[tuple[str, Any]]:
        """The entries of a section that were read without a mistake."""
        entries = getattr(self.ruleset, section).items()
        return ((name, each) for name, each in entries if (section, name) not in self.log.spoiled)

    def name(self, name: str, place: Place) -> None:
        if fault := name_fault(name):
            self.log.add(place, fault)

    def exist(self, what: str, names: Iterable[str], known: Iterable[str], place: Place) -> bool:
        known = list(known)
        missing = [name for name in names if name not in known]
        for name in missing:
            self.log.add(place, unknown(what, shorten(name), known))
        return not missing

    def distinct(self, values: Iterable[str], place: Place) -> None:
        seen = set()
        for value in values:
            if word(value) in seen:
                self.log.add(place, f"'{shorten(value)}' is listed twice")
            seen.add(word(value))

    def names(self) -> None:
        ruleset = self.ruleset
        for section in _DECLARING:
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
        for code in _codes(ruleset):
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
                    self.exist("parameter", [side.text], self.ruleset.params, side.place)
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
        for name, ending in self.sound("endings"):
            if sum(code is not None for code in (ending.lose, ending.win, ending.when)) != 1:
                self.log.add(
                    ending.place, f"the ending '{name}' needs exactly one of `lose:`, `win:` and `when:`"
                )
            elif ending.score and not ending.when:
                self.log.add(ending.score.place, "`score:` goes with `when:`, not with `lose:` or `win:`")

    def format(self, name: str, format: Format, legality: bool) -> None:
        ruleset, log, before = self.ruleset, self.log, len(self.log)
        if sum(map(bool, (format.sections, format.packs, format.pick))) != 1:
            log.add(
                format.place, f"the format '{name}' needs exactly one of `sections:`, `packs:` and `pick:`"
            )
        if format.limits and not format.sections:
            log.add(format.limits[0].place, "`limits:` apply only to a format with `sections:`")
        if len(format.pick) > _MOST_PICKS:
            log.add(format.place, f"a format can pick at most {_MOST_PICKS} cards")
        numbers: list[Code] = []
        tests: list[tuple[Code | None, tuple[str, ...]]] = []
        for zone, section in format.sections.items():
            self.exist("zone", [zone], ruleset.zones, section.place)
            numbers += section.size
            tests.append((section.allow, ("it",)))
        for limit in format.limits:
            self.exist("stat", limit.per, ["name", "type", *ruleset.stats], limit.place)
            self.distinct(limit.per, limit.place)
            numbers.append(limit.at_most)
            tests += [(limit.of, ("it",)), (limit.when, ())]
        for index, (zone, code) in enumerate(format.pick.items()):
            self.exist("zone", [zone], ruleset.zones, code.place)
            tests.append((code, ("it", *list(format.pick)[:index])))
        if packs := format.packs:
            self.packs(packs)
            numbers += [
                packs.count,
                *(code for slot in packs.slots for code in (slot.cards, *slot.odds.values())),
            ]
            tests.append((packs.allow, ("it",)))
        for code in numbers:
            with log.catching():
                (formats.amount if legality else number)(ruleset, code)
        for test, names in tests:
            with log.catching():
                condition(ruleset, test, names)
        if len(log) > before:
            return
        if (size := format_size(ruleset, format)) > MAX_COPIES:
            log.add(
                format.place, f"a loadout of {name} could hold {size:,} cards; the limit is {MAX_COPIES:,}"
            )
        for section in format.sections.values() if legality else ():
            if number(ruleset, section.size[0]) > number(ruleset, section.size[1]):
                log.add(section.place, "`size:` runs backwards; write the least first")
        if packs and legality and self.cards_are_sound:
            with log.catching():
                formats.pack_draws(ruleset, packs)

    def packs(self, packs: Packs) -> None:
        ruleset = self.ruleset
        self.exist("zone", [packs.zone], ruleset.zones, packs.place)
        if not packs.slots:
            self.log.add(packs.place, "packs need at least one slot")
        if self.exist("stat", [packs.by], ["name", "type", *ruleset.stats], packs.place):
            stat = ruleset.stats.get(packs.by)
            known = (
                ruleset.enums.get(stat.type) if stat else ruleset.card_types if packs.by == "type" else None
            )
            for slot in packs.slots:
                for value, code in slot.odds.items():
                    if known and word(value) not in map(word, known):
                        self.log.add(code.place, unknown(packs.by, value, known))

    def decks(self, legality: bool) -> None:
        ruleset, log = self.ruleset, self.log
        for name, deck in self.sound("decks"):
            if word(name) == NONE or (name in ruleset.formats and ruleset.formats[name].packs):
                log.add(deck.place, f"a deck can't be called '{name}', which already names a loadout")
            if ("formats", deck.format) in log.spoiled:
                continue
            built = [key for key, format in ruleset.formats.items() if format.sections]
            if self.exist("format with sections", [deck.format], built, deck.place):
                used = {("cards", entry.card) for entries in deck.cards.values() for entry in entries}
                judge = (
                    formats.deck_problems if legality and not used & log.spoiled else formats.naming_problems
                )
                with log.catching():
                    for problem in judge(ruleset, deck):
                        log.add(problem.place, f"deck '{name}': {problem.cause}")
        if legality and self.cards_are_sound and not any(section == "formats" for section, _ in log.spoiled):
            for name in ruleset.default_decks:
                if name not in ruleset.decks and ("decks", name) not in log.spoiled:
                    with log.catching(self.where("default_decks")):
                        declared_loadout(ruleset, name)
