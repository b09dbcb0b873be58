"""Training on until the figures stop moving, or the budget is spent."""

import json
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from typing import Any

from attrs import evolve

from tcgkit import cache
from tcgkit.bots import Bot
from tcgkit.bots.learn.lessons import scaled
from tcgkit.engine import Game
from tcgkit.progress import stage
from tcgkit.ruleset import fingerprint
from tcgkit.runner import budgets
from tcgkit.runner.budgets import Budget
from tcgkit.runner.line_ups import LineUps, rotation, sides_differ
from tcgkit.runner.match import engine_digest
from tcgkit.runner.run import Run
from tcgkit.runner.trunks import Trunk, bots_at, for_probing, playing_as, training_share
from tcgkit.stats.drift import Drift, Move, drifts, least_allowance
from tcgkit.stats.measures import measures
from tcgkit.stats.metrics import DECK, MATCHUP, in_percent
from tcgkit.stats.seats import swing
from tcgkit.stats.sums import Key, Sums

CACHE_KIND = "drifts"
Moves = dict[Key, Move]


def settle(trunk: Trunk, budget: Budget, probe: Callable[[Trunk], Moves]) -> tuple[Trunk, Moves]:
    """The trunk that is long enough, and its last moves. `probe` measures those of any trunk."""
    trunk, before = trunk.grown(budget.least), 0.0
    while True:
        with stage("", (trunk.work - before) / budget.most):
            moves, before = probe(trunk), trunk.work
        restless = {key for key, drift in headline_drifts(moves).items() if drift.restless}
        if not restless or trunk.work >= budget.most:
            return trunk, moves
        aimed = (
            evolve(trunk, pairings=_weighted(trunk, restless)) if trunk.work >= budgets.EVEN_UNTIL else trunk
        )
        trunk = evolve(aimed.doubled(), pairings=trunk.pairings)


def headline_drifts(moves: Mapping[Key, Move]) -> dict[Key, Drift]:
    """Those that training goes on for: of the metrics, the decks and the matchups."""
    return drifts({key: move for key, move in moves.items() if len(key) == 1 or key[0] in (DECK, MATCHUP)})


def with_allowances(moves: Moves, trunk: Trunk) -> Moves:
    """The moves at a trunk's end, each with the least allowance that so much training leaves."""
    effort, scale = trunk.work * scaled(trunk.effort), swing(trunk.ruleset)
    return {key: evolve(move, least=least_allowance(key, effort, scale)) for key, move in moves.items()}


def moves_of(changes: Mapping[Key, Sums]) -> Moves:
    """From each measure's paired difference between a trunk's end and the checkpoint before it."""
    return {
        key: Move(change.mean, change.variance, None if in_percent(*key) else sums.side().moments().mean)
        for key, sums in changes.items()
        if (change := sums.moments()).games
    }


def settled_bots(
    trunk: Trunk, specs: Sequence[Any], line_ups: LineUps, play: Callable[..., Run], **how: Any
) -> tuple[list[Bot], float, dict[Key, Drift]]:
    """The bots of a simulation, their training and its drifts. None of it depends on the run's games or seed.

    `play` is `simulate`, and `how` has its `workers` and `scheduler`.
    """
    game, probing = Game(trunk.ruleset, trunk.loadouts), [for_probing(each) for each in specs]
    games = max(
        budgets.FEWEST_PROBED, len(specs) * round(budgets.PROBED_GAMES * scaled(trunk.effort) / len(specs))
    )
    matchups = [[trunk.loadouts[place] for place in each] for each in line_ups]
    has_a = sides_differ(specs, line_ups)
    measured: dict[str, Any] = {}

    def sides(grown: Trunk) -> list[list[Bot]]:
        assert grown.end and grown.end.start
        with stage("", training_share([grown.end], 2 * games)):
            both = bots_at([grown.end], **how) + bots_at([grown.end.start], **how)
        return [[playing_as(spec, game, learned) for spec in probing] for learned in both]

    def columns(bots: list[Bot]) -> Any:
        if (name := repr([each.digest for each in bots])) not in measured:
            run = play(trunk.ruleset, games, bots=bots, matchups=matchups, progress=False, **how)
            measured[name] = {
                x: y for x, y in measures(trunk.ruleset, run.games).items() if has_a or x != ("a_score",)
            }
        return measured[name]

    def probe(grown: Trunk) -> Moves:
        stages = sides(grown)
        digests = [bot.digest for bots in stages for bot in bots]
        key = repr(
            (engine_digest(game), fingerprint(trunk.ruleset), trunk.loadouts, line_ups, games, digests, has_a)
        )
        if (stored := cache.fetch(CACHE_KIND, key)) is None:
            now, before = map(columns, stages)
            moves = moves_of({x: Sums.of(now[x], before[x]) for x in now if x in before})
            stored = json.dumps([(name, x.size, x.variance, x.level) for name, x in moves.items()]).encode()
            cache.store(CACHE_KIND, key, stored)
        return with_allowances({tuple(name): Move(*move) for name, *move in json.loads(stored)}, grown)

    trunk, moves = settle(trunk, budgets.SIMULATION, probe)
    assert trunk.end
    [learned] = bots_at([trunk.end], **how)
    return [playing_as(spec, game, learned) for spec in specs], trunk.work * trunk.effort, drifts(moves)


def _weighted(trunk: Trunk, restless: set[Key]) -> LineUps:
    """The trunk's line-ups, with more of those that hold a matchup that still moves."""
    names = [each.name for each in trunk.loadouts]
    usual = trunk.pairings or tuple(rotation(len(names), trunk.ruleset.player_count))
    more = [x for x in usual if any((MATCHUP, names[a], names[b]) in restless for a, b in combinations(x, 2))]
    return (*usual, *more * (budgets.RESTLESS_WEIGHT - 1)) if more else trunk.pairings
