"""Plays batches of games on Dask. Each worker is sent all it needs, and compiles for its own CPU."""

import contextlib
import importlib
import json
import logging
import operator
import pkgutil
import threading
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import CancelledError
from typing import Any

from tcgkit.ruleset.problems import InputError, mistake
from tcgkit.runner.match import Match, code_digest, engine_digest, restore
from tcgkit.runner.shards import Span
from tcgkit.runner.threads import POLL_SECONDS, Batch, play_batch
from tcgkit.version import __version__

CONNECT_SECONDS = 5
FIRST_WORKER_SECONDS = 15
NO_WORKER_SECONDS = 60
"""How long a run waits after its last worker has gone, as when one is being restarted."""
SILENT_SECONDS = 30
"""How long the scheduler may take to answer a question."""
_START_SECONDS = 120  # for a worker's first import of tcgkit
_CENSUS_SECONDS = 2

_local = threading.local()


@contextlib.contextmanager
def connect(scheduler: Any) -> Iterator[Any]:
    """A client of a cluster that can play, or None without one. A client that was passed in is left open."""
    if scheduler is None:
        yield None
        return
    try:
        distributed = importlib.import_module("distributed")
    except ImportError:
        raise mistake('a scheduler needs Dask: pip install "dask[distributed]"') from None
    with contextlib.ExitStack() as stack:
        if not isinstance(scheduler, distributed.Client):
            if not isinstance(scheduler, str) or not scheduler.strip():
                raise mistake("a scheduler is an address, such as tcp://HOST:8786, or a Dask Client")
            # Dask logs a lost connection as a traceback, and the error that follows says it better.
            logging.getLogger("distributed.batched").setLevel(logging.WARNING)
            try:
                client = distributed.Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
            except (OSError, ValueError) as error:
                raise mistake(f"can't reach the Dask scheduler at {scheduler}: {error}") from None
            scheduler = client
            stack.callback(_close, client)
        with _explained(scheduler):
            _check_workers(scheduler)
        yield scheduler


def _close(client: Any) -> None:
    with contextlib.suppress(TimeoutError):  # A scheduler that has frozen doesn't say goodbye.
        client.close(timeout=CONNECT_SECONDS)


def _check_workers(client: Any) -> None:
    deadline, address = time.monotonic() + FIRST_WORKER_SECONDS, client.scheduler.address
    while not client.nthreads(callback_timeout=SILENT_SECONDS):
        if time.monotonic() > deadline:
            raise mistake(f"the Dask scheduler has no workers; start some with `dask worker {address}`")
        time.sleep(POLL_SECONDS)
    try:
        builds = client.run(_build, on_error="return", callback_timeout=_START_SECONDS)
    except (ImportError, AttributeError) as error:
        builds = {"of this cluster": error}
    for worker, build in builds.items():
        # A worker that can't be reached is on its way out, and the scheduler will do without it.
        if build != _build() and not isinstance(build, OSError):
            raise _other_build(worker, build)


def _build() -> tuple[str, str]:
    return __version__, code_digest()


def _other_build(worker: str, build: object) -> InputError:
    if not isinstance(build, tuple):
        has = f"can't run tcgkit ({build})"
    elif build[0] != __version__:
        has = f"has tcgkit {build[0]}"
    else:
        has = f"has another build of tcgkit {build[0]}"
    return mistake(f"the Dask worker {worker} {has}; install this machine's version, {__version__}, on it")


class Cluster:
    """A pool of Dask workers. A batch whose worker dies is played again by another."""

    def __init__(self, client: Any, match: Match, keep: bool) -> None:
        self._client, self._keep, self._name = client, keep, uuid.uuid4().hex
        bots = [(bot or b"").hex() for bot in match.stored_bots()]
        parcel = json.dumps([match.manifest(1), bots]).encode()
        # A task's result, unlike scattered data, is made again if the workers that hold it die. The scheduler
        # reads every task, so these hold only plain data and the standard library, and it needs no tcgkit.
        self._parcel = client.submit(bytes, parcel, key=f"tcgkit-match-{self._name}")
        self._play = client.submit(pkgutil.resolve_name, f"{__name__}:_play", key=f"tcgkit-play-{self._name}")
        self._tickets: set[Any] = set()
        self._threads, self._counted_at, self._staffed_at = 1, -float("inf"), time.monotonic()

    def width(self) -> int:
        if (now := time.monotonic()) - self._counted_at > _CENSUS_SECONDS:
            with _explained(self._client):
                self._threads = sum(self._client.nthreads(callback_timeout=SILENT_SECONDS).values())
            self._counted_at = now
            if self._threads:
                self._staffed_at = now
            elif now - self._staffed_at > NO_WORKER_SECONDS:
                raise mistake("all the Dask workers have gone")
        return max(self._threads, 1)

    def submit(self, span: Span) -> Any:
        with _explained(self._client):
            key = f"tcgkit-games-{self._name}-{span[0]}"
            ticket = self._client.submit(
                operator.call, self._play, self._name, self._parcel, *span, self._keep, key=key
            )
        self._tickets.add(ticket)
        return ticket

    def collect(self, ticket: Any) -> Batch:
        with _explained(self._client):
            while True:
                try:
                    batch: Batch = ticket.result(timeout=_CENSUS_SECONDS)
                except TimeoutError:
                    self.width()
                else:
                    self._tickets.discard(ticket)
                    return batch

    def close(self) -> None:
        for ticket in (*self._tickets, self._parcel, self._play):
            ticket.release()


@contextlib.contextmanager
def _explained(client: Any) -> Iterator[None]:
    from distributed import KilledWorker

    try:
        yield
    except KilledWorker:
        raise mistake("Dask workers kept dying on the same games; see their logs") from None
    except TimeoutError:
        raise mistake("the Dask scheduler has stopped answering") from None
    except ImportError as error:
        raise mistake(f"a Dask worker can't run tcgkit ({error}); install {__version__} on it") from None
    except Exception as error:
        if isinstance(error, OSError | CancelledError) or client.status != "running":
            raise mistake(f"the connection to the Dask scheduler was lost ({type(error).__name__})") from None
        raise


def _play(name: str, parcel: bytes, start: int, stop: int, keep: bool) -> Batch:
    """Runs on a worker. Each of its threads keeps the driver of the last match that it played."""
    if getattr(_local, "name", None) != name:
        manifest, bots = json.loads(parcel)
        # Workers may have joined since the cluster was checked.
        match = restore(manifest, [*map(bytes.fromhex, bots)]) if manifest["version"] == __version__ else None
        if not match or engine_digest(match.game) != manifest["engine"]:
            from distributed import get_worker

            raise mistake(
                f"the Dask worker {get_worker().address} has another build of tcgkit ({__version__}); "
                f"install the client's, {manifest['version']}, on it"
            )
        _local.match, _local.driver, _local.name = match, match.driver(), name
    return play_batch(_local.match, _local.driver, (start, stop), keep)
