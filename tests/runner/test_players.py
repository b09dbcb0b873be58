"""Runs of one to six players. The raffle's odds are counted here, apart from the engine."""

import json
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import tcgkit
from tcgkit.arena.arenas import Arena
from tcgkit.arena.measurements import Measurements
from tcgkit.arena.plans import Plan
from tcgkit.arena.series import Series
from tcgkit.arena.standards import judged
from tcgkit.arena.tolerances import seat_band, tolerances
from tcgkit.cli import cli
from tcgkit.ruleset import InputError, overlay
from tcgkit.runner import batches
from tcgkit.stats.metrics import DECK, MATCHUP, WINNERS, seat_metrics
from tcgkit.stats.verdicts import FINE, PROBLEM, judge

RAFFLE = str(Path(__file__).parent / "raffle")
ODDS = Counter(pick + roll for pick in (0, 1) for roll in range(6))


def true_scores(*bonuses):
    """Each seat's share of the win under random play."""
    found = np.zeros(len(bonuses))
    for rolls in product(ODDS, repeat=len(bonuses)):
        best = (points := np.add(rolls, bonuses)) == points.max()
        found += np.prod([ODDS[each] / ODDS.total() for each in rolls]) * best / best.sum()
    return found


def holds(figure, truth):
    """Within twice the interval's reach, which chance leaves once in ten thousand times."""
    figure = figure if isinstance(figure, dict) else figure.to_data()
    return abs(figure["estimate"] - truth) <= figure["high"] - figure["low"]


def arena(rules, **more):
    return Arena.of(Plan(games=0, bots="random", cache=False, progress=False, workers=1, **more), rules)


def greedy(view, options):
    return options[-1]


@pytest.fixture(scope="module")
def together(raffle):
    """The table wins if anyone rolls the best that a plain charm allows."""
    ending = {"when": "game.rolls == player_count", "score": "best(me.team, it.points).points", "goal": 6}
    return overlay(
        raffle, {"teams": 1, "players": {"default": 2, "range": [1, 2]}, "endings": {"points": ending}}
    )


def test_a_planted_edge_for_the_third_of_four_seats_is_found(raffle):
    def verdicts(rules):
        found = Series(arena(rules, decks="twig"), "seats", 8000).measure()
        figures = [found.estimate(name) for name in seat_metrics(rules)]
        return found, [each.verdict for each in judge(figures, seat_band(rules, tolerances(rules)))]

    fair, said = verdicts(raffle)
    assert said == [FINE] * 4 and fair.estimate("seat_spread").estimate < 0.015
    edged, said = verdicts(raffle.tweak(edge=1))
    truth = true_scores(0, 0, 1, 0)
    assert said[2] == PROBLEM and holds(edged.estimate("third_score"), truth[2])
    assert holds(edged.estimate("seat_spread"), truth.std())


def test_intervals_cover_the_truth_at_a_table_of_four(play, raffle):
    # The clover goes round a table of twigs on one deal, so the games of a round are far from independent.
    rules, hits = raffle.tweak(edge=1), Counter()
    tables = np.array([true_scores(*np.add([0, 0, 1, 0], 2 * seat)) for seat in np.eye(4)])
    truths = {"a_score": tables.diagonal().mean(), "third": tables[:, 2].mean(), "payoff": 3 + 1 + 2 / 4}
    for seed in range(200):
        found = play(400, rules, matchups=[("clover", "twig")], seed=seed, workers=1, tables=False).summary()
        figures = found["a_score"], found["seat_scores"][2], found["seat_payoffs"][2]
        for (name, truth), figure in zip(truths.items(), figures, strict=True):
            hits[name] += figure["low"] <= truth <= figure["high"]
    assert all(182 <= hits[name] <= 198 for name in truths), hits


