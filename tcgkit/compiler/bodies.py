"""Wraps the statements of an effect as a function."""

import ast
from collections.abc import Iterable, Sequence

from tcgkit.compiler import grammar
from tcgkit.compiler.facts import Trait
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.snippets import BEGAN, Snippet, snip
from tcgkit.compiler.values import Block
from tcgkit.ruleset.model import Code
from tcgkit.ruleset.syntax import parse

FREE_LISTS = snip("S[HEAP_SIZE] = heap").noting(Trait.FREES_LISTS)


def effect_function(
    scope: Scope, code: Code, parameters: Iterable[Snippet], stem: str, *, is_final: bool = False
) -> Snippet:
    """The name of a function that runs an effect, which may end a trigger. Its mistakes are logged."""
    out = Block()
    with scope.build.log.catching(code.place):
        body = parse(code)
        finals = final_calls(body) if is_final else ()
        grammar.block(scope.but(place=code.place, effects=True, clock=True, finals=finals), out, body)
    return scope.build.share(stem, parameters, finished(out, "S[CLOCK]"))


def final_calls(body: Sequence[ast.AST]) -> tuple[ast.AST, ...]:
    """The calls that are the last thing that these statements do."""
    match body[-1:]:
        case [ast.Call() as call]:
            return (call,)
        case [ast.Expr(value=value)]:
            return final_calls([value])
        case [ast.Tuple(elts=parts)]:
            return final_calls(parts)
        case [ast.If(body=yes, orelse=no)]:
            return final_calls(yes) + final_calls(no)
        case [ast.IfExp(body=one, orelse=other)]:
            return final_calls([one]) + final_calls([other])
    return ()


def finished(body: Block, began: str = "") -> Block:
    """A function's body with the notes that it turned out to need: when it began, and the heap's height."""
    out, facts = Block(), body.facts
    if began and BEGAN.text in facts.free_locals():
        out.let(BEGAN, began)
    if Trait.ALLOCATES in facts:
        out.add("heap = S[HEAP_SIZE]", *body.lines, FREE_LISTS)
    else:
        out.add(*(line for line in body.lines if Trait.FREES_LISTS not in line.facts))
    out.add("return 0")
    return out
