import _thread
import errno
import gc
import json
import shutil
import threading
import time
from pathlib import Path

import pandas as pd
import pytest

from tcgkit import cache
from tcgkit.ruleset import InputError
from tcgkit.runner import batches, match, open_run, shard_cache, threads
from tcgkit.runner.run_folder import RunFolder

TABLES = ("games", "counters", "cards", "turns", "load")


@pytest.fixture
def played(monkeypatch):
    """The numbers of the games that are really played, with shards kept small."""
    numbers, real = [], threads.play_batch

    def spy(match, driver, span, keep):
        numbers.extend(range(*span))
        return real(match, driver, span, keep)

    monkeypatch.setattr(threads, "play_batch", spy)
    monkeypatch.setattr(batches, "LARGEST_BATCH", 100)
    monkeypatch.setattr(batches, "SHARD_BYTES", 4000)
    return numbers


def digest(run):
    return run.summary()["digest"]


def test_a_stored_run_opens_as_it_was_played(play, duel, tmp_path):
    play(301, detail=True, out=tmp_path / "run")
    fresh, opened = play(301, detail=True), open_run(tmp_path / "run")
    assert opened.ruleset == duel and digest(opened) == digest(fresh)
    for table in TABLES:
        pd.testing.assert_frame_equal(getattr(opened, table), getattr(fresh, table))
    assert pd.read_parquet(tmp_path / "run" / "games").game.tolist() == list(range(301))


def test_more_games_extend_a_run(play, played, tmp_path):
    play(301, out=tmp_path)
    played.clear()
    play(301, out=tmp_path)
    assert played == []
    longer = play(500, out=tmp_path).summary()
    assert sorted(played) == list(range(300, 500))
    assert longer | {"play_seconds": 0} == play(500).summary() | {"play_seconds": 0}
    assert len(pd.read_parquet(tmp_path / "games")) == 500


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": 1}, "another seed"),
        ({"decks": "weak"}, "other decks"),
        ({"detail": True}, "level of detail"),
        ({"bots": lambda view, options: 0}, "other bots"),
        ({"games": 50}, "already holds 100 games"),
    ],
)
def test_other_settings_are_refused(play, tmp_path, contents, change, cause):
    play(out=tmp_path)
    before = contents(tmp_path)
    with pytest.raises(InputError, match=cause):
        play(out=tmp_path, **change)
    assert contents(tmp_path) == before


def test_other_rules_and_another_engine_are_refused(play, duel, tmp_path, contents, monkeypatch):
    play(out=tmp_path)
    before = contents(tmp_path)
    with pytest.raises(InputError, match="other rules"):
        play(200, duel.tweak(rounds=2), out=tmp_path)
    monkeypatch.setattr(match, "code_digest", lambda: "another")
    with pytest.raises(InputError, match="may play differently"):
        play(200, out=tmp_path)
    assert contents(tmp_path) == before


def test_a_python_bot_that_now_plays_otherwise_is_refused(play, tmp_path):
    def picking(index):
        return lambda view, options: options[index]

    play(20, bots=picking(0), out=tmp_path)
    assert len(play(40, bots=picking(0), out=tmp_path)) == 40
    with pytest.raises(InputError, match="play differently"):
        play(60, bots=picking(1), out=tmp_path)


@pytest.mark.parametrize("name", ["notes.txt", "manifest.json"])
def test_a_folder_that_holds_something_else_is_left_alone(play, tmp_path, contents, name):
    (tmp_path / name).write_text('{"name": "mine"}')
    for out in (tmp_path, tmp_path / name):
        with pytest.raises(InputError):
            play(out=out)
    assert contents(tmp_path) == {tmp_path / name: b'{"name": "mine"}'}


@pytest.mark.parametrize("part", ["games", "counters", "shards"])
@pytest.mark.parametrize("harm", [lambda data: data[:-20], lambda data: data.replace(b"1", b"2"), None])
def test_a_damaged_shard_is_noticed_and_played_again(play, played, tmp_path, part, harm):
    whole = play(600, out=tmp_path).games
    victim = sorted((tmp_path / part).iterdir())[1]
    victim.write_bytes(harm(victim.read_bytes())) if harm else victim.unlink()
    with pytest.raises(InputError, match="damaged or missing"):
        _ = open_run(tmp_path).games, open_run(tmp_path).counters
    played.clear()
    play(600, out=tmp_path)
    assert sorted(played) == list(range(*map(int, victim.stem.split("-"))))
    pd.testing.assert_frame_equal(open_run(tmp_path).games, whole)


