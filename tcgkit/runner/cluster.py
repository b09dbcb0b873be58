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
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from typing import Any

from tcgkit.engine import Game
from tcgkit.outputs import missing_extra
from tcgkit.ruleset.problems import InputError, mistake
from tcgkit.runner.driver import Driver
from tcgkit.runner.manifest import Manifest, stored_game
from tcgkit.runner.match import Match, code_digest, engine_digest, restore, sha256
from tcgkit.runner.overlap import waiting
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
_DRIVERS_KEPT = 8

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
        raise missing_extra("a scheduler", "dask") from None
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


class Errand:
    """One function of tcgkit's on the workers. A call whose worker dies is made again by another.

    The scheduler reads every task, so tasks hold only plain data and the standard library, and it needs no
    tcgkit.
    """

    def __init__(self, client: Any, function: Callable[..., Any]) -> None:
        self.client, self.name = client, uuid.uuid4().hex
        path, key = f"{function.__module__}:{function.__name__}", f"tcgkit-function-{self.name}"
        with _explained(client):
            self._function = client.submit(pkgutil.resolve_name, path, key=key, priority=1)
        self._threads, self._counted_at, self._staffed_at = 1, -float("inf"), time.monotonic()

    def width(self) -> int:
        if (now := time.monotonic()) - self._counted_at > _CENSUS_SECONDS:
            self._threads, self._counted_at = threads_of(self.client), now
            if self._threads:
                self._staffed_at = now
            elif now - self._staffed_at > NO_WORKER_SECONDS:
                raise mistake("all the Dask workers have gone")
        return max(self._threads, 1)

    def call(self, kind: str, *arguments: Any, priority: int = 0) -> Any:
        """A ticket for `result`. The call is abandoned when nothing holds its ticket."""
        with _explained(self.client):
            key = f"tcgkit-{kind}-{uuid.uuid4().hex}"
            return self.client.submit(operator.call, self._function, *arguments, key=key, priority=priority)

    def result(self, ticket: Any) -> Any:
        while True:
            with _explained(self.client), contextlib.suppress(TimeoutError), waiting():
                return ticket.result(timeout=_CENSUS_SECONDS)
            self.width()


def threads_of(client: Any) -> int:
    with _explained(client):
        return int(sum(client.nthreads(callback_timeout=SILENT_SECONDS).values()))


class Cluster:
    """A pool of Dask workers. Batches go before trainings, which are long, and may wait for their games."""

    patience = 5

    def __init__(self, client: Any, match: Match, keep: bool) -> None:
        self._errand, self._keep = Errand(client, _play), keep
        bots = {sha256(bot): bot.hex() for bot in match.stored_bots() if bot}
        parcel = json.dumps([match.manifest(1), bots]).encode()
        # A task's result, unlike scattered data, is made again if the workers that hold it die.
        self._parcel = client.submit(bytes, parcel, key=f"tcgkit-match-{self._errand.name}", priority=1)
        self._tickets: set[Any] = set()

    def width(self) -> int:
        return self._errand.width()

    def submit(self, span: Span) -> Any:
        ticket = self._errand.call("games", self._errand.name, self._parcel, *span, self._keep, priority=1)
        self._tickets.add(ticket)
        return ticket

    def collect(self, ticket: Any) -> Batch:
        batch: Batch = self._errand.result(ticket)
        self._tickets.discard(ticket)
        return batch

    def close(self) -> None:
        for ticket in (*self._tickets, self._parcel):
            ticket.release()


@contextlib.contextmanager
def _explained(client: Any) -> Iterator[None]:
    from distributed import KilledWorker

    try:
        yield
    except KilledWorker:
        raise mistake("Dask workers kept dying on the same games or training; see their logs") from None
    except TimeoutError:
        raise mistake("the Dask scheduler has stopped answering") from None
    except ImportError as error:
        raise mistake(f"a Dask worker can't run tcgkit ({error}); install {__version__} on it") from None
    except Exception as error:
        if isinstance(error, OSError | CancelledError) or client.status != "running":
            raise mistake(f"the connection to the Dask scheduler was lost ({type(error).__name__})") from None
        raise


def sent_game(record: Manifest) -> Game:
    """Runs on a worker, whose build it checks, since some may have joined after the cluster was checked."""
    version = record["version"]
    game = stored_game(record) if version == __version__ else None
    if not game or engine_digest(game) != record["engine"]:
        from distributed import get_worker

        raise mistake(
            f"the Dask worker {get_worker().address} has another build of tcgkit ({__version__}); "
            f"install the client's, {version}, on it"
        )
    return game


def _play(name: str, parcel: bytes, start: int, stop: int, keep: bool) -> Batch:
    """Runs on a worker. Each of its threads keeps the drivers of the last few matches that it played."""
    kept: dict[str, tuple[Match, Driver]] = vars(_local).setdefault("drivers", {})
    if name not in kept:
        manifest, bots = json.loads(parcel)
        match = restore(manifest, sent_game(manifest), {x: bytes.fromhex(y) for x, y in bots.items()})
        if len(kept) == _DRIVERS_KEPT:
            del kept[next(iter(kept))]
        kept[name] = match, match.driver()
    return play_batch(*kept[name], (start, stop), keep)
