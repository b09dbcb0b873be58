import os
import sys

import pytest

from tcgkit.ruleset import from_data, loadout, to_data
from tcgkit.ruleset.texts import legible

NAMES = {
    "cp949": "늑대|불|붉은 용의 기사|수달|왜가리|화염구",
    "shift_jis": "ドラゴン|炎の剣士|忍者|狼|かわうそ|火の玉",
    "gbk": "灰色的狼人战士|火焰|水獭|猫头鹰|骑士|法师",
    "big5": "火焰|水獺|貓頭鷹|騎士|法師|灰狼",
    "cp1250": "Wilkołak|Żar|Król|Łucznik|Wąż|Książę",
    "cp1251": "Серый волк|Маг|Огонь|Рыцарь|Сова|Лиса",
    "cp1252": "Café|Dragon’s Lair|Größe|Épée|Élémentaire — “Feu”|Niño",
    **dict.fromkeys(("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"), "늑대 狼 é|Bolt"),
    "ascii": "Hawk+AGE-|~{Bolt~}",  # which UTF-7 and HZ would read as escapes
}


def sheet(names):
    return "name,cost\r\n" + "".join(f"{name},1\r\n" for name in names)


@pytest.mark.parametrize("encoding", NAMES)
def test_a_sheet_gives_its_names(plain, encoding):
    names = NAMES[encoding].split("|")
    plain.write("cards.csv", sheet(names).encode(encoding))
    assert list(plain.load().cards) == names


def test_the_whole_file_decides(plain):
    plain.write("cards.csv", "name,cost,art\n" + f"Bolt,1,{'x' * 1000}\n" * 300 + "늑대,1\n")
    assert list(plain.load().cards) == ["Bolt", "늑대"]


def test_a_guess_is_shown_and_a_named_encoding_replaces_it(plain):
    plain.write("cards.csv", sheet(["狼"]).encode("shift_jis"))
    (name,) = plain.load().cards
    assert f"a guess: if '{name}' is garbled" in str(plain.log().read)
    plain.add("sheets: {file: cards.csv, encoding: cp932}")
    assert list(plain.load().cards) == ["狼"] and "a guess" not in str(plain.log().read)


@pytest.mark.parametrize(
    ("encoding", "content", "problem"),
    [
        ("utf-8", sheet(["Café"]).encode("cp1252"), "cards.csv:2: this is not utf-8 text"),
        ("klingon", b"name", "unknown encoding 'klingon'"),
        ("''", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "this is not a text file"),
        ("''", sheet(["Caf\ufffd"]).encode(), "cards.csv:2: a character was lost"),
    ],
)
def test_what_is_no_text(plain, encoding, content, problem):
    plain.write("cards.csv", content)
    plain.add(f"sheets: {{file: cards.csv, encoding: {encoding}}}")
    assert problem in plain.problem()


def test_bytes_of_a_name_that_are_no_text_are_spelt_out():
    assert legible("deck \udcb5\udca6") == "deck %B5%A6"


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the name of a file is always text")
def test_a_deck_named_in_another_code_page_loads_and_can_be_stored(built):
    path = built.write(os.fsdecode("decks/덱.txt".encode("cp949")), "6 Ant")
    ruleset = built.load()
    assert list(ruleset.decks) == ["%B5%A6"] == [loadout(ruleset, path).name]
    assert from_data(to_data(ruleset)) == ruleset
