"""A scenario that is wrong must fail, and say where."""

import pytest

from tcgkit.engine.scenarios.files import read_file, read_scenarios
from tcgkit.ruleset import InputError, load

HEAD = """format: 1
scenarios:
  - name: one
    given: {first: {hand: [Jack]}, second: {hand: [King]}, shared: {deck: [Queen]}}
    script:
      - """


def run(tmp_path, line, head=HEAD):
    (tmp_path / "s.yaml").write_text(head + line)
    return read_file(load("leduc"), tmp_path / "s.yaml")[0].run()


def test_a_game_s_scenarios_are_found_in_any_case(tmp_path):
    (tmp_path / "rules.yaml").write_text("extends: leduc")
    (tmp_path / "Scenarios").mkdir()
    (tmp_path / "Scenarios" / "One.YAML").write_text(HEAD + "first: bet")
    assert [each.name for each in read_scenarios(tmp_path)] == ["one"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("expect: {first: {chips: 2}}", "expected first's chips to be 2, but it is 1"),
        ("expect: {first: {hand: [King]}}", "but it is ['Jack']"),
        ("expect: {winner: first}", "but it is none"),
        ("not_offered: {first: bet}", "'bet' is offered to first"),
        ("offered: {first: fold}", "'fold' is not offered"),
        ("second: call", "first has to choose among: call; bet"),
        ("{first: bet, second: fold > call}", "before the game ended (fold, in turn 1), and had no choice"),
        ("chance: Jack", "chance never had to give"),
    ],
)
def test_a_failure_names_its_line(tmp_path, line, cause):
    failure = run(tmp_path, line).failure
    assert "s.yaml:6: " in failure and cause in failure


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("not_offered: {first: flod}", "did you mean 'fold'"),
        ("expect: {first: {chps: 1}}", "did you mean 'chips'"),
        ("expect: {first: {hand: [Jakc]}}", "did you mean 'Jack'"),
        ("expect: {}", "expects nothing"),
        ("until: flopp", "did you mean 'flop'"),
        ("frist: call", "did you mean 'first'"),
    ],
)
def test_a_mistake_is_bad_input_rather_than_a_pass(tmp_path, line, cause):
    with pytest.raises(InputError, match=rf"s\.yaml:6: .*{cause}"):
        run(tmp_path, line)


def test_a_newer_format_is_refused(tmp_path):
    with pytest.raises(InputError, match="format: 1"):
        run(tmp_path, "first: call", HEAD.replace("format: 1", "format: 2"))


@pytest.mark.parametrize(("key", "side"), [("deck", "`shared:`"), ("chips", "a seat, such as `first:`")])
def test_a_zone_or_a_value_outside_a_side_is_told_where_to_go(tmp_path, key, side):
    with pytest.raises(InputError, match=rf"s\.yaml:4: '{key}' goes under {side}"):
        run(tmp_path, "first: call", HEAD.replace("given: {", f"given: {{{key}: 1, "))


@pytest.mark.parametrize(
    "line",
    [
        "{}",
        "first: []",
        "chance: []",
        "until: {}",
        "offered: {}",
        "not_offered: {first: []}",
        "not_offered: {first: }",
        "expect: {first: {}}",
        "expect_now: {cards: {}}",
        "expect: {cards: {Jack: {}}}",
    ],
)
def test_an_empty_line_is_a_mistake(tmp_path, line):
    with pytest.raises(InputError, match=r"s\.yaml:6: .*expects nothing"):
        run(tmp_path, line)


QUIET_START = """
format: 1
zones: {hand: {visible: owner}, pile: {}}
card_types: {coin: {}}
cards: {Penny: {}, Button: {}}
actions: {spend: {choose: {card: 'me.hand.where(it.name == "Penny")'}, do: "move(card, pile)"}}
turn: [{step: wake}, {step: stretch}, {step: market, offer: spend}, {step: sleep}]
endings: {dusk: {when: turn > 1}}
"""


def run_quiet_start(tmp_path, script):
    (tmp_path / "rules.yaml").write_text(QUIET_START)
    head = "format: 1\nscenarios:\n  - name: one\n    given: {first: {hand: [Penny, Button]}}\n"
    (tmp_path / "s.yaml").write_text(f"{head}    script: {script}")
    return read_file(load(tmp_path), tmp_path / "s.yaml")[0].run().failure


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("[not_offered: {first: spend Penny}]", "'spend Penny' is offered to first"),
        ("[until: sleep, not_offered: {first: spend Button}]", "this checks nothing"),
        ("[until: over, not_offered: {first: spend Penny}]", "this checks nothing"),
    ],
)
def test_not_offered_looks_past_steps_without_choices(tmp_path, script, cause):
    assert cause in run_quiet_start(tmp_path, script)


def test_looking_ahead_leaves_the_script_where_it_was(tmp_path):
    script = (
        "[not_offered: {first: spend Button}, expect_now: {step: stretch}, offered: {first: spend Penny}]"
    )
    assert run_quiet_start(tmp_path, script) is None


@pytest.mark.parametrize("option", ["spend second", "spend 3", "pile", "spend Penny > second"])
def test_an_option_that_the_action_could_never_have_is_a_mistake(tmp_path, option):
    with pytest.raises(InputError, match=r"s\.yaml:5: "):
        run_quiet_start(tmp_path, f"[not_offered: {{first: {option}}}]")


def test_a_removed_cards_label_never_means_a_new_card(tmp_path):
    melting = QUIET_START.replace("move(card, pile)", "remove(card)")
    (tmp_path / "rules.yaml").write_text(
        melting.replace("{step: sleep}", "{step: sleep, do: \"create('Button', pile)\"}")
    )
    (tmp_path / "s.yaml").write_text(
        """
format: 1
scenarios:
  - name: one
    given: {first: {hand: [{card: Penny, as: melted}]}}
    script: [first: spend melted, until: over, expect: {first: {pile: 1}, cards: {melted: {zone: none}}}]
"""
    )
    assert read_file(load(tmp_path), tmp_path / "s.yaml")[0].run().failure is None


def test_a_position_with_too_many_cards_says_how_many_fit_and_how_to_make_room(tmp_path):
    crowded = HEAD.replace("[Queen]", "[40 Queen]")
    with pytest.raises(InputError, match=r"s\.yaml:4: .*more than the \d+ cards.*`start`") as raised:
        run(tmp_path, "first: bet", crowded)
    assert "tokens" not in str(raised.value)
    roomy = crowded.replace("scenarios:", "with: {zones: {deck: {start: [42 Queen]}}}\nscenarios:")
    assert run(tmp_path, "expect: {shared: {deck: 40}}", roomy).failure is None
