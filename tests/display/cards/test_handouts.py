"""Cards as a page, a PDF and a saved object of Tabletop Simulator."""

import json
import re
from collections import Counter

import numpy as np
import pypdfium2
import pytest
from click.testing import CliRunner
from matplotlib import font_manager
from PIL import Image

import tcgkit
from tcgkit.cli import cli
from tcgkit.display.cards.piles import print_run
from tcgkit.ruleset import InputError, load, overlay

POINTS = 72 / 25.4


def seen(page):
    """A page's colours, by its millimetres down and across."""
    return np.asarray(page.render(scale=1 / POINTS).to_pil().convert("RGB"), int)


def text_of(page):
    return page.get_textpage().get_text_range()


@pytest.mark.parametrize(("paper", "width", "height"), [(None, 210, 297), ("Letter", 215.9, 279.4)])
def test_each_back_is_behind_its_front(game, tmp_path, paper, width, height):
    folder = game("back: lime\n", art={"Fox": "fox.png"}, back={"Fox": "back.jpg", "Tortoise": "red"})
    pdf = pypdfium2.PdfDocument(tcgkit.rules(folder, tmp_path / "a.pdf", cards=True, paper=paper))
    fronts, backs = map(seen, pdf)
    assert pdf[0].get_size() == pytest.approx((width * POINTS, height * POINTS))
    left, top = round((width - 3 * 63) / 2), round((height - 3 * 88) / 2)
    assert fronts[top + 30, left + 30] == pytest.approx((255, 128, 0), abs=4)
    behind = backs[:, ::-1]  # as the light shows it through the sheet
    for row, column, colour in ((0, 0, (0, 0, 255)), (1, 0, (255, 0, 0)), (0, 2, (0, 255, 0))):
        assert behind[top + 88 * row + 20, left + 63 * column + 2] == pytest.approx(colour, abs=4)
    assert all(name in text_of(pdf[0]) for name in load(folder).cards)
    fine = np.asarray(pdf[0].render(scale=10 / POINTS).to_pil().convert("L"))
    marks = np.flatnonzero(fine[10 * top - 30] < 160) / 10 - (width - 3 * 63) / 2
    assert {round(each) for each in marks} == {0, 63, 126, 189}


def test_copies_and_backs_are_a_choice(game, tmp_path):
    out = tmp_path / "a.pdf"
    flags = f"rules {game()} --cards --decks quick --copies 2 --no-backs --paper a3 --out {out}"
    assert CliRunner().invoke(cli, flags.split()).exit_code == 0
    assert [text_of(page).count("game") for page in pypdfium2.PdfDocument(out)] == [16, 16, 8]
    with pytest.raises(InputError, match="the limit is 5,000"):
        tcgkit.rules(game(), out, cards=True, copies=10**9)


def test_only_its_own_pdf_is_replaced(tmp_path):
    out = tmp_path / "a.pdf"
    first = tcgkit.rules("leduc", out, cards=True).read_bytes()
    assert tcgkit.rules("leduc", out, cards=True).read_bytes() == first
    for content in (b"%PDF-1.4 mine", first + b"a reader's notes\n%%EOF"):
        out.write_bytes(content)
        with pytest.raises(InputError, match="is kept"):
            tcgkit.rules("leduc", out, cards=True)
        assert out.read_bytes() == content


def test_missing_art_stops_a_pdf_and_an_export_but_not_a_page(game, tmp_path):
    folder = game(art={"Mammoth": "none.png"})
    for flags, status in (
        ("rules --cards --out {}/a.pdf", 2),
        ("export --out {}/t", 2),
        ("rules --cards --out {}", 0),
    ):
        result = CliRunner().invoke(cli, [*flags.format(tmp_path).split(), str(folder)])
        assert result.exit_code == status and "(cell H8): art of 'Mammoth'" in result.stderr
    assert {each.name for each in tmp_path.iterdir()} == {"game", "cards.html"}