def test_decks_centre_on_the_fair_share_and_matchups_on_a_half(raffle):
    found = Series(arena(raffle, decks=["clover", "twig", "shell", "pebble"]), "decks", 8000).measure()
    clover, plain, *_ = true_scores(2, 0, 0, 0)
    assert found.par == 0.25 and holds(found.estimate(DECK, "clover"), clover)
    assert holds(found.estimate(MATCHUP, "clover", "twig"), clover / (clover + plain))
    assert holds(found.estimate(MATCHUP, "shell", "twig"), 0.5)
    assert found.estimate(WINNERS, "score").estimate > found.estimate("score").estimate


def test_a_deck_that_sits_thrice_is_no_better_for_it(play, raffle):
    found = Measurements.of_run(play(8000, raffle, matchups=[("shell", "twig")]))
    assert holds(found.estimate(MATCHUP, "twig", "shell"), 0.5) and holds(found.estimate(DECK, "twig"), 0.25)


def test_the_summary_and_the_tables_agree(play, raffle):
    run = play(301, raffle, players=3, bots=(greedy, "random"), detail=True)
    found, seats = json.loads(json.dumps(run.summary(), allow_nan=False)), run.seats
    assert found["players"] == 3 and found["wins"] + found["draws"] == 301
    for key, column in (("seat_scores", "score"), ("seat_payoffs", "payoff")):
        assert [x["estimate"] for x in found[key]] == pytest.approx(
            seats.groupby("seat")[column].mean().tolist()
        )
    assert found["a_score"]["estimate"] == pytest.approx(seats[seats.is_a].score.mean())
    assert found["a_payoff"]["estimate"] == pytest.approx(seats[seats.is_a].payoff.mean())
    assert ((seats.bot == "greedy") == seats.is_a).all() and (seats.score_metric == 2 * seats.payoff).all()
    assert (seats["rank"] == seats.groupby("game").payoff.rank(method="min", ascending=False)).all()
    assert (run.cards.card.str.lower() == seats.deck.astype(str)).all() and (
        run.cards.seat == seats.seat
    ).all()
    last = run.turns[run.turns.turn == 3].set_index("game")
    assert (last.second_points == run.games.second_payoff).all() and not last.third_points.any()
    assert "Third player's score" in repr(run) and "Score of greedy" in repr(run)


def test_a_duel_has_the_same_figures_by_seat(play):
    run = play(200)
    found = run.summary()
    assert found["players"] == 2 and found["seat_scores"][0] == found["first_score"]
    assert found["seat_scores"][1]["low"] == pytest.approx(1 - found["first_score"]["high"])
    assert found["seat_payoffs"] == [dict.fromkeys(["estimate", "low", "high"])] * 2
    assert (
        run.seats.points.tolist() == run.games[["first_points", "second_points"]].to_numpy().ravel().tolist()
    )


def test_a_run_is_the_same_in_shards_when_extended_and_in_replays(play, raffle, tmp_path, monkeypatch):
    given = {"rules": raffle, "players": 3, "detail": True}
    whole = play(1000, workers=1, **given)
    monkeypatch.setattr(batches, "SHARD_BYTES", 10_000)
    play(500, out=tmp_path, **given)
    play(1000, out=tmp_path, workers=2, **given)
    stored = tcgkit.open_run(tmp_path)
    assert stored.summary() | {"play_seconds": 0} == whole.summary() | {"play_seconds": 0}
    pd.testing.assert_frame_equal(pd.concat(stored.batches("seats"), ignore_index=True), whole.seats)
    for number in (0, 499, 500, 998):
        replay = stored.replay(number)
        assert replay.result == replay.states()[-1].result() and "third: random with" in replay.text()
    with pytest.raises(InputError, match="other rules"):
        play(1000, raffle, out=tmp_path, detail=True)


