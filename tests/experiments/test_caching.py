"""An experiment that is repeated or interrupted does no finished work again."""

import _thread
from unittest.mock import Mock

import pytest

import tcgkit
from tcgkit import cache
from tcgkit.arena import series
from tcgkit.bots.learn import lessons, training
from tcgkit.runner import batches, threads, trunks

SMALL = {"games": 80, "replicates": 2, "effort": 0.1, "progress": False}


@pytest.fixture(autouse=True)
def _nothing_played_or_trained(tmp_path, monkeypatch):
    shared, own = cache.cache_dir, {kind: tmp_path / kind for kind in ("games", "experiments", "policies")}
    monkeypatch.setattr(cache, "cache_dir", lambda kind: own.get(kind) or shared(kind))
    monkeypatch.setattr(lessons, "_recent", {})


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
def test_a_repeated_experiment_plays_no_game_and_loads_no_bot(combo, monkeypatch, verb, given, more):
    first = getattr(tcgkit, verb)(combo, *given, **more, **SMALL)
    monkeypatch.setattr(series, "simulate", None)
    monkeypatch.setattr(trunks, "learn", None)
    assert getattr(tcgkit, verb)(combo, *given, **more, **SMALL).summary() == first.summary()


def test_ctrl_c_in_play_keeps_the_games_so_far(toss, monkeypatch):
    given, real, played = {"games": 4000, "replicates": 1, "bots": "random"}, threads.play_batch, []
    whole = tcgkit.compare(toss, {"edge": 50}, cache=False, **given)

    def play_batch(match, driver, span, keep):
        played.extend(range(*span))
        if span[0] <= 500 < span[1] and armed:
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
    assert played[0] >= 300  # Only the two batches that were under way are played again.


@pytest.fixture
def taught(monkeypatch):
    """The lessons that have been finished, each as its rules, seed and length."""
    real, finished = training.train, []

    def train(lesson, *given, **how):
        policy = real(lesson, *given, **how)
        finished.append((lesson.game.tables.tobytes(), lesson.seed, lesson.effort))
        return policy

    monkeypatch.setattr(training, "train", train)
    return finished


def test_ctrl_c_in_training_keeps_the_checkpoints_so_far(toss, monkeypatch, taught):
    real, armed = training.train, [True]

    def train(*given, **how):
        if len(taught) == 3 and armed:
            armed.clear()
            raise KeyboardInterrupt
        return real(*given, **how)

    monkeypatch.setattr(training, "train", train)
    with pytest.raises(KeyboardInterrupt):
        tcgkit.compare(toss, {"edge": 50}, workers=1, **SMALL)
    lessons._recent.clear()
    assert tcgkit.compare(toss, {"edge": 50}, workers=1, **SMALL).replicates == 2
    assert len(set(taught)) == len(taught) > 3


def test_bots_that_train_side_by_side_are_the_same_and_train_once(toss, monkeypatch, taught):
    monkeypatch.setattr(lessons, "cache", Mock(**{"fetch.return_value": None}))
    base, how = toss.tweak(skill=10), SMALL | {"cache": False}
    alone = tcgkit.compare(base, {"edge": 50}, workers=1, **how)
    lessons._recent.clear()
    taught.clear()
    assert tcgkit.compare(base, {"edge": 50}, workers=2, **how).summary() == alone.summary()
    assert len(set(taught)) == len(taught) >= 8


def test_commands_share_one_trunk(toss, taught):
    tcgkit.simulate(toss, 10, effort=SMALL["effort"], progress=False)
    trunk = list(taught)
    tcgkit.compare(toss, {"edge": 50}, doubled=0, **SMALL)
    own = [effort for tables, _, effort in taught[len(trunk) :] if tables == trunk[0][0]]
    assert len(own) == 2 and max(own) < trunk[0][2]  # only its two short branches
