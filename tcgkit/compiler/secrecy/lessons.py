"""Code that writes in the players' books what a rule's test of hidden cards has shown them.

A test of one card is run again for each kind that the card might be, and those that give the same answer are
what it can be from then on. Where that would say more than the test shows, nothing is written.
"""

import ast
import copy

from tcgkit.compiler import values
from tcgkit.compiler.expressions import expression, for_each, sequence, truth
from tcgkit.compiler.facts import Inspects, Trait
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.secrecy.reads import hidden_reads, zones_of
from tcgkit.compiler.sequences import filtered
from tcgkit.compiler.snippets import EMPTY, Snippet, invoke, join, snip
from tcgkit.compiler.values import Block, OfItem, Sequence, Value
from tcgkit.ruleset.problems import InputError
from tcgkit.ruleset.syntax import parse_expression

_EXISTENCE = {(ast.Gt, 0), (ast.GtE, 1), (ast.Eq, 0), (ast.NotEq, 0), (ast.Lt, 1), (ast.LtE, 0)}


def as_flag(code: Snippet) -> Snippet:
    return snip("bool({})", code)


def if_recalling(scope: Scope, body: Block) -> Snippet:
    """Code that runs the block if books are kept, and gives 0."""
    scope.build.features.add("tests")
    body.add("return 0")
    return snip("(recalling() and {})", scope.build.call("teach", body))


def reading_of(scope: Scope, node: ast.AST) -> ast.expr | None:
    found = scope.names.get(node.id) if isinstance(node, ast.Name) else None
    return found.reading if isinstance(found, Value) else None


def spelt_out(scope: Scope, node: ast.expr) -> ast.expr:
    """With fresh readings, and definitions that take nothing and are one expression, in place of names."""

    class Speller(ast.NodeTransformer):
        def visit_Name(self, name: ast.Name) -> ast.AST:
            meaning = reading_of(scope, name)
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


def teach_test(scope: Scope, out: Block, node: ast.expr, viewers: Snippet) -> None:
    code = truth(scope, node).code
    if not hidden_reads(scope, code, viewers).piles:
        teach(scope, out, as_flag(code), viewers)
        return
    match node:
        case ast.UnaryOp(ast.Not(), operand):
            teach_test(scope, out, operand, viewers)
        case ast.BoolOp(op, parts):
            codes = [truth(scope, part).code for part in parts]
            hidden = [index for index, each in enumerate(codes) if hidden_reads(scope, each, viewers)]
            if len(hidden) == 1 and Trait.MAY_DIVIDE_BY_ZERO not in code.facts.reached():
                # The answer says nothing of one part unless the others leave it to that one.
                template = "({})" if isinstance(op, ast.And) else "not ({})"
                lesson = Block()
                teach_test(scope, lesson, parts[hidden[0]], viewers)
                if lesson.lines:
                    others = (snip(template, x) for index, x in enumerate(codes) if index != hidden[0])
                    with out.under("if {}", join(" and ", others)):
                        out.add(*lesson.lines)
        case ast.Compare(ast.Call(ast.Name("len"), [items]), [op], [ast.Constant(n)]):
            if (type(op), n) in _EXISTENCE:
                teach_test(scope, out, items, viewers)
        case ast.Call(ast.Name("any" | "all" as word), [items, test], []):
            base = sequence(scope, items)
            inner, template = for_each(scope, base), "{}" if word == "any" else "not {}"
            passing = filtered(scope, base, lambda x: snip(template, truth(inner(x), test).code))
            _teach_amount(scope, out, passing, viewers, only_whether=True)
        case _:
            if isinstance(found := expression(scope, node), Sequence):
                _teach_amount(scope, out, found, viewers, only_whether=True)
            else:
                teach(scope, out, as_flag(code), viewers)


def teach_value(scope: Scope, out: Block, node: ast.expr, type: str, viewers: Snippet) -> None:
    match node:
        case _ if type == values.FLAG:
            teach_test(scope, out, node, viewers)
        case ast.Call(ast.Name("len"), [items]):
            _teach_amount(scope, out, sequence(scope, items), viewers, only_whether=False)
        case _:
            if isinstance(found := expression(scope, node, type), Value):
                teach(scope, out, found.code, viewers)


def _teach_amount(scope: Scope, out: Block, items: Sequence, viewers: Snippet, *, only_whether: bool) -> None:
    """How many of a zone's cards pass a test, or only whether any does, but not which."""
    if not items.sifted or not items.sifted[0].zone:
        return
    base, test = items.sifted
    told, some, lesson = scope.local(), scope.local(), Block()
    reads = hidden_reads(scope, test(some), viewers)
    if reads.piles or [Snippet(each.code) for each in reads.cards] != [some]:
        return
    teach_each(scope, lesson, base, lambda x: as_flag(test(x)), told, viewers)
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
            teach(scope, out, as_flag(test(some)), told, viewers)
        else:
            out.add(*lesson.lines)
        out.add(mixing)
    if only_whether:
        with out.under("else"):
            out.add(*lesson.lines)


def teach_each(
    scope: Scope, out: Block, items: Sequence, key: OfItem, viewers: Snippet, among: Snippet = EMPTY
) -> None:
    card, lesson = scope.local(), Block()
    teach(scope, lesson, key(card), viewers, among)

    def visit(item: Snippet) -> None:
        out.let(card, item)
        out.add(*lesson.lines)

    if lesson.lines:
        items.loop(out, visit)


def teach(scope: Scope, out: Block, code: Snippet, viewers: Snippet, among: Snippet = EMPTY) -> None:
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
