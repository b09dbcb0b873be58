"""A bad index must not pass for a game."""

import attrs
import pytest

from tcgkit.engine import Game
from tcgkit.engine.bounds import bounds_problem


def test_sound_rules_have_no_bad_index():
    assert bounds_problem(Game("leduc")) is None


@pytest.mark.parametrize(
    ("sound", "planted", "cause"),
    [
        # The cell is inside the state, so only the length of its column shows the fault.
        ("S[KIND + card] = kind", "S[KIND + card + zone * THINGS] = kind", "is outside its column"),
        ("S[KIND + card] = kind", "S[KIND + -card] = kind", "is outside its column"),
        ("S[TURN] = 1", "S[TURN] = 2", "goes otherwise with its indices checked"),
    ],
)
def test_a_planted_fault_is_found_and_placed(sound, planted, cause):
    game = Game("leduc")
    assert sound in game.program.source
    game.program = attrs.evolve(game.program, source=game.program.source.replace(sound, planted))
    problem = str(bounds_problem(game))
    assert cause in problem and "rules.yaml" in problem
