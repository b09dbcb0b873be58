"""A playtest as a file: a replay that opens again, or a scenario that passes."""

import io
import itertools
import json
import sys
import tempfile
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq

from tcgkit.bots.files import names_a_file
from tcgkit.compiler import values
from tcgkit.engine import State, views, wording
from tcgkit.engine.layout import SPECTATOR
from tcgkit.engine.scenarios import files as scenario_files
from tcgkit.outputs import user_path
from tcgkit.ruleset import SEAT_NAMES, InputError, from_data, to_data
from tcgkit.ruleset.problems import Place, Problem, mistake
from tcgkit.ruleset.texts import read_text
from tcgkit.runner.manifest import digest
from tcgkit.runner.playtest import Playtest
from tcgkit.runner.stepwise import is_decision

FORMAT = 2
MAX_REPLAY_BYTES = 64 * 2**20
_PASS = "pass"
_UNCHECKED = (
    "this game is in format 1, which holds its choices but not what came of them. They all still fit, but "
    "they are played under today's rules of timing, so its numbers may differ from those that you saw"
)
# Each key of a replay with its type, and that of its items.
_KEYS: dict[str, tuple[type, type | None]] = {
    "bot": (str, None),
    "seat": (int, None),
    "seed": (int, None),
    "decks": (list, str),
    "settings": (dict, str),
    "choices": (list, int),
    "transcript": (list, str),
}

Line = dict[str, Any]


def replay_text(playtest: Playtest) -> str:
    """JSON that holds the rules too, so that it opens after they have been edited."""
    data = {
        "playtest_format": FORMAT,
        "bot": playtest.bot.name,
        "seat": playtest.seat,
        "seed": playtest.seed,
        "decks": playtest.named_decks,
        "settings": {key: str(value) for key, value in playtest.settings.items()},
        "choices": playtest.choices,
        "transcript": _transcript(playtest),
        "positions": _positions(playtest, len(playtest.choices)),
        "ruleset": to_data(playtest.game.ruleset),
    }
    return json.dumps(data, ensure_ascii=False) + "\n"


def open_playtest(path: str | Path, bot: Any = None, *, effort: float = 1.0) -> Playtest:
    """The game in a saved replay, where it was left. By default the same kind of bot plays on."""
    place, text = Place(str(path)), read_text(user_path(path), MAX_REPLAY_BYTES)
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or "playtest_format" not in data:
        raise mistake("this is not a game saved by `tcgkit play`", place)
    if (format := data["playtest_format"]) not in (1, FORMAT):
        raise mistake(f"this game is in format {format}; this tcgkit reads 1 to {FORMAT}", place)
    for key, (kind, item) in _KEYS.items():
        if type(data.get(key)) is not kind or (item and any(type(each) is not item for each in data[key])):
            raise mistake(f"this saved game is damaged at '{key}'", place)
    if not bot and names_a_file(data["bot"]):
        raise mistake(
            f"this game was against a Python bot; to run its file, give --bots {data['bot']}", place
        )
    try:
        given = {key: data[key] for key in ("seat", "seed", "decks", "settings", "choices")}
        playtest = Playtest(from_data(data.get("ruleset")), bot or data["bot"], effort=effort, **given)
    except InputError as error:
        raise InputError(*(x if x.place.file else Problem(place, x.cause) for x in error.problems)) from None
    count = len(data["choices"])
    same_positions = format == 1 or _positions(playtest, count) == data.get("positions")
    if _transcript(playtest)[:count] != data["transcript"] or not same_positions:
        raise mistake("this game no longer goes as it did; a decklist or tcgkit itself has changed", place)
    if format == 1:
        print(Problem(place, _UNCHECKED), file=sys.stderr)
    return playtest


