"""A real scheduler and real worker processes, all on the loopback address."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

import tcgkit
from tcgkit import cache
from tcgkit.arena.cards import samples
from tcgkit.balance.reports import Report
from tcgkit.bots.learn import lessons
from tcgkit.cli import cli
from tcgkit.ruleset import InputError
from tcgkit.runner import batches, cluster, simulate, threads
from tcgkit.runner.remote_games import Cluster

distributed = pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
# Dask's timers and its profiler take a twentieth of a core in each process, even an idle one.
QUIET = {
    "DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "False",
    "DASK_DISTRIBUTED__ADMIN__TICK__INTERVAL": "1s",
}
COMBO = str(Path(__file__).parents[1] / "experiments" / "combo")
COMMANDS = {
    "report": [],
    "compare": ["--try", "bonus=0"],
    "sweep": ["bonus=0,30"],
    "rulings": [],
    "tune": ["--vary", "bonus=0,30", "--target", "mean_turns=1..9"],
    "decks": ["--generations", "1", "--population", "2"],
}


@contextlib.contextmanager
def dask(folder, *arguments):
    """A scheduler runs as on a machine without tcgkit."""
    hidden = "import sys; sys.modules['tcgkit'] = None; " * (arguments[0] == "scheduler")
    command = [
        sys.executable,
        "-c",
        f"{hidden}from dask.__main__ import main; main()",
        *map(str, arguments),
        *LOOPBACK,
    ]
    process = subprocess.Popen(
        command, cwd=folder, env=os.environ | QUIET, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    try:
        yield process
    finally:
        process.kill()
        process.wait()


@pytest.fixture(scope="module")
def farm(tmp_path_factory):
    """A client, the scheduler's process, and a function that gives those of two live workers.

    They work in a folder without the ruleset.
    """
    folder = tmp_path_factory.mktemp("farm")
    notice = folder / "scheduler.json"
    with contextlib.ExitStack() as stack:
        scheduler = stack.enter_context(dask(folder, "scheduler", "--port", 0, "--scheduler-file", notice))
        worker = ("worker", "--scheduler-file", notice, "--nthreads", 1, "--no-nanny")
        workers = [stack.enter_context(dask(folder, *worker)) for _ in range(2)]
        address, deadline = None, time.monotonic() + 120
        while not address and time.monotonic() < deadline:
            time.sleep(0.1)
            with contextlib.suppress(OSError, ValueError):
                address = json.loads(notice.read_text())["address"]
        assert address
        client = stack.enter_context(distributed.Client(address, set_as_default=False))

        def restaffed():
            workers[:] = [
                x if x.poll() is None else stack.enter_context(dask(folder, *worker)) for x in workers
            ]
            client.wait_for_workers(2, timeout=120)
            return workers

        restaffed()
        yield client, scheduler, restaffed


def test_a_cluster_plays_the_same_games(play, farm, tmp_path):
    client = farm[0]
    given = {"bots": ("learned", "random"), "effort": 0.1, "detail": True}
    remote, local = play(2001, scheduler=client.scheduler.address, out=tmp_path, **given), play(2001, **given)
    assert remote.summary()["digest"] == local.summary()["digest"]
    for table in ("games", "cards", "turns", "load", "counters"):
        pd.testing.assert_frame_equal(getattr(remote, table), getattr(local, table))


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_gives_the_same_answer_on_a_cluster(farm, name, tmp_path, monkeypatch):
    def answer(place, *more):
        (tmp_path / place).mkdir()
        monkeypatch.chdir(tmp_path / place)
        own = {kind: tmp_path / place / kind for kind in ("games", "experiments", "policies", "drifts")}
        monkeypatch.setattr(lessons, "_recent", {})
        monkeypatch.setattr(cache, "cache_dir", lambda kind: own.get(kind) or shared(kind))
        words = [
            name,
            COMBO,
            *COMMANDS[name],
            "--games",
            "80",
            "--replicates",
            "2",
            "--effort",
            "0.1",
            "--json",
        ]
        result = CliRunner().invoke(cli, [*words, *more], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    shared = cache.cache_dir
    monkeypatch.setattr(Report, "files", lambda self: {"index.html": ""})  # Drawing it plays no game.
    local = answer("local")
    monkeypatch.setattr(threads.Threads, "submit", None)  # No game may be played here, and no bot trained.
    monkeypatch.setattr(samples, "_on_threads", None)
    monkeypatch.setattr(lessons, "_train_together", None)
    assert answer("remote", "--scheduler", farm[0].scheduler.address) == local


def test_a_client_is_left_open_and_a_result_outlives_its_connection(farm):
    client, given = farm[0], {"bots": "random", "games": 400, "cache": False, "progress": False}
    local, by_client, by_address = (
        tcgkit.compare(COMBO, {"bonus": 0, "cards.Plain 6.power": 20}, scheduler=each, **given)
        for each in (None, client, client.scheduler.address)
    )
    assert local.summary() == by_client.summary() == by_address.summary()
    assert by_address.replay()[1].text() == local.replay()[1].text()
    assert client.status == "running"


def test_workers_of_another_version_are_refused_even_if_they_join_late(play, farm):
    client = farm[0]
    one = [next(iter(client.nthreads()))]

    def pretend(version):
        from tcgkit.runner import cluster

        cluster.__version__ = version

    with cluster.connect(client) as checked:
        try:
            client.run(pretend, "0.0.1", workers=one)
            with pytest.raises(InputError, match=f"worker {one[0]} has tcgkit 0.0.1"):
                play(scheduler=client)
            client.run(pretend, "0.0.1")
            with pytest.raises(InputError, match=f"has tcgkit 0.0.1; .* version, {cluster.__version__},"):
                play(scheduler=checked)
        finally:
            client.run(pretend, cluster.__version__)


def test_a_python_bot_is_refused(play, farm):
    with pytest.raises(InputError, match="only on this machine"):
        play(scheduler=farm[0], bots=lambda view, options: 0)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signal that freezes a process")
def test_a_scheduler_that_freezes_is_an_error_and_the_run_goes_on_later(play, farm, tmp_path, monkeypatch):
    client, scheduler, _ = farm
    real = Cluster.submit

    def submit(self, span):
        if span[0] > 2000:
            scheduler.send_signal(signal.SIGSTOP)
        return real(self, span)

    monkeypatch.setattr(batches, "LARGEST_BATCH", 300)
    monkeypatch.setattr(Cluster, "submit", submit)
    monkeypatch.setattr(cluster, "SILENT_SECONDS", 3)
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 2)
    try:
        with pytest.raises(InputError, match="stopped answering"):
            play(6000, scheduler=client.scheduler.address, out=tmp_path)
    finally:
        scheduler.send_signal(signal.SIGCONT)
    assert 0 < len(tcgkit.open_run(tmp_path)) < 6000
    assert play(6000, out=tmp_path).summary()["digest"] == play(6000).summary()["digest"]


def test_a_worker_killed_while_it_trains_changes_no_bot(farm, tmp_path, monkeypatch):
    client, workers = farm[0], farm[2]()
    given = {"games": 80, "replicates": 2, "effort": 0.1, "cache": False, "progress": False}
    expected, shared = tcgkit.sweep(COMBO, {"bonus": [0, 30]}, **given).summary(), cache.cache_dir
    monkeypatch.setattr(cache, "cache_dir", lambda kind: tmp_path if kind == "policies" else shared(kind))
    monkeypatch.setattr(lessons, "_recent", {})

    def doom(mark):
        from tcgkit.bots.learn import lessons

        def trained(lesson, threads, real=lessons.trained):
            with contextlib.suppress(FileNotFoundError):
                if lesson.start:
                    os.unlink(mark)  # noqa: PTH108 (only one worker can)
                    real(lesson, threads, lambda share: os._exit(1))
            return real(lesson, threads)

        lessons.trained = trained

    (mark := tmp_path / "mark").touch()
    client.run(doom, str(mark))
    assert tcgkit.sweep(COMBO, {"bonus": [0, 30]}, scheduler=client, **given).summary() == expected
    assert [each.poll() for each in workers].count(1) == 1


def test_a_worker_killed_midway_loses_no_game(play, farm, monkeypatch):
    client, workers = farm[0], farm[2]()
    expected, real = play(6000).summary()["digest"], Cluster.submit

    def submit(self, span):
        ticket = real(self, span)
        if span[0] > 2000:
            workers[0].kill()
        return ticket

    monkeypatch.setattr(batches, "LARGEST_BATCH", 300)
    monkeypatch.setattr(cluster, "_CARRIED", 3)  # So the match too may be lost with the worker.
    monkeypatch.setattr(Cluster, "submit", submit)
    assert play(6000, scheduler=client).summary()["digest"] == expected
    assert workers[0].wait(10) != 0 and client.status == "running"


def test_an_unreachable_scheduler_is_an_error_that_leaves_no_folder(duel, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as held:  # Bound but not listening, so nobody else can be on this port.
        held.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="can't reach the Dask scheduler"):
            simulate(duel, scheduler=f"tcp://127.0.0.1:{held.getsockname()[1]}", out=tmp_path / "run")
        monkeypatch.setattr("tcgkit.bots.learn.lessons.key_of", None)  # It is told before any training.
        for verb in (tcgkit.report, tcgkit.decks):
            with pytest.raises(InputError, match="can't reach the Dask scheduler"):
                verb(COMBO, scheduler=f"tcp://127.0.0.1:{held.getsockname()[1]}")
    assert not (tmp_path / "run").exists()
