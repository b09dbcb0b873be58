"""Cards as a sheet's rows or YAML give them, and how they become the model's."""

from collections import Counter

from attrs import Factory, evolve, frozen

from tcgkit.ruleset import cards, spelling
from tcgkit.ruleset.faces import FACE_FIELDS, face_field
from tcgkit.ruleset.limits import MAX_CARDS
from tcgkit.ruleset.model import Card, FaceCell, Model, StatValue
from tcgkit.ruleset.problems import A_SLIP, InputError, Log, Place, Problem, TooManyProblems, listed, nearest
from tcgkit.ruleset.spelling import fold, shorten
from tcgkit.ruleset.yaml import nodes
from tcgkit.ruleset.yaml.nodes import Node
from tcgkit.ruleset.yaml.reader import Reader
from tcgkit.ruleset.yaml.shapes import Sheet


@frozen
class WrittenCard:
    """A card's cells or keys, by field or stat.

    A row also has the places of its empty cells, the faults that were seen in it, and its sheet.
    """

    name: str
    place: Place
    given: dict[str, Node]
    notes: dict[str, str]
    blanks: dict[str, Place] = Factory(dict)
    faults: list[Problem] = Factory(list)
    sheet: Sheet | None = None
    face: dict[str, FaceCell] = Factory(dict)


def inline_cards(node: Node, ruleset: Model, reader: Reader) -> tuple[list[WrittenCard], dict[str, Node]]:
    """The cards under `cards:`, and the names that are to be removed."""
    written, removed = [], {}
    known = [*ruleset.stats, "type", "effect", "text", "about", "notes", *FACE_FIELDS]
    for name, item in nodes.mapping(node, "'cards'").items():
        if reader.removes(item):
            removed[name] = item
            continue
        given: dict[str, Node] = {}
        notes: dict[str, str] = {}
        face: dict[str, FaceCell] = {}
        before = len(reader.log)
        with reader.log.catching(item.place):
            for key, value in nodes.mapping(item, f"the card '{shorten(name)}'").items():
                if key not in ruleset.stats and (field := face_field(key)):
                    text = "" if reader.removes(value) or cards.is_blank(value) else nodes.text(value)
                    face[field] = FaceCell(text=text, place=value.place)
                elif key not in known:
                    reader.log.add(value.place, nodes.unknown_key(key, value, known, f"'{shorten(name)}'"))
                elif key == "notes" and key not in ruleset.stats:
                    notes = {key: value.text} if value.is_scalar else reader.named(value, str, {}, key)
                else:
                    given[key] = Node(None, value.place) if reader.removes(value) else value
        if len(reader.log) > before:
            reader.log.spoiled.add(("cards", spelling.tidy(name)))
        written.append(WrittenCard(spelling.tidy(name), item.place, given, notes, face=face))
    return written, removed


def merge(ruleset: Model, written: list[WrittenCard], removed: dict[str, Node], log: Log) -> dict[str, Card]:
    """The ruleset's cards with one file's added, each on top of any inherited card of its name."""
    merged = dict(ruleset.cards)
    inherited = {fold(name): name for name in merged}
    for name, node in removed.items():
        Reader(log).remove(merged, inherited.pop(fold(name), name), node, "card")
    seen: dict[str, Card] = {}
    repeats: dict[str, Counter[str]] = {}
    advised: set[str] = set()
    for each in written:
        key, own = fold(each.name), Log()
        name = inherited.get(key, each.name)
        card = _build(ruleset, each, ruleset.cards[name] if key in inherited else None, own, log.spoiled)
        if _left_out(each, list(own.problems), log, advised):
            continue
        is_new = own.problems and key not in inherited and "type" not in each.given
        if is_new and (meant := nearest(name, inherited.values(), A_SLIP)):
            log.add(each.place, f"'{shorten(name)}' is a new card here; did you mean '{meant}'?")
        if own.problems or not card.type or ("card_types", card.type) in log.spoiled:
            log.spoiled.add(("cards", name))
        if key not in seen:
            seen[key] = merged[name] = card
        elif evolve(card, notes={}, face={}) == evolve(seen[key], notes={}, face={}):
            repeats.setdefault(each.place.file, Counter())[key] += 1
        elif not each.faults:
            log.add(each.place, f"two different cards are named '{name}'; the other is at {seen[key].place}")
        if len(merged) > MAX_CARDS:
            raise TooManyProblems(
                Problem(each.place, f"there are more than the limit of {MAX_CARDS:,} cards")
            )
    names = {fold(name): name for name in merged} if repeats else {}
    for file, extra in repeats.items():
        which = listed(f"'{names[key]}' ({count + 1} times)" for key, count in extra.items())
        advice = "for copies, add a column and use `start: {each: it.copies > 0, count: it.copies}`"
        log.warn(Place(file), f"a card that is written again is still one card: {which}; {advice}")
    return merged


