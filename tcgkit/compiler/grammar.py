"""The way back into the recursive grammar: calls lead to verbs, and so to statements and expressions.

The compiler's only circle of imports goes through this module, which imports each part as it is needed.
"""

import ast

from tcgkit.compiler.scope import Scope
from tcgkit.compiler.values import Block, Result


def call(scope: Scope, node: ast.Call, want: str | None = None) -> Result:
    from tcgkit.compiler import calls

    return calls.call(scope, node, want)


def block(scope: Scope, out: Block, body: list[ast.stmt]) -> None:
    from tcgkit.compiler import statements

    statements.block(scope, out, body)
