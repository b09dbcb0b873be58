"""Names and loops that hold hidden cards which were found by a test, while a player may have to decide.

`runtime/finds.py` keeps them so that a redraw finds its own.
"""

import ast
from collections.abc import Sequence as Nodes

from attrs import evolve

from tcgkit.compiler import derived, folds, sequences, values
from tcgkit.compiler.expressions import sequence
from tcgkit.compiler.facts import Aspect, Fact, Guarded, Inspects, Reads, Subject, Trait
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.secrecy import holding, lessons, teaching
from tcgkit.compiler.secrecy.flows import mentions
from tcgkit.compiler.secrecy.reads import EVERYONE, hidden_reads, hides
from tcgkit.compiler.snippets import EMPTY, Snippet, invoke, join, snip
from tcgkit.compiler.values import Block, OfItem, Sequence, Value, Visit


def named(scope: Scope, out: Block, name: str, source: ast.expr, items: Sequence) -> Sequence:
    """What a new name for some values stands for."""
    outlasts = _outlasts_a_pause(scope, name)
    before = next((i for i, node in enumerate(scope.later) if mentions(node, name)), 0)
    is_late = outlasts and _may_wait(scope, scope.later[:before])
    # What a later use shows is taught there.
    viewers = EMPTY if is_late else teaching.users(scope, name)
    teaching.show_members(scope, out, items, viewers)
    if outlasts and viewers != EVERYONE and _is_secret(scope, items):
        return evolve(
            _keep(scope, out, source, items), reading=None if mentions(source, "target") else source
        )
    return items if items.stored else derived.store(scope, out, items)


def looped(scope: Scope, out: Block, node: ast.For, items: Sequence) -> Sequence:
    """What a loop goes through."""
    viewers = teaching.witnesses(scope, node.body)
    teaching.show_members(scope, out, items, viewers)
    waits = scope.effects and not scope.planning and _may_wait(scope, node.body)
    if waits and viewers != EVERYONE and _can_refind(items) and _is_secret(scope, items):
        return evolve(_keep(scope, out, node.iter, items), steady=True)
    return items


def show_found(scope: Scope, out: Block, name: str, source: ast.expr, card: Snippet) -> None:
    """One card that is found and kept counts as picked: all see whether any passed."""
    match source:
        case ast.Call(ast.Name("first" | "last" | "best"), [among, *_]) if not mentions(among, "target"):
            items = sequence(scope.asking_nothing(), among) if _outlasts_a_pause(scope, name) else None
        case _:
            return
    if items and items.sifted:
        (base, test), passed, failed, lesson = items.sifted, Block(), Block(), Block()
        lessons.teach(scope, passed, lessons.as_flag(test(card)), EVERYONE)
        lessons.teach_each(scope, failed, base, lambda x: lessons.as_flag(test(x)), EVERYONE)
        if passed.lines:
            with lesson.under("if {}", card):
                lesson.add(*passed.lines)
            with lesson.under("else"):
                lesson.add(*failed.lines)
            out.add(lessons.if_recalling(scope, lesson))


def _outlasts_a_pause(scope: Scope, name: str) -> bool:
    uses = [index for index, node in enumerate(scope.later) if mentions(node, name)]
    if not uses or scope.planning or not scope.effects:
        return False
    last = scope.later[uses[-1]]
    # A simple statement has read the name before anyone but its own player can decide.
    is_long = isinstance(last, ast.If | ast.For | ast.With) or any(
        isinstance(each, ast.keyword) and each.arg == "by" for each in ast.walk(last)
    )
    return _may_wait(scope, scope.later[: uses[-1] + is_long])


def _may_wait(scope: Scope, body: Nodes[ast.stmt]) -> bool:
    return holding.may_pause(scope, body, quiet=("create", "move", "remove", "reveal", "say", "shuffle"))


