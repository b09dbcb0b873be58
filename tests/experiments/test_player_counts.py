"""The five experiments with more players than two, in teams, together and alone."""

import pytest

import tcgkit
from tcgkit.ruleset import InputError, overlay


@pytest.fixture(scope="module")
def together(combo):
    """The table wins if its hands add up to 16 a player, which takes a stronger card than any."""
    ending = {
        "when": "turn > player_count",
        "score": "sum(table | hand, it.power)",
        "goal": "16 * player_count",
    }
    table = {"players": {"default": 2, "range": [1, 2]}, "teams": 1}
    return overlay(combo, table | {"endings": {"showdown": ending}})


def figures(table, column, **where):
    for name, value in where.items():
        table = table[table[name] == value]
    return dict(zip(table["metric"], table[column], strict=True))


def test_a_comparison_has_every_seat(lots, quick):
    result = tcgkit.compare(lots, {"third_extra": 10}, games=4000, **quick)
    seats = [f"{seat}_score" for seat in ("first", "second", "third", "fourth")]
    moved, verdicts = (figures(result.metrics, column) for column in ("difference", "verdict"))
    assert [moved[seat] for seat in seats] == pytest.approx([-0.05, -0.05, 0.15, -0.05], abs=0.025)
    assert verdicts["third_score"] == verdicts["seat_spread"] == "changed"
    assert "now to the" in str(result) and "<svg" in result.html()


def test_a_fair_game_is_no_less_fair_with_more_players(lots, quick):
    result = tcgkit.compare(lots, {"players": 4}, players=2, games=4000, **quick)
    moved = figures(result.metrics, "difference")
    assert (moved["mean_turns"], "first_score" in moved) == (4, False)
    assert moved["first_edge"] == pytest.approx(0, abs=0.025)
    assert figures(result.metrics, "verdict")["first_edge"] != "changed"
    assert result.turned.empty and "A fair share is 25.0% under players=4" in result.html()


def test_a_sweep_shows_how_a_game_scales(lots, quick):
    result = tcgkit.sweep(lots.tweak(third_extra=10), {"players": "2..4"}, games=3000, **quick)
    assert figures(result.table, "estimate", players=3)["third_score"] == pytest.approx(0.5, abs=0.03)
    assert "third_score" not in figures(result.table, "estimate", players=2)
    two, _, four = [line for line in result.html().splitlines() if "With " in line]
    assert "lasts 5.0 turns, and the seats are fair" in two
    assert "the third scores" in four and "a fair share is 25.0%" in four
    assert "<svg" in tcgkit.sweep(lots, {"players": [2, 3], "third_extra": [0, 9]}, games=60, **quick).html()


def test_a_count_outside_the_range_is_refused(lots, quick):
    with pytest.raises(InputError, match="2 to 6"):
        tcgkit.sweep(lots, {"players": "2..7"}, **quick)


def test_tune_takes_away_the_third_seats_edge(lots, quick):
    result = tcgkit.tune(lots.tweak(third_extra=10), games=4000, **quick)
    assert "third_score" in result.mended and not result.unmended
    assert result.settings["third_extra"] <= 2  # 12 tickets of 42 are 28.6%, and 14 of 44 too many.


def test_a_team_has_one_score(lots, quick):
    teams = overlay(lots, {"players": 4, "teams": 2})
    moved = figures(tcgkit.compare(teams, {"third_extra": 10}, games=4000, **quick).metrics, "difference")
    assert moved["first_score"] == pytest.approx(0.1, abs=0.025)
    assert "third_score" not in moved


def test_a_co_operative_game_is_judged_by_its_difficulty(together, quick):
    text = " ".join(str(tcgkit.sweep(together, {"players": None}, decks="low", games=100, **quick)).split())
    assert "With 1 player, " in text and text.count("too hard") == 2
    result = tcgkit.compare(together, {"cards.Plain 3.power": 30}, decks="low", games=400, **quick)
    assert figures(result.metrics, "verdict")["win_rate"] == "changed"
    assert "ends otherwise" in str(result)
    ranks = tcgkit.rulings(together, games=400, **quick)
    assert list(ranks.ranking["ruling"]) == ["open_hands"]


def test_tune_makes_a_co_operative_game_winnable(toss, quick):
    ending = {"score": "game.chance", "goal": "game.roll + 1"}
    solo = overlay(toss, {"players": 1, "params": {"edge": {"default": 90}}, "endings": {"toss": ending}})
    result = tcgkit.tune(solo, games=2000, **quick)
    assert result.mended == ["win_rate"]
    assert 0.3 < result.confirmation["estimate"].item() < 0.7


@pytest.mark.parametrize("players", [1, 2])
def test_decks_finds_what_wins_against_the_rules(together, quick, players):
    rules = together.tweak({"cards.Plain 7.power": 40})
    small = {"games": 200, "generations": 4, "population": 6}
    result = tcgkit.decks(rules, decks="low", players=players, **small, **quick)
    assert "Plain 7" in result.shared
    assert result.decks["score"][0] > 0.8 and "<svg" in result.html()  # One of two copies: 1 - 6/56.


def test_decks_finds_what_beats_a_table_of_rivals(combo, quick):
    rules = overlay(combo, {"players": 3, "endings": {"showdown": {"when": "turn > 3"}}})
    result = tcgkit.decks(rules, decks="low", games=200, generations=3, population=4, **quick)
    assert result.decks["score"][0] > 0.9
