import json
import random
from pathlib import Path

import pytest

from tcgkit.engine.scenarios.files import read_file
from tcgkit.ruleset import InputError, load
from tcgkit.runner.playtest import Playtest
from tcgkit.runner.playtest_files import open_playtest, replay_text, scenario_text

TUTORIAL = Path(__file__).parents[2] / "docs" / "tutorial"


def played(source, decisions, seed=1, **how):
    playtest, rng = Playtest(source, "random", seed=seed, **how), random.Random(seed)
    for _ in range(decisions):
        if not playtest.state.over:
            playtest.choose(rng.randrange(playtest.state.option_count))
    return playtest


def test_the_person_has_the_first_deck_in_either_seat():
    playtest = played(TUTORIAL, 0, seat=1, decks=["slingers", "militia"])
    assert playtest.state.player == 1 and playtest.state.names == ("militia", "slingers")


def test_undo_goes_back_one_own_decision_at_a_time():
    playtest, seen = played(TUTORIAL, 0, seat=1), []
    for _ in range(12):
        seen.append(playtest.state.view())
        playtest.choose(1)
    while playtest.undo():
        assert playtest.state.view() == seen.pop()
    assert not seen


def test_a_replay_opens_where_it_was_left(tmp_path):
    playtest = played(TUTORIAL, 14, settings={"life": "9"})
    (tmp_path / "game.json").write_text(replay_text(playtest))
    again = open_playtest(tmp_path / "game.json")
    assert again.state.cells == playtest.state.cells and again.state.events == playtest.state.events


def test_a_playtest_stored_in_format_1_opens_where_it_was_left(capsys):
    file = Path(__file__).parents[1] / "format-1" / "playtest.json"
    stored, again = json.loads(file.read_text(encoding="utf-8")), open_playtest(file)
    assert again.game.ruleset.params["life"].default == 9
    assert json.loads(replay_text(again))["transcript"] == stored["transcript"] != []
    assert "played under today's rules of timing" in capsys.readouterr().err


def test_a_replay_whose_choices_fit_but_lead_elsewhere_is_refused(tmp_path):
    saved = json.loads(replay_text(played(TUTORIAL, 3, settings={"life": "9"})))
    (tmp_path / "game.json").write_text(json.dumps(saved | {"settings": {"life": "10"}}))
    with pytest.raises(InputError, match="no longer goes as it did"):
        open_playtest(tmp_path / "game.json")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"playtest_format": 3}, "format 3"),
        ({"positions": None}, "no longer goes"),
        ({"choices": [99]}, "decision 1"),
        ({"choices": ["x"]}, "damaged at 'choices'"),
        ({"seed": 2, "transcript": []}, "no longer goes"),
        ({"seat": 5}, "a seat is from 0 to 1"),
        ({"ruleset": None}, "not a stored ruleset"),
    ],
)
def test_a_damaged_replay_is_refused(tmp_path, change, cause):
    (tmp_path / "game.json").write_text(json.dumps(json.loads(replay_text(played(TUTORIAL, 1))) | change))
    with pytest.raises(InputError, match=rf"game\.json: .*{cause}"):
        open_playtest(tmp_path / "game.json")


@pytest.mark.parametrize("decisions", [0, 9, 1000])
@pytest.mark.parametrize("source", [TUTORIAL, "goofspiel", "crazy-eights"], ids=lambda x: Path(x).name)
def test_a_saved_scenario_passes(tmp_path, source, decisions):
    (tmp_path / "saved.yaml").write_text(
        scenario_text(played(source, decisions, seat=decisions % 2), "saved")
    )
    assert [each.run().failure for each in read_file(load(source), tmp_path / "saved.yaml")] == [None]


def test_a_saved_scenario_notices_a_change_of_the_rules(tmp_path):
    (tmp_path / "saved.yaml").write_text(scenario_text(played(TUTORIAL, 9), "saved"))
    assert "keep" in read_file(load(TUTORIAL, {"life": 30}), tmp_path / "saved.yaml")[0].run().failure


@pytest.mark.parametrize(("count", "teams"), [(1, 1), (3, 3), (4, 2)])
def test_any_number_play_undo_and_save(tmp_path, count, teams):
    (tmp_path / "rules.yaml").write_text(f"""
format: 1
players: {count}
teams: {teams}
player_state: {{gold: 0}}
turn: [{{step: dig, do: "me.gold += choose(range(3))"}}]
endings: {{rich: {{win: me.gold >= 5}}}}
""")
    playtest = played(tmp_path, 2, seat=count - 1)
    assert playtest.undo() and playtest.state.player == count - 1
    while not playtest.state.over:
        playtest.choose(2)
    assert len(playtest.state.result().winners) == count // teams
    (tmp_path / "game.json").write_text(replay_text(playtest))
    assert open_playtest(tmp_path / "game.json").state.result() == playtest.state.result()
    (tmp_path / "saved.yaml").write_text(scenario_text(playtest, "saved"))
    assert read_file(load(tmp_path), tmp_path / "saved.yaml")[0].run().failure is None
