"""How a ruleset can change its cards. That decides how any rule reads a card, so it is found out first."""

import ast
import contextlib
from collections.abc import Iterator

from attrs import evolve, frozen

from tcgkit.compiler.catalog import Quantity
from tcgkit.ruleset import Ruleset, cardtext
from tcgkit.ruleset.model import Code, codes
from tcgkit.ruleset.problems import InputError
from tcgkit.ruleset.syntax import parse

SILENCED = "silenced"  # the keyword that cards have in a game that silences them


@frozen
class Alterations:
    derived: frozenset[str] = frozenset()  # the stats that standing modifiers or swaps name
    granted: tuple[str, ...] = ()  # the keywords that stand for abilities, and that modifiers name
    silences: bool = False
    copies: bool = False
    transforms: bool = False

    def is_plain(self, stat: Quantity) -> bool:
        """Whether a card's stat, keyword or mark depends on no other, and on no other card."""
        by_abilities = (stat.role != "stat" and self.silences) or (stat.role == "mark" and self.granted)
        return not (stat.name in self.derived or by_abilities)


def find_alterations(ruleset: Ruleset) -> Alterations:
    derived, named, called = set[str](), set[str](), set[str]()
    for code, is_standing in _effects(ruleset):
        for name, call in _calls(ruleset, code):
            called.add(name)
            if name in ("boost", "set", "multiply"):
                stats = {each.arg or "" for each in call.keywords}
                named |= stats
                derived |= stats if is_standing else set()
            elif name == "swap":
                derived |= {x.id for x in ast.walk(call) if isinstance(x, ast.Name)}
    granted = tuple(name for name, keyword in ruleset.keywords.items() if keyword.effect and name in named)
    return Alterations(frozenset(derived), granted, *(x in called for x in ("silence", "copy", "transform")))


def _effects(ruleset: Ruleset) -> Iterator[tuple[Code, bool]]:
    """Each piece of code, and whether it is under `while`. Mistakes are left for when it is compiled."""
    for text in codes((ruleset.cards, ruleset.keywords, ruleset.rules)):
        with contextlib.suppress(InputError):
            yield from ((x.body, x.word == "while") for x in cardtext.read(ruleset, text).abilities)
    yield from ((code, False) for code in codes(evolve(ruleset, cards={}, keywords={}, rules={})))


def _calls(ruleset: Ruleset, code: Code) -> Iterator[tuple[str, ast.Call]]:
    with contextlib.suppress(InputError):
        for node in (node for line in parse(code) for node in ast.walk(line)):
            match node:
                case ast.Call(ast.Name(name)) if name not in ruleset.verbs and name not in ruleset.define:
                    yield name, node
