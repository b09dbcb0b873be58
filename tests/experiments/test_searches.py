"""Sweeps, rulings, tuning and the search for decks, on games whose answers were planted."""

from random import Random

import pytest

import tcgkit
from tcgkit.experiments.deck_builder import DeckBuilder
from tcgkit.ruleset import InputError, deck_problems, loadout, overlay


def test_a_sweep_follows_the_known_line_and_confirms_its_winner(toss, quick):
    result = tcgkit.sweep(toss, {"edge": "30..70..20"}, games=3000, target={"first_score": 0.5}, **quick)
    scores = result.table[result.table["metric"] == "first_score"].set_index("edge")["estimate"]
    assert scores.to_dict() == pytest.approx({30: 0.3, 50: 0.5, 70: 0.7}, abs=0.03)
    assert result.best == {"edge": 50}
    assert result.confirmation["estimate"].item() != scores[50]


def test_a_sweep_of_two_keys(toss, quick):
    table = tcgkit.sweep(toss, {"rounds": [2, 3], "Extra round": None}, games=20, **quick).table
    turns = table[table["metric"] == "mean_turns"]
    assert len(turns) == 4
    assert (turns["estimate"] == turns["rounds"] + turns["extra_round"]).all()


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"edg": "1..2"}, "did you mean 'edge'"),
        ({"edge": "5..1"}, "counts upwards"),
        ({"edge": "90..110"}, "outside its range"),
        ({"edge": "1..999999999"}, "from 1 to 1,000"),
        ({"edge": "a,b"}, "not a whole number"),
        ({"edge": [1], "EDGE": [2]}, "given twice"),
        ({"edge": [1], "rounds": [1], "salt": [1]}, "one or two keys"),
    ],
)
def test_bad_keys_are_refused(toss, keys, cause):
    with pytest.raises(InputError, match=cause):
        tcgkit.sweep(toss, keys)


def test_a_handful_of_games_never_gives_an_interval_without_width(combo, quick):
    table = tcgkit.sweep(combo, {"bonus": [0]}, games=10, **quick | {"replicates": 5}).table
    assert (table["low"] < table["high"]).all()


def test_no_point_is_nearest_where_no_game_finishes(toss, quick, tmp_path):
    endless, target = toss.tweak(stall=100), {"first_score": 0.5}
    swept = tcgkit.sweep(endless, {"edge": [40, 50]}, games=20, target=target, out=tmp_path / "a", **quick)
    tuned = tcgkit.tune(endless, {"edge": [40, 50]}, target, games=20, out=tmp_path / "b", **quick)
    assert (swept.best, swept.confirmation, tuned.nearest, tuned.verdict) == (None, None, None, "missed")
    assert all("no game finished" in str(each) and "is nearest" in str(each) for each in (swept, tuned))


def test_a_point_without_figures_loses_to_any_that_has_them(toss, quick):
    assert tcgkit.sweep(toss, {"stall": [100, 90]}, games=200, target={"mean_turns": 1}, **quick).best == {
        "stall": 90
    }


@pytest.mark.parametrize("name", ["setting", "change", "miss", "metric", "kind", "low"])
def test_a_metric_or_a_parameter_may_have_the_name_of_a_column(toss, quick, tmp_path, name):
    as_metric = overlay(toss, {"metrics": {name: "2 * rounds"}})
    result = tcgkit.tune(as_metric, {"rounds": "2..4"}, {name: 6}, games=80, out=tmp_path / "a", **quick)
    assert result.settings == {"rounds": 3} and list(result.trials["change"]) == [0, 0.5, 1]
    as_param = overlay(toss, {"params": {name: {"default": 0, "range": [0, 1]}}})
    result = tcgkit.tune(as_param, {name: None, "rounds": [3]}, {"mean_turns": 3}, games=80, **quick)
    assert result.settings == {"rounds": 3} and result.trials["setting"][0] == "rounds=3"
    assert "4.00" in str(tcgkit.sweep(as_param, {name: None}, games=20, **quick))


def test_rulings_are_ranked_by_their_effect(toss, quick):
    ranking = tcgkit.rulings(toss, games=2000, **quick).ranking
    assert list(ranking["ruling"]) == ["visitor_bonus", "extra_round", "colour"]
    assert list(ranking["verdict"]) == ["changed", "changed", "negligible"]
    assert list(ranking["metric"][:2]) == ["first_score", "mean_turns"]