def _is_secret(scope: Scope, items: Sequence) -> bool:
    listing = Block()
    items.loop(listing, lambda item: listing.add(item))
    code = join("", listing.lines)
    finds_copies = Reads(Aspect.SIGHT) in code.facts and any(hides(scope, x) for x in items.piles)
    return Trait.ACTS not in code.facts and bool(finds_copies or hidden_reads(scope, code))


def _can_refind(items: Sequence) -> bool:
    return items.type in values.THINGS and bool(
        items.sifted or items.as_sifted or items.parts or items.leading
    )


def _keep(scope: Scope, out: Block, source: ast.expr, items: Sequence) -> Sequence:
    if not _is_secret(scope, items):
        return derived.store(scope, out, items)
    if not _can_refind(items) or (items.leading and hidden_reads(scope, items.leading[1])):
        return _guarded(scope, out, source, items)
    if items.sifted and items.sifted[0].as_sifted:
        items = derived.filtered(scope, items.sifted[0].as_sifted, items.sifted[1])
    if sifted := (items.as_sifted or items).sifted:
        base, test = sifted
        if _is_secret(scope, base):
            return _guarded(scope, out, source, items)
        return _tested(scope, out, source, base, test)
    if items.leading:
        count = scope.local()
        out.let(count, items.leading[1])
        return derived.limited(scope, _keep(scope, out, source, items.leading[0]), count)
    return derived.joined(items.type, [_keep(scope, out, source, part) for part in items.parts])


def _tested(scope: Scope, out: Block, source: ast.expr, base: Sequence, test: OfItem) -> Sequence:
    scope.build.finds.add(scope.where(source))
    scope.build.features.add("lists")
    listed, verdicts, card, kind = (scope.local() for _ in range(4))
    out.let(listed, snip("new_list()").noting(Trait.ALLOCATES))
    base.loop(out, lambda item: out.add(invoke("append", listed, item)))
    tested = sequences.of_list(scope, listed, base)
    out.let(verdicts, "new_verdicts()")
    tested.loop(out, lambda item: out.add(invoke("append", verdicts, lessons.as_flag(test(item)))))
    code = test(card)
    reads = hidden_reads(scope, code)
    reads_more = reads.piles or reads.values or code.facts.of(Guarded) or Reads(Aspect.SIGHT) in code.facts
    if reads_more or [Snippet(x.code) for x in reads.cards] != [card] or not lessons.can_suppose(scope, code):
        # No mask can say what would have passed, so a redrawn world runs the test again.
        template = "({0} if is_redrawn({1}) else was_found({1}, {2}))"
        return derived.filtered(scope, tested, lambda item: snip(template, test(item), listed, item))
    masking = Block()

    def mask(item: Snippet) -> None:
        masking.let(card, item)
        with masking.under("if sure_of({}, NOTHING) != EVERYONE", card):
            lessons.mask_kinds(masking, card, kind, code)
            masking.add(invoke("end_find", listed, card))

    tested.loop(masking, mask)
    out.add(lessons.if_recalling(scope, masking))
    facts: list[Fact] = [*code.facts.reached().of(Inspects), Reads(Aspect.LIST)]
    return derived.filtered(
        scope, tested, lambda x: invoke("was_found", listed, x).noting(*facts, Subject(x.parts, base.piles))
    )


def _guarded(scope: Scope, out: Block, source: ast.expr, items: Sequence) -> Sequence:
    """A list that a redraw can't mend. As with a number, it is an error to use it after a blind decision."""
    stored, guard = derived.store(scope, out, items), scope.local()
    out.let(guard, 0)
    size = Value(folds.size(scope, evolve(items, size=EMPTY)), values.NUMBER)
    holding.guard(scope, out, size, evolve(size, guard=guard))

    def loop(out: Block, visit: Visit) -> None:
        out.add(invoke("held", 0, guard.noting(Guarded(guard.text)), scope.site(source)))
        stored.loop(out, visit)

    return Sequence(items.type, loop, items.piles, items.room, steady=True)
