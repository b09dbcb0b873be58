"""People's saved games in a report, in a game whose right move is known."""

import json
import shutil

import pytest

import tcgkit
from tcgkit.ruleset import InputError, load
from tcgkit.runner.saved_games import (
    PERSON,
    Happening,
    Note,
    Occupant,
    Opening,
    SavedMove,
    new_game,
    position_check,
)

# Each player takes or wastes three coins. Taking is always right, and the first seat wins ties.
RULES = """
format: 1
params: {coin: 2}
player_state: {gold: 0}
turn: [{step: main, offer: [take, waste], must: true, at_most: 1}]
actions: {take: {do: me.gold += coin}, waste: {do: me.gold += 0}}
endings: {count: {when: turn > 6, score: me.gold + (me == first_player)}}
"""
QUICK = {"games": 200, "effort": 0.2, "workers": 1, "progress": False}


def save(folder, options, rules=None, bot="", note=""):
    rules, number = rules or load(folder), len(list(folder.glob("playtests/*")))
    seats = Occupant("<b>Red</b>", "", "none"), Occupant("Blue", bot, "none")
    saved = new_game(folder / "playtests", Opening(str(number), "", "", "", {}, number, seats), rules)
    play = saved.deal(saved.game())
    for option in options:
        play.skip_formalities()
        seat, check = play.state.player, position_check(play.state, option)
        saved.write(
            Happening(move=SavedMove(seat, option, seats[seat].bot or PERSON, "", False, 30.0, check))
        )
        play.take(option)
    play.skip_formalities()
    if note:
        saved.write(Happening(note=Note(0, note, "Turn 7", len(options))))
    if play.state.over:
        saved.write(Happening(end=play.state.result()))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("coins")
    (folder / "rules.yaml").write_text(RULES)
    for _ in range(3):
        save(folder, [0] * 6)
    save(folder, [0, 0, 0, 0, 1, 0], note="=1+1 <script>dull</script>")
    save(folder, [0] * 6, bot="random")
    save(folder, [0] * 2)
    save(folder, [1] + [0] * 5, load(folder).tweak(coin=3))
    shutil.copy(folder / "playtests/game-1.jsonl", folder / "playtests/game-8.jsonl")
    (folder / "playtests/game-9.jsonl").write_text("torn\nfile\n")
    return folder


@pytest.fixture(scope="module")
def report(folder):
    return tcgkit.report(folder, **QUICK)


def test_peoples_figures_stand_beside_the_bots_and_apart_from_other_rules(report):
    table = report.table("people").set_index(["rules", "players", "figure"])
    seat = table.loc["these rules", "people only", "first seat's score"]
    assert (seat.games, seat.people) == (4, 0.75) and seat.people_low < 0.3 and seat.people_high > 0.95
    assert seat.bots == report.summary()["first_score"]["estimate"]
    assert table.loc["these rules", "people only", "minutes"].people == 3
    assert table.loc["these rules", "people with bots", "people's score against random"].games == 1
    other = table.loc["other rules 1", "people only", "first seat's score"]
    assert (other.games, other.people) == (1, 0) and other.isna().bots
    said = report.summary()["people"]
    assert said["rules"][1]["changes"] == ["coin is 3 instead of 2"]
    assert ["copy" in said["left_out"][0], "game-9.jsonl:1" in said["left_out"][1]] == [True, True]
    assert "People played 6 games under these rules and 1 under others" in str(report)


def test_the_move_that_threw_the_game_away_is_found(report):
    (move,) = report.table("people_moves").itertuples()
    assert (move.game, move.decision, move.played, move.preferred) == ("game-4", 5, "Waste", "Take")
    assert move.gain > 0.8
    actions = report.table("people_actions").set_index("action")
    assert actions.loc["waste", "people"] == pytest.approx(1 / (4 * 6 + 3 + 2))


def test_notes_stay_text_and_lead_into_a_replay(report, tmp_path):
    page = report.save(tmp_path).read_text("utf-8")
    assert "&lt;script&gt;dull" in page and "<script>dull" not in page and "<b>Red" not in page
    assert 'href="replays/people-1.html#5"' in page and (tmp_path / "replays/people-1.html").is_file()
    assert "1 unfinished" in page and "'=1+1" in (tmp_path / "tables/people_notes.csv").read_text("utf-8")
    assert json.loads((tmp_path / "summary.json").read_text("utf-8"))["people"]["rules"][0]["games"] == 6


def test_a_saved_game_can_be_the_source_and_a_wrong_path_is_refused(folder):
    made = tcgkit.report(folder / "playtests/game-7.jsonl", bots="random", **QUICK)
    assert made.study.ruleset.params["coin"].default == 3 and "--set coin=3" in made.command
    assert len(made.people.editions[0].games) == 1 and "none gives an opinion" in made.html()
    with pytest.raises(InputError, match="no game saved"):
        tcgkit.report(folder, playtests=folder / "nothing", **QUICK)
