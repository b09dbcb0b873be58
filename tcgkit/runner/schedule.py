"""Who sits where, with which deck and on which deal, in each game of a run."""

import functools
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from tcgkit.ruleset import Loadout, Ruleset, default_loadouts, loadout
from tcgkit.ruleset.problems import mistake
from tcgkit.runner.line_ups import LineUps, Teams, for_each_member, moving_together, rotation, seatings

Deck = str | Path | Loadout

# A row of the seating, which says how to play one game. From DECKS come each seat's loadout, then its member.
DEAL, A_SEAT, DECKS = range(3)

MOST_GAMES = 2**31 - 2
_FEW_DECKS = 4
_LONGEST_CYCLE = 4096


@frozen(slots=False)
class Schedule:
    """Games come in rounds, which take the line-ups in rotation. In a round, A has each seat in turn.

    The games of a round share a deal, but one that would repeat an earlier one's seating takes the next deal.
    """

    line_ups: LineUps  # each member's loadout, by its place
    bots: tuple[int, ...]  # for each member, the first whose bot is the same
    sides: Teams

    @property
    def players(self) -> int:
        return len(self.bots)

    def seating(self, start: int, stop: int) -> NDArray[np.int32]:
        numbers = np.arange(start, stop, dtype=np.int32)
        rows: NDArray[np.int32] = self._cycle.take(numbers % len(self._cycle), axis=0)
        rows[:, DEAL] += numbers
        return rows

    @functools.cached_property
    def _cycle(self) -> NDArray[np.int32]:
        """The rows until they repeat, with each deal as its distance from the game's own number."""
        orders, count, seats = seatings(self.sides), len(self.line_ups), np.arange(self.players)
        laps, places = np.divmod(np.arange(count * max(1, min(len(orders), _LONGEST_CYCLE // count))), count)
        members = orders[(laps + places) % len(orders)]
        decks, bots = np.array(self.line_ups)[places[:, None, None], members], np.array(self.bots)[members]
        alike = ((decks[:, :, None] == decks[:, None]) & (bots[:, :, None] == bots[:, None])).all(axis=3)
        repeats = np.tril(alike, -1).sum(axis=2)
        deals = (repeats[:, :, None] == repeats[:, None]).argmax(axis=2) - seats
        rows = np.dstack([deals, np.broadcast_to(seats, deals.shape), decks, members])
        return rows.reshape(-1, DECKS + 2 * self.players).astype(np.int32)


def with_players(rules: Ruleset, players: int | None) -> Ruleset:
    """The ruleset for so many players, or as it is."""
    return rules if players is None else rules.tweak(players=players)


def deck_list(decks: Deck | Sequence[Deck] | None) -> list[Deck]:
    """One deck, several or none, as a list."""
    return [decks] if isinstance(decks, Deck) else list(decks or ())


class _Roster:
    """The distinct loadouts of some decks, in order."""

    def __init__(self, rules: Ruleset) -> None:
        self._rules, self._places = rules, dict[str, int]()
        self._read = dict[str | Path, Loadout]()
        self.loadouts: list[Loadout] = []

    def place(self, deck: Deck) -> int:
        if not isinstance(deck, Loadout):
            deck = self._read[deck] = self._read.get(deck) or loadout(self._rules, deck)
        if (place := self._places.setdefault(deck.name, len(self.loadouts))) == len(self.loadouts):
            self.loadouts.append(deck)
        if self.loadouts[place] != deck:
            raise mistake(f"two different decks are both named '{deck.name}'; rename one")
        return place


def named_loadouts(rules: Ruleset, decks: Deck | Sequence[Deck] | None) -> list[Loadout]:
    """The loadouts that some decks stand for, or else the ruleset's own."""
    roster = _Roster(rules)
    for deck in deck_list(decks) or default_loadouts(rules):
        roster.place(deck)
    return roster.loadouts


def _run_order(decks: int, players: int) -> list[tuple[int, ...]]:
    """A few decks go round in 32 games, distance by distance: the order that gives a seed its known games."""
    if decks > _FEW_DECKS or players != 2:
        return rotation(decks, players)
    return [(a, (a + shift) % decks) for shift in range(1, decks + 1) for a in range(decks)]


def line_up(
    rules: Ruleset,
    decks: Deck | Sequence[Deck] | None,
    matchups: Sequence[Sequence[Deck]] | None,
    order: Callable[[int, int], list[tuple[int, ...]]] = _run_order,
) -> tuple[tuple[Loadout, ...], LineUps]:
    """The distinct loadouts of a run, and its line-ups. Beside `matchups`, `decks` adds decks to train on."""
    named, roster, count = deck_list(decks), _Roster(rules), rules.player_count
    places = [roster.place(deck) for deck in named or (default_loadouts(rules) if matchups is None else ())]
    if matchups is not None:
        given = [None if isinstance(x, Deck) or len(x) < min(count, 2) else x for x in matchups]
        filled = [each and for_each_member(rules, each) for each in given]
        if not filled or not all(filled):
            more = f", or of {count} decks each" if count != 2 else ""
            raise mistake(f"matchups is a list of pairs of decks{more}")
        found = [tuple(map(roster.place, each)) for each in filled if each]
    elif len(named) in (count, len(moving_together(rules.sides))):
        found = [for_each_member(rules, places) or ()]
    elif 1 < len(named) < count:
        raise mistake(
            f"{len(named)} decks are too few for {count} players; give one for everyone, {choices(rules)} "
            "(a deck may come twice), or more to mix"
        )
    else:
        found = order(len(roster.loadouts), count)
    return tuple(roster.loadouts), tuple(found)


def choices(rules: Ruleset) -> str:
    """How many bots or decks give everyone their own, for a message."""
    teams = len(moving_together(rules.sides))
    return "one for each player" if teams == rules.player_count else "one for each team or each player"
