"""Where a rule gives away something of hidden cards, and to whom. `lessons` writes the code that notes it."""

import ast
import copy
from collections.abc import Sequence as Nodes

from attrs import evolve

from tcgkit.compiler import values
from tcgkit.compiler.expressions import condition
from tcgkit.compiler.facts import SOME_PILE, Trait
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.secrecy import holding, lessons
from tcgkit.compiler.secrecy.flows import mentions, statements_of
from tcgkit.compiler.secrecy.reads import EVERYONE, hidden_reads, hides
from tcgkit.compiler.snippets import EMPTY, Snippet, invoke, join, snip
from tcgkit.compiler.values import Block, OfItem, Result, Sequence, Value
from tcgkit.ruleset.model import Code
from tcgkit.ruleset.syntax import parse_expression

_QUESTIONS = ("choose", "may", "subset")


def witnesses(scope: Scope, body: Nodes[ast.stmt], within: tuple[str, ...] = ()) -> Snippet:
    """Those who can tell whether these statements run: all, if one surely changes something in the open."""

    def questions(node: ast.AST) -> list[ast.Call]:
        calls = (each for each in ast.walk(node) if isinstance(each, ast.Call))
        return [call for call in calls if isinstance(call.func, ast.Name) and call.func.id in _QUESTIONS]

    verbs, onlookers = scope.build.ruleset.verbs, scope.me if scope.planning else EVERYONE
    for node in body:
        match node:
            case _ if questions(node):
                is_mine = all(word.arg != "by" for call in questions(node) for word in call.keywords)
                return scope.me if is_mine else EMPTY
            case ast.Assign([ast.Attribute() as target]) | ast.AugAssign(ast.Attribute() as target):
                if not scope.build.flows.is_secret(target):
                    return onlookers
            case ast.Expr(ast.Tuple(parts)):
                if found := witnesses(scope, [ast.Expr(part) for part in parts], within):
                    return found
            case ast.Expr(ast.Call(ast.Name(name))) if name in verbs:
                inside = statements_of(verbs[name].do) if name not in within else []
                if found := witnesses(scope, inside, (*within, name)):
                    return found
            case ast.Expr(ast.Call()):
                return onlookers
    return EMPTY


def users(scope: Scope, name: str) -> Snippet:
    """Those who will see which cards are in a list of this name, by the first statement that uses it."""
    uses = (node for node in scope.later if mentions(node, name))
    first = next(uses, ast.Pass())
    return witnesses(scope, first.body if isinstance(first, ast.For) else [first])


def shown(scope: Scope, node: ast.expr, found: Value, viewers: Snippet, *, as_test: bool = False) -> Value:
    """The same value, which the viewers learn as it is worked out."""
    may_tell = hidden_reads(scope, found.code, viewers) or any(
        lessons.reading_of(scope, x) for x in ast.walk(node)
    )
    if node in scope.fixed or not (
        viewers and may_tell and found.pure and found.type not in (*values.THINGS, values.KIND)
    ):
        return found
    if mentions(node, "target"):
        return found  # It would ask for a second target if it were compiled again.
    out, inner = Block(), scope.asking_nothing()
    spelt = lessons.spelt_out(inner, copy.deepcopy(node))
    if as_test:
        lessons.teach_test(inner, out, spelt, viewers)
    else:
        lessons.teach_value(inner, out, spelt, found.type, viewers)
    return found.within("({1} or {0})", lessons.if_recalling(scope, out)) if out.lines else found


def shown_condition(
    scope: Scope, code: Code | None, viewers: Snippet, *, else_to: Snippet = EMPTY
) -> Snippet:
    """A declared condition, whose answer the viewers can tell. If it fails, only those of `else_to` may."""
    found = Value(condition(scope, code), values.FLAG)
    if not code or not hidden_reads(scope, found.code, viewers):
        return found.code
    told = snip("({} if {} else {})", viewers, found.code, else_to) if else_to else viewers
    return shown(scope.but(place=code.place), parse_expression(code), found, told, as_test=True).code


