from pathlib import Path

import pandas as pd

from tcgkit import load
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
