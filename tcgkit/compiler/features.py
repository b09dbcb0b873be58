"""Writes the part of the bots' features that depends on the ruleset. The runtime has the rest."""

import zlib
from collections.abc import Iterator, Mapping

from tcgkit.compiler import values
from tcgkit.compiler.build import Build
from tcgkit.compiler.catalog import Holder, Quantity
from tcgkit.compiler.facts import Rule
from tcgkit.compiler.layout import Constants
from tcgkit.compiler.runtime.feature_cells import (
    AS_KIND,
    AS_NUMBER,
    AS_SLOT,
    AS_THING,
    AS_WORD,
    AS_ZONE,
    BANDED,
    MOST_FIGURES,
    MOST_MEANS,
)
from tcgkit.compiler.summaries import RuleFacts
from tcgkit.compiler.values import Block

_SORTS = {
    values.NUMBER: AS_NUMBER,
    values.KIND: AS_KIND,
    values.SLOT: AS_SLOT,
    values.ZONE: AS_ZONE,
    values.ZONES: AS_ZONE,
    **dict.fromkeys(values.THINGS, AS_THING),
}


def name_key(*names: str) -> int:
    """Keys come from names, so that what a bot has learned outlasts a change in numbering."""
    return zlib.crc32("/".join(names).encode(errors="surrogatepass")) >> 2


def write_features(build: Build, layout: Constants, rules: Mapping[Rule, RuleFacts]) -> Constants:
    catalog = build.catalog
    figures = _figures(build)
    lines = [f"R[to + {place}] = {_read(build, index, 'card')}" for place, index in enumerate(figures)]
    build.define("read_figures", ["card", "to", "viewer"], lines)
    _write_card_features(build, figures)
    _write_standing_features(build)
    _write_price_features(build, rules)
    _write_state_features(build)
    _write_printed_key(build)
    _write_place_features(build, layout)
    _write_player_features(build)
    figurines = _write_value_features(build)
    return {
        "FIGURE_COUNT": len(figures),
        "RIVAL_FIGURES": min(len(figures), max(2, min(3, len(_changed(build) & {*figures})))),
        "HAS_FIGURINES": int(figurines),
        "BANDS": tuple(_band(size, 7, 4) for size in range(BANDED)),
        "WIDE_BANDS": tuple(_band(size, 2, 2) for size in range(BANDED)),
        "PROMPT_KEYS": tuple(name_key(x.role, x.name, x.within) for x in catalog.prompts),
        "PROMPT_SORTS": tuple(_SORTS.get(x.type, AS_WORD) for x in catalog.prompts),
        "ZONE_KEYS": build.seats.by_zone(name_key("zone", name) for name in catalog.zones),
        "FEATURE_ROOM": _room(build, layout),
    }


def _band(size: int, exact: int, steps: int) -> int:
    return size if size <= exact else steps + _band(size >> 1, exact, steps)


def _room(build: Build, layout: Constants) -> int:
    """A bound on the cells that one call of `describe` fills."""
    things, options, strides = layout["THINGS"], layout["OPTION_ROOM"], layout["ZONE_STRIDE"]
    assert isinstance(things, int) and isinstance(options, int) and isinstance(strides, tuple)
    quantities, margins = len(build.catalog.quantities), MOST_FIGURES**2 + 1
    column = min(things, 15 * sum(map(bool, strides)))
    position = (
        96 + (8 + 2 * quantities) * things + 40 * quantities + len(strides) * (quantities + margins + 32)
    )
    return position + options * (64 + 6 * quantities + margins * (1 + column))


def _held_by(build: Build, holder: Holder) -> Iterator[tuple[int, Quantity]]:
    for index, each in enumerate(build.catalog.quantities):
        if each.holder == holder and each.role in ("stat", "keyword", "state") and each.type != values.TEXT:
            yield index, each


def _numbers(build: Build, holder: Holder, role: str) -> list[tuple[int, Quantity]]:
    return [(i, x) for i, x in _held_by(build, holder) if x.type == values.NUMBER and x.role == role]


def _read(build: Build, index: int, thing: str) -> str:
    if build.catalog.quantities[index].visible != "all":
        return f"(S[STATE_{index} + {thing}] if S[SEEN_{index} + {thing}] & viewer else 0)"
    is_state = build.catalog.quantities[index].role == "state"
    return f"S[STATE_{index} + {thing}]" if is_state else f"stat_{index}({thing})"


