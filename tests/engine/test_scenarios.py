"""A scenario that is wrong must fail, and say where."""

import pytest

from tcgkit.engine.scenarios.files import read_file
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


@pytest.mark.parametrize(("key", "side"), [("deck", "`shared:`"), ("chips", "`first:` or `second:`")])
def test_a_zone_or_a_value_outside_a_side_is_told_where_to_go(tmp_path, key, side):
    with pytest.raises(InputError, match=rf"s\.yaml:4: '{key}' goes under {side}"):
        run(tmp_path, "first: call", HEAD.replace("given: {", f"given: {{{key}: 1, "))
