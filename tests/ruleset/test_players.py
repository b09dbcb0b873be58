"""The number of players and the teams, as written, set and stored."""

import jsonschema
import pytest

from tcgkit.ruleset import (
    InputError,
    differences,
    fingerprint,
    for_each_seat,
    from_data,
    json_schema,
    largest_start,
    load,
    overlay,
    to_data,
)

GAME = """format: 1
card_types: {card: {stats: [rank]}}
cards: {Ant: {rank: 1}, Bee: {rank: 3}, Cat: {rank: 4}}
zones:
  deck: {shared: true, start: {each: it.rank <= player_count, count: player_count + 1}}
"""


@pytest.fixture
def game(tmp_path):
    def written(text=""):
        (tmp_path / "rules.yaml").write_text(GAME + text)
        return load(tmp_path)

    return written


@pytest.mark.parametrize(
    ("text", "count", "allowed"),
    [
        ("", 2, (2, 2)),
        ("players: 4", 4, (4, 4)),
        ("players: {default: 3, range: [1, 6]}", 3, (1, 6)),
        ("players: [3, 5]", 3, (3, 5)),
        ("players: {range: [1, 4]}", 2, (1, 4)),
        ("players: [2, 4]\nset: {players: 3}", 3, (2, 4)),
    ],
)
def test_a_count_or_a_range(game, text, count, allowed):
    rules = game(text)
    assert (rules.player_count, rules.players.range) == (count, allowed)


def test_a_variant_keeps_the_range_if_its_count_fits(game):
    rules = game("players: [2, 4]")
    assert [overlay(rules, {"players": n}).players.range for n in (3, 5)] == [(2, 4), (5, 5)]


def test_the_count_is_a_setting_that_zones_can_read(game):
    two = game("players: [2, 4]")
    three = two.tweak(players="3")
    assert [(each.card, each.count) for each in three.zones["deck"].start] == [("Ant", 4), ("Bee", 4)]
    assert (largest_start(two, "deck"), largest_start(three, "deck")) == (3 * 3, 3 * 4)
    assert "players is 3 instead of 2" in differences(two, three)
    assert fingerprint(three) != fingerprint(two) == fingerprint(three.tweak(players=2))


@pytest.mark.parametrize(
    ("teams", "count", "sides"),
    [
        ("", 3, ((0,), (1,), (2,))),
        ("teams: 2", 5, ((0, 2, 4), (1, 3))),
        ("teams: 3", 2, ((0,), (1,))),
        ("teams: 1", 3, ((0, 1, 2),)),
        ("teams: [[2, 3, 4, 5], [1]]", 3, ((0,), (1, 2))),
        ("", 1, ((0,),)),
    ],
)
def test_sides(game, teams, count, sides):
    rules = game(f"players: [1, 5]\n{teams}").tweak(players=count)
    assert (rules.sides, rules.cooperative) == (sides, len(sides) == 1)


def test_a_variant_replaces_the_teams_whole(game):
    assert overlay(game("players: 4\nteams: [[1, 2], [3, 4]]"), {"teams": 2}).sides == ((0, 2), (1, 3))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("players: 7", "a game has 1 to 6 players, not 7"),
        ("players: 0", "a game has 1 to 6 players, not 0"),
        ("players: 2-6", "a range of players is written like"),
        ("players: [5, 2]", "runs backwards"),
        ("players: {default: 5, range: [2, 4]}", "outside the range of 2 to 4 players"),
        ("teams: 3", "2 players can't make 3 teams"),
        ("teams: [[1], [1]]", "seats from 1 to 2 must be in exactly one team"),
        ("teams: {}", "`teams:` is their number"),
        ("difficulty: [30, 70]", "as in [0.3, 0.7]"),
        ("  bank: {shared: true, visible: team}", "'bank' is shared"),
        ("endings: {a: {lose: true, play_on: true}}", "`play_on:` goes with `win:`"),
        ("endings: {a: {when: true, goal: 3}}", "`goal:` goes with `when:` and `score:`"),
    ],
)
def test_mistakes_have_their_line(game, text, cause):
    with pytest.raises(InputError) as caught:
        game(text)
    (problem,) = caught.value.problems
    assert cause in problem.cause
    assert problem.place.line == 6


@pytest.mark.parametrize(
    ("text", "count", "cause"),
    [
        ("", 3, "is for 2 players, not 3"),
        ("players: [2, 4]", 9, "is for 2 to 4 players, not 9"),
        ("", "many", "players: "),
    ],
)
def test_a_count_outside_the_range_is_refused(game, text, count, cause):
    with pytest.raises(InputError, match=cause):
        game(text).tweak(players=count)


def test_decks_are_one_for_all_or_one_for_each(game):
    rules = game("players: 3")
    assert (for_each_seat(rules, "a"), for_each_seat(rules, "abc")) == (("a", "a", "a"), ("a", "b", "c"))
    with pytest.raises(InputError, match="2 decks for 3 players: give 3"):
        for_each_seat(rules, "ab")


def test_the_stored_form_keeps_them_and_a_game_for_two_says_nothing(game):
    rules = game("players: {default: 4, range: [3, 6]}\nteams: 2\ndifficulty: [0.1, 0.2]")
    assert from_data(to_data(rules)) == rules
    assert not {"players", "teams", "difficulty"} & to_data(game())["ruleset"].keys()


@pytest.mark.parametrize("keys", [{"players": 3, "teams": 1}, {"players": [2, 4], "teams": [[1, 3], [2, 4]]}])
def test_the_schema_allows_the_short_forms(keys):
    jsonschema.validate({"format": 1, **keys}, json_schema())
