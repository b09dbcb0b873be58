import os
import pickle
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import diskcache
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


def test_the_default_folder_is_named_for_the_project(monkeypatch):
    monkeypatch.delenv("TCGKIT_CACHE")
    assert "tcgkit" in cache.cache_dir("things").parts


def sql(folder, statement, *values):
    with closing(sqlite3.connect(folder / "cache.db", isolation_level=None)) as database:
        return database.execute(statement, values).fetchall()


def test_every_truncation_and_every_changed_byte_is_a_miss(folder):
    cache.store("things", "key", b"payload")
    [(whole,)] = sql(folder, "SELECT value FROM Cache")
    for at in range(len(whole)):
        for damaged in whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]:
            sql(folder, "UPDATE Cache SET value = ?", damaged)
            assert cache.fetch("things", "key") is None
    cache.store("things", "key", b"mended")
    assert cache.fetch("things", "key") == b"mended"


def test_another_keys_entry_is_a_miss(folder):
    cache.store("things", "a", b"first")
    [(first,)] = sql(folder, "SELECT value FROM Cache")
    cache.store("things", "b", b"second")
    sql(folder, "UPDATE Cache SET value = ?", first)
    assert (cache.fetch("things", "a"), cache.fetch("things", "b")) == (b"first", None)


def test_a_row_can_have_no_pickle_loaded_and_no_file_deleted(folder, tmp_path):
    class Maker:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "unpickled"),)

    (mine := tmp_path / "mine").write_bytes(pickle.dumps(Maker()))
    for value in mine.read_bytes(), None:
        cache.store("things", "key", b"data")
        row = diskcache.core.MODE_PICKLE, value, str(mine)
        sql(folder, "UPDATE Cache SET mode = ?, value = ?, filename = ?", *row)
        assert cache.fetch("things", "key") is None
    assert mine.exists() and not (tmp_path / "unpickled").exists()


def test_a_damaged_database_begins_anew(folder):
    folder.mkdir()
    (folder / "cache.db").write_bytes(b"not a database" * 1000)
    assert cache.fetch("things", "key") is None
    cache.store("things", "key", b"data")
    assert cache.fetch("things", "key") == b"data"


def test_a_folder_that_cannot_be_made_is_no_error(folder):
    folder.write_text("a file in the way")
    cache.store("things", "key", b"data")
    assert cache.fetch("things", "key") is None


def test_the_least_recently_used_entries_go_first(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 500_000)
    for number in range(100):
        cache.store("things", str(number), bytes(10_000))
        assert cache.fetch("things", "0")
    kept = [number for number in range(1, 100) if cache.fetch("things", str(number))]
    assert 30 < len(kept) < 50 and kept == list(range(100 - len(kept), 100))
    cache.store("things", "large", bytes(300_000))
    assert cache.fetch("things", "large") and sql(folder, "SELECT sum(length(value)) FROM Cache") < [
        (500_000,)
    ]


def test_trained_bots_have_more_room(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 200_000)
    for number in range(10):
        cache.store("policies", str(number), bytes(100_000))
    assert all(cache.fetch("policies", str(number)) for number in range(10))


def test_a_store_takes_as_few_steps_in_a_full_cache_as_in_an_empty_one(folder):
    def steps():
        counted = []
        connection = cache._open(folder)._con
        connection.set_progress_handler(lambda: counted.append(1), 1)
        cache.store("things", "key", b"data")
        connection.set_progress_handler(None, 1)
        return len(counted)

    empty = steps()
    for number in range(1000):
        cache.store("things", str(number), b"data")
    assert steps() < 2 * empty


def test_readers_see_whole_entries_while_others_write():
    versions = [bytes([number]) * 100_000 for number in range(4)]

    def write_and_read(data):
        cache.store("things", "key", data)
        return cache.fetch("things", "key")

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(write_and_read, versions * 25)) <= set(versions)
