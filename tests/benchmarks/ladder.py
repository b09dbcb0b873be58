"""Measures the bots against their targets: `python tests/benchmarks/ladder.py [PART...] [--game NAME]`.

Sides swap seats on the same deal and bring the same loadout. Intervals are 95%, over deals. Speeds are ratios
of processor time in this run. The exit status is 1 if a target is missed.
"""

import functools
import itertools
import sys
import time
from collections import defaultdict

import click
import numpy as np
from attrs import evolve
from opponents import FlatMonteCarlo, Greedy, duel

from tcgkit.bots import Bot, agents, make_bot, search
from tcgkit.bots.learn import training
from tcgkit.bots.learn.lessons import Lesson, learn
from tcgkit.bots.learn.recipes import recipe_for
from tcgkit.bots.learn.survey import survey
from tcgkit.bots.native.machine import address_of
from tcgkit.engine import Game
from tcgkit.ruleset import load
from tcgkit.runner import simulate

pondering = functools.cache(Bot.pondering)

AGAINST_RANDOM = {"ninja-slayer": 0.9, "ninja-soul": 0.85, "monster-rows": 0.9}
# Names to ban, by the part of each game that they stand for.
MECHANICS = {
    "ninja-slayer": {"Interrupt": ["interrupt"], "responses": None, "Jitsu": None},
    "ninja-soul": {"guards": ["guard"], "moves": ["movement"], "faction switches": ["switch to"]},
    "monster-rows": {
        "traps": ["spring"],
        "unlocks": ["unlock"],
        **{f"{way} summons": [f"{way}_summon"] for way in ("health", "grade", "line")},
    },
}
SHUNNED = 0.05  # uses a game

missed = []


def show(label, text, met=None):
    verdict = "" if met is None else "met" if met else "MISSED"
    print(f"  {label:<58}{text:<36}{verdict}", flush=True)
    if verdict == "MISSED":
        missed.append(label)


def learned(game, scale):
    started = time.process_time()
    bot, random = make_bot(game, "learned", workers=1, progress=False), make_bot(game, "random")
    show("training, or loading from the cache", f"{time.process_time() - started:.1f} processor seconds")
    floor, result = AGAINST_RANDOM[game.ruleset.name], duel(bot, random, 4000 * scale)
    show(f"learned against random, at least {floor:.0%}", str(result), result.score >= floor)
    own, base = duel(bot, bot, 4000 * scale), duel(random, random, 4000 * scale)
    show("capped in self-play, under 1%", f"{own.capped:.2%} of {own.games:,}", own.capped < 0.01)
    ratio = own.speed / base.speed
    show("decisions a second over random's, at least 0.1", f"{ratio:.2f} ({own.speed:,.0f})", ratio >= 0.1)


def flat(game, scale):
    bot = make_bot(game, "learned", progress=False)
    result = duel(bot, FlatMonteCarlo(game), 400 * scale)
    show("learned against flat Monte Carlo, at least 50%", str(result), result.score >= 0.5)
    # Nearly all of that duel's time went on the opponent's decisions.
    ratio = duel(bot, bot, 500).speed / (result.second_decisions / result.seconds)
    show("its speed over flat Monte Carlo's, at least 100", f"{ratio:,.0f}", ratio >= 100)


def searching(game, scale):
    bot, default = make_bot(game, "learned", progress=False), make_bot(game, "search", progress=False)
    result = duel(default, bot, 400 * scale)
    show("search against learned, at least 55%", str(result), result.score >= 0.55)
    show(
        "search:32 against learned", str(duel(make_bot(game, "search:32", progress=False), bot, 200 * scale))
    )


def deeper(game, scale):
    default = make_bot(game, "search", progress=False)
    result = duel(make_bot(game, f"search:{4 * default.iterations}", progress=False), default, 200 * scale)
    show("four times the budget against search, no weaker", str(result), result.score + result.margin >= 0.5)


def uses(run, mechanic, names):
    load, counters = run.load, run.counters
    if mechanic == "responses":
        return load[(load.question == "response") & (load.role != "pass")].decisions.sum()
    if mechanic == "Jitsu":
        return counters[(counters.role == "verb") & (counters.name == "jitsu")].uses.sum()
    return load[load.prompt.isin(names)].decisions.sum()


def types_planned(bot, games):
    """How often each type of card is picked in a secret choice, which the load table doesn't tell apart."""
    picked = defaultdict(int)
    for deal in range(games):
        state = bot.game.start(0, deal)
        while not state.over:
            option = state.option(pondering(bot)(state, sum(picked.values()))[0])
            picked[option.card.type if option.card else None] += 1
            state.apply(option)
    return picked


