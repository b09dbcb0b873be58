"""The game that is served and its variants, read again whenever one of their files is saved."""

import contextlib
import hashlib
import itertools
import json
import threading
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from attrs import Factory, frozen

from tcgkit.compiler import program_of
from tcgkit.display.cards import Faces
from tcgkit.ruleset import InputError, Ruleset, apply_settings, locate, to_data, variants
from tcgkit.ruleset.art import art_files
from tcgkit.ruleset.decks.exports import DECK_SUFFIXES
from tcgkit.ruleset.faces import names_picture
from tcgkit.ruleset.game_files import OWN_SHEETS
from tcgkit.ruleset.loader import read
from tcgkit.ruleset.problems import Log, Problem
from tcgkit.ruleset.sources import YAML_SUFFIXES, game_folder, is_apart, is_rules, listing, rules_in

_DEPTH, _MOST_FILES = 3, 5000
_WATCHED = {*YAML_SUFFIXES, *DECK_SUFFIXES, *(Path(name).suffix for name in OWN_SHEETS)}

Stamps = dict[Path, tuple[int, int]]


@frozen
class Variant:
    """`edition` changes when the rules or the cards do. `printing` also does when only a picture of theirs
    is saved, or their lines move, which is no news to players."""

    ruleset: Ruleset
    edition: str
    printing: str

    @staticmethod
    def of(ruleset: Ruleset) -> "Variant":
        data, pictures = to_data(ruleset), sorted(map(str, _stamped(art_files(ruleset)).items()))
        return Variant(ruleset, _digest(_placeless(data)), _digest([data, pictures]))


@frozen
class Shelf:
    """By name, the variants as each last read soundly, with the errors of those that now don't."""

    variants: dict[str, Variant] = Factory(dict)
    errors: dict[str, tuple[Problem, ...]] = Factory(dict)
    warnings: tuple[Problem, ...] = ()


class LiveRules:
    def __init__(self, source: str | Path, settings: Mapping[str, Any]) -> None:
        self._file, self._settings = locate(source).resolve(), settings
        self._folders: set[Path] = {game_folder(self._file)}
        self._opened: set[Path] = set()
        self._stamps: Stamps | None = None
        self._lock = threading.Lock()
        self.shelf = Shelf()
        if problems := self.refresh().errors.get(next(iter(self._files()))):
            raise InputError(*problems)

    def refresh(self) -> Shelf:
        """The shelf as the files stand now."""
        with self._lock:
            # The files are stamped before they are read, so that a save in between is noticed.
            if (stamps := self._stamp()) != self._stamps:
                self._stamps = stamps
                self.shelf = self._read()
            return self.shelf

    def _files(self) -> dict[str, Path]:
        """By name, the file that was named, then the rest of its game."""
        folder = game_folder(self._file)
        family = {"base game": rules, **variants(folder)} if (rules := rules_in(folder)) else {}
        names = {path.resolve(): name for name, path in family.items()}
        own = names.get(self._file) or ("base game" if is_rules(self._file) else self._file.stem)
        return {own: self._file} | (family if self._file in names else {})

    def _stamp(self) -> Stamps:
        files = itertools.chain.from_iterable(_files_in(each, _DEPTH) for each in sorted(self._folders))
        return _stamped([*self._opened, *itertools.islice(files, _MOST_FILES)])

    def _read(self) -> Shelf:
        found, errors = {}, {}
        warnings: list[Problem] = []
        for name, file in self._files().items():
            log = Log()
            try:
                ruleset = read(file, log)
                log.finish()
                assert ruleset
                ruleset = apply_settings(ruleset, self._settings)
                self._folders |= {*ruleset.folders}
                if file == self._file:  # Compiling is slow, so a variant's code is checked when it is played.
                    program_of(ruleset)
                    warnings = [*log.warnings, *Faces(ruleset).problems()]
                found[name] = Variant.of(ruleset)
            except InputError as error:
                errors[name] = error.problems
                if name in self.shelf.variants:
                    found[name] = self.shelf.variants[name]
            self._opened |= {path for path, _ in log.read}
        return Shelf(found, errors, tuple(warnings))


def _stamped(paths: list[Path]) -> Stamps:
    stamps = {}
    for path in paths:
        with contextlib.suppress(OSError):
            stamps[path] = (facts := path.stat()).st_mtime_ns, facts.st_size
    return stamps


def _placeless(data: Any) -> Any:
    """A stored ruleset without its files and lines. Only attributes are keys there, never a user's names."""
    if isinstance(data, dict):
        return {key: _placeless(each) for key, each in data.items() if key != "place"}
    return [*map(_placeless, data)] if isinstance(data, list | tuple) else data


def _digest(data: Any) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]


def _files_in(folder: Path, depth: int) -> Iterator[Path]:
    for path in listing(folder):
        if path.suffix.lower() in _WATCHED or names_picture(path.name):
            yield path
        elif depth > 1 and path.is_dir() and not is_apart(path):
            yield from _files_in(path, depth - 1)
