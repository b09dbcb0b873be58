"""Calls tcgkit's functions on a Dask cluster. Each worker is sent all it needs, in parcels."""

import contextlib
import functools
import importlib
import logging
import pickle
import threading
import time
import uuid
import warnings
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from typing import Any

from tcgkit.fingerprints import code_fingerprint
from tcgkit.outputs import missing_extra
from tcgkit.ruleset.problems import InputError, mistake
from tcgkit.runner.overlap import waiting
from tcgkit.runner.parcels import parcel
from tcgkit.runner.threads import POLL_SECONDS
from tcgkit.version import __version__

CONNECT_SECONDS = 5
FIRST_WORKER_SECONDS = 15
NO_WORKER_SECONDS = 60
"""How long a run waits after its last worker has gone, as when one is being restarted."""
SILENT_SECONDS = 30
"""How long the scheduler may take to answer a question."""
_START_SECONDS = 120  # for a worker's first import of tcgkit
_CENSUS_SECONDS = 2
_ERRANDS_KEPT = 4
_FIRST = 2  # as a priority. A training's is at most 1.
_CARRIED = 32
"""So many calls of an errand each carry its parcel. For the rest, workers get it from one another."""
_PERFORM = f"__import__('pkgutil').resolve_name('{__name__}:_perform')(*given)"
"""The scheduler reads every task, so tasks hold only plain data and this text, and it needs no tcgkit."""

_local = threading.local()


@contextlib.contextmanager
def connect(scheduler: Any) -> Iterator["Connection | None"]:
    """A cluster that can play, or None without one. A client or a connection that was given is left open."""
    if scheduler is None or isinstance(scheduler, Connection):
        yield scheduler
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
        yield Connection(scheduler)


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
            raise _other_build(worker, build, __version__)


def _build() -> tuple[str, str]:
    return __version__, code_fingerprint("tcgkit")


def _other_build(worker: str, build: object, version: str) -> InputError:
    if not isinstance(build, tuple):
        has = f"can't run tcgkit ({build})"
    elif build[0] != version:
        has = f"has tcgkit {build[0]}"
    else:
        has = f"has another build of tcgkit {build[0]}"
    return mistake(f"the Dask worker {worker} {has}; install this machine's version, {version}, on it")


class Connection:
    """A cluster whose workers have been checked. A call whose worker dies is made again by another."""

    def __init__(self, client: Any) -> None:
        self.client, self._tickets = client, weakref.WeakSet[Any]()
        self.paces: dict[object, float] = {}
        """The games a second that one of its threads last played, for each sort of match."""
        self._threads, self._counted_at, self._staffed_at = 1, -float("inf"), time.monotonic()

    def threads(self) -> int:
        if (now := time.monotonic()) - self._counted_at > _CENSUS_SECONDS:
            with _explained(self.client):
                found = int(sum(self.client.nthreads(callback_timeout=SILENT_SECONDS).values()))
            if found or self._threads:
                self._staffed_at = now
            elif now - self._staffed_at > NO_WORKER_SECONDS:
                raise mistake("all the Dask workers have gone")
            self._threads, self._counted_at = found, now
        return max(self._threads, 1)

    def spare_threads(self, own: int = 0) -> int:
        """Those that no call is waiting for, but for so many of the asker's `own`. There is always one."""
        return max(self.threads() - len(self._tickets) + own, 1)

    def call(self, priority: float, function: Callable[..., Any], *arguments: Any) -> Any:
        """A ticket for `result`. The call is abandoned when nothing holds its ticket."""
        return self.send("tcgkit", priority, parcel(functools.partial(function, *arguments)))

    def send(self, group: str, priority: float, *parcels: Any) -> Any:
        """The same from what `_perform` takes.

        Dask gives a task to the worker that has its inputs, however busy. But it holds a large `group` of
        tasks with few inputs in one queue, by priority, for whichever worker is free.
        """
        given, key = {"given": [_build(), *parcels]}, (group, uuid.uuid4().hex)
        self._tickets.add(ticket := self.submit(key, priority, eval, _PERFORM, given))
        return ticket

    def submit(self, key: tuple[str, str], priority: float, *task: Any) -> Any:
        """Any task of Dask's own sort."""
        with _explained(self.client), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self.client.submit(*task, key=key, priority=priority)

    def result(self, ticket: Any) -> Any:
        while True:
            with _explained(self.client), contextlib.suppress(TimeoutError), waiting():
                found = ticket.result(timeout=_CENSUS_SECONDS)
                break
            self.threads()
        self._tickets.discard(ticket)
        return found


class Errand:
    """Calls that share something slow to make, such as a driver. Each thread of a worker makes its own.

    They go before any training, which is long, and may be waiting for their games.
    """

    def __init__(self, connection: Connection, make: Callable[..., Any], *arguments: Any) -> None:
        self._connection, self._name, self._calls = connection, uuid.uuid4().hex, 0
        self._group, self._parcel = "tcgkit", parcel(functools.partial(make, *arguments))

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """A ticket for what `function` gives for the shared thing and the arguments."""
        if self._calls == _CARRIED:
            # A task's result, unlike scattered data, is made again if the workers that hold it die.
            self._group, key = f"tcgkit-{self._name}", (f"tcgkit-parcel-{self._name}", "")
            self._parcel = self._connection.submit(key, _FIRST, bytes, self._parcel)
        self._calls += 1
        own = parcel(functools.partial(_with_shared, self._name, function, arguments))
        return self._connection.send(self._group, _FIRST, own, self._parcel)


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


def _perform(build: tuple[str, str], call: bytes, *more: bytes) -> Any:
    """Runs on a worker, whose build it checks, since some may have joined after the cluster was checked."""
    if build != _build():
        from distributed import get_worker

        raise _other_build(get_worker().address, _build(), build[0])
    return pickle.loads(call)(*more)


def _with_shared(name: str, function: Callable[..., Any], arguments: tuple[Any, ...], make: bytes) -> Any:
    """Runs on a worker. Each of its threads keeps what its last few errands share."""
    kept: dict[str, Any] = vars(_local).setdefault("errands", {})
    if name not in kept:
        if len(kept) == _ERRANDS_KEPT:
            del kept[next(iter(kept))]
        kept[name] = pickle.loads(make)()
    return function(kept[name], *arguments)
