"""Settling an arena's training: the figures asked for are measured at each checkpoint, on the same deals."""

from collections.abc import Mapping

from attrs import evolve

from tcgkit.arena.arenas import Arena, Sides
from tcgkit.arena.series import LONGEST_DETAILED_LEG, Series
from tcgkit.progress import stage
from tcgkit.runner.driver import Detail
from tcgkit.runner.settling import Moves, moves_of, settle, with_allowances
from tcgkit.runner.trunks import Trunk, for_probing
from tcgkit.stats.drift import Move
from tcgkit.stats.sums import Key

_WHOLE_UP_TO = 10_000


def probe(arena: Arena, trunk: Trunk, games: int, *, detail: Detail = False) -> Moves:
    """What a trunk's last doubling did to each measure, for a question that has so many games."""
    specs, games = [for_probing(each) for each in arena.plan.bots], max(min(games, _WHOLE_UP_TO), games // 2)
    assert trunk.end
    kept = arena.probed if games <= LONGEST_DETAILED_LEG else None
    now, before = (
        Series(arena, "drift", games, arena.sides(specs, [each]), detail=detail, kept=kept)
        for each in (trunk.end, trunk.end.start)
    )
    found, metrics = now.less(before), arena.metrics
    changes = {key: found.total(*key) for key in found.sums if len(key) > 1 or key[0] in metrics}
    return with_allowances(moves_of(changes), trunk)


def settled(arena: Arena, games: int) -> Arena:
    """The arena with its bots trained on until its figures stop moving, and with their last moves."""
    if not arena.trunk:
        return arena
    with stage("Learning the game", shown=arena.plan.progress):
        trunk, moves = settle(arena.trunk, arena.plan.budget, lambda grown: probe(arena, grown, games))
    return evolve(arena, trunk=trunk, moves=moves, probed={})


def quick_sides(arena: Arena) -> list[Sides]:
    """The bots of one replicate, for a rough look. Where they train, `learned` stands for the slow ones."""
    return arena.sides([for_probing(each) for each in arena.plan.bots] if arena.trunk else ())[:1]


def moves_apart(moves: Mapping[Key, Move], baseline: Mapping[Key, Move]) -> Moves:
    """The moves of the differences from a baseline."""
    return {key: move.less(baseline[key]) for key, move in moves.items() if key in baseline}
