"""Does one thing to several items as one moment, so that their order doesn't show in the result."""

from tcgkit.compiler import derived, values
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.snippets import Snippet
from tcgkit.compiler.values import Block, Sequence


def visit_each(scope: Scope, out: Block, items: Sequence, item: Snippet, body: Block, *first: str) -> None:
    """Run a block with `item` as each of the items in turn."""

    def visit(code: Snippet) -> None:
        out.let(item, code)
        out.add(*first, *body.lines)

    derived.each(scope, out, items, visit)


def at_once(
    scope: Scope, out: Block, items: Sequence, item: Snippet, body: Block, *, can_trigger: bool
) -> None:
    """Likewise, for items that the block can't disturb. The caller then releases the triggers, if any."""
    scope.build.features |= {"moments"} if can_trigger else set()
    is_needed = "if True" if can_trigger else "if HAS_LAST_STATS"
    with out.under(is_needed):
        out.add("begin_moment()")
    if items.type in (values.CARD, values.THING):
        with out.under("if HAS_LAST_STATS"):
            items.loop(out, lambda card: out.write("foresee({})", card))
    visit_each(scope, out, items, item, body, *["begin_item()"] * can_trigger)
    with out.under(is_needed):
        out.add("end_moment()")
