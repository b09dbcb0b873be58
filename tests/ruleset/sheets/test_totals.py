import pytest

from tcgkit.ruleset import load

TOP, BOTTOM = "Ant,1,4\nBee,2,1\nFly,4,2\n", "Moth,3,3\nWasp,5,6\n"
NAMES = ["Ant", "Bee", "Fly", "Moth", "Wasp"]


def read(game, rows, header="name,cost,power"):
    game.write("cards.csv", f"{header}\n{rows}")
    return list(game.load().cards), game.warnings()


@pytest.mark.parametrize(
    "rows",
    [
        f"{TOP}Total,7,7\n,,\n{BOTTOM}Total,8,9\n",
        f"{TOP}Subtotal,7,7\n{BOTTOM}Sub-total,8,9\nGRAND TOTAL:,15,16\n",
        f"Total,15,16\n{TOP}{BOTTOM}",
        f"Sum,7,7\n{TOP}\nSum,8,9\n{BOTTOM}",
        f"{TOP}Average,2.33,2.3\n{BOTTOM}Avg.,4,4.5\n",
        f"{TOP}{BOTTOM}합계,15,16\n平均,3,3.2\nMin,1,1\nMax,5,6\n",
        f"{TOP}{BOTTOM},15,16\n",
        f"{TOP}{BOTTOM}Total,=SUM(B2:B6),#REF!\n",
    ],
)
def test_totals_anywhere_are_left_out_and_named(plain, rows):
    assert read(plain, rows) == (NAMES, [])
    assert "without the totals at A" in str(plain.log().read)


def test_a_label_in_another_column(plain):
    rows = "".join(f"#{n},{row}\n" for n, row in enumerate((TOP + BOTTOM).split())) + "Total,5,15,16\n"
    assert read(plain, rows, "id,name,cost,power")[0] == NAMES


def test_cards_that_are_named_by_numbers(plain):
    assert read(plain, "0,0,0,easy\n1,1,1,hard\n2,2,2,average\n", "name,cost,power,level")[0] == [
        "0",
        "1",
        "2",
    ]


def test_a_variant_s_sheet_can_change_a_card_called_total(plain):
    plain.add("cards: {Total: {cost: 1}}")
    plain.write("changes.csv", "name,cost\nTotal,2\n")
    assert load(plain.variant("sheets: changes.csv")).cards["Total"].stats == {"cost": 2}


@pytest.mark.parametrize(
    ("row", "is_card"),
    [
        ("Total,14,16", False),
        ("Total insects,15,16", False),
        ("Total insects,14,16", True),
        ("Soma,3,3", True),
        ("Average Joe,3,3", True),
        ("Yhteensä,15,16", True),
    ],
)
def test_a_row_that_could_be_either_is_named(plain, row, is_card):
    name = row.split(",")[0]
    names, (warning,) = read(plain, TOP + BOTTOM + row)
    assert names == NAMES + [name] * is_card and warning.startswith(f"cards.csv:7 (cell A7): '{name}'")


@pytest.mark.parametrize(
    "row",
    [
        "Total,unit,3,3,Guard",
        "Total Eclipse,unit,9,9,",
        "Max,unit,2,2,",
        "Summoner,unit,3,3,",
        "Ox,unit,3,3,",
    ],
)
def test_cards_with_such_names_or_figures_are_cards(small, row):
    names, warnings = read(small, f"Ant,unit,1,1,\nBee,unit,2,2,\n{row}", "name,type,cost,power,effect")
    assert (names, warnings) == (["Ant", "Bee", row.split(",")[0]], [])
