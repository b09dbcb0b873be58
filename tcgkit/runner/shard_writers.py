"""Stores shards on threads of their own, so that play never waits for Parquet and Ctrl-C cuts no write."""

import contextlib
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from tcgkit.runner.run_folder import RunFolder
from tcgkit.runner.shard_cache import ShardCache
from tcgkit.runner.shards import FreshShard, Shard

MOST_WRITERS = 8
"""Each holds a shard in memory."""


@contextlib.contextmanager
def writers(
    store: RunFolder | ShardCache | None, threads: int, held: list[Shard]
) -> Iterator[Callable[[FreshShard], None]]:
    """Gives a function to call with each shard. By the block's end, all are stored and added to `held`."""
    if store is None:
        yield held.append
        return
    threads, waiting = min(threads, MOST_WRITERS), deque[Future[Shard]]()

    def write(shard: FreshShard, earlier: Future[Shard] | None) -> Shard:
        parts = shard.parts()
        if earlier:
            earlier.result()  # In order, so that a run which is killed has no hole.
        return store.keep(shard, parts)

    def keep(shard: FreshShard) -> None:
        waiting.append(pool.submit(write, shard, waiting[-1] if waiting else None))
        while len(waiting) > threads or (waiting and waiting[0].done()):
            held.append(waiting[0].result())
            waiting.popleft()

    with ThreadPoolExecutor(threads, thread_name_prefix="tcgkit-writer") as pool:
        yield keep
    held += [each.result() for each in waiting]
