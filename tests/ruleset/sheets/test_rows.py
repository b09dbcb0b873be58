import datetime
import unicodedata

import openpyxl
import pytest

from tests.ruleset.sheets.samples import CARDS, CLEAN, ROWS, cards, ods, xlsx


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace(",", ", "),
        "My game, third draft\n\n" + CLEAN.replace("\n", "\n,,,,\n\n"),
        CLEAN.replace("1,,", "1").replace("Guard", "Guard,,,,,,,,sum: 4") + ",,,,,,,,,scratch\n",
        CLEAN.replace("name,type,cost", " Card Name ,TYPE,Cost ").replace("unit", "Unit"),
        CLEAN.replace("name,type", "이름,종류").replace("effect", "効果"),
        CLEAN + CLEAN,
        CLEAN + "Total,,4,2,\n",
        *(
            CLEAN.replace("3", three)
            for three in (
                "3.0",
                " 3 ",
                "３",
                "+3",
                "3.00E+00",
                "3.0000000000000004",
                "2.9999999999999996",
                '"3,0"',
            )
        ),
        *(CLEAN.replace("1,,", f"1,{blank},{blank}") for blank in (*"-~ ", "n/a", "N/A")),
    ],
)
def test_the_same_cards(small, text):
    small.write("cards.csv", text)
    assert cards(small) == CARDS


@pytest.mark.parametrize("write", [xlsx, ods])
def test_workbooks_and_their_tabs(small, write):
    file = f"cards.{write.__name__}"
    write(small.folder / file, {"Read me": [["Hello"]], "Set 1": [["A title"], *ROWS]})
    assert cards(small) == CARDS
    write(small.folder / file, {"Old": ROWS[:2], "Set 1": ROWS})
    assert "several tabs hold cards (Old, Set 1)" in small.problem()
    small.add(f"sheets: [{{file: {file}, tab: Set 2}}]")
    assert "did you mean 'Set 1'?" in small.problem()
    small.edit("rules.yaml", "Set 2", "set 1")
    assert cards(small) == CARDS


@pytest.mark.parametrize("columns", ["{cost: 비용, name: Who}", "{비용: cost, Who: name}"])
def test_a_columns_map(small, columns):
    small.write("cards.csv", CLEAN.replace("cost", "비용").replace("name", "Who"))
    small.add(f"sheets: [{{file: cards.csv, columns: {columns}}}]")
    assert cards(small) == CARDS


def test_an_id_first_is_a_note_and_unused_columns_may_repeat(small):
    small.write("cards.csv", "ID,name,type,cost,art,art\n#12,Bolt,spell,1,a,b\n")
    assert small.load().cards["Bolt"].notes == {"ID": "#12", "art": "a", "art (6)": "b"}


@pytest.mark.parametrize(
    "value", ["X", "*", "1d6", "#VALUE!", "2024-03-01", "3/4", "1.5", "1.000", "", "-", "9" * 12]
)
def test_a_needed_stat_is_never_zero(small, value):
    small.write("cards.csv", CLEAN.replace("3", value))
    assert small.problem().startswith("cards.csv:2 (cell C2): ")


@pytest.mark.parametrize(
    ("value", "shown"), [(datetime.date(2024, 3, 1), "2024-03-01"), ("#VALUE!", "#VALUE!")]
)
def test_dates_and_errors_in_a_workbook(small, value, shown):
    xlsx(small.folder / "cards.xlsx", {"Cards": [[], [None, *ROWS[0]], [None, "Bolt", "spell", value]]})
    assert small.problem().startswith(f"cards.xlsx (cell Cards!D3): cost of 'Bolt': '{shown}")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (CLEAN.replace("power", "powr"), "(cell D1): unknown column 'powr'; did you mean 'power'?"),
        (CLEAN.replace("effect", "efect"), "did you mean 'effect'?"),
        (CLEAN.replace("power", "might"), "the sheet has no column 'power'"),
        (CLEAN.replace("spell", "spel"), "(cell B3): unknown card type 'spel'; did you mean 'spell'?"),
        (CLEAN.replace("1,,", "1,4,"), "(cell D3): 'Bolt' is a spell, which has no power"),
        (
            CLEAN + "wolf,spell,1",
            "4 (cell A4): two different cards are named 'wolf'; the other is at cards.csv:2",
        ),
        (CLEAN + ",spell,1", "(cell A4): this row has values but no name"),
        (CLEAN.replace("Guard", "hit(a, b)"), "(cell F2): this row has more cells than the header"),
        (CLEAN.replace("Guard", '"Guard'), "cards.csv:2: a quoted cell"),
        ("a,b\n1,2", "no header row"),
        (b"PK\x03\x04 cut short", "can't read this workbook"),
    ],
)
def test_mistakes(small, text, problem):
    small.write("cards.csv", text)
    assert problem in small.problem()


def test_several_lines_curly_quotes_and_prose(small):
    small.write(
        "cards.csv", 'name,type,cost,effect,text\nA,spell,1,"act:\r\n  make(“B”)",\nB,spell,1,,"Win\nnow."\n'
    )
    first, second = small.load().cards.values()
    assert first.effect.text == 'act:\n  make("B")'
    assert (second.effect, second.text, str(second.place)) == (None, "Win\nnow.", "cards.csv:4 (cell A3)")


