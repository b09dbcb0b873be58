"""How a script writes an option."""

import re
from collections.abc import Iterable

from tcgkit.compiler import values
from tcgkit.compiler.catalog import Prompt
from tcgkit.engine import wording
from tcgkit.engine.layout import SPECTATOR, slot_parts
from tcgkit.engine.scenarios.table import Table
from tcgkit.ruleset import Node, spelling
from tcgkit.ruleset.problems import mistake, unknown

_NUMBERED = re.compile(r"(.*?)\s*#(\d{1,3})")
_SHAPES = {values.NUMBER: re.compile(r"-?\d+"), values.SLOT: re.compile(r"(\w+_)?\d+,\d+")}
_OPTION_ROLES = ("pass", "action", "ability", "choice", "may")


def _key(written: str) -> str:
    """Words as they are matched. A minus sign before a number is kept."""
    return re.sub(r"_?,_?", ",", "-".join(map(spelling.word, re.split(r"-(?=\d)", written))))


def match(table: Table, written: str) -> int | None:
    """The index of the option on offer that the words stand for."""
    numbered = _NUMBERED.fullmatch(written)
    for words, skipped in [(written, 0), *([(numbered[1], int(numbered[2]) - 1)] if numbered else [])]:
        found = [x for x in range(table.state.option_count) if _key(words) in _spellings(table, x)]
        if found[skipped:]:
            return found[skipped]
    return None


def _spellings(table: Table, index: int) -> set[str]:
    state = table.state
    number, value, _ = state.memory.offer(index)
    prompt = state.game.catalog.prompts[number]
    if prompt.role in ("pass", "may"):
        return {_key(prompt.name), *(("yes",) if value else ("no", "none"))}
    if prompt.type in values.THINGS and value >= state.game.layout.first_card:
        names = table.card_names(value)
    elif prompt.type == values.SLOT and value:
        zone, row, column = slot_parts(value)
        names = {f"{row},{column}", f"{state.game.catalog.zone_name(zone)} {row},{column}"}
    else:
        names = {wording.value_text(state, prompt.type, value, SPECTATOR)}
    return {_key(x) for name in names for x in (name, f"{prompt.name} {name}", prompt.name)}


def actions_named(table: Table, node: Node) -> set[str]:
    """The actions and choices that an option's words name, which are none if they give only its value.

    Words that no option could have are a mistake, or `not_offered` would hold whatever the rules say.
    """
    prompts = [each for each in table.state.game.catalog.prompts if each.role in _OPTION_ROLES]
    numbered = _NUMBERED.fullmatch(node.text)
    named, is_value = set(), False
    for written in (node.text, *([numbered[1]] if numbered else [])):
        key = re.sub(rf"({'|'.join(table.seats)})'s_", "", _key(written))
        for prompt in prompts:
            action = _key(prompt.name)
            value = key.removeprefix(action).removeprefix("_")
            if key.startswith(action) and (not value or _could_be(table, prompt, value)):
                named.add(prompt)
            is_value |= _could_be(table, prompt, key)
    if named or is_value:
        return {each.name for each in named if each.role not in ("pass", "may")}
    if " > " in node.text:
        raise mistake("this checks one choice, so script the picks before the last one above it", node.place)
    known = [x for each in prompts for word in _words(table, each) for x in (word, f"{each.name} {word}")]
    raise mistake(unknown("option", node.text, [*(each.name for each in prompts), *known]), node.place)


def _could_be(table: Table, prompt: Prompt, key: str) -> bool:
    if prompt.type in _SHAPES:
        return bool(_SHAPES[prompt.type].fullmatch(key))
    return key in map(_key, _words(table, prompt))


def _words(table: Table, prompt: Prompt) -> Iterable[str]:
    """The values that an option can have, apart from numbers and slots."""
    catalog = table.state.game.catalog
    if prompt.role in ("pass", "may"):
        return ["yes", "no", "none"]
    cards = [*catalog.kinds, *table.labels]
    by_type: dict[str, Iterable[str]] = {
        values.CARD: cards,
        values.PLAYER: table.seats,
        values.THING: [*cards, *table.seats],
        values.KIND: catalog.kinds,
        values.TEXT: catalog.texts,
        values.FLAG: ["yes", "no"],
        values.ZONE: catalog.zones,
    }
    return by_type.get(prompt.type, catalog.enums.get(prompt.type, ()))
