"""Who sits where, with which deck and on which deal, in each game of a run."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from tcgkit.ruleset import Loadout, Ruleset, default_loadouts, loadout
from tcgkit.ruleset.problems import mistake

Deck = str | Path | Loadout
Matchups = tuple[tuple[int, int], ...]

MOST_GAMES = 2**31 - 2
_FEW_DECKS = 4


@frozen
class Schedule:
    """Games come in pairs, which take the matchups in rotation. Side A goes first, and then side B.

    The two games of a pair share a deal, unless the sides are alike and the second would repeat the first.
    """

    matchups: Matchups  # the loadouts of sides A and B, by their place
    same_bots: bool

    def seating(self, start: int, stop: int) -> NDArray[np.int32]:
        """For each game its deal, A's seat, and the loadouts of the first seat and the second."""
        cycle = np.array(
            [
                (0 if self.same_bots and a == b else -seat, seat, (a, b)[seat], (b, a)[seat])
                for a, b in self.matchups
                for seat in (0, 1)
            ],
            np.int32,
        )
        numbers = np.arange(start, stop, dtype=np.int32)
        rows: NDArray[np.int32] = cycle.take(numbers % len(cycle), axis=0)
        rows[:, 0] += numbers
        return rows


def deck_list(decks: Deck | Sequence[Deck] | None) -> list[Deck]:
    """One deck, several or none, as a list."""
    return [decks] if isinstance(decks, Deck) else list(decks or ())


def named_loadouts(rules: Ruleset, decks: Deck | Sequence[Deck] | None) -> list[Loadout]:
    """The loadouts that some decks stand for, or else the ruleset's own."""
    return list(pair_up(rules, decks, None)[0])


def rotation(count: int) -> list[tuple[int, int]]:
    """Every ordered pairing, in an order of which any stretch is a fair sample.

    Each round of `count` pairings has every deck once as side A, and every distance between two decks' places
    once, so it holds one mirror. A run that stops short of a whole rotation favours no sort of pairing.
    """
    return [(a, (2 * a + lap + 1) % count) for lap in range(count) for a in range(count)]


def _run_order(count: int) -> list[tuple[int, int]]:
    """A few decks go round in 32 games, distance by distance: the order that gives a seed its known games."""
    if count > _FEW_DECKS:
        return rotation(count)
    return [(a, (a + shift) % count) for shift in range(1, count + 1) for a in range(count)]


def sides_differ(bots: Sequence[object], pairs: Sequence[tuple[object, object]]) -> bool:
    """Whether side A's score says anything. It doesn't if the sides have the same bots and decks."""
    return bots[0] != bots[1] or set(pairs) != {(b, a) for a, b in pairs}


def pair_up(
    rules: Ruleset,
    decks: Deck | Sequence[Deck] | None,
    matchups: Sequence[tuple[Deck, Deck]] | None,
    order: Callable[[int], list[tuple[int, int]]] = _run_order,
) -> tuple[tuple[Loadout, ...], Matchups]:
    """The distinct loadouts of a run, and its matchups. Beside `matchups`, `decks` adds decks to train on."""
    named = deck_list(decks)
    known: dict[str, Loadout] = {}
    found: dict[str | Path, Loadout] = {}

    def place(deck: Deck) -> int:
        if not isinstance(deck, Loadout):
            deck = found[deck] = found.get(deck) or loadout(rules, deck)
        if known.setdefault(deck.name, deck) != deck:
            raise mistake(f"two different decks are both named '{deck.name}'; rename one")
        return list(known).index(deck.name)

    places = [place(deck) for deck in named or (default_loadouts(rules) if matchups is None else ())]
    if matchups is not None:
        if not matchups or any(isinstance(pair, str) or len(pair) != 2 for pair in matchups):
            raise mistake("matchups is a list of pairs of decks")
        pairs = [(place(a), place(b)) for a, b in matchups]
    elif len(named) == 2:
        pairs = [(places[0], places[1])]
    else:
        pairs = order(len(known))
    return tuple(known.values()), tuple(pairs)
