"""The one parser of expressions and effects. Text is only ever parsed, never run.

Each text is parsed once and its tree is shared, so nothing may change a tree.
"""

import ast
import re
import textwrap
import warnings
from functools import lru_cache

from tcgkit.ruleset.effects import STRAIGHT_QUOTES
from tcgkit.ruleset.limits import MAX_CODE
from tcgkit.ruleset.model import Code
from tcgkit.ruleset.problems import mistake

MOST_NESTING = 40
# What a line that Python only calls invalid most likely lacks.
_ADVICE = {
    r"&&|\|\||!(?!=)": "write `and`, `or` and `not` as words",
    r"\) +(?!(?:and|or|not|in|if|else|for)\b)\w+\(": "put `;` between effects, or write them under `|`",
    r"^\w+ +\w+$": "a call has brackets, as in `verb(1)`",
}


@lru_cache(maxsize=4096)
def _tree(text: str) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            tree = ast.parse(text)
        except SyntaxError:
            # Curly quotes may stand for straight ones, but inside straight ones they are part of a name.
            tree = ast.parse(text.translate(STRAIGHT_QUOTES))
    level: list[ast.AST] = [tree]
    for _ in range(MOST_NESTING):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    if level:
        raise RecursionError
    return tree


def parse(code: Code) -> list[ast.stmt]:
    """The statements of a piece of code."""
    if len(code.text) > MAX_CODE:
        raise mistake(f"this is longer than {MAX_CODE:,} characters; split it into verbs", code.place)
    try:
        return list(_tree(textwrap.dedent(code.text)).body)
    except SyntaxError as error:
        place = code.place.below((error.lineno or 1) - 1)
        line = (error.text or code.text).strip()
        advice = (
            said for sign, said in _ADVICE.items() if error.msg == "invalid syntax" and re.search(sign, line)
        )
        raise mistake(f"can't read `{line}`: {next(advice, error.msg)}", place) from None
    except RecursionError:
        cause = f"this is nested more than the limit of {MOST_NESTING} deep; split it with `define`"
        raise mistake(cause, code.place) from None
    except (ValueError, MemoryError):
        raise mistake("this can't be read as an expression or an effect", code.place) from None


def parse_expression(code: Code) -> ast.expr:
    """One expression, which may run over several lines."""
    text = f"({code.text}\n)" if "\n" in code.text.strip() else code.text
    match parse(Code(text.strip(), code.place)):
        case [ast.Expr(value=value)]:
            return value
    raise mistake(f"expected one expression, not `{code.text.strip()}`", code.place)


def names(code: Code) -> set[str]:
    """The bare names in an expression."""
    return {node.id for node in ast.walk(parse_expression(code)) if isinstance(node, ast.Name)}
