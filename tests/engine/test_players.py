"""A table of more than two, as programs and scenarios meet it."""

import random
from pathlib import Path

import pytest

from tcgkit.engine import Game
from tcgkit.engine.bounds import bounds_problem
from tcgkit.engine.scenarios.files import read_file
from tcgkit.ruleset import InputError

PARTNERS = Path(__file__).with_name("partners")


@pytest.fixture(scope="module")
def game():
    return Game(PARTNERS)


def pick(state, *texts):
    for text in texts:
        state.apply(next(each for each in state.options() if each.text.startswith(text)))
    return state


def seers(state, seat, zone):
    return [each for each in range(4) if all(x.name for x in state.view(each).players[seat].zones[zone])]


def test_who_sees_each_zone_and_secret(game):
    state = pick(game.start(1), "signal: 2")
    assert [seers(state, 0, zone) for zone in ("hand", "kitty", "brow")] == [[0], [0, 2], [1, 2, 3]]
    assert [state.view(seat).players[0].values["signal"] for seat in range(4)] == [2, None, 2, None]
    assert seers(pick(state, "show"), 0, "hand") == [0, 1, 3]


def test_a_redraw_changes_just_what_the_decider_cannot_see(game):
    state = pick(game.start(1), "signal: 2", "pass", "card", "card")
    assert state.player == 2
    worlds = [state.resample(seed) for seed in range(60)]
    assert all(each.view() == state.view() for each in worlds)
    seen_by_opponent = [each.view(1).players for each in worlds]
    assert len({x[2].zones["brow"][0].name for x in seen_by_opponent}) > 1
    assert len({x[3].zones["kitty"][0].name for x in seen_by_opponent}) > 1
    assert {each.view(0).players[0].values["signal"] for each in worlds} == {2}


def test_a_redraw_takes_back_every_other_sealed_choice(game):
    world = pick(game.start(1), "signal", "pass", "card", "card").resample(5)
    deciders = []
    while world.turn == 1:
        deciders.append(world.player)
        world.apply(0)
    assert deciders == [2, 0, 1, 3]
    assert [len(side.zones["played"]) for side in world.view(0).players] == [1] * 4


def test_a_result_speaks_for_each_seat(game):
    outcomes = set()
    for seed in range(60):
        state, chance = game.start(seed), random.Random(seed)
        while not state.over:
            state.apply(chance.choice([each for each in state.options() if each.action != "quit"]))
        sums = [sum(x.values["rank"] for x in side.zones["played"]) for side in state.view(0).players]
        lead, result = sums[0] + sums[2] - sums[1] - sums[3], state.result()
        expected = {
            1: ("win", (0, 2), (1, 2, 1, 2), (1, 0, 1, 0), (1, -2, 1, -2)),
            0: ("draw", (), (1,) * 4, (0.5,) * 4, (-1,) * 4),
            -1: ("win", (1, 3), (2, 1, 2, 1), (0, 1, 0, 1), (-2, 1, -2, 1)),
        }[(lead > 0) - (lead < 0)]
        assert (result.outcome, result.winners, result.ranks, result.scores, result.payoffs) == expected
        assert result.winner is None
        outcomes.add(result.winners)
    assert len(outcomes) == 3


def test_every_index_is_in_bounds(game):
    assert bounds_problem(game, games=4) is None


def test_one_deck_for_all_needs_no_list(game):
    assert game.start(1, decks="none").view() == game.start(1, decks=0).view() == game.start(1).view()


def test_too_few_decks_and_a_missing_seat_are_refused(game):
    with pytest.raises(InputError, match="2 decks for 4 players"):
        game.start(decks=(0, 0))
    with pytest.raises(ValueError, match="a seat from 0 to 3"):
        game.start().view(4)


@pytest.fixture
def scenario(game, tmp_path):
    def run(given, *script, more=""):
        hands = ", ".join(f"{seat}: {{hand: [Ace, Ace]}}" for seat in ("first", "second", "third", "fourth"))
        lines = f"  - name: x\n    given: {{{given}}}\n    script: [{', '.join(script)}]\n    {more}"
        (tmp_path / "x.yaml").write_text(f"format: 1\ngiven: {{{hands}}}\nscenarios:\n{lines}")
        return read_file(game.ruleset, tmp_path / "x.yaml")[0].run().failure

    return run


def test_a_scenario_sets_the_table_and_expects_a_result(scenario):
    given = "turn: 3, step: talk, out: [first]"
    assert not scenario(
        given, "third: quit", "expect: {winner: [second, fourth], places: [2, 1, 2, 1], out: first}"
    )
    assert "winner to be second, but it is second and fourth" in scenario(
        given, "third: quit", "expect: {winner: second}"
    )
    after = ["fourth: Ace", "third: Ace", "second: Ace", "first: Ace", "expect: {active: third}"]
    assert not scenario("turn: 4, step: play, reversed: true", *after)


@pytest.mark.parametrize(
    ("given", "line", "cause"),
    [
        ("fifth: {hand: [Ace]}", "until: play", "x.yaml:5: there is no fifth seat in a game for 4"),
        ("turn: 1", "sixth: quit", "x.yaml:6: there is no sixth seat"),
        ("turn: 1", "expect: {fifth: {hand: 1}}", "x.yaml:6: there is no fifth seat"),
        ("out: [first]", "until: play", "x.yaml:5: the active player can't be out"),
        ("out: [second, fourth]", "until: play", "x.yaml:5: a game of these rules can't go on"),
    ],
)
def test_a_scenarios_mistakes_have_their_line(scenario, given, line, cause):
    with pytest.raises(InputError, match=cause):
        scenario(given, line)
