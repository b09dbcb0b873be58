"""Starting and stopping the table's server."""

import contextlib
import socket
import threading
import webbrowser
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

import filelock

from tcgkit.bots.learn.lessons import scaled
from tcgkit.outputs import check_folder, missing_extra, user_path
from tcgkit.ruleset.problems import Place, mistake
from tcgkit.runner.playtest_folders import playtests_folder
from tcgkit.table import limits
from tcgkit.table.live_rules import LiveRules
from tcgkit.table.lobby import Lobby

LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(8642, 8662)
"""Links outlast the server, so it comes back on the same port if it can."""
_POLL_SECONDS = 0.25  # On some systems Ctrl-C is noticed only between waits.
_NOT_FOR_OTHERS = ("127.", "169.254.", "::1", "fe80:")


def serve(
    ruleset: str | Path,
    settings: Mapping[str, Any] | None = None,
    *,
    host: str = LOOPBACK,
    port: int | None = None,
    browser: bool = True,
    out: str | Path | None = None,
    effort: float = 1.0,
    wait: bool = True,
) -> "TableServer":
    """Put a game on a table in the browser, until Ctrl-C. Without `wait`, it is served until `stop()`.

    `ruleset` is a bundled name or a path, whose files are watched. Games are saved in the folder `out`.
    """
    server = TableServer(ruleset, settings, host=host, port=port, out=out, effort=effort)
    print(f"The lobby is at {server.url}\nGames are saved in {server.folder}", flush=True)
    if browser:
        # A browser in a terminal would keep this thread.
        threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
    if wait:
        with server, contextlib.suppress(KeyboardInterrupt):
            print("Ctrl-C stops the table.", flush=True)
            server.wait()
    return server


class TableServer:
    """A running server, on a thread of its own. `url` opens the lobby, and holds the host's key."""

    def __init__(
        self,
        ruleset: str | Path,
        settings: Mapping[str, Any] | None = None,
        *,
        host: str = LOOPBACK,
        port: int | None = None,
        out: str | Path | None = None,
        effort: float = 1.0,
    ) -> None:
        try:
            import uvicorn

            from tcgkit.table.app import Routes
        except ModuleNotFoundError:
            raise missing_extra("the table", "table") from None
        scaled(effort)
        rules = LiveRules(ruleset, settings or {})
        self.folder = playtests_folder(ruleset) if out is None else user_path(out)
        with contextlib.ExitStack() as held:
            listener = held.enter_context(_listen(host, port))
            held.enter_context(_own(self.folder))
            self.lobby = Lobby(rules, self.folder.absolute(), effort)
            name, hosts = _names(host, listener)
            self.address = f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}/"
            self.url = f"{self.address}#{self.lobby.keyring.host}"
            config = uvicorn.Config(
                Routes(self.lobby, self.address, hosts).app,
                log_config=None,
                log_level="error",
                access_log=False,  # Addresses hold the seats' secrets.
                proxy_headers=False,
                server_header=False,
                ws_max_size=limits.REQUEST_BYTES,
                ws_per_message_deflate=False,
                limit_concurrency=limits.CONNECTIONS,
                timeout_graceful_shutdown=1,
            )
            self._server = uvicorn.Server(config)
            self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
            self._thread.start()
            self._held = held.pop_all()

    def wait(self) -> None:
        """Until it is stopped."""
        while self._thread.is_alive():
            self._thread.join(_POLL_SECONDS)

    def stop(self) -> None:
        """Every game is saved already."""
        self._server.should_exit = True
        self.wait()
        self._held.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.stop()


def _listen(host: str, port: int | None) -> socket.socket:
    if not host.strip():  # To a socket, that would mean every network.
        raise mistake("name an address to listen on, such as 0.0.0.0 for every network")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for each in USUAL_PORTS if port is None else [port]:
        try:
            listener = socket.create_server((host, each), family=family)
        except (OSError, OverflowError, TypeError) as error:
            cause = getattr(error, "strerror", None) or str(error)
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise mistake(
        f"can't listen on {host}, port {each}: {cause.partition(' (')[0]}; try another --port or --host"
    )


def _own(folder: Path) -> contextlib.AbstractContextManager[object]:
    """Two servers would write to the same games. The lock ends with the process."""
    check_folder(folder)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        return filelock.FileLock(folder / ".table-lock", thread_local=False).acquire(timeout=0)
    except filelock.Timeout:
        cause = "another table is serving these games; stop it, or give this one another --out"
        raise mistake(cause, Place(str(folder))) from None


def _names(host: str, listener: socket.socket) -> tuple[str, set[str]]:
    """What to call the server in links, and all that it may be called."""
    import ifaddr

    bound = listener.getsockname()[0]
    if bound not in ("0.0.0.0", "::"):
        return host, {host.lower(), bound}
    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips]
    addresses = [each[0] if isinstance(each, tuple) else each for each in found]
    usable = [x for x in addresses if (":" in x) == (":" in bound) and not x.startswith(_NOT_FOR_OTHERS)]
    # A home network comes before those of containers and tunnels.
    usable.sort(key=lambda each: not each.startswith("192.168."))
    machine = socket.gethostname().lower()
    return next(iter(usable), machine), {*addresses, machine, f"{machine}.local"}
