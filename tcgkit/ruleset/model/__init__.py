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
from tcgkit.ruleset.model.players import MOST_PLAYERS, PLAYER_COUNT, PLAYERS, SEAT_NAMES, Players, Teams
from tcgkit.ruleset.model.root import FORMAT, Model, codes
from tcgkit.ruleset.model.settings import Param, Ruling, Setting
from tcgkit.ruleset.model.state import Fill, Limits, Variable, Visibility, Zone
from tcgkit.ruleset.model.words import Words

__all__ = [
    "FORMAT",
    "MOST_PLAYERS",
    "PLAYERS",
    "PLAYER_COUNT",
    "SEAT_NAMES",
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
    "Players",
    "Responses",
    "Routine",
    "Ruling",
    "Setting",
    "Stat",
    "StatValue",
    "Step",
    "Teams",
    "Variable",
    "Visibility",
    "Words",
    "Zone",
    "codes",
]
