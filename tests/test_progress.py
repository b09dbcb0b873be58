import io
import sys
import time

import pytest

from tcgkit import progress


def wait_for(text, read):
    seen, deadline = "", time.monotonic() + 20
    while text not in seen and time.monotonic() < deadline:
        time.sleep(0.01)
        seen += read()
    return seen


def test_stages_share_out_the_one_around_them():
    with progress.stage("Report", shown=False) as whole:
        with progress.stage("Training", 0.5) as training:
            training.advance(0.5)
            assert (whole.done, whole.names()) == (0.25, ["Report", "Training"])
        seen = [(whole.done, whole.names()[-1]) for _ in progress.each("ab", 0.25, str.upper)]
        assert seen == [(0.5, "A"), (0.625, "B")]
        with progress.stage():
            pass
        assert 0.75 < whole.done < 1
        with progress.stage("More than is left", 0.9):
            pass
        assert whole.done == pytest.approx(1)


def test_a_loop_that_is_left_early_leaves_no_stage_behind():
    with progress.stage("First", shown=False):
        next(loop := progress.each("ab"))
    with progress.stage("Second", shown=False) as second:
        loop.close()
        with progress.stage("Within"):
            assert second.names() == ["Second", "Within"] and not second.outer


def test_the_time_left_follows_the_pace_and_not_a_start_that_came_from_the_cache():
    clock = progress.Clock()
    said = [clock.words(seconds, 0.5 + seconds / 1000) for seconds in range(1, 481)]
    assert (said[0], said[39], said[-1]) == ("50%", "54%, about 8 min left", "98%, about 20 s left")


def test_no_time_is_guessed_from_a_start_that_went_to_compiling():
    clock = progress.Clock()
    said = [clock.words(seconds, max(0.001, (seconds - 60) / 200)) for seconds in range(1, 81)]
    assert not any("left" in each for each in said[:62]) and said[-1] == "10%, about 3 min left"


def test_a_log_gets_plain_lines(monkeypatch, capsys):
    monkeypatch.setattr(progress, "LINE_SECONDS", 0.01)
    with progress.stage("Report"), progress.stage("Training", 0.5) as training:
        training.advance(0.5)
        progress.note("A result")
        said = wait_for("25%", lambda: capsys.readouterr().err)
    assert "A result\n" in said and "Report: Training: 25%" in said and "\x1b" not in said


def test_quick_work_and_work_that_is_not_shown_say_nothing(monkeypatch, capsys):
    with progress.stage("Quick"):
        pass
    monkeypatch.setattr(progress, "LINE_SECONDS", 0.001)
    monkeypatch.setattr(progress, "BAR_SECONDS", 0.001)
    with progress.stage("Silent", shown=False), progress.stage("Within"):
        progress.note("A result")
        time.sleep(0.05)
    assert capsys.readouterr() == ("", "")


def test_a_terminal_gets_one_bar_whose_title_stays_text(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    monkeypatch.setenv("TERM", "xterm")
    with progress.stage("[bold]my game"), progress.stage("Training", 1) as training:
        training.advance(0.4)
        progress.note("[red]A result")
        said = wait_for("40%", terminal.getvalue)
    assert "[bold]my game: Training" in said and "[red]A result" in said


def test_a_notebook_gets_a_bar_that_leaves_no_output():
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    code = """import threading
from tcgkit import progress
progress.BAR_SECONDS, bar, drawn = 0.01, progress._bar, threading.Semaphore(0)
progress._bar = lambda *state: drawn.release() or bar(*state)
stage = progress.stage("my game")
stage.__enter__().advance(0.4)
[drawn.acquire() for _ in range(3)];"""

    def outputs(source):
        book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
        return [each["data"] for each in nbclient.execute(book).cells[0].outputs]

    assert "my game" in outputs(code)[0]["text/html"]
    assert outputs(code + "\nstage.__exit__(None, None, None);") == [{"text/plain": ""}]