def _left_out(card: WrittenCard, problems: list[Problem], log: Log, advised: set[str]) -> bool:
    """Report a card's problems, and say whether it is no card at all. Each sheet is `advised` once."""
    sheet = card.sheet if all(problem.place.cell for problem in problems) else None
    if sheet and problems and sheet.unfinished == "skip":
        log.warn(problems[0].place, f"this row is left out as unfinished: {problems[0].cause}")
        return True
    for problem in problems:
        advice = ""
        if sheet and sheet.file not in advised and not problem.cause.endswith("?"):
            advised.add(sheet.file)
            advice = f" (to leave such rows out: `sheets: {{file: {sheet.file}, unfinished: skip}}`)"
        log.add(problem.place, problem.cause + advice)
    return card.sheet is not None and not card.name


def _build(
    ruleset: Model, written: WrittenCard, base: Card | None, log: Log, spoiled: set[tuple[str, str]]
) -> Card:
    """`log` is for this card alone, and `spoiled` is what has been reported of the whole ruleset."""
    card = evolve(base or Card(type=""), place=written.place)
    for fault in written.faults:
        log.add(fault.place, fault.cause)
    if written.faults:
        return card
    given, reported = dict(written.given), ("cards", written.name) in spoiled
    for key in ("type", "effect", "text", "about"):
        if key in given and key not in ruleset.stats:
            node = given.pop(key)
            with log.catching(node.place):
                card = _with_field(ruleset, card, key, node)
    if not card.type and len(ruleset.card_types) == 1:
        card = evolve(card, type=next(iter(ruleset.card_types)))
    if not card.type and not log.problems and not reported:
        kinds = ", ".join(ruleset.card_types) or "declare one under `card_types:`"
        log.add(
            written.blanks.get("type", written.place), f"'{shorten(written.name)}' needs a type ({kinds})"
        )
    if card.type in ruleset.card_types and ("card_types", card.type) not in spoiled:
        card = evolve(card, stats=_stats(ruleset, card, evolve(written, given=given), log, reported))
    return evolve(card, notes=card.notes | written.notes, face=card.face | written.face)


def _with_field(ruleset: Model, card: Card, key: str, node: Node) -> Card:
    if key == "effect":
        return evolve(card, effect=cards.effect(node))
    text = "" if cards.is_blank(node) else nodes.text(node)
    if key == "type":
        return evolve(card, type=text and spelling.match("card type", text, ruleset.card_types))
    return evolve(card, text=text) if key == "text" else evolve(card, about=text)


def _stats(
    ruleset: Model, card: Card, written: WrittenCard, log: Log, reported: bool
) -> dict[str, StatValue]:
    kind = ruleset.card_types[card.type]
    allowed = (*kind.stats, *kind.optional)
    for stat, node in written.given.items():
        if stat not in allowed and not cards.is_blank(node):
            log.add(node.place, cards.lacks(written.name, card.type, stat))
    stats: dict[str, StatValue] = {}
    for stat in allowed:
        cell = written.given.get(stat)
        if cell and not cards.is_blank(cell):
            try:
                stats[stat] = cards.stat_value(ruleset, stat, cell)
            except InputError as error:
                log.add(cell.place, f"{stat} of '{shorten(written.name)}': {error.problems[0].cause}")
        elif not cell and stat in card.stats:
            stats[stat] = card.stats[stat]
        elif stat in kind.stats:
            if (empty := cards.empty_value(ruleset, stat)) is not None:
                stats[stat] = empty
            elif written.sheet and not cell and stat not in written.blanks:
                cause = f"the sheet has no column '{stat}', which a {card.type} needs"
                log.add(Place(written.place.file), f"{cause}; name it with `columns: {{{stat}: ...}}`")
            elif not reported:
                place = cell.place if cell else written.blanks.get(stat, written.place)
                log.add(place, cards.needs(written.name, card.type, stat))
    return stats
