"""The search for the strongest loadouts: evolution for built decks, and a race for picked ones."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from attrs import evolve, frozen

from tcgkit import progress
from tcgkit.arena.arenas import Arena
from tcgkit.arena.plans import Plan
from tcgkit.arena.series import Series
from tcgkit.experiments.deck_builder import Build, DeckBuilder
from tcgkit.ruleset import Loadout, Ruleset
from tcgkit.stats.metrics import DECK

ISLANDS = 3
"""Populations that never mix. A card that all their winners hold is unlikely to be there by drift."""

History = list[dict[str, float]]
"""The best score of each island in each generation."""

_SEARCH_SHARE = 20  # a candidate plays this part of a finalist's games in each generation
_FEWEST_GAMES = 40
_RETRAIN_EVERY = 8
_PARENT_SHARE = 3
_CROSSING_CHANCE = 0.5
_WINNER_GAMES = 4  # the last choice among an island's best is made on so many times the games


@frozen
class Gauntlet:
    """The loadouts to beat. A candidate's name must be none of theirs."""

    ruleset: Ruleset
    opponents: Sequence[Loadout]
    plan: Plan

    def home(self, plan: Plan) -> Arena:
        """Where bots first learn the opponents alone."""
        return Arena.of(
            evolve(plan.rough(), decks=None), self.ruleset, [(each, each) for each in self.opponents]
        )

    def arena(self, candidates: Sequence[Loadout], plan: Plan, after: Arena | None = None) -> Arena:
        """Where bots go on to learn these candidates against the opponents."""
        pairs = [(candidate, opponent) for candidate in candidates for opponent in self.opponents]
        return (after or self.home(plan)).hosting(plan, "", (*self.opponents, *candidates), pairs)

    def series(self, arena: Arena, purpose: str, candidates: Sequence[Loadout], games: int) -> Series:
        """About so many games for each candidate, and as many against each opponent."""
        pairs = [(candidate, opponent) for candidate in candidates for opponent in self.opponents]
        return Series(
            arena, purpose, arena.whole_rounds(games / len(self.opponents)) * len(pairs), pairs=pairs
        )

    def scores(self, arena: Arena, purpose: str, candidates: Sequence[Loadout], games: int) -> list[float]:
        """Each candidate's score. Unfinished games count as lost here, so that no search breeds stalling."""
        found = self.series(arena, purpose, candidates, games).measure()
        figures = [found.estimate(DECK, each.name) for each in candidates]
        return [x.count and x.estimate * x.count / (x.count + x.unfinished) for x in figures]


def breed(
    gauntlet: Gauntlet, builder: DeckBuilder, generations: int, size: int
) -> tuple[list[Build], History]:
    """Each island's winner, the best first. Only the first island starts from the opponents' own decks."""
    plan, history = gauntlet.plan, History()
    known = [builder.from_loadout(each) for each in gauntlet.opponents if each.format == builder.format]
    islands = [[builder.fresh() for _ in range(size)] for _ in range(ISLANDS)]
    islands[0] = [*known[: size // 2], *islands[0]][:size]
    games, parents = max(_FEWEST_GAMES, plan.games // _SEARCH_SHARE), max(2, size // _PARENT_SHARE)
    # A deck that survives is played again, so that luck alone doesn't keep it.
    record: dict[Build, list[float]] = defaultdict(list)
    arena = gauntlet.home(plan)
    for generation in progress.each(range(generations + 1), 1):
        last = generation == generations
        if generation:
            islands = [each[:parents] if last else _bred(builder, each[:parents], size) for each in islands]
        builds = list(dict.fromkeys(build for island in islands for build in island))
        candidates = [builder.loadout(f"(candidate {n})", build) for n, build in enumerate(builds)]
        if generation % _RETRAIN_EVERY == 0 and not last:
            arena = gauntlet.arena(candidates, plan.rough(), arena)
            if plan.trained:
                record.clear()
        repeats = _WINNER_GAMES if last else 1
        scores = gauntlet.scores(arena, f"generation {generation}", candidates, games * repeats)
        for build, score in zip(builds, scores, strict=True):
            record[build] += [score] * repeats
        islands = [sorted(island, key=lambda build: -fmean(record[build])) for island in islands]
        if not last:
            best = [fmean(record[island[0]]) for island in islands]
            history += [{"generation": generation + 1, "island": n, "best": x} for n, x in enumerate(best, 1)]
            plan.say(
                f"Generation {generation + 1} of {generations}: the best deck scores about {max(best):.0%}"
            )
    winners = dict.fromkeys(island[0] for island in islands)
    return sorted(winners, key=lambda build: -fmean(record[build])), history


def race(gauntlet: Gauntlet, left: list[Loadout]) -> tuple[list[Loadout], History]:
    """All play, and then the better half plays again, until the finalists are left."""
    plan, arena, history = gauntlet.plan, gauntlet.arena(left, gauntlet.plan.rough()), History()
    games = max(_FEWEST_GAMES, plan.games // _SEARCH_SHARE)
    while len(left) > ISLANDS or not history:
        scores = dict(zip(left, gauntlet.scores(arena, f"round {len(history)}", left, games), strict=True))
        left = sorted(left, key=scores.__getitem__, reverse=True)[: max(ISLANDS, len(left) // 2)]
        history.append({"generation": len(history) + 1, "island": 1, "best": scores[left[0]]})
        plan.say(
            f"Round {len(history)}: {len(left)} are left, and the best scores about {scores[left[0]]:.0%}"
        )
        games = min(plan.games, 2 * games)
    return left, history


def _bred(builder: DeckBuilder, parents: list[Build], size: int) -> list[Build]:
    random, children = builder.random, dict.fromkeys(parents[: size - 1])
    for _ in range(size * size):  # A small pool of cards may not have so many different decks.
        one, other = random.choice(parents), random.choice(parents)
        child = builder.crossed(one, other) if random.random() < _CROSSING_CHANCE else one
        children[builder.mutated(child)] = None
        if len(children) == size:
            break
    return list(children)
