"""State starts after what it reads."""

import pytest


@pytest.mark.parametrize(
    "sections",
    [
        {"player_state": {"x": {"start": "top(it.hand).size"}}},
        {"player_state": {"x": {"start": "36 // len(it.hand)"}}},
        {"player_state": {"x": {"start": 9, "max": "10 * len(it.hand)"}}},
        {"player_state": {"y": {"start": 9}, "x": {"start": "it.foe.y"}}},
        {"player_state": {"x": {"start": "top(it.hand).fed"}}, "card_state": {"fed": {"start": "it.size"}}},
        {
            "player_state": {"y": {"start": "len(it.hand)"}, "x": {"start": "first(it.hand).fed"}},
            "card_state": {"fed": {"type": "number", "start": "me.y + 5"}},
        },
    ],
)
def test_a_start_reads_dealt_cards_and_other_state(tiny, sections):
    assert tiny("game.answer = me.x", **sections).answer == 9
