"""A field: the games of one arena, on which a report's figures for that format rest."""

import functools

import pandas as pd
from attrs import define

from tcgkit import progress
from tcgkit.arena.arenas import Arena
from tcgkit.arena.measurements import Measurements
from tcgkit.arena.probes import settled
from tcgkit.arena.series import LONGEST_DETAILED_LEG, Series
from tcgkit.arena.standards import Reading, judged
from tcgkit.arena.tolerances import tolerances
from tcgkit.balance.detail import stacked
from tcgkit.ruleset.spelling import slug
from tcgkit.runner import Run
from tcgkit.runner.driver import Detail

MOST_DETAIL = LONGEST_DETAILED_LEG
"""Card figures come from at most this many games of a field, which bounds the memory of a report."""


@define(eq=False, slots=False)
class Field:
    """An arena and its games. `games` and `cards` hold those that were recorded in detail."""

    arena: Arena
    measured: Measurements
    runs: list[Run]
    games: pd.DataFrame
    cards: pd.DataFrame
    by_search: Measurements | None = None
    rows: tuple[str, ...] = ()  # if the field is a grid of picks, the loadouts that are judged
    undealt: tuple[str, ...] = ()  # loadouts that the rules never deal, so that no finding is about them

    @staticmethod
    def of(arena: Arena, measured: Measurements, runs: list[Run]) -> "Field":
        games, cards = (stacked(runs, table, MOST_DETAIL) for table in ("games", "cards"))
        return Field(arena, measured, runs, games, cards)

    def readings(self, topic: str) -> list[Reading]:
        """Its verdicts on one topic."""
        return [each for each in self._readings if each.topic == topic]

    @functools.cached_property
    def _readings(self) -> list[Reading]:
        return judged(self.arena, self.measured, tolerances(self.arena.ruleset), self.rows)

    @property
    def suffix(self) -> str:
        """What sets the names of another format's tables and charts apart from the main field's."""
        return "_" + slug(self.arena.name).replace("-", "_") if self.arena.name else ""


def played(arena: Arena, games: int, detail: Detail = True) -> Field:
    """The field of an arena, once its bots have settled."""
    with progress.stage("", 0.85 if arena.trunk else 0):
        arena = settled(arena, games)
    with progress.stage("Playing", 1):
        if games > MOST_DETAIL:
            measured, runs = Series(arena, "field", games).measure(), detailed(arena, games, detail)
        else:
            measured, runs = Measurements(), Series(arena, "field", games, detail=detail).runs()
            for replicate, run in enumerate(runs):
                measured.add(Measurements.of_run(run), replicate)
    return Field.of(arena, measured.allowing(arena.moves), runs)


def detailed(arena: Arena, games: int, detail: Detail = True) -> list[Run]:
    """A sample of games with their cards, and by default their turns and load."""
    return Series(arena, "detail", min(games, MOST_DETAIL), detail=detail).runs()
