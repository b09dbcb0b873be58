"""The functions of the language that ask a player, or chance."""

import ast

from attrs import evolve, frozen

from tcgkit.compiler import sequences, values
from tcgkit.compiler.builtins.registry import FUNCTIONS, function
from tcgkit.compiler.catalog import Prompt
from tcgkit.compiler.expressions import expression, fitted, for_each, number, sequence, truth, typed, value
from tcgkit.compiler.facts import SOME_PILE, Trait
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.secrecy import teaching
from tcgkit.compiler.signatures import Arguments
from tcgkit.compiler.snippets import EMPTY, Piece, Snippet, invoke, join, snip
from tcgkit.compiler.values import Block, OfItem, Result, Sequence, Value

_ASKING = Trait.ACTS, Trait.ASKS


def offer_each(scope: Scope, out: Block, items: Sequence, prompt: int, player: Snippet = EMPTY) -> None:
    """Cards of a pile that nobody sees are shown to the player who chooses among them."""
    scope.build.option_room = max(scope.build.option_room, items.room)
    if player:
        teaching.show_options(scope, out, items, player)
    source, zones = items.sifted[0] if items.sifted else items, scope.build.ruleset.zones
    is_seen = source.zone and all(x != SOME_PILE and zones[x.zone].visible != "nobody" for x in source.piles)
    if player and items.type == values.CARD and not is_seen:
        items.loop(out, lambda item: out.add(invoke("offer_card", prompt, item, player)))
    else:
        sequences.loop_unsifted(
            scope, out, items, lambda x, wanted: out.add(invoke("offer_if", wanted, prompt, x, 0))
        )


def pick(scope: Scope, items: Sequence, name: str, player: Snippet, optional: Snippet = EMPTY) -> Value:
    """Code that asks the player for one of the items."""
    is_secret = scope.secretly and items.type != values.CARD
    prompt = scope.build.prompt(Prompt("choice", name, items.type, scope.within, is_secret))
    out = Block()
    out.add("S[OPTION_COUNT] = 0")
    if optional:
        with out.under("if {}", optional):
            out.add("offer(PASS, 0, 0)")
    offer_each(scope, out, items, prompt, player)
    out.write("return {}", invoke("ask_value", player, prompt, scope.source or 0))
    chosen = invoke("chosen_value", scope.build.call("choose", out)).noting(*_ASKING)
    return teaching.searched(scope, items, items.item(chosen))


def _chooser(scope: Scope, args: Arguments) -> Snippet:
    if not (by := args.get("by")):
        return scope.player(args.node)
    if scope.planning:
        raise scope.error(by, "inside `together`, each player chooses for themselves")
    return typed(scope.but(effects=False), by, values.PLAYER).code


def _about_card(scope: Scope, args: Arguments) -> Scope:
    """The scope in which `self`, which a question shows beside its words, is the card that it is about."""
    card = args.get("card")
    return scope.but(source=typed(scope.but(effects=False), card, values.CARD).code) if card else scope


def _label(scope: Scope, node: ast.expr | None, otherwise: str) -> str:
    match node:
        case None:
            return (scope.hint if scope.literals is None else "") or otherwise
        case ast.Constant(value=str() as label):
            return label
    raise scope.error(node, "expected a few words in quotes")


@function("asks", "choose(items, by=me, optional=False, about='', card=self)")
def choose(scope: Scope, args: Arguments) -> Result:
    """A player picks one item, or gets `none` if there are none. `about` words the question, and `card`
    says which card it concerns. Choosing among the cards of a pile that nobody sees shows them to the
    chooser.
    """
    inner = scope.but(effects=False)
    optional = truth(inner, args["optional"]).code if args.get("optional") else EMPTY
    items = sequence(inner, args["items"], args.want)
    label = _label(scope, args.get("about"), items.type)
    return pick(_about_card(scope, args), items, label, _chooser(scope, args), optional)


@function("asks", "may(about='', by=me, card=self)")
def may(scope: Scope, args: Arguments) -> Result:
    """Whether a player wants to."""
    label = _label(scope, args.get("about"), "yes")
    prompt = scope.build.prompt(Prompt("may", label, within=scope.within, secret=scope.secretly))
    card = _about_card(scope, args).source or 0
    return Value(invoke("may", _chooser(scope, args), prompt, card).noting(*_ASKING), values.FLAG)


