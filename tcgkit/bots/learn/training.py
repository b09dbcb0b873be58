"""Trains a policy in rounds: two shards play with the same weights, which then take one step.

Shards have their own seeds and their gradients are added in order, so threads change only the time it takes.
"""

import itertools
import math
import random
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from attrs import evolve, frozen

from tcgkit.bots import bans, network
from tcgkit.bots.agents import Agent
from tcgkit.bots.learn import gradients, practice
from tcgkit.bots.learn.recipes import Recipe, recipe_for
from tcgkit.bots.learn.survey import Survey, survey
from tcgkit.bots.learn.tallies import start_fitting, start_tallies
from tcgkit.bots.learn.workspace import Pace, Practice, new_shard
from tcgkit.bots.native.compiling import pointer_to
from tcgkit.bots.native.lanes import LANES, Floats, new_rows
from tcgkit.bots.native.machine import address_of
from tcgkit.bots.native.records import new_record
from tcgkit.bots.policies import Policy
from tcgkit.compiler.runtime.feature_cells import SLOT_COUNT
from tcgkit.engine import Game

SHARDS = 2
_PACE_ROUNDS = 4  # from one change of pace to the next
_FIRST_NOISE, _LEAST_NOISE, _NOISE_MEMORY = 0.2, 0.02, 0.2
_FITTING = 0.05  # of the rounds, on one shard
_MOST_PAIRINGS = 10_000
_MOST_SAMPLES = 50  # of the weights, for their average


@frozen
class Lesson:
    """All that decides a policy."""

    game: Game
    seed: int = 0
    effort: float = 1.0
    start: Policy | None = None  # to go on from. It may be of other loadouts, or of a tweak of the rules.
    pairings: tuple[tuple[int, ...], ...] = ()  # the seats' loadouts, each as often as it is listed; or all
    banned: tuple[str, ...] = ()  # in each game, one player does without these
    favoured: tuple[str, ...] = ()  # in many games, one player is made to try these


def train(
    lesson: Lesson,
    threads: int = 1,
    *,
    rival: Callable[[], Agent] | None = None,
    recipe: Recipe | None = None,
    on_round: Callable[[float], None] = lambda _share: None,
) -> Policy:
    """Learn by self-play, or else only to beat `rival`'s agents. `on_round` is told the share done."""
    found = survey(lesson.game)
    recipe = recipe or recipe_for(found)
    policy, rows = _first_policy(lesson, found, recipe.sharpness)
    pace, pace_address = new_record(Pace)
    shards = [_shard(lesson, policy, pace_address, rival) for _ in range(SHARDS)]
    squares, sightings = new_rows(network.PLANES * network.MOST_ROWS), np.zeros(SLOT_COUNT, np.int32)
    memory = shards[0][0].address, shards[1][0].address, address_of(squares), address_of(sightings)
    rounds = max(1, round(recipe.rounds * lesson.effort))
    average = _Average(rounds, recipe.averaged)
    # Stages of one seed must not play the same games again.
    seed = (lesson.seed + round(1e6 * policy.effort) * 7919) % 2**30 << 32
    # A shard that overran with a long game owes the excess, so that the total is the same for any game.
    owed, work, games = [0] * SHARDS, recipe.work // SHARDS, recipe.games // SHARDS

    def play(index: int, number: int) -> None:
        budget = work - owed[index]
        done = practice.practise(shards[index][0].address, seed + number * SHARDS + index, budget, games)
        owed[index] = max(0, done - budget)

    tallies = start_tallies([task for _, task in shards]) if recipe.tallied else None
    pace.noise = _FIRST_NOISE
    with ThreadPoolExecutor(1, "tcgkit") as pool:
        for number in range(rounds):
            if number % _PACE_ROUNDS == 0:
                recipe.set_pace(pace, number, rounds, lesson.effort / policy.effort)
                _measure_noise(pace, shards[0][1])
            if threads > 1 and number:  # The first round may compile, and only this thread hears Ctrl-C.
                other = pool.submit(play, 1, number)
                play(0, number)
                other.result()
            else:
                play(0, number)
                play(1, number)
            rows = gradients.take_step(*memory, rows, seed)
            average.note(number, policy.weights[:, :rows])
            on_round((number + 1) / rounds)
    if tallies is not None:
        start_fitting(tallies, pace)
        length = 1 + round(rounds * _FITTING)
        practice.practise(shards[0][0].address, seed - 1, work * length, games * length)
    weights = network.first_weights(rows)
    weights[:] = average.over(policy.weights[:, :rows])
    return evolve(policy, weights=weights)


def _first_policy(lesson: Lesson, found: Survey, sharpness: float) -> tuple[Policy, int]:
    """A policy with room to grow, and the number of its rows that are in use."""
    start, weights = lesson.start, network.first_weights(network.MOST_ROWS, lesson.game.sides)
    index = np.zeros(SLOT_COUNT, np.int32)
    policy = Policy(index, weights, found.sight, found.stake, sharpness, borrowed=1.0, effort=lesson.effort)
    if start is None:
        return policy, network.FIRST_ROW
    rows = start.weights.shape[1]
    index[:], weights[:, :rows] = start.index, start.weights
    sight = evolve(found.sight, detail=found.sight.detail | start.sight.detail)
    return evolve(policy, sight=sight, effort=start.effort + lesson.effort), rows


def _shard(
    lesson: Lesson, policy: Policy, pace: int, rival: Callable[[], Agent] | None
) -> tuple[Agent, Practice]:
    game = lesson.game
    pairings = lesson.pairings or _every_pairing(len(game.loadouts), game.player_count)
    if not all(len(x) == game.player_count and set(x) <= set(range(len(game.loadouts))) for x in pairings):
        raise ValueError("a pairing must name one of the game's loadouts for each seat")
    agent, task = new_shard(game, policy, pairings, pace)
    task.answer = pointer_to(practice.answer)
    if lesson.banned:
        bans.restrict(agent, game, lesson.banned)
    if lesson.favoured:
        task.favours = agent.hold(bans.option_table(game, lesson.favoured))
    if rival:
        agent.kept.append(opponent := rival())
        task.rival = opponent.address
    return agent, task


def _every_pairing(loadouts: int, seats: int) -> list[tuple[int, ...]]:
    """Or a sample of them, if they are too many to list."""
    if loadouts**seats <= _MOST_PAIRINGS:
        return list(itertools.product(range(loadouts), repeat=seats))
    chance = random.Random(0)
    return [tuple(int(chance.random() * loadouts) for _ in range(seats)) for _ in range(_MOST_PAIRINGS)]


def _measure_noise(pace: Pace, task: Practice) -> None:
    """Advantages are learned from in units of their own size, so that one recipe suits any game."""
    if task.advantages:
        square = pace.noise * pace.noise
        square += _NOISE_MEMORY * (task.squares / task.advantages - square)
        pace.noise, task.squares, task.advantages = max(_LEAST_NOISE, math.sqrt(square)), 0.0, 0.0


class _Average:
    """Of the weights, over the last share of the rounds."""

    def __init__(self, rounds: int, share: float) -> None:
        span = round(rounds * share)
        self._sampled = range(rounds - 1, rounds - 1 - span, -max(1, span // _MOST_SAMPLES))
        self._total = np.zeros((network.PLANES, network.MOST_ROWS if span else 0, LANES), np.float32)

    def note(self, number: int, weights: Floats) -> None:
        if number in self._sampled:
            self._total[:, : weights.shape[1]] += weights

    def over(self, last: Floats) -> Floats:
        return self._total[:, : last.shape[1]] / np.float32(len(self._sampled)) if self._sampled else last
