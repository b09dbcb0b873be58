"""The frame of the command line, and list, check, test, simulate and replay."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

from tcgkit.cli import cli
from tests.display.replays import unpacked

DUEL = Path(__file__).parents[1] / "runner" / "duel"
RANDOM = ("--bots", "random")


def tcgkit(*arguments, status=0):
    result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def python(*arguments, **environment):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", env=os.environ | environment, timeout=300
    )


def edited(folder, old, new):
    shutil.copytree(DUEL, folder, dirs_exist_ok=True)
    (folder / "rules.yaml").write_text((DUEL / "rules.yaml").read_text().replace(old, new), "utf-8")
    return folder


def test_help_imports_neither_numba_nor_pandas():
    done = python("-X", "importtime", "-m", "tcgkit", "--help")
    assert done.returncode == 0 and "simulate" in done.stdout and "click" in done.stderr
    assert "numba" not in done.stderr and "pandas" not in done.stderr


def test_every_command_loads():
    for name in cli.list_commands(None):
        assert "Usage:" in tcgkit(name, "--help").stdout


def test_list_gives_variants_and_decks():
    assert "ninja-slayer/retail" in tcgkit("list").stdout
    assert "leduc" in [each["name"] for each in json.loads(tcgkit("list", "--json").stdout)["rulesets"]]


def test_simulate_prints_one_object():
    flags = ("--games", 10, "--decks", "strong,weak", "--set", "rounds=2", "--json")
    found = json.loads(tcgkit("simulate", DUEL, *RANDOM, *flags).stdout)
    assert (found["games"], found["mean_turns"], found["a_score"]["estimate"]) == (10, 4, 1)


def test_games_that_end_in_error_give_status_1():
    for command in (("simulate", *RANDOM), ("check",)):
        assert (
            "rules.yaml:28: division by zero" in tcgkit(*command, DUEL, "--set", "divisor=0", status=1).stdout
        )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("simulat",), "did you mean 'simulate'"),
        (("simulate", "leduk"), "did you mean 'leduc'"),
        (("simulate", DUEL, "--set", "round=2"), "did you mean 'rounds'"),
        (("simulate", DUEL, "--bots", "randm"), "did you mean 'random'"),
        (("simulate", DUEL, "--games", 0), "--games"),
        (("replay", DUEL, 0), "not a run"),
    ],
)
def test_bad_input_gives_status_2(arguments, cause):
    result = tcgkit(*arguments, status=2)
    assert cause in result.stderr and not result.stdout


def test_check_gives_totals_or_every_error(tmp_path):
    assert "3 cards, 3 playable, 0 need effects" in tcgkit("check", DUEL).stdout
    said = tcgkit("check", edited(tmp_path, "top(me.deck)", "top(me.dek)"), status=2).stderr
    assert "rules.yaml:19" in said and "rules.yaml:21" in said and "'deck'" in said


def test_a_failed_scenario_gives_status_1(tmp_path):
    assert " 0 failed" in tcgkit("test", with_scenario(tmp_path, 9)).stdout
    assert "FAILED A Giant scores" in tcgkit("test", with_scenario(tmp_path, 8), status=1).stdout


def with_scenario(folder, points):
    shutil.copytree(DUEL, folder, dirs_exist_ok=True)
    script = [{"first": "play Giant"}, {"expect": {"first": {"points": points}}}]
    given = {"step": "main", "first": {"hand": ["Giant", "Imp"]}, "second": {"hand": ["Imp", "Knight"]}}
    scenario = {"name": "A Giant scores", "given": given, "script": script}
    (folder / "scenarios").mkdir(exist_ok=True)
    (folder / "scenarios" / "play.yaml").write_text(json.dumps({"format": 1, "scenarios": [scenario]}))
    return folder


def test_replay_gives_a_transcript_or_a_page(tmp_path):
    tcgkit("simulate", DUEL, *RANDOM, "--games", 10, "--decks", "strong,weak", "--out", tmp_path / "run")
    assert "Second wins (points) in turn 6" in tcgkit("replay", tmp_path / "run", 7).stdout
    tcgkit("replay", tmp_path / "run", 7, "--html", "--out", tmp_path / "game.html")
    assert "Giant" in unpacked((tmp_path / "game.html").read_text("utf-8"))


def test_a_replay_is_the_same_in_another_process_with_an_ascii_locale(tmp_path):
    tcgkit("simulate", edited(tmp_path / "duel", "Giant", "거인"), *RANDOM, "--out", tmp_path / "run")
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONHASHSEED": "7"}
    done = python("-m", "tcgkit", "replay", tmp_path / "run", 3, **plain)
    text = tcgkit("replay", tmp_path / "run", 3).stdout
    assert "거인" in text and done.returncode == 0, done.stderr
    assert done.stdout == text


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_a_stopped_run_resumes_to_the_digest_of_an_unbroken_one(tmp_path, name):
    flags = ["simulate", str(DUEL), *RANDOM, "--no-detail", "--json", "--workers", "1"]
    hasty = (
        "from tcgkit import cli; from tcgkit.runner import batches; batches.SHARD_SECONDS = 0.1; cli.main()"
    )
    command = [sys.executable, "-c", hasty, *flags, "--games", "2000000000", "--out", str(tmp_path)]
    # A job in a shell's background ignores SIGINT, and its children would inherit that.
    hearing = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **hearing) as process:
        try:
            while process.poll() is None and not list(tmp_path.glob("shards/*")):
                time.sleep(0.02)
            process.send_signal(getattr(signal, name))
            said = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert "Traceback" not in said and process.returncode == {"SIGINT": 130, "SIGKILL": -9}[name]
    games = 1000 + max(int(each.stem.split("-")[1]) for each in tmp_path.glob("shards/*"))
    resumed = json.loads(tcgkit(*flags, "--games", games, "--out", tmp_path).stdout)
    assert resumed["digest"] == json.loads(tcgkit(*flags, "--games", games).stdout)["digest"]
