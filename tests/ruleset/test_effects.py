import pytest

from tcgkit.ruleset.effects import numbers, split
from tcgkit.ruleset.model import Code
from tcgkit.ruleset.problems import Place


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("Guard; Armor 2;", [("Guard", 1), ("Armor 2", 1)]),
        ("Guard\n\non hit: a(); b()", [("Guard", 1), ("on hit: a()", 3), ("b()", 3)]),
        ("on hit:\n  a(); b()\n\n  c()\nGuard", [("on hit:\n  a(); b()\n\n  c()", 1), ("Guard", 5)]),
        ("act: f(1,\n2); g()", [("act: f(1,\n2)", 1), ("g()", 2)]),
        ("act: make(“A; B”)", [('act: make("A; B")', 1)]),
        ("# it's a note; really\nGuard", [("Guard", 2)]),
    ],
)
def test_pieces_and_their_lines(text, pieces):
    assert [(piece.text, piece.place.line) for piece in split(Code(text, Place("f", 1)))] == pieces


def test_numbers_in_names_quotes_and_comments_are_only_words():
    text = 'Armor 2; act: make("Unit 7", v2, 31)  # was 30'
    assert [text[start:end] for start, end in numbers(text)] == ["2", "31"]
