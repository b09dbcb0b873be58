"""Compiles what stands under `while`: one modifier for each stat, so that a stat consults only its own."""

import ast
from collections.abc import Iterator

from tcgkit.compiler import builtins, folds
from tcgkit.compiler.alterations import SILENCED
from tcgkit.compiler.builtins.modifiers import HOWS, Modification
from tcgkit.compiler.expressions import sequence
from tcgkit.compiler.facts import Writes
from tcgkit.compiler.runtime.modifier_cells import ADDING, MULTIPLYING, SETTING, SILENCING, SWAPPING
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.snippets import ABILITY, ME, SOURCE, Snippet, all_of
from tcgkit.compiler.values import Block
from tcgkit.ruleset.model import Code
from tcgkit.ruleset.syntax import parse

_EXPECTED = (
    "`while` takes only boosts and the like (set, multiply, swap and silence), with no `turns`,"
    " as in `while: boost(self, power=1)`"
)


def modifications(scope: Scope, body: Code) -> Iterator[tuple[ast.expr, list[Modification]]]:
    """Whom each call modifies, and how."""
    for line in parse(body):
        node = line.value if isinstance(line, ast.Expr) else line
        for part in node.elts if isinstance(node, ast.Tuple) else [node]:
            called = builtins.called(scope, part)
            how = HOWS.get(called.signature.name, -1) if called else -1
            match part:
                case ast.Call(_, [whom], [_, *_] as stats) if how in (ADDING, SETTING, MULTIPLYING):
                    yield whom, [Modification(how, each.arg or "**", each.value) for each in stats]
                case ast.Call(_, [whom, one, other], []) if how == SWAPPING:
                    yield (
                        whom,
                        [Modification(how, ast.unparse(x), y) for x, y in ((one, other), (other, one))],
                    )
                case ast.Call(_, [whom], []) if how == SILENCING:
                    yield whom, [Modification(how, SILENCED, whom)]
                case _:
                    raise scope.error(part, _EXPECTED)


def amount_function(
    scope: Scope, whom: ast.expr, change: Modification, tests: list[Snippet]
) -> tuple[int, Snippet]:
    """The stat's number, and a function that gives the modifier's amount for a card or a player."""
    build, items = scope.build, sequence(scope, whom)
    target, out = items.item(scope.local()), Block()
    index, amount = change.compile(scope, target)
    with out.under("if {}", all_of([target.code, folds.contains(scope, items, target.code), *tests])):
        out.write("return {}", amount.noting(Writes(build.catalog.quantities[index])))
    out.add("return 0" if change.how == ADDING else "return NO_CHANGE")
    return index, build.share("amount", [ABILITY, SOURCE, ME, target.code], out)
