"""The functions of the language that do something."""

import ast
import string

from tcgkit.compiler import neighbours, values
from tcgkit.compiler.builtins.registry import function
from tcgkit.compiler.expressions import fitted, players_mask, truth, typed, value
from tcgkit.compiler.facts import Trait, Triggers, Writes
from tcgkit.compiler.routines import typed_parameters
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.secrecy import holding, teaching
from tcgkit.compiler.secrecy.reads import hides
from tcgkit.compiler.signatures import Arguments, signature
from tcgkit.compiler.snippets import ACTIVE, Snippet, invoke, join, snip, written_later
from tcgkit.compiler.values import Result, Value, piles_of
from tcgkit.ruleset.problems import unknown

EVENT_VALUES = 3


def _done(code: Snippet, type: str = values.NONE) -> Value:
    return Value(code.noting(Trait.ACTS), type)


def _moving(code: Snippet, *places: Value) -> Snippet:
    """Code that changes the piles that these cards, zones and slots are in."""
    return code.noting(*map(Writes, piles_of(*places)))


def _how(scope: Scope, args: Arguments) -> Snippet:
    if args.get("face_down"):
        scope.build.features.add("face_down")
    flags = {"face_down": "FACE_DOWN", "bottom": "UNDERNEATH"}
    given = {flag: truth(scope, args[name]).code for name, flag in flags.items() if args.get(name)}
    return join(" | ", (snip("({} if {} else 0)", *each) for each in given.items())) or snip(0)


def _destination(scope: Scope, node: ast.expr) -> Value:
    to = value(scope, node)
    if to.type not in (values.ZONE, values.ZONES, values.SLOT):
        raise scope.error(node, f"expected a zone or a slot, but `{ast.unparse(node)}` is a {to.type}")
    return to


@function("does", "move(card, to, face_down=False, bottom=False)", spreads=True)
def move(scope: Scope, args: Arguments) -> Result:
    """Put a card on top of a zone, or in a slot. A zone's bare name means that of the card's owner, or of
    its holder if it came from a shared zone. If that is another zone, the card loses its boosts, and its
    state unless that is kept. A grid takes it in its first free slot.
    """
    card, to = typed(scope, args["card"], values.CARD), _destination(scope, args["to"])
    name = {values.ZONE: "move_to_zone", values.ZONES: "move_home", values.SLOT: "move_to_slot"}[to.type]
    return _done(_moving(invoke(name, card.code, to.code, _how(scope, args)), card, to))


def provenance(scope: Scope, kind: Value, place: Value) -> tuple[Snippet, Snippet, Snippet]:
    """Code for the kind of a card that is made in a place. For the books of those who can't see it there,
    also the card that it copies or else how the kind was come by.
    """
    source, model = holding.kind_source(kind), holding.model_of(kind)
    is_open = not any(hides(scope, pile) for pile in place.piles)
    if kind.lot:
        code = invoke("show_lot", kind.code, kind.lot, "EVERYONE") if is_open else kind.code
        return code, snip(0), snip("BY_LOT + {}", kind.lot)
    if is_open:
        kind = teaching.shown_value(scope, kind)
    elif source or model:
        scope.build.features.add("lots")
        kind = kind if model else kind.within("stand_in({}, {}, {})", source, scope.me or ACTIVE)
    return kind.code, model or snip(0), snip(0 if model else source)


@function("does", "create(name, to)")
def create(scope: Scope, args: Arguments) -> Result:
    """Make a new copy of a card, given by its quoted name or from `pool`, in a zone or a slot.

    Gives the copy.
    """
    scope.build.features.add("tokens")
    scope.build.catalog.makes_cards = True
    kind, to = typed(scope, args["name"], values.KIND), _destination(scope, args["to"])
    made, model, source = provenance(scope, kind, to)
    if to.type == values.SLOT:
        code = invoke("create_in_slot", made, to.code)
    else:
        zone = to.code if to.type == values.ZONE else invoke("zone_of", scope.player(args.node), to.code)
        code = invoke("create", made, zone, 0)
    if any(hides(scope, pile) for pile in to.piles):
        # The model is worked out first, since the new card may take its place.
        code = invoke("made", model, code, source, scope.me or ACTIVE)
    return Value(_moving(code, to).noting(Trait.ACTS, Trait.CREATES), values.CARD, to.piles)


@function("does", "remove(card)", spreads=True)
def remove(scope: Scope, args: Arguments) -> Result:
    """Take a card out of the game altogether, which makes room for another to be created."""
    scope.build.catalog.makes_cards = True
    card = typed(scope, args["card"], values.CARD)
    return _done(_moving(invoke("remove", card.code), card).noting(Trait.REMOVES))


