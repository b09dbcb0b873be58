import unicodedata
from pathlib import PureWindowsPath

from tcgkit.ruleset import load
from tcgkit.ruleset.sources import listing


def test_files_are_in_one_order_on_every_machine():
    class Folder:
        def iterdir(self):
            names = (
                "quick.txt",
                "Zoo.txt",
                unicodedata.normalize("NFD", "élan.txt"),
                "fox.txt",
                ".DS_Store",
                "~$a.xlsx",
            )
            return map(PureWindowsPath, names)

    assert [path.name[:2] for path in listing(Folder())] == ["Zo", "fo", "qu", "e\u0301"]


def test_a_file_is_found_in_any_case_and_read_once(built):
    built.write(unicodedata.normalize("NFD", "Decks/Été.TXT"), "6 Ant")
    built.write("Decks/quick.txt", "6 Bee")
    built.add("decks: {summer: decks\\été.txt}\nsheets: [./Cards.CSV]")
    assert list(built.load().decks) == ["summer", "quick"]
    assert built.warnings() == []


def test_decks_of_every_kind_are_read_without_being_listed(built):
    for name in ("a.dec", "b.mwDeck", "c.csv", "d.txt"):
        built.write(f"decks/{name}", "6 Ant")
    built.write("decks/d.dec", "6 Bee")
    decks = built.load().decks
    assert {name: deck.cards["deck"][0].card for name, deck in decks.items()} == dict.fromkeys("abcd", "Ant")
    (warning,) = built.warnings()
    assert "d.dec: this is not read" in warning


def test_a_listed_sheet_among_the_decks_is_no_deck(built):
    built.write("decks/red.csv", "name,type,cost\nBolt,spell,1")
    built.add("sheets: decks/red.csv")
    assert "Bolt" in built.load().cards and not built.load().decks


def test_the_rules_and_their_variants_are_found_in_any_case(game):
    before = game.load()
    for old, new in [("rules.yaml", "Rules.YAML"), ("variants/long.yaml", "variants/long.YML")]:
        (game.folder / old).rename(game.folder / new)
    (game.folder / "variants").rename(game.folder / "Variants")
    after = game.load()
    assert (after.name, list(after.cards), list(after.decks)) == ("sample", list(before.cards), ["pack"])
    assert load(game.folder / "long").name == "sample/long"
