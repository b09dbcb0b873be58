"""The cards that a player knows to be among some hidden ones, without knowing which is which."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from attrs import frozen

from tcgkit.engine import wording
from tcgkit.ruleset.model import codes

if TYPE_CHECKING:
    from tcgkit.engine.game import Game
    from tcgkit.engine.state import State

_MAKES = re.compile(r"\b(create|remove)\s*\(")
_NAMING = re.compile(r"(\w+)\s*(?:=(?!=)|\bin\b)")
_WORD = re.compile(r"\w+")
_ASKING = {"random", "choose", "subset", "may"}
_secret: "WeakKeyDictionary[Game, bool]" = WeakKeyDictionary()


@frozen
class Unseen:
    """Hidden cards that could be confused with one another.

    `zones` says how many lie in each zone, by its name and seat. `cards` says what they are, by name.
    """

    zones: tuple[tuple[str, int | None, int], ...]
    cards: tuple[tuple[str, int], ...]


def unseen(state: "State", cards: Iterable[int], viewer: int) -> tuple[Unseen, ...]:
    """The groups among which a resample trades identities, in the order of their first card."""
    game = state.game
    if _has_secret_cards(game):
        return ()
    pools: dict[int, list[int]] = defaultdict(list)
    for card in cards:
        if not wording.sees(state, card, viewer):
            pools[state.memory.pool(card)].append(card)
    holders, found = game.layout.zone_holder, []
    for pool in pools.values():
        zones = Counter(state.memory.zone(card) for card in pool)
        names = Counter(wording.kind_name(game.catalog, state.memory.kind(card)) for card in pool)
        places = ((game.catalog.zone_name(x), wording.seat(holders[x]), n) for x, n in zones.items())
        found.append(Unseen(tuple(places), tuple(sorted(names.items()))))
    return tuple(found)


def _has_secret_cards(game: "Game") -> bool:
    """Whether it may be a secret which cards are in the game at all, so that listing them would tell."""
    if game not in _secret:
        hidden = {name for name, zone in game.ruleset.zones.items() if zone.visible != "all"}
        has_packs = any(len(draw.cards) > 1 for each in game.loadouts for draw in each.draws)
        makings = (words for code in codes(game.ruleset) for words in _makings(code.text))
        _secret[game] = has_packs or any(words & _ASKING and words & hidden for words in makings)
    return _secret[game]


def _makings(text: str) -> Iterator[set[str]]:
    """For each line that creates or removes a card, its words and those of the lines that name its values."""
    lines = text.split("\n")
    for line in filter(_MAKES.search, lines):
        words = set(_WORD.findall(line))
        sources = [other for other in lines if words & set(_NAMING.findall(other))]
        yield words.union(*map(_WORD.findall, sources))