def _key(quantity: Quantity, value: str) -> str:
    sort = _SORTS.get(quantity.type)
    if sort == AS_NUMBER:
        return f"band({value})"
    return f"value_key({sort}, {value}, viewer)" if sort else value


def _changed(build: Build) -> set[int]:
    return build.boosted | build.ordered | {int(name) for role, name in build.channels if role == "stat"}


def _figures(build: Build) -> list[int]:
    """The numbers of a card to compare. Those that play changes are likeliest to decide a fight."""
    numbers = [(i, x) for i, x in _held_by(build, "card") if x.type == values.NUMBER and x.role != "keyword"]
    changed = _changed(build)
    ranked = sorted(
        numbers, key=lambda pair: (pair[0] not in changed, not pair[1].keep, pair[1].role == "state")
    )
    return [index for index, _ in ranked[:MOST_FIGURES]]


def _write_card_features(build: Build, figures: list[int]) -> None:
    out = Block()
    out.add("at = emit(at, key, T[KINDS + face(card) * KIND_WIDTH + KIND_TYPE])")
    for index, each in _held_by(build, "card"):
        if each.role == "state" and each.type == values.FLAG and not each.of_identity:
            continue  # It is in the place's key.
        noted = f"R[figures + {figures.index(index)}]" if index in figures else ""
        out.add(f"value = {noted or _read(build, index, 'card')}")
        with out.under("if value"):
            out.add(f"at = emit(at, key + {name_key(each.name)}, {_key(each, 'value')})")
            if each.type == values.PATTERN:
                out.add(f"at = aim_features(at, key + {name_key(each.name)}, value, viewer)")
    build.define("card_features", ["at", "card", "figures", "key", "viewer"], [*out.lines, "return at"])


def _card_state(build: Build) -> list[tuple[int, Quantity]]:
    return [(i, x) for i, x in _held_by(build, "card") if x.role == "state" and x.type != values.FLAG]


def _write_state_features(build: Build) -> None:
    """What play has written on a card. A value that ignored it could give no credit for building well."""
    out = Block()
    for index, each in _card_state(build):
        out.add(f"value = {_read(build, index, 'card')}")
        with out.under("if value"):
            key = f"key + {name_key('state', each.name)}"
            if each.type == values.NUMBER:
                out.add(f"at = count_features(at, {key}, value)")
            else:
                out.add(f"at = emit(at, {key}, {_key(each, 'value')})")
    build.define("state_features", ["at", "card", "key", "viewer"], [*out.lines, "return at"])


def _write_standing_features(build: Build) -> None:
    """What a card in play has beyond its figures: its keywords, and what play has written on it."""
    out, keywords = Block(), [pair for pair in _held_by(build, "card") if pair[1].role == "keyword"]
    for index, each in (*keywords, *_card_state(build)):
        out.add(f"value = {_read(build, index, 'card')}")
        with out.under("if value"):
            out.add(f"at = mark(at, key + {name_key('standing', each.name)}, {_key(each, 'value')})")
    build.define("standing_features", ["at", "card", "key", "viewer"], [*out.lines, "return at"])


def _write_price_features(build: Build, rules: Mapping[Rule, RuleFacts]) -> None:
    """For an action: the player's numbers that it changes, and each less a stat that it reads of its card.

    That is likely to be what the player has, and what would be left of it.
    """
    out = Block()
    for number, prompt in enumerate(build.catalog.prompts):
        facts = rules.get(Rule("action", prompt.name)) if prompt.role == "action" else None
        means = [(i, x) for i, x in _numbers(build, "player", "state") if facts and x in facts.written]
        prices = [(i, x) for i, x in _numbers(build, "card", "stat") if facts and x in facts.read]
        for index, each in means[:MOST_MEANS]:
            with out.under(f"if prompt == {number}"):
                out.add(f"value = {_read(build, index, 'viewer')}")
                out.add(f"at = mark(at, {name_key(prompt.name, each.name)}, band(value))")
                for price, stat in prices[:MOST_MEANS]:
                    left = f"band(value - {_read(build, price, 'card')})"
                    with out.under("if card"):
                        out.add(f"at = mark(at, {name_key(prompt.name, each.name, stat.name)}, {left})")
    build.define("price_features", ["at", "prompt", "card", "viewer"], [*out.lines, "return at"])


