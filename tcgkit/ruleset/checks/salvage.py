"""The sound part of a ruleset with mistakes, so that its effects can be checked in the same run."""

import re
from typing import Any

from attrs import evolve, frozen

from tcgkit.ruleset.checks.rules import DECLARING, check
from tcgkit.ruleset.model import Card, Code, Limits, Step, codes
from tcgkit.ruleset.problems import Log, Place
from tcgkit.ruleset.ruleset import Ruleset
from tcgkit.ruleset.yaml import shapes

# Effects use what the entries of these sections hold, and never mention the entries.
_UNNAMED = ("enums", "card_types")
# No effect refers to an entry of these.
_LEAVES = ("actions", "checks", "endings", "metrics")
_QUOTE = "[\"']"


@frozen
class Salvage:
    """`doubtful` are the lines of code in which an error may only follow from one that is already noted."""

    ruleset: Ruleset
    doubtful: frozenset[Place]


def salvage(ruleset: Ruleset, log: Log) -> Salvage | None:
    """A checked ruleset with this one's effects, or None if its mistakes leave too little to go by."""
    if any(_is_fundamental(section, name) for section, name in log.spoiled):
        return None
    again = Log()
    sound = check(_pruned(ruleset, log), again, legality=False)
    if again.problems:
        return None
    doubtful = (
        code.place.below(line)
        for code in _doubtful(ruleset, log)
        for line in range(code.text.count("\n") + 1)
    )
    return Salvage(sound, frozenset(doubtful))


def _is_fundamental(section: str, name: str) -> bool:
    if name:
        return section in _UNNAMED
    misspelt = section not in (*shapes.keys(Ruleset), *shapes.FILE_KEYS)
    return misspelt or section in (*DECLARING, "setup", "turn")


def _doubtful(ruleset: Ruleset, log: Log) -> list[Code]:
    """The code of spoiled declarations, and any that mentions one, or a card that may be missing."""
    spoiled = [(section, name) for section, name in log.spoiled if section in DECLARING]
    found = [code for section, name in spoiled for code in codes(getattr(ruleset, section).get(name))]
    signs = [rf"\b{re.escape(name)}\b" for section, name in spoiled if section not in _LEAVES]
    signs += [_QUOTE] * (("sheets", "") in log.spoiled)
    mention = re.compile("|".join(signs), re.IGNORECASE)
    return found + [code for code in codes(ruleset) if signs and mention.search(code.text)]


def _pruned(ruleset: Ruleset, log: Log) -> Ruleset:
    """Without what effects don't need: decks, starting cards, printed values and spoiled leaves."""
    leaves: dict[str, Any] = {
        section: {k: v for k, v in getattr(ruleset, section).items() if (section, k) not in log.spoiled}
        for section in _LEAVES
    }
    offers = {*leaves["actions"], *ruleset.abilities}

    def step(each: Step) -> Step:
        return evolve(each, offer=tuple(name for name in each.offer if name in offers))

    def card(each: Card) -> Card:
        # A card of no known type keeps only its name, for the effects that quote it.
        known = each.type in ruleset.card_types
        return evolve(each, stats={}) if known else Card(type=next(iter(ruleset.card_types), ""))

    return evolve(
        ruleset,
        **leaves,
        setup=tuple(map(step, ruleset.setup)),
        turn=tuple(map(step, ruleset.turn)),
        zones={name: evolve(each, start=(), fill=None) for name, each in ruleset.zones.items()},
        card_types={name: evolve(each, stats=()) for name, each in ruleset.card_types.items()},
        cards={name: card(each) for name, each in ruleset.cards.items()},
        formats={},
        decks={},
        default_decks=(),
        limits=Limits(),
        tolerances={},
    )
