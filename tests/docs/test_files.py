"""The examples of the page on files, which together make one game."""

import re
from pathlib import Path

import openpyxl
import pytest

from tcgkit.ruleset import InputError, load, loadout
from tcgkit.runner.check import inspect

PAGE = (Path(__file__).parents[2] / "docs" / "files.md").read_text(encoding="utf-8")
_, ERRORS, CARDS, DECKLIST, FORMATS, VARIANT = re.findall(r"^```\w*\n(.*?)^```", PAGE, re.M | re.S)

# What the examples take for granted.
RULES = """
format: 1
params: {life: 10}
rulings: {strike_back: [false, true], strict_limits: [true, false]}
enums: {rarity: [common, rare, ultra_rare]}
zones: {deck: {}, extra: {}, hand: {}, leader: {}, banner: {}}
stats: {rarity: rarity, royal: flag}
card_types:
  unit: {stats: [cost, power], optional: [rarity], active_in: hand}
  spell: {stats: [cost]}
  leader: {stats: [royal]}
  banner: {stats: [royal]}
keywords: [guard]
events: [appear(card)]
verbs: {draw(n): "move(top(me.deck, n), me.hand)"}
turn: [{step: main}, {step: bonus}]
"""
SHEET = """name,type,cost,power,rarity,royal
Crab,unit,2,1,common,
Dire Wolf,unit,3,3,common,
Kraken,unit,7,7,rare,
Leviathan,unit,9,9,ultra rare,
Eel,unit,1,1,,
Old Queen,leader,,,,yes
Outlaw,leader,,,,no
Crown,banner,,,,yes
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    files = {
        "rules.yaml": RULES + CARDS + FORMATS,
        "cards.csv": SHEET,
        "decks/pack.txt": DECKLIST,
        "variants/changed.yaml": VARIANT,
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    (tmp_path / "old.csv").write_text("name,type,cost\nŻar,spell,2\n", encoding="cp1250")
    book = openpyxl.Workbook()
    for row in (["Spell", "비용"], ["Tide", 4]):
        (book["Spells"] if "Spells" in book else book.create_sheet("Spells")).append(row)
    book.save(tmp_path / "design.xlsx")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_cards_come_from_yaml_and_from_every_sheet(folder):
    cards = inspect(folder).ruleset.cards
    assert [cards[name].stats["cost"] for name in ("Wolf", "Crab", "Tide", "Żar")] == [1, 2, 4, 2]
    assert cards["Tide"].type == "spell"


def test_the_decklist(folder):
    deck = load(folder).decks["pack"]
    assert (deck.format, deck.about) == ("built", "A comment at the top describes the deck.")
    assert {zone: {x.card: x.count for x in entries} for zone, entries in deck.cards.items()} == {
        "deck": {"Wolf": 4, "Dire Wolf": 4, "Crab": 2, "Kraken": 1},
        "extra": {"Leviathan": 1},
    }


def test_the_formats_and_the_names_of_their_loadouts(folder):
    rules = load(folder)
    names = ("pack", "sealed", "old-queen", "old-queen+crown", "none")
    assert [sum(draw.count for draw in loadout(rules, name).draws) for name in names] == [12, 40, 1, 2, 0]
    with pytest.raises(InputError, match="can't be the banner"):
        loadout(rules, "outlaw+crown")


def test_the_variant(folder):
    rules = inspect(folder / "changed").ruleset
    assert (rules.params["life"].default, rules.rulings["strike_back"].default) == (20, True)
    assert [step.step for step in rules.turn] == ["upkeep", "main"]
    assert (rules.cards["Wolf"].stats["power"], rules.cards["Crab"].stats["cost"]) == (3, 1)
    assert "Eel" not in rules.cards


def test_the_errors_read_as_shown(folder):
    (folder / "cards.csv").write_text(SHEET.replace("Wolf,unit,3", "Wolf,unit,X"))
    (folder / "decks/pack.txt").write_text("4 Wolf\n4 Dire Wolf\n2 Crabb\n")
    with pytest.raises(InputError) as caught:
        load(folder)
    assert str(caught.value) == ERRORS.strip()
