"""What a player brings, by name: a deck, a decklist file, packs, or picked cards."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from tcgkit.ruleset.cards import CardIndex
from tcgkit.ruleset.decks.bounds import largest_loadout, largest_start
from tcgkit.ruleset.decks.decklists import decklist_text, read_deck_file
from tcgkit.ruleset.decks.exports import DECK_SUFFIXES
from tcgkit.ruleset.decks.formats import allowed_cards, deck_problems, pack_draws, pick_options, picks
from tcgkit.ruleset.model import Deck, Draw, Loadout, Model
from tcgkit.ruleset.problems import InputError, Log, mistake, unknown
from tcgkit.ruleset.spelling import shorten, slug, tidy, word
from tcgkit.ruleset.texts import legible

__all__ = [
    "allowed_cards",
    "deck_loadout",
    "deck_problems",
    "decklist_text",
    "default_loadouts",
    "for_each_seat",
    "largest_loadout",
    "largest_start",
    "loadout",
    "loadout_names",
    "read_decklist",
]

NONE = "none"
_T = TypeVar("_T")

_PICKS = re.compile(r"\+(?=[^+])")  # `Hawk++Crown` is `Hawk+` and `Crown`


def loadout(ruleset: Model, name: str | Path) -> Loadout:
    """The legal loadout that a name or a decklist's path stands for."""
    if isinstance(name, str):
        try:
            return declared_loadout(ruleset, name)
        except InputError:
            is_file = os.path.isfile(os.path.expanduser(name))  # noqa: PTH111, PTH113 (which never raise)
            if name in ruleset.decks or not (is_file or name.casefold().endswith(DECK_SUFFIXES)):
                raise
    return _legal(ruleset, tidy(legible(Path(name).stem)), read_decklist(ruleset, name))


def declared_loadout(ruleset: Model, name: str) -> Loadout:
    """The loadout of a name that the ruleset itself gives meaning to. No file is read."""
    packs = {key: format.packs for key, format in ruleset.formats.items() if format.packs}
    for same in (str, word):
        for key, deck in ruleset.decks.items():
            if same(key) == same(name):
                return _legal(ruleset, key, deck)
        for key, opened in packs.items():
            if same(key) == same(name):
                return Loadout(key, pack_draws(ruleset, opened), key)
    if word(name) == NONE:
        return Loadout(NONE)
    known = [*ruleset.decks, *packs]
    refusal = None
    for key, format in ruleset.formats.items():
        if format.pick:
            firsts = [slug(card) for card in pick_options(ruleset, key, ())]
            known += firsts
            if slug(_PICKS.split(name)[0]) in firsts:
                try:
                    return _picked(ruleset, key, name)
                except InputError as error:
                    refusal = refusal or error
    raise refusal or mistake(unknown("deck", shorten(_PICKS.split(name)[0]), known or [NONE]))


def _picked(ruleset: Model, format: str, name: str) -> Loadout:
    zones, parts = list(ruleset.formats[format].pick), _PICKS.split(name)
    if len(parts) > len(zones):
        raise mistake(f"'{shorten(name)}' names {len(parts)} cards, but {format} picks {'+'.join(zones)}")
    chosen: tuple[str, ...] = ()
    for zone, part in zip(zones, parts, strict=False):
        options = pick_options(ruleset, format, chosen)
        found = [card for card in options if slug(card) == slug(part)]
        if len(found) > 1:
            raise mistake(
                f"'{part}' could be {' or '.join(found)}; give those cards names that differ in a letter"
            )
        if not found and slug(part) in map(slug, ruleset.cards):
            rule = ruleset.formats[format].pick[zone].text
            raise mistake(f"'{part}' can't be the {zone} of {' and '.join(chosen)}: {format} needs {rule}")
        if not found:
            raise mistake(unknown(zone, shorten(part), map(slug, options)))
        chosen += (found[0],)
    draws = tuple(Draw(zone, 1, (card,)) for zone, card in zip(zones, chosen, strict=False))
    return Loadout("+".join(map(slug, chosen)), draws, format)


def read_decklist(ruleset: Model, path: str | Path) -> Deck:
    """The deck in a decklist file, legal or not."""
    log, path = Log(), os.path.expanduser(path)  # noqa: PTH111 (which never raises)
    deck = read_deck_file(Path(path).expanduser(), ruleset, CardIndex(ruleset), log)
    log.finish()
    return deck


def _legal(ruleset: Model, name: str, deck: Deck) -> Loadout:
    if problems := deck_problems(ruleset, deck):
        raise InputError(*problems)
    return deck_loadout(name, deck)


def deck_loadout(name: str, deck: Deck) -> Loadout:
    """A deck as a loadout, without checking it."""
    draws = [
        Draw(zone, entry.count, (entry.card,)) for zone, entries in deck.cards.items() for entry in entries
    ]
    return Loadout(name, tuple(draw for draw in draws if draw.count), deck.format)


def loadout_names(ruleset: Model) -> dict[str, list[str]]:
    """For each format, the names that `loadout` takes."""
    names = {}
    for key, format in ruleset.formats.items():
        if format.pick:
            names[key] = ["+".join(map(slug, series)) for series in picks(ruleset, key)]
        else:
            names[key] = (
                [key]
                if format.packs
                else [name for name, deck in ruleset.decks.items() if deck.format == key]
            )
    return names


def default_loadouts(ruleset: Model) -> list[Loadout]:
    """What is played when no decks are named: `default_decks`, or else every deck, or else nothing."""
    return [declared_loadout(ruleset, name) for name in ruleset.default_decks or ruleset.decks or (NONE,)]


def for_each_seat(ruleset: Model, decks: Sequence[_T]) -> tuple[_T, ...]:
    """A deck for each seat, from one for each or one for all."""
    count = ruleset.player_count
    if len(decks) not in (1, count):
        advice = f"give {count}, one for each seat, or one for all" if count > 1 else "give one"
        raise mistake(f"{len(decks)} decks for {count} player{'s' * (count > 1)}: {advice}")
    return tuple(decks) * (count // len(decks))
