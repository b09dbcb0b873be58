"""The functions of the language that modify stats, keywords and abilities, for a time or under `while`."""

import ast
from collections.abc import Iterable

from attrs import evolve, frozen

from tcgkit.compiler import attributes, values
from tcgkit.compiler.alterations import SILENCED
from tcgkit.compiler.builtins.registry import function
from tcgkit.compiler.expressions import fitted, number, typed, value
from tcgkit.compiler.facts import Trait, Writes
from tcgkit.compiler.runtime.modifier_cells import ADDING, MULTIPLYING, SETTING, SILENCING, SWAPPING
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.secrecy import teaching
from tcgkit.compiler.secrecy.reads import EVERYONE
from tcgkit.compiler.signatures import Arguments
from tcgkit.compiler.snippets import Piece, Snippet, invoke, join, snip, written_later
from tcgkit.compiler.values import Block, Result, Value
from tcgkit.ruleset.problems import unknown

HOWS = {"boost": ADDING, "set": SETTING, "multiply": MULTIPLYING, "swap": SWAPPING, "silence": SILENCING}


@frozen
class Modification:
    """A change to one stat, as it is written. `given` is its amount, or the other stat of a swap."""

    how: int
    stat: str
    given: ast.expr

    def compile(self, scope: Scope, target: Value) -> tuple[int, Snippet]:
        """The stat's number, and code for the amount."""
        if self.how == SILENCING and target.type == values.PLAYER:
            raise scope.error(self.given, "only a card can be silenced")
        build, index = scope.build, _stat(scope, self.given, target, self.stat)
        quantity, inner = build.catalog.quantities[index], scope.naming(it=target)
        if self.how != ADDING:
            build.ordered.add(index)
        if self.how == SILENCING:
            return index, snip(1)
        if self.stat == SILENCED and build.alterations.silences:
            raise scope.error(self.given, f"only silence() changes '{SILENCED}'")
        if self.how == SWAPPING:
            other = _stat(scope, self.given, target, ast.unparse(self.given))
            pair = {(x.holder, x.role, x.type) for x in (quantity, build.catalog.quantities[other])}
            if other == index or pair != {(quantity.holder, "stat", values.NUMBER)}:
                raise scope.error(self.given, "swap() takes two stats that are numbers, and no keywords")
            build.ordered.add(other)
            build.swapped |= {(index, other), (other, index)}
            return index, snip(other)
        if quantity.type in (values.NUMBER, values.FLAG):
            return index, fitted(scope, self.given, number(inner, self.given)).code
        if self.how != SETTING:
            cause = f"'{self.stat}' is a {quantity.type}, so it can only be changed with set()"
            raise scope.error(self.given, cause)
        if quantity.type.startswith(values.SET_OF) and isinstance(self.given, ast.List):
            members = (typed(inner, x, quantity.type.removeprefix(values.SET_OF)) for x in self.given.elts)
            return index, snip("(({}) & ~1)", join(" | ", [0, *(snip("1 << {}", x.code) for x in members)]))
        return index, typed(inner, self.given, quantity.type).code


def _stat(scope: Scope, node: ast.expr, target: Value, name: str) -> int:
    quantities = scope.build.catalog.quantities
    found = attributes.quantity_of(scope, node, target, name)
    if not found or quantities[found[0]].role not in ("stat", "keyword"):
        stats = {each.name for each in quantities if each.role in ("stat", "keyword")}
        raise scope.error(node, unknown(f"stat of a {target.type}", name, stats - {name}))
    return found[0]


def duration(scope: Scope, args: Arguments, turns: Piece = 1) -> list[Piece]:
    """Code for `turns` and `delay`."""
    return [
        fitted(scope, args.node, number(scope, args[name])).code if args.get(name) else default
        for name, default in (("turns", turns), ("delay", 0))
    ]


def _modify(scope: Scope, args: Arguments, changes: Iterable[Modification]) -> Value:
    """Every amount is worked out before any applies."""
    build, name = scope.build, ast.unparse(args.node.func)
    target, changes = value(scope, args["thing"]), list(changes)
    if target.type not in values.THINGS or not changes:
        stats = "" if name in ("swap", "silence") else f", and stats: {name}(self, power=2)"
        raise scope.error(args.node, f"{name}() takes a card or a player{stats}")
    out, applying = Block(), []
    thing, *lasting = (scope.local() for _ in range(3))
    for local, code in zip([thing, *lasting], [target.code, *duration(scope, args)], strict=True):
        out.let(local, code)
    for change in changes:
        (index, code), amount = change.compile(scope, evolve(target, code=thing)), scope.local()
        if change.how not in (SWAPPING, SILENCING):
            inner = scope.naming(it=evolve(target, code=thing))
            found = Value(code, build.catalog.quantities[index].type)
            code = teaching.shown(inner, change.given, found, EVERYONE).code
        out.let(amount, code)
        if change.how == ADDING:
            build.features.add("boosts")
            build.boosted.add(index)
            call = invoke(written_later(f"boost_{index}"), thing, amount, *lasting)
        else:
            call = invoke("modify", thing, index, change.how, amount, *lasting)
        changed = [index, *(other for one, other in build.swapped if one == index and change.how == SWAPPING)]
        applying.append(call.noting(*(Writes(build.catalog.quantities[each]) for each in changed)))
    out.add(*applying)
    return Value(build.call("boost_all", out).noting(Trait.ACTS), values.NONE)


def _named(how: int, args: Arguments) -> list[Modification]:
    return [Modification(how, stat, amount) for stat, amount in args.named.items()]


@function("does", "boost(thing, turns=1, delay=0, **stats)", spreads=True)
def boost(scope: Scope, args: Arguments) -> Result:
    """Add to stats or keywords of a card or a player: `boost(self, power=2)`. A keyword brings the abilities
    that it stands for. It lasts for `turns` turns counting this one, or `forever`, starts after `delay`
    turns, and ends if the card changes zone. With `turns` of 0 or less it does nothing. Under `while`, it
    lasts as long as the ability does. `it` is the one boosted.
    """
    return _modify(scope, args, _named(ADDING, args))


@function("does", "set(thing, turns=1, delay=0, **stats)", spreads=True)
def set_stats(scope: Scope, args: Arguments) -> Result:
    """Replace stats of any type, for as long as a boost would last: `set(card, power=1, tribes=[elf])`.
    Setting a keyword to 0 takes it away, with its abilities.
    """
    return _modify(scope, args, _named(SETTING, args))


@function("does", "multiply(thing, turns=1, delay=0, **stats)", spreads=True)
def multiply(scope: Scope, args: Arguments) -> Result:
    """Multiply stats or keywords, for as long as a boost would last: `multiply(card, power=2)`."""
    return _modify(scope, args, _named(MULTIPLYING, args))


@function("does", "swap(thing, one, other, turns=1, delay=0)", spreads=True)
def swap(scope: Scope, args: Arguments) -> Result:
    """Exchange two stats of one card or player, for as long as a boost would last:
    `swap(card, power, toughness)`.
    """
    return _modify(scope, args, [Modification(SWAPPING, ast.unparse(args["one"]), args["other"])])


@function("does", "silence(thing, turns=1, delay=0)", spreads=True)
def silence(scope: Scope, args: Arguments) -> Result:
    """A card loses its abilities and keywords, for as long as a boost would last. It can gain keywords
    afterwards. In a game that uses this, `card.silenced` tells whether one is.
    """
    return _modify(scope, args, [Modification(SILENCING, SILENCED, args["thing"])])
