"""Every command trains until its figures settle. The learner is a script here, so the curves are known.

In the game of toss, the first player's good call is worth `skill` points.
"""

from pathlib import Path

import pytest

import tcgkit
from tcgkit.bots import Bot
from tcgkit.ruleset import default_loadouts, overlay
from tcgkit.runner import budgets
from tcgkit.runner.manifest import stored_drifts
from tcgkit.runner.settling import settle
from tcgkit.runner.trunks import Trunk
from tcgkit.stats import drift
from tcgkit.stats.drift import Move

TOSS = tcgkit.load(Path(__file__).parents[1] / "experiments" / "toss").tweak(edge=40, skill=30)
QUIET = {"progress": False, "workers": 1}
FRESH = QUIET | {"games": 1000, "cache": False}


def lineage(checkpoint):
    return [*lineage(checkpoint.start), checkpoint] if checkpoint else []


def work(checkpoint):
    return sum(each.effort for each in lineage(checkpoint))


@pytest.fixture
def learner(monkeypatch):
    """Give it the ban that makes a random bot play as that of a checkpoint. It lists those asked for."""

    def script(ban):
        asked = []

        def bots_at(checkpoints, workers, scheduler):
            asked.extend(checkpoints)
            return [Bot(tcgkit.Game(x.ruleset, x.loadouts)).without(*ban(x)) for x in checkpoints]

        for module in ("runner.settling", "arena.plans"):
            monkeypatch.setattr(f"tcgkit.{module}.bots_at", bots_at)
        return asked

    return script


def finds_it_at(effort):
    """Calls badly, and well from this much training on."""
    return lambda checkpoint: ["tails" if work(checkpoint) >= effort else "heads"]


def keeps_improving(top):
    """Calls badly, then at random from half of `top`, and well from `top`."""
    return lambda x: ["tails"] if work(x) >= top else [] if work(x) >= top / 2 else ["heads"]


@pytest.mark.parametrize(("found_at", "effort"), [(0.25, 1), (1, 2)])
def test_simulate_trains_on_only_while_its_figures_move(learner, found_at, effort):
    learner(finds_it_at(found_at))
    summary = tcgkit.simulate(TOSS, 2000, **QUIET).summary()
    assert summary["training"] == {"effort": effort, "unsettled": []}
    assert (
        summary["first_score"]["settled"]
        and summary["first_score"]["low"] < 0.7 < summary["first_score"]["high"]
    )


def test_a_run_that_has_not_settled_says_so_even_when_it_is_opened_or_reported_on(learner, tmp_path):
    learner(keeps_improving(2))
    tcgkit.simulate(TOSS, 400, out=tmp_path, detail=True, **QUIET)
    run = tcgkit.open_run(tmp_path)
    score = run.summary()["first_score"]
    assert not score["settled"] and score["drift"] == pytest.approx(0.15, abs=0.05) and score["high"] > 0.85
    assert "not settled" in repr(run) and run.summary()["training"]["unsettled"] == ["first_score"]
    [seat] = tcgkit.report(run, 40, **QUIET).table("seats").to_dict("records")
    assert (seat["verdict"], seat["settled"]) == ("undecided", False)


@pytest.mark.parametrize(("top", "training", "verdict"), [(2, 4, "a problem"), (4, 4, "undecided")])
def test_a_report_gives_a_verdict_only_once_the_figure_has_settled(learner, top, training, verdict):
    learner(keeps_improving(top))
    made = tcgkit.report(TOSS, 1000, **QUIET)
    [seat] = [each for each in made.summary()["findings"] if each["topic"] == "seat"]
    assert (made.summary()["training"], seat["verdict"], seat["settled"]) == (training, verdict, top < 4)
    assert made.table("mechanics").set_index("mechanic")["settled"]["tails"] == (top < 4)
    assert (
        ("not settled" in repr(made))
        == ("still moving when the training stopped, so" in made.html())
        == (top == 4)
    )


def test_a_comparison_trains_on_until_it_has_the_plan_that_only_the_tweak_makes_good(learner):
    # A bot that is fresh from the base calls heads, which loses under the tweak until it has trained there.
    asked = learner(lambda x: ["heads" if x.ruleset.params["lure"].default and work(x) >= 1 else "tails"])
    result = tcgkit.compare(TOSS, {"lure": 1}, {"rounds": 5}, **FRESH)
    lured = result.metrics.iloc[0]
    assert (lured["base"], lured["difference"]) == (pytest.approx(0.7, abs=0.05), 0)
    assert result.training == {"lure=1": 2, "rounds=5": 1}
    ends = {x.ruleset.params["lure"].default: lineage(x) for x in asked if work(x) > 2}
    assert [(x.seed, x.effort) for x in ends[0][:-1]] == [(x.seed, x.effort) for x in ends[1][:-1]]
    assert [x.ruleset.params["lure"].default for x in ends[1]] == [0, 0, 1, 1, 1]


