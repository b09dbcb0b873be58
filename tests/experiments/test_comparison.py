from unittest.mock import Mock

import pytest

import tcgkit
from tcgkit.ruleset import overlay

LEARNING = {"bots": "learned", "effort": 0.05, "progress": False}


def row(result, metric, place=0):
    return result.metrics[result.metrics["metric"] == metric].iloc[place]


def test_a_ruleset_against_itself_differs_by_exactly_zero(toss):
    base = toss.tweak(skill=20)
    result = tcgkit.compare(base, base, games=200, replicates=2, cache=False, **LEARNING)
    assert (result.metrics[["difference", "low", "high"]] == 0).all(axis=None)
    assert set(result.metrics["verdict"]) == {"negligible"}
    assert result.turned.empty


def test_a_known_change_is_found_and_pairing_saves_games(toss, quick):
    result = tcgkit.compare(toss, {"edge": 60}, toss.tweak(rounds=6), games=4000, **quick)
    assert result.changes == {
        "edge=60": ["edge is 60 instead of 70"],
        "rounds=6": ["rounds is 6 instead of 4"],
    }
    score = row(result, "first_score")
    assert score["low"] < -0.1 < score["high"]
    assert score["verdict"] == "changed"
    # Apart, the variance is 0.7 * 0.3 + 0.6 * 0.4. Paired, one deal in ten differs: 0.1 * 0.9.
    assert score["pairing_gain"] == pytest.approx(5, rel=0.15)
    assert row(result, "mean_turns", 1)["difference"] == 2
    assert row(result, "first_score", 1)["verdict"] == "negligible"


def test_a_turned_deal_can_be_replayed(toss, quick):
    result = tcgkit.compare(toss, {"edge": 40}, games=200, **quick)
    before, after = result.replay()
    assert before.game == after.game == result.turned["game"][0]
    assert (before.result.winner, after.result.winner) == (0, 1)


def test_tweaks_that_change_no_odds_are_seldom_called_changes(toss, monkeypatch):
    monkeypatch.setattr("tcgkit.bots.learn.lessons.cache", Mock(**{"fetch.return_value": None}))
    tweaks = [{"salt": n, "lure": n % 2} for n in range(1, 5)]
    result = tcgkit.compare(toss.tweak(skill=10), tweaks, games=1000, cache=False, **LEARNING)
    scores = result.metrics[result.metrics["metric"] == "first_score"]
    assert (scores["difference"] != 0).sum() >= 3
    assert "changed" not in set(result.metrics["verdict"])


def test_bots_are_trained_for_each_variant(toss):
    # A bot that kept its old call would lose the 30 points.
    result = tcgkit.compare(
        toss.tweak(edge=40, skill=30), {"lure": 1}, games=2000, replicates=2, progress=False, effort=0.3
    )
    score = row(result, "first_score")
    assert score["base"] > 0.62
    assert abs(score["difference"]) < 0.05


def test_precision_adds_games_until_it_is_reached(toss, quick):
    result = tcgkit.compare(toss, {"salt": 1}, games=200, precision=0.02, **quick)
    score = row(result, "first_score")
    assert score["high"] - score["low"] <= 0.04
    assert 3500 < result.games < 10_000  # 2 * 0.21 * (1.96 / 0.02) ** 2 is about 4,000


def test_unfinished_games_withhold_a_verdict(toss, quick):
    result = tcgkit.compare(toss, {"stall": 30, "edge": 60}, {"stall": 100}, games=4000, **quick)
    assert row(result, "unfinished_rate")["verdict"] == "changed"
    assert (row(result, "first_score")["verdict"], row(result, "first_score")["withheld"]) == (
        "undecided",
        True,
    )
    assert "stall=100 has no figures" in " ".join(result.notes)


def test_side_effects_name_the_matchups_and_the_card(combo, quick):
    result = tcgkit.compare(combo, {"cards.Plain 6.power": -9}, games=3600, **quick)
    changed = result.side_effects[result.side_effects["verdict"] == "changed"]
    assert set(changed.loc[changed["kind"] == "card", "subject"]) == {"Plain 6"}
    result = tcgkit.compare(combo, {"cards.Plain 6.power": 20}, games=3600, **quick)
    changed = result.side_effects[result.side_effects["verdict"] == "changed"]
    assert set(changed.loc[changed["kind"] == "matchup", "subject"]) == {"high v low", "low v mixed"}


def test_there_is_no_drift_without_training(toss, quick):
    assert tcgkit.compare(toss, {"edge": 60}, games=20, **quick).drift.empty


def test_a_metric_may_have_the_name_of_one_of_the_runs_columns(toss, quick):
    rules = overlay(toss, {"metrics": {"deck": "2 * rounds"}})
    assert row(tcgkit.compare(rules, {"rounds": 6}, games=20, **quick), "deck")["difference"] == 4


def test_a_metric_may_have_the_name_of_a_built_in_one(toss, quick):
    result = tcgkit.compare(
        overlay(toss, {"metrics": {"mean_turns": "2 * rounds"}}), {"rounds": 6}, games=20, **quick
    )
    assert [row(result, name)["difference"] for name in ("mean_turns", "mean_turns_metric")] == [2, 4]


def test_what_is_fair_and_what_is_no_change_have_tolerances_of_their_own(toss, quick):
    def verdict(**tolerances):
        rules = overlay(toss, {"tolerances": tolerances})
        return row(tcgkit.compare(rules, {"edge": 65}, games=2000, **quick), "first_score")["verdict"]

    assert (verdict(first_score=0.2), verdict(first_score_change=0.2)) == ("changed", "negligible")


def test_a_numeric_tweak_compiles_nothing(toss, quick, capsys):
    tcgkit.Game(toss)
    capsys.readouterr()
    tcgkit.compare(toss, {"edge": 13, "visitor_bonus": True}, games=20, **quick)
    assert "Compiling" not in capsys.readouterr().err


@pytest.mark.parametrize(
    ("game", "key", "value"),
    [("ninja-slayer", "damage_limit", 5), ("ninja-soul", "starting_hp", 70), ("monster-rows", "life", 2)],
)
def test_fewer_hit_points_give_shorter_games(game, key, value, quick):
    turns = row(tcgkit.compare(game, {key: value}, games=400, **quick), "mean_turns")
    assert turns["high"] < 0
    assert turns["verdict"] == "changed"