def _write_printed_key(build: Build) -> None:
    """A hash that adds up as the printed numbers do, so that a step and a step back come to nothing."""
    terms = [
        f"({_read(build, index, 'card')} * {name_key(each.name)} & LARGEST)"
        for index, each in _numbers(build, "card", "stat")
    ]
    build.define("printed_key", ["card"], ["key = 0", *(f"key += {x}" for x in terms), "return key"])


def _write_place_features(build: Build, layout: Constants) -> None:
    """State that a card loses when it moves is public, even if the card is not."""
    flags = [
        (index, each)
        for index, each in _held_by(build, "card")
        if each.role == "state" and each.type == values.FLAG and not each.of_identity
    ]
    terms = [f"S[STATE_{index} + card] * {name_key(each.name)}" for index, each in flags]
    build.define("place_key", ["card"], [f"return {' + '.join(terms) or 0}"])
    out = Block()
    for index, each in flags:
        if f"TALLY_{index}" in layout:
            with out.under(f"if S[TALLY_{index} + zone]"):
                without = f"S[SIZE + zone] - S[TALLY_{index} + zone]"
                out.add(f"at = emit(at, key + {name_key(each.name)}, {without})")
    build.define("tally_features", ["at", "zone", "key"], [*out.lines, "return at"])


def _write_player_features(build: Build) -> None:
    """Round a larger table: another player's values, and how far their numbers are from the viewer's."""
    out = Block()
    for index, each in _held_by(build, "player") if build.seats.count > 2 else ():
        key = f"key + {name_key('player', each.name)}"
        out.add(f"value = {_read(build, index, 'player')}")
        with out.under("if value"):
            out.add(f"at = mark(at, {key}, {_key(each, 'value')})")
        if each.type == values.NUMBER:
            out.add(
                f"at = measure(at, {key} + 1, 0, band(value - {_read(build, index, 'viewer')}) * WHOLE // 8)"
            )
    build.define("player_features", ["at", "key", "player", "viewer"], [*out.lines, "return at"])


def _read_rival(build: Build, index: int) -> list[str]:
    """Code for `theirs`: the largest of the opponents' numbers, or else the nearest opponent's value."""
    sides, is_number = len(build.ruleset.sides), build.catalog.quantities[index].type == values.NUMBER
    if sides == 1:
        return ["theirs = 0"]
    rivals = "(still_in() & ~TEAM_OF[viewer])" if build.seats.count > 2 else "EVERYONE"
    lines = [f"rival = left_among({rivals}, viewer)", f"theirs = {_read(build, index, 'rival')}"]
    for _ in range(build.seats.count - 2 if is_number else 0):
        lines += [
            f"rival = left_among({rivals}, rival)",
            f"theirs = max(theirs, {_read(build, index, 'rival')})",
        ]
    return lines


def _write_value_features(build: Build) -> bool:
    """The values of the game, the viewer and their chief rival. Gives whether players stand on slots."""
    out, figurines = Block(), False
    for index, each in _held_by(build, "game"):
        out.add(f"value = {_read(build, index, '0')}")
        with out.under("if value"):
            out.add(f"at = emit(at, {name_key('game', each.name)}, {_key(each, 'value')})")
            if each.type in values.THINGS:
                out.add("consider(value, viewer)")
    means = [index for index, _ in _numbers(build, "player", "state")]
    for index, each in _held_by(build, "player"):
        out.add(f"mine = {_read(build, index, 'viewer')}", *_read_rival(build, index))
        if index in means[:MOST_MEANS]:
            place = f"SCRATCH + MEANS + {means.index(index)}"
            out.add(f"R[{place}] = mine", f"R[{place} + MOST_MEANS] = theirs")
        with out.under("if mine or theirs"):
            for side in ("mine", "theirs"):
                out.add(f"at = emit(at, {name_key(side, each.name)}, {_key(each, side)})")
            key = name_key("both", each.name)
            if each.type == values.NUMBER and each.role == "state":
                out.add(f"at = lead_features(at, {key}, mine, theirs)")
            elif each.type == values.SLOT:
                figurines = True
                out.add(f"at = bearing_features(at, {key}, mine, theirs, viewer)")
    build.define("value_features", ["at", "viewer"], [*out.lines, "return at"])
    return figurines
