import pytest

from tcgkit.ruleset.effects import marks, split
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


def test_marks_are_whole_keywords_and_the_first_word_of_headings():
    found = marks(Code("Guard All; Armor 2; Ward(1); [tag] act(pay(1)) if ready: draw(1); rescue.x = 1"))
    assert {"guard_all", "armor", "ward", "act"} <= found
    assert not {"guard", "tag", "draw", "rescue"} & found