@function("asks", "random(items)")
def random(scope: Scope, args: Arguments) -> Result:
    """One item at random, or `none` if there are none."""
    items = sequence(scope.but(effects=False), args["items"], args.want)
    prompt = scope.build.prompt(Prompt("chance", _label(scope, None, items.type), items.type, scope.within))
    out = Block()
    if items.nth:
        size, index = scope.local(), scope.local()
        out.let(size, items.size)
        is_listed = (
            "(is_stepwise() or HAS_LOTS and recalling())" if items.type == values.KIND else "is_stepwise()"
        )
        with out.under("if {} and not {}", size, is_listed):
            out.let(index, "below(CHANCE_STREAM, {})", size)
            out.write(
                "return picked({}, 0)" if items.type in values.THINGS else "return {}", items.nth(index)
            )
    out.add("S[OPTION_COUNT] = 0")
    offer_each(scope, out, items, prompt)
    out.add(f"return draw_lot({prompt})")
    drawn = scope.build.call("random", out).noting(Trait.ACTS, Trait.DRAWS_LOTS)
    return teaching.searched(scope, items, items.item(drawn))


@function("tells", "target(items, optional=False, count=1, at_least=0, at_most=1)")
def target(scope: Scope, args: Arguments) -> Result:
    """In an ability: an item picked as it is entered, before anyone responds. The ability needs one to be
    usable, unless it is `optional`. `count`, or `at_most` and `at_least`, ask for several different ones.
    `items` may use earlier targets by their names. When the ability resolves, a target that has changed zone
    or is no longer among `items` is `none`."""
    if scope.targets is None:
        raise scope.error(args.node, "target() belongs in the effect of an activated or triggered ability")
    return scope.targets(scope, args.node, args.want)


@frozen
class Subset:
    """Code for the arguments that the runtime's subset functions share."""

    arguments: Snippet
    among: Sequence
    keys: tuple[OfItem, ...]  # what the subset's rules ask of each card

    def exists(self) -> Snippet:
        return invoke("subset_exists", self.arguments)

    def pick(self, scope: Scope, out: Block, name: str, player: Snippet) -> Sequence:
        prompt = scope.build.prompt(Prompt("choice", name, self.among.type, scope.within))
        teaching.show_options(scope, out, self.among, player, *self.keys)
        items, asking = (
            scope.local(),
            invoke("choose_subset", self.arguments, player, prompt, scope.source or 0),
        )
        out.let(items, asking.noting(*_ASKING, Trait.ALLOCATES))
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
    out = Block()
    members, is_needed = scope.local(), scope.local()
    need = snip(int(bool(args.get("some"))))
    if args.get("some_if"):
        need = snip("bool({})", truth(scope, args["some_if"]).code)
    out.let(members, "new_list()")
    out.let(is_needed, need)

    def add(item: Snippet) -> None:
        weight = number(inner(item), args["weight"]).code if args.get("weight") else snip(0)
        group = value(inner(item), args["same"]).code if args.get("same") else snip(0)
        line, needed = snip(0), snip(1)
        if args.get("line"):
            group = snip("S[SLOT + {}] & ~SLOT_MASK", item)
            line = snip("S[SLOT + {}] & ~(SLOT_MASK << SLOT_BITS)", item)
        if args.get("some"):
            needed = snip("bool({} and {})", is_needed, truth(inner(item), args["some"]).code)
        out.add(invoke("add_member", members, item, weight, group, line, needed))

    if args.get("line"):
        items = sequences.filtered(scope, items, lambda item: snip("S[SLOT + {}]", item))
    items.loop(out, add)
    out.write("return {}", members)

    def amount(*names: str, otherwise: Piece) -> Piece:
        given = [args[name] for name in names if args.get(name)]
        return fitted(scope, given[0], number(scope, given[0])).code if given else otherwise

    ways = "BY_GROUP | BY_LINE" if args.get("line") else "BY_GROUP" if args.get("same") else "0"
    least, most = (
        amount("count", "at_least", otherwise=0),
        amount("count", "at_most", otherwise="LARGEST"),
    )
    total = amount("total", otherwise=0)

    def key(name: str) -> OfItem:
        return lambda item: (truth if name == "some" else value)(inner(item), args[name]).code

    keys = tuple(key(name) for name in ("weight", "same", "some") if args.get(name))
    return Subset(join(", ", [scope.build.call("members", out), ways, total, least, most, need]), items, keys)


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
    label = _label(scope.but(hint=name), args.get("about"), "cards")
    return plan_subset(scope, args).pick(scope, out, label, _chooser(scope, args))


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
