"""One value from a whole sequence: its size, whether it has anything, and the like."""

from collections.abc import Callable

from tcgkit.compiler import values
from tcgkit.compiler.derived import filtered, loop_unsifted
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.snippets import Snippet, join, snip
from tcgkit.compiler.values import Block, Sequence


def fold(
    scope: Scope, stem: str, sequence: Sequence, visit: Callable[[Block, Snippet, Snippet], None]
) -> Snippet:
    """Code for a value that `visit(out, result, item)` builds up from 0, or returns early."""
    out = Block()
    result = scope.local()
    out.let(result, 0)
    if scope.loops > 1:
        out.add(scope.work("THINGS"))
    sequence.loop(out, lambda item: visit(out, result, item))
    out.write("return {}", result)
    return scope.build.call(stem, out)


def size(scope: Scope, sequence: Sequence) -> Snippet:
    if sequence.size:
        return sequence.size
    verdicts = Sequence(
        values.FLAG,
        lambda out, visit: loop_unsifted(scope, out, sequence.unordered or sequence, lambda _, x: visit(x)),
    )
    return fold(scope, "count", verdicts, lambda out, total, verdict: out.write("{} += {}", total, verdict))


def exists(scope: Scope, sequence: Sequence) -> Snippet:
    if sequence.size:
        return snip("({} > 0)", sequence.size)
    if any(part.size for part in sequence.parts):
        counted_first = sorted(sequence.parts, key=lambda part: not part.size)
        return snip("({})", join(" or ", (exists(scope, part) for part in counted_first)))
    return fold(scope, "exists", sequence.unordered or sequence, lambda out, _, __: out.add("return 1"))


def contains(scope: Scope, sequence: Sequence, value: Snippet) -> Snippet:
    if sequence.contains:
        return snip("bool({})", sequence.contains(value))
    return exists(scope, filtered(scope, sequence, lambda item: snip("{} == {}", item, value)))
