"""A ruleset as frozen data. Attribute names are the keys of `rules.yaml`.

Sections that YAML writes as a mapping by name are dicts here, in the file's order. Expressions and effects
stay text (`Code`); the compiler checks them.
"""

from tcgkit.ruleset.model.cards import AbilityKind, Card, CardType, FaceCell, Keyword, Stat, StatValue
from tcgkit.ruleset.model.decks import (
    CopyLimit,
    Deck,
    DeckSection,
    Draw,
    Entry,
    Format,
    Loadout,
    Packs,
    PackSlot,
)
from tcgkit.ruleset.model.flow import Action, Check, Ending, Metric, Responses, Routine, Step
from tcgkit.ruleset.model.parts import Code, Part
from tcgkit.ruleset.model.root import FORMAT, Model, codes
from tcgkit.ruleset.model.settings import Param, Ruling, Setting
from tcgkit.ruleset.model.state import Fill, Limits, Variable, Zone

__all__ = [
    "FORMAT",
    "AbilityKind",
    "Action",
    "Card",
    "CardType",
    "Check",
    "Code",
    "CopyLimit",
    "Deck",
    "DeckSection",
    "Draw",
    "Ending",
    "Entry",
    "FaceCell",
    "Fill",
    "Format",
    "Keyword",
    "Limits",
    "Loadout",
    "Metric",
    "Model",
    "PackSlot",
    "Packs",
    "Param",
    "Part",
    "Responses",
    "Routine",
    "Ruling",
    "Setting",
    "Stat",
    "StatValue",
    "Step",
    "Variable",
    "Zone",
    "codes",
]
