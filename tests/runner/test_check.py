import random
import re
import textwrap
from pathlib import Path

import pytest

from tcgkit.outputs.rulesets import new_ruleset
from tcgkit.ruleset import InputError, load, overlay
from tcgkit.runner.check import inspect, try_out


def test_a_sound_game_has_nothing_to_report(duel):
    found, trial = inspect(duel), try_out(duel, 50)
    assert found.totals() == "3 cards, 3 playable, 0 need effects"
    assert found.warnings == trial.warnings == trial.errors == ()


def test_what_looks_unintended_is_listed(duel):
    changes = {
        "params": {"spare": 1},
        "cards": {
            "Sage": {"type": "unit", "power": 1, "text": "Draw a card.", "notes": {"Artist": "unknown"}},
            "Titan": {"type": "unit", "power": 20},
            "Spirit": {"type": "unit", "power": 30},
        },
        "verbs": {"haunt": "create('Spirit', me.field)"},
        "formats": {"built": {"sections": {"deck": {"size": 12, "allow": "it.power < 10"}}}},
    }
    found = inspect(overlay(duel, changes))
    assert (found.unimplemented, found.unplayable) == (("Sage",), ("Titan",))
    assert found.totals() == "6 cards, 4 playable, 1 needs an effect, 1 that no deck can play"
    said = "\n".join(map(str, found.warnings))
    assert all(
        words in said for words in ("parameter 'spare'", "'Artist'", "'Sage' is unimplemented", "'Titan'")
    )


def test_the_trial_finds_errors_and_caps(duel):
    (error,) = try_out(duel.tweak(divisor=0), 50).errors
    assert "rules.yaml:28: division by zero" in error
    (warning,) = try_out(duel.tweak(rounds=11), 50).warnings
    assert "capped by the turn limit (in 50 of 50" in warning
    assert re.search(r"rules\.yaml:\d+: .*raise limits\.turns, which is 20", warning)


def test_the_trial_finds_an_action_that_is_never_possible(duel):
    changes = {
        "actions": {"boast": {"when": "me.points > 100", "do": "me.points += 1"}},
        "turn": [{"step": "main", "offer": ["play", "boast"], "must": True, "at_most": 1}],
    }
    (warning,) = try_out(overlay(duel, changes), 50).warnings
    assert "'boast' was never possible" in warning


def test_the_trial_counts_every_ending(duel):
    rules = overlay(duel, {"endings": {"miracle": {"win": "me.points > 1000"}}})
    endings = try_out(rules, 50).endings()
    assert endings["miracle"] == 0 and sum(endings.values()) == 50


def test_text_that_needs_no_effect_is_not_unimplemented(duel):
    sage = {"type": "unit", "power": 1, "text": "Wise, they say.", "effect": "None"}
    assert inspect(overlay(duel, {"cards": {"Sage": sage}})).warnings == ()


@pytest.fixture
def problems(tmp_path, monkeypatch):
    """What is said of the starter game after some edits. A Storm's effect is always misspelt."""
    monkeypatch.chdir(tmp_path)
    originals = {path.as_posix(): path.read_text() for path in new_ruleset(".")}

    def after(*edits):
        texts = dict(originals)
        for file, old, new in [("cards.csv", "hit(foe.field, 3)", "hti(foe.field, 3)"), *edits]:
            assert old in texts[file]
            texts[file] = texts[file].replace(old, new, 1)
        for file, text in texts.items():
            (tmp_path / file).write_text(text)
        with pytest.raises(InputError) as caught:
            inspect(".")
        return [str(each) for each in caught.value.problems]

    return after


