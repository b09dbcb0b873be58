"""What one browser window is sent: its seat's view, and the events as that seat was told them.

A message holds only what differs from the one before. When one is sent must be no secret either, so it never
depends on whether another seat had a choice to make, nor on what it chose in secret.
"""

import itertools
import operator
from collections.abc import Callable
from typing import Any

import attrs

from tcgkit.display.board import outcome_text, words
from tcgkit.display.scenes import moment_data, seats_data, steps_data
from tcgkit.engine import State, narration
from tcgkit.engine.events import Event
from tcgkit.table import limits
from tcgkit.table.questions import question_data
from tcgkit.table.tables import OpenTable

Message = dict[str, Any]


class _Story:
    """A seat's log. Later events can change how earlier ones of a turn are told, as a second draw does."""

    def __init__(self, seat: int, names: list[str]) -> None:
        self._seat, self._names = seat, names
        self.told = self._turn_event = self._turn_line = 0
        self._lines: list[tuple[str, str]] = []

    def tell(self, events: list[Event], count: int) -> Message:
        """The lines that take the place of those `from` some number on, for the first `count` events."""
        recent = events[self._turn_event : count]
        lines = [(each.type, each.text) for each in narration.narrate(recent, self._seat, self._names)]
        same = len([*itertools.takewhile(bool, map(operator.eq, lines, self._lines))])
        change = {"from": self._turn_line + same, "lines": lines[same:]}
        turn_line = max((place for place, line in enumerate(lines) if line[0] == "turn"), default=0)
        self._turn_event += max((place for place, x in enumerate(recent) if x.type == "turn"), default=0)
        self.told, self._turn_line, self._lines = count, self._turn_line + turn_line, lines[turn_line:]
        return change


class Window:
    """`extras` gives what the lobby has to add: notices, and the link to the next game."""

    def __init__(
        self, table: OpenTable, seat: int, send: Callable[[Message], None], extras: Callable[[], Message]
    ) -> None:
        self._table, self._seat, self._send, self._extras = table, seat, send, extras
        self._sent: Message = {}
        self._faces: set[str] = set()
        self._play: object = None
        self._story = _Story(seat, table.sitting.names)
        self._waiting: int | None = None

    def update(self, is_urgent: bool) -> None:
        table, seat, sitting = self._table, self._seat, self._table.sitting
        state, asked = sitting.state, table.question(seat)
        # While a secret choice is under way, the order in which the engine takes the plans mustn't show.
        planning = bool(state.memory.planning) and not state.over
        told = sitting.play.events_before_round if planning else len(state.events)
        is_afresh = self._play is not sitting.play
        if is_afresh:
            self._play, self._story = sitting.play, _Story(seat, sitting.names)
        news = {each.type for each in state.events[self._story.told : told] if each.told_to(seat)} - {"step"}
        moment = moment_data(state)
        if is_others := state.player not in (None, seat) and not planning:
            self._waiting = state.player
        waits_on_person = is_others and not table.seats[state.player or 0].bot
        question = self._sent.get("question")
        redraws = (
            is_afresh
            or (news - {"choice"} and not (planning and table.seats[state.player or 0].bot))
            or (question and question["id"]) != (asked and sitting.serial(seat))
            or (waits_on_person and (news or moment != self._sent["moment"]))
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
        if is_afresh or (redraws and news):
            message["log"] = self._story.tell(state.events, told)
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
