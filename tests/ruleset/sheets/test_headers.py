import pytest

from tests.ruleset.sheets.samples import CARDS, CLEAN, cards


@pytest.mark.parametrize(
    ("stat", "title"),
    [
        ("fly_speed", "FlySpeed"),
        ("fly_speed", '"Fly\nspeed:"'),
        ("flyspeed", "Fly Speed"),
        ("def_", "DEF"),
        ("cost", "コスト"),
    ],
)
def test_a_title_matches_its_stat(small, stat, title):
    small.write("rules.yaml", f"format: 1\ncard_types: {{unit: {{optional: [{stat}]}}}}")
    small.write("cards.csv", f"Name,{title}\nAnt,4\n")
    assert small.load().cards["Ant"].stats == {stat: 4}


@pytest.mark.parametrize(
    "rows", ["Ant,1,,Ant,1\nBee,2,,Bee,2", "Ant,1,,,\nBee,2,,Bee,", "Ant,,,,1\nBee,2,,,2"]
)
def test_two_columns_that_agree_are_one(plain, rows):
    plain.write("cards.csv", "Name,Cost,,Name,Cost\n" + rows)
    assert {name: card.stats["cost"] for name, card in plain.load().cards.items()} == {"Ant": 1, "Bee": 2}


def test_of_two_columns_that_differ_one_is_picked_by_its_letter(plain):
    plain.write("cards.csv", "A title\nName,Cost,Cost\nAnt,1,5\n")
    assert "(cell C2): two columns give 'cost'; the other is at B2" in plain.problem()
    assert "`columns: {cost: column B}`" in plain.problem()
    plain.add("sheets: {file: cards.csv, columns: {cost: column C}}")
    ant = plain.load().cards["Ant"]
    assert (ant.stats, ant.notes) == ({"cost": 5}, {"Cost": "1"})
    plain.edit("rules.yaml", "column C", "column F")
    assert "ends before column F" in "".join(plain.problems())


def test_a_type_column_of_elements_is_a_note_or_a_stat(plain):
    plain.write("cards.csv", "name,cost,Type\nAnt,1,earth\nBee,2,air\n")
    assert [(x.type, x.notes) for x in plain.load().cards.values()] == [
        ("unit", {"Type": x}) for x in ("earth", "air")
    ]
    plain.edit("rules.yaml", "[power]", "[element]")
    plain.add("stats: {element: text}\nsheets: {file: cards.csv, columns: {element: Type}}")
    assert plain.load().cards["Bee"].stats == {"cost": 2, "element": "air"}


def test_a_column_that_names_the_type_once_is_of_types(plain):
    plain.write("cards.csv", "name,cost,Type\nAnt,1,unit\nBolt,2,spell\n")
    assert "(cell C3): unknown card type 'spell'" in plain.problem()


def test_a_translation_gives_way_to_the_title_itself(small):
    small.write("cards.csv", CLEAN.replace("effect", "effect,비용").replace("Guard", "Guard,9"))
    assert cards(small) == CARDS
