"""Numbers everything that a ruleset declares, and checks that no two things share a name."""

import ast
import contextlib
from collections.abc import Iterable, Mapping

from attrs import evolve

from tcgkit.compiler import attributes, names, routines, values
from tcgkit.compiler.alterations import SILENCED, find_alterations
from tcgkit.compiler.build import Build
from tcgkit.compiler.builtins import RESERVED
from tcgkit.compiler.builtins.commands import EVENT_VALUES
from tcgkit.compiler.catalog import Counter, Holder, Prompt, Quantity
from tcgkit.compiler.expressions import value
from tcgkit.compiler.runtime import cells
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.snippets import ACTIVE, snip
from tcgkit.compiler.values import Value
from tcgkit.ruleset import Ruleset
from tcgkit.ruleset.model import Code, Variable
from tcgkit.ruleset.problems import InputError, Place, unknown
from tcgkit.ruleset.syntax import parse_expression

MOST_ZONES = 30
MOST_IN_A_SET = 30
HEADINGS = ("on", "while", "instead")

Sections = Mapping[str, Mapping[str, object]]


def declare(ruleset: Ruleset) -> Build:
    face_down = Variable(start=Code("False"), about="Set by `move`; turning it off shows the card.")
    define = {name: x for name, x in ruleset.define.items() if name != "foe" or ruleset.player_count != 2}
    build = Build(evolve(ruleset, card_state={"face_down": face_down, **ruleset.card_state}, define=define))
    build.alterations = find_alterations(ruleset)
    catalog = build.catalog
    catalog.seats = ruleset.player_count
    catalog.zones = list(ruleset.zones)
    catalog.kinds = list(ruleset.cards)
    catalog.endings = list(ruleset.endings)
    catalog.prompts = [Prompt("pass", "pass"), Prompt("mark", "step"), Prompt("response", "response")]
    build.kind_numbers = {name: number for number, name in enumerate(ruleset.cards, cells.FIRST_KIND)}
    catalog.enums = {name: list(options) for name, options in ruleset.enums.items()}
    for name, ruling in ruleset.rulings.items():
        if isinstance(ruling.default, str):
            catalog.enums[name] = [str(option) for option in ruling.options]
    catalog.enums[values.CARD_TYPE] = list(ruleset.card_types)
    catalog.enums[values.STEP] = [step.step for step in (*ruleset.setup, *ruleset.turn)]
    catalog.enums[values.PATTERN] = list(ruleset.patterns)
    for name in ruleset.abilities:
        build.channel("kind", name)
        build.counter(Counter("ability kind", name))
    _check_names(build)
    _declare_quantities(build)
    for name, written in ruleset.events.items():
        build.channel("event", name)
        with build.log.catching(written.place):
            if len(routines.typed_parameters(Scope(build, written.place), written)) > EVENT_VALUES:
                build.log.add(
                    written.place, f"an event has at most {EVENT_VALUES} values; keep the rest in game_state"
                )
    if len(ruleset.zones) > MOST_ZONES:
        build.log.add(
            ruleset.place,
            f"a game has at most {MOST_ZONES} zones; join some, with card state to tell them apart",
        )
    return build


def variables(ruleset: Ruleset) -> dict[Holder, dict[str, Variable]]:
    return {"card": ruleset.card_state, "player": ruleset.player_state, "game": ruleset.game_state}


def holder_scope(build: Build, holder: Holder, place: Place) -> Scope:
    """Where `it` is the card or the player that a value belongs to, and `v0` holds it."""
    scope = Scope(build, place)
    thing = scope.local()
    if holder == "game":
        return scope
    me = thing if holder == "player" else snip("(controller({}) or {})", thing, ACTIVE)
    return scope.but(me=me).naming(it=Value(thing, holder))


