"""Code that writes in the players' books what a rule's test of hidden cards has shown them.

A test of one card is run again for each kind that the card might be, and those that give the same answer are
what it can be from then on. Where that would say more than the test shows, nothing is written.
"""

import ast
import copy
from collections.abc import Sequence as Nodes

from attrs import evolve

from tcgkit.compiler import values
from tcgkit.compiler.expressions import condition, expression, for_each, sequence, truth
from tcgkit.compiler.facts import SOME_PILE, Inspects, Trait
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.secrecy.reads import EVERYONE, hidden_reads, hides, zones_of
from tcgkit.compiler.sequences import filtered
from tcgkit.compiler.snippets import EMPTY, Snippet, invoke, join, snip
from tcgkit.compiler.values import Block, OfItem, Result, Sequence, Value
from tcgkit.ruleset.model import Code
from tcgkit.ruleset.problems import InputError
from tcgkit.ruleset.syntax import parse_expression

_QUESTIONS = ("choose", "may", "subset")
_EXISTENCE = {(ast.Gt, 0), (ast.GtE, 1), (ast.Eq, 0), (ast.NotEq, 0), (ast.Lt, 1), (ast.LtE, 0)}


def onlookers(scope: Scope) -> Snippet:
    """Those who see what an effect does."""
    return scope.me if scope.planning else EVERYONE


def witnesses(scope: Scope, body: Nodes[ast.stmt]) -> Snippet:
    """Those who can tell whether these statements run: all, if one surely changes something in the open."""

    def questions(node: ast.AST) -> list[ast.Call]:
        calls = (each for each in ast.walk(node) if isinstance(each, ast.Call))
        return [call for call in calls if isinstance(call.func, ast.Name) and call.func.id in _QUESTIONS]

    for node in body:
        match node:
            case _ if questions(node):
                is_mine = all(word.arg != "by" for call in questions(node) for word in call.keywords)
                return scope.me if is_mine else EMPTY
            case ast.Assign([ast.Attribute() as target]) | ast.AugAssign(ast.Attribute() as target):
                if not scope.build.flows.is_secret(target):
                    return onlookers(scope)
            case ast.Expr(ast.Call() | ast.Tuple()):
                return onlookers(scope)
    return EMPTY


def users(scope: Scope, name: str) -> Snippet:
    """Those who will see which cards are in a list of this name, by the first statement that uses it."""
    uses = (node for node in scope.later if any(getattr(x, "id", "") == name for x in ast.walk(node)))
    first = next(uses, ast.Pass())
    return witnesses(scope, first.body if isinstance(first, ast.For) else [first])


def shown(scope: Scope, node: ast.expr, found: Value, viewers: Snippet, *, as_test: bool = False) -> Value:
    """The same value, which the viewers learn as it is worked out."""
    may_tell = hidden_reads(scope, found.code, viewers) or any(_reading(scope, x) for x in ast.walk(node))
    if node in scope.fixed or not (
        viewers and may_tell and found.pure and found.type not in (*values.THINGS, values.KIND)
    ):
        return found
    if any(isinstance(each, ast.Name) and each.id == "target" for each in ast.walk(node)):
        return found  # It would ask for a second target if it were compiled again.
    out, inner = Block(), scope.asking_nothing()
    spelt = _spelt_out(inner, copy.deepcopy(node))
    if as_test:
        _teach_test(inner, out, spelt, viewers)
    else:
        _teach_value(inner, out, spelt, found.type, viewers)
    return found.within("({1} or {0})", _lesson(scope, out)) if out.lines else found


def shown_condition(scope: Scope, code: Code | None, viewers: Snippet) -> Snippet:
    """A declared condition, whose answer the viewers can tell."""
    found = Value(condition(scope, code), values.FLAG)
    if not code or not hidden_reads(scope, found.code, viewers):
        return found.code
    return shown(scope.but(place=code.place), parse_expression(code), found, viewers, as_test=True).code


def shown_value(scope: Scope, found: Value) -> Value:
    """A value that everyone learns, if it is read from one card."""
    out = Block()
    if found.pure and found.type not in values.THINGS:
        _teach(scope, out, found.code, EVERYONE)
    return found.within("({1} or {0})", _lesson(scope, out)) if out.lines else found


def show_members(scope: Scope, out: Block, items: Sequence, viewers: Snippet, *keys: OfItem) -> None:
    """The viewers see which cards pass a sequence's filter, and the keys of those that do."""
    if not viewers or items.type not in (values.CARD, values.THING):
        return
    for part in items.parts:
        show_members(scope, out, part, viewers)
    lesson = Block()
    if items.sifted:
        base, test = items.sifted
        _teach_each(scope, lesson, base, lambda x: _flag(test(x)), viewers)
    for key in keys:
        _teach_each(scope, lesson, items, key, viewers)
    if lesson.lines:
        out.add(_lesson(scope, lesson))


