import pandas as pd
import pytest

from tcgkit.balance import pace


def by_game(games, columns, chances, sides):
    games = pd.DataFrame(
        {"game": list(chances), "deal": list(chances), "turns": [len(x) for x in chances.values()]} | games
    )
    rows = [(game, turn, *x) for game, series in chances.items() for turn, x in enumerate(series, 1)]
    turns = pd.DataFrame(rows, columns=["game", "turn", *(f"{x}_win_probability" for x in columns)])
    return pace.drama_by_game(pace.won_turns(games, turns, sides), sides)


def test_drama_is_read_from_the_winners_chance():
    chances = {0: [0.6, 0.52, 0.2, 0.9, 0.95], 1: [0.5, 0.1, 0.1, 0.1], 2: [0.9, 0.9]}
    chances = {game: [(x,) for x in series] for game, series in chances.items()}
    table = by_game({"winner": [0, 1, 1], "outcome": "win"}, ["first"], chances, ((0,), (1,)))
    assert list(table["lead_changes"]) == [2, 0, 1]
    assert list(table["clear_turn"]) == [4, 2, 2]
    assert pace.drama(table)["comebacks"].estimate == pytest.approx(2 / 3)


def test_among_many_an_even_start_is_no_comeback():
    seats = ["first", "second", "third", "fourth"]
    even, third = (0.25,) * 4, (0.05, 0.05, 0.85, 0.05)
    chances = {0: [even, third], 1: [even, (0.7, 0.1, 0.1, 0.1), (0.1, 0.7, 0.1, 0.1), third]}
    games = (
        {f"{x}_deck": "none" for x in seats}
        | {f"{x}_share": float(x == "third") for x in seats}
        | {"winners": 4}
    )
    table = by_game(games, seats, chances, ((0,), (1,), (2,), (3,)))
    assert list(table["lead_changes"]) == [0, 2] and list(table["clear_turn"]) == [2, 4]
    assert list(table["lowest"]) == pytest.approx([0.5, 0.125])
