"""Playing with every index checked.

Machine code wraps an index rather than test it, so a bad one would only make the game wrong. Here CPython
plays the same game beside it, testing each index against its array and its column.
"""

import ast
import random
from collections.abc import Iterator

from tcgkit.engine.game import Game, State
from tcgkit.engine.layout import LARGEST
from tcgkit.jit import Reference
from tcgkit.ruleset.problems import Problem

GAMES = 12
MOST_INDICES = 3_000_000  # for all the games, which takes a few seconds
_STAND_IN = "\ndef within(index, length):\n    return index\n"  # keeps the source kernel code
_ADVICE = "this is a fault in tcgkit, and these rules' figures can't be trusted until it is mended"


class _BadPlay(Exception):
    pass


class _Enough(Exception):
    pass


def bounds_problem(game: Game, seed: int = 0, games: int = GAMES) -> Problem | None:
    """The first bad index in some random games, if there is one."""
    referee = _Referee(game)
    for deal in range(games):
        try:
            referee.play(seed, deal)
        except _Enough:
            break
        except _BadPlay as fault:
            place = game.catalog.sites[referee.state.memory.site]
            return Problem(place if place.file else game.ruleset.place, f"{fault}; {_ADVICE}")
    return None


class _Referee:
    def __init__(self, game: Game) -> None:
        self.game, self.state, self.left = game, State(game), MOST_INDICES
        self.source = ast.unparse(_Guarding(game.program.source).guarded()) + _STAND_IN

    def play(self, seed: int, deal: int) -> None:
        game, chance = self.game, random.Random(f"{seed} {deal}")
        decks = [chance.randrange(len(game.loadouts)) for _ in game.layout.players]
        native, self.state = game.start(seed, deal, decks), State(game)

        def compare() -> None:
            if native.memory.position() != self.state.memory.position():
                raise _BadPlay("a game goes otherwise with its indices checked")

        def answer() -> int:
            compare()
            index = chance.randrange(native.option_count)
            native.apply(index)
            return index

        kernel = Reference(self.source, self.state.cells, game.tables, self.state.records, answer)
        kernel.namespace["within"] = self._within
        self.state.memory.bring(decks)
        kernel.call("start", seed, deal)
        if isinstance(kernel.error, IndexError):
            raise _BadPlay("an index is outside its array")
        if not isinstance(kernel.error, RecursionError):  # CPython's limit is not that of machine code.
            compare()

    def _within(self, index: int, length: int) -> int:
        self.left -= 1
        if self.left < 0:
            raise _Enough
        if not 0 <= index < length:
            raise _BadPlay(f"the index {index:,} is outside its column")
        return index


class _Guarding(ast.NodeTransformer):
    """Puts `within` around the part of each index that varies, which is the part that machine code wraps."""

    def __init__(self, source: str) -> None:
        self.tree = ast.parse(source)
        self.lengths = {
            each.target.id: getattr(each.annotation, "elts", [each.annotation])[0]
            for each in self.tree.body
            if isinstance(each, ast.AnnAssign) and isinstance(each.target, ast.Name)
        }

    def guarded(self) -> ast.Module:
        for each in self.tree.body:
            if isinstance(each, ast.FunctionDef):
                self.generic_visit(each)
        return self.tree

    def visit_Subscript(self, node: ast.Subscript) -> ast.Subscript:
        self.generic_visit(node)
        terms = list(_terms(node.slice))
        fixed = [x for x in terms if isinstance(x, ast.Constant) or getattr(x, "id", "").isupper()]
        if varying := [x for x in terms if x not in fixed]:
            columns = (self.lengths.get(x.id) for x in fixed if isinstance(x, ast.Name))
            length = next(filter(None, columns), ast.Constant(LARGEST))
            node.slice = _sum([*fixed, ast.Call(ast.Name("within"), [_sum(varying), length], [])])
        return node


def _terms(node: ast.expr) -> Iterator[ast.expr]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        yield from _terms(node.left)
        yield from _terms(node.right)
    else:
        yield node


def _sum(terms: list[ast.expr]) -> ast.expr:
    return terms[0] if len(terms) == 1 else ast.BinOp(_sum(terms[:-1]), ast.Add(), terms[-1])
