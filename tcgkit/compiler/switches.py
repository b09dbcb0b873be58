"""Writes a function that picks one of several expressions by a number."""

from collections.abc import Mapping

from tcgkit.compiler.build import Build
from tcgkit.compiler.snippets import Piece, Snippet, snip, variable
from tcgkit.compiler.values import Block

FEW_CASES = 4  # as tests, these may need no branch at all


def switch(
    build: Build,
    name: str,
    parameters: str,
    on: str,
    cases: Mapping[int, Piece],
    otherwise: Piece = 0,
    decorator: str = "",
) -> None:
    """Equal expressions share their case."""
    numbers: dict[Snippet, list[int]] = {}
    for number, piece in cases.items():
        numbers.setdefault(snip(piece), []).append(number)
    numbers.pop(snip(otherwise), None)
    out = Block()
    if sum(map(len, numbers.values())) <= FEW_CASES:
        for code, each in numbers.items():
            with out.under(f"if {' or '.join(f'({on}) == {number}' for number in each)}"):
                out.write("return {}", code)
    else:
        with out.under(f"match {on}"):
            for code, each in numbers.items():
                with out.under(f"case {' | '.join(map(str, each))}"):
                    out.write("return {}", code)
    out.write("return {}", otherwise)
    build.define(name, map(variable, parameters.split(", ")), out, decorator)
