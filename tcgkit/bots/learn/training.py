"""Trains a policy in rounds: a fixed number of shards play with the same weights, which then take one step.

Shards have their own seeds and their gradients are added in order, so threads change only the time it takes.
"""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from attrs import evolve, frozen

from tcgkit.bots import agents, network
from tcgkit.bots.deciding import Agent
from tcgkit.bots.learn import practice
from tcgkit.bots.learn.survey import Survey, survey
from tcgkit.bots.native.machine import address_of
from tcgkit.bots.policies import Policy
from tcgkit.engine import Game

SHARDS = 4
_LONG_GAME = 45  # decisions for each player
_MUCH_SECRECY = 0.25  # of the decisions
_EXTRA_FOR_SECRETS = 3.5  # times the usual rounds
_MOST_SAMPLES = 60  # of the weights, for their average
_CLOSEST_SAMPLES = 10  # in rounds
_MOST_HASTE = 4.0
_WIDEST_SPREAD = 0.25
_SPARE_CELLS = 1 << 18
_SPARE_ROWS = 1 << 13


@frozen
class Recipe:
    """A pair is a figure's value in the first round and in the last."""

    rounds: int = 1000
    work: int = 66_000  # for a shard in a round, in features
    games: int = 11  # at most, likewise
    entropy: tuple[float, float] = (0.002, 0.001)
    secret_entropy: tuple[float, float] = (0.008, 0.001)
    floor: tuple[float, float] = (0.0015, 0.0)
    secret_floor: tuple[float, float] = (0.006, 0.003)
    policy_rate: tuple[float, float] = (0.018, 0.002)
    value_rate: tuple[float, float] = (0.0025, 0.0005)
    trace: float = 0.9  # λ between two decisions of one turn
    turn_trace: float = 0.75  # and from one turn to the next
    spread: float = 0.1  # of a new row's weights
    # A position's rows move every option at once, so their gradients are mostly noise and they learn slower.
    position_pace: float = 0.2
    averaged: float = 0.0  # the last share of the rounds, whose weights are averaged

    def for_secrets(self, effort: float = 1.0) -> "Recipe":
        """A policy circles round a good mix, so it takes many more games, small steps, and the average.

        A training of low effort can't go round often enough, so it is spared most of the extra rounds.
        """
        return evolve(
            self,
            rounds=round(self.rounds * (1 + _EXTRA_FOR_SECRETS * min(effort, 1.0))),
            policy_rate=(0.012, 0.006),
            value_rate=(0.002, 0.0005),
            trace=0.7,
            turn_trace=0.6,
            spread=0.06,
            position_pace=0.07,
            averaged=0.65,
        )

    def for_length(self, decisions: float) -> "Recipe":
        """The fewer decisions a game has, the more hangs on each, and the sooner a policy would harden."""
        if decisions >= _LONG_GAME:
            return self
        brevity = _LONG_GAME / decisions
        haste = min(brevity, _MOST_HASTE)
        return evolve(
            self,
            entropy=(self.entropy[0] * brevity, self.entropy[1]),
            secret_entropy=(self.secret_entropy[0] * brevity, self.secret_entropy[1] * brevity),
            value_rate=(self.value_rate[0] * haste, self.value_rate[1] * haste),
            spread=min(self.spread * brevity, _WIDEST_SPREAD),  # Few features must stir the hidden layer.
        )

    def schedule(self, share: float) -> list[float]:
        """In the order of the names in `practice`."""
        bonuses = self.entropy, self.secret_entropy, self.floor, self.secret_floor
        moving = [a + (b - a) * share for a, b in (*bonuses, self.policy_rate, self.value_rate)]
        return [*moving, self.trace, self.turn_trace, self.spread, self.position_pace]


def recipe_for(found: Survey, effort: float = 1.0) -> Recipe:
    recipe = Recipe().for_secrets(effort) if found.secrecy >= _MUCH_SECRECY else Recipe()
    return recipe.for_length(found.decisions)


def train(
    game: Game,
    seed: int = 0,
    effort: float = 1.0,
    workers: int | None = None,
    *,
    rival: Callable[[], Agent] | None = None,
    recipe: Recipe | None = None,
    on_round: Callable[[float], None] = lambda _share: None,
) -> Policy:
    """Learn by self-play on all pairings of the game's loadouts, or else only to beat `rival`'s agents.

    `on_round` is told the share of the training that is done.
    """
    found = survey(game)
    recipe = recipe or recipe_for(found, effort)
    policy = Policy(agents.new_rows(2 * network.ROWS), found.detail, found.stake)
    schedule = np.zeros(practice.SCHEDULE_WIDTH)
    shards = [_shard(game, policy, schedule, rival() if rival else None) for _ in range(SHARDS)]
    squares, seen = agents.new_rows(2 * network.ROWS), np.zeros(2 * network.ROWS, np.int32)
    rounds, threads = max(1, round(recipe.rounds * effort)), min(workers or os.cpu_count() or 1, SHARDS)
    # A shard that overran with a long game owes the excess, so that the total is the same for any game.
    owed = [0] * SHARDS
    averaged = round(rounds * recipe.averaged)
    samples = range(rounds - 1, rounds - 1 - averaged, -max(_CLOSEST_SAMPLES, averaged // _MOST_SAMPLES))
    total = agents.new_rows(2 * network.ROWS)
    base = seed % 2**30 << 32

    def play(thread: int, number: int) -> None:
        for index in range(thread, SHARDS, threads):
            agent, budget = shards[index], recipe.work - owed[index]
            world, own_seed = int(agent.cells[agents.WORLD]), base + number * SHARDS + index
            done = practice.practise(agent.address, world, own_seed, budget, recipe.games)
            owed[index] = max(0, done - budget)

    with ThreadPoolExecutor(SHARDS) as pool:
        for number in range(rounds):
            schedule[:] = recipe.schedule(number / rounds)
            others = [pool.submit(play, thread, number) for thread in range(1, threads)]
            play(0, number)
            for each in others:
                each.result()
            for other in shards[1:]:
                practice.gather(shards[0].address, other.address)
            practice.update(shards[0].address, address_of(squares), address_of(seen), base)
            if number in samples:
                total += policy.weights
            on_round((number + 1) / rounds)
    if samples:
        policy.weights[:] = total / np.float32(len(samples))
    return policy


def _shard(game: Game, policy: Policy, schedule: Any, rival: Agent | None) -> Agent:
    agent, rows = Agent(), _SPARE_ROWS + game.program.at("OPTION_ROOM") + 1
    policy.equip(agent, game, _SPARE_CELLS, _SPARE_ROWS + 1)
    agent.hold(agents.WORLD, game.new_cells())
    agent.hold(agents.SCHEDULE, schedule)
    agent.hold(agents.GRADIENTS, agents.new_rows(2 * network.ROWS))
    agent.hold(agents.TOUCHED, np.zeros(2 * network.ROWS, np.int32))
    agent.hold(agents.TOUCHED_LIST, np.zeros(2 * network.ROWS + 1, np.int32))
    agent.hold(agents.MOMENTS, np.zeros(_SPARE_ROWS * practice.MOMENT_WIDTH, np.int64))
    agent.hold(agents.PAST_LOGITS, np.zeros(rows))
    agent.hold(agents.PAST_CHANCES, np.zeros(rows))
    agent.cells[[agents.ROW_ROOM, agents.LOADOUT_COUNT]] = _SPARE_ROWS, len(game.loadouts)
    if rival:
        agent.kept.append(rival)
        agent.cells[agents.RIVAL] = rival.address
    return agent
