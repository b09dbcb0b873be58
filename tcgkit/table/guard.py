"""What every request must pass: it is meant for this server, comes from its own pages, and is in no flood."""

import contextlib
import ipaddress
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tcgkit.table import limits

_MOST_CLIENTS = 1000
_NOTHING_ELSE = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
PAGE_POLICY = f"{_NOTHING_ELSE}; img-src data:; script-src 'unsafe-inline'; style-src 'unsafe-inline'"
"""For the pages that are one file: the rules and replays."""
_HEADERS = {
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def is_loopback(host: str) -> bool:
    with contextlib.suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


class Guard:
    """`hosts` are the names and addresses that the server goes by, besides those of loopback.

    A page of another site that reaches the server, by its address or by a name of its own, fails here.
    """

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self._app, self._hosts = app, hosts
        self._allowances: dict[str, limits.Allowance] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        if refusal := self._refusal(headers, scope["client"][0]):
            if scope["type"] == "websocket":
                await send({"type": "websocket.close"})
            else:
                await PlainTextResponse(*refusal)(scope, receive, send)
            return
        own = f"script-src 'self'; style-src 'self'; connect-src 'self' ws://{headers['host']}"
        added = {**_HEADERS, "Content-Security-Policy": f"{_NOTHING_ELSE}; img-src data:; {own}"}

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in added.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        await self._app(scope, receive, send_guarded)

    def _refusal(self, headers: Headers, client: str) -> tuple[str, int] | None:
        host = headers.get("host", "")
        if not self._is_own(host):
            return "The table doesn't go by this name. Use the address that tcgkit serve printed.", 400
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return "The table answers only its own pages.", 403
        if client not in self._allowances:
            if len(self._allowances) >= _MOST_CLIENTS:
                del self._allowances[next(iter(self._allowances))]
            self._allowances[client] = limits.Allowance(*limits.PAGE_RATE)
        if not self._allowances[client].spend():
            return "Too many requests. Wait a moment.", 429
        return None

    def _is_own(self, host: str) -> bool:
        try:
            parts = urlsplit(f"//{host}")
            is_plain = parts.netloc == host and "@" not in host and parts.port != 0
        except ValueError:
            return False
        name = parts.hostname or ""
        return is_plain and (is_loopback(name) or name in self._hosts)
