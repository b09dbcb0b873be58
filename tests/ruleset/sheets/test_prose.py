import pytest

from tcgkit.ruleset import bundled
from tcgkit.ruleset.loader import read
from tcgkit.ruleset.problems import Log


@pytest.mark.parametrize(
    "text",
    ["Leap over a wall", "When this lands, draw a card.", "On play: heal 2.", "カードを1枚引く。", "# to do"],
)
def test_prose_in_the_effect_column_is_the_card_s_text(plain, text):
    plain.add("keywords: [guard]")
    plain.write("cards.csv", f'Name,Cost,Effect\nAnt,1,"{text}"\nBee,1,Guard\n')
    ant, bee = plain.load().cards.values()
    assert (ant.effect, ant.text, bee.effect.text) == (None, text, "Guard")
    (warning,) = plain.warnings()
    assert "(cell C2)" in warning and "`columns: {text: Effect}`" in warning


@pytest.mark.parametrize(
    "text",
    [
        "Gaurd",
        "Guard.",
        "Guard, Gaurd, Can not block",
        "Can not blok",
        "Can not block; Guard",
        "on appear draw(1)",
        "on appear: pass",
        "Armor 2",
    ],
)
def test_a_slip_in_an_effect_is_left_for_the_compiler_to_name(plain, text):
    plain.add("keywords: [guard, can_not_block]")
    plain.write("cards.csv", f'name,cost,effect\nAnt,1,"{text}"\n')
    assert plain.load().cards["Ant"].effect.text == text


def test_no_effect_of_a_bundled_card_is_taken_for_prose():
    for game in bundled():
        log = Log()
        assert read(game, log) and log.warnings == []
