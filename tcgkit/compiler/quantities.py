"""Writes the functions that read any quantity by its number, and that set and reset state."""

from collections.abc import Iterator

from attrs import frozen

from tcgkit.compiler import attributes, values
from tcgkit.compiler.build import Build
from tcgkit.compiler.catalog import Quantity
from tcgkit.compiler.declarations import holder_scope, variables
from tcgkit.compiler.expressions import formula
from tcgkit.compiler.facts import Aspect, Reads, Role, Rule
from tcgkit.compiler.holders import each_holder
from tcgkit.compiler.optimise.watchers import unmoved
from tcgkit.compiler.secrecy import numbers
from tcgkit.compiler.snippets import EMPTY, ME, Piece, Snippet, invoke, join, snip, written_later
from tcgkit.compiler.stats import IS_HOLDER, write_stats
from tcgkit.compiler.values import Block
from tcgkit.ruleset import syntax

_ZERO = snip(0)
_WINNER = values.Value(
    snip("(S[WINNERS] * at_most_one(S[WINNERS]))").noting(Reads(Aspect.WINNER)), values.PLAYER
)
_STATE_ROLES: dict[str, Role] = {"card": "card state", "player": "player state", "game": "game state"}


@frozen
class Formulas:
    """Code for one quantity, in terms of its holder `v0`."""

    start: Snippet = _ZERO
    least: Snippet = EMPTY
    most: Snippet = EMPTY
    each_turn: bool = False
    quiet: bool = False


def compile_formulas(build: Build) -> dict[int, Formulas]:
    """Check the declared expressions, and add the metrics and the payoff to the quantities."""
    rules, quantities, found = build.ruleset, build.catalog.quantities, {}
    for index, each in enumerate(quantities):
        scope = holder_scope(build, each.holder, rules.place)
        if each.role == "state":
            variable = variables(rules)[each.holder][each.name]
            least, most = (formula(scope, x) if x else EMPTY for x in (variable.min, variable.max))
            start = formula(scope, variable.start, each.type) if variable.start else _ZERO
            found[index] = Formulas(start, least, most, variable.reset == "turn", variable.quiet)
            build.credit(Rule(_STATE_ROLES[each.holder], each.name), start, least, most)
            if each.visible != "all":
                numbers.check_secret(build, each, variable.place, least, most)
            else:
                numbers.check_open(build, each.name, join("", (start, least, most)), variable.place)
            if variable.reset == "turn":
                build.features.add("turn_resets")
        elif each.holder == "player":
            # As `me`, the holder is told from their opponent when it is worked out what the stat depends on.
            mine = scope.but(me=ME).naming(it=values.Value(ME, values.PLAYER))
            found[index] = Formulas(formula(mine, rules.player_stats[each.name]))
            numbers.check_open(build, each.name, found[index].start, rules.player_stats[each.name].place)
            build.credit(Rule("player stat", each.name), found[index].start)
    figures = [
        (Quantity("player", "metric", name, values.NUMBER), x.value) for name, x in rules.metrics.items()
    ]
    if rules.payoff:
        figures.append((Quantity("player", "payoff", "payoff", values.NUMBER), rules.payoff))
    for quantity, code in figures:
        scope = holder_scope(build, "player", code.place)
        if build.seats.has_teams and "winner" in syntax.names(code):
            build.log.add(
                code.place, "a team wins together, so there is no one `winner`; use `me in winners`"
            )
        found[len(quantities)] = Formulas(formula(scope.naming(winner=_WINNER), code))
        role: Role = "metric" if quantity.role == "metric" else "section"
        build.credit(Rule(role, quantity.name), found[len(quantities)].start)
        quantities.append(quantity)
    return found


def write_quantities(build: Build, formulas: dict[int, Formulas]) -> None:
    """Runs last, when it is known which stats anything modifies."""
    write_stats(build, {index: each.start for index, each in formulas.items()})
    read, write = Block(), Block()
    with read.under("match quantity"), write.under("match quantity"):
        for index, each in enumerate(build.catalog.quantities):
            if each.role == "state":
                _setter(build, index, each, formulas[index])
                with write.under(f"case {index}"):
                    write.add(f"set_{index}(thing, value)")
            with read.under(f"case {index}"):
                read.write("return {}", attributes.current(index, each, "thing"))
    build.define("read_quantity", ["quantity", "thing"], [*read.lines, "return 0"])
    build.define("read", ["quantity", "thing"], ["R[WORK] = 0", "return read_quantity(quantity, thing)"])
    build.define("write", ["quantity", "thing", "value"], write)
    build.define("turn_face_down", ["v0"], [f"set_{build.catalog.quantity('card', 'face_down')}(v0, 1)"])
    numbers.write_redraw(build, {index: (each.least, each.most) for index, each in formulas.items()})
    _resets(build, formulas)


