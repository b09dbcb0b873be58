"""The function of the language that asks a player for several cards."""

import ast
from collections.abc import Callable

from attrs import evolve, frozen

from tcgkit.compiler import derived, sequences, values
from tcgkit.compiler.builtins.questions import ASKING, chooser, label_of
from tcgkit.compiler.builtins.registry import FUNCTIONS, function
from tcgkit.compiler.catalog import Prompt
from tcgkit.compiler.expressions import expression, fitted, for_each, number, sequence, truth, value
from tcgkit.compiler.facts import Trait
from tcgkit.compiler.optimise import keeping
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.secrecy import teaching
from tcgkit.compiler.signatures import Arguments
from tcgkit.compiler.snippets import EMPTY, Piece, Snippet, invoke, join, snip
from tcgkit.compiler.values import Block, OfItem, Result, Sequence


@frozen
class Subset:
    """Code for the arguments that the runtime's subset functions share."""

    among: Sequence
    keys: tuple[OfItem, ...]  # what the subset's rules ask of each card
    members: Callable[[Snippet], Snippet]  # lists the candidates, given whether `some` applies
    ways: str
    total: Snippet
    least: Piece
    most: Snippet
    need: Snippet

    @property
    def arguments(self) -> Snippet:
        bounds = self.total or 0, self.least, self.most or "LARGEST"
        return join(", ", [self.members(self.need), self.ways, *bounds, self.need])

    def exists(self, scope: Scope) -> Snippet:
        """A survey of the candidates spares most options a search of their own."""
        search, survey = invoke("subset_exists", self.arguments), EMPTY
        if not self.total:
            survey = keeping.surveyed(scope, invoke("largest_subset", self.members(EMPTY), self.ways))
            surveyed = invoke("has_size", survey, self.least, self.most or "LARGEST")
        elif not self.most and self.ways == "0":
            survey = keeping.surveyed(scope, invoke("reachable_sums", self.members(EMPTY), self.least))
            surveyed = invoke("has_sum", survey, self.total)
        if not survey:
            return search
        out, verdict = Block(), scope.local()
        out.let(verdict, surveyed)
        out.write("return {0} if {1} == UNSURE or {1} and {2} else {1}", search, verdict, self.need)
        return scope.build.call("exists", out)

    def pick(self, scope: Scope, out: Block, name: str, player: Snippet) -> Sequence:
        prompt = scope.build.prompt(Prompt("choice", name, self.among.type, scope.within))
        teaching.show_options(scope, out, self.among, player, *self.keys)
        items, asking = (
            scope.local(),
            invoke("choose_subset", self.arguments, player, prompt, scope.source or 0),
        )
        out.let(items, asking.noting(*ASKING, Trait.ALLOCATES))
        return sequences.of_list(scope, items, evolve(self.among, room=0))


def plan_subset(scope: Scope, args: Arguments) -> Subset:
    scope = scope.but(effects=False)
    scope.build.features |= {"lists", "subsets"}
    items = sequence(scope, args["items"])
    if items.type != values.CARD:
        raise scope.error(args.node, f"a subset is of cards, not of values that are each a {items.type}")
    if bool(args.get("weight")) != bool(args.get("total")):
        raise scope.error(
            args.node, "`weight` and `total` go together: subset(cards, weight=it.cost, total=7)"
        )
    if args.get("same") and args.get("line"):
        raise scope.error(args.node, "a subset is by `same` or by `line`, not both")
    inner = for_each(scope, items)
    if args.get("line"):
        items = derived.filtered(scope, items, lambda item: snip("S[SLOT + {}]", item))

    def members(need: Snippet) -> Snippet:
        out, listed, is_needed = Block(), scope.local(), scope.local()
        out.let(listed, "new_list()")
        out.let(is_needed, need or 0)

        def add(item: Snippet) -> None:
            weight = number(inner(item), args["weight"]).code if args.get("weight") else snip(0)
            group = value(inner(item), args["same"]).code if args.get("same") else snip(0)
            line, needed = snip(0), snip(1)
            if args.get("line"):
                group = snip("S[SLOT + {}] & ~SLOT_MASK", item)
                line = snip("S[SLOT + {}] & ~(SLOT_MASK << SLOT_BITS)", item)
            if args.get("some") and need:
                needed = snip("bool({} and {})", is_needed, truth(inner(item), args["some"]).code)
            out.add(invoke("add_member", listed, item, weight, group, line, needed))

        items.loop(out, add)
        out.write("return {}", listed)
        return scope.build.call("members", out)

    def amount(*names: str) -> Snippet:
        given = [args[name] for name in names if args.get(name)]
        return fitted(scope, given[0], number(scope, given[0])).code if given else EMPTY

    def key(name: str) -> OfItem:
        return lambda item: (truth if name == "some" else value)(inner(item), args[name]).code

    keys = tuple(key(name) for name in ("weight", "same", "some") if args.get(name))
    ways = "BY_GROUP | BY_LINE" if args.get("line") else "BY_GROUP" if args.get("same") else "0"
    need = snip(int(bool(args.get("some"))))
    if args.get("some_if"):
        need = snip("bool({})", truth(scope, args["some_if"]).code)
    sizes = amount("count", "at_least") or 0, amount("count", "at_most")
    return Subset(items, keys, members, ways, amount("total"), *sizes, need)


def subset_arguments(scope: Scope, node: ast.expr) -> Arguments | None:
    match node:
        case ast.Call(func=ast.Name(id="subset")):
            return FUNCTIONS["subset"].signature.bind(scope, node)
    return None


def expression_or_subset(scope: Scope, out: Block, node: ast.expr, name: str) -> Result:
    """A subset has to be chosen before anything can loop over it, so it needs a block to write in."""
    if args := subset_arguments(scope, node):
        return pick_subset(scope, out, args, name)
    return expression(scope.but(hint=name), node)


def pick_subset(scope: Scope, out: Block, args: Arguments, name: str) -> Sequence:
    if not scope.effects:
        raise scope.error(args.node, "subset() asks a player, so it can't be used here")
    label = label_of(scope.but(hint=name), args.get("about"), "cards")
    return plan_subset(scope, args).pick(scope, out, label, chooser(scope, args))


@function(
    "asks",
    "subset(items, count=none, at_least=0, at_most=none, weight=none, total=none, same=none, line=False,"
    " some=none, some_if=True, by=me, about='')",
)
def subset(scope: Scope, args: Arguments) -> Result:
    """A player picks some cards, one by one, and is offered only picks that can be finished; if none can,
    the subset is empty. `weight=it.cost, total=7` asks for an exact sum, `same=it.grade` for one value,
    `line=True` for one row or column of a grid, and `some=test` for at least one card that passes (only when
    `some_if` holds). It can be named, looped over, given to a verb, or be the last part of an action."""
    raise scope.error(args.node, "give the subset a name first: `cards = subset(...)`")
