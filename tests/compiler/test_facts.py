"""The facts that code carries, against what a parser finds in that code."""

import ast
from pathlib import Path

import pytest

from tcgkit.compiler import program
from tcgkit.compiler.declarations import declare
from tcgkit.compiler.facts import Aspect, Calls, Pile, Reads
from tcgkit.compiler.optimise.watchers import depended_on
from tcgkit.compiler.snippets import ME, snip, variable
from tcgkit.compiler.values import Block
from tcgkit.ruleset import bundled, load

ASPECTS = {
    "STEP": Aspect.STEP,
    "TURN": Aspect.TURN,
    "ACTIVE": Aspect.TURN,
    "nth_player": Aspect.TURN,
    "still_in": Aspect.SEATING,
    "taking_part": Aspect.SEATING,
    "first_among": Aspect.SEATING,
    "STACK": Aspect.STACK,
    "STACK_SIZE": Aspect.STACK_SIZE,
    "is_repeat": Aspect.SIGHT,
    "is_live": Aspect.USES,
}


@pytest.mark.parametrize(
    "source", [*bundled(), Path(__file__).with_name("workshop")], ids=lambda x: Path(x).name
)
def test_all_that_a_kept_answer_reads_and_calls_is_noted(source):
    build = declare(load(source))
    program._compile(build)
    meanings = ASPECTS | {f"PILE_{index}": zone for index, zone in enumerate(build.catalog.zones)}
    for index, quantity in enumerate(build.catalog.quantities):
        meanings |= {f"{column}_{index}": quantity for column in ("STATE", "BONUS", "TALLY")}
    roots = build.watched.values()
    for name in {*roots, *(x.name for x in depended_on(build, *roots) if isinstance(x, Calls))}:
        function = build.functions[name]
        words = {node.id for node in ast.walk(ast.parse(function.text)) if isinstance(node, ast.Name)}
        noted = {x.what.zone if isinstance(x.what, Pile) else x.what for x in function.facts.of(Reads)}
        assert {meanings[word] for word in words & meanings.keys()} <= noted, function.text
        assert words & build.functions.keys() <= {x.name for x in function.facts.of(Calls)}, function.text


def test_a_block_needs_the_variables_that_it_does_not_bind():
    out, total, given = Block(), variable("v0"), variable("v1")
    out.let(total, "{} + {}", given, ME)
    out.write("return {}  # not source, nor v7", total)
    assert out.facts.free_locals() == ["v1", "me"]


def test_facts_cannot_be_lost_in_a_format_string():
    with pytest.raises(TypeError, match="snip"):
        f"{snip('S[ZONE + {}]', ME)}"
