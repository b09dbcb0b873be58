"""A designer's files, read into a checked and frozen model."""

from tcgkit.ruleset.changes import differences
from tcgkit.ruleset.decks.loadouts import (
    allowed_cards,
    deck_loadout,
    deck_problems,
    decklist_text,
    default_loadouts,
    for_each_seat,
    largest_loadout,
    largest_start,
    loadout,
    loadout_names,
    read_decklist,
)
from tcgkit.ruleset.loader import load, overlay
from tcgkit.ruleset.model import MOST_PLAYERS, SEAT_NAMES, Loadout
from tcgkit.ruleset.problems import InputError
from tcgkit.ruleset.ruleset import Ruleset
from tcgkit.ruleset.settings import apply_settings, parse_setting
from tcgkit.ruleset.sources import bundled, locate, variants
from tcgkit.ruleset.storage import fingerprint, from_data, to_data
from tcgkit.ruleset.yaml.nodes import Node
from tcgkit.ruleset.yaml.parser import read_yaml
from tcgkit.ruleset.yaml.schema import json_schema

__all__ = [
    "MOST_PLAYERS",
    "SEAT_NAMES",
    "InputError",
    "Loadout",
    "Node",
    "Ruleset",
    "allowed_cards",
    "apply_settings",
    "bundled",
    "deck_loadout",
    "deck_problems",
    "decklist_text",
    "default_loadouts",
    "differences",
    "fingerprint",
    "for_each_seat",
    "from_data",
    "json_schema",
    "largest_loadout",
    "largest_start",
    "load",
    "loadout",
    "loadout_names",
    "locate",
    "overlay",
    "parse_setting",
    "read_decklist",
    "read_yaml",
    "to_data",
    "variants",
]
