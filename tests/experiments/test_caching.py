"""An experiment that is repeated or interrupted does no finished work again."""

import _thread
import threading
import time
from unittest.mock import Mock

import pytest

import tcgkit
from tcgkit import cache
from tcgkit.arena import series
from tcgkit.bots.learn import policy_cache, training
from tcgkit.runner import batches, threads

SMALL = {"games": 80, "replicates": 2, "effort": 0.1, "progress": False}


@pytest.fixture(autouse=True)
def _nothing_played_or_trained(tmp_path, monkeypatch):
    shared, own = cache.cache_dir, {kind: tmp_path / kind for kind in ("games", "experiments", "policies")}
    monkeypatch.setattr(cache, "cache_dir", lambda kind: own.get(kind) or shared(kind))
    monkeypatch.setattr(policy_cache, "_recent", {})


@pytest.mark.parametrize(
    ("verb", "given", "more"),
    [
        ("compare", [{"bonus": 0}], {}),
        ("sweep", [{"bonus": [0, 30]}], {}),
        ("rulings", [], {}),
        ("tune", [{"bonus": [0, 30]}, {"mean_turns": (1, 9)}], {}),
        ("decks", [], {"generations": 4, "population": 6}),
        ("decks", [], {"format": "champion"}),
    ],
)
def test_a_repeated_experiment_plays_no_game_and_loads_no_bot(combo, monkeypatch, capsys, verb, given, more):
    first = getattr(tcgkit, verb)(combo, *given, **more, **SMALL)
    monkeypatch.setattr(series, "simulate", None)
    monkeypatch.setattr(policy_cache, "policy", None)
    assert getattr(tcgkit, verb)(combo, *given, **more, **SMALL).summary() == first.summary()
    assert "Learning" not in capsys.readouterr().err


def test_ctrl_c_in_play_keeps_the_games_so_far(toss, monkeypatch):
    given, real, played = {"games": 4000, "replicates": 1, "bots": "random"}, threads.play_batch, []
    whole = tcgkit.compare(toss, {"edge": 50}, cache=False, **given)

    def play_batch(match, driver, span, keep):
        played.extend(range(*span))
        if span[0] <= 1000 < span[1] and armed:
            armed.clear()
            _thread.interrupt_main()
        return real(match, driver, span, keep)

    armed = [True]
    monkeypatch.setattr(threads, "play_batch", play_batch)
    monkeypatch.setattr(batches, "LARGEST_DETAILED_BATCH", 100)
    with pytest.raises(KeyboardInterrupt):
        tcgkit.compare(toss, {"edge": 50}, workers=1, **given)
    played.clear()
    assert tcgkit.compare(toss, {"edge": 50}, workers=1, **given).summary() == whole.summary()
    assert played[0] >= 800  # Only the two batches that were under way are played again.


@pytest.mark.parametrize(("workers", "trainings"), [(1, [0, 0, 1, 1, 1])])
def test_ctrl_c_in_training_keeps_the_bots_so_far(toss, monkeypatch, workers, trainings):
    real, begun, armed = training.train, [], True
    all_begun = threading.Barrier(workers, action=_thread.interrupt_main, timeout=30)

    def train(game, seed, *given, on_round):
        begun.append(seed)
        if armed and seed == 1:
            on_round(0)
            all_begun.wait()
            for _ in range(3000):  # Until the training is told to stop.
                on_round(0)
                time.sleep(0.01)
        return real(game, seed, *given, on_round=on_round)

    monkeypatch.setattr(training, "train", train)
    with pytest.raises(KeyboardInterrupt):
        tcgkit.compare(toss, {"edge": 50}, doubled=0, workers=workers, **SMALL)
    armed = False
    assert tcgkit.compare(toss, {"edge": 50}, doubled=0, workers=workers, **SMALL).replicates == 2
    assert begun == trainings


@pytest.mark.parametrize(("verb", "given"), [("compare", {"edge": 50}), ("sweep", {"edge": [40, 50]})])
def test_bots_that_train_side_by_side_are_the_same_and_train_once(toss, monkeypatch, verb, given):
    real, begun, together = training.train, [], threading.Barrier(2, timeout=30)

    def train(game, seed, effort, workers, on_round):
        begun.append((game.tables.tobytes(), seed, effort))
        on_round(0)
        together.wait()
        return real(game, seed, effort, workers, on_round=on_round)

    monkeypatch.setattr(policy_cache, "cache", Mock(**{"fetch.return_value": None}))
    how = SMALL | {"cache": False} | ({"doubled": 0} if verb == "compare" else {})
    alone = getattr(tcgkit, verb)(toss, given, workers=1, **how)
    policy_cache._recent.clear()
    monkeypatch.setattr(training, "train", train)
    assert getattr(tcgkit, verb)(toss, given, workers=2, **how).summary() == alone.summary()
    assert len(set(begun)) == len(begun) >= 4
