"""The statistics on a played game whose truth is known: no false alarms, and every planted fault found."""

import math
from pathlib import Path

import numpy as np
import pytest

from tcgkit.arena.arenas import Arena
from tcgkit.arena.plans import Plan
from tcgkit.balance import seats
from tcgkit.balance.findings import findings
from tcgkit.balance.restrictions import restrict
from tcgkit.balance.study import main_field, study
from tcgkit.ruleset import load, overlay
from tcgkit.runner import simulate
from tcgkit.stats.metrics import first_scores
from tcgkit.stats.sums import mean
from tcgkit.stats.verdicts import Band


@pytest.fixture(scope="module")
def race():
    return load(Path(__file__).parent / "race")


def plan(games=0, seed=1, **more):
    return Plan(games=games, seed=seed, bots="random", cache=False, progress=False, **more)


def play(ruleset, games, **how):
    return simulate(ruleset, games, seed=1, bots="random", progress=False, **how)


def problems(ruleset, games=4000, decks=None):
    found = findings(study(ruleset, plan(games=games, decks=decks)))
    claims = [each.claim for each in found if each.claim.judgement.verdict == "a problem"]
    return {(each.topic, each.subject): each for each in claims if each.topic not in ("draws", "luck")}


def test_intervals_cover_the_first_players_true_score(race):
    # With cards that do nothing, the first player wins if one die plus 2 beats another. Both games of a deal
    # roll the same dice, so an interval that took them for independent would cover only 83% of the time.
    dice = race.tweak({f"cards.{name}.power": 0 for name in race.cards}, first_bonus=2)
    truth = np.mean([(1 + np.sign(a + 2 - b)) / 2 for a in range(8) for b in range(8)])
    games, hits = play(dice, 60_000, decks=["one", "two"]).games, []
    for _, part in games.groupby(games["game"] // 200):
        figure = mean(first_scores(part), part["deal"], rate=True)
        hits.append(figure.low <= truth <= figure.high)
    assert 0.92 <= np.mean(hits) <= 0.98


def test_a_fair_game_has_no_problems(race):
    assert not problems(race)


def test_a_first_player_edge_is_found_and_laid_at_no_decks_door(race):
    found = problems(race.tweak(first_bonus=2), decks=["one", "two"])
    assert list(found) == [("seat", "first player")]


def test_an_overpowered_deck_is_found(race):
    rules = overlay(race, {"decks": {"three": {"cards": ["24 A"]}}, "cards": {"A": {"power": 3}}})
    found = problems(rules, decks=["one", "two", "three"])
    assert found["loadout", "three"].judgement.figure.low > 0.6


def test_restricted_play_prices_a_mechanic_at_its_true_worth(race):
    # Without luck, a player who never runs draws only if the other passes on all three turns, holding three,
    # four and then five cards.
    arena = Arena.of(plan(), race.tweak(luck=1))
    figure = restrict(arena, ["run"], 20_000, Band(), 0)[0].worth.figure
    assert figure.low <= 0.5 - 0.5 / (4 * 5 * 6) <= figure.high


def test_capped_games_stand_beside_the_score(race):
    field = main_field(overlay(race, {"limits": {"turns": 3}}), plan(games=100))
    [row] = seats.seat_table(field).to_dict("records")
    assert (row["games"], row["unfinished"], row["verdict"]) == (0, 100, "undecided")
    assert math.isnan(row["first_score"])
