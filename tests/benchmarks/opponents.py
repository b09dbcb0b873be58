"""The yardstick bots of the ladder, and timed duels between any two bots."""

import time
from collections import Counter

import numpy as np
from attrs import frozen

from tcgkit.bots import Bot, agents, network
from tcgkit.bots.agents import agent_at, run
from tcgkit.bots.native.compiling import native, pointer_to
from tcgkit.bots.native.machine import address_of, below, call, copy_cells, doubles, ints, roll
from tcgkit.compiler.runtime import cells

PLAYOUTS = 200
SCORE, CAPPED, DECISIONS, SECOND_DECISIONS = range(4)


def best_by_playouts(agent, state, _unused):
    """Share the playouts among the options. Each round of them starts from one resampled world."""
    own, count, player = agent_at(agent), ints(state)[cells.OPTION_COUNT], ints(state)[cells.DECIDER]
    world, scores = own.task, doubles(own.logits)
    for option in range(count):
        scores[option] = roll(agent) * 1e-12  # breaks ties
    for _ in range((PLAYOUTS + count - 1) // count):
        seed = roll(agent)
        for option in range(count):
            copy_cells(world, state, ints(state)[cells.FRAME_TOP])
            run(agent, own.resample, world, seed, 0, 0, 0)
            pick = option
            while ints(world)[cells.STATUS] == cells.PLAYING:
                run(agent, own.resume, world, pick, 0, 0, 0)
                pick = below(agent, ints(world)[cells.OPTION_COUNT])
            scores[option] += network.reward(agent, world, cells.SEAT_OF[player], network.WINNING)
    best = 0
    for option in range(count):
        if scores[option] > scores[best]:
            best = option
    return best


def last_option(_agent, state, _unused):
    return ints(state)[cells.OPTION_COUNT] - 1


class FlatMonteCarlo(Bot):
    recalls = True

    def agent(self):
        agent = agents.Agent()
        agent.connect(self.game)
        agent.fields.resume, agent.fields.resample = map(
            self.game.builds.searching.address, ("resume", "resample")
        )
        agent.fields.records, agent.fields.task = (
            agent.hold(self.game.new_records()),
            agent.hold(self.game.new_cells()),
        )
        agent.fields.choose = pointer_to(best_by_playouts)
        return agent


class Greedy(Bot):
    """Predictable on purpose: its policy's likeliest option, or without a policy the last option."""

    def agent(self):
        agent = super().agent()
        agent.fields.greedy = 1
        if self.policy is None:
            agent.fields.choose = pointer_to(last_option)
        return agent


@frozen
class Duel:
    """`score` is the first bot's. A capped game counts as a draw."""

    games: int
    score: float
    margin: float
    capped: float
    decisions: float
    second_decisions: float
    seconds: float
    second_picks: Counter  # by the name of the action or choice

    @property
    def speed(self):
        return self.decisions / self.seconds

    def __str__(self):
        return f"{self.score:.1%} ± {self.margin:.1%} in {self.games:,} games"


@native
def _play(start, resume, state, tables, records, one, other, loadouts, picks, results):
    now = ints(state)
    for game in range(len(results)):
        deal, seat = game // 2, cells.FIRST + game % 2
        agents.reseed(one, 0, game, 0)
        agents.reseed(other, 0, game, 1)
        now[cells.BROUGHT] = now[cells.BROUGHT + 1] = deal % loadouts
        call(start, state, tables, records, 2024, deal, 0, 0)
        while now[cells.STATUS] == cells.PLAYING:
            ours = now[cells.DECIDER] == seat
            results[game, SECOND_DECISIONS] += not ours
            option = agents.decide(one if ours else other, state)
            picks[agents.prompt_of(state, option)] += not ours
            call(resume, state, tables, records, option, 0, 0, 0)
        results[game, SCORE] = (now[cells.WINNERS] == seat) if now[cells.WINNERS] else 0.5
        results[game, CAPPED] = now[cells.STATUS] != cells.FINISHED
        results[game, DECISIONS] = now[cells.DECISIONS]


def duel(one, other, games):
    game, results = one.game, np.zeros((max(2, int(games) // 2) * 2, 4))
    sides, memory = (
        (one.agent(), other.agent()),
        (game.new_cells(recalling=one.recalls or other.recalls), game.tables, game.new_records()),
    )
    exports = [game.builds.searching.address(name) for name in ("start", "resume")]
    arguments = *exports, *map(address_of, memory), *(each.address for each in sides), len(game.loadouts)
    picks, named = np.zeros(len(game.catalog.prompts)), Counter()
    _play(*arguments, picks, results[:0])  # compiles
    started = time.thread_time()
    _play(*arguments, picks, results)
    seconds, deals = time.thread_time() - started, results[:, SCORE].reshape(-1, 2).mean(axis=1)
    margin = 1.96 * deals.std(ddof=1) / len(deals) ** 0.5
    totals = results[:, DECISIONS].sum(), results[:, SECOND_DECISIONS].sum()
    for prompt, count in zip(game.catalog.prompts, picks, strict=True):
        named[prompt.name] += count
    return Duel(len(results), deals.mean(), margin, results[:, CAPPED].mean(), *totals, seconds, named)
