"""Writes the features of the players' values and the game's."""

from tcgkit.compiler import values
from tcgkit.compiler.build import Build
from tcgkit.compiler.features.reading import held_by, key_of, name_key, numbers_of, read
from tcgkit.compiler.runtime.feature_cells import (
    MOST_MEANS,
)
from tcgkit.compiler.values import Block


def write_player_features(build: Build) -> None:
    """Round a larger table: another player's values, and how far their numbers are from the viewer's."""
    out = Block()
    for index, each in held_by(build, "player") if build.seats.count > 2 else ():
        key = f"key + {name_key('player', each.name)}"
        out.add(f"value = {read(build, index, 'player')}")
        with out.under("if value"):
            out.add(f"at = mark(at, {key}, {key_of(each, 'value')})")
        if each.type == values.NUMBER:
            out.add(
                f"at = measure(at, {key} + 1, 0, band(value - {read(build, index, 'viewer')}) * WHOLE // 8)"
            )
    build.define("player_features", ["at", "key", "player", "viewer"], [*out.lines, "return at"])


def _read_rival(build: Build, index: int) -> list[str]:
    """Code for `theirs`: the largest of the opponents' numbers, or else the nearest opponent's value."""
    sides, is_number = len(build.ruleset.sides), build.catalog.quantities[index].type == values.NUMBER
    if sides == 1:
        return ["theirs = 0"]
    rivals = "(still_in() & ~TEAM_OF[viewer])" if build.seats.count > 2 else "EVERYONE"
    lines = [f"rival = left_among({rivals}, viewer)", f"theirs = {read(build, index, 'rival')}"]
    for _ in range(build.seats.count - 2 if is_number else 0):
        lines += [
            f"rival = left_among({rivals}, rival)",
            f"theirs = max(theirs, {read(build, index, 'rival')})",
        ]
    return lines


def write_value_features(build: Build) -> bool:
    """The values of the game, the viewer and their chief rival. Gives whether players stand on slots."""
    out, figurines = Block(), False
    for index, each in held_by(build, "game"):
        out.add(f"value = {read(build, index, '0')}")
        with out.under("if value"):
            out.add(f"at = emit(at, {name_key('game', each.name)}, {key_of(each, 'value')})")
            if each.type in values.THINGS:
                out.add("consider(value, viewer)")
    means = [index for index, _ in numbers_of(build, "player", "state")]
    for index, each in held_by(build, "player"):
        out.add(f"mine = {read(build, index, 'viewer')}", *_read_rival(build, index))
        if index in means[:MOST_MEANS]:
            place = f"SCRATCH + MEANS + {means.index(index)}"
            out.add(f"R[{place}] = mine", f"R[{place} + MOST_MEANS] = theirs")
        with out.under("if mine or theirs"):
            for side in ("mine", "theirs"):
                out.add(f"at = emit(at, {name_key(side, each.name)}, {key_of(each, side)})")
            key = name_key("both", each.name)
            if each.type == values.NUMBER and each.role == "state":
                out.add(f"at = lead_features(at, {key}, mine, theirs)")
            elif each.type == values.SLOT:
                figurines = True
                out.add(f"at = bearing_features(at, {key}, mine, theirs, viewer)")
    build.define("value_features", ["at", "viewer"], [*out.lines, "return at"])
    return figurines