def breadth(game, scale):
    bot, games = make_bot(game, "learned", progress=False), int(1000 * scale)
    run = simulate(game.ruleset, games, bots=bot, detail=True, workers=1, progress=False)
    planned = types_planned(bot, 50) if game.program.at("HAS_SEALS") else {}
    for mechanic, names in MECHANICS[game.ruleset.name].items():
        by_type = names and names[0] in game.ruleset.card_types
        rate = planned[names[0]] / 50 if by_type else uses(run, mechanic, names) / games
        show(f"{mechanic} a game", f"{rate:.2f}", True if rate >= SHUNNED else None if names else False)
        if rate < SHUNNED and names:
            free = make_bot(game, f"search:{search.BROAD}", progress=False)  # which tries every action
            result = duel(free.without(*names), free, 400 * scale)
            taken = sum(result.second_picks[name] for name in names) / result.games
            show(f"  uses a game by a free {free.name}", f"{taken:.2f}")
            show("  search without them, no weaker", str(result), result.score + result.margin >= 0.5)


def exploiter(victim, effort=1.0):
    """Trained as long as `learned`. It has no need to mix, so it ends cold and without an average."""
    recipe = recipe_for(survey(victim.game))
    recipe = evolve(recipe, secret_entropy=(0.1, 0.01), option_rate=(0.008, 0.0005), averaged=0.0)
    return Bot(victim.game, training.train(Lesson(victim.game, 1, effort), rival=victim.agent, recipe=recipe))


def longer(game, scale):
    bot, (long,) = make_bot(game, "learned", progress=False), learn([Lesson(game, 1, 16)], progress=False)
    show("learned against a training 16 times as long", str(duel(bot, long, 8000 * scale)))


