from pathlib import Path

import pandas as pd

from tcgkit import load, simulate
from tcgkit.balance.cards import usage

DUEL = Path(__file__).parents[2] / "runner" / "duel"


def test_copies_in_a_market_do_not_dilute_how_often_an_owner_plays_a_card():
    games = pd.DataFrame({"game": range(4), "deal": range(4)})
    rows = [(game, 0, "Imp", 1, game < 3) for game in range(4)]
    rows += [
        (game, -1, card, 1, card == "Giant" and game < 1) for game in range(4) for card in ("Imp", "Giant")
    ]
    cards = pd.DataFrame(rows, columns=["game", "seat", "card", "offered", "played"])
    table = usage.card_table(load(DUEL), games, cards, pd.DataFrame(columns=["role", "name", "uses"]))
    assert table.set_index("card").loc[["Imp", "Giant"], "played"].tolist() == [0.75, 0.25]


def test_a_curse_that_other_cards_hand_out_is_not_dead_but_a_card_that_is_too_dear_is():
    rules = load(Path(__file__).parents[3] / "docs" / "deck-builder", {"cards.Galleon.cost": 99})
    run = simulate(rules, 50, bots="random", detail=True, progress=False)
    statuses = usage.card_table(rules, run.games, run.cards, run.counters).set_index("card")["status"]
    assert (statuses["Rats"], statuses["Galleon"]) == (usage.PASSIVE, usage.NEVER_PLAYABLE)
