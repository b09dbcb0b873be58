"""The functions of the language that make a card another."""

from attrs import evolve

from tcgkit.compiler import values
from tcgkit.compiler.builtins.commands import provenance
from tcgkit.compiler.builtins.modifiers import duration
from tcgkit.compiler.builtins.registry import function
from tcgkit.compiler.expressions import convert, typed, value
from tcgkit.compiler.facts import Trait, Writes
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.secrecy import teaching
from tcgkit.compiler.secrecy.reads import EVERYONE
from tcgkit.compiler.signatures import Arguments
from tcgkit.compiler.snippets import ACTIVE, Snippet, invoke
from tcgkit.compiler.values import Block, Result, Value


def _rewriting(scope: Scope, code: Snippet) -> Value:
    printed = (x for x in scope.build.catalog.quantities if x.holder == "card" and x.role != "state")
    return Value(code.noting(Trait.ACTS, *map(Writes, printed)), values.NONE)


@function("does", "copy(card, model, turns=forever, delay=0)", spreads=True)
def copy(scope: Scope, args: Arguments) -> Result:
    """A card becomes a copy of what is printed on another, or of a quoted name, for as long as a boost would
    last. It keeps its place, its state and its own modifiers. The model is shown to all.
    """
    out, card, local = Block(), scope.local(), scope.local()
    out.let(card, typed(scope, args["card"], values.CARD).code)
    model = value(scope, args["model"], values.KIND)
    if model.type in (values.CARD, values.THING):
        out.let(local, model.code)
        out.add(invoke("reveal", local, EVERYONE))
        kind = convert(scope, args["model"], evolve(model, code=local, type=values.CARD), values.KIND)
    else:
        kind = teaching.shown_value(scope, convert(scope, args["model"], model, values.KIND))
    out.add(invoke("modify", card, "NO_STAT", "COPYING", kind.code, *duration(scope, args, "FOREVER")))
    return _rewriting(scope, scope.build.call("copy", out))


@function("does", "transform(card, into)", spreads=True)
def transform(scope: Scope, args: Arguments) -> Result:
    """A card becomes another for good, in whatever zone, given as for `create`. It keeps its place, its
    state and its modifiers.
    """
    scope.build.catalog.makes_cards = True
    card = typed(scope, args["card"], values.CARD)
    kind, model, source = provenance(scope, typed(scope, args["into"], values.KIND), card)
    return _rewriting(scope, invoke("transform", card.code, kind, model, source, scope.me or ACTIVE))
