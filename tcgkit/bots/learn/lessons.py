"""Lessons to trained bots: from memory, from the cache, or trained anew, side by side or elsewhere."""

import contextlib
import functools
import hashlib
import math
import os
import threading
import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait

from attrs import evolve

from tcgkit import cache
from tcgkit.bots import bans, storage
from tcgkit.bots.bot import Bot
from tcgkit.bots.learn import training
from tcgkit.bots.learn.training import Lesson
from tcgkit.bots.policies import Policy
from tcgkit.fingerprints import bare, code_fingerprint
from tcgkit.progress import stage
from tcgkit.ruleset.problems import InputError, mistake

__all__ = ["Lesson", "Trainer", "key_of", "known", "learn", "packed", "scaled", "trained"]

CACHE_KIND = "policies"
MOST_EFFORT = 10_000
_AT_HAND, _UNPACKED = 24, 6  # A policy in use takes four times the memory of its bytes.
_POLL_SECONDS = 0.25  # On some systems Ctrl-C is noticed only between waits.

Trainer = Callable[[Mapping[str, Lesson]], Iterable[tuple[str, bytes]]]
"""Has lessons trained elsewhere, and gives what `trained` did for each key."""

_lock = threading.Lock()
_recent: dict[str, bytes] = {}
_keys = weakref.WeakKeyDictionary[Policy, str]()


def learn(
    lessons: Sequence[Lesson],
    *,
    workers: int | None = None,
    progress: bool = True,
    elsewhere: Trainer | None = None,
) -> list[Bot]:
    """A bot for each lesson. None of them is restricted, whatever its lesson banned."""
    keys, lessons = [*map(key_of, lessons)], [evolve(each, effort=scaled(each.effort)) for each in lessons]
    policies = {key: found for key in dict.fromkeys(keys) if (found := known(key))}
    if missing := {key: each for key, each in zip(keys, lessons, strict=True) if key not in policies}:
        with stage(f"Learning {lessons[0].game.ruleset.name}" * progress, 1) as shown:
            if elsewhere:
                for done, (key, data) in enumerate(elsewhere(missing), 1):
                    policies[key] = _kept(key, data)
                    shown.advance(done / len(missing))
            else:
                policies |= _train_together(missing, workers or os.cpu_count() or 1, shown.advance)
    return [Bot(each.game, policies[key]) for key, each in zip(keys, lessons, strict=True)]


def scaled(effort: float) -> float:
    """An effort, times the environment's."""
    setting = os.environ.get("TCGKIT_EFFORT") or "1"
    try:
        factor = float(setting)
    except ValueError:
        factor = math.nan
    for name, shown, number in (("TCGKIT_EFFORT", setting, factor), ("effort", effort, effort * factor)):
        if not 0 < number <= MOST_EFFORT:
            raise mistake(f"{name} is a number above 0 and at most {MOST_EFFORT:,}, not {shown}")
    return effort * factor


def key_of(lesson: Lesson) -> str:
    """All that decides a lesson's policy, as the name that it is `known` by."""
    game, rules = lesson.game, lesson.game.ruleset
    active = [x.active_in for x in rules.card_types.values()], [x.visible for x in rules.zones.values()]
    names = [sorted(bans.resolve_names(game, each)) for each in (lesson.banned, lesson.favoured) if each]
    plan = lesson.seed, round(scaled(float(lesson.effort)), 9), lesson.pairings, bool(lesson.banned), names
    parts = _method(), _code(game.program.source), game.catalog.kinds, active, plan
    start = lesson.start.digest if lesson.start else ""
    return hashlib.sha256(repr((parts, start)).encode() + game.tables.tobytes()).hexdigest()


@functools.cache
def _method() -> str:
    return code_fingerprint(training.train)


@functools.lru_cache(8)
def _code(source: str) -> str:
    return hashlib.sha256(bare(source).encode()).hexdigest()


def known(key: str) -> Policy | None:
    """A lesson's policy, if it is in memory or in the cache."""
    with contextlib.suppress(InputError):
        return _held(key, _recent.get(key) or cache.fetch(CACHE_KIND, key) or b"")
    return None


def packed(policy: Policy) -> bytes:
    """A policy as it is stored, which for a recent one takes no time."""
    return _recent.get(_keys.get(policy, "")) or storage.pack(storage.Saved(policy))


_unpacked = functools.lru_cache(_UNPACKED)(storage.unpack)


def _held(key: str, data: bytes) -> Policy | None:
    policy = _unpacked(data).policy
    with _lock:
        _recent.pop(key, None)
        _recent[key] = data
        if policy:
            _keys[policy] = key
        if len(_recent) > _AT_HAND:
            del _recent[next(iter(_recent))]
    return policy


def _train_together(
    lessons: Mapping[str, Lesson], workers: int, advance: Callable[[float], None]
) -> dict[str, Policy]:
    """Two trainings side by side gain more from two cores than one does, whose rounds are short."""
    (key, first), *waiting = lessons.items()
    threads, shares = max(1, workers // len(lessons)), dict.fromkeys(lessons, 0.0)
    under_way: dict[str, Future[Policy]] = {}
    abandoned, seats = threading.Event(), threading.Semaphore(workers - 1)

    def lead(share: float) -> None:
        # The first round may compile, and only this thread hears Ctrl-C, so the others start after it.
        while waiting:
            other, lesson = waiting.pop(0)
            under_way[other] = pool.submit(follow, other, lesson)
        shares[key] = share
        advance(sum(shares.values()) / len(shares))

    def follow(other: str, lesson: Lesson) -> Policy:
        def note(share: float) -> None:
            shares[other] = share
            if abandoned.is_set():
                raise CancelledError

        with seats:
            note(0.0)
            return _kept(other, trained(lesson, threads, note))

    with ThreadPoolExecutor(workers, "tcgkit") as pool:
        try:
            try:
                own = _kept(key, trained(first, threads, lead))
            finally:
                seats.release()
            while wait(under_way.values(), _POLL_SECONDS).not_done:
                lead(1.0)
            return {key: own} | {other: each.result() for other, each in under_way.items()}
        finally:
            abandoned.set()


def trained(lesson: Lesson, threads: int, on_round: Callable[[float], None] = lambda _share: None) -> bytes:
    """A lesson's policy as it is stored. Its effort is taken as it stands, and no cache is asked."""
    return storage.pack(storage.Saved(training.train(lesson, threads, on_round=on_round)))


def _kept(key: str, data: bytes) -> Policy:
    cache.store(CACHE_KIND, key, data)
    saved = _held(key, data)
    assert saved is not None
    return saved
