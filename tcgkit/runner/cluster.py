"""Plays batches of games on Dask. Each worker is sent all it needs, and compiles for its own CPU."""

import contextlib
import importlib
import logging
import threading
import time
import uuid
from collections.abc import Iterator
from typing import Any

from tcgkit.ruleset.problems import InputError, mistake
from tcgkit.runner.manifest import Manifest
from tcgkit.runner.match import Match, code_digest, engine_digest, restore
from tcgkit.runner.shards import Span
from tcgkit.runner.threads import POLL_SECONDS, Batch, play_batch
from tcgkit.version import __version__

CONNECT_SECONDS = 5
FIRST_WORKER_SECONDS = 15
NO_WORKER_SECONDS = 60
"""How long a run waits after its last worker has gone, as when one is being restarted."""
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
        raise mistake("a scheduler needs Dask: pip install 'tcgkit[dask]'") from None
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
            stack.callback(client.close)
        _check_workers(scheduler)
        yield scheduler


def _check_workers(client: Any) -> None:
    deadline, address = time.monotonic() + FIRST_WORKER_SECONDS, client.scheduler.address
    while not client.nthreads():
        if time.monotonic() > deadline:
            raise mistake(f"the Dask scheduler has no workers; start some with `dask worker {address}`")
        time.sleep(POLL_SECONDS)
    try:
        builds = client.run(_build, on_error="return")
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
        parcel = _Parcel(self._name, match.manifest(1), [bot or b"" for bot in match.stored_bots()])
        # A task's result, unlike scattered data, is made again if the workers that hold it die.
        self._parcel = client.submit(_deliver, parcel, key=f"tcgkit-match-{self._name}")
        self._tickets: set[Any] = set()
        self._threads, self._counted_at, self._staffed_at = 1, -float("inf"), time.monotonic()

    def width(self) -> int:
        if (now := time.monotonic()) - self._counted_at > _CENSUS_SECONDS:
            with self._explained():
                self._threads, self._counted_at = sum(self._client.nthreads().values()), now
            if self._threads:
                self._staffed_at = now
            elif now - self._staffed_at > NO_WORKER_SECONDS:
                raise mistake("all the Dask workers have gone")
        return max(self._threads, 1)

    def submit(self, span: Span) -> Any:
        with self._explained():
            key = f"tcgkit-games-{self._name}-{span[0]}"
            ticket = self._client.submit(_play, self._parcel, *span, self._keep, key=key)
        self._tickets.add(ticket)
        return ticket

    def collect(self, ticket: Any) -> Batch:
        with self._explained():
            while True:
                try:
                    batch: Batch = ticket.result(timeout=_CENSUS_SECONDS)
                except TimeoutError:
                    self.width()
                else:
                    self._tickets.discard(ticket)
                    return batch

    def close(self) -> None:
        for ticket in (*self._tickets, self._parcel):
            ticket.release()

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        from concurrent.futures import CancelledError

        from distributed import KilledWorker

        try:
            yield
        except KilledWorker:
            raise mistake("Dask workers kept dying on the same games; see their logs") from None
        except Exception as error:
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                raise mistake(
                    f"the connection to the Dask scheduler was lost ({type(error).__name__})"
                ) from None
            raise


class _Parcel:
    """A match as plain data, in a class of its own so that Dask doesn't search it for tasks."""

    def __init__(self, name: str, manifest: Manifest, bots: list[bytes]) -> None:
        self.name, self.manifest, self.bots = name, manifest, bots


def _deliver(parcel: _Parcel) -> _Parcel:
    return parcel


def _play(parcel: _Parcel, start: int, stop: int, keep: bool) -> Batch:
    """Runs on a worker. Each of its threads keeps the driver of the last match that it played."""
    if getattr(_local, "name", None) != parcel.name:
        # Workers may have joined since the cluster was checked.
        match = restore(parcel.manifest, parcel.bots) if parcel.manifest["version"] == __version__ else None
        if not match or engine_digest(match.game) != parcel.manifest["engine"]:
            from distributed import get_worker

            wanted = parcel.manifest["version"]
            raise mistake(
                f"the Dask worker {get_worker().address} has another build of tcgkit ({__version__}); "
                f"install the client's, {wanted}, on it"
            )
        _local.match, _local.driver, _local.name = match, match.driver(), parcel.name
    return play_batch(_local.match, _local.driver, (start, stop), keep)
