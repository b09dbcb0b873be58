"""Line-ups are balanced at any count of players, decks and games. No game is played here."""

from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from tcgkit.runner.line_ups import MOST_LINE_UPS, rotation, seatings
from tcgkit.runner.schedule import A_SEAT, DEAL, DECKS, Schedule

TEAMS = [((0, 2), (1, 3)), ((0, 1), (2, 3)), ((0, 3), (1, 4), (2, 5)), ((0, 2, 4), (1, 3, 5))]


def alone(count):
    return tuple((seat,) for seat in range(count))


@pytest.mark.parametrize("sides", [*map(alone, range(1, 7)), *TEAMS, ((0,), (1, 2, 3)), ((0, 1, 2),)])
def test_in_each_round_every_member_has_every_seat_once(sides):
    seats = list(range(sum(map(len, sides))))
    for order in seatings(sides):
        assert (seats == np.sort(order, axis=0).T).all() and (np.sort(order) == seats).all()
        assert order.argmin(axis=1).tolist() == seats


@pytest.mark.parametrize("sides", TEAMS)
def test_teammates_stay_together(sides):
    tables = seatings(sides).reshape(-1, sum(map(len, sides))).tolist()
    assert {tuple(sorted(table[seat] for seat in side)) for table in tables for side in sides} == set(sides)


@pytest.mark.parametrize("count", [3, 4, 6])
def test_every_order_round_the_table_comes_and_a_few_rounds_already_mix_the_neighbours(count):
    orders = seatings(alone(count))
    assert sorted(map(tuple, orders.reshape(-1, count).tolist())) == list(permutations(range(count)))
    left_of_a = Counter(orders[: 2 * (count - 1), 0, 1].tolist())
    assert len(left_of_a) == count - 1 and max(left_of_a.values()) <= 3


@pytest.mark.parametrize(("decks", "players"), [(1, 3), (3, 1), (2, 5), (4, 4), (5, 3), (7, 6), (30, 4)])
def test_any_number_of_laps_is_fair_to_decks_and_to_their_meetings(decks, players):
    line_ups = rotation(decks, players)
    assert len(line_ups) == decks**players or MOST_LINE_UPS - decks < len(line_ups) <= MOST_LINE_UPS
    for laps in (1, 3, 10, len(line_ups) // decks * 3 // 4 + 1, len(line_ups) // decks):
        played = line_ups[: laps * decks]
        for member in zip(*played, strict=True):
            assert set(Counter(member).values()) == {len(played) // decks}
        met = Counter(pair for each in played for pair in permutations(each, 2))
        fair = len(played) * players * (players - 1) / decks**2
        if decks > 2:  # Of two decks, one table in sixteen has five alike, which no order evens out.
            assert all(abs(met[a, b] - fair) <= 3 + fair / 4 for a in range(decks) for b in range(decks))
    assert len(set(met.values())) <= 1 or len(line_ups) < decks**players


@pytest.mark.parametrize(
    ("decks", "bots", "deals"),
    [
        ((0, 0, 0, 0), (0, 0, 0, 0), [0, 1, 2, 3]),
        ((0, 1, 1, 1), (0, 0, 0, 0), [0, 0, 0, 0]),
        ((0, 0, 0, 0), (0, 1, 1, 1), [0, 0, 0, 0]),
        ((0, 1, 0, 1), (0, 0, 0, 0), [0, 0, 2, 2]),
    ],
)
def test_a_round_shares_a_deal_but_never_repeats_a_game(decks, bots, deals):
    rows = Schedule((decks,), bots, alone(4)).seating(0, 48)
    assert rows[:4, DEAL].tolist() == deals and rows[:, A_SEAT].tolist() == [0, 1, 2, 3] * 12
    games = {
        (row[DEAL], *row[DECKS : DECKS + 4], *(bots[x] for x in row[DECKS + 4 :])) for row in rows.tolist()
    }
    assert len(games) == 48 and (rows[:, DEAL] // 4 == np.arange(48) // 4).all()