@function("does", "shuffle(zone)")
def shuffle(scope: Scope, args: Arguments) -> Result:
    """Shuffle a zone. Whoever can't see into it loses track of its cards."""
    zone = typed(scope, args["zone"], values.ZONE)
    return _done(_moving(invoke("shuffle", zone.code), zone).noting(Trait.DRAWS_LOTS))


@function("does", "reveal(card, to=players)", spreads=True)
def reveal(scope: Scope, args: Arguments) -> Result:
    """Show a card to everyone, or to one player or several. It stays known until they lose track of it. It
    also shows a secret value, as in `reveal(me.bid)`, until that is next set."""
    viewers = players_mask(scope, args["to"]) if args.get("to") else "EVERYONE"
    name = "reveal_in_order" if scope.in_order else "reveal"
    return _done(invoke(name, typed(scope, args["card"], values.CARD).code, viewers))


@function("does", "trigger(event, *values)")
def trigger(scope: Scope, args: Arguments) -> Result:
    """Announce an event to the abilities that wait for it. With `responses` they go on the stack at the next
    chance; without, they resolve at once, or as their [moment](timing.md#moments) ends."""
    build, events = scope.build, scope.build.ruleset.events
    name = ast.unparse(args["event"])
    if name not in events:
        raise scope.error(args.node, unknown("event", name, events))
    types = typed_parameters(scope, events[name])
    if len(args.rest) != len(types):
        raise scope.error(args.node, f"the event is `{events[name].text}`, so it takes {len(types)} values")
    build.used.add(("event", name))
    given = [
        fitted(scope, x, typed(scope, x, type)).code
        for x, type in zip(args.rest, types.values(), strict=True)
    ]
    given += [snip(0)] * (EVENT_VALUES - len(given))
    announce = written_later(f"event_{build.channel('event', signature(events[name]).name)}")
    return _done(invoke(announce, *given, int(args.node in scope.finals)).noting(Triggers(name)))


@function("does", "activate(card, kind)", spreads=True)
def activate(scope: Scope, args: Arguments) -> Result:
    """Enter a card's usable abilities of one kind, wherever the card is. Gives whether there were any."""
    name, kinds = ast.unparse(args["kind"]), scope.build.ruleset.abilities
    if name not in kinds:
        raise scope.error(args.node, unknown("kind of ability", name, kinds))
    scope.build.used |= {("offer", name), ("activate", name)}
    card = typed(scope, args["card"], values.CARD)
    return _done(invoke("activate_kind", scope.build.channel("kind", name), card.code), values.FLAG)


@function("does", "say(words, card=none)")
def say(scope: Scope, args: Arguments) -> Result:
    """Add a line to the transcript. `{me}`, `{foe}` and `{card}` in it become names."""
    match args["words"]:
        case ast.Constant(value=str() as words) if _fields(words) <= {"me", "foe", "card"}:
            card = typed(scope, args["card"], values.CARD).code if args.get("card") else "0"
            text = scope.literal(scope.build.catalog.text(words))
            me = scope.me or ACTIVE
            foe = neighbours.foe(scope, args.node, me).code if "foe" in _fields(words) else 0
            return _done(invoke("note", "LOG_SAY", card, text, me, foe))
    raise scope.error(
        args.node, "say() takes words in quotes, in which only {me}, {foe} and {card} are filled in"
    )


def _fields(words: str) -> set[str]:
    try:
        parts = list(string.Formatter().parse(words))
    except ValueError:
        return {"{"}
    return {f"{name}{spec}{conversion or ''}" for _, name, spec, conversion in parts if name is not None}


def _plain(name: str, about: str, feature: str = "", resolving: str = "") -> None:
    def compile(scope: Scope, args: Arguments) -> Result:
        scope.build.features.add(feature)
        return _done(snip(resolving).noting(Trait.RESOLVES) if resolving else invoke(name))

    compile.__doc__ = about
    function("does", f"{name}()")(compile)


_plain(
    "check",
    "Apply the checks and endings now. They also apply after each action, step and resolved effect.",
    resolving="check()",
)
_plain(
    "resolve",
    "Apply the checks, then resolve what has been entered or triggered, with windows as usual.",
    resolving="interrupt(0)",
)
_plain(
    "respond",
    "As `resolve()`, and open a response window even if nothing is on the stack.",
    resolving="interrupt(1)",
)
_plain("negate", "Cancel the effect on top of the stack.", "stack")
_plain("end_step", "The step offers nothing more.")
_plain("end_turn", "The step offers nothing more, and the turn's later steps are skipped.")
