"""What one browser window is sent: its seat's view, and the events as that seat was told them.

A message holds only what differs from the one before. When one is sent must be no secret either, so it never
depends on whether another seat had a choice to make, nor on what it chose in secret.
"""

from collections.abc import Callable
from typing import Any

import attrs

from tcgkit.display.board import outcome_text, words
from tcgkit.display.scenes import moment_data, seats_data, steps_data
from tcgkit.engine import State, narration
from tcgkit.table import limits
from tcgkit.table.questions import question_data
from tcgkit.table.tables import Table

Message = dict[str, Any]


class Window:
    """`extras` gives what the lobby has to add: notices, and the link to the next game."""

    def __init__(
        self, table: Table, seat: int, send: Callable[[Message], None], extras: Callable[[], Message]
    ) -> None:
        self._table, self._seat, self._send, self._extras = table, seat, send, extras
        self._sent: Message = {}
        self._faces: set[str] = set()
        self._play: object = None
        self._told = 0
        self._waiting: int | None = None

    def update(self, is_urgent: bool) -> None:
        table, seat, sitting = self._table, self._seat, self._table.sitting
        state, asked = sitting.state, table.question(seat)
        # While a secret choice is under way, the order in which the engine takes the plans mustn't show.
        planning = bool(state.memory.planning) and not state.over
        told = sitting.play.events_before_round if planning else len(state.events)
        is_afresh = self._play is not sitting.play
        events = state.events[0 if is_afresh else self._told : told]
        has_news = any(each.type != "step" and each.told_to(seat) for each in events)
        moment = moment_data(state)
        if is_others := state.player not in (None, seat) and not planning:
            self._waiting = state.player
        waits_on_person = is_others and not table.seats[state.player or 0].bot
        question = self._sent.get("question")
        redraws = (
            is_afresh
            or (has_news and not (planning and table.seats[state.player or 0].bot))
            or (question and question["id"]) != (asked and sitting.serial(seat))
            or (waits_on_person and moment != self._sent["moment"])
            or state.over
        )
        if not (redraws or is_urgent or is_others):
            return
        frame = self._status(planning)
        if is_afresh:
            frame["game"] = self._game()
        if redraws:
            frame |= {"moment": moment, **self._position(asked)}
        message = {key: value for key, value in frame.items() if self._sent.get(key, ...) != value}
        self._sent |= message
        if is_afresh or (redraws and has_news):
            lines = [(each.type, each.text) for each in narration.narrate(events, seat, sitting.names)]
            message["log"] = {"whole": is_afresh, "lines": lines}
            self._play, self._told = sitting.play, told
        if faces := message.pop("faces", None):
            message["faces"] = {key: table.kit.scenery.face_data(key) for key in faces}
        if message:
            self._send(message)

    def _position(self, asked: State | None) -> Message:
        table, sitting = self._table, self._table.sitting
        scene = table.kit.scenery.scene(asked or sitting.state, self._seat, sitting.names)
        question = asked and question_data(asked, scene, sitting.serial(self._seat), sitting.names)
        faces = [key for key in scene.faces if key not in self._faces]
        self._faces |= {*faces}
        return {"board": scene.data, "question": question, "faces": faces, "result": self._result()}

    def _status(self, planning: bool) -> Message:
        table, seat, sitting = self._table, self._seat, self._table.sitting
        autoplay, hint, extras = table.autoplay.get(seat), table.hints.get(seat), self._extras()
        return {
            **extras,
            "notices": [*filter(None, [table.notice]), *extras["notices"]],
            "waiting": None if planning else self._waiting,
            "sealed": [each.label for each in sitting.secrets(seat)],
            "autoplay": autoplay and autoplay.stretch,
            "hint": hint and attrs.asdict(hint),
            "can_undo": not autoplay and sitting.can_undo(seat) and sitting.serial(seat),
            "undo": table.undo_request and attrs.asdict(table.undo_request),
        }

    def _result(self) -> Message | None:
        sitting = self._table.sitting
        if not (result := sitting.state.result()):
            return None
        lost = "You lose." if result.outcome in ("win", "loss") else "The game is over."
        verdict = "You win!" if self._seat in result.winners else lost
        return {"verdict": verdict, "text": outcome_text(result, sitting.names)}

    def _game(self) -> Message:
        rules, seats = self._table.kit.game.ruleset, self._table.seats
        offered = {**rules.actions, **rules.abilities}
        return {
            "title": rules.title or rules.name,
            "about": rules.about,
            "seat": self._seat,
            "seats": seats_data(rules, [x.name for x in seats], [x.deck for x in seats]),
            **steps_data(rules),
            "endings": [(words(name), each.about) for name, each in rules.endings.items() if each.about],
            "actions": [(words(name), each.about) for name, each in offered.items() if each.about],
            "longest_note": limits.NOTE_LENGTH,
        }
