import errno
import itertools
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tcgkit import InputError
from tcgkit.outputs import create_files, folders, replace_files

OLD = {"index.html": "old page", "tables/a.csv": "old a", "gone/b.csv": "old b"}
NEW = {"index.html": "new page", "tables/a.csv": "new a", "charts/c.svg": "new c"}
MINE = {"tables/mine.csv": "mine"}


def held(folder):
    return {x.relative_to(folder).as_posix(): x.read_text() for x in folder.rglob("*") if x.is_file()}


def replace(folder):
    replace_files(folder, NEW, lambda: OLD)


def test_an_output_is_replaced_whole_and_other_files_stay(tmp_path):
    create_files(tmp_path, OLD | MINE)
    replace(tmp_path)
    assert held(tmp_path) == NEW | MINE
    assert {each.name for each in tmp_path.iterdir()} == {"index.html", "tables", "charts"}


@pytest.mark.parametrize("name", ["charts/c.svg", "charts"])
def test_someone_elses_file_in_the_way_stops_everything(tmp_path, name):
    create_files(tmp_path, OLD | {name: "mine"})
    with pytest.raises(InputError, match="charts"):
        replace(tmp_path)
    assert held(tmp_path) == OLD | {name: "mine"}


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_failure_at_any_step_leaves_the_old_files_or_the_new(tmp_path, monkeypatch, error):
    def failing(real):
        def step(*arguments):
            if next(steps) == fatal:
                raise error
            return real(*arguments)

        return step

    outcomes = []
    for fatal in range(9):
        create_files(folder := tmp_path / str(fatal), OLD | MINE)
        steps = itertools.count()
        with monkeypatch.context() as patch, pytest.raises((InputError, KeyboardInterrupt)):
            patch.setattr(folders, "_move", failing(folders._move))
            patch.setattr(folders, "_write", failing(folders._write))
            replace(folder)
        outcomes.append(held(folder))
    assert outcomes == [OLD | MINE] * 6 + [NEW | MINE] * 3


def test_a_file_that_is_open_in_a_spreadsheet_is_named_and_nothing_changes(tmp_path, monkeypatch):
    create_files(tmp_path, OLD)
    real = Path.replace

    def as_on_windows(source, target):
        if tmp_path / "tables/a.csv" in (source, target):
            raise PermissionError(errno.EACCES, "The file is being used by another process", str(source))
        return real(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    with pytest.raises(InputError, match=r"a\.csv: .* close it"):
        replace(tmp_path)
    assert held(tmp_path) == OLD


@pytest.mark.parametrize(("moves", "whole"), [(0, OLD), (2, OLD), (3, NEW), (5, NEW)])
def test_the_next_writer_settles_what_a_killed_one_left(tmp_path, moves, whole):
    create_files(tmp_path, OLD | MINE)
    program = f"""
import itertools, os, pathlib
from tcgkit.outputs import folders
real, count = folders._move, itertools.count()
folders._move = lambda *paths: os._exit(9) if next(count) == {moves} else real(*paths)
folders.replace_files(pathlib.Path({str(tmp_path)!r}), {NEW}, lambda: {OLD})"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 9
    assert (tmp_path / "index.html").exists() == (moves == 0)
    create_files(tmp_path, {"next.txt": "next"})
    assert held(tmp_path) == whole | MINE | {"next.txt": "next"}


def test_writers_take_turns(tmp_path):
    def write(number):
        files = dict.fromkeys(OLD, str(number))

        def own():
            assert len({(tmp_path / name).read_text() for name in OLD}) == 1
            return OLD

        replace_files(tmp_path, files, own)

    create_files(tmp_path, dict.fromkeys(OLD, "first"))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(20)))
    assert held(tmp_path).keys() == OLD.keys() and len(set(held(tmp_path).values())) == 1


def test_a_writer_that_waits_in_vain_says_so_and_leaves_the_lock(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "WAIT_SECONDS", 0.01)
    with folders.locked(tmp_path):
        for _ in range(2):
            with pytest.raises(InputError, match="another process"):
                create_files(tmp_path, MINE)
    assert list(tmp_path.iterdir()) == []


def test_a_disk_without_locks_can_be_written_to(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", refuse)
    create_files(tmp_path, MINE)
    assert held(tmp_path) == MINE
