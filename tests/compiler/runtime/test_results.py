"""Who wins, and how the rest are ranked."""

import pytest

from tcgkit.compiler.runtime import cells

FALLS = {"fall": {"lose": "me.mark == turn"}}
FINISHES = {"home": {"win": "me.mark == turn", "play_on": True}}
SCORES = {"time": {"when": "turn", "score": "me.mark"}}


@pytest.fixture
def result(tiny):
    """The ending, winners, ranks and shares in sixtieths of a game whose seats have these marks."""

    def play(marks, endings, **sections):
        state = {"mark": {"type": "number", "start": f"{dict(enumerate(marks, 1))}[me.seat]"}}
        endings = {"dusk": {"when": "turn > 9"}, **endings}
        game = tiny("pass", players=len(marks), player_state=state, endings=endings, **sections)
        ranks, shares = (list(game.cells[at : at + len(marks)]) for at in (cells.RANKS, cells.SHARES))
        winners = [seat + 1 for seat in range(6) if game.cells[cells.WINNERS] >> seat & 1]
        return game.ending, winners, ranks, shares

    return play


@pytest.mark.parametrize(
    ("marks", "winners", "ranks", "shares"),
    [
        ([3, 9, -2, 5], [2], [3, 1, 4, 2], [0, 60, 0, 0]),
        ([7, 1, 7, 1], [1, 3], [1, 3, 1, 3], [30, 0, 30, 0]),
        ([4, 4, 4], [], [1, 1, 1], [20, 20, 20]),
        ([2, 2, 2, 2, 2, 1], [1, 2, 3, 4, 5], [1, 1, 1, 1, 1, 6], [12, 12, 12, 12, 12, 0]),
        ([1, 1], [], [1, 1], [30, 30]),
        ([0, 1], [2], [2, 1], [0, 60]),
    ],
)
def test_scores_rank_the_players(result, marks, winners, ranks, shares):
    assert result(marks, SCORES) == ("time", winners, ranks, shares)


def test_a_team_has_one_score_and_wins_together(result):
    sums = {"time": {"when": "turn", "score": "sum(me.team, it.mark)"}}
    assert result([5, 1, 5, 8], sums, teams=2) == ("time", [1, 3], [1, 2, 1, 2], [60, 0, 60, 0])
    shared = [1, 3, 4, 6], [1, 3, 1, 1, 3, 1], [30, 0, 30, 30, 0, 30]
    assert result([1, 5, 8, 8, 0, 1], sums, teams=3)[1:] == shared
    assert result([5, 1, 4], sums, teams=[[1], [2, 3]])[1:] == ([], [1, 1, 1], [30, 30, 30])


def test_teammates_with_different_scores_are_an_error_unless_one_is_out(result):
    assert "this gave teammates different scores" in result([5, 1, 5, 8], SCORES, teams=2)[0]
    assert result([1, 3, 4, 3], SCORES | FALLS, teams=2)[:3] == ("time", [1, 3], [1, 2, 1, 2])


@pytest.mark.parametrize(
    ("marks", "winners", "ranks"),
    [
        ([2, 1, 0, 3], [3], [3, 4, 1, 2]),
        ([1, 1, 2, 0], [4], [3, 3, 2, 1]),
        ([1, 2, 2], [2, 3], [3, 1, 1]),
        ([1, 1, 1], [], [1, 1, 1]),
    ],
)
def test_those_who_last_longer_rank_higher(result, marks, winners, ranks):
    assert result(marks, FALLS)[:3] == ("fall", winners, ranks)


@pytest.mark.parametrize(("rule", "ranks"), [("active_wins", [4, 1, 2, 2]), ("active_loses", [4, 3, 1, 1])])
def test_both_lose_decides_among_the_last(result, rule, ranks):
    assert result([1, 2, 2, 2], FALLS, both_lose=rule)[2] == ranks


def test_a_team_is_out_once_all_of_it_is(result):
    assert result([1, 2, 0, 3], FALLS, teams=2) == ("fall", [1, 3], [1, 2, 1, 2], [60, 0, 60, 0])


def test_those_who_finish_take_the_best_places_left(result):
    assert result([3, 0, 1, 2], FINISHES) == ("home", [3], [3, 4, 1, 2], [0, 0, 60, 0])
    mixed = {**FINISHES, "fall": {"lose": "me.mark == -turn"}}
    assert result([-1, 2, 0, 2, -3], mixed) == ("fall", [2, 4], [5, 1, 3, 1, 4], [0, 30, 0, 30, 0])


def test_a_win_ends_the_game_and_its_score_ranks_the_rest(result):
    endings = {"out": {"win": "me.mark == 0", "score": "me.mark"}}
    assert result([4, 0, 9, 0], endings) == ("out", [2, 4], [4, 1, 3, 1], [0, 30, 0, 30])


def test_wins_by_different_endings_are_shared(result):
    endings = {"low": {"win": "me.mark == 1"}, "high": {"win": "me.mark == 3"}}
    assert result([1, 2, 3], endings)[:3] == ("low", [1, 3], [1, 3, 1])


def test_a_player_who_goes_out_as_the_game_ends_is_not_scored(result):
    assert result([9, 4, 5], {**SCORES, "fall": {"lose": "me.mark == 9"}})[:3] == ("time", [3], [3, 2, 1])


@pytest.mark.parametrize("marks", [[5], [2, 5]])
@pytest.mark.parametrize(
    ("endings", "has_won"),
    [
        ({"end": {"win": "me.mark == 5"}}, True),
        ({"end": {"lose": "me.mark <= turn"}}, False),
        ({"end": {"when": "turn"}}, False),
        ({"end": {"when": "turn", "score": "max(p.mark for p in seats)", "goal": 5}}, True),
        ({"end": {"when": "turn", "score": "max(p.mark for p in seats)", "goal": 6}}, False),
        ({"end": {"win": "turn"}, "late": {"lose": "turn"}}, True),
        ({"end": {"lose": "turn"}, "late": {"win": "turn"}}, False),
    ],
)
def test_one_side_wins_or_loses_as_a_whole(result, marks, endings, has_won):
    count = len(marks)
    winners = [*range(1, count + 1)] * has_won
    assert result(marks, endings, teams=1) == ("end", winners, [2 - has_won] * count, [60 * has_won] * count)
