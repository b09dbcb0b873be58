"""Cards from a sheet's rows or from YAML, with each stat read as its declared type."""

import re

from attrs import evolve, frozen

from tcgkit.ruleset import spelling
from tcgkit.ruleset.effects import STRAIGHT_QUOTES
from tcgkit.ruleset.limits import MAX_CARDS
from tcgkit.ruleset.model import Card, Code, Model, StatValue
from tcgkit.ruleset.problems import InputError, Log, Place, Problem, TooManyProblems, mistake, unknown
from tcgkit.ruleset.spelling import BLANKS, fold, shorten
from tcgkit.ruleset.yaml import nodes
from tcgkit.ruleset.yaml.nodes import Node
from tcgkit.ruleset.yaml.reader import Reader

FIELDS = ("name", "type", "effect", "text")
PLAIN_TYPES = ("number", "flag", "text", "pattern")

_SEPARATORS = re.compile(r"[,/;|\n、，；／]")


@frozen
class WrittenCard:
    """A card as written: its cells or keys by field or stat.

    `blanks` are the places of a row's empty cells.
    """

    name: str
    place: Place
    given: dict[str, Node]
    notes: dict[str, str]
    blanks: dict[str, Place] | None = None


def is_blank(node: Node) -> bool:
    """Whether a cell or value says that there is nothing here."""
    return node.is_scalar and (node.value is None or node.text.strip() in BLANKS)


def stat_value(ruleset: Model, stat: str, node: Node) -> StatValue:
    """What a cell, a YAML value or a setting gives for a stat."""
    declared = ruleset.stats[stat]
    if declared.many:
        parts = [part for item in nodes.items(node) for part in _SEPARATORS.split(nodes.text(item, "a name"))]
        names = [part.strip() for part in parts if part.strip() not in BLANKS]
        return tuple(dict.fromkeys(_choice(ruleset, declared.type, name) for name in names))
    written = nodes.text(node, "one value")
    if declared.type == "number":
        return spelling.whole_number(str(node.value) if type(node.value) is int else written)
    if declared.type == "flag":
        return spelling.flag(written)
    if declared.type == "text":
        return spelling.tidy(written)
    return _choice(ruleset, declared.type, written)


def _choice(ruleset: Model, kind: str, written: str) -> str:
    if kind == "pattern":
        return spelling.match("pattern", written, ruleset.patterns)
    # A stat of an unknown type is reported once, where it is declared.
    return spelling.match(kind, written, ruleset.enums[kind]) if ruleset.enums.get(kind) else written


def empty_value(ruleset: Model, stat: str) -> StatValue | None:
    """What a blank means in a stat that a card must have: no values, false, or nothing that will do."""
    declared = ruleset.stats[stat]
    return () if declared.many else False if declared.type == "flag" else None


def inline_drafts(node: Node, ruleset: Model, reader: Reader) -> tuple[list[WrittenCard], dict[str, Node]]:
    """The cards under `cards:`, and the names that are to be removed."""
    drafts, removed = [], {}
    known = [*ruleset.stats, "type", "effect", "text", "about", "notes"]
    for name, item in nodes.mapping(node, "'cards'").items():
        if reader.removes(item):
            removed[name] = item
            continue
        given: dict[str, Node] = {}
        notes: dict[str, str] = {}
        before = len(reader.log)
        with reader.log.catching(item.place):
            for key, value in nodes.mapping(item, f"the card '{shorten(name)}'").items():
                if key not in known:
                    reader.log.add(value.place, nodes.unknown_key(key, value, known, f"'{shorten(name)}'"))
                elif key == "notes" and key not in ruleset.stats:
                    notes = {key: value.text} if value.is_scalar else reader.named(value, str, {}, key)
                else:
                    given[key] = Node(None, value.place) if reader.removes(value) else value
        if len(reader.log) > before:
            reader.log.spoiled.add(("cards", spelling.tidy(name)))
        drafts.append(WrittenCard(spelling.tidy(name), item.place, given, notes))
    return drafts, removed


def merge(ruleset: Model, drafts: list[WrittenCard], removed: dict[str, Node], log: Log) -> dict[str, Card]:
    """The ruleset's cards with one file's drafts added, each on top of any inherited card of its name."""
    cards = dict(ruleset.cards)
    inherited = {fold(name): name for name in cards}
    for name, node in removed.items():
        Reader(log).remove(cards, inherited.pop(fold(name), name), node, "card")
    seen: dict[str, tuple[WrittenCard, Card]] = {}
    for draft in drafts:
        key = fold(draft.name)
        name = inherited.get(key, draft.name)
        card = _build(ruleset, draft, ruleset.cards[name] if key in inherited else None, log)
        if key not in seen:
            seen[key] = (draft, card)
            cards[name] = card
        elif evolve(card, notes={}) != evolve(seen[key][1], notes={}):
            log.add(
                draft.place, f"two different cards are named '{name}'; the other is at {seen[key][0].place}"
            )
        if len(cards) > MAX_CARDS:
            raise TooManyProblems(
                Problem(draft.place, f"there are more than the limit of {MAX_CARDS:,} cards")
            )
    return cards


