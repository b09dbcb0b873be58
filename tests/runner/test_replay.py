import json
import re
import shutil
from pathlib import Path

import attrs
import pytest

from tcgkit.bots import make_bot
from tcgkit.engine import Game, State
from tcgkit.ruleset import InputError, overlay, to_data
from tcgkit.runner import open_run, simulate
from tcgkit.runner.manifest import seal, unseal

FORMAT_1 = Path(__file__).parents[1] / "format-1" / "run"


def rewrite(path, change):
    data = unseal(path.read_bytes())
    change(data)
    path.write_bytes(seal(data))


def test_any_game_replays_after_the_ruleset_is_gone(tmp_path):
    shutil.copytree(Path(__file__).parent / "duel", tmp_path / "duel")
    simulate(tmp_path / "duel", 60, bots="random", out=tmp_path / "run")
    shutil.rmtree(tmp_path / "duel")
    opened = open_run(tmp_path / "run")
    for row in opened.games.iloc[[0, 1, 37, 59]].itertuples():
        replay = opened.replay(row.game)
        states = replay.states()
        assert len(states) == 7 and states[-1].result() == replay.result
        assert states[-1].view(0).players[1].values["points"] == row.second_points
        assert len(re.findall("(first|second) plays ", replay.text())) == 6
        assert replay.decks == (row.first_deck, row.second_deck)
    with pytest.raises(InputError, match="numbered 0 to 59"):
        opened.replay(60)


def test_trained_bots_are_stored_with_the_run(play, duel, tmp_path):
    bot = make_bot(Game(duel), "learned", effort=0.1, progress=False)
    fresh = play(40, bots=(bot, "random"), detail=True, out=tmp_path)
    replay = open_run(tmp_path).replay(33)
    assert replay.choices == fresh.replay(33).choices and replay.bots == ("random", "learned")
    assert 0 <= replay.win_probability(replay.states()[2]) <= 1
    assert fresh.turns.first_win_probability.between(0, 1).all()


def test_examples_cover_each_ending_and_need_no_bots(play, duel, tmp_path):
    fresh = play(
        8, duel.tweak(divisor=0), matchups=[("weak", "weak")] * 2 + [("strong", "weak")], out=tmp_path
    )
    examples = json.loads((tmp_path / "examples.json").read_text())
    assert sorted(examples) == ["0", "1", "4", "checksum"]
    assert examples["4"]["choices"] == [[0, "play Giant (first's hand)", fresh.replay(4).choices[0]]]
    assert examples["4"]["chance"][0]["piles"]["first's deck"] == ["Giant"] * 10
    shutil.rmtree(tmp_path / "bots")
    assert open_run(tmp_path).replay(4).states()[-1].result().outcome == "error"
    with pytest.raises(InputError, match="game 2 can't be reproduced: the run's stored bots"):
        open_run(tmp_path).replay(2)


class Reversed(State):
    """A state of a later engine, which lists its options the other way round."""

    def option(self, index):
        return attrs.evolve(super().option(self.option_count - 1 - index), index=index)

    def call(self, export, a=0, *others):
        return super().call(export, self.option_count - 1 - a if export == "resume" else a, *others)


def test_an_example_is_followed_by_its_words_when_options_change_order(tmp_path, monkeypatch):
    told = simulate("leduc", 2, bots="random", out=tmp_path).replay(0)
    text = told.text()
    mirrored = [state.option_count - 1 - x for state, x in zip(told.states(), told.choices, strict=False)]
    monkeypatch.setattr("tcgkit.engine.game.State", Reversed)
    again = open_run(tmp_path).replay(0)
    assert again.text() == text and list(again.choices) == mirrored != list(told.choices)


def test_an_engine_that_deals_otherwise_never_shows_a_different_game(play, tmp_path):
    record = play(40, decks="mixed", out=tmp_path).replay(1).words()["transcript"]
    rewrite(tmp_path / "manifest.json", lambda manifest: manifest.update(seed=1))
    opened = open_run(tmp_path)
    for game in range(2, 40):
        with pytest.raises(InputError, match="can't be reproduced"):
            opened.replay(game)
    example = opened.replay(1)
    assert not example.reproduced and "can't reproduce" in example.text()
    assert example.text().splitlines()[3:-2] == record
    with pytest.raises(InputError, match="only its transcript"):
        example.states()


def test_a_run_in_format_1_opens():
    """The folder was written by tcgkit 0.1.0. Never make it again: add a folder for a new format."""
    opened = open_run(FORMAT_1)
    assert (opened.ruleset.name, len(opened), opened.bots) == ("leduc", 20, ("random", "random"))
    assert opened.summary()["digest"] == "f2bb624fd820eb83"
    assert opened.summary()["first_wins"] == (opened.games.first_payoff > 0).sum()
    assert opened.cards.copies.sum() == 20 * 6 and opened.load.decisions.sum() == opened.games.decisions.sum()
    assert len(opened.turns) == 20 and opened.counters.uses.any()
    stored = json.loads((FORMAT_1 / "examples.json").read_text())["0"]
    assert opened.replay(0).words() == stored and len(stored["choices"]) == opened.games.decisions[0]
    assert "first draws " in opened.replay(0).text()


def test_a_game_in_format_1_that_removes_and_creates_cards_replays(tmp_path):
    """The folder was written by tcgkit 0.1.0, which numbered the new cards otherwise."""
    shutil.copytree(FORMAT_1.with_name("run-with-tokens"), tmp_path / "run")
    opened = open_run(tmp_path / "run")
    assert [len(opened.replay(game).choices) for game in range(20)] == list(opened.games.decisions)
    # Every game is a draw in the same turn, so with another seed most differ in nothing but their trace.
    rewrite(tmp_path / "run" / "manifest.json", lambda manifest: manifest.update(seed=1))
    opened = open_run(tmp_path / "run")
    for game in range(2, 20):
        with pytest.raises(InputError, match="can't be reproduced"):
            opened.replay(game)


def test_a_game_from_another_build_says_what_was_checked(play, tmp_path):
    assert not play(40, out=tmp_path).replay(30).caveat
    rewrite(tmp_path / "manifest.json", lambda manifest: manifest.update(engine="0" * 64))
    assert "Another build of tcgkit stored this game" in open_run(tmp_path).replay(30).text()


def test_a_game_whose_metrics_come_out_otherwise_is_not_replayed(play, duel, tmp_path):
    play(40, out=tmp_path)
    corrected = to_data(overlay(duel, {"metrics": {"points": "me.points + 1"}}))
    rewrite(tmp_path / "manifest.json", lambda manifest: manifest.update(ruleset=corrected))
    with pytest.raises(InputError, match="play it differently now"):
        open_run(tmp_path).replay(30)