def poker(_scale):
    """The exact figures of `learned` in Leduc, by OpenSpiel."""
    import pyspiel
    from open_spiel.python.algorithms import expected_game_score, exploitability
    from open_spiel.python.policy import TabularPolicy

    game, theirs, actions = Game("leduc"), pyspiel.load_game("leduc_poker"), ["fold", "call", "bet"]

    def played(state, names):
        state = state.copy()
        for name in names:
            state.apply(next(option for option in state.options() if option.action == name))
        return state

    deals = {}
    for deal in range(500):
        shown = played(game.start(0, deal), ["call"] * 4).view(0)
        piles = *(player.zones["hand"] for player in shown.players), shown.shared.zones["table"]
        deals[tuple("JQK".index(pile[0].name[0]) for pile in piles)] = game.start(0, deal)
    for seed in range(3):
        bot, policy = make_bot(game, "learned", seed=seed, progress=False), TabularPolicy(theirs)
        for other in policy.states:
            ranks = tuple(each.action // 2 for each in other.full_history() if each.player < 0)
            dealt = next(state for cards, state in deals.items() if cards[: len(ranks)] == ranks)
            state = played(dealt, [actions[each.action] for each in other.full_history() if each.player >= 0])
            row = policy.policy_for_key(other.information_state_string())
            row[[actions.index(option.action) for option in state.options()]] = pondering(bot)(state, 0)[1]
        chips = exploitability.exploitability(theirs, policy)
        payoff = expected_game_score.policy_value(theirs.new_initial_state(), [policy] * 2)[0]
        show(f"seed {seed}: exploitability, at most 0.1 chips a hand", f"{chips:.3f}", chips <= 0.1)
        show(
            "  the first player's payoff, within 0.03 of -0.0856",
            f"{payoff:.3f}",
            abs(payoff + 0.0856) <= 0.03,
        )


def seeds(scale):
    game = Game("ninja-soul")
    for seed in range(6):
        bot = make_bot(game, "learned", seed=seed, workers=1, progress=False)
        result = duel(bot, make_bot(game, "random"), 4000 * scale)
        show(f"seed {seed} against random, at least 85%", str(result), result.score >= 0.85)
        result = duel(exploiter(bot), bot, 4000 * scale)
        show("  trained against it, at most 60%", str(result), result.score <= 0.6)
        show("  trained against it for a third as long", str(duel(exploiter(bot, 1 / 3), bot, 4000 * scale)))


def exploiters(scale):
    game = Game("ninja-soul")
    bot = make_bot(game, "learned", progress=False)
    for label, victim, test in (
        ("learned, at most 60%", bot, lambda score: score <= 0.6),
        ("the last option every time, over 80%", Greedy(game), lambda score: score > 0.8),
        ("learned's likeliest option every time", Greedy(game, bot.policy), lambda score: None),
    ):
        result = duel(exploiter(victim), victim, 4000 * scale)
        show(f"trained against {label}", str(result), test(result.score))


def best_response(bot, states, seat):
    """The exact score of the best reply, given a state for each order of the prizes still possible."""
    if states[0].over:
        return np.mean([{seat: 1, None: 0.5}.get(state.result().winner, 0) for state in states])
    by_prize = defaultdict(list)
    for state in states:
        by_prize[state.view().shared.zones["table"][-1].name].append(state)
    scores = []
    for group in by_prize.values():
        count = group[0].option_count
        odds = pondering(bot)(after(group[0], *[0] * (seat == group[0].player)), 0)[1]
        replies = [0.0] * count
        for mine, theirs in itertools.product(range(count), repeat=2):
            bids = (mine, theirs) if seat == group[0].player else (theirs, mine)
            replies[mine] += odds[theirs] * best_response(bot, [after(x, *bids) for x in group], seat)
        scores.append(max(replies))
    return np.mean(scores)


def after(state, *options):
    state = state.copy()
    for option in options:
        state.apply(option)
    return state


def goofspiel(_scale):
    game, orders = Game(load("goofspiel").tweak(cards=4)), {}
    for deal in range(1000):
        state = game.start(0, deal)
        prizes = state.memory.cards_in(game.catalog.zone_number("prizes"))
        orders[tuple(state.cells[game.program.at("KIND") + card] for card in prizes)] = state
    assert len(orders) == 24
    for spec in ("learned", "random"):
        bot = make_bot(game, spec, workers=1, progress=False)
        score = np.mean([best_response(bot, list(orders.values()), seat) for seat in (0, 1)])
        show(f"exploitability of {spec}, four cards", f"{2 * score - 1:.3f} (best reply scores {score:.1%})")


def leduc(scale):
    import pyspiel

    iterations, searches = 1000, max(1, int(200 * scale))
    game, theirs = Game("leduc"), pyspiel.load_game("leduc_poker")
    bot = make_bot(game, f"search:{iterations}", workers=1, progress=False)
    peer = pyspiel.ISMCTSBot(1, pyspiel.RandomRolloutEvaluator(1, 1), 2.0, iterations)
    ours, seconds, spent = [game.start(0, deal) for deal in range(searches)], [0.0, 0.0], 0
    agent = bot.agent()
    agents.decide_once(agent.address, address_of(ours[0].cells), 0)
    for number, state in enumerate(ours):
        other = theirs.new_initial_state()
        for card in (number % 6, (number + 1 + number // 6 % 5) % 6):
            other.apply_action(card)
        own = functools.partial(agents.decide_once, agent.address, address_of(state.cells), number)
        for side, think in enumerate((own, functools.partial(peer.step, other))):
            started = time.thread_time()
            think()
            seconds[side] += time.thread_time() - started
        spent += agent.task.spent  # none, where the policy leaves one candidate
    speed = spent / seconds[0]
    ratio = speed / (iterations * searches / seconds[1])
    show("iterations a second over OpenSpiel's, at least 3", f"{ratio:.1f} ({speed:,.0f})", ratio >= 3)


FOR_EACH_GAME = {
    "learned": learned,
    "flat": flat,
    "search": searching,
    "deeper": deeper,
    "breadth": breadth,
    "longer": longer,
}
ONCE = {"exploiters": exploiters, "seeds": seeds, "goofspiel": goofspiel, "leduc": leduc, "poker": poker}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice([*FOR_EACH_GAME, *ONCE]))
@click.option("--game", "names", multiple=True, type=click.Choice(list(AGAINST_RANDOM)))
@click.option("--scale", default=1.0, help="Multiplies the number of games.")
def main(parts, names, scale):
    parts = parts or [*FOR_EACH_GAME, *ONCE]
    print(f"search has {search.DEFAULT_ITERATIONS} iterations")
    for name in names or AGAINST_RANDOM:
        if chosen := [FOR_EACH_GAME[part] for part in parts if part in FOR_EACH_GAME]:
            print(name)
            game = Game(name)
            for part in chosen:
                part(game, scale)
    for part in parts:
        if part in ONCE:
            print(part)
            ONCE[part](scale)
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
