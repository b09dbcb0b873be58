import pytest

from tcgkit.ruleset import InputError, cardtext
from tcgkit.ruleset.model import Code
from tcgkit.ruleset.problems import Place
from tcgkit.ruleset.syntax import parse


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("draw 1", "a call has brackets"),
        ("it.guard && it.cost > 1", "`and`, `or` and `not`"),
        ("!it.guard", "`and`, `or` and `not`"),
        ("shuffle(deck) draw(1)", "put `;` between effects"),
        ("len(deck) and any(hand) != 1 +", "invalid syntax"),
        ("if ready", "expected ':'"),
    ],
)
def test_a_line_that_is_no_python_says_what_it_lacks(text, advice):
    with pytest.raises(InputError) as caught:
        parse(Code(text, Place()))
    assert advice in str(caught.value)


def test_a_trigger_that_starts_as_cards_do_is_not_taken_for_while(sample):
    with pytest.raises(InputError, match="a trigger starts with `on <event>:`"):
        cardtext.read(sample, Code("When appear: draw(1)", Place()))
