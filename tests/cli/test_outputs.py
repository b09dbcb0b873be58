"""Where commands, and the functions behind them, write."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import tcgkit
from tcgkit import cache
from tcgkit.cli import cli
from tcgkit.outputs.rulesets import new_ruleset
from tcgkit.runner import threads

COMBO = str(Path(__file__).parents[1] / "experiments" / "combo")
QUICK = {"bots": "random", "games": 40, "replicates": 1, "workers": 1, "progress": False}
COMMANDS = {
    "simulate": [],
    "report": [],
    "compare": ["--try", "bonus=0"],
    "sweep": ["bonus=0,30"],
    "rulings": [],
    "tune": ["--vary", "bonus=0,30", "--target", "mean_turns=1..9"],
    "decks": [],
    "rules": [],
}
FUNCTIONS = {
    "report": (),
    "compare": ({"bonus": 0},),
    "sweep": ({"bonus": [0, 30]},),
    "rulings": (),
    "tune": ({"bonus": [0, 30]}, {"mean_turns": (1, 9)}),
    "decks": (),
}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """`~`, below the current folder. The cache stays where it is."""
    monkeypatch.setenv("TCGKIT_CACHE", str(cache.cache_dir("")))
    monkeypatch.chdir(tmp_path)
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def no_play(monkeypatch):
    monkeypatch.setattr(threads.Threads, "submit", None)


@pytest.mark.parametrize("out", ["mine.html", "mine.yaml", "mine.html/below", "new.pdf", "site"])
@pytest.mark.parametrize("name", [*COMMANDS, "replay"])
def test_a_bad_out_is_refused_before_any_game_and_changes_nothing(name, out, monkeypatch, contents_of_here):
    if name == "replay":
        tcgkit.simulate(COMBO, 2, bots="random", out="run", progress=False)
    for mine in "mine.html", "mine.yaml", "site/index.html", "site/rules.html", "site/game-0.html":
        Path(mine).parent.mkdir(exist_ok=True)
        Path(mine).write_text("mine")
    before = contents_of_here()
    monkeypatch.setattr("tcgkit.bots.learn.lessons.key_of", None)
    words = ["run", "0"] if name == "replay" else [COMBO, *COMMANDS[name]]
    result = CliRunner().invoke(cli, [name, *words, "--out", out], catch_exceptions=False)
    assert result.exit_code == 2 and out.partition("/")[0] in result.stderr
    assert contents_of_here() == before


@pytest.fixture
def contents_of_here():
    return lambda: {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_refuses_someone_elses_page_before_any_game(name, no_play):
    Path("index.html").write_text("mine")
    with pytest.raises(tcgkit.InputError, match=r"index\.html"):
        getattr(tcgkit, name)(COMBO, *FUNCTIONS[name], out=".", **QUICK | {"seed": 991})
    assert Path("index.html").read_text() == "mine"


def test_a_tilde_is_the_home_folder_in_every_function(home):
    new_ruleset("~/new")
    assert tcgkit.load("~/new").decks
    tcgkit.simulate(COMBO, 20, bots="random", decks=f"{COMBO}/decks/low.txt", detail=True, out="~/run")
    assert len(tcgkit.open_run("~/run")) == 20
    tcgkit.report("~/run", games=20, out="~/report", progress=False)
    tcgkit.tune(COMBO, *FUNCTIONS["tune"], out="~/tuned.yaml", **QUICK).save("~/tuned.html")
    found = tcgkit.decks(COMBO, generations=1, population=2, out="~/decks", **QUICK)
    deck = found.write("~/decks")[0]
    assert len(tcgkit.simulate(COMBO, 2, bots="random", decks=f"~/decks/{deck.name}")) == 2
    assert tcgkit.load("~/tuned.yaml").about.startswith("Found by tuning")
    assert {x.name for x in home.iterdir()} == {"new", "run", "report", "tuned.yaml", "tuned.html", "decks"}
    assert [x.name for x in Path().iterdir()] == ["home"]


@pytest.mark.parametrize("stored", [False, True])
def test_ctrl_c_speaks_of_stored_games_only_if_there_are_some(monkeypatch, stored):
    def interrupt(*arguments, **named):
        raise KeyboardInterrupt

    if stored:
        tcgkit.simulate(COMBO, 2, bots="random", detail=True, out="run", progress=False)
    monkeypatch.setattr("tcgkit.runner.simulation.make_bot", interrupt)
    result = CliRunner().invoke(cli, ["simulate", COMBO, "--out", "run"])
    assert result.exit_code == 130 and ("games so far" in result.stderr) == stored == Path("run").exists()


def test_redirected_text_is_utf_8_whatever_the_code_page():
    program = "import sys; sys.stdout.reconfigure(encoding='cp1252'); from tcgkit.cli import main; main()"
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONIOENCODING"}
    done = subprocess.run(
        [sys.executable, "-c", program, "new", "닌자"], capture_output=True, env=environment
    )
    assert done.stdout.decode("utf-8").startswith("닌자")
