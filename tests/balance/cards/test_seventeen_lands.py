from pathlib import Path

from tcgkit.balance.cards.seventeen_lands import lands_table
from tcgkit.ruleset import load
from tcgkit.runner import simulate


def test_identical_cards_look_bad_where_the_loser_draws_more():
    rules = load(Path(__file__).parents[1] / "race", {"spoils": 6})
    run = simulate(rules, 4000, seed=1, bots="random", detail=True, progress=False)
    table = lands_table(rules, run.games, run.cards)
    assert len(table) == 8 and (table["improvement_high"] < -0.1).all()