def show_options(scope: Scope, out: Block, items: Sequence, chooser: Snippet, *keys: OfItem) -> None:
    """As `show_members`. A chooser can also pick by name the cards that they know to be in a hand."""
    zones = scope.build.ruleset.zones
    hands = (x for x in items.piles if x == SOME_PILE or zones[x.zone].visible == "owner")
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
) -> None:
    """All know how a hidden card's kept value changes, if the change comes from the rules alone."""
    names = {x.id for x in ast.walk(node) if isinstance(x, ast.Name)}
    is_open = names.isdisjoint([*scope.names, *scope.build.ruleset.define]) and not any(
        isinstance(x, ast.Call) or scope.build.flows.is_secret(x) for x in ast.walk(node)
    )
    if (
        is_open
        and isinstance(operator, ast.Add | ast.Sub | None)
        and any(hides(scope, x) for x in card.piles)
    ):
        column = scope.build.catalog.kept_column(index)
        amount = snip("-({})" if isinstance(operator, ast.Sub) else "{}", given.code)
        with out.under("if recalling()"):
            out.add(invoke("recall_edit", card.code, column, "ADDED" if operator else 0, amount))


def searched(scope: Scope, items: Sequence, card: Value) -> Value:
    """A card that is picked from a pile by a test. All know that it passed."""
    zones = scope.build.ruleset.zones
    from_piles = all(x != SOME_PILE and zones[x.zone].visible == "nobody" for x in items.piles)
    if items.type != values.CARD or not items.sifted or not from_piles or scope.planning:
        return card
    out, lesson, picked = Block(), Block(), scope.local()
    _teach(scope, lesson, _flag(items.sifted[1](picked)), EVERYONE)
    if not lesson.lines:
        return card
    out.let(picked, card.code)
    out.add(_lesson(scope, lesson), snip("return {}", picked))
    return evolve(card, code=scope.build.call("search", out).noting(*card.code.facts.of(Trait)))


def sought(scope: Scope, found: Result) -> Result:
    """A card that a rule finds by looking at hidden ones, as `best` does, counts as picked."""
    if isinstance(found, Sequence) or found.type != values.CARD or not found.pure or not scope.effects:
        return found
    return found.within("sought({})") if hidden_reads(scope, found.code).piles else found


def _flag(code: Snippet) -> Snippet:
    return snip("bool({})", code)


def _lesson(scope: Scope, body: Block) -> Snippet:
    """Code that runs the block if books are kept, and gives 0."""
    scope.build.features.add("tests")
    body.add("return 0")
    return snip("(recalling() and {})", scope.build.call("teach", body))


def _reading(scope: Scope, node: ast.AST) -> ast.expr | None:
    found = scope.names.get(node.id) if isinstance(node, ast.Name) else None
    return found.reading if isinstance(found, Value) else None


def _spelt_out(scope: Scope, node: ast.expr) -> ast.expr:
    """With fresh readings, and definitions that take nothing and are one expression, in place of names."""

    class Speller(ast.NodeTransformer):
        def visit_Name(self, name: ast.Name) -> ast.AST:
            meaning = _reading(scope, name)
            routine = scope.build.ruleset.define.get(name.id)
            if routine and name.id not in scope.names and "(" not in routine.signature.text:
                try:
                    meaning = parse_expression(routine.do)
                except InputError:
                    return name
                if any(isinstance(x, ast.Name) and x.id in scope.names for x in ast.walk(meaning)):
                    return name
            spelt: ast.AST = self.visit(copy.deepcopy(meaning)) if meaning else name
            return spelt

        def visit_Call(self, call: ast.Call) -> ast.AST:
            name = call.func if isinstance(call.func, ast.Name) else None
            call.func = name or self.visit(call.func)
            call.args = [self.visit(each) for each in call.args]
            return call

    spelt: ast.expr = Speller().visit(node)
    return spelt


