"""A new game: what the lobby's form offers, and what a filled one comes to."""

import datetime
import secrets
from collections import Counter
from typing import Any

from attrs import Factory, frozen

from tcgkit.display.board import value_text
from tcgkit.ruleset import InputError, Ruleset, apply_settings, loadout_names
from tcgkit.ruleset.decks.loadouts import NONE, declared_loadout
from tcgkit.ruleset.problems import mistake, unknown
from tcgkit.ruleset.spelling import shorten
from tcgkit.runner.saved_games import Occupant, Opening
from tcgkit.runner.stepwise import LARGEST_SEED
from tcgkit.table import limits
from tcgkit.table.kits import BOT_NAMES
from tcgkit.table.live_rules import Shelf


@frozen
class Wish:
    """A request for a game. A seat without a name is given one."""

    variant: str
    seats: tuple[Occupant, ...]
    settings: dict[str, str] = Factory(dict)
    seed: int | None = None


def form_of(shelf: Shelf) -> dict[str, Any]:
    first = next(iter(shelf.variants.values())).ruleset
    return {
        "title": first.title or first.name,
        "about": first.about,
        "edition": " ".join(each.edition for each in shelf.variants.values()),
        "variants": [_variant_form(name, each.ruleset) for name, each in shelf.variants.items()],
        "errors": [*dict.fromkeys(str(each) for problems in shelf.errors.values() for each in problems)],
        "warnings": [*map(str, shelf.warnings)],
    }


def _variant_form(name: str, rules: Ruleset) -> dict[str, Any]:
    usual = [*(rules.default_decks or rules.decks or [NONE])]
    fewest, most = rules.players.range
    numbers = [
        {"name": key, "about": each.about, "value": str(each.default), "range": each.range}
        for key, each in rules.params.items()
    ]
    rulings = [
        {
            "name": key,
            "about": x.about,
            "value": value_text(x.default),
            "options": [*map(value_text, x.options)],
        }
        for key, x in rules.rulings.items()
    ]
    return {
        "name": name,
        "about": rules.about,
        "count": rules.player_count,
        "counts": [*range(fewest, most + 1)],
        "decks": [*dict.fromkeys([*usual, *(x for names in loadout_names(rules).values() for x in names)])],
        "usual_decks": usual,
        "settings": [*numbers, *rulings],
    }


def open_wish(wish: Wish, shelf: Shelf) -> tuple[Opening, Ruleset]:
    """Only names that the rules declare are taken, so no request can have a file read or code compiled."""
    if problems := shelf.errors.get(wish.variant):
        raise InputError(*problems)
    if wish.variant not in shelf.variants:
        raise mistake(unknown("variant", shorten(wish.variant), shelf.variants))
    variant = shelf.variants[wish.variant]
    rules, settings = variant.ruleset, dict(wish.settings)
    for key in settings.keys() - {"players", *rules.params, *rules.rulings}:
        raise mistake(unknown("setting", shorten(key), [*rules.params, *rules.rulings]))
    if len(wish.seats) != rules.player_count or "players" in settings:
        settings["players"] = str(len(wish.seats))
    rules = apply_settings(rules, settings) if settings else rules
    seed = secrets.randbelow(LARGEST_SEED) if wish.seed is None else wish.seed
    if not 0 <= seed <= LARGEST_SEED:
        raise mistake(f"a deal is from 0 to {LARGEST_SEED}")
    started = datetime.datetime.now().astimezone().isoformat(timespec="seconds")
    seats = _seated(wish.seats, rules)
    return Opening(secrets.token_hex(8), started, wish.variant, variant.edition, settings, seed, seats), rules


def _seated(seats: tuple[Occupant, ...], rules: Ruleset) -> tuple[Occupant, ...]:
    if all(each.bot for each in seats):
        raise mistake("give a seat to a person; `tcgkit simulate` plays games between bots")
    names = []
    for number, each in enumerate(seats, 1):
        if each.bot and each.bot not in BOT_NAMES:
            raise mistake(unknown("bot", shorten(each.bot), BOT_NAMES))
        name = " ".join(each.name.split())
        if len(name) > limits.NAME_LENGTH:
            raise mistake(f"a name has at most {limits.NAME_LENGTH} characters")
        names.append(name or BOT_NAMES.get(each.bot) or f"Player {number}")
    alike = Counter(names)
    return tuple(
        Occupant(
            f"{name} {seat + 1}" if alike[name] > 1 else name, x.bot, declared_loadout(rules, x.deck).name
        )
        for seat, (name, x) in enumerate(zip(names, seats, strict=True))
    )