def test_a_difference_that_still_moves_gets_no_verdict_until_more_doublings_are_allowed(learner):
    learner(keeps_improving(2))
    base, tweak = TOSS.tweak(skill=0), {"skill": 30}
    result = tcgkit.compare(base, tweak, **FRESH)
    assert list(result.metrics.iloc[0][["verdict", "settled"]]) == ["undecided", False]
    assert result.drift.iloc[0]["low"] < 0.15 < result.drift.iloc[0]["high"]
    assert "not settled" in str(result) and "not settled" in result.html()
    longer = tcgkit.compare(base, tweak, doubled=3, **FRESH)
    assert (longer.training, longer.metrics["verdict"][0]) == ({"skill=30": 4}, "changed")


def test_a_precision_that_only_training_could_give_is_not_chased_with_games(learner):
    learner(keeps_improving(2))
    result = tcgkit.compare(TOSS.tweak(skill=0), {"skill": 30}, precision=0.1, **FRESH)
    assert result.games == 1000 and "further training could move it" in str(result)


def test_precision_adds_replicates_when_they_are_the_noise(learner):
    # Half of the branches call well, and only those gain 8 points by the change.
    learner(lambda x: ["tails" if x.effort < 0.25 and x.seed % 2 else "heads"])
    result = tcgkit.compare(TOSS.tweak(skill=0), {"skill": 8}, replicates=4, precision=0.03, **FRESH)
    score = result.metrics.iloc[0]
    assert score["high"] - score["low"] <= 0.06 and result.replicates > 4


def test_sweeps_rulings_and_tunings_judge_nothing_that_has_not_settled(learner):
    learner(keeps_improving(2))
    swept = tcgkit.sweep(TOSS, {"skill": [0, 30]}, target={"first_score": 0.7}, **FRESH)
    assert list(swept.table.query("metric == 'first_score'")["settled"]) == [True, False]
    assert list(swept.confirmation["verdict"]) == ["undecided"] and "not settled" in str(swept)
    tuned = tcgkit.tune(TOSS, {"nudge": [0]}, {"first_score": 0.2}, **FRESH)
    assert (tuned.verdict, tuned.settings) == ("undecided", None) and "still moving" in str(tuned)
    rules = overlay(TOSS, {"actions": {"heads": {"do": "game.chance += skill * extra_round"}}})
    ranks = tcgkit.rulings(rules, only="extra_round", **FRESH)
    assert list(ranks.comparison.metrics.iloc[0][["verdict", "settled"]]) == ["undecided", False]


def test_a_deck_whose_score_still_moves_is_marked(learner):
    learner(keeps_improving(2.5))
    heroes = {
        "zones": {"hero": {}},
        "card_types": {"hero": {"stats": ["craft"]}},
        "cards": {"Fox": {"craft": 2}, "Ox": {"craft": 0}},
        "formats": {"duel": {"pick": {"hero": "it.craft >= 0"}}},
        "actions": {"heads": {"do": "game.chance += skill * top(me.hero).craft"}},
    }
    found = tcgkit.decks(overlay(TOSS, heroes), **FRESH)
    assert not found.decks["settled"].all() and "not settled" in str(found)


def test_a_mechanic_that_the_bots_never_found_is_tried_before_it_is_called_idle(learner):
    # Until it is pushed, the bot never calls heads. Then it does half of the time.
    learner(lambda x: [] if any("heads" in each.favoured for each in lineage(x)) else ["heads"])
    table = tcgkit.report(TOSS, 4000, replicates=2, **QUIET).table("mechanics")
    heads = table.set_index("mechanic").loc["heads"]
    assert heads["tried"] and heads["worth_low"] > 0.02 and heads["verdict"] == "fine"


def test_late_training_goes_mostly_to_the_pairings_that_still_move(twins):
    rules = twins(3)
    trunk = Trunk(rules, tuple(default_loadouts(rules)))
    moves = {("matchup", *pair): Move(0.1, 1e-6) for pair in (("side-0", "side-2"), ("side-2", "side-0"))}
    *early, last = lineage(settle(trunk, budgets.Budget(1, 4), lambda _: moves)[0].end)
    assert not any(each.pairings for each in early) and len(set(last.pairings)) == 9
    assert last.pairings.count((0, 2)) == last.pairings.count((2, 0)) > last.pairings.count((0, 1)) == 1


def test_the_least_allowance_follows_the_effort_in_force_and_is_not_cached(learner, twins, monkeypatch):
    def allowance():
        run = tcgkit.simulate(twins(2), 2, effort=8, **QUIET)
        return stored_drifts(run.manifest)["deck", "side-0"].either_way

    learner(lambda _: [])
    monkeypatch.setenv("TCGKIT_EFFORT", "0.005")
    assert allowance() == pytest.approx(0.03 * 2**0.25)  # as after effort 2 or less
    monkeypatch.setitem(drift.LEAST_ALLOWANCE, "deck", 0.1)
    assert allowance() == pytest.approx(0.1 * 2**0.25)
