from pathlib import Path

import pytest

from tcgkit.ruleset.loader import read
from tcgkit.ruleset.problems import Log
from tcgkit.ruleset.unread import unread_files
from tests.ruleset.sheets.samples import CLEAN, ROWS, xlsx


@pytest.mark.parametrize(
    ("file", "content", "advice"),
    [
        ("expansion.csv", CLEAN, "list it under `sheets:`"),
        ("cards.tsv", CLEAN.replace(",", "\t"), "list it under `sheets:`"),
        ("cards.csv.txt", CLEAN, "list it under `sheets:`"),
        ("sets/two/more.json", '[{"name": "Yak", "cost": 1}]', "list it under `sheets:`"),
        ("My Game - Cards.csv", "Who,Price\nYak,1", "named like cards"),
        ("cards.yaml", "Yak: {cost: 1}", "named like cards"),
        ("design.xls", b"\xd0\xcf\x11\xe0", "save it as .xlsx"),
        ("design.numbers", b"PK", "save it as .xlsx"),
        ("swarm.txt", "4 Ant\nBee x2\n", "move it to decks/"),
        ("deck/swarm", "Ant\nBee\n", "move it to decks/"),
        (
            "swarm.cod",
            '<cockatrice_deck><zone name="main"><card name="Ant"/></zone></cockatrice_deck>',
            "move it",
        ),
        ("decks/swarm.ydk", "#main\n123\n", "may be a deck"),
        ("decks/swarm.docx", b"PK", "may be a deck"),
        ("decks/old/swarm.txt", "6 Ant", "may be a deck"),
    ],
)
def test_what_looks_like_cards_or_a_deck_is_named(built, file, content, advice):
    built.write(file, content)
    (warning,) = built.warnings()
    assert warning.startswith(f"{Path(file)}: this is not read") and advice in warning


def test_other_files_are_left_alone(built):
    files = {
        "README.md": "4 Ant",
        "todo.txt": "Make the Ant stronger.\nAsk about art.",
        "prices.csv": "shop,price\nA,1",
        "rules.schema.json": '{"type": "object"}',
        "decks/swarm.png": b"\x89PNG",
        "decks/.DS_Store": b"\0",
        "~$cards.xlsx": b"\0",
        "report/index.html": "",
        "report/cards.csv": CLEAN,
        "scenarios/cards.yaml": "format: 1",
        "more-cards.yaml": "extends: .",
        "variants/wide.yaml": "sheets: [expansion.csv]",
        "expansion.csv": CLEAN,
    }
    for file, content in files.items():
        built.write(file, content)
    assert built.warnings() == []


def test_other_tabs_are_named(small):
    tabs = {
        "Cards": ROWS,
        "Backup": ROWS,
        "Set 2": ROWS,
        "Pack": [[4, "Wolf"], [2, "Bolt"]],
        "Notes": [["Hello"]],
    }
    xlsx(small.folder / "cards.xlsx", tabs, hidden=["Backup"])
    small.add("sheets: {file: cards.xlsx, tab: Cards}")
    named = [warning.partition(" is not read")[0] for warning in small.warnings()]
    assert named == [f"cards.xlsx: the {tab}" for tab in ("hidden tab 'Backup'", "tab 'Set 2'", "tab 'Pack'")]


def test_rules_in_a_file_of_another_name_are_told_what_they_do_not_read(built):
    built.write("decks/swarm.txt", "6 Ant")
    built.write("shopping.txt", "2 eggs")
    log = Log()
    ruleset = read((built.folder / "rules.yaml").rename(built.folder / "mine.yaml"), log)
    assert [Path(each.place.file).name for each in unread_files(ruleset, log)] == ["cards.csv", "swarm.txt"]
