"""What the checks of a ruleset have in common: where a mistake is, and the small tests that recur."""

from collections.abc import Iterable, Iterator
from typing import Any

from attrs import define

from tcgkit.ruleset.problems import Log, Place, unknown
from tcgkit.ruleset.ruleset import Ruleset
from tcgkit.ruleset.spelling import name_fault, shorten, word

Places = dict[tuple[str, str], Place]


@define
class Checker:
    ruleset: Ruleset
    log: Log
    places: Places
    cards_are_sound: bool = True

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
