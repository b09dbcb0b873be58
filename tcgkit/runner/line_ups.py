"""Who plays: a line-up has a deck and a bot for each of its members, of whom the first is A."""

import functools
import itertools
import random
from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from tcgkit.ruleset import Ruleset

LineUps = tuple[tuple[int, ...], ...]
Teams = tuple[tuple[int, ...], ...]
Item = TypeVar("Item")

MOST_LINE_UPS = 1024
"""Beyond this, a rotation of three players or more is a balanced sample."""
_CANDIDATES = 4096


def moving_together(sides: Teams) -> Teams:
    """The members who stay on one side as a line-up goes round. Only teams of one size can change places."""
    if len(sides) > 1 and len({len(each) for each in sides}) == 1:
        return tuple(sorted(tuple(sorted(each)) for each in sides))
    return tuple((member,) for member in range(sum(map(len, sides))))


def for_each_member(ruleset: Ruleset, items: Sequence[Item]) -> tuple[Item, ...] | None:
    """From one item for all, one for A's side and one for the rest, or one for each team or member."""
    count, teams = ruleset.player_count, moving_together(ruleset.sides)
    if len(items) == count:
        return tuple(items)
    if len(items) not in (1, 2, len(teams)):
        return None
    given = {member: items[min(place, len(items) - 1)] for place, team in enumerate(teams) for member in team}
    return tuple(given[member] for member in range(count))


def rotation(decks: int, players: int = 2) -> list[tuple[int, ...]]:
    """Every way to give each player a deck, in an order of which any stretch is a fair sample.

    Each lap of `decks` line-ups has every deck once as each member, and the laps even out how often any two
    decks meet, so a run that stops short of a whole rotation favours no sort of line-up.
    """
    if players == 2:
        # A lap has every distance between two decks' places once, and so one mirror.
        return [(a, (2 * a + lap + 1) % decks) for lap in range(decks) for a in range(decks)]
    return [tuple((a + x) % decks for x in lap) for lap in _laps(decks, players) for a in range(decks)]


@functools.lru_cache(16)
def _laps(decks: int, players: int) -> LineUps:
    """For each lap, how far each member's deck is from A's."""
    if decks ** (players - 1) <= _CANDIDATES:
        laps = [(0, *rest) for rest in itertools.product(range(decks), repeat=players - 1)]
    else:
        chance = random.Random(0)
        laps = [(0, *chance.choices(range(decks), k=players - 1)) for _ in range(_CANDIDATES)]
    count = min(len(laps), max(decks, MOST_LINE_UPS // decks))
    return _evenly(laps, count, decks, lambda x: [(a - b) % decks for a, b in itertools.permutations(x, 2)])


@functools.cache
def seatings(sides: Teams) -> NDArray[np.int32]:
    """The member in each seat, by the order round the table and then by A's seat.

    Within one order every member has every seat once. The orders change who sits beside whom.
    """
    teams = moving_together(sides)
    count = sum(map(len, teams))
    homes = {seat: (place, rank) for place, team in enumerate(teams) for rank, seat in enumerate(team)}
    moves = [
        [teams[homes[seat][0] - homes[a][0]][homes[seat][1] - homes[a][1]] for seat in range(count)]
        for a in range(count)
    ]
    orders = [(0, *rest) for rest in itertools.permutations(range(1, count))]
    orders = [x for x in orders if all(tuple(sorted(x[seat] for seat in team)) in teams for team in teams)]

    def distances(order: tuple[int, ...]) -> list[int]:
        seats = itertools.permutations(range(count), 2)
        return [(order[a] * count + order[b]) * count + moves[a][b] for a, b in seats]

    return np.array(_evenly(orders, len(orders), count**3, distances), np.int32)[:, moves]


def _evenly(
    candidates: Sequence[tuple[int, ...]],
    count: int,
    kinds: int,
    marks: Callable[[tuple[int, ...]], list[int]],
) -> LineUps:
    """So many candidates, each the one that leaves the totals of all their marks most even."""
    own = np.array([np.bincount(np.array(marks(each), int), minlength=kinds) for each in candidates])
    costs, chosen = (own**2).sum(axis=1).astype(float), []
    for _ in range(count):
        chosen.append(best := int(costs.argmin()))
        costs += 2 * (own @ own[best])
        costs[best] = np.inf
    return tuple(candidates[place] for place in chosen)


def sides_differ(bots: Sequence[object], line_ups: Sequence[tuple[object, ...]]) -> bool:
    """Whether A's score says anything. It doesn't if A has the same bot and decks as the rest."""
    if any(bot != bots[0] for bot in bots):
        return True
    if len(line_ups[0]) == 2:
        return set(line_ups) != {each[::-1] for each in line_ups}
    own, *others = map(Counter, zip(*line_ups, strict=True))
    return any(each != own for each in others)
