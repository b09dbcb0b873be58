"""The server's addresses. It reads no path from a request: its own few files are listed when it starts."""

import asyncio
import contextlib
import copy
from collections.abc import AsyncIterator, Collection
from pathlib import Path

import segno
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from tcgkit.display import scenes
from tcgkit.ruleset import InputError
from tcgkit.ruleset.problems import mistake
from tcgkit.runner.strict_json import parse_json
from tcgkit.table import limits
from tcgkit.table.background import in_background
from tcgkit.table.guard import PAGE_POLICY, Guard, is_loopback
from tcgkit.table.kits import LEARNED
from tcgkit.table.lobby import Lobby
from tcgkit.table.openings import Wish
from tcgkit.table.visits import visit

_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


class Routes:
    """`address` is where others reach the server, and `hosts` what else it may be called."""

    def __init__(self, lobby: Lobby, address: str, hosts: Collection[str]) -> None:
        self._lobby, self._address = lobby, address
        self._is_local = all(map(is_loopback, hosts))
        files = (*scenes.WEB.iterdir(), *Path(__file__).with_name("web").iterdir())
        self._files = {
            x.name: (x.read_bytes(), _MEDIA_TYPES[x.suffix]) for x in files if x.suffix in _MEDIA_TYPES
        }
        self.app = Starlette(
            routes=[
                Route("/", self._lobby_page),
                Route("/lobby", self._overview),
                Route("/games", self._new_game, methods=["POST"]),
                Route("/play/{links}", self._table_page),
                Route("/web/{name}", self._web_file),
                WebSocketRoute("/seats/{link}", self._seat),
                Route("/seats/{link}/rules", self._rules),
                Route("/seats/{link}/replay", self._replay),
                Route("/seats/{link}/invitation", self._invitation),
            ],
            middleware=[Middleware(Guard, hosts)],
            exception_handlers={InputError: _refuse, PermissionError: _refuse},
            lifespan=self._watching,
            max_body_size=limits.REQUEST_BYTES,
        )

    @contextlib.asynccontextmanager
    async def _watching(self, _app: Starlette) -> AsyncIterator[None]:
        watcher = asyncio.create_task(self._lobby.watch())
        yield
        watcher.cancel()

    def _file(self, name: str) -> Response:
        if name not in self._files:
            return PlainTextResponse("Not Found", 404)
        content, media_type = self._files[name]
        return Response(content, media_type=media_type)

    async def _lobby_page(self, _request: Request) -> Response:
        return self._file("lobby.html")

    async def _table_page(self, _request: Request) -> Response:
        return self._file("play.html")

    async def _web_file(self, request: Request) -> Response:
        return self._file(request.path_params["name"])

    def _admit(self, request: Request) -> bool:
        """Whether the request has the host's key. Without it, only a server on loopback starts games."""
        is_host = self._lobby.keyring.is_host(
            request.headers.get("authorization", "").removeprefix("Bearer ")
        )
        if not is_host and not self._is_local:
            raise PermissionError("The lobby is the host's. Ask them for the link to your seat.")
        return is_host

    async def _overview(self, request: Request) -> Response:
        lobby = self._lobby
        saved = {"games": lobby.listing(), "folder": str(lobby.folder)} if self._admit(request) else {}
        return JSONResponse({"rules": lobby.form(), **saved})

    async def _new_game(self, request: Request) -> Response:
        self._admit(request)
        wish = parse_json(await request.body(), Wish, "that is not a request for a game")
        return JSONResponse(self._lobby.summary(await self._lobby.start(wish)))

    async def _seat(self, socket: WebSocket) -> None:
        await visit(socket, self._lobby, socket.path_params["link"])

    async def _invitation(self, request: Request) -> Response:
        self._lobby.claim(link := request.path_params["link"])
        address = f"{self._address}play/{link}"
        code = segno.make(address, micro=False).svg_data_uri(light="white", omitsize=True)
        return JSONResponse({"address": address, "code": code, "local": self._is_local})

    async def _rules(self, request: Request) -> Response:
        saved, _ = self._lobby.claim(request.path_params["link"])
        rules = (await self._lobby.table(saved)).kit.game.ruleset

        def render() -> str:
            # Pages bring in the charting libraries, which a game needn't wait for.
            from tcgkit.display.rules_page import rules_page

            return rules_page(rules)

        return _page(await in_background(render))

    async def _replay(self, request: Request) -> Response:
        saved, _ = self._lobby.claim(request.path_params["link"])
        table = await self._lobby.table(saved)
        if not table.saved.result:
            raise mistake("A replay shows every hand, so it opens only once the game is over.")
        judge = await table.kit.bot(LEARNED) if table.kit.has_ready(LEARNED) else None
        finished = copy.copy(table.saved)
        finished.moves = list(finished.moves)  # An undo may shorten them while the page is made.

        def render() -> str:
            from tcgkit.display.replay_page import saved_game_page

            return saved_game_page(finished, table.kit.game, judge)

        return _page(await in_background(render))


def _page(html: str) -> Response:
    return HTMLResponse(html, headers={"Content-Security-Policy": PAGE_POLICY})


async def _refuse(_request: Request, error: Exception) -> Response:
    return PlainTextResponse(str(error), 400 if isinstance(error, InputError) else 403)
