"""What a report replaces, and what it leaves."""

import errno
import json
import shutil
from pathlib import Path

import pytest

from tcgkit import InputError
from tcgkit.balance import folders
from tcgkit.outputs import create_files
from tcgkit.outputs import folders as output_folders

RELEASED = Path(__file__).parents[1] / "format-1"
HEAD = '<meta name="generator" content="tcgkit 9">'


def files(text, *parts, **summary):
    return folders.contents(HEAD + text, summary, dict.fromkeys(parts, text))


def below(name, text, *parts):
    return {f"{name}/{path}": content for path, content in files(text, *parts).items()}


def held(folder):
    return {x.relative_to(folder).as_posix(): x.read_text("utf-8") for x in folder.rglob("*") if x.is_file()}


def test_a_report_of_the_first_release_is_replaced(tmp_path):
    shutil.copy(RELEASED / "report-summary.json", tmp_path / "summary.json")
    shutil.copy(RELEASED / "rules.html", tmp_path / "index.html")
    create_files(
        tmp_path, dict.fromkeys(json.loads((tmp_path / "summary.json").read_bytes())["files"], "old")
    )
    folders.save(tmp_path, new := files("new", "tables/endings.csv"))
    assert held(tmp_path) == new


def test_reports_side_by_side_are_replaced_as_one(tmp_path):
    folders.save(tmp_path / "c", files("alone", "tables/x.csv"))
    both = below("a", "old", "tables/x.csv") | below("b", "old", "charts/y.svg")
    folders.save(tmp_path, both | files("old", reports={"a": {}, "b": {}}))
    (tmp_path / "b" / "notes.txt").write_text("mine")
    new = below("a", "new") | below("c", "new") | files("new", reports={"a": {}, "c": {}})
    folders.save(tmp_path, new)
    assert held(tmp_path) == new | {"b/notes.txt": "mine"}


@pytest.mark.parametrize("name", ["index.html", "tables/later.csv"])
def test_a_file_that_someone_put_in_a_report_is_never_replaced(tmp_path, name):
    folders.save(tmp_path, files("old", "tables/x.csv"))
    (tmp_path / name).write_text("mine")
    before = held(tmp_path)
    with pytest.raises(InputError, match=Path(name).name):
        folders.save(tmp_path, files("new", "tables/later.csv"))
    assert held(tmp_path) == before


def test_a_summary_cannot_claim_files_elsewhere(tmp_path):
    claim = {"tcgkit": "report", "files": ["../mine.csv", "notes.txt"], "reports": {"..": {}}}
    kept = {"mine.csv": "mine", "out/notes.txt": "mine"} | files("outer")
    create_files(tmp_path, kept | {"out/summary.json": json.dumps(claim)})
    folders.save(tmp_path / "out", files("new"))
    assert held(tmp_path) == kept | below("out", "new")


def test_a_full_disk_leaves_the_earlier_report_whole(tmp_path, monkeypatch):
    folders.save(tmp_path, old := files("old", "tables/x.csv", "replays/1.html"))
    real = output_folders._write

    def cramped(path, content):
        if path.name == "index.html":
            raise OSError(errno.ENOSPC, "No space left on device")
        real(path, content)

    monkeypatch.setattr(output_folders, "_write", cramped)
    with pytest.raises(InputError, match="No space left"):
        folders.save(tmp_path, files("new", "tables/x.csv"))
    assert held(tmp_path) == old


def test_a_report_that_was_killed_without_its_summary_does_not_block_the_next(tmp_path):
    folders.save(tmp_path, files("old", "tables/x.csv"))
    (aside := tmp_path / output_folders.DRAFT / "old").mkdir(parents=True)
    for name in "index.html", "summary.json":
        (tmp_path / name).rename(aside / name)
    folders.save(tmp_path, new := files("new"))
    assert held(tmp_path) == new
