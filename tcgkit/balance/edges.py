"""What one bot gains over another, with the same loadout, at any table."""

from collections.abc import Sequence

from attrs import evolve, frozen

from tcgkit.arena.arenas import Arena, Sides
from tcgkit.arena.series import Series
from tcgkit.stats.drift import Move
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.sums import Moments


@frozen
class Gain:
    """`figure` is how far a side's score lies above the `level` that it would have with the other bot."""

    figure: Estimate
    moments: Moments
    level: float

    def __neg__(self) -> "Gain":
        x = self.figure
        figure = evolve(x, estimate=-x.estimate, low=-x.high, high=-x.low, doubt=(x.doubt[1], x.doubt[0]))
        return Gain(figure, self.moments._replace(mean=-self.moments.mean), self.level)

    def since(self, before: "Gain") -> Move:
        """How far it has moved from an earlier checkpoint's."""
        return Move.between(self.moments, before.moments)


def gain(arena: Arena, purpose: str, games: int, sides: Sequence[Sides]) -> Gain:
    """One side has the first bot of each pair and everyone else the second.

    Where all play together, a table of the first and a table of the second play the same deals instead.
    """

    def series(bots: Sequence[Sides]) -> Series:
        return Series(arena, purpose, arena.whole_rounds(games, len(arena.loadouts)), bots, arena.mirrors())

    if arena.ruleset.cooperative:
        own, other = (series([(pair[place],) * 2 for pair in sides]) for place in (0, 1))
        found = own.less(other)
        return Gain(found.estimate("win_rate"), found.total("win_rate").moments(), 0.0)
    found = series(sides).measure()
    moments = found.total("a_score").moments()
    figure = found.estimate("a_score").shifted(-found.par)
    return Gain(figure, moments._replace(mean=moments.mean - found.par), found.par)
