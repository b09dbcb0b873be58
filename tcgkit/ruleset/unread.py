"""What lies in a game's folder, looks like cards or a deck, and was not read."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tcgkit.ruleset.cards import CardIndex
from tcgkit.ruleset.decks.entries import EntryReader, tidy_line
from tcgkit.ruleset.decks.exports import DECK_SUFFIXES, file_lines
from tcgkit.ruleset.game_files import OWN_DECKS, OWN_SHEETS
from tcgkit.ruleset.limits import MAX_YAML_BYTES
from tcgkit.ruleset.model import Model
from tcgkit.ruleset.problems import InputError, Log, Place, Problem
from tcgkit.ruleset.sheets.files import read_worksheets
from tcgkit.ruleset.sheets.headers import Headers
from tcgkit.ruleset.sheets.worksheets import Worksheet
from tcgkit.ruleset.sources import RULES, VARIANTS, is_apart, is_rules, is_yaml, listing, rules_in
from tcgkit.ruleset.spelling import fold
from tcgkit.ruleset.texts import legible, read_text, shown
from tcgkit.ruleset.yaml.shapes import Sheet

_SHEETS = (".csv", ".tsv", ".json", ".txt", ".xlsx", ".xlsm", ".ods")
_UNREADABLE_SHEETS = (".xls", ".xlsb", ".numbers", ".gsheet", ".fods")
_UNREADABLE_DECKS = (".dck", ".ydk", ".o8d")
_NEITHER = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".pdf", ".html", ".md", ".db", ".ini")
_DEPTH = 3
_SAMPLE = 200  # lines that a file is judged by


def unread_files(ruleset: Model, log: Log) -> list[Problem]:
    """A warning for each file or tab. `log` is that of the ruleset's loading, and says what was read."""
    if any(not name or section == "formats" for section, name in log.spoiled):
        return []  # loading stopped short of some files
    tabs: dict[Path, set[str]] = {}
    for path, tab in log.read:
        tabs.setdefault(path.resolve(), set()).add(tab)
    files = {path: folder for folder, path in _game_files(list(tabs)) if path.resolve() not in tabs}
    # What only a variant names is read when that variant is.
    elsewhere = "".join(_text(path) for path in files if is_yaml(path))
    judge = _Judge(ruleset)
    found = [
        Problem(Place(shown(path)), f"this is not read, but it {advice}")
        for path, folder in files.items()
        if fold(path.name) not in elsewhere and (advice := judge.file(path, folder))
    ]
    for path, read in tabs.items():
        for table in judge.tables(path) if any(read) else ():
            if table.tab not in read and (advice := judge.tab(table)):
                tab = f"the {'hidden ' * table.hidden}tab '{table.tab}'"
                found.append(Problem(Place(shown(path)), f"{tab} is not read, but it {advice}"))
    return found


def _game_files(opened: list[Path]) -> Iterator[tuple[Path, Path]]:
    """Each file of a game, with the game's folder."""
    if folders := [path.parent for path in opened if is_rules(path)]:
        yield from ((folder, path) for folder in folders for path in _files(folder, _DEPTH))
    elif opened:
        # Rules in a file of another name may lie anywhere, and read nothing that they don't list.
        folder = opened[0].parent
        beside = (path for path in _files(folder, 1) if path.name.lower() in OWN_SHEETS)
        yield from ((folder, path) for path in (*beside, *_files(folder / OWN_DECKS, 1)))


def _files(folder: Path, depth: int) -> Iterator[Path]:
    for path in listing(folder):
        if path.is_symlink() and not path.resolve().is_relative_to(folder):
            continue
        if path.is_file():
            yield path
        elif depth > 1 and not is_apart(path) and not rules_in(path):
            yield from _files(path, depth - 1)


def _text(path: Path) -> str:
    with suppress(InputError):
        return fold(read_text(path, MAX_YAML_BYTES))
    return ""


class _Judge:
    """Says what a file or a tab looks like, and how to have it read."""

    def __init__(self, ruleset: Model) -> None:
        self.headers, self.index = Headers(Sheet(file=""), ruleset), CardIndex(ruleset)

    def tables(self, path: Path) -> list[Worksheet]:
        with suppress(InputError):
            return read_worksheets(path, "", self.headers.score)
        return []

    def lists_cards(self, lines: list[str]) -> bool:
        lines = [line for line in map(tidy_line, lines[:_SAMPLE]) if line and line[0] not in "#/["]
        entries = EntryReader(self.index, lines)
        counted = sum(bool(re.match(r"\d+x? [^\W\d]", line) or entries.exact(line)) for line in lines)
        return 2 * counted > len(lines)

    def tab(self, table: Worksheet) -> str | None:
        score, _ = table.header(self.headers.score)
        if score > 1:
            return "looks like cards; list it under `sheets:`" + " with `tab:`" * bool(table.tab)
        if score or self.lists_cards(["\t".join(filter(None, row)) for row in table.rows[:_SAMPLE]]):
            return f"looks like a list of cards; if it is a deck, save it as a file in {OWN_DECKS}/"
        return None

    def file(self, path: Path, folder: Path) -> str | None:
        suffix, name = path.suffix.casefold(), fold(legible(path.stem))
        under = fold(path.relative_to(folder).parts[0])
        if suffix in _NEITHER or (is_yaml(path) and under in (VARIANTS, "scenarios")):
            return None
        if under == OWN_DECKS or suffix in _UNREADABLE_DECKS:
            return f"may be a deck; list it under `decks:`, or save it as a new .txt file in {OWN_DECKS}/"
        if suffix in _UNREADABLE_SHEETS:
            return "is a spreadsheet; if it holds cards, save it as .xlsx or .csv"
        verdicts = [self.tab(table) for table in self.tables(path)] if suffix in _SHEETS else []
        if sheet := next((verdict for verdict in verdicts if verdict and "sheets:" in verdict), None):
            return sheet
        if suffix in ("", *DECK_SUFFIXES):
            with suppress(InputError):
                if self.lists_cards([line for line, _ in file_lines(path, "", Log())[0]]):
                    return f"looks like a deck; move it to {OWN_DECKS}/, or list it under `decks:`"
        if (is_yaml(path) or suffix in (*_SHEETS, ".xml")) and re.search(r"card|deck|카드|カード", name):
            if is_yaml(path) and "extends:" in _text(path):
                return None
            return f"is named like cards; list it under `sheets:` or `decks:`, or move it into {RULES}"
        return next(filter(None, verdicts), None)
