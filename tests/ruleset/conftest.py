"""A copy of the sample game that each test may edit."""

import shutil
from pathlib import Path

import pytest

from tcgkit.ruleset import InputError, load
from tcgkit.ruleset.loader import read
from tcgkit.ruleset.problems import Log
from tcgkit.ruleset.unread import unread_files

SAMPLE = Path(__file__).parent / "sample"


class Game:
    def __init__(self, folder):
        self.folder = folder

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def edit(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new, 1))

    def add(self, text, name="rules.yaml"):
        self.write(name, self.read(name) + text + "\n")

    def line(self, text, name="rules.yaml"):
        return next(n for n, line in enumerate(self.read(name).split("\n"), 1) if text in line)

    def variant(self, text):
        self.write("variants/v.yaml", "extends: ..\n" + text)
        return self.folder / "v"

    def load(self):
        return load(self.folder)

    def log(self):
        log = Log()
        ruleset = read(self.folder, log)
        log.warnings += unread_files(ruleset, log)
        return log

    def warnings(self):
        return [str(warning) for warning in self.log().warnings]

    def problems(self, source=None):
        with pytest.raises(InputError) as caught:
            load(source or self.folder)
        return [str(problem) for problem in caught.value.problems]

    def problem(self, source=None):
        (only,) = self.problems(source)
        return only


@pytest.fixture
def game(tmp_path, monkeypatch):
    shutil.copytree(SAMPLE, tmp_path / "sample")
    monkeypatch.chdir(tmp_path / "sample")
    return Game(tmp_path / "sample")


@pytest.fixture
def small(tmp_path, monkeypatch):
    """A game with two card types and no cards yet."""
    game = Game(tmp_path / "small")
    game.write("rules.yaml", "format: 1\ncard_types: {unit: {stats: [cost, power]}, spell: {stats: cost}}\n")
    monkeypatch.chdir(game.folder)
    return game


@pytest.fixture
def plain(small):
    """A game with one card type, so that its sheet needs no column of types."""
    small.write("rules.yaml", "format: 1\ncard_types: {unit: {stats: [cost], optional: [power]}}\n")
    return small


@pytest.fixture
def built(small):
    """A game with four cards, and a format with a sideboard."""
    small.write(
        "cards.csv",
        "name,type,cost,power\n" + "".join(f"{x},unit,1,1\n" for x in ("Ant", "Bee", "Moth", "Wasp // Nest")),
    )
    small.add("zones: {deck: {}, sideboard: {}, commander: {}}")
    small.add("formats: {built: {sections: {deck: {size: [6, 20]}, sideboard: {size: [0, 3]}}}}")
    return small


@pytest.fixture(scope="session")
def sample():
    return load(SAMPLE)
