"""The functions of the language that ask a player, or chance."""

import ast

from tcgkit.compiler import derived, values
from tcgkit.compiler.builtins.registry import function
from tcgkit.compiler.catalog import Prompt
from tcgkit.compiler.expressions import sequence, truth, typed
from tcgkit.compiler.facts import SOME_PILE, Trait
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.secrecy import teaching
from tcgkit.compiler.signatures import Arguments
from tcgkit.compiler.snippets import EMPTY, Snippet, invoke
from tcgkit.compiler.values import Block, Result, Sequence, Value

ASKING = Trait.ACTS, Trait.ASKS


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
        derived.loop_unsifted(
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
    chosen = invoke("chosen_value", scope.build.call("choose", out)).noting(*ASKING)
    return teaching.searched(scope, items, items.item(chosen))


def chooser(scope: Scope, args: Arguments) -> Snippet:
    if not (by := args.get("by")):
        return scope.player(args.node)
    if scope.planning:
        raise scope.error(by, "inside `together`, each player chooses for themselves")
    return typed(scope.but(effects=False), by, values.PLAYER).code


def _about_card(scope: Scope, args: Arguments) -> Scope:
    """The scope in which `self`, which a question shows beside its words, is the card that it is about."""
    card = args.get("card")
    return scope.but(source=typed(scope.but(effects=False), card, values.CARD).code) if card else scope


def label_of(scope: Scope, node: ast.expr | None, otherwise: str) -> str:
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
    label = label_of(scope, args.get("about"), items.type)
    return pick(_about_card(scope, args), items, label, chooser(scope, args), optional)


@function("asks", "may(about='', by=me, card=self)")
def may(scope: Scope, args: Arguments) -> Result:
    """Whether a player wants to."""
    label = label_of(scope, args.get("about"), "yes")
    prompt = scope.build.prompt(Prompt("may", label, within=scope.within, secret=scope.secretly))
    card = _about_card(scope, args).source or 0
    return Value(invoke("may", chooser(scope, args), prompt, card).noting(*ASKING), values.FLAG)


@function("asks", "random(items)")
def random(scope: Scope, args: Arguments) -> Result:
    """One item at random, or `none` if there are none."""
    items = sequence(scope.but(effects=False), args["items"], args.want)
    prompt = scope.build.prompt(Prompt("chance", label_of(scope, None, items.type), items.type, scope.within))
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