def test_an_option_that_makes_a_deck_illegal_is_named_and_skipped(combo, quick):
    result = tcgkit.rulings(combo, games=100, **quick)
    assert list(result.ranking["ruling"]) == ["open_hands"]
    assert "allows at most 1" in result.skipped["copies=1"]


def test_tune_finds_the_planted_optimum(toss, quick, tmp_path):
    # Twenty points must go. Five steps of handicap do it, and any use of nudge is a larger change.
    vary = {"handicap": "0..10", "nudge": "0..10", "rounds": "1..10"}
    target = {"first_score": (0.485, 0.515), "mean_turns": 6}
    result = tcgkit.tune(toss, vary, target, games=10_000, trials=25, **quick)
    assert result.settings == {"handicap": 5, "rounds": 6}
    variant = tcgkit.load(result.write(tmp_path / "even.yaml"))
    assert (variant.params["handicap"].default, variant.params["rounds"].default) == (5, 6)


def test_a_tuned_variant_keeps_the_tweaks_of_its_base(toss, quick, tmp_path):
    result = tcgkit.tune(toss.tweak(edge=20), {"rounds": "1..5"}, {"mean_turns": "1..2"}, games=40, **quick)
    variant = tcgkit.load(result.write(tmp_path / "short.yaml"))
    assert (result.verdict, variant.params["rounds"].default, variant.params["edge"].default) == (
        "met",
        2,
        20,
    )


def test_tune_says_when_nothing_meets_the_targets(toss, quick, tmp_path):
    result = tcgkit.tune(toss, {"nudge": "0..6..3"}, {"first_score": 0.5}, games=2000, **quick)
    assert (result.verdict, result.settings, result.nearest) == ("missed", None, {"nudge": 6})
    assert "Nothing that was tried meets" in str(result)
    with pytest.raises(InputError, match="no variant"):
        result.write(tmp_path / "none.yaml")


def test_tune_takes_no_answer_that_rests_on_unfinished_games(toss, quick):
    result = tcgkit.tune(toss, {"stall": [40]}, {"mean_turns": 4}, games=200, **quick)
    assert result.verdict == "missed"
    assert "unfinished" in str(result)


def test_decks_finds_the_planted_combo(combo, quick, tmp_path):
    result = tcgkit.decks(combo, games=2000, generations=10, **quick)
    assert {"Key", "Lock"} <= set(result.shared)
    assert "Dud <b>$x$</b>" in result.unwanted
    assert result.cards.set_index("card").loc[["Key", "Lock"], "needed"].all()
    # Two copies of each are both among five cards of eight in 1 - 2 * 6/56 of hands.
    assert result.decks["low"][0] > 1 - 2 * 6 / 56
    best = loadout(combo, result.write(tmp_path)[0])
    assert {(draw.cards[0], draw.count) for draw in best.draws} >= {("Key", 2), ("Lock", 2)}


def test_decks_races_the_picks_of_a_format(combo, quick):
    result = tcgkit.decks(combo.tweak({"cards.Plain 7.power": 40}), format="champion", games=200, **quick)
    assert (result.decks["deck"][0], result.decks["score"][0]) == ("plain-7", 1)


@pytest.mark.parametrize("game", ["ninja-slayer", "monster-rows"])
def test_every_deck_that_is_built_is_legal(game):
    rules = tcgkit.load(game)
    builder = DeckBuilder(rules, "constructed", Random(0))
    builds = [builder.fresh(), builder.fresh()]
    for _ in range(10):
        builds += [builder.mutated(builds[-1]), builder.crossed(builds[0], builds[-1])]
    assert len(set(builds)) > 15
    assert not any(deck_problems(rules, builder.deck(build)) for build in builds)


def test_decks_trains_bots_on_its_candidates(combo):
    small = {"games": 200, "generations": 2, "population": 4, "replicates": 2, "effort": 0.05}
    result = tcgkit.decks(combo, decks="low", progress=False, **small)
    assert set(result.matchups["opponent"]) == {"low"}
    assert result.decks["score"][0] > 0.9  # No card that adds anything is weaker than those of `low`.
