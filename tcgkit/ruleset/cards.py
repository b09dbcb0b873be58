"""What a cell or a value means for a card, and which card a name means."""

import re
from functools import cached_property

from tcgkit.ruleset import spelling
from tcgkit.ruleset.effects import STRAIGHT_QUOTES
from tcgkit.ruleset.model import Code, Model, StatValue
from tcgkit.ruleset.problems import InputError, mistake, unknown
from tcgkit.ruleset.spelling import BLANKS, fold, shorten
from tcgkit.ruleset.yaml import nodes
from tcgkit.ruleset.yaml.nodes import Node

FIELDS = ("name", "type", "effect", "text")
PLAIN_TYPES = ("number", "flag", "text", "pattern")

_SEPARATORS = re.compile(r"[,/;|\n、，；／]")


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


def effect(node: Node) -> Code | None:
    """A card's effect, with straight quotes. It is None for a blank, and empty for the word `none`."""
    if is_blank(node):
        return None
    code = nodes.code(node)
    if fold(code.text) == "none":
        return Code("", code.place)
    return Code(code.text.translate(STRAIGHT_QUOTES), code.place)


def needs(name: str, kind: str, stat: str) -> str:
    """The cause for a card without a stat that its type must have."""
    return f"'{shorten(name)}' has no {stat}, which a {kind} needs"


def lacks(name: str, kind: str, stat: str) -> str:
    """The cause for a card with a stat that its type doesn't have."""
    return f"'{shorten(name)}' is a {kind}, which has no {stat}; clear it, or list it in `optional:`"


class CardIndex:
    """Finds cards by name in any case, or by slug. `Hawk+` is never `Hawk`."""

    def __init__(self, ruleset: Model) -> None:
        self.names = ruleset.cards
        self.folded = {fold(name): name for name in ruleset.cards}

    @cached_property
    def slugs(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in self.names:
            found.setdefault(spelling.slug(name), []).append(name)
        return found

    @cached_property
    def words(self) -> set[str]:
        """Every word of every name."""
        return {each for name in self.names for each in re.findall(r"\w+", name)}

    def exact(self, written: str) -> str | None:
        """The card of this name, in any case."""
        return self.folded.get(fold(written))

    def alike(self, written: str) -> str | None:
        """The only card whose name this is, with punctuation left out but not added: `Stop!` isn't `Stop`."""
        found = self.slugs.get(spelling.slug(written), [])
        marks = set(re.findall(r"[^\w ',./:-]", fold(written)))
        return found[0] if len(found) == 1 and marks <= set(fold(found[0])) else None

    def unknown(self, written: str) -> InputError:
        """The error for a name that no card has."""
        return mistake(unknown("card", shorten(written), self.names))

    def find(self, written: str) -> str:
        """The card that is meant, or an error with the nearest name."""
        if name := self.exact(written) or self.alike(written):
            return name
        raise self.unknown(written)

    def typed(self, name: str) -> str:
        """The easiest way to type a card's name that finds no other card: its slug, if that will do."""
        slug = spelling.slug(name)
        return slug if (self.exact(slug) or self.alike(slug)) == name else name
