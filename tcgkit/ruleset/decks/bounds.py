"""The most cards that a game can start with, whatever its parameters and rulings are set to.

The number of players is taken as it is, since it compiles.
"""

import ast

from tcgkit.ruleset.cardtext import marks
from tcgkit.ruleset.expressions import matching, parse
from tcgkit.ruleset.model import PLAYER_COUNT, Card, Code, Format, Model

Span = tuple[int, int]

_TRUTH = (0, 1)


def largest_loadout(ruleset: Model) -> int:
    """A number of cards that no legal loadout exceeds. No setting or change of decks alters it."""
    return max((format_size(ruleset, format) for format in ruleset.formats.values()), default=0)


def format_size(ruleset: Model, format: Format) -> int:
    """A number of cards that no loadout of one format exceeds."""
    if packs := format.packs:
        return _most(ruleset, packs.count) * sum(_most(ruleset, slot.cards) for slot in packs.slots)
    return len(format.pick) + sum(_most(ruleset, section.size[1]) for section in format.sections.values())


def largest_start(ruleset: Model, zone: str) -> int:
    """A number of cards that a zone's `start` never exceeds.

    No setting alters it, other than one of a stat that its `count` reads.
    """
    declared = ruleset.zones[zone]
    if not declared.fill:
        return sum(entry.count for entry in declared.start)
    each = parse(declared.fill.each)
    tests = each.values if isinstance(each, ast.BoolOp) and isinstance(each.op, ast.And) else [each]
    cards = set(ruleset.cards)
    for test in tests:
        if not any(_can_be_set(ruleset, node) for node in ast.walk(test)):
            cards &= set(matching(ruleset, Code(ast.unparse(test), declared.fill.each.place)))
    return sum(_most(ruleset, declared.fill.count, ruleset.cards[card]) for card in cards)


def _can_be_set(ruleset: Model, node: ast.AST) -> bool:
    if isinstance(node, ast.Attribute):
        return node.attr not in ("type", "name")
    return isinstance(node, ast.Name) and (node.id in ruleset.params or node.id in ruleset.rulings)


def _most(ruleset: Model, code: Code, card: Card | None = None) -> int:
    return max(0, _span(ruleset, parse(code), card)[1])


def _span(ruleset: Model, node: ast.expr, card: Card | None) -> Span:
    """Bounds on a checked expression, by interval arithmetic. `card` is what `it` stands for."""
    match node:
        case ast.Constant(value=int() as value):
            return value, value
        case ast.Name(id=name) if name in ruleset.params:
            return ruleset.params[name].range
        case ast.Name(id=name) if name in ruleset.rulings:
            return _around(
                [option for option in ruleset.rulings[name].options if isinstance(option, int)] or [0]
            )
        case ast.Name(id=name) if name == PLAYER_COUNT:
            return ruleset.player_count, ruleset.player_count
        case ast.Attribute(attr=stat) if card and type(held := card.stats.get(stat)) is int:
            return held, held
        case ast.Call(func=ast.Name(id="len"), args=[ast.Attribute(attr=stat)]) if stat in ruleset.stats:
            return 0, len(ruleset.enums.get(ruleset.stats[stat].type, ()))
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return _around([-end for end in _span(ruleset, operand, card)])
        case ast.UnaryOp(op=ast.UAdd(), operand=operand):
            return _span(ruleset, operand, card)
        case ast.BoolOp(op=ast.Or(), values=parts):
            return _around([*_TRUTH, *(end for each in parts for end in _span(ruleset, each, card))])
        case ast.Attribute(attr=mark) if card and mark not in ruleset.stats:
            return 0, max([1, *marks(ruleset, card).values()])
        case ast.IfExp(body=body, orelse=orelse):
            return _around([*_span(ruleset, body, card), *_span(ruleset, orelse, card)])
        case ast.BinOp(left=left, op=op, right=right):
            return _combine(op, _span(ruleset, left, card), _span(ruleset, right, card))
        case ast.Call(func=ast.Name(id="len"), args=[argument]):
            return 0, sum(isinstance(each, ast.expr) for each in ast.walk(argument))
        case ast.Call(func=ast.Name(id=name), args=args):
            lows, highs = zip(*(_span(ruleset, each, card) for each in args), strict=True)
            if name == "abs":
                return 0, max(abs(lows[0]), abs(highs[0]))
            return (min(lows), min(highs)) if name == "min" else (max(lows), max(highs))
    return _TRUTH


def _combine(op: ast.operator, left: Span, right: Span) -> Span:
    if isinstance(op, ast.Add):
        return left[0] + right[0], left[1] + right[1]
    if isinstance(op, ast.Sub):
        return left[0] - right[1], left[1] - right[0]
    if isinstance(op, ast.Mult):
        return _around([a * b for a in left for b in right])
    if isinstance(op, ast.Mod):
        return min(0, right[0] + 1), max(0, right[1] - 1)
    divisors = [each for each in (*right, -1, 1) if each and right[0] <= each <= right[1]]
    return _around([a // b for a in left for b in divisors] or [0])


def _around(values: list[int]) -> Span:
    return min(values), max(values)
