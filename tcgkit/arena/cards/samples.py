"""Samples: games of an arena in which chance decides who has which card, shared between its replicates."""

import contextlib
import functools
import math
import threading
from collections.abc import Callable, Collection, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import compress
from typing import Any

import numpy as np
from attrs import evolve, frozen
from scipy import sparse

from tcgkit import progress
from tcgkit.arena.arenas import Arena
from tcgkit.arena.cards import lists
from tcgkit.arena.cards.ledger import PLANES
from tcgkit.arena.cards.loop import Loop, Played
from tcgkit.arena.cards.sources import Sources, sources_of
from tcgkit.bots import Bot
from tcgkit.engine import Game
from tcgkit.engine.layout import FIRST_KIND
from tcgkit.ruleset import Loadout
from tcgkit.runner.cluster import Connection, Errand, connect
from tcgkit.runner.seeds import derive
from tcgkit.runner.threads import cores
from tcgkit.runner.trunks import Checkpoint, playing_as, trains
from tcgkit.stats.slopes import Ints, Sparse
from tcgkit.stats.sums import Floats

BY_CHANCE_SHARE = 0.5
"""Of a player's takes. More would tell more, but of players who no longer build towards anything."""
_BATCH, _SLOW_BATCH, _FEWEST_BATCHES = 200, 4, 35
_SENT_TOGETHER = 10

_Job = tuple[int, Ints, Floats]
"""A batch, as `Loop.play` takes it."""
_Work = Sequence[tuple[Callable[[], Loop], list[_Job]]]
"""For each replicate, what makes its loop, and its batches."""


@frozen
class Design:
    """Which games to play. The same purpose gives the same deals, in any arena of the same name."""

    purpose: str
    games: int
    start: int = 0
    """How many games of this purpose have been played."""
    focus: frozenset[str] = frozenset()
    """Cards that chance deals or takes more often, to tell more about them."""
    share: float = BY_CHANCE_SHARE
    only: frozenset[str] = frozenset()
    """If any, a game has one of these loadouts in it."""
    redraws: str = "lists"
    """What is drawn afresh: the `lists`, the `starts` of the players' zones, or nothing."""
    one_seat: bool = False
    """Whether the share holds for one seat of each game alone, which goes round the table."""
    bot: Any = None
    at: Checkpoint | None = None
    """Where the bot's training stopped, if not at the replicates."""


@frozen(eq=False)
class Sample:
    """Batches as `loop.Played` has them, but `tallies` are by batch. `loadouts` have their usual odds."""

    design: Design
    sources: Sources
    cards: Sequence[str]  # by kind
    loadouts: Sequence[Loadout]
    seated: Ints  # by game and seat, a loadout's place
    scores: Floats
    replicates: Ints  # by game
    planes: list[Sparse]
    tallies: Ints
    batch_replicates: Ints
    luck: Sparse
    takers: Ints

    def __add__(self, later: "Sample") -> "Sample":
        names = "seated", "scores", "replicates", "tallies", "batch_replicates"
        joined: dict[str, Any] = {
            name: np.concatenate([getattr(self, name), getattr(later, name)]) for name in names
        }
        planes = [sparse.vstack(pair, format="csr") for pair in zip(self.planes, later.planes, strict=True)]
        takers = np.concatenate([self.takers, later.takers + self.scores.size])
        luck = sparse.vstack([self.luck, later.luck], format="csr")
        return evolve(self, **joined, planes=planes, luck=luck, takers=takers)