def test_two_bots_are_two_teams(play, raffle):
    ending = {"when": "game.rolls == player_count", "score": "sum(me.team, it.points)"}
    rules = overlay(raffle, {"players": 4, "teams": 2, "endings": {"points": ending}})
    run = play(2000, rules, bots=(greedy, "random"), decks=["twig", "shell"])
    sides = run.seats.groupby(["game", "side"])[["bot", "deck", "score"]].nunique()
    assert (sides == 1).all(axis=None) and ((run.seats.bot == "greedy") == (run.seats.deck == "twig")).all()
    assert run.summary()["a_score"]["low"] > 0.5 and set(run.games.winners) == {0, 2}
    assert Measurements.of_run(run).par == 0.5


@pytest.mark.parametrize("players", [1, 2])
def test_one_side_is_judged_against_a_band_of_difficulty(play, together, players):
    rules = together.tweak(players=players)
    run, truth = play(4000, rules, decks="twig"), 1 - (11 / 12) ** players
    found = run.summary()
    assert holds(found["win_rate"], truth) and found["wins"] + found["losses"] == 4000
    assert run.replay(0).result == run.replay(0).states()[-1].result()
    measured, band = Series(arena(rules), "decks", 4000).measure(), seat_band(rules, tolerances(rules))
    lucky = Measurements.of_run(play(4000, rules, decks="clover"))  # who wins five times in twelve
    figures = [each.estimate("win_rate") for each in (Measurements.of_run(run), lucky)]
    assert [each.verdict for each in judge(figures, band)] == [PROBLEM, FINE]
    assert arena(rules).metrics[0] == "win_rate" and not measured.has(MATCHUP, "clover", "twig")
    assert measured.estimate(DECK, "clover").low > measured.par > measured.estimate(DECK, "twig").high
    topics = {each.topic for each in judged(arena(rules), measured, tolerances(rules))}
    assert topics == {"difficulty", "loadout", "unfinished"}


def test_another_bot_seed_keeps_the_deals_and_changes_the_choices(play, raffle):
    usual, other = (play(400, raffle, decks="twig", bot_seed=each).seats.payoff for each in (0, 1))
    assert set(usual - other) == {-1, 0, 1}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--players", "7"], "6"),
        (["--players", "3", "--set", "players=4"], "not both"),
        (["--decks", "twig,shell"], "2 decks are too few for 4 players"),
        (["--bots", "random,random,random"], "4 players take one bot or two"),
    ],
)
def test_a_count_that_does_not_fit_is_refused(words, cause):
    result = CliRunner().invoke(cli, ["simulate", RAFFLE, *words], catch_exceptions=False)
    assert result.exit_code == 2 and cause in result.stderr


def test_the_command_takes_a_count():
    words = ["simulate", RAFFLE, "--players", "3", "--bots", "random", "--games", "30", "--json"]
    found = json.loads(CliRunner().invoke(cli, words, catch_exceptions=False).stdout)
    assert found["players"] == len(found["seat_scores"]) == len(found["seat_payoffs"]) == 3


def test_scenarios_can_be_picked_by_their_count(tmp_path):
    script = "script: [{first: 1}]"
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "rules.yaml").write_text(Path(RAFFLE, "rules.yaml").read_text())
    scenarios = f"[{{name: four, {script}}}, {{name: three, set: {{players: 3}}, {script}}}]"
    (tmp_path / "scenarios" / "rolls.yaml").write_text(f"format: 1\nscenarios: {scenarios}")
    results = [CliRunner().invoke(cli, ["test", str(tmp_path), "--json", "--players", x]) for x in "39"]
    assert [each["name"] for each in json.loads(results[0].stdout)["scenarios"]] == ["three"]
    assert results[1].exit_code == 2


def test_a_run_in_format_1_has_its_seats_and_their_payoffs():
    run = tcgkit.open_run(Path(__file__).parents[1] / "format-1" / "run")
    found, paid = run.summary(), run.games.first_payoff
    assert [each["estimate"] for each in found["seat_payoffs"]] == pytest.approx([paid.mean(), -paid.mean()])
    assert found["a_payoff"]["estimate"] == pytest.approx(run.seats[run.seats.is_a].payoff.mean())