STORM = "cards.csv:10 (cell F10): unknown verb or function 'hti'; did you mean 'hit'?"


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("cards.csv", "Fox,unit,1", "Fox,unit,X", "'X' is not a whole number"),
        ("cards.csv", "Storm,spell,4", "Storm,spell,", "'Storm' has no cost"),
        ("cards.csv", "Owl,unit", "Owl,unti", "did you mean 'unit'"),
        ("decks/quick.txt", "4 Fox", "4 Fxo", "did you mean 'Fox'"),
        ("rules.yaml", "per: name", "per: nmae", "did you mean 'name'"),
        ("rules.yaml", "discard: {visible: all}", "discard: {start: [Fxo]}", "did you mean 'Fox'"),
        ("rules.yaml", "hand: {visible", "hand: {visibel", "did you mean 'visible'"),
        ("rules.yaml", "pay(n): {can", "pay(n): {cna", "did you mean 'can'"),
        ("rules.yaml", "    choose:", "    chose:", "did you mean 'choose'"),
        ("rules.yaml", "[summon, cast", "[sumon, cast", "did you mean 'summon'"),
        ("rules.yaml", "lose: me", "loose: me", "did you mean 'lose'"),
    ],
)
def test_a_mistake_in_a_file_and_one_in_an_effect_come_together_with_no_others(
    problems, file, old, new, cause
):
    (other,) = set(found := problems((file, old, new))) - {STORM}
    assert STORM in found and other.startswith(file) and cause in other


def test_the_rules_are_checked_without_their_sheet(problems):
    quoting = ("rules.yaml", "do: move(it, discard)", "do: create('Fox', me.hand)")
    found = problems(("cards.csv", "name,", "x,"), ("rules.yaml", "me.health <=", "me.helth <="), quoting)
    assert len(found) == 2 and "no header row" in found[0] and "did you mean 'health'" in found[1]


@pytest.mark.parametrize(("old", "new"), [("verbs:", "verb:"), ("unit: {stats", "unit: {stat")])
def test_effects_wait_for_what_they_all_depend_on(problems, old, new):
    first, last = problems(("rules.yaml", old, new))
    assert "did you mean" in first and last == "effects can't be checked until these are mended"


def test_files_are_named_with_how_they_were_read(problems, tmp_path):
    names = ("늑대", "붉은 용의 기사", "수달", "왜가리", "화염구", "부엉이")
    with (tmp_path / "cards.csv").open("a", encoding="cp949") as sheet:
        sheet.writelines(f"{name},unit,1,1,1,,\n" for name in names)
    (tmp_path / "more.csv").write_text("name,cost\nYak,2\n")
    found = inspect(".")
    rules, cards, quick, _ = map(str, found.files)
    assert (rules, Path(quick)) == ("rules.yaml: ascii", Path("decks/quick.txt: 20 in deck, ascii"))
    assert cards.startswith("cards.csv: 15 rows, cp949 (a guess: if '늑대' is garbled")
    assert str(found.warnings[0]).startswith("more.csv: this is not read")
    (tmp_path / "decks/quick.txt").write_text("20 Yak")
    with pytest.raises(InputError, match=r"(?s)unknown card 'Yak'.*warning: more.csv.*warning: cards.csv"):
        inspect(".")


def test_prose_in_the_effect_column_is_unimplemented(problems, tmp_path):
    with (tmp_path / "cards.csv").open("a") as sheet:
        sheet.write("Yak,unit,1,1,1,Eats the grass of any field,\n")
    assert inspect(".").unimplemented == ("Yak",)


def test_any_wrong_key_gives_problems_rather_than_a_crash(problems, tmp_path):
    text, chance = (tmp_path / "rules.yaml").read_text(), random.Random(1)
    for word in chance.sample(list(re.finditer(r"\w+(?=:)", text)), 30):
        assert problems(("rules.yaml", text[: word.end()], text[: word.start()] + "x"))


def test_a_runaway_loop_is_an_error_with_its_line_after_a_few_games(tmp_path):
    rules = """
    format: 1
    card_types: {stone: {}}
    game_state: {heap: 0}
    turn:
      - step: count
        do: |
          for row in range(90000):
              for column in range(90000):
                  game.heap = (game.heap + row * column % 9) % 5 if column < 9 else 0
    endings: {done: {when: turn > 1}}
    """
    (tmp_path / "rules.yaml").write_text(textwrap.dedent(rules))
    trial = try_out(load(tmp_path))
    (error,) = trial.errors
    assert re.search(r"rules\.yaml:(8|9|10): too much work .* the limit is 20,000,000", error)
    assert len(trial.run) < 50


def test_every_count_in_the_range_is_checked():
    with pytest.raises(InputError) as caught:
        inspect(overlay("leduc", {"players": [2, 4]}))
    causes = {each.cause.partition(",")[0] for each in caught.value.problems}
    assert causes == {"with 3 players: `foe` is the other of two players"}
    assert all(each.place.line for each in caught.value.problems)
