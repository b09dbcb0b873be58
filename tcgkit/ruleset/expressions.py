"""The expressions of deck formats, checked once and then evaluated as closures.

They are worked out before there is a game to compile, and each means what it means in an effect.
"""

import ast
import operator
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any

from attrs import evolve, frozen

from tcgkit.ruleset import cardtext, syntax
from tcgkit.ruleset.limits import MAX_EXPRESSION_NODES, MAX_NUMBER
from tcgkit.ruleset.model import PLAYER_COUNT, Code, Model
from tcgkit.ruleset.problems import InputError, mistake, unknown
from tcgkit.ruleset.spelling import fold, shorten, word

Cards = Mapping[str, str]  # the card that `it` and each earlier pick stand for

NUMBER = "number"
_TEXT = "text"
_CARD = "card"
_CONSTANTS = {"true": True, "false": False}
_ARITHMETIC: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_ORDER: dict[type, Callable[[int, int], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_FUNCTIONS: dict[str, Callable[[list[int]], int]] = {
    "min": min,
    "max": max,
    "abs": lambda values: abs(values[0]),
}


@frozen
class _Term:
    """A checked expression. Anything but a number has a `kind`, and `values` if they are a known set."""

    run: Callable[[Cards], Any]
    kind: str = NUMBER
    values: tuple[str, ...] | None = None
    many: bool = False


def parse(code: Code) -> ast.expr:
    """The syntax tree of an expression, which is short enough to work out for every card."""
    tree = syntax.parse_expression(code)
    if sum(isinstance(node, ast.expr) for node in ast.walk(tree)) > MAX_EXPRESSION_NODES:
        raise mistake(f"this expression has more than the limit of {MAX_EXPRESSION_NODES} parts", code.place)
    return tree


def number(ruleset: Model, code: Code) -> int:
    """The value of an expression over parameters and rulings."""
    reader = _TermReader(ruleset, code, ())
    return int(reader.numeric(parse(code))({}))


def numbers(ruleset: Model, code: Code, cards: Iterable[str]) -> dict[str, int]:
    """The value of an expression with each of these cards as `it`."""
    run = _TermReader(ruleset, code, ("it",)).numeric(parse(code))
    return {card: int(run({"it": card})) for card in cards}


def condition(ruleset: Model, code: Code | None, names: Iterable[str] = ("it",)) -> Callable[[Cards], bool]:
    """A test of the cards that `names` stand for. No code is always true."""
    if code is None:
        return lambda cards: True
    run = _TermReader(ruleset, code, tuple(names)).term(parse(code)).run
    return lambda cards: bool(run(cards))


def matching(ruleset: Model, code: Code | None) -> list[str]:
    """The cards of which an expression on `it` is true."""
    test = condition(ruleset, code)
    return [name for name in ruleset.cards if test({"it": name})]


@frozen
class _TermReader:
    ruleset: Model
    code: Code
    names: tuple[str, ...]

    def fail(self, cause: str) -> InputError:
        return mistake(cause, self.code.place)

    def numeric(self, node: ast.expr) -> Callable[[Cards], int]:
        term = self.term(node)
        if term.kind != NUMBER or term.many:
            raise self.fail(f"'{shorten(ast.unparse(node))}' is not a number")
        return term.run

    def term(self, node: ast.expr, beside: _Term | None = None) -> _Term:
        """`beside` is the other side of a comparison, which says what a bare name or a string is."""
        match node:
            case ast.Constant(value=int() as value) if abs(value) <= MAX_NUMBER:
                return _Term(lambda cards: value)
            case ast.Constant(value=None) | ast.Name(id="none") if not (
                beside and "none" in (beside.values or ())
            ):
                return _Term(lambda cards: None, beside.kind if beside else _TEXT)
            case ast.Constant(value=str() as text):
                return self.symbol(text, beside or _Term(str, _TEXT))
            case ast.Name(id=name):
                return self.name(name, beside)
            case ast.Attribute(value=ast.Name(id=owner), attr=attribute):
                return self.attribute(owner, attribute)
            case ast.Tuple(elts=elements) | ast.List(elts=elements) | ast.Set(elts=elements) if elements:
                terms = [self.term(element, beside) for element in elements]
                if any(each.kind != terms[0].kind or each.many for each in terms):
                    raise self.fail("a list must hold single values of one kind")
                return _Term(
                    lambda cards: [each.run(cards) for each in terms], terms[0].kind, terms[0].values, True
                )
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                inner = self.term(operand).run
                return _Term(lambda cards: not inner(cards))
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                positive = self.numeric(operand)
                return _Term(lambda cards: -positive(cards))
            case ast.UnaryOp(op=ast.UAdd(), operand=operand):
                return _Term(self.numeric(operand))
            case ast.BinOp(op=op) if type(op) in _ARITHMETIC:
                return self.arithmetic(node)
            case ast.BoolOp():
                return self.logic(node)
            case ast.IfExp(test=test, body=body, orelse=orelse):
                ask, yes, no = self.term(test).run, self.term(body, beside), self.term(orelse, beside)
                if (yes.kind, yes.many) != (no.kind, no.many):
                    raise self.fail("both sides of `if ... else` must be of one kind")
                return _Term(
                    lambda cards: (yes if ask(cards) else no).run(cards), yes.kind, yes.values, yes.many
                )
            case ast.Compare(left=left, ops=ops, comparators=rights):
                tests = [self.compare(*each) for each in zip([left, *rights], ops, rights, strict=False)]
                return _Term(lambda cards: all(each(cards) for each in tests))
            case ast.Call(func=ast.Name(id="len"), args=[argument], keywords=[]) if (
                held := self.term(argument)
            ).many:
                return _Term(lambda cards: len(held.run(cards)))
            case ast.Call(func=ast.Name(id=name), args=args, keywords=[]) if name in _FUNCTIONS and args:
                function, arguments = _FUNCTIONS[name], [self.numeric(each) for each in args]
                if name != "abs" or len(args) == 1:
                    return _Term(lambda cards: function([each(cards) for each in arguments]))
        hint = "; divide with //" if isinstance(getattr(node, "op", None), ast.Div) else ""
        raise self.fail(f"'{shorten(self.code.text)}' uses something that a deck format can't{hint}")

    def logic(self, node: ast.BoolOp) -> _Term:
        """`a or b` is the first that is something. With mixed kinds it is a flag, as `a and b` always is."""
        first, *_ = parts = [self.term(each) for each in node.values]
        if isinstance(node.op, ast.And):
            return _Term(lambda cards: all(each.run(cards) for each in parts))
        if any(each.many or each.kind != first.kind for each in parts):
            return _Term(lambda cards: any(each.run(cards) for each in parts))
        nothing = 0 if first.kind == NUMBER else None
        return evolve(first, run=lambda cards: next(filter(None, (x.run(cards) for x in parts)), nothing))

    def arithmetic(self, node: ast.BinOp) -> _Term:
        apply, left, right = _ARITHMETIC[type(node.op)], self.numeric(node.left), self.numeric(node.right)

        def run(cards: Cards) -> int:
            try:
                result = apply(left(cards), right(cards))
            except ZeroDivisionError:
                raise self.fail(f"'{shorten(self.code.text)}' divides by zero") from None
            if abs(result) > MAX_NUMBER:
                raise self.fail(
                    f"'{shorten(self.code.text)}' makes a number past the limit of {MAX_NUMBER:,}"
                )
            return result

        return _Term(run)

    def symbol(self, text: str, beside: _Term) -> _Term:
        if beside.kind == NUMBER:
            raise self.fail(f"'{shorten(text)}' is compared with a number")
        value = fold(text)
        if beside.values is not None:
            found = [each for each in beside.values if each == text] or [
                each for each in beside.values if word(each) == word(text)
            ]
            if not found:
                raise self.fail(unknown(beside.kind, shorten(text), beside.values))
            value = fold(found[0])
        return _Term(lambda cards: value, beside.kind, beside.values)

    def name(self, name: str, beside: _Term | None) -> _Term:
        ruleset = self.ruleset
        symbolic = beside is not None and beside.kind != NUMBER
        if beside and symbolic and name in (beside.values or ()):
            return self.symbol(name, beside)
        if name in self.names:
            return _Term(lambda cards: fold(cards[name]), _CARD, tuple(ruleset.cards))
        if name in ruleset.rulings:
            ruling = ruleset.rulings[name]
            if isinstance(ruling.default, str):
                option = fold(ruling.default)
                return _Term(lambda cards: option, f"option of {name}", tuple(map(str, ruling.options)))
            return _Term(lambda cards: ruling.default)
        if name in ruleset.params:
            return _Term(lambda cards: ruleset.params[name].default)
        if beside and symbolic:
            return self.symbol(name, beside)
        if name == PLAYER_COUNT:
            return _Term(lambda cards: ruleset.player_count)
        if name in _CONSTANTS:
            return _Term(lambda cards: _CONSTANTS[name])
        if "it" in self.names and name in (
            *ruleset.stats,
            *ruleset.keywords,
            *ruleset.abilities,
            "type",
            "name",
        ):
            raise self.fail(f"unknown name '{name}'; did you mean 'it.{name}'?")
        raise self.fail(unknown("name", name, [*ruleset.params, *ruleset.rulings, *self.names, PLAYER_COUNT]))

    def attribute(self, owner: str, name: str) -> _Term:
        ruleset = self.ruleset
        if owner not in self.names:
            raise self.fail(
                unknown("card", owner, self.names) if self.names else f"there is no card '{owner}' here"
            )
        if name == "name":
            return self.name(owner, None)
        if name == "type":
            return _Term(
                lambda cards: fold(ruleset.cards[cards[owner]].type), "card type", tuple(ruleset.card_types)
            )
        if name not in ruleset.stats:
            spelt = {each.casefold(): each for each in (*ruleset.keywords, *ruleset.abilities)}
            if not (mark := spelt.get(name.casefold())):
                known = [*ruleset.stats, *spelt.values(), "type", "name"]
                raise self.fail(unknown("stat or keyword", name, known))
            of_card = cache(lambda card: cardtext.marks(ruleset, ruleset.cards[card]))
            return _Term(lambda cards: of_card(cards[owner]).get(mark, 0))
        stat = ruleset.stats[name]

        def read(cards: Cards) -> Any:
            return ruleset.cards[cards[owner]].stats.get(name)

        if stat.type in (NUMBER, "flag"):
            return _Term(lambda cards: read(cards) if isinstance(read(cards), int) else 0)
        values = tuple(ruleset.patterns) if stat.type == "pattern" else ruleset.enums.get(stat.type)
        if stat.many:
            return _Term(lambda cards: [fold(each) for each in read(cards) or ()], stat.type, values, True)
        return _Term(lambda cards: fold(str(read(cards))) if read(cards) else None, stat.type, values)

    def is_bare(self, node: ast.expr) -> bool:
        """Whether a side needs the other one to say what it is."""
        if isinstance(node, ast.Name):
            return node.id not in (*self.ruleset.params, *self.ruleset.rulings, "it")
        return isinstance(node, ast.Constant) and not isinstance(node.value, int)

    def compare(self, first: ast.expr, op: ast.cmpop, second: ast.expr) -> Callable[[Cards], bool]:
        listed = isinstance(second, ast.Tuple | ast.List | ast.Set)
        if self.is_bare(first) and not self.is_bare(second) and not listed:
            right = self.term(second)
            left = self.term(first, right)
        else:
            left = self.term(first)
            right = self.term(second, left)
        shown = shorten(ast.unparse(ast.Compare(first, [op], [second])))
        if (left.kind == NUMBER) != (right.kind == NUMBER):
            raise self.fail(f"'{shown}' compares a number with something that is not one")
        if isinstance(op, ast.In | ast.NotIn):
            if left.many or not right.many:
                raise self.fail(f"in '{shown}', `in` needs one value on its left and several on its right")
            return lambda cards: (left.run(cards) in right.run(cards)) == isinstance(op, ast.In)
        if left.many or right.many:
            raise self.fail(f"'{shown}' compares several values at once; use `in`")
        if type(op) not in _ORDER:
            return lambda cards: bool(left.run(cards) == right.run(cards)) == isinstance(op, ast.Eq | ast.Is)
        order = _ORDER[type(op)]
        if left.kind == NUMBER:
            return lambda cards: order(left.run(cards) or 0, right.run(cards) or 0)
        if left.kind != right.kind or left.kind not in self.ruleset.enums:
            raise self.fail(f"'{shown}' orders values that have no order")
        ranks = {fold(value): rank for rank, value in enumerate(self.ruleset.enums[left.kind])}
        return lambda cards: order(ranks.get(left.run(cards), -1), ranks.get(right.run(cards), -1))