def test_hangul_and_kana_are_drawn_or_their_font_is_named(game, tmp_path, monkeypatch):
    rules = overlay(game(), {"cards": {"늑대": {"type": "spell", "cost": 1, "text": "ひらがな $x$"}}})
    manager = font_manager.fontManager
    if any("CJK" in each.name for each in manager.ttflist):
        pdf = pypdfium2.PdfDocument(tcgkit.rules(rules, tmp_path / "a.pdf", cards=True, changed=True))
        assert len(pdf) == 2 and "늑대" in text_of(pdf[0]) and "ひらがな $x$" in text_of(pdf[0])
    monkeypatch.setattr(manager, "ttflist", [x for x in manager.ttflist if re.match("DejaVu|Last", x.name)])
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    with pytest.raises(InputError, match=r"(?s)(?=.*'늑'.*Noto Sans CJK KR)(?=.*'ひ'.*Noto Sans CJK JP)"):
        tcgkit.rules(rules, tmp_path / "b.pdf", cards=True)


def test_a_game_without_decks_prints_a_set_to_play_with():
    rules = overlay("leduc", {"cards": {"Joker": {"rank": 0}}})
    rules = overlay(rules, {"zones": {"deck": {"start": ["2 Jack", "3 King"]}, "hand": {"start": ["Jack"]}}})
    assert Counter(print_run(rules)) == {"Jack": 4, "King": 3, "Queen": 1, "Joker": 1}


def test_no_changed_cards_is_said_rather_than_printed(game, tmp_path):
    with pytest.raises(InputError, match="no card differs"):
        tcgkit.rules(game(), tmp_path, cards=True, changed=True, settings={"life": 3})


def test_each_id_of_an_export_leads_to_its_cards_picture(game, tmp_path):
    colours = {"Fox": "#ff0000", "Owl": "#00ff00", "Spark": "#0000ff"}
    folder = game(colour=colours, back={"Owl": "red"})
    saved = json.loads(tcgkit.export(folder, tmp_path / "my cards", decks="quick").read_text("utf-8"))
    (deck,) = saved["ObjectStates"]
    cards = deck["ContainedObjects"]
    assert deck["Name"] == "DeckCustom" and deck["DeckIDs"] == [card["CardID"] for card in cards]
    listed = {x.card: x.count for x in load(folder).decks["quick"].cards["deck"]}
    assert Counter(card["Nickname"] for card in cards) == listed
    backs = {}
    for name, number in {x["Nickname"]: x["CardID"] for x in cards if x["Nickname"] in colours}.items():
        sheet = deck["CustomDeck"][str(number // 100)]
        picture = Image.open(tmp_path / "my cards" / sheet["FaceURL"].rpartition("/my cards/")[2])
        assert sheet["FaceURL"].startswith("file:///") and sheet["BackIsHidden"]
        assert picture.size == (567 * sheet["NumWidth"], 792 * sheet["NumHeight"])
        row, column = divmod(number % 100, sheet["NumWidth"])
        assert "#" + bytes(picture.getpixel((567 * column + 25, 792 * row + 300))[:3]).hex() == colours[name]
        backs[name] = sheet["BackURL"]
    assert backs["Fox"] == backs["Spark"] != backs["Owl"]


def test_a_large_set_takes_several_sheets_within_the_games_limits(tmp_path):
    (deck,) = json.loads(tcgkit.export("crazy-eights", tmp_path).read_text("utf-8"))["ObjectStates"]
    assert len(set(deck["DeckIDs"])) == 52
    for number in deck["DeckIDs"]:
        sheet = deck["CustomDeck"][str(number // 100)]
        assert 2 <= sheet["NumWidth"] <= 10 and 2 <= sheet["NumHeight"] <= 7
        assert number % 100 < sheet["NumWidth"] * sheet["NumHeight"]
    assert all(max(Image.open(each).size) <= 4096 for each in tmp_path.glob("*.png"))


def test_an_export_replaces_its_own_files_and_no_others(tmp_path):
    (tmp_path / "mine.png").write_text("mine")
    tcgkit.export("leduc", tmp_path)
    rules = overlay("leduc", {"cards": {"[b]Joker": {"rank": 0}}})
    path = tcgkit.export(rules, tmp_path, url="https://example.com/x/")
    text = path.read_text("utf-8")
    named = set(re.findall(r'"https://example.com/x/([^"/]+)"', text))
    assert {each.name for each in tmp_path.iterdir()} == {"mine.png", "leduc.json", *named}
    lone = json.loads(text)["ObjectStates"][-1]
    assert (lone["Name"], lone["Nickname"]) == ("Card", "［b]Joker")
    path.write_text("{}")
    with pytest.raises(InputError, match="exists already"):
        tcgkit.export("leduc", tmp_path)
