"""How much faster two Dask workers finish a sweep than one: `python tests/benchmarks/cluster.py [EFFORT]`.

Each worker is a process with one thread, on the loopback address, so this needs two idle cores, which the
client and the scheduler share with them. The sweep has its default games and caches. Both timed sweeps start
with no bots and no games, after a tiny one has compiled the code. Their figures must agree.
"""

import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import distributed

import tcgkit
from tcgkit import cache
from tcgkit.arena import memo
from tcgkit.bots.learn import lessons
from tcgkit.runner import shard_cache, trunks

RULESET, KEYS = "ninja-slayer", {"damage_limit": range(6, 15)}
LEAST = 1.7
RESULTS = (lessons.CACHE_KIND, memo.CACHE_KIND, shard_cache.CACHE_KIND)


def sweep(client, **how):
    """Its seconds and its figures."""
    shared = cache.cache_dir
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        mock.patch.object(cache, "cache_dir", lambda x: Path(folder, x) if x in RESULTS else shared(x)),
        mock.patch.object(lessons, "_recent", {}),
        mock.patch.object(trunks, "_reached", {}),
    ):
        began = time.perf_counter()
        found = tcgkit.sweep(RULESET, KEYS, scheduler=client, **how)
        return time.perf_counter() - began, found.summary()


def timed(workers, effort):
    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=workers, **local) as farm, distributed.Client(farm) as client:
        sweep(client, games=20, replicates=2, effort=0.002, progress=False)
        return sweep(client, effort=effort)


def main(effort=1.0):
    (one, expected), (two, found) = (timed(workers, float(effort)) for workers in (1, 2))
    assert found == expected, "the figures differ"
    verdict = "met" if one / two >= LEAST else "MISSED"
    figures = f"{one:,.0f} and {two:,.0f} s"
    print(f"| A sweep on one worker and on two | {figures} | {one / two:.2f} | ≥ {LEAST} | {verdict} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