def _setter(build: Build, index: int, quantity: Quantity, formulas: Formulas) -> None:
    out, cell = Block(), attributes.current(index, quantity, "v0")
    with out.under(f"if {IS_HOLDER[quantity.holder]}"):
        if formulas.most:
            out.write("value = min(value, {})", formulas.most)
        if formulas.least:
            out.write("value = max(value, {})", formulas.least)
        out.add(snip("change = value - {}", cell), snip("{} = value", cell))
        if index in build.last_known and not quantity.keep:
            out.add(f"S[LAST_{index} + v0] = value")
        if index in build.tallied:
            out.add(f"S[TALLY_{index} + S[ZONE + v0]] += change")
        out.add(f"S[FRESH] &= {unmoved(index, quantity)} if change else -1")
        if (quantity.holder, quantity.name) == ("card", "face_down"):
            out.add("if change and not value:", "    reveal(v0, ZONE_VIEWERS[S[ZONE + v0]])")
        shown = "face(value) * (followers(value) == EVERYONE)" if quantity.type in values.THINGS else "0"
        if quantity.visible != "all":
            out.add(numbers.hiding(index, quantity, "v0"))
            shown = f"S[SEEN_{index} + v0]"
        if not formulas.quiet:
            with out.under("if is_logging()"):
                out.add("if change:", f"    log(LOG_SET, v0, {index}, value, {shown})")
    build.define(f"set_{index}", ["v0", "value"], out)


def _set(index: int, holder: Piece, value: Piece) -> Snippet:
    return invoke(written_later(f"set_{index}"), holder, value)


def restart(index: int, quantity: Quantity, start: Snippet) -> Iterator[Piece]:
    """Give the holder `v0` a value's start. A secret that starts as the rules say is no secret yet."""
    yield _set(index, "v0", start)
    if quantity.visible != "all" and start.facts.are_fixed():
        yield f"S[SEEN_{index} + v0] = EVERYONE"


def _state(
    build: Build, formulas: dict[int, Formulas], holder: str
) -> Iterator[tuple[int, Quantity, Formulas]]:
    for index, each in enumerate(build.catalog.quantities):
        if each.role == "state" and each.holder == holder:
            yield index, each, formulas[index]


def _resets(build: Build, formulas: dict[int, Formulas]) -> None:
    card, turn = Block(), Block()
    card.add(
        *(
            f"S[BONUS_{x} + v0] = 0"
            for x in sorted(build.boosted)
            if build.catalog.quantities[x].holder == "card"
        )
    )
    for index, quantity, each in _state(build, formulas, "card"):
        if index in build.tallied:
            card.add(f"S[TALLY_{index} + S[ZONE + v0]] -= S[STATE_{index} + v0]")
        if not quantity.keep:
            card.write("S[STATE_{} + v0] = {}", index, each.start)
        if each.each_turn and quantity.of_identity and each.start.facts.are_fixed():
            with turn.under("if recalling()"):
                turn.add(invoke("recall_reset", build.catalog.kept_column(index), each.start))
        if each.each_turn and each.start == _ZERO:
            turn.add(
                f"fill(STATE_{index}, THINGS, 0)",
                *[f"fill(TALLY_{index}, ZONE_COUNT, 0)"] * (index in build.tallied),
                f"S[FRESH] &= UNMOVED_BY_{index}",
            )
        elif each.each_turn:
            with each_holder(turn, "card"):
                turn.add(_set(index, "v0", each.start))
    for holder in ("player", "game"):
        for index, quantity, each in _state(build, formulas, holder):
            if each.each_turn:
                with each_holder(turn, quantity.holder):
                    turn.add(*restart(index, quantity, each.start))
    build.define("reset_card", ["v0"], card)
    build.define("reset_turn", [], turn)