@pytest.mark.parametrize("name", ["<script>", "=SUM(A1)", "#12", "007", "늑대"])
def test_names_stay_text(small, name):
    small.write("cards.csv", CLEAN.replace("Wolf", unicodedata.normalize("NFD", name)))
    assert name in small.load().cards


@pytest.mark.parametrize("cell", ["Beast/Sea Folk", "beast; sea-folk", "BEAST|sea_folk"])
def test_many_values(game, cell):
    game.edit("cards.csv", "beast, sea_folk", cell)
    assert game.load().cards["Dire Wolf"].stats["tribes"] == ("beast", "sea_folk")


def test_five_thousand_cards_load(small):
    small.write("cards.csv", "name,cost\n" + "".join(f"Card {i},{i}\n" for i in range(5000)))
    small.add("sheets: {file: cards.csv, type: spell}")
    assert [card.stats["cost"] for card in small.load().cards.values()] == list(range(5000))


def test_too_many_cards_or_problems(small, monkeypatch):
    small.write("cards.csv", "name,type,cost\n" + "".join(f"Card {i},spell,X\n" for i in range(500)))
    assert sum("stopped after 200 problems" in problem for problem in small.problems()) == 1
    monkeypatch.setattr("tcgkit.ruleset.written_cards.MAX_CARDS", 1)
    small.write("cards.csv", CLEAN)
    assert "limit of 1 cards" in small.problem()


def test_a_workbook_that_spans_too_much_is_refused(small):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["ZZ9000"] = "name", "stray"
    book.save(small.folder / "cards.xlsx")
    assert "limit of 5,000,000 cells" in small.problem()


@pytest.mark.parametrize(
    ("file", "content", "problem"),
    [
        ("cards.csv", "name,type,cost\n,,\n", "cards.csv:1 (cell A1): there are no cards under this header"),
        ("cards.csv", "", "cards.csv: the sheet is empty"),
        ("rules.yaml", "# To do.\n", "there are no rules here"),
    ],
)
def test_an_empty_file_is_one_problem(game, file, content, problem):
    game.write(file, content)
    assert problem in game.problem()


@pytest.mark.parametrize(
    "error", ["#NAME?", "#REF!", "#N/A", "#DIV/0!", "#WERT!", "#¿NOMBRE?", "#ЗНАЧ!", "Err:502", "####"]
)
@pytest.mark.parametrize(("column", "old"), [("A", "Wolf"), ("B", "unit"), ("D", "2"), ("E", "Guard")])
def test_an_error_in_any_used_cell_is_named(small, error, column, old):
    small.write("cards.csv", CLEAN.replace(old, error))
    assert small.problem().startswith(f"cards.csv:2 (cell {column}2): ")
    assert f"'{error}' is a spreadsheet's error" in small.problem()


def test_an_error_in_a_note_changes_nothing(small):
    small.write("cards.csv", "name,type,cost,price\nBolt,spell,1,#REF!\n")
    assert small.load().cards["Bolt"].stats == {"cost": 1}


def test_unfinished_rows_can_be_left_out_as_the_error_says(small):
    small.write("cards.csv", CLEAN + "Imp,unit,X,1\n,unit,2,2\nOgre,unit,4\nElf,unit,#REF!,1\n")
    first, *others = small.problems()
    assert len(others) == 3 and not any("unfinished" in each for each in others)
    small.add(first.split("`")[1])
    assert cards(small) == CARDS
    assert [each.split()[0] for each in small.warnings()] == [f"cards.csv:{line}" for line in (4, 5, 6, 7)]
    small.edit("cards.csv", "power", "might")
    assert "no column 'power'" in small.problems()[0]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1 500", "2'000", "3\u202f000"], [1500, 2000, 3000]),
        (["1,500", "800", "-2,000"], [1500, 800, -2000]),
        (["1.000", "2.500.000"], [1000, 2_500_000]),
        (["1,500", "2,000"], None),
        (["1.125", "2"], None),
    ],
)
def test_thousands_are_read_where_the_column_leaves_no_doubt(plain, cells, values):
    plain.write("cards.csv", "name;cost\n" + "".join(f"Card {n};{cell}\n" for n, cell in enumerate(cells)))
    if values:
        assert [card.stats["cost"] for card in plain.load().cards.values()] == values
    else:
        assert "(cell B2)" in plain.problems()[0] and "thousands separator" in plain.problems()[0]


def test_a_row_of_units_belongs_to_the_header(small):
    small.write("cards.csv", CLEAN.replace("effect\n", "effect\n,,(mana),0 to 9,\n"))
    assert cards(small) == CARDS and small.warnings()[0].startswith("cards.csv:2 ")


def test_rows_are_skipped_by_name(small):
    small.write("cards.csv", CLEAN.replace("Bolt,", "SPELLS,,,,\nBolt,"))
    small.add("sheets: {file: cards.csv, skip: [Spells]}")
    assert cards(small) == CARDS
    small.edit("rules.yaml", "[Spells]", "[Spells, Wolv]")
    assert "nothing to skip: unknown row 'Wolv'; did you mean 'Wolf'?" in small.problem()


def test_repeated_rows_are_one_card_and_are_named(small):
    small.write("cards.csv", CLEAN + "Bolt,spell,1\n" * 2)
    (warning,) = small.warnings()
    assert cards(small) == CARDS and "'Bolt' (3 times)" in warning and "count: it.copies" in warning
