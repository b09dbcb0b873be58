"""Code that writes in the players' books what a rule's test of hidden cards has shown them.

A test of one card is run again for each kind that the card might be, and those that give the same answer are
what it can be from then on. A test of a secret value is run for each value. Where that would say more than
the test shows, nothing is written.
"""

import ast
import copy

from tcgkit.compiler import values
from tcgkit.compiler.derived import filtered
from tcgkit.compiler.expressions import expression, for_each, sequence, truth
from tcgkit.compiler.facts import Calls, Facts, Guarded, Inspects, SecretRead, Trait
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.secrecy.reads import hidden_reads, seen_cell, zones_of
from tcgkit.compiler.snippets import EMPTY, Snippet, invoke, join, snip, variable, written_later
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
    return found.reading if found else None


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
        case ast.Call(ast.Name("first" | "last" | "best" as word), [items, *rest], []) if (
            len(rest) == (word == "best") and sequence(scope, items).type == values.CARD
        ):
            teach_test(scope, out, items, viewers)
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
    if only_whether:
        out.let(some, "NOTHING")

        def note_passing(card: Snippet) -> None:
            out.let(some, card)
            out.let(told, "{} & ~followers({})", told, card)

        items.loop(out, note_passing)
        mixing = invoke("recall_mixing", base.zone, told, "UNFOLLOWED_CARDS")
        with out.under("if {}", some):
            out.add(mixing)
            teach(scope, out, as_flag(test(some)), told, viewers)
            out.add(mixing)
        with out.under("else"):  # That none passes says the same of each, wherever it lies.
            out.add(*lesson.lines)
        return
    # Those for whom all the unknown cards pass, or all fail, keep their order.
    passing, failing = scope.local(), scope.local()
    out.let(passing, 0)
    out.let(failing, 0)

    def note_verdict(card: Snippet) -> None:
        with out.under("if {}", test(card)):
            out.write("{} |= ~followers({})", passing, card)
        with out.under("else"):
            out.write("{} |= ~followers({})", failing, card)

    base.loop(out, note_verdict)
    mixing = invoke("recall_mixing", base.zone, join(" & ", [told, passing, failing]), "UNFOLLOWED_CARDS")
    out.add(mixing, *lesson.lines, mixing)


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


def can_suppose(scope: Scope, code: Snippet) -> bool:
    """Whether the code can be run for other kinds or values, and rests on no secret that is out of reach."""
    facts = code.facts.reached()
    return not (
        any(each.attribute in scope.build.ruleset.card_state for each in facts.of(Inspects))
        or Trait.MAY_DIVIDE_BY_ZERO in facts
        or Trait.SECRETIVE in facts
        or Facts(code.facts.of(Calls)).reached().of(SecretRead)
    )


def mask_kinds(out: Block, card: Snippet, kind: Snippet, test: Snippet) -> None:
    """Work out the mask of the kinds as which a card passes a test."""
    out.add(invoke("begin_test", card))
    with out.loop("for {} in range(FIRST_KIND, T[KIND_COUNT])", kind.bound()):
        out.add(invoke("suppose", card, kind))
        with out.under("if {}", test):
            out.add(invoke("add_to_new_mask", kind))


def teach(scope: Scope, out: Block, code: Snippet, viewers: Snippet, among: Snippet = EMPTY) -> None:
    """Teach those of the viewers for whom the code depends on one secret. They are all `among` these."""
    if not can_suppose(scope, code):
        return
    reads = hidden_reads(scope, code, among or viewers)
    cards, secrets = [Snippet(each.code) for each in reads.cards], list(map(seen_cell, reads.values))
    guards = dict.fromkeys(each.name for each in code.facts.reached(routines=False).of(Guarded))
    rest = [invoke("knowers_of", zone) for pile in reads.piles for zone in zones_of(scope, pile)]
    rest += [invoke("knowers_of_held", variable(name)) for name in guards]
    for subject in cards:
        card, told, answer, kind = (scope.local() for _ in range(4))
        sure = [invoke("sure_of", other, card) for other in cards if other != subject]
        sure += [snip("S[{}]", each) for each in secrets]
        out.let(card, subject)
        out.let(told, join(" & ", [viewers, snip("~sure_of({}, NOTHING)", card), *sure, *rest]))
        with out.under("if {}", told):
            out.let(answer, code)
            mask_kinds(out, card, kind, snip("{} == {}", code, answer))
            out.add(invoke("end_test", card, told))
    for read in reads.values if Trait.MAY_OVERFLOW not in code.facts.reached() else ():
        sure = [invoke("sure_of", card, "NOTHING") for card in cards]
        sure += [snip("S[{}]", each) for each in secrets if each != seen_cell(read)]
        _teach_secret(scope, out, code, read, join(" & ", [viewers, *sure, *rest]))


def _teach_secret(scope: Scope, out: Block, code: Snippet, read: SecretRead, viewers: Snippet) -> None:
    holder, told, answer, true, step = (scope.local() for _ in range(5))
    least, count = (invoke(written_later(f"{word}_{read.index}")) for word in ("least", "span"))
    seen, cell = snip("SEEN_{} + {}", read.index, holder), snip("S[STATE_{} + {}]", read.index, holder)
    out.let(holder, Snippet(read.holder))
    out.let(told, "{} & ~S[{}]", viewers, seen)
    with out.under("if {} and {} <= RULED_OUT_ROOM", told, count):
        out.let(answer, code)
        out.let(true, cell)
        out.add("begin_test(NOTHING)")
        with out.loop("for {} in range({})", step.bound(), count):
            out.add("suppose(NOTHING, NOTHING)", snip("{} = {} + {}", cell, least, step))
            with out.under("if {} != {}", code, answer):
                out.add(invoke("rule_out", seen, told, step))
        out.add(snip("{} = {}", cell, true), "end_test(NOTHING, NOTHING)")
