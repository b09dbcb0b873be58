"""`simulate`: plays a run, or the part of it that isn't stored yet."""

import contextlib
import math
import operator
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tcgkit.bots import Bot, make_bot
from tcgkit.engine import Game
from tcgkit.engine.game import LARGEST_SEED
from tcgkit.progress import stage
from tcgkit.ruleset import InputError, Ruleset, load
from tcgkit.ruleset.problems import mistake
from tcgkit.runner import batches, budgets, cluster, shards
from tcgkit.runner.driver import TRACE, Detail
from tcgkit.runner.line_ups import LineUps
from tcgkit.runner.manifest import Manifest, training_record
from tcgkit.runner.match import BotSpec, Match, member_bots, settings
from tcgkit.runner.remote_games import Cluster
from tcgkit.runner.run import Run
from tcgkit.runner.run_folder import RunFolder
from tcgkit.runner.schedule import MOST_GAMES, Deck, Schedule, line_up, with_players
from tcgkit.runner.shard_cache import ShardCache
from tcgkit.runner.shard_writers import writers
from tcgkit.runner.shards import Shard, StoredShard
from tcgkit.runner.threads import Pool, Threads, cores
from tcgkit.runner.trunks import Trunk, training_share, trains

MOST_WORKERS = 1024
FIRST_EXAMPLES = 2
MOST_EXAMPLES = 12
_PROBED_GAMES = 20


def simulate(
    ruleset: Ruleset | str | Path,
    games: int = 1000,
    *,
    players: int | None = None,
    seed: int = 0,
    bots: BotSpec | Sequence[BotSpec] = "learned",
    decks: Deck | Sequence[Deck] | None = None,
    matchups: Sequence[Sequence[Deck]] | None = None,
    detail: Detail = False,
    bot_seed: int = 0,
    replicate: int = 0,
    effort: float = 1.0,
    workers: int | None = None,
    scheduler: Any = None,
    out: str | Path | None = None,
    cache: bool = False,
    tables: bool = True,
    progress: bool = True,
) -> Run:
    """Play games of a ruleset. Game N is the same whatever the total, the workers or the cluster.

    players: how many play, if not the ruleset's default.
    bots: one for everyone, or for side A and the rest, or for each player: `random`, `learned`, `search:N`, a
        Bot, or a function `(view, options) -> option`. They train until the figures settle. `replicate` is
        the seed of that, and `effort` scales its least and its greatest length.
    decks: one plays itself, one for each player play each other, and more (by default, the ruleset's) are
        mixed evenly.
    matchups: the line-ups of decks to play in rotation instead. A pair is side A's and everyone else's.
    bot_seed: any but 0 gives the same deals with other luck in the bots' own choices.
    detail: also record the tables of cards, turns and load. "cards" is that table alone, which is faster.
    scheduler: a Dask scheduler's address, or a Client, to train and play on instead of `workers` threads.
    out: a folder to store the run in. The same call resumes it, and more `games` extend it.
    cache: without `out`, keep the games in the user's cache, and take from it any that were played before.
    tables: if false, a run that isn't stored keeps only its summary, in constant memory.
    """
    games, seed = _whole("games", games, 1, MOST_GAMES), _whole("seed", seed, 0, LARGEST_SEED)
    threads = cores() if workers is None else _whole("workers", workers, 1, MOST_WORKERS)
    bot_seed, rules = _whole("bot_seed", bot_seed, 0, LARGEST_SEED), with_players(load(ruleset), players)
    specs, (loadouts, line_ups) = member_bots(rules, bots), line_up(rules, decks, matchups)
    with contextlib.ExitStack() as stack:
        stack.enter_context(stage(rules.name * progress))
        game, folder = Game(rules, loadouts), None if out is None else RunFolder(out)
        if folder:  # Training takes a while, so whatever can be refused is refused first.
            folder.refuse_other(settings(game, line_ups, seed, bot_seed, detail), games)
        connection = stack.enter_context(cluster.connect(scheduler))
        trunk = Trunk(rules, loadouts, replicate, effort)
        made, training = _make_bots(
            game, specs, trunk, line_ups, games, workers=workers, scheduler=connection
        )
        match = Match(
            game, tuple(made), Schedule(line_ups, _alike(made), rules.sides), seed, detail, bot_seed
        )
        if connection and not match.is_native:
            raise mistake("a bot written in Python plays only on this machine; leave out the scheduler")
        stored = match.stored_bots() if folder else []
        manifest = match.manifest(games, stored) | training
        store = folder or (ShardCache(manifest) if cache and match.is_native else None)
        if folder:
            stack.enter_context(folder.locked())
            folder.refuse_other(manifest, games)
        kept = shards.cover(store.spans(), games, len(specs), store.whole_shard) if store else []
        if folder:
            _refuse_changed_function(match, kept, folder)
            folder.begin(manifest, stored, kept)
        held: list[Shard] = [*kept]
        seconds = sum(shard.seconds for shard in kept)
        if gaps := shards.gaps(kept, games):
            wanted = tables or store is not None
            pool: Pool = (
                Cluster(connection, match, wanted)
                if connection
                else Threads(
                    match, min(threads, math.ceil(games / len(specs))) if match.is_native else 1, wanted
                )
            )
            seconds += _play(match, pool, gaps, store, held)
        run = Run(manifest, sorted(held, key=lambda shard: shard.span), seconds, match, folder)
        if folder:
            _keep_examples(run, folder)
        return run


