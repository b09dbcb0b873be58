"""The lines of a decklist that aren't cards: sections, groups and totals."""

import difflib
import re

from tcgkit.ruleset.model import Model
from tcgkit.ruleset.spelling import word

MAIN, SIDEBOARD, COMMANDER, COMPANION = "main", "sideboard", "commander", "companion"

# What other tools call their sections, without any `deck` at the end.
_TITLES = {
    MAIN: "main deck mainboard main_board 메인 덱 メイン デッキ",
    SIDEBOARD: "side sb sideboard side_board 사이드 사이드보드 サイド サイドボード 备牌",
    COMMANDER: "commander commanders leader",
    COMPANION: "companion",
    "maybeboard": "maybeboard maybe_board considering",
    "tokens": "tokens",
}
_ROLES = {title: role for role, titles in _TITLES.items() for title in titles.split()}
_GROUPS = "creature spell instant sorcery artifact enchantment planeswalker land monster trap unit other"
_HEADING = re.compile(
    r"[\[!=*\- ]*(?:(?P<before>\d{1,9}) )?(?P<title>.*?)[\]:=*\-– ]*"
    r"(?:[(\[]?(?P<after>\d{1,9})(?: cards?)?[)\]]?)?[\]:=*\- ]*",
    re.IGNORECASE,
)
_TOTAL = re.compile(
    r"(?:total(?: cards)?|합계|合計) ?:? ?(\d{1,9})(?: cards)?|(\d{1,9})x? (?:cards(?: total)?|total)", re.I
)
_LEADING_COUNT = re.compile(r"(\d{1,9})[x×]? (.+)", re.IGNORECASE)
_LONGEST = 60
_MISSPELT = 0.75


def _core(title: str) -> str:
    return re.sub(r"(?<=.)_?(deck|덱|デッキ)$", "", word(title)).rstrip("_")


def role(title: str) -> str | None:
    """What a heading or a section is to the tools that export decks."""
    return _ROLES.get(_core(title))


def stated_total(line: str) -> int | None:
    """The number in `Total cards: 60` or `60 cards`."""
    found = _TOTAL.fullmatch(line)
    return int(found[1] or found[2]) if found else None


def _plurals(name: str) -> set[str]:
    return {f"{name}s", f"{name}es", f"{name[:-1]}ies"}


class Headings:
    """Tells the headings of a decklist apart, for a format's sections."""

    def __init__(self, ruleset: Model, zones: list[str]) -> None:
        self.zones = zones
        kinds = {*_GROUPS.split(), *map(word, ruleset.card_types)}
        values = {word(value) for values in ruleset.enums.values() for value in values}
        self.groups = kinds.union(*map(_plurals, kinds | values))

    def zone(self, wanted: str) -> str | None:
        """The format's section for a role, if it has one."""
        found = (zone for zone in self.zones if role(zone) == wanted)
        return next(found, self.zones[0] if wanted == MAIN else None)

    def section(self, line: str, *, in_comment: bool) -> str | None:
        """The section that a line opens. One that plays no part in this format is given by its role."""
        found = _HEADING.fullmatch(line) if len(line) <= _LONGEST else None
        if not found:
            return None
        whole = line.strip("[]!:=*- ")  # a section's name may end in a number
        for same, title in ((word, whole), (word, found["title"]), (_core, found["title"])):
            for zone in self.zones:
                if same(zone) == same(title):
                    return zone
        meant = role(found["title"])
        if meant and (own := self.zone(meant)):
            return own
        # A commander can't be done without, and `# tokens` may only be a remark on the cards below.
        return None if meant == COMMANDER or (in_comment and meant in (COMPANION, "tokens")) else meant

    def runs(self, lines: list[str]) -> list[tuple[int, int]]:
        """For each line, the copies and the lines in the run of `4 Name` lines that comes after it."""
        runs, run, gap = [], (0, 0), False
        for line in reversed(lines):
            runs.append(run)
            found = _LEADING_COUNT.fullmatch(line)
            if found and word(found[2]) not in self.groups and stated_total(line) is None:
                copies, count = (0, 0) if gap else run
                run = copies + int(found[1]), count + 1
            elif line:
                run = 0, 0
            gap = not line
        return runs[::-1]

    def is_group(self, line: str, run: tuple[int, int]) -> bool:
        """Whether a line only sorts the `run` below it. A misspelt card or section must not pass for that."""
        found = _HEADING.fullmatch(line) if len(line) <= _LONGEST else None
        if not found or difflib.get_close_matches(word(found["title"]), map(word, self.zones), 1, _MISSPELT):
            return False
        known = word(found["title"]) in self.groups
        if found["before"]:
            return known and int(found["before"]) == run[0]
        if found["after"]:
            return known or (int(found["after"]) in run and run[0] > 0 and bool(re.search(r"[:(\[]", line)))
        return known and (run[0] > 0 or not line[-1].isalnum())
