"""One game as a small offline page that steps through the board, the events and the chance of winning."""

import json
import math
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from markupsafe import Markup

from tcgkit.display import pages
from tcgkit.display.board import Board, Piece, board, card_text, outcome_text
from tcgkit.engine import State
from tcgkit.outputs import write_page
from tcgkit.runner import Replay
from tcgkit.runner.playtest import Playtest

MOST_FRAMES = 1500
"""A longer game, which is nearly always a loop, shows this many decisions and then its end."""
MOST_EVENTS = 300
"""Between two decisions."""

# What would end the script element that holds the data, or start a comment in it.
_SCRIPT_SAFE = str.maketrans({"<": "\\u003c", "\u2028": "\\u2028", "\u2029": "\\u2029"})

Chance = Callable[[State], float | None]


def write_replay(replay: Replay, out: str | Path) -> Path:
    """Write the page for a game of a run to a file, or into a folder."""
    return write_page(out, run_page(replay), f"game-{replay.game}.html")


def run_page(replay: Replay) -> str:
    """The page for a game of a run."""
    title = f"{replay.ruleset.name}, game {replay.game}: {' against '.join(replay.bots)}"
    title += f". {replay.caveat}" * bool(replay.caveat)
    return replay_page(replay.walk(), title, replay.win_probability)


def playtest_page(playtest: Playtest) -> str:
    """The page for a person's game so far, with both hands shown."""
    title = f"{playtest.game.ruleset.name}, seed {playtest.seed}: a playtest against {playtest.bot.name}"
    return replay_page(playtest.states(), title, lambda state: playtest.bot.win_probability(state, 0))


def replay_page(states: Iterable[State], title: str, chance: Chance) -> str:
    """The page for the states at each decision and at the end. `chance` is the first seat's, if known."""
    shared = _Shared()
    frames = list(_frames(states, chance, shared))
    data = json.dumps({"parts": shared.parts, "frames": frames}, ensure_ascii=False, separators=(",", ":"))
    return pages.render("replay.html", title=title, data=Markup(data.translate(_SCRIPT_SAFE)))


class _Shared:
    """Stores each distinct part once, since little changes from one decision to the next."""

    def __init__(self) -> None:
        self.parts: list[Any] = []
        self._numbers: dict[str, int] = {}

    def __call__(self, part: Any) -> int:
        number = self._numbers.setdefault(json.dumps(part), len(self.parts))
        if number == len(self.parts):
            self.parts.append(part)
        return number


def _frames(states: Iterable[State], chance: Chance, shared: _Shared) -> Iterator[Any]:
    told = 0
    for index, state in enumerate(states):
        if index >= MOST_FRAMES and not state.over:
            continue
        events = [(each.type, each.text) for each in state.events[told:] if each.text]
        told = len(state.events)
        if len(events) > MOST_EVENTS:
            kept = MOST_EVENTS // 2
            events[kept:-kept] = [("gap", f"... {len(events) - 2 * kept:,} events are left out ...")]
        position = board(state)
        yield {
            "moment": shared(outcome_text(result) if (result := state.result()) else position.moment),
            "turn": state.turn,
            "seat": state.player,
            "panels": _panels(state, position, shared),
            "stack": shared(position.stack),
            "events": [shared(each) for each in events],
            "options": shared([shared(each.text) for each in state.options()]),
            "chance": _first_chance(state, chance),
        }


def _first_chance(state: State, chance: Chance) -> float | None:
    if result := state.result():
        return {"win": float(result.winner == 0), "draw": 0.5}.get(result.outcome)
    value = chance(state)
    return round(float(value), 3) if value is not None and math.isfinite(value) else None


def _panels(state: State, position: Board, shared: _Shared) -> list[int]:
    rules = state.game.ruleset

    def pieces(some: Iterable[Piece]) -> list[int]:
        return [
            shared(
                [
                    x.name,
                    x.stats,
                    x.changes,
                    x.count,
                    x.name in rules.cards and shared(card_text(rules, x.name)),
                ]
            )
            for x in some
        ]

    numbers = []
    for panel in position.panels:
        areas = [
            shared(
                [
                    x.name,
                    x.size,
                    pieces(x.pieces),
                    [[pieces(slot) for slot in row] for row in x.rows],
                    x.brief,
                ]
            )
            for x in panel.areas
        ]
        numbers.append(shared([panel.seat, panel.name, [shared(each) for each in panel.values], areas]))
    return numbers
