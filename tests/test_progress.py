import io
import sys

import pytest

from tcgkit import progress


@pytest.mark.parametrize(
    ("shown", "said"), [(True, "Learning...\nmy game: 1,500/4,000 games\n"), (False, "")]
)
def test_a_log_gets_plain_lines(monkeypatch, capsys, shown, said):
    monkeypatch.setattr(progress, "LINE_SECONDS", -1)
    with progress.progress_bar("Learning", shown) as advance:
        advance(0.5)
    with progress.progress_bar("my game", shown, 4000) as advance:
        advance(1500)
    assert capsys.readouterr() == ("", said)


def test_a_terminal_gets_a_bar_whose_title_stays_text(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    monkeypatch.setenv("TERM", "xterm")
    with progress.progress_bar("[bold]my game", True, 4000) as advance:
        advance(1500)
    assert "[bold]my game" in terminal.getvalue() and "1,500/4,000 games" in terminal.getvalue()


def test_a_notebook_gets_a_bar_that_leaves_no_output():
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    code = """from tcgkit import progress
progress.CELL_SECONDS = -1
bar = progress.progress_bar("my game", True, 4000)
bar.__enter__()(1500)"""

    def outputs(source):
        book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
        return [each["data"] for each in nbclient.execute(book).cells[0].outputs]

    assert "1,500/4,000 games" in outputs(code)[0]["text/html"]
    assert outputs(code + "\nbar.__exit__(None, None, None);") == [{"text/plain": ""}]
