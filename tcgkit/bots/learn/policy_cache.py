"""Trained policies: from memory, from the cache, or trained anew, several at once where cores allow."""

import contextlib
import hashlib
import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait

from attrs import frozen

from tcgkit import cache
from tcgkit.bots import storage
from tcgkit.bots.learn import training
from tcgkit.bots.native.compiling import fingerprint
from tcgkit.bots.policies import Policy
from tcgkit.engine import Game
from tcgkit.ruleset.problems import InputError

CACHE_KIND = "policies"
_MOST_AT_ONCE = 4
_AT_HAND = 2 * _MOST_AT_ONCE  # so that even without a cache, none is dropped before its first use
_POLL_SECONDS = 0.25  # On some systems Ctrl-C is noticed only between waits.

_lock = threading.Lock()
_recent: dict[str, Policy] = {}


@frozen
class Order:
    """All that decides a policy."""

    game: Game
    seed: int
    effort: float

    def key(self) -> str:
        game, ruleset, effort = self.game, self.game.ruleset, round(float(self.effort), 9)
        active = (
            [x.active_in for x in ruleset.card_types.values()],
            [x.visible for x in ruleset.zones.values()],
        )
        rules = repr((fingerprint(), self.seed, effort, game.program.source, game.catalog.kinds, active))
        return hashlib.sha256(rules.encode() + game.tables.tobytes()).hexdigest()


def policy(order: Order, later: Iterable[Order], workers: int | None, progress: bool) -> Policy:
    """The policy of `order`. If it must be trained, so are the first of `later` that are missing too.

    One training gains little from a second thread, as its rounds are short, while two side by side take
    hardly longer than one.
    """
    key = order.key()
    if found := _stored(key):
        return _hold(key, found)
    threads, missing, rest = workers or os.cpu_count() or 1, {key: order}, iter(later)
    while len(missing) < min(threads, _MOST_AT_ONCE) and (other := next(rest, None)):
        if not _stored(other_key := other.key()):
            missing[other_key] = other
    return _train_together(missing, max(1, threads // len(missing)), progress)


def _stored(key: str) -> Policy | None:
    with contextlib.suppress(InputError):
        return _recent.get(key) or storage.unpack(cache.fetch(CACHE_KIND, key) or b"").policy
    return None


def _hold(key: str, found: Policy) -> Policy:
    with _lock:
        _recent.pop(key, None)
        _recent[key] = found
        if len(_recent) > _AT_HAND:
            del _recent[next(iter(_recent))]
    return found


def _train_together(orders: Mapping[str, Order], threads: int, progress: bool) -> Policy:
    """Train all, and give the first one's policy."""
    (key, first), *waiting = orders.items()
    under_way: list[Future[Policy]] = []
    abandoned = threading.Event()

    def lead(share: float) -> None:
        # The first round may compile, and only this thread hears Ctrl-C, so the others start after it.
        while waiting:
            under_way.append(pool.submit(_train, *waiting.pop(0), threads, follow))
        advance(share)

    def follow(_share: float) -> None:
        if abandoned.is_set():
            raise CancelledError

    title = f"Learning {first.game.ruleset.name}"
    with _progress_bar(title, progress) as advance, ThreadPoolExecutor(len(orders), "tcgkit") as pool:
        try:
            trained = _train(key, first, threads, lead)
            while wait(under_way, _POLL_SECONDS).not_done:
                pass
            for each in under_way:
                each.result()
        finally:
            abandoned.set()
    return trained


def _train(key: str, order: Order, threads: int, on_round: Callable[[float], None]) -> Policy:
    trained = training.train(order.game, order.seed, order.effort, threads, on_round=on_round)
    data = storage.pack(storage.Saved(trained))
    cache.store(CACHE_KIND, key, data)
    saved = storage.unpack(data).policy
    assert saved is not None
    return _hold(key, saved)


@contextlib.contextmanager
def _progress_bar(title: str, shown: bool) -> Iterator[Callable[[float], None]]:
    if not shown or not sys.stderr.isatty():
        if shown:
            print(f"{title}...", file=sys.stderr)
        yield lambda _share: None
        return
    # Only a terminal pays for these imports.
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(title), total=1)
        yield lambda share: bar.update(task, completed=share)
