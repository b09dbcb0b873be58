"""A game is the same whatever was dealt before it with the same records."""

import pytest

from tcgkit.compiler.runtime import cells

ZONES = {
    "hand": {"visible": "owner", "start": ["Wren", "2 Crow"]},
    "yard": {"shared": True, "start": ["Stork"]},
}
EFFECT = (
    "shuffle(me.hand); game.answer = choose(me.hand).size; move(top(me.hand), me.pile); remove(top(yard))"
)


@pytest.mark.parametrize(("start", "is_kept"), [("it.size", 1), ("random(range(9))", 0)])
def test_a_deal_is_kept_only_if_it_leaves_nothing_to_chance(tiny, start, is_kept):
    game = tiny(EFFECT, zones=ZONES, card_state={"fed": {"type": "number", "start": start, "keep": True}})
    at, deal_table = game.program.at, game.functions["deal_table"]
    assert game.records[at("DEALT_KEPT")] == is_kept

    def table():
        return (
            game.cells[cells.STATUS : cells.OPTIONS],
            game.cells[at("CLEARED") : at("CLEARED") + at("CLEARED_SIZE")],
            game.records[: at("SORT_KEYS")],
        )

    deal_table(5, 6)
    after_a_game = table()
    game.functions["deal_afresh"](5, 6)
    assert after_a_game == table()


def test_a_kept_deal_is_not_used_for_other_loadouts(tiny):
    game = tiny("game.answer = 1")
    assert game.functions["is_deal_kept"]()
    game.cells[cells.BROUGHT + 1] = 1
    assert not game.functions["is_deal_kept"]()