def shown_value(scope: Scope, found: Value) -> Value:
    """A value that everyone learns, if it is read from one card."""
    out = Block()
    if found.pure and found.type not in values.THINGS:
        lessons.teach(scope, out, found.code, EVERYONE)
    return found.within("({1} or {0})", lessons.if_recalling(scope, out)) if out.lines else found


def show_members(scope: Scope, out: Block, items: Sequence, viewers: Snippet, *keys: OfItem) -> None:
    """The viewers see which cards pass a sequence's filter, and the keys of those that do."""
    if not viewers or items.type not in (values.CARD, values.THING):
        return
    for part in items.parts:
        show_members(scope, out, part, viewers)
    lesson = Block()
    if items.sifted:
        base, test = items.sifted
        lessons.teach_each(scope, lesson, base, lambda x: lessons.as_flag(test(x)), viewers)
    elif not items.parts and not items.stored and viewers == EVERYONE:
        listing = Block()
        items.loop(listing, lambda item: listing.add(invoke("sought", item)))
        if hidden_reads(scope, join("", listing.lines)):
            out.add(*listing.lines)
    for key in keys:
        lessons.teach_each(scope, lesson, items, key, viewers)
    if lesson.lines:
        out.add(lessons.if_recalling(scope, lesson))


def show_options(scope: Scope, out: Block, items: Sequence, chooser: Snippet, *keys: OfItem) -> None:
    """As `show_members`. A chooser can also pick by name the cards that they know to be in a hand."""
    zones = scope.build.ruleset.zones
    hands = (x for x in items.piles if x == SOME_PILE or zones[x.zone].is_private)
    if items.type in (values.CARD, values.THING) and any(hides(scope, x, chooser) for x in hands):
        items.loop(out, lambda item: out.add(invoke("point_out", item, chooser)))
    show_members(scope, out, items, chooser, *keys)


def show_edit(
    scope: Scope,
    out: Block,
    index: int,
    card: Value,
    operator: ast.operator | None,
    node: ast.expr,
    given: Value,
) -> Value:
    """All know how a hidden card's kept value changes, if that comes from the rules and from open choices.

    Gives what stands for `given` from here on.
    """
    untold = (name for name, each in scope.names.items() if not (isinstance(each, Value) and each.is_told))
    is_open = holding.is_told(scope, node) or not (
        any(mentions(node, name) for name in (*untold, *scope.build.ruleset.define))
        or any(isinstance(x, ast.Call) or scope.build.flows.is_secret(x) for x in ast.walk(node))
    )
    if (
        is_open
        and isinstance(operator, ast.Add | ast.Sub | None)
        and (given.pure or given.type not in values.THINGS)
        and any(hides(scope, x) for x in card.piles)
    ):
        if not given.pure:
            local = scope.local()
            out.let(local, given.code)
            given = evolve(given, code=local)
        column = scope.build.catalog.kept_column(index)
        amount = snip("-({})" if isinstance(operator, ast.Sub) else "{}", given.code)
        with out.under("if recalling()"):
            out.add(invoke("recall_edit", card.code, column, "ADDED" if operator else 0, amount))
    return given


def searched(scope: Scope, items: Sequence, card: Value) -> Value:
    """A card that is picked from a pile by a test. All know that it passed."""
    zones = scope.build.ruleset.zones
    from_piles = all(x != SOME_PILE and zones[x.zone].visible == "nobody" for x in items.piles)
    if items.type != values.CARD or not items.sifted or not from_piles or scope.planning:
        return card
    out, lesson, picked = Block(), Block(), scope.local()
    lessons.teach(scope, lesson, lessons.as_flag(items.sifted[1](picked)), EVERYONE)
    if not lesson.lines:
        return card
    out.let(picked, card.code)
    out.add(lessons.if_recalling(scope, lesson), snip("return {}", picked))
    return evolve(card, code=scope.build.call("search", out).noting(*card.code.facts.of(Trait)))


def sought(scope: Scope, found: Result) -> Result:
    """A card that a rule finds by looking at hidden ones, as `best` does, counts as picked."""
    if isinstance(found, Sequence) or found.type != values.CARD or not found.pure or not scope.effects:
        return found
    return found.within("sought({})") if hidden_reads(scope, found.code).piles else found
