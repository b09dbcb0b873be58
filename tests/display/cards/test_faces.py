"""How a card looks, from the sheet to SVG."""

import json
from xml.etree import ElementTree

import pytest
from PIL import Image

from tcgkit.display.cards import Faces
from tcgkit.display.cards.marks import HEIGHT, WIDTH, Box, Outline, Picture, Writing
from tcgkit.display.cards.typesetting import Phrase, heading
from tcgkit.display.replay_page import run_page
from tcgkit.ruleset import bundled, differences, fingerprint, from_data, load, overlay, to_data
from tcgkit.ruleset.checks.faces import face_problems
from tcgkit.runner import open_run, simulate
from tcgkit.runner.check import inspect
from tests.display.replays import unpacked


def written(drawing):
    return [each for each in drawing.marks if isinstance(each, Writing)]


def said(faces, name, *values, **how):
    return " ".join(each.text for each in written(faces.front(name, *values, **how)))


def pictures(drawing):
    return [each for each in drawing.marks if isinstance(each, Picture)]


def test_columns_give_the_look_and_change_no_game(game):
    plain = load(game())
    rules = load(
        game(
            "back: back.jpg\n",
            Image={"Fox": "FOX.png", "Owl": "art\\fox.png", "Wolf": "-"},
            Color={"Fox": "Dark Red", "Owl": "1F6F8B"},
            reminder={"Fox": "Has {power} power of {life}; {other} stays."},
            Flavor_Text={"Fox": "Quick."},
        )
    )
    faces = Faces(rules)
    assert not faces.problems() and fingerprint(rules) == fingerprint(plain) and not differences(plain, rules)
    assert (faces.colour("Fox"), faces.colour("Owl")) == ("#8b0000", "#1f6f8b")
    assert faces.colour("Wolf") == faces.colour("Bear") != faces.colour("Spark")
    assert [len(pictures(faces.front(x))) for x in ("Fox", "Owl", "Wolf")] == [1, 1, 0]
    assert pictures(faces.front("Fox"))[0].pixels(1).getpixel((5, 5)) == pytest.approx((255, 128, 0), abs=3)
    assert pictures(faces.back())[0].pixels(1).getpixel((5, 5)) == pytest.approx((0, 0, 255), abs=3)
    assert "Has 2 power of 15; {other} stays. Quick." in said(faces, "Fox")
    assert "Guard (Must be attacked before anything else.)" in faces.text("Bear")
    assert not inspect(game()).warnings


def test_a_column_of_any_title_can_be_named(game):
    rules = load(
        game(
            "sheets: {file: cards.csv, columns: {art: Scan, Colour: notes}}\n",
            Scan={"Fox": "fox.png"},
            Colour={"Fox": "red"},
        )
    )
    assert {x: cell.text for x, cell in rules.cards["Fox"].face.items()} == {"art": "fox.png"}


def test_columns_and_stats_that_only_share_a_title_stay_what_they_were(game):
    rules = load(game(art={"Fox": "a fox at dusk"}, color={"Fox": "WU"}, back={"Fox": "See the rulebook"}))
    assert rules.cards["Fox"].notes == {"art": "a fox at dusk", "color": "WU", "back": "See the rulebook"}
    assert not rules.cards["Fox"].face and not face_problems(rules)
    changes = {
        "enums": {"hue": ["red", "void"]},
        "stats": {"colour": "hue"},
        "card_types": {"unit": {"optional": ["colour", "back"]}},
        "cards": {"Fox": {"colour": "red", "back": 2}, "Owl": {"colour": "void"}},
    }
    faces = Faces(overlay(rules, changes))
    assert faces.ruleset.cards["Fox"].stats.items() >= {"colour": "red", "back": 2}.items()
    assert faces.colour("Fox") == "#ff0000" and faces.colour("Owl") == faces.colour("Wolf")
    assert not faces.problems()


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("fxo.png", "did you mean 'art/fox.png'?"),
        ("../outside.png", "outside the ruleset's folder"),
        ("link.png", "outside the ruleset's folder"),
        ("{outside}", "not inside the game's folder"),
        ("https://example.com/fox.png", "not inside the game's folder"),
        ("rules.yaml", "not a PNG, JPEG, WebP or GIF"),
        ("cut.png", "it is damaged"),
        ("wide.png", "more than the limit of 40,000,000 pixels"),
        ("heavy.png", "larger than the limit of 32 MB"),
        ("#REF!", "a spreadsheet's error"),
    ],
)
def test_art_that_cannot_be_had_is_named_at_its_cell_and_left_out(game, tmp_path, cell, cause):
    outside = tmp_path / "outside.png"
    Image.effect_noise((64, 64), 50).save(outside)
    folder = game(art={"Fox": "fox.png", "Owl": cell.format(outside=outside)})
    art = folder / "art"
    (art / "link.png").symlink_to(outside)
    (art / "cut.png").write_bytes(outside.read_bytes()[:900])
    if cell == "wide.png":
        Image.new("1", (8000, 5001)).save(art / cell)
    with (art / "heavy.png").open("wb") as file:
        file.truncate(33 << 20)
    faces = Faces(load(folder))
    (problem,) = faces.problems()
    assert problem.place.cell == "H3" and cause in problem.cause
    assert not pictures(faces.front("Owl"))


def test_check_warns_of_a_misspelt_colour(game):
    (warning,) = inspect(game(colour={"Fox": "red", "Owl": "crimsen"})).warnings
    assert warning.place.cell == "H3" and "did you mean 'crimson'?" in warning.cause