def _declare_quantities(build: Build) -> None:
    ruleset, quantities = build.ruleset, build.catalog.quantities
    for name, stat in ruleset.stats.items():
        quantities.append(Quantity("card", "stat", name, values.SET_OF * stat.many + stat.type))
        if stat.many and len(ruleset.enums.get(stat.type, ())) > MOST_IN_A_SET:
            build.log.add(
                stat.place,
                f"a stat with many values can choose among at most {MOST_IN_A_SET}; split its enum",
            )
    keywords = [*ruleset.keywords, *[SILENCED] * build.alterations.silences]
    quantities += [Quantity("card", "keyword", name, values.NUMBER) for name in keywords]
    quantities += [Quantity("card", "mark", name, values.FLAG) for name in ruleset.abilities]
    build.plain_stats = {index for index, each in enumerate(quantities) if build.alterations.is_plain(each)}
    quantities += [Quantity("player", "stat", name, values.NUMBER) for name in ruleset.player_stats]
    for holder, declared in variables(ruleset).items():
        for name, variable in declared.items():
            type = _type_of(holder_scope(build, holder, variable.place), variable)
            varies = _start_varies(build, variable)
            keep, of_identity = (holder == "card" and x for x in (variable.keep, variable.keep or varies))
            quantities.append(Quantity(holder, "state", name, type, keep, of_identity, variable.visible))


def _start_varies(build: Build, variable: Variable) -> bool:
    """Whether a start is a formula, which may depend on the card, rather than one plain value."""
    with contextlib.suppress(InputError):  # It is reported when the start is compiled.
        match parse_expression(variable.start or Code("0")):
            case ast.Constant() | ast.UnaryOp(ast.USub(), ast.Constant()):
                return False
            case ast.Name(name):
                return name == "it" or name in build.ruleset.define
    return True


def _type_of(scope: Scope, variable: Variable) -> str:
    log, known = scope.build.log, routines.known_types(scope)
    if variable.type:
        if variable.type not in known:
            log.add(variable.place, unknown("type", variable.type, known))
        return variable.type
    if variable.start:
        with log.catching(variable.start.place):
            type = value(scope.but(place=variable.start.place), parse_expression(variable.start)).type
            if type != values.NONE:
                return type
            log.add(variable.start.place, "say what this holds, as in `{type: card}`")
    return values.NUMBER


def _check_names(build: Build) -> None:
    rules = build.ruleset
    enums = dict.fromkeys(rules.enums, rules)
    bare: Sections = {
        "parameter": rules.params,
        "ruling": rules.rulings,
        "zone": rules.zones,
        "definition": rules.define,
    }
    defined = {name: each for name, each in rules.define.items() if name != "foe"}
    _distinct(build, names.NAMES, {**bare, "definition": defined, "enum": enums})
    _distinct(build, sorted(RESERVED), {"definition": rules.define, "verb": rules.verbs})
    types = (*values.PLAIN_TYPES, values.PATTERN, values.CARD_TYPE)
    _distinct(build, types, {"enum": enums, "ruling": rules.rulings})
    _distinct(build, HEADINGS, {"kind of ability": rules.abilities, "action": rules.actions})
    of_cards: Sections = {"stat": rules.stats, "keyword": rules.keywords, "kind of ability": rules.abilities}
    built_in = [*attributes.ATTRIBUTES[values.CARD], *[SILENCED] * build.alterations.silences]
    _distinct(build, built_in, {**of_cards, "card state": rules.card_state})
    of_players: Sections = {
        "zone": rules.zones,
        "player stat": rules.player_stats,
        "player state": rules.player_state,
    }
    _distinct(build, ["foe"], of_players)


def _distinct(build: Build, built_in: Iterable[str], sections: Sections) -> None:
    taken = dict.fromkeys(built_in, "part of the language")
    for what, section in sections.items():
        for name, part in section.items():
            if name in taken:
                place = getattr(part, "place", build.ruleset.place)
                build.log.add(
                    place, f"the {what} '{name}' needs another name: that one is already {taken[name]}"
                )
            taken[name] = f"a {what}"