def test_an_edited_or_newer_manifest_is_refused(play, tmp_path):
    play(out=tmp_path)
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    for change, cause in (({"seed": 9}, "damaged"), ({"format": 3}, "in format 3")):
        (tmp_path / "manifest.json").write_text(json.dumps(manifest | change))
        with pytest.raises(InputError, match=cause):
            open_run(tmp_path)


@pytest.mark.parametrize("room", [0, 1, 6, 9])
def test_a_full_disk_loses_nothing_that_was_stored(play, played, tmp_path, monkeypatch, room):
    real, writes = Path.open, iter(range(room))

    def cramped(path, mode="r", *args, **named):
        if "w" in mode and next(writes, None) is None:
            real(path, mode).close()
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(path, mode, *args, **named)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", cramped)
        with pytest.raises(InputError, match="No space left on device"):
            play(600, out=tmp_path)
    stored = max((stop for _, stop in RunFolder(tmp_path).spans()), default=0)
    assert bool(stored) == (room > 1)
    played.clear()
    resumed = play(600, out=tmp_path)
    assert min(played) == stored and digest(resumed) == digest(play(600))


def test_two_writers_cannot_share_a_folder(play, tmp_path):
    with RunFolder(tmp_path).locked(), pytest.raises(InputError, match="another process"):
        play(out=tmp_path)


def test_ctrl_c_stops_in_the_middle_of_a_slow_game_and_keeps_the_rest(play, duel, tmp_path, capsys):
    asked = []

    def slow(view, options):
        asked.append(view)
        if len(asked) == 20 * 18 + 1:  # the first decision of the twenty-first game
            time.sleep(0.3)
            _thread.interrupt_main()
        if len(asked) > 20 * 18:
            time.sleep(0.3)
        return options[0]

    with pytest.raises(KeyboardInterrupt):
        play(10_000, duel.tweak(rounds=9), bots=slow, out=tmp_path)
    assert len(asked) < 21 * 18
    assert not [each for each in threading.enumerate() if each.name.startswith("tcgkit")]
    assert 0 < len(open_run(tmp_path)) <= 20
    assert "of this run's 10,000 games are played" in capsys.readouterr().err


def test_ctrl_c_while_a_shard_is_written_loses_no_shard(play, played, tmp_path, monkeypatch):
    real, begun = RunFolder.keep, []

    def keep(self, shard, parts):
        begun.append(shard.span)
        if len(begun) == 2:
            _thread.interrupt_main()
        return real(self, shard, parts)

    monkeypatch.setattr(RunFolder, "keep", keep)
    with pytest.raises(KeyboardInterrupt):
        play(1_000_000, out=tmp_path)
    assert RunFolder(tmp_path).spans() == begun and len(open_run(tmp_path)) == begun[-1][1]


@pytest.fixture
def games_cache(tmp_path, monkeypatch):
    """An empty cache of games, beside the usual one of compiled code."""
    real = cache.cache_dir
    monkeypatch.setattr(
        cache, "cache_dir", lambda kind: tmp_path if kind == shard_cache.CACHE_KIND else real(kind)
    )
    return tmp_path


def test_cached_games_are_not_played_twice(play, played, duel, games_cache):
    first = play(400, cache=True, detail=True)
    played.clear()
    again = play(400, cache=True, detail=True)
    assert played == [] and digest(again) == digest(first)
    pd.testing.assert_frame_equal(again.cards, first.cards)
    play(600, cache=True, detail=True)
    assert min(played) == 400
    for games, rules in ((251, duel), (600, duel), (400, duel.tweak(rounds=2))):
        assert digest(play(games, rules, cache=True, detail=True)) == digest(play(games, rules))


def test_a_damaged_or_missing_cache_changes_nothing(play, played, games_cache):
    expected = digest(play(400, cache=True))
    cache._open(games_cache)._sql("UPDATE Cache SET value = substr(value, 1, 99) WHERE rowid % 3 = 0")
    assert digest(play(400, cache=True)) == expected
    cache._open.cache_clear()
    gc.collect()  # Windows deletes no database that is still open.
    shutil.rmtree(games_cache)
    games_cache.write_text("not a folder")
    run = play(400, cache=True)
    assert digest(run) == expected and len(run.games) == 400
