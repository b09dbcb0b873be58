import openpyxl
import pytest

from tests.ruleset.sheets.samples import CARDS, ROWS, cards, ods, rewrite, xlsx

MERGED = [
    ["name", "type", "cost", "power"],
    ["Ant", "unit", 2, 1],
    ["Bee", None, None, 3],
    ["Moth", "unit", 4],
]
SPANS = (
    '<table:table-cell table:number-rows-spanned="{}" table:number-columns-spanned="{}" '
    'office:value-type="string"><text:p>{}</text:p></table:table-cell>'
)
COVERED = "<table:covered-table-cell/>"
FORMULA = '<table:table-cell table:formula="of:=[.Z9]"'


def stats(game):
    return {name: tuple(card.stats.values()) for name, card in game.load().cards.items()}


def test_a_merged_cell_is_in_each_row_and_a_number_in_each_column(small):
    xlsx(small.folder / "cards.xlsx", {"Cards": MERGED}, merged=["B2:B3", "C2:C3", "C4:D4"])
    assert stats(small) == {"Ant": (2, 1), "Bee": (2, 3), "Moth": (4, 4)}


def test_merged_cells_in_an_ods_file(small):
    rows = [
        MERGED[0],
        ["Ant", SPANS.format(2, 1, "unit"), SPANS.format(2, 1, 2), 1],
        ["Bee", COVERED, COVERED, 3],
        [SPANS.format(1, 4, "Rare ones"), COVERED, COVERED, COVERED],
        ["Moth", "unit", SPANS.format(1, 2, 4), COVERED],
    ]
    ods(small.folder / "cards.ods", {"Cards": rows})
    assert stats(small) == {"Ant": (2, 1), "Bee": (2, 3), "Moth": (4, 4)}


def test_merged_titles_bands_and_tall_rows_are_no_cards(small):
    rows = [["My game"], ROWS[0], ["Creatures"], ROWS[1], [], [], ROWS[2]]
    xlsx(small.folder / "cards.xlsx", {"Cards": rows}, merged=["A1:E1", "A3:E3", "A4:A5", "B4:B6"])
    assert cards(small) == CARDS and small.warnings() == []


@pytest.mark.parametrize("cost", [3.0000000000000004, 2.9999999999999996])
def test_a_formula_s_rounding_error_is_not_seen(small, cost):
    ods(small.folder / "cards.ods", {"Cards": [ROWS[0], ["Wolf", "unit", cost, 2, "Guard"], ROWS[2]]})
    assert cards(small) == CARDS


def test_a_hidden_tab_is_read_only_when_it_is_named(small):
    xlsx(small.folder / "cards.xlsx", {"Backup": ROWS[:2], "Cards": ROWS}, hidden=["Backup"])
    assert cards(small) == CARDS
    small.add("sheets: {file: cards.xlsx, tab: Backup}")
    assert list(cards(small)) == ["Wolf"]


def test_a_hidden_tab_of_an_ods_file(small):
    file = small.folder / "cards.ods"
    ods(file, {"Backup": ROWS[:2], "Cards": ROWS})
    style = (
        '<office:automatic-styles><style:style xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0" '
        'style:name="away" style:family="table"><style:table-properties table:display="false"/>'
        "</style:style></office:automatic-styles>"
    )
    rewrite(file, "<office:body>", f"{style}<office:body>")
    rewrite(file, 'table:name="Backup"', 'table:name="Backup" table:style-name="away"')
    assert cards(small) == CARDS


def test_a_chart_s_tab_and_scratch_at_the_far_edge_change_nothing(small):
    xlsx(small.folder / "cards.xlsx", {"Cards": ROWS})
    book = openpyxl.load_workbook(small.folder / "cards.xlsx")
    book["Cards"]["XFD900"] = "scratch"
    book.create_chartsheet("Curve").add_chart(openpyxl.chart.BarChart())
    book.save(small.folder / "cards.xlsx")
    assert cards(small) == CARDS


@pytest.mark.parametrize(
    ("stored", "problem"),
    [
        ('<c r="E2"><f>Z9</f><v/></c>', "has no stored result"),
        ('<c r="E2"><f>Z9</f></c>', "has no stored result"),
        (
            '<c r="E2"><f>Z9</f><v>0</v></c>',
            "has no stored result",
        ),  # in a workbook that asks to be calculated
        ('<c t="e" r="E2" s="0"><f>Z9</f><v>#NAME?</v></c>', "'#NAME?' is a spreadsheet's error"),
    ],
)
def test_a_formula_without_a_value_is_never_a_blank(small, stored, problem):
    xlsx(small.folder / "cards.xlsx", {"Cards": ROWS})
    rewrite(small.folder / "cards.xlsx", '<c r="E2".*?</c>', stored)
    assert (
        small.problem().startswith("cards.xlsx (cell Cards!E2): effect of 'Wolf'")
        and problem in small.problem()
    )


def test_stored_results_of_formulas_are_read(small):
    file = small.folder / "cards.xlsx"
    xlsx(file, {"Cards": ROWS})
    rewrite(file, ' fullCalcOnLoad="1"', "")
    rewrite(file, '<c r="D2".*?</c>', '<c r="D2"><f>1-1</f><v>0</v></c>')
    rewrite(file, '<c r="E2".*?</c>', '<c r="E2" t="str"><f>""</f><v></v></c>')
    assert cards(small)["Wolf"] == ("unit", {"cost": 3, "power": 0}, None)


@pytest.mark.parametrize(
    ("cell", "problem"),
    [
        (
            f'{FORMULA} office:value-type="string" office:string-value="" calcext:value-type="error">'
            "<text:p>#REF!</text:p></table:table-cell>",
            "'#REF!' is a spreadsheet's error",
        ),
        (
            f'{FORMULA} office:value-type="float" office:value="0">'
            "<text:p>Err:502</text:p></table:table-cell>",
            "'Err:502' is a spreadsheet's error",
        ),
        (f"{FORMULA}/>", "has no stored result"),
    ],
)
def test_an_ods_error_is_never_a_blank_or_zero(plain, cell, problem):
    ods(plain.folder / "cards.ods", {"Cards": [["name", "cost", "power"], ["Ant", 1, cell]]})
    assert (
        plain.problem().startswith("cards.ods (cell Cards!C2): power of 'Ant'") and problem in plain.problem()
    )