def test_a_stored_ruleset_keeps_the_look_but_reads_no_file(game):
    rules = load(game(art={"Fox": "fox.png"}, colour={"Fox": "red"}))
    data = to_data(rules)
    assert str(rules.folders[0]) not in json.dumps(data)
    faces = Faces(from_data(data))
    assert faces.colour("Fox") == "#ff0000" and not pictures(faces.front("Fox")) and not faces.problems()
    data["ruleset"]["folders"] = [str(rules.folders[0])]
    with pytest.raises(ValueError, match="damaged"):
        from_data(data)


def test_a_variant_and_a_tweak_keep_the_art_of_their_game(game):
    rules = load(game(art={"Fox": "fox.png"}) / "longer").tweak(life=3)
    assert pictures(Faces(rules).front("Fox"))


def test_text_stays_text(game):
    hostile = '</text><script>"&amp;\x07</script>'
    rules = overlay(game(), {"cards": {"Fox": {"text": hostile}, "<i>'\"": {"type": "spell", "cost": 1}}})
    for name in ("Fox", "<i>'\""):
        root = ElementTree.fromstring(Faces(rules).svg(name))
        assert {each.tag.partition("}")[2] for each in root} == {"rect", "path", "text"}
        assert root.get("aria-label").startswith(name)
    assert hostile.replace("\x07", "") in "".join(ElementTree.fromstring(Faces(rules).svg("Fox")).itertext())


@pytest.mark.parametrize("text", ["Some words here. " * 100, "x" * 900, "長い文章です。" * 150, "a\n" * 25])
def test_long_text_is_all_there_and_inside_the_card(game, text):
    faces = Faces(overlay(game(), {"cards": {"Fox": {"text": text}}}))
    lines = written(faces.front("Fox"))
    assert "".join(text.split()) in "".join("".join(each.text for each in lines).split())
    assert all(x.x > 2 and x.x + x.width < WIDTH - 2 and x.size < x.y < HEIGHT - 2 for x in lines)
    assert not faces.problems()


def test_a_long_name_shrinks_and_is_not_broken_within_a_word():
    for name in ("Shieldbearer"[:count] + end for count in range(7, 13) for end in ("", "s", "ess", "man")):
        assert len(heading(Phrase(name, "bold"), Box(0, 0, 58, 21.5), 8.6, 4).lines) == 1, name


def test_text_that_no_card_could_hold_is_a_problem(game):
    faces = Faces(overlay(game(), {"cards": {"Fox": {"text": "word " * 3000}}}))
    assert "too long" in faces.problems()[0].cause and "…" in said(faces, "Fox")


def test_code_is_printed_only_where_prose_could_mislead(game):
    rules = overlay(
        game(), {"cards": {"Bear": {"effect": "Guard; on arrive: draw(1)", "text": "Guard. Draw."}}}
    )
    assert Faces(rules).text("Bear").endswith("anything else.) Draw.")
    assert Faces(rules).text("Bear").count("Guard") == 1
    tweaked = rules.tweak({"cards.Storm.effect": "cast: draw(2)", "cards.Fox.effect": "on arrive: draw(3)"})
    assert "cast: draw(2)" in Faces(tweaked, rules).text("Storm")
    assert "draw(2)" not in Faces(tweaked).text("Storm") and "draw(3)" in Faces(tweaked).text("Fox")
    assert "draw(life)" in Faces(rules.tweak({"cards.Storm.effect": "cast: draw(life)"})).text("Storm")


def test_numbers_are_as_in_play_and_quiet_ones_are_left_off(game):
    faces = Faces(overlay(game(), {"stats": {"toughness": {"quiet": True}}}))
    for small in (False, True):
        assert "77 power" in said(faces, "Fox", {"power": 77}, small=small)
        assert "toughness" not in faces.svg("Fox", small=small)


def test_a_deck_of_playing_cards_is_drawn_as_one(game):
    faces = Faces(load("crazy-eights"))
    seven = faces.front("Seven of Diamonds")
    assert [(x.text, x.turned) for x in written(seven)] == [("7", False), ("7", True)]
    assert sum(isinstance(each, Outline) for each in seven.marks) == 7 + 2
    assert faces.colour("Ace of Hearts") == faces.colour("Two of Diamonds") != faces.colour("Ace of Spades")
    assert "penalty 50" in said(faces, "Eight of Clubs")
    assert said(Faces(load("leduc")), "Queen") == "Q Q Q Queen"
    among_others = {"cards": {"Queen of Hearts": {"type": "spell", "cost": 1}, "Fox": {"corner": "F♠"}}}
    faces = Faces(overlay(game(), among_others))
    assert "Queen of Hearts" in said(faces, "Queen of Hearts") and said(faces, "Fox").startswith("F F")


@pytest.mark.parametrize("name", bundled())
def test_no_bundled_card_has_a_problem_or_shows_code(name):
    faces = Faces(load(name))
    assert not faces.problems()
    for card in faces.ruleset.cards:
        assert "{" not in faces.text(card)
        assert all(x.lettering != "code" for each in faces.contents(card).rules for x in each)


@pytest.mark.parametrize("variant", ["", "longer"])
def test_a_stored_run_is_replayed_with_its_games_art_while_the_game_is_near(game, tmp_path, variant):
    folder, out = game(rules="back: back.jpg\n"), tmp_path / "runs" / "friday"
    simulate(folder / variant, 2, bots="random", out=out, progress=False)
    assert "data:image/jpeg" in unpacked(run_page(open_run(out).replay(0)))
    folder.rename(tmp_path / "another")
    assert "data:image/jpeg" not in unpacked(run_page(open_run(out).replay(0)))