def scenario_text(playtest: Playtest, name: str) -> str:
    """A scenario that deals this game, makes its choices and expects its position. It is run first."""
    scenario: Line = {"name": name, "seed": playtest.seed, "decks": list(playtest.decks)}
    if playtest.settings:
        scenario["set"] = playtest.settings
    scenario["script"] = _script(playtest)
    yaml, stream = YAML(pure=True), io.StringIO()
    yaml.width = 1000
    yaml.indent(sequence=4, offset=2)
    yaml.dump({"format": scenario_files.FORMAT, "scenarios": [scenario]}, stream)
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, "scenario.yaml")
        draft.write_text(stream.getvalue(), encoding="utf-8")
        failure = scenario_files.read_file(playtest.game.ruleset, draft)[0].run().failure
    if failure:
        raise mistake(f"this game can't be written as a scenario, so save it as a replay: {failure}")
    return stream.getvalue()


def _transcript(playtest: Playtest) -> list[str]:
    return [state.option(x).text for state, x in playtest.stops() if x is not None and is_decision(state)]


def _positions(playtest: Playtest, decisions: int) -> str:
    """A digest of the position at each of the first decisions, and after the last of them."""
    return digest([_position(state) for state in itertools.islice(playtest.states(), decisions + 1)])


def _one_line(value: Any) -> Any:
    """A list or mapping that YAML writes in brackets."""
    node = CommentedMap(value) if isinstance(value, dict) else CommentedSeq(value)
    node.fa.set_flow_style()
    return node


def _script(playtest: Playtest) -> list[Line]:
    script: list[Line] = []
    # A script passes by itself where it must, so a step's lines wait until one of them is needed.
    waiting: list[tuple[Line, bool]] = []

    def flush(next_line: Line | None) -> None:
        # A forced pass is written only where the next line would be taken for it.
        kept: list[Line] = []
        for line, forced_pass in reversed(waiting):
            if not forced_pass or next_line in (None, line):
                kept.append(line)
        script.extend(reversed(kept))
        waiting.clear()

    for state, index in playtest.stops():
        if index is None:
            break
        if state.game.catalog.prompts[state.memory.question].role == "mark":
            script += [line for line, _ in waiting if "chance" in line]
            waiting[:] = [({"until": _one_line({"turn": state.turn, "step": _step(state)})}, False)]
        elif state.player is None:
            waiting.append(({"chance": _spelling(state, index)}, False))
        else:
            line = {SEAT_NAMES[state.player]: _spelling(state, index)}
            if state.option_count == 1 and _PASS in line.values():
                waiting.append((line, True))
            else:
                flush(line)
                script.append(line)
    state = playtest.state
    if state.player is None or state.over:
        script += [*(line for line, _ in waiting if "chance" in line), {"until": "over"}]
    else:
        flush(None)
        offered = [_spelling(state, index) for index in range(state.option_count)]
        script.append({"offered": {SEAT_NAMES[state.player]: _one_line(offered)}})
    return [*script, {"expect_now": _position(state)}]


def _step(state: State) -> str:
    return state.game.catalog.enums[values.STEP][state.memory.step - 1]


def _spelling(state: State, index: int) -> str:
    """An option as a script writes it, numbered if earlier ones read the same."""
    *earlier, words = (wording.script_text(state, each) for each in range(index + 1))
    return f"{words} #{earlier.count(words) + 1}" if words in earlier else words


def _position(state: State) -> Line:
    expected: Line = {"turn": state.turn}
    if result := state.result():
        winners = [SEAT_NAMES[seat] for seat in result.winners] or [result.outcome]
        expected["winner"] = winners[0] if len(winners) == 1 else _one_line(winners)
        expected["ending"] = result.ending
    view = views.view(state, SPECTATOR)
    for name, side in zip(
        (*SEAT_NAMES[: len(view.players)], "shared"), (*view.players, view.shared), strict=True
    ):
        facts: Line = {key: value for key, value in side.values.items() if isinstance(value, int)}
        facts |= {zone: len(cards) for zone, cards in side.zones.items()}
        if facts:
            expected[name] = _one_line(facts)
    return expected