def _teach_test(scope: Scope, out: Block, node: ast.expr, viewers: Snippet) -> None:
    code = truth(scope, node).code
    if not hidden_reads(scope, code, viewers).piles:
        _teach(scope, out, _flag(code), viewers)
        return
    match node:
        case ast.UnaryOp(ast.Not(), operand):
            _teach_test(scope, out, operand, viewers)
        case ast.BoolOp(op, parts):
            codes = [truth(scope, part).code for part in parts]
            hidden = [index for index, each in enumerate(codes) if hidden_reads(scope, each, viewers)]
            if len(hidden) == 1:
                # The answer says nothing of one part unless the others leave it to that one.
                template = "({})" if isinstance(op, ast.And) else "not ({})"
                lesson = Block()
                _teach_test(scope, lesson, parts[hidden[0]], viewers)
                if lesson.lines:
                    others = (snip(template, x) for index, x in enumerate(codes) if index != hidden[0])
                    with out.under("if {}", join(" and ", others)):
                        out.add(*lesson.lines)
        case ast.Compare(ast.Call(ast.Name("len"), [items]), [op], [ast.Constant(n)]):
            if (type(op), n) in _EXISTENCE:
                _teach_test(scope, out, items, viewers)
        case ast.Call(ast.Name("any" | "all" as word), [items, test], []):
            base = sequence(scope, items)
            inner, template = for_each(scope, base), "{}" if word == "any" else "not {}"
            passing = filtered(scope, base, lambda x: snip(template, truth(inner(x), test).code))
            _teach_amount(scope, out, passing, viewers, only_whether=True)
        case _:
            if isinstance(found := expression(scope, node), Sequence):
                _teach_amount(scope, out, found, viewers, only_whether=True)
            else:
                _teach(scope, out, _flag(code), viewers)


def _teach_value(scope: Scope, out: Block, node: ast.expr, type: str, viewers: Snippet) -> None:
    match node:
        case _ if type == values.FLAG:
            _teach_test(scope, out, node, viewers)
        case ast.Call(ast.Name("len"), [items]):
            _teach_amount(scope, out, sequence(scope, items), viewers, only_whether=False)
        case _:
            if isinstance(found := expression(scope, node, type), Value):
                _teach(scope, out, found.code, viewers)


def _teach_amount(scope: Scope, out: Block, items: Sequence, viewers: Snippet, *, only_whether: bool) -> None:
    """How many of a zone's cards pass a test, or only whether any does, but not which."""
    if not items.sifted or not items.sifted[0].zone:
        return
    base, test = items.sifted
    told, some, lesson = scope.local(), scope.local(), Block()
    reads = hidden_reads(scope, test(some), viewers)
    if reads.piles or [Snippet(each.code) for each in reads.cards] != [some]:
        return
    _teach_each(scope, lesson, base, lambda x: _flag(test(x)), told, viewers)
    if not lesson.lines:
        return
    out.let(told, viewers)
    out.let(some, "NOTHING")

    def note_passing(card: Snippet) -> None:
        out.let(some, card)
        out.let(told, "{} & ~followers({})", told, card)

    if only_whether:
        items.loop(out, note_passing)
    mixing = invoke("recall_mixing", base.zone, told, "UNFOLLOWED_CARDS")
    # That none passes says the same of each, wherever it lies.
    with out.under("if {}", some if only_whether else 1):
        out.add(mixing)
        if only_whether:
            _teach(scope, out, _flag(test(some)), told, viewers)
        else:
            out.add(*lesson.lines)
        out.add(mixing)
    if only_whether:
        with out.under("else"):
            out.add(*lesson.lines)


def _teach_each(
    scope: Scope, out: Block, items: Sequence, key: OfItem, viewers: Snippet, among: Snippet = EMPTY
) -> None:
    card, lesson = scope.local(), Block()
    _teach(scope, lesson, key(card), viewers, among)

    def visit(item: Snippet) -> None:
        out.let(card, item)
        out.add(*lesson.lines)

    if lesson.lines:
        items.loop(out, visit)


def _teach(scope: Scope, out: Block, code: Snippet, viewers: Snippet, among: Snippet = EMPTY) -> None:
    """Teach those of the viewers for whom the code depends on one hidden card. They are all `among` these."""
    reads, facts = hidden_reads(scope, code, among or viewers), code.facts.reached()
    of_state = any(each.attribute in scope.build.ruleset.card_state for each in facts.of(Inspects))
    if of_state or Trait.MAY_DIVIDE_BY_ZERO in facts:
        return
    cards = [Snippet(each.code) for each in reads.cards]
    for subject in cards:
        card, told, answer, kind = (scope.local() for _ in range(4))
        sure = [invoke("sure_of", other, card) for other in cards if other != subject]
        sure += [invoke("knowers_of", zone) for pile in reads.piles for zone in zones_of(scope, pile)]
        out.let(card, subject)
        out.let(told, join(" & ", [viewers, snip("~sure_of({}, NOTHING)", card), *sure]))
        with out.under("if {}", told):
            out.let(answer, code)
            out.add(invoke("begin_test", card))
            with out.loop("for {} in range(FIRST_KIND, T[KIND_COUNT])", kind.bound()):
                out.add(invoke("suppose", card, kind))
                with out.under("if {} == {}", code, answer):
                    out.add(invoke("add_to_new_mask", kind))
            out.add(invoke("end_test", card, told))
