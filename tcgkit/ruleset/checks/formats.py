"""What must hold of a ruleset's formats, and of the decks that are built in them."""

from tcgkit.ruleset.checks.checker import Checker
from tcgkit.ruleset.decks import formats
from tcgkit.ruleset.decks.bounds import format_size
from tcgkit.ruleset.decks.loadouts import NONE, declared_loadout
from tcgkit.ruleset.expressions import condition, number
from tcgkit.ruleset.limits import MAX_COPIES
from tcgkit.ruleset.model import Code, Format, Packs
from tcgkit.ruleset.problems import unknown
from tcgkit.ruleset.spelling import word

_MOST_PICKS = 16


class FormatChecker(Checker):
    """Without `legality`, decks and sizes need only make sense, as after a tweak."""

    def run(self, legality: bool) -> None:
        for name, format in self.sound("formats"):
            before = len(self.log)
            self.format(name, format, legality)
            if len(self.log) > before:
                self.log.spoiled.add(("formats", name))
        self.decks(legality)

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
