"""The provisional page comes early, claims nothing, and never costs a finished report."""

from pathlib import Path

import pytest

from tcgkit import report
from tcgkit.balance import folders, subjects

FEAST = Path(__file__).parent / "feast"
HOW = {"players": 3, "settings": {"third_bonus": 9}, "effort": 0.2, "progress": False}


def held(folder):
    return {x.relative_to(folder).as_posix(): x.read_bytes() for x in folder.rglob("*") if x.is_file()}


def stop(*_):
    raise KeyboardInterrupt


def test_it_gives_verdicts_only_once_they_hold_and_gives_way_to_the_report(tmp_path, monkeypatch):
    shown, save = [], folders.save_provisional
    monkeypatch.setattr(folders, "save_provisional", lambda out, page: shown.append(page) or save(out, page))
    made = report(FEAST, 300, out=tmp_path, **HOW)
    *early, settled = shown
    assert len(early) == 2 and all("is provisional" in page and "third player" in page for page in shown)
    assert not any(f">{word}<" in page for page in early for word in ("a problem", "fine", "undecided"))
    assert f">{made.table('seats')['score'][2]:.0%} <" in settled and ">a problem<" in settled
    assert held(tmp_path).keys() == made.files().keys() and b"provisional" not in held(tmp_path)["index.html"]

    earlier = held(tmp_path)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(subjects, "findings", stop)
        report(FEAST, 300, seed=1, out=tmp_path, **HOW)
    now = held(tmp_path)
    assert b"was stopped" in now.pop(folders.PROVISIONAL) and now == earlier
    made.save(tmp_path)
    assert held(tmp_path) == earlier


def test_one_that_was_left_behind_blocks_no_report_and_anothers_file_is_kept(tmp_path, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(subjects, "_report", stop)
        report(FEAST, 300, out=tmp_path, **HOW)
    assert list(held(tmp_path)) == ["index.html"]
    (tmp_path / folders.PROVISIONAL).write_text("mine")
    report(FEAST, 20, bots="random", out=tmp_path, progress=False)
    assert folders.save_provisional(tmp_path, "page") is None
    assert (tmp_path / folders.PROVISIONAL).read_text() == "mine" and (tmp_path / "summary.json").exists()
