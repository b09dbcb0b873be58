"""One window's stay at a seat, over a WebSocket: its requests come in, and its messages go out."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import Literal

from attrs import frozen
from starlette.websockets import WebSocket, WebSocketDisconnect

from tcgkit.display.board import moment_text
from tcgkit.ruleset import InputError
from tcgkit.ruleset.problems import mistake
from tcgkit.runner.strict_json import parse_json
from tcgkit.table import limits
from tcgkit.table.kits import LEARNED
from tcgkit.table.lobby import Lobby
from tcgkit.table.tables import OpenTable
from tcgkit.table.windows import Message, Window

TURNED_AWAY = 4000
"""The code of a close after which the page doesn't try again."""


@frozen
class SeatRequest:
    """`question` and `after` repeat the serial that the seat was sent."""

    do: Literal["choose", "pass_on", "hint", "undo", "consent", "delegate", "resume", "note", "again"]
    question: str = ""
    option: int = -1
    after: str = ""
    agrees: bool = False
    stretch: Literal["step", "turn", "game"] | None = None
    text: str = ""


async def visit(socket: WebSocket, lobby: Lobby, link: str) -> None:
    await socket.accept()
    with contextlib.suppress(WebSocketDisconnect):
        try:
            saved, seat = lobby.claim(link)
            table = await lobby.table(saved)
            if table.windows[seat] >= limits.WINDOWS_A_SEAT:
                raise mistake(
                    f"This seat is open in {limits.WINDOWS_A_SEAT} other windows. Close one, and reload."
                )
        except (InputError, OSError) as error:
            await socket.send_json({"refused": str(error)})
            await socket.close(TURNED_AWAY)
            return
        await Visit(socket, lobby, table, seat).run()


class Visit:
    def __init__(self, socket: WebSocket, lobby: Lobby, table: OpenTable, seat: int) -> None:
        self._socket, self._lobby, self._table, self._seat = socket, lobby, table, seat
        self._unsent: asyncio.Queue[Message] = asyncio.Queue()
        self._allowance = limits.Allowance(*limits.MOVE_RATE)
        self._errand: asyncio.Task[None] | None = None

    async def run(self) -> None:
        table, seat = self._table, self._seat
        window = Window(table, seat, self._send, lambda: self._lobby.extras(table.saved, seat))
        self._tasks = [asyncio.create_task(each) for each in (self._listen(), self._speak())]
        table.watchers.append(window.update)
        table.windows[seat] += 1
        try:
            window.update(True)
            table.wake()
            done, _ = await asyncio.wait(self._tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                if not task.cancelled():
                    task.result()
        finally:
            table.watchers.remove(window.update)
            table.windows[seat] -= 1
            for task in self._tasks:
                task.cancel()

    def _send(self, message: Message) -> None:
        self._unsent.put_nowait(message)
        if self._unsent.qsize() > limits.UNSENT_MESSAGES:
            self._tasks[0].cancel()

    async def _speak(self) -> None:
        while True:
            await self._socket.send_json(await self._unsent.get())

    async def _listen(self) -> None:
        while (event := await self._socket.receive())["type"] == "websocket.receive":
            try:
                self._spend(1)
                self._obey(
                    parse_json(event.get("text") or "", SeatRequest, "That is not a request of the table's.")
                )
            except InputError as error:
                self._send({"refused": str(error)})
            await asyncio.sleep(0)

    def _spend(self, cost: int) -> None:
        if not self._allowance.spend(cost):
            raise mistake("That was too fast, so nothing was done. Wait a moment.")

    def _obey(self, request: SeatRequest) -> None:
        table, seat = self._table, self._seat
        match request.do:
            case "choose":
                table.choose(seat, request.question, request.option)
            case "pass_on":
                table.pass_on(seat, request.question)
            case "undo":
                self._spend(limits.UNDO_COST)
                table.ask_to_undo(seat, request.after)
            case "consent":
                table.consent(seat, request.agrees)
            case "delegate":
                if not request.stretch:
                    raise mistake("Say which stretch the bot is to play.")
                table.delegate(seat, request.stretch)
            case "resume":
                table.resume(seat)
            case "note":
                table.note(seat, request.text, moment_text(table.sitting.state, table.sitting.names))
                self._send({"done": "Your note is saved."})
            case "hint":
                self._start(lambda: table.hint(seat, request.question))
                if not table.kit.has_ready(LEARNED):
                    self._send(
                        {"done": "Asking a bot. If it has yet to learn these rules, that can take a minute."}
                    )
            case "again":
                self._start(lambda: self._lobby.start_again(table))

    def _start(self, errand: Callable[[], Awaitable[None]]) -> None:
        """Something slow, during which the seat can still move. One at a time."""
        if self._errand and not self._errand.done():
            raise mistake("Your last request is still being worked on.")

        async def run() -> None:
            try:
                await errand()
            except InputError as error:
                self._send({"refused": str(error)})

        self._errand = asyncio.create_task(run())
