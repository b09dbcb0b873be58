import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from tcgkit import cache


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TCGKIT_CACHE", str(tmp_path))
    return tmp_path / "things"


def test_entries_are_kept_by_kind_and_key(folder):
    cache.store("things", "../any text/\0", b"one")
    cache.store("things", "empty", b"")
    assert cache.cache_dir("things") == folder
    assert cache.fetch("things", "../any text/\0") == b"one"
    assert cache.fetch("things", "empty") == b""
    assert cache.fetch("things", "other") is None
    assert cache.fetch("others", "empty") is None
    assert len(list(folder.iterdir())) == 2


def test_the_default_folder_is_named_for_the_project(monkeypatch):
    monkeypatch.delenv("TCGKIT_CACHE")
    assert "tcgkit" in cache.cache_dir("things").parts


def test_every_truncation_and_every_changed_byte_is_a_miss(folder):
    cache.store("things", "key", b"payload")
    [path] = folder.iterdir()
    whole = path.read_bytes()
    for at in range(len(whole)):
        for damaged in whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]:
            path.write_bytes(damaged)
            assert cache.fetch("things", "key") is None
    cache.store("things", "key", b"mended")
    assert cache.fetch("things", "key") == b"mended"


def test_another_keys_entry_is_a_miss(folder):
    cache.store("things", "a", b"first")
    [first] = folder.iterdir()
    cache.store("things", "b", b"second")
    [second] = set(folder.iterdir()) - {first}
    second.write_bytes(first.read_bytes())
    assert cache.fetch("things", "b") is None


def test_a_folder_that_cannot_be_made_is_no_error(folder):
    folder.write_text("a file in the way")
    cache.store("things", "key", b"data")
    assert cache.fetch("things", "key") is None


def test_a_failed_write_leaves_nothing_behind(folder):
    cache.store("things", "key", b"data")
    [path] = folder.iterdir()
    path.unlink()
    path.mkdir()
    cache.store("things", "key", b"data")
    assert list(folder.iterdir()) == [path]
    assert cache.fetch("things", "key") is None


def test_a_read_only_cache_still_hits(monkeypatch):
    def refuse(*_):
        raise PermissionError

    cache.store("things", "key", b"old")
    monkeypatch.setattr(os, "utime", refuse)
    monkeypatch.setattr("pathlib.Path.write_bytes", refuse)
    cache.store("things", "key", b"new")
    assert cache.fetch("things", "key") == b"old"


def test_the_least_recently_used_entry_goes_first(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 2500)
    cache.store("things", "used", bytes(1000))
    cache.store("things", "unused", bytes(1000))
    (folder / "notes.txt").write_bytes(bytes(5000))
    for path in folder.iterdir():
        os.utime(path, (0, 0))
    cache.fetch("things", "used")
    cache.store("things", "new", bytes(1000))
    assert [key for key in ("used", "unused", "new") if cache.fetch("things", key)] == ["used", "new"]
    assert (folder / "notes.txt").exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows refuses to open a file while it is being replaced")
def test_readers_see_whole_entries_while_others_write():
    versions = [bytes([number]) * 100_000 for number in range(4)]

    def write_and_read(data):
        cache.store("things", "key", data)
        return cache.fetch("things", "key")

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(write_and_read, versions * 25)) <= set(versions)
