"""One game as an offline page that steps through the board, the events and the chance of winning."""

import base64
import json
import math
import re
import zlib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from markupsafe import Markup

from tcgkit.bots import Bot
from tcgkit.display import pages, scenes
from tcgkit.display.board import outcome_text
from tcgkit.engine import Game, State, narration
from tcgkit.outputs import write_page
from tcgkit.ruleset import SEAT_NAMES
from tcgkit.ruleset.homes import with_art
from tcgkit.runner import Replay
from tcgkit.runner.playtest import Playtest
from tcgkit.runner.saved_games import Note, SavedGame, game_for

MOST_FRAMES = 1500
"""A longer game, which is nearly always a loop, shows this many decisions and then its end."""
MOST_LINES = 300
"""Between two decisions."""

_MODULES = ("dom", "cards", "zones", "board", "inspect", "steps", "replay")
_LINKAGE = re.compile(r"^import .*\n|^export ", re.MULTILINE)

Chance = Callable[[State], float | None]


def write_replay(replay: Replay, out: str | Path) -> Path:
    """Write the page for a game of a run to a file, or into a folder."""
    return write_page(out, run_page(replay), f"game-{replay.game}.html")


def run_page(replay: Replay) -> str:
    """The page for a game of a run."""
    title = f"{replay.ruleset.name}, game {replay.game}: {' against '.join(replay.bots)}"
    title += f". {replay.caveat}" * bool(replay.caveat)
    return replay_page(replay.walk(), title, replay.win_probability, replay.decks)


def playtest_page(playtest: Playtest) -> str:
    """The page for a person's game so far, with every hand shown."""
    title = f"{playtest.game.ruleset.name}, seed {playtest.seed}: a playtest against {playtest.bot.name}"
    return replay_page(playtest.states(), title, lambda x: playtest.bot.win_probability(x, 0), playtest.decks)


def saved_game_page(saved: SavedGame, game: Game | None = None, judge: Bot | None = None) -> str:
    """The page for a game of the table, with every hand shown and the players' notes."""
    seats = saved.opening.seats
    game = game or game_for(with_art(saved.ruleset, saved.path), [each.deck for each in seats])
    return replay_page(
        (state for state, _ in saved.walk(game)),
        f"{saved.ruleset.title or saved.ruleset.name}, {saved.path.stem.replace('-', ' ')}",
        lambda state: judge.win_probability(state, 0) if judge else None,
        [each.deck for each in seats],
        [each.name for each in seats],
        saved.notes,
    )


def replay_page(
    states: Iterable[State],
    title: str,
    chance: Chance,
    decks: Sequence[str],
    names: Sequence[str] = SEAT_NAMES,
    notes: Sequence[Note] = (),
) -> str:
    """The page for the states at each decision and at the end. `chance` is the first seat's, if known."""
    names, reel, frames = names[: len(decks)], None, []
    for index, state in enumerate(states):
        reel = reel or _Reel(scenes.Scenery(state.game), names)
        if index < MOST_FRAMES or state.over:
            frames.append(reel.frame(state) | {"chance": _first_chance(state, chance)})
    assert reel
    rules = reel.scenery.rules
    data = {
        "game": {"seats": scenes.seats_data(rules, names, decks), **scenes.steps_data(rules)},
        "faces": {key: reel.scenery.face_data(key) for key in reel.faces},
        "parts": reel.parts,
        "frames": frames,
        "notes": [(min(x.decision, len(frames) - 1), f"{names[x.seat]}: {x.text}") for x in notes],
    }
    # Faces and frames repeat themselves, so packing leaves about an eighth.
    packed = zlib.compress(json.dumps(data, separators=(",", ":")).encode())
    return pages.render(
        "replay.html",
        title=title,
        data=base64.b64encode(packed).decode(),
        style=Markup(_joined("board.css", "replay.css")),
        # A page that is one file can't import, so the modules are joined in the order that they need.
        script=Markup(_LINKAGE.sub("", _joined(*(f"{name}.js" for name in _MODULES)))),
    )


def _joined(*files: str) -> str:
    return "\n".join((scenes.WEB / name).read_text(encoding="utf-8") for name in files)


class _Reel:
    """Makes frames, and stores each distinct part once, since little changes from one to the next."""

    def __init__(self, scenery: scenes.Scenery, names: Sequence[str]) -> None:
        self.scenery, self._names, self._told = scenery, names, 0
        self.parts: list[Any] = []
        self.faces: dict[str, None] = {}
        self._numbers: dict[str, int] = {}

    def frame(self, state: State) -> dict[str, Any]:
        scene, result = self.scenery.scene(state, None, self._names), state.result()
        self.faces |= scene.faces
        told = narration.narrate(state.events[self._told :], None, self._names)
        lines, self._told = [(each.type, each.text) for each in told], len(state.events)
        if len(lines) > MOST_LINES:
            kept = MOST_LINES // 2
            lines[kept:-kept] = [("gap", f"... {len(lines) - 2 * kept:,} lines are left out ...")]
        options = [self._part(narration.label(state, each, self._names)) for each in state.options()]
        return {
            "moment": self._part(scenes.moment_data(state)),
            "seat": state.player,
            "heading": self._part(
                outcome_text(result, self._names) if result else narration.question(state, self._names)
            ),
            "scene": self._nested(scene.data, "panels", "zones", "cards"),
            "lines": [self._part(each) for each in lines],
            "options": self._part(options),
        }

    def _nested(self, part: dict[str, Any], *keys: str) -> int:
        inner = {keys[0]: [self._nested(each, *keys[1:]) for each in part[keys[0]]]} if keys else {}
        return self._part(part | inner)

    def _part(self, part: Any) -> int:
        number = self._numbers.setdefault(json.dumps(part), len(self.parts))
        if number == len(self.parts):
            self.parts.append(part)
        return number


def _first_chance(state: State, chance: Chance) -> float | None:
    if result := state.result():
        return result.scores[0] if result.scores else None
    value = chance(state)
    return round(float(value), 3) if value is not None and math.isfinite(value) else None
