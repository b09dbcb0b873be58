"""Cuts the games to play into batches that suit their speed, and gathers the batches into shards."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from tcgkit.runner.match import Match
from tcgkit.runner.shards import FreshShard, Span
from tcgkit.runner.tally import total
from tcgkit.runner.threads import Batch, Pool

BATCH_SECONDS = 0.2
LARGEST_BATCH = 1 << 15
LARGEST_DETAILED_BATCH = 1 << 12
LARGEST_FIRST_BATCH = 1 << 12
"""Its size goes by like games, but those of a variant may last far longer."""
BATCH_BYTES = 8 * 2**20
"""However quick they are to play, long games record a lot."""
GROWTH = 16
"""How many times larger than the last one a batch may be. Tiny batches say little about the speed."""

SHARD_SECONDS = 3.0
"""About the most play that SIGKILL can cost."""
SHARD_BYTES = 16 * 2**20
_TAIL_SECONDS, _TAIL_SHARE = 0.5, 4


def play(
    match: Match,
    pool: Pool,
    gaps: Sequence[Span],
    keep: Callable[[FreshShard], None],
    advance: Callable[[int], None],
) -> None:
    """Play the games of the gaps, and hand each shard to `keep`, even when interrupted.

    `advance` is told how many games are left.
    """
    gathered: list[Batch] = []
    players, largest = match.schedule.players, LARGEST_DETAILED_BATCH if match.detail else LARGEST_BATCH
    began, left = time.perf_counter(), sum(stop - start for start, stop in gaps)

    def flush() -> None:
        nonlocal began
        if gathered:
            span, sums = (gathered[0].span[0], gathered[-1].span[1]), total(x.tally for x in gathered)
            played = [each.played for each in gathered if each.played]
            gathered.clear()
            seconds, began = time.perf_counter() - began, time.perf_counter()
            keep(FreshShard(span, sums, seconds, match, played))

    try:
        for batch in _batches(pool, gaps, players, largest):
            # Part of a round gets a shard to itself, since it is played again if the run is extended.
            if gathered and (gathered[-1].span[1] != batch.span[0] or batch.span[1] % players):
                flush()
            gathered.append(batch)
            left -= batch.tally.games
            advance(left)
            # Nothing plays while the last shard is written, so that one is kept short.
            is_late = _TAIL_SHARE * left < batch.span[1] - gathered[0].span[0]
            longest = _TAIL_SECONDS if is_late else SHARD_SECONDS
            if time.perf_counter() - began > longest or sum(map(_size, gathered)) > SHARD_BYTES:
                flush()
    finally:
        pool.close()
        flush()


def _size(batch: Batch) -> int:
    return sum(x.nbytes for x in (batch.played.results, *batch.played.detail.values())) if batch.played else 0


def _batches(pool: Pool, gaps: Sequence[Span], players: int, largest: int) -> Iterator[Batch]:
    """In order, with so few under way that memory doesn't grow with the run."""
    left, waiting, seconds = deque(gaps), deque[Any](), BATCH_SECONDS * pool.patience
    size = max(min(int(pool.pace * seconds), LARGEST_FIRST_BATCH, largest), players)
    while left or waiting:
        width = pool.width()
        while left and len(waiting) < 2 * width:
            start, stop = left.popleft()
            # Batches shrink towards the end, so that the workers finish together.
            share = max((stop - start) // (2 * width), size // 8) if width > 1 else size
            rounds = min(max(min(size, share), players), stop - start) // players
            end = start + players * rounds if rounds else stop
            waiting.append(pool.submit((start, end)))
            if end < stop:
                left.appendleft((end, stop))
        batch = pool.collect(waiting.popleft())
        size = min(int(batch.pace * seconds), max(size, GROWTH * pool.patience * batch.tally.games), largest)
        size = min(size, BATCH_BYTES * batch.tally.games // max(_size(batch), 1))
        yield batch
