import unicodedata

import pytest

from tcgkit.ruleset import decklist_text, loadout, read_decklist


def counts(deck):
    return {zone: {entry.card: entry.count for entry in entries} for zone, entries in deck.cards.items()}


@pytest.mark.parametrize(
    "text",
    [
        "3 Wolf\n1 Crab\n[extra]\n1 Kraken",
        "Main Deck (4)\n3x wolf\nCRAB\n\nExtra Deck:\nKraken x1",
        "// mine\n#main\nWolf x3 # the core\n1 x Crab\n#extra\nKraken",
        "Deck\r\nWolf\r\n2\tWolf\r\nCrab (1)\r\n0 Dire Wolf\r\nEXTRA: 1\r\n１ Kraken",
    ],
)
def test_the_same_deck(sample, tmp_path, text):
    (tmp_path / "d.txt").write_bytes(text.encode())
    deck = read_decklist(sample, tmp_path / "d.txt")
    assert counts(deck) == {"deck": {"Wolf": 3, "Crab": 1}, "extra": {"Kraken": 1}}


def test_names_that_look_like_counts_or_comments_and_hangul(game):
    names = ["100 Bats", "#12", "Mark x2", "늑대", "King's Oath"]
    game.add("\n".join(f"{name},spell,1,,rare" for name in names), "cards.csv")
    text = unicodedata.normalize("NFD", "100 Bats\n2 100 Bats\n#12\nMark x2\n2 늑대\nking’s oath")
    deck = read_decklist(game.load(), game.write("d.txt", text))
    assert counts(deck) == {"deck": dict(zip(names, [3, 1, 1, 2, 1], strict=True))}


def test_a_written_deck_reads_back(sample, tmp_path):
    (tmp_path / "d.txt").write_text(decklist_text(sample.decks["pack"]), encoding="utf-8")
    assert sample.decks["pack"].about == "Wolves and friends."
    assert read_decklist(sample, tmp_path / "d.txt") == sample.decks["pack"]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("2 Crab", "2 Crabb", "decks/pack.txt:3: unknown card 'Crabb'; did you mean 'Crab'?"),
        ("2 Crab", "-2 Crab", "decks/pack.txt:3: a count can't be negative"),
        ("[extra]", "[extr]", "decks/pack.txt:6: unknown section 'extr'; did you mean 'extra'?"),
        ("2 Crab", "1 Crab", "decks/pack.txt:1: deck 'pack': deck has 5 cards; built needs 6"),
        ("2 Crab", "2 Rebel", "decks/pack.txt:3: deck 'pack': 'Rebel' is not allowed in deck"),
        (
            "2 Crab",
            "2 Dire Wolf",
            "decks/pack.txt:3: deck 'pack': 5 cards with alias 'Fang'; built allows at most 3",
        ),
        (
            "2 Crab\n1 ",
            "3 ",
            "decks/pack.txt:3: deck 'pack': 3 cards where it.rescue; built allows at most 2",
        ),
    ],
)
def test_mistakes(game, old, new, problem):
    game.edit("decks/pack.txt", old, new)
    assert game.problem().startswith(problem)


def test_listed_decks(game):
    game.add(
        "decks:\n  pack: {about: Changed.}\n  own: {cards: {deck: [3 Wolf, 3 Crab], extra: {Kraken: 2}}}"
    )
    decks = game.load().decks
    assert (decks["pack"].about, counts(decks["pack"])["deck"]["Wolf"]) == ("Changed.", 3)
    assert counts(decks["own"]) == {"deck": {"Wolf": 3, "Crab": 3}, "extra": {"Kraken": 2}}


@pytest.mark.parametrize(
    "line",
    [
        "수달 3장",
        "수달3매",
        "수달 3枚",
        "3장 수달",
        "수달 3x",
        "수달: 3",
        "수달, 3",
        "수달\t3",
        "- 3 수달",
        "• 수달 ×3",
    ],
)
def test_a_count_stands_on_either_side(built, line):
    built.add("수달,spell,1", "cards.csv")
    assert counts(read_decklist(built.load(), built.write("d.txt", line))) == {"deck": {"수달": 3}}


def test_names_that_look_like_printings_or_headings(built):
    names = ["Ant (OLD)", "Bee MK 2", "Units", "Sideboard", "X Moth", "Ant+", "Wasp"]
    built.add("\n".join(f"{name},spell,1" for name in names), "cards.csv")
    text = "2 Ant (OLD) (HIV) 3\n2 Bee MK 2\nUnits\nSideboard\n2 X Moth\n2 Ant+ (HIV) 4\n"
    text += "1 Wasp // mine\n1 Wasp /// Nest"
    deck = read_decklist(built.load(), built.write("d.txt", text))
    assert counts(deck) == {
        "deck": dict(zip([*names, "Wasp // Nest"], [2, 2, 1, 1, 2, 2, 1, 1], strict=True))
    }


@pytest.mark.parametrize(
    "line",
    [
        "2 Bee MK 3",
        "2 Moth (OLD)",
        "2 Moth (Young)",
        "2 Moth (V2)",
        "2 Moth EX 2",
        "2 Moth+",
        "Mothh (2)",
        "Mothh: 2",
        "Mothh",
        "2 Units",
    ],
)
def test_a_card_that_is_missing_never_passes_for_a_printing_or_a_heading(built, line):
    built.add("Ant (OLD),spell,1\nBee MK 2,spell,1", "cards.csv")
    built.write("decks/d.txt", f"{line}\n6 Ant")
    assert "d.txt:1: unknown card" in built.problem()


@pytest.mark.parametrize(
    ("text", "side", "warning"),
    [
        ("6 Ant\n\n2 Bee", 2, "went to sideboard"),
        ("6 Ant\n\n4 Bee", 0, "stayed in deck"),
        ("5 Ant\n\n2 Bee", 0, None),
        ("[deck]\n6 Ant\n\n2 Bee", 0, None),
        ("6 Ant\n\n# fliers\n2 Bee", 0, None),
        ("6 Ant\n\n2 Bee\n\n1 Moth", 0, None),
        ("6 Ant\n2 Bee\nTotal: 9", 0, "this line says 9, but the list has 8 cards"),
    ],
)
def test_an_empty_line_starts_a_sideboard_only_where_it_can_be_one(built, text, side, warning):
    built.write("decks/d.txt", text)
    assert sum(counts(built.load().decks["d"]).get("sideboard", {}).values()) == side
    assert [warning in each for each in built.warnings()] == [True] * bool(warning)


def test_a_path_may_start_at_home(built, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(built.folder))
    built.write("mine.dec", "6 Ant")
    assert loadout(built.load(), "~/mine.dec").draws[0].count == 6
