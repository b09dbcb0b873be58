import pytest

from tcgkit.ruleset import InputError
from tcgkit.ruleset.yaml.parser import parse_yaml


def test_values_mean_what_the_author_meant():
    assert parse_yaml("on: no\nn: 010\nday: 2024-01-02\nt: 1:30\nq: '3'\nb: true").plain() == {
        "on": "no", "n": 10, "day": "2024-01-02", "t": "1:30", "q": "3", "b": True,
    }  # fmt: skip


def test_anchors_and_merge_keys():
    assert parse_yaml("a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}").plain()["b"] == {"x": 1, "y": 3}


BOMB = "a0: &a0 [x]\n" + "".join(f"a{i + 1}: &a{i + 1} [{f'*a{i}, ' * 10}]\n" for i in range(9))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("a:\n\tb: 1", 2, "tab"),
        ("a: 1\nb: 2\na: 3", 3, "duplicate key 'a'; it is also on line 1"),
        ("a: 1\neffect: on hit: draw(1)", 2, "in quotes"),
        ("a: [1, 2\nb: 3\nc: 4", 1, "starts on this line"),
        ("a: !!python/name:os.getcwd ''", 1, "tags"),
        ("a: &a [*a]", 1, "alias"),
        ("a: 1\n---\nb: 2", 3, "one YAML document"),
        ("a: 1\nb: \x07", 2, "control character"),
        pytest.param("a: " + "[" * 200, 1, "limit of 32 levels", id="nesting"),
        pytest.param("a: &a 1\nb: [" + "*a, " * 1001 + "]", 2, "limit of 1,000 aliases", id="aliases"),
        pytest.param(BOMB, 6, "limit of 200,000 values", id="expansion"),
    ],
)
def test_refusals_have_a_line(text, line, cause):
    with pytest.raises(InputError) as caught:
        parse_yaml(text)
    (problem,) = caught.value.problems
    assert problem.place.line == line
    assert cause in problem.cause
