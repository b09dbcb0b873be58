"""A game is the same whatever was dealt before it with the same records."""

from tcgkit.compiler.runtime import cells
from tcgkit.engine import Game
from tcgkit.ruleset import Loadout
from tcgkit.ruleset.model import Draw

FED = {"fed": {"type": "number", "start": "it.size", "keep": True}}


def test_a_kept_deal_is_like_a_fresh_one(tiny):
    game = tiny("shuffle(me.hand); choose(me.hand).fed = 7; move(top(me.hand), me.yard)", card_state=FED)
    at = game.program.at
    assert game.functions["is_deal_kept"]()

    def table():
        return (
            game.cells[cells.STATUS : cells.OPTIONS],
            game.cells[at("CLEARED") : at("CLEARED") + at("CLEARED_SIZE")],
            game.records[: at("SORT_KEYS")],
        )

    game.functions["deal_table"](5, 6)
    after_a_game = table()
    game.functions["deal_afresh"](5, 6)
    assert after_a_game == table()


def test_each_game_gets_its_own_loadouts_and_its_own_packs():
    aces, kings = (Loadout(name, (Draw("hand", 2, (name,), (1,)),)) for name in ("Ace", "King"))
    packs = Loadout("packs", (Draw("hand", 4, ("Ace", "Two", "King"), (1, 1, 1)),))
    game = Game("goofspiel", [aces, kings, packs])
    at, used = game.program.at, game.new_records()

    def dealt(records, deal, *brought):
        state = game.new_cells()
        state[cells.BROUGHT], state[cells.BROUGHT + 1] = brought
        game.exports["start"](*(x.buffer_info()[0] for x in (state, game.tables, records)), 1, deal, 0, 0)
        return state[: at("FRAMES")]

    for deal, brought in enumerate([(0, 0), (0, 0), (0, 1), (1, 1), (2, 1), (2, 1), (1, 1), (1, 1)]):
        assert dealt(used, deal, *brought) == dealt(game.new_records(), deal, *brought)
