"""Bots named as `file.py:function`, and the page that teaches them."""

import json
import re
import sys
from pathlib import Path

import attrs
import pytest
from click.testing import CliRunner

from tcgkit import InputError, compare, load, simulate
from tcgkit.bots import make_bot
from tcgkit.cli import cli
from tcgkit.engine import CardView, Game, Option, View
from tcgkit.engine.views import Pending, Side
from tcgkit.runner.playtest import Playtest
from tcgkit.runner.playtest_files import open_playtest, replay_text

PAGE = (Path(__file__).parents[2] / "docs" / "own-bots.md").read_text(encoding="utf-8")
FIRST = "def pick(view, options):\n    return 0\n"
LAST = "def pick(view, options):\n    return options[-1]\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


@pytest.fixture(scope="module")
def leduc():
    return Game("leduc")


def test_the_pages_bot_beats_random_play():
    Path("mine.py").write_text(re.search(r"```python\n(.*?)```", PAGE, re.S)[1])
    words = ["simulate", "leduc", "--games", "400", "--bots", "mine.py:by_rank,random", "--json"]
    assert json.loads(CliRunner().invoke(cli, words).stdout)["a_score"]["low"] > 0.5


@pytest.mark.parametrize("part", [View, Side, CardView, Pending, Option])
def test_the_page_lists_every_field(part):
    assert [each.name for each in attrs.fields(part) if f"`{each.name}`" not in PAGE] == []


@pytest.mark.parametrize("name", ["my bots/Bot.PY", "봇.py", r"C:\bots\mine.py"])
def test_a_path_may_be_any(leduc, name):
    if name.startswith("C:") and sys.platform == "win32":
        name = str(Path("mine.py").absolute())
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(LAST, encoding="utf-8-sig", newline="\r\n")
    bot = make_bot(leduc, f"{name}:pick")
    assert (bot.name, bot.choose(leduc.start())) == (f"{name}:pick", 1)


def test_a_file_imports_those_beside_it_and_runs_once(leduc, capsys):
    Path("bots").mkdir()
    Path("bots/leduc_habits.py").write_text(LAST)
    Path("bots/mine.py").write_text("from leduc_habits import pick\nprint('run')\n")
    run = simulate("leduc", 4, bots="bots/mine.py:pick", progress=False)
    assert capsys.readouterr().out == "run\n" and run.manifest["same_bots"] == [0, 0]


@pytest.mark.parametrize(
    ("source", "spec", "message"),
    [
        (FIRST, "other.py:pick", "other.py: can't read this bot: No such file"),
        (FIRST, "mine.py", "mine.py: say which function is the bot, as in mine.py:pick"),
        (FIRST, "mine.py:pik", "mine.py: unknown function 'pik'; did you mean 'pick'?"),
        (FIRST, "mine:pick", "file.py:function"),
        ("pick = 3", "mine.py:pick", "mine.py: 'pick' must be a function of (view, options)"),
        ("\ndef pick(view): ...", "mine.py:pick", "mine.py:2: 'pick' must be a function of (view, options)"),
        ("\ndef pick(:", "mine.py:pick", "mine.py:2: running this file raised SyntaxError"),
        ("\nimport no_such", "mine.py:pick", "mine.py:2: running this file raised ModuleNotFoundError"),
        (FIRST.replace("0", "view.hand"), "mine.py:pick", "mine.py:2: the bot 'mine.py:pick' raised Attr"),
        (FIRST.replace("0", "'call'"), "mine.py:pick", "the bot 'mine.py:pick' answered 'call'"),
    ],
)
def test_a_mistake_is_told_with_its_place(source, spec, message):
    Path("mine.py").write_text(source)
    result = CliRunner().invoke(cli, ["simulate", "leduc", "--games", "2", "--bots", spec])
    assert result.exit_code == 2 and message in result.stderr


def test_an_edited_bot_gets_no_cached_result(leduc):
    base, found = load("leduc"), []
    for source in FIRST, LAST:
        Path("mine.py").write_text(source)
        result = compare(base, base.tweak(most_raises=1), games=20, bots="mine.py:pick", progress=False)
        found.append((result.summary(), make_bot(leduc, "mine.py:pick").digest))
    assert found[0][0] != found[1][0] and found[0][1] != found[1][1]


def test_opening_a_saved_game_runs_no_file():
    Path("mine.py").write_text(FIRST)
    Path("game.json").write_text(replay_text(Playtest("leduc", "mine.py:pick")), encoding="utf-8")
    assert open_playtest("game.json", "mine.py:pick").bot.name == "mine.py:pick"
    Path("mine.py").write_text("open('ran', 'w').close()\n" + FIRST)
    with pytest.raises(InputError, match=r"--bots mine\.py:pick"):
        open_playtest("game.json")
    assert not Path("ran").exists()
