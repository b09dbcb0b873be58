"""Restricted play: a mechanic is worth the score that a bot loses once it has learned to do without."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
from attrs import evolve, frozen

from tcgkit import progress
from tcgkit.arena.arenas import Arena
from tcgkit.balance.edges import Gain, gain
from tcgkit.runner import budgets
from tcgkit.runner.trunks import Checkpoint, trains
from tcgkit.stats.drift import Move, allowed
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.verdicts import PROBLEM, UNDECIDED, Band, Judgement, judge

_TRAINED_TOGETHER = 4


@frozen
class Restriction:
    """`worth` is the score that the bot at `checkpoint` loses without it, against itself with it.

    `tried` says that the bot had first been pushed to use it.
    """

    name: str
    worth: Judgement
    checkpoint: Checkpoint | None
    tried: bool

    @property
    def told(self) -> str:
        """What the ban costs, as the end of a sentence."""
        figure, points = self.worth.figure, 100 * self.worth.figure.estimate
        change = f"loses {points:.1f} points" if points >= 0 else f"gains {-points:.1f} points"
        if figure.low <= 0 <= figure.high:
            change = "scores no worse, as far as these games can tell"
        told = (
            f"a bot that {'has learned to do without it' if self.checkpoint else 'is forbidden it'} {change}."
        )
        if self.tried and self.checkpoint:
            return f"{told} It had been trained with a push to use it, so it knew the mechanic."
        is_doubtful = not self.tried and figure.low < self.worth.band.low
        return f"{told} It may never have learned to use it." if is_doubtful else told


@frozen
class _Price:
    lost: Gain
    move: Move | None = None
    checkpoint: Checkpoint | None = None


def ban_work(count: int) -> float:
    """The training for each of so many bans."""
    return min(budgets.LONGEST_BAN, budgets.ALL_BANS / max(count, 1))


def restrict(
    arena: Arena, names: Sequence[str], games: int, band: Band, work: float, most_tried: int = 0
) -> list[Restriction]:
    """Judge what each is worth. Those that may be below the band are priced again, after a real try.

    A bot loses nothing by a ban on what it never learned to use, so no other is found to be below it.
    """
    prices = _prices(arena, dict.fromkeys(names), games // 2 if arena.trunk else games, work)
    tried = list(names) if arena.plan.bots[0] == "random" else []
    if arena.trunk and trains(arena.plan.bots[0]):
        doubtful = [name for name, figure in _figures(prices).items() if figure.low < band.low]
        tried = sorted(doubtful, key=lambda name: prices[name].lost.figure.estimate)[:most_tried]
        pushed = {
            name: arena.trunk.branch(f"with {name}", budgets.TRYING, favoured=(name,)) for name in tried
        }
        prices |= _prices(arena, pushed, 2 * games, work)
    # Bots that are still finding plans may yet find the one that needs it.
    learning, restrictions = not arena.has_settled, []
    figures = [
        evolve(x, settled=False) if learning and x.low < band.low else x for x in _figures(prices).values()
    ]
    for name, judged in zip(prices, judge(figures, band), strict=True):
        if judged.verdict == PROBLEM and judged.figure.estimate < band.low and name not in tried:
            judged = evolve(judged, verdict=UNDECIDED)
        restrictions.append(Restriction(name, judged, prices[name].checkpoint, name in tried))
    return restrictions


def worth(arena: Arena, restriction: Restriction, games: int, bot: str) -> Estimate:
    """The same figure, as another bot plays it."""
    return _lost(arena, restriction.name, games, bot, restriction.checkpoint).figure


def restriction_table(restrictions: Sequence[Restriction], noun: str) -> pd.DataFrame:
    ranked = sorted(restrictions, key=lambda each: -each.worth.figure.estimate)
    return pd.DataFrame({noun: x.name} | x.worth.columns("worth") | {"tried": x.tried} for x in ranked)


def _prices(
    arena: Arena, starts: Mapping[str, Checkpoint | None], games: int, work: float
) -> dict[str, _Price]:
    """Each ban is learned in two halves, so that the second shows how much more could be."""
    bot, trunk, plan = arena.plan.bots[0], arena.trunk, arena.plan
    if not trunk or not trains(bot):
        return {name: _Price(_lost(arena, name, games, bot, None)) for name in starts}
    ends, prices = [], {}
    for name, start in starts.items():
        half = trunk.branch(f"without {name}", work / 2, start, banned=(name,))
        ends.append(trunk.branch(f"still without {name}", work / 2, half, banned=(name,)))
    for place, (name, end) in progress.each(list(enumerate(zip(starts, ends, strict=True))), 0.6):
        if not place % _TRAINED_TOGETHER:
            plan.bots_at(ends[place : place + _TRAINED_TOGETHER])
        now, before = _lost(arena, name, games, bot, end), _lost(arena, name, games // 2, bot, end.start)
        prices[name] = _Price(now, now.since(before), end)
    return prices


def _figures(prices: Mapping[str, _Price]) -> dict[str, Estimate]:
    """No side can lose more than the score that it had."""
    figures, moves = [x.lost.figure for x in prices.values()], [x.move for x in prices.values() if x.move]
    found = zip(prices.items(), allowed(figures, moves) if moves else figures, strict=True)
    return {name: figure.within(-1, price.lost.level or 1) for (name, price), figure in found}


def _lost(arena: Arena, name: str, games: int, bot: Any, at: Checkpoint | None) -> Gain:
    """What a bot loses without the mechanic, against itself with it, on deals of that checkpoint's own."""
    free = arena.sides([bot], [at])[0][0]
    return -gain(arena, f"without {name} at {at}", games, [(evolve(free, without=(name,)), free)])