@frozen(eq=False)
class Sampler:
    """The plan's first bot has every seat."""

    arena: Arena
    sources: Sources

    @staticmethod
    def of(arena: Arena) -> "Sampler":
        game = Game(arena.ruleset, arena.loadouts)
        [bot] = _bots(arena, game, arena.plan.bots[0], arena.replicates[:1])
        return Sampler(arena, sources_of(game, evolve(bot, iterations=0, function=None)))

    @property
    def has_starts(self) -> bool:
        return bool(lists.starting_draws(self.arena.ruleset, self.sources.packs))

    def sample(self, design: Design) -> Sample:
        arena, plan, loadouts = self.arena, self.arena.plan, self._loadouts(design.redraws)
        dealt = [lists.focused(each, design.focus) for each in loadouts] if design.redraws else loadouts
        game, sources = Game(arena.ruleset, dealt), self.sources
        if design.redraws == "starts":
            lists.start_empty(game, {x.zone for x in lists.starting_draws(arena.ruleset, sources.packs)})
        bots = _bots(arena, game, design.bot or plan.bots[0], [design.at] if design.at else arena.replicates)
        cards = [""] * FIRST_KIND + game.catalog.kinds
        focus = [kind for kind, card in enumerate(cards) if card in design.focus]
        seed, (seated, shares) = derive(plan.seed, arena.name, "cards", design.purpose), self._seating(design)
        size = min(_SLOW_BATCH if bots[0].recalls else _BATCH, math.ceil(design.games / _FEWEST_BATCHES))
        starts = range(0, design.games, size)
        replicates = np.arange(len(starts)) * len(bots) // len(starts)
        work = [
            (
                functools.partial(Loop, game, bot, sources, seed, focus),
                [
                    (design.start + x, seated[x:][:size], shares[x:][:size])
                    for x in compress(starts, replicates == n)
                ],
            )
            for n, bot in enumerate(bots)
        ]
        batches: list[Played] = []
        threads = 1 if bots[0].function else plan.workers or cores()
        with progress.stage() as stage, connect(None if bots[0].function else plan.scheduler) as connection:
            playing = _on_cluster(work, connection) if connection else _on_threads(work, threads)
            with contextlib.closing(playing):
                for batch in playing:
                    batches.append(batch)
                    stage.advance(len(batches) / len(starts))
        # The rules may count on the starting cards, so a game that fails with others is no fault of theirs.
        errors = 0 if design.redraws == "starts" else sum(each.errors for each in batches)
        arena.counts.update(games=design.games, errors=errors)
        return Sample(
            design,
            sources,
            cards,
            loadouts,
            seated,
            np.concatenate([each.scores for each in batches]),
            np.repeat(replicates, size)[: design.games],
            [sparse.vstack([x.planes[plane] for x in batches], format="csr") for plane in range(PLANES)],
            np.stack([each.tallies for each in batches]),
            replicates,
            sparse.vstack([each.luck for each in batches], format="csr"),
            np.concatenate([x.takers + y * game.player_count for x, y in zip(batches, starts, strict=True)]),
        )

    def _loadouts(self, redraws: str) -> Sequence[Loadout]:
        loadouts, packs = self.arena.loadouts, self.sources.packs
        if redraws == "starts":
            starts = lists.starting_draws(self.arena.ruleset, packs)
            return [evolve(each, draws=(*each.draws, *starts)) for each in loadouts]
        return [lists.redrawn(each, packs) for each in loadouts] if redraws else loadouts

    def _seating(self, design: Design) -> tuple[Ints, Floats]:
        """By game and seat: the loadout's place, and the share of takes. Line-ups go round the table."""
        seats, places = self.arena.ruleset.player_count, {x: n for n, x in enumerate(self.arena.names)}
        lineups = [[places[each.name] for each in lineup] for lineup in self.arena.pairs]
        wanted: Collection[int] = {places[name] for name in design.only} or places.values()
        cycle = [np.roll(x, shift) for x in lineups if set(x) & set(wanted) for shift in range(seats)]
        numbers = design.start + np.arange(design.games)
        whose = np.arange(seats) == numbers[:, None] % seats if design.one_seat else 1.0
        return np.take(cycle, numbers, axis=0, mode="wrap"), np.full(
            (design.games, seats), design.share
        ) * whose


def _on_threads(work: _Work, count: int) -> Generator[Played, None, None]:
    own, threads = threading.local(), ThreadPoolExecutor(count)

    def play(task: tuple[Callable[[], Loop], _Job]) -> Played:
        make, job = task
        if getattr(own, "make", None) is not make:
            own.make, own.loop = make, make()
        return _play_all(own.loop, [job])[0]

    try:
        yield from threads.map(play, [(make, job) for make, jobs in work for job in jobs])
    finally:
        threads.shutdown(cancel_futures=True)


def _on_cluster(work: _Work, connection: Connection) -> Generator[Played, None, None]:
    size = min(_SENT_TOGETHER, math.ceil(sum(len(jobs) for _, jobs in work) / connection.threads() / 2))
    tickets = []
    for make, jobs in work:
        errand = Errand(connection, make)
        tickets += [errand.call(_play_all, jobs[at : at + size]) for at in range(0, len(jobs), size)]
    for ticket in tickets:
        yield from connection.result(ticket)


def _play_all(loop: Loop, jobs: Sequence[_Job]) -> list[Played]:
    return [loop.play(*job) for job in jobs]


def _bots(arena: Arena, game: Game, spec: Any, at: Sequence[Checkpoint | None]) -> list[Bot]:
    checkpoints = [each for each in at if each and trains(spec)]
    learned: Sequence[Bot | None] = arena.plan.bots_at(checkpoints) or [None]
    return [evolve(playing_as(spec, game, each), game=game) for each in learned]