def _whole(name: str, value: int, least: int, most: int) -> int:
    with contextlib.suppress(TypeError):
        if least <= operator.index(value) <= most:
            return operator.index(value)
    raise mistake(f"{name} is a whole number from {least} to {most:,}, not {value!r}")


def _make_bots(
    game: Game, specs: Sequence[BotSpec], trunk: Trunk, line_ups: LineUps, games: int, **how: Any
) -> tuple[list[Bot], Manifest]:
    """Each member's bot, and what the manifest says of their training."""
    if not [each for each in specs if trains(each)]:
        return [make_bot(game, each) for each in specs], {}
    from tcgkit.runner.settling import settled_bots  # Only a training waits for pandas.

    with stage("Learning the game", training_share([trunk.grown(budgets.SIMULATION.most).end], games)):
        made, effort, drifts = settled_bots(trunk, specs, line_ups, simulate, **how)
    return made, training_record(effort, drifts)


def _alike(bots: Sequence[Bot]) -> tuple[int, ...]:
    """For each bot, the first that is the same."""
    marks = [(bot.function, bot.digest) for bot in bots]
    return tuple(map(marks.index, marks))


def _refuse_changed_function(match: Match, kept: Sequence[StoredShard], folder: RunFolder) -> None:
    """A Python bot's digest misses its data and what it calls, so it plays some stored games again."""
    if kept and not match.is_native:
        start = kept[0].span[0]
        traces = kept[0].table("games")["trace"].to_pylist()[:_PROBED_GAMES]
        again = match.driver().play(start, match.schedule.seating(start, start + len(traces)))
        if again.results[:, TRACE].tolist() != traces:
            raise mistake(
                "this run was made with bots that play differently; give a new folder", folder.place
            )


def _keep_examples(run: Run, folder: RunFolder) -> None:
    """Store the first games, and the first with each ending, in words."""
    numbers = sorted({*range(min(FIRST_EXAMPLES, len(run))), *run.examples.values()})
    kept = dict(folder.examples)
    for number in numbers[:MOST_EXAMPLES]:
        if str(number) not in kept:
            # A Python bot that draws on a generator of its own doesn't play the same game twice.
            with contextlib.suppress(InputError):
                kept[str(number)] = run.replay(number).words()
    folder.keep_examples(kept)


def _play(
    match: Match,
    pool: Pool,
    gaps: Sequence[shards.Span],
    store: RunFolder | ShardCache | None,
    held: list[Shard],
) -> float:
    """Add the missing shards to those held, and say how long that took."""
    if store:
        import tcgkit.runner.tables  # noqa: F401 (loading is no part of the time of play)
    games = sum(stop - start for start, stop in (*gaps, *(shard.span for shard in held)))
    with stage("Playing", 1) as playing:
        began = time.perf_counter()
        with writers(store, min(pool.width(), cores()), held) as keep:
            batches.play(match, pool, gaps, keep, lambda left: playing.advance(1 - left / games))
        return time.perf_counter() - began