def _build(ruleset: Model, draft: WrittenCard, base: Card | None, log: Log) -> Card:
    card = evolve(base or Card(type=""), place=draft.place)
    given = dict(draft.given)
    before = len(log)
    for key in ("type", "effect", "text", "about"):
        if key in given and key not in ruleset.stats:
            node = given.pop(key)
            with log.catching(node.place):
                card = _with_field(ruleset, card, key, node)
    if not card.type and len(ruleset.card_types) == 1:
        card = evolve(card, type=next(iter(ruleset.card_types)))
    if not card.type and len(log) == before and ("cards", draft.name) not in log.spoiled:
        kinds = ", ".join(ruleset.card_types) or "declare one under `card_types:`"
        log.add(
            (draft.blanks or {}).get("type", draft.place), f"'{shorten(draft.name)}' needs a type ({kinds})"
        )
    if card.type in ruleset.card_types and ("card_types", card.type) not in log.spoiled:
        card = evolve(card, stats=_stats(ruleset, card, draft, given, log))
    if len(log) > before or not card.type or ("card_types", card.type) in log.spoiled:
        log.spoiled.add(("cards", draft.name))
    return evolve(card, notes=card.notes | draft.notes)


def _with_field(ruleset: Model, card: Card, key: str, node: Node) -> Card:
    if key == "effect":
        return evolve(card, effect=effect(node))
    written = "" if is_blank(node) else nodes.text(node)
    if key == "type":
        return evolve(card, type=written and spelling.match("card type", written, ruleset.card_types))
    return evolve(card, text=written) if key == "text" else evolve(card, about=written)


def effect(node: Node) -> Code | None:
    """A card's effect, with straight quotes. It is None for a blank, and empty for the word `none`."""
    if is_blank(node):
        return None
    code = nodes.code(node)
    if fold(code.text) == "none":
        return Code("", code.place)
    return Code(code.text.translate(STRAIGHT_QUOTES), code.place)


def _stats(
    ruleset: Model, card: Card, draft: WrittenCard, given: dict[str, Node], log: Log
) -> dict[str, StatValue]:
    kind = ruleset.card_types[card.type]
    allowed = (*kind.stats, *kind.optional)
    for stat, node in given.items():
        if stat not in allowed and not is_blank(node):
            log.add(node.place, lacks(draft.name, card.type, stat))
    stats: dict[str, StatValue] = {}
    for stat in allowed:
        written = given.get(stat)
        if written and not is_blank(written):
            try:
                stats[stat] = stat_value(ruleset, stat, written)
            except InputError as error:
                cause = error.problems[0].cause
                log.add(written.place, f"{stat} of '{shorten(draft.name)}': {cause}")
        elif not written and stat in card.stats:
            stats[stat] = card.stats[stat]
        elif stat in kind.stats:
            if (empty := empty_value(ruleset, stat)) is not None:
                stats[stat] = empty
            elif draft.blanks is not None and not written and stat not in draft.blanks:
                cause = f"the sheet has no column '{stat}', which a {card.type} needs (see `columns:`)"
                log.add(Place(draft.place.file), cause)
                log.spoiled.add(("cards", draft.name))
            elif ("cards", draft.name) not in log.spoiled:
                place = written.place if written else (draft.blanks or {}).get(stat, draft.place)
                log.add(place, needs(draft.name, card.type, stat))
    return stats


def needs(name: str, kind: str, stat: str) -> str:
    """The cause for a card without a stat that its type must have."""
    return f"'{shorten(name)}' has no {stat}, which a {kind} needs"


def lacks(name: str, kind: str, stat: str) -> str:
    """The cause for a card with a stat that its type doesn't have."""
    return f"'{shorten(name)}' is a {kind}, which has no {stat}; clear it, or list it in `optional:`"


class CardIndex:
    """Finds cards by name in any case, or by slug."""

    def __init__(self, ruleset: Model) -> None:
        self.names = ruleset.cards
        self.folded = {fold(name): name for name in ruleset.cards}
        self.slugs: dict[str, list[str]] | None = None

    def exact(self, written: str) -> str | None:
        """The card of this name, in any case."""
        return self.folded.get(fold(written))

    def find(self, written: str) -> str:
        """The card that is meant, or an error with the nearest name."""
        if name := self.exact(written):
            return name
        if self.slugs is None:
            self.slugs = {}
            for name in self.names:
                self.slugs.setdefault(spelling.slug(name), []).append(name)
        if len(alike := self.slugs.get(spelling.slug(written), [])) == 1:
            return alike[0]
        raise mistake(unknown("card", shorten(written), self.names))
