"""The figures by which a game is judged, each against what is fine."""

from itertools import combinations

from attrs import frozen

from tcgkit.arena.arenas import Arena
from tcgkit.arena.measurements import Measurements
from tcgkit.arena.tolerances import seat_band
from tcgkit.stats.metrics import DECK, MATCHUP, seat_metrics
from tcgkit.stats.sums import Key
from tcgkit.stats.verdicts import EVEN, Band, Judgement, judge


@frozen
class Reading:
    """The verdict on the figure that `Measurements.estimate(*key)` gives."""

    topic: str
    key: Key
    judgement: Judgement

    @property
    def is_off(self) -> bool:
        """Whether its estimate lies outside what is fine, whatever its interval says."""
        return bool(self.judgement.band.side(self.judgement.figure.estimate))


def judged(
    arena: Arena, measured: Measurements, limits: dict[str, float], loadouts: tuple[str, ...] = ()
) -> list[Reading]:
    """The seats or the difficulty, the loadouts (all, or those named), their matchups, and the endings."""
    names = [name for name in loadouts or arena.names if len(arena.names) > 1 and measured.has(DECK, name)]
    met = [pair for pair in combinations(names, 2) if measured.has(MATCHUP, *pair)]
    ahead = [(a, b) if measured.estimate(MATCHUP, a, b).estimate >= EVEN else (b, a) for a, b in met]
    ruleset = arena.ruleset
    topic, scores = ("difficulty", ["win_rate"]) if ruleset.cooperative else ("seat", seat_metrics(ruleset))
    families: list[tuple[str, list[Key], Band]] = [
        (topic, [(name,) for name in scores], seat_band(ruleset, limits)),
        ("loadout", [(DECK, name) for name in names], Band.around(measured.par, limits["deck"])),
        ("matchup", [(MATCHUP, *pair) for pair in ahead], Band.around(EVEN, limits["matchup"])),
        ("unfinished", [("unfinished_rate",)], Band(high=limits["unfinished"])),
        ("draws", [] if ruleset.cooperative else [("draw_rate",)], Band(high=limits["draws"])),
    ]
    if {"min_turns", "max_turns"} & set(limits):
        band = Band(limits.get("min_turns", Band().low), limits.get("max_turns", Band().high))
        families.append(("length", [("mean_turns",)], band))
    return [
        Reading(topic, key, judgement)
        for topic, keys, band in families
        for key, judgement in zip(keys, judge([measured.estimate(*x) for x in keys], band), strict=True)
    ]
