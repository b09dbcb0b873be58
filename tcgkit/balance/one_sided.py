"""The parameters that can treat the seats differently: those that a rule reads only for some turn or seat."""

import ast
import contextlib

from tcgkit.ruleset import InputError, Ruleset, syntax
from tcgkit.ruleset.model import codes

_TELLING = {"turn", "first_player", "second_player", "seat"}


def one_sided(ruleset: Ruleset) -> set[str]:
    """A rule's facts say what it reads but not under which test, so this looks at its tree."""
    steps, found = (*ruleset.setup, *ruleset.turn), set[str]()
    guarded = [x for x in steps if x.when and _names(syntax.parse_expression(x.when)) & _TELLING]
    for part in (*steps, ruleset.define, ruleset.verbs, ruleset.player_state, ruleset.actions):
        for code in codes(part):
            with contextlib.suppress(InputError):  # Signatures and some long expressions are no statements.
                for node in (node for statement in syntax.parse(code) for node in ast.walk(statement)):
                    test = node.test if isinstance(node, ast.If | ast.IfExp) else node
                    is_test = test is not node or isinstance(node, ast.Compare)
                    if part in guarded or (is_test and _names(test) & _TELLING):
                        found |= _names(node)
    return found & set(ruleset.params)


def _names(tree: ast.AST) -> set[str]:
    nodes = list(ast.walk(tree))
    return {x.id for x in nodes if isinstance(x, ast.Name)} | {
        x.attr for x in nodes if isinstance(x, ast.Attribute)
    }
