"""Every speed target as a ratio measured in one run: `python tests/benchmarks/speed.py [SECTION...]`.

The two sides of a ratio are timed in turn, several times, and each side's best time counts, since a shared
machine only ever slows a run down. Needs the `benchmarks` extra. The section `peer` is the engine alone.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time

import pyspiel

import tcgkit
from tcgkit.compiler.runtime import cells
from tcgkit.jit import Reference
from tcgkit.ruleset import overlay

ROUNDS = 10
MAIN_GAMES = {"ninja-slayer": 20_000, "ninja-soul": 20_000, "monster-rows": 8_000}
# Our name: the peer's, the games that each side plays, and the target.
CLASSICS = {
    "leduc": ("leduc_poker", 2_000_000, 800_000, 1),
    "goofspiel": ("goofspiel", 400_000, 40_000, 10),
    "crazy-eights": ("crazy_eights(players=2)", 120_000, 24_000, 6),
    "hearts": ("hearts", 80_000, 40_000, 5),
    "euchre": ("euchre", 240_000, 120_000, 5),
}
PEER_CRAZY_EIGHTS_DECISIONS = 86
# Linux starts a process's peak memory at its parent's, so commands are run from this small one.
LAUNCHER = """
import resource, subprocess, sys
subprocess.run([sys.executable, "-m", "tcgkit", *sys.argv[1:]], check=True)
print("\\n", resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def show(what, figures, ratio, target, *, at_most=False):
    met = ratio <= target if at_most else ratio >= target
    wanted = f"{'≤' if at_most else '≥'} {target}"
    print(f"| {what} | {figures} | {ratio:.2f} | {wanted} | {'met' if met else 'MISSED'} |")


def best(*sides):
    rounds = [[side() for side in sides] for _ in range(ROUNDS)]
    return [max(rates) for rates in zip(*rounds, strict=True)]


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def command(*arguments):
    """A command's output and its peak memory in megabytes."""
    printed = subprocess.check_output([sys.executable, "-c", LAUNCHER, *map(str, arguments)])
    output, kilobytes = printed.rsplit(maxsplit=1)
    return output, int(kilobytes) / 1024


def summary(name, games, *flags):
    output, memory = command("simulate", name, "--games", games, "--bots", "random", "--json", *flags)
    return {**json.loads(output), "memory": memory}


def our_rate(name, games, workers=1, per="games"):
    played = summary(name, games, "--workers", workers)
    return games * (played["mean_decisions"] if per == "decisions" else 1) / played["play_seconds"]


def peer_state(name):
    game = pyspiel.load_game_as_turn_based(name) if name == "goofspiel" else pyspiel.load_game(name)
    state, chance = game.new_initial_state(), random.Random(1)
    while state.is_chance_node():
        state.apply_action(chance.choice(state.chance_outcomes())[0])
    return game, state


def peer_rate(name, games):
    game, state = peer_state(name)
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(games, 1), 2.0, 1, 1000, False, 1, False)
    return games / timed(lambda: bot.mcts_search(state))


def peer():
    for name, (other, games, other_games, target) in CLASSICS.items():
        ours, theirs = best(lambda: our_rate(name, games), lambda: peer_rate(other, other_games))  # noqa: B023
        show(f"{name} against OpenSpiel", f"{ours:,.0f} and {theirs:,.0f} games/s", ours / theirs, target)
    other, _, other_games, _ = CLASSICS["crazy-eights"]
    for name, games in MAIN_GAMES.items():
        ours, theirs = best(
            lambda: our_rate(name, games, per="decisions"),  # noqa: B023
            lambda: peer_rate(other, other_games) * PEER_CRAZY_EIGHTS_DECISIONS,
        )
        show(
            f"{name} against its crazy eights", f"{ours:,.0f} and {theirs:,.0f} decisions/s", ours / theirs, 2
        )


def search(iterations=200_000):
    game = tcgkit.Game("leduc")
    bot, state = tcgkit.make_bot(game, f"search:{iterations}"), game.start()
    _, other_state = peer_state("leduc_poker")
    policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    other = pyspiel.ISMCTSBot(
        1, pyspiel.RandomRolloutEvaluator(1, 1), 2.0, iterations, -1, policy, False, False
    )
    ours, theirs = best(
        lambda: iterations / timed(lambda: bot.choose(state, 1)),
        lambda: iterations / timed(lambda: other.step(other_state)),
    )
    show("search on leduc against ISMCTS", f"{ours:,.0f} and {theirs:,.0f} iterations/s", ours / theirs, 3)


def cpython(games=30):
    game, chance = tcgkit.Game("ninja-slayer"), random.Random(1)
    state, decisions = game.new_cells(), []

    def answer():
        decisions.append(1)
        return int(chance.random() * state[cells.OPTION_COUNT])

    kernel = Reference(game.program.source, state, game.tables, game.new_records(), answer)

    def play(deal):
        state[cells.BROUGHT], state[cells.BROUGHT + 1] = deal % 4, deal // 4 % 4
        kernel.call("start", 1, deal)

    def interpreted():
        decisions.clear()
        seconds = timed(lambda: [play(x) for x in range(games)])
        return len(decisions) / seconds

    ours, theirs = best(lambda: our_rate("ninja-slayer", 8_000, per="decisions"), interpreted)
    show("ninja-slayer against CPython", f"{ours:,.0f} and {theirs:,.0f} decisions/s", ours / theirs, 30)


def scaling():
    two, one = best(lambda: our_rate("ninja-slayer", 80_000, 2), lambda: our_rate("ninja-slayer", 40_000))
    show("two workers against one", f"{two:,.0f} and {one:,.0f} games/s", two / one, 1.8)
    with tempfile.TemporaryDirectory() as folder:
        for is_stored in (False, True):
            small, large = (
                summary("goofspiel", games, "--workers", 1, *["--out", f"{folder}/{games}"] * is_stored)
                for games in (400_000, 4_000_000)
            )
            for what, key, unit, target in (
                ("time", "play_seconds", "s", 11),
                ("memory", "memory", "MB", 1.1),
            ):
                figures = f"{large[key]:,.1f} and {small[key]:,.1f} {unit}"
                what += " for ten times the games" + ", stored" * is_stored
                show(what, figures, large[key] / small[key], target, at_most=True)


def reporting():
    with tempfile.TemporaryDirectory() as folder:
        summary("leduc", 10_000_000, "--out", f"{folder}/run")
        _, memory = command("report", f"{folder}/run", "--out", f"{folder}/report")
    show("a report on ten million stored games, in GB", f"{memory:,.0f} MB", memory / 1000, 1, at_most=True)


def with_copies(ruleset, times):
    """The ruleset with each card printed again under other names."""
    cards = {
        f"{name} {copy}": {"type": card.type, "effect": card.effect.text if card.effect else ""}
        | {stat: list(value) if isinstance(value, tuple) else value for stat, value in card.stats.items()}
        for name, card in ruleset.cards.items()
        for copy in range(1, times)
        if not any(name == entry.card for zone in ruleset.zones.values() for entry in zone.start)
        if not any(zone.fill and card.type in zone.fill.each.text for zone in ruleset.zones.values())
    }
    return overlay(ruleset, {"cards": cards})


def pool():
    def rate(ruleset, games):
        run = tcgkit.simulate(ruleset, games, bots="random", workers=1, progress=False)
        return games * run.summary()["mean_decisions"] / run.summary()["play_seconds"]

    for name, games in MAIN_GAMES.items():
        small = tcgkit.load(name)
        large = with_copies(small, 10)
        slow, fast = best(lambda: rate(large, games), lambda: rate(small, games))  # noqa: B023
        what = f"{name} with {len(large.cards)} cards against {len(small.cards)}"
        show(what, f"{slow:,.0f} and {fast:,.0f} decisions/s", fast / slow, 1.5, at_most=True)


def viewing(games=30):
    def count_hand(view, options):
        return len(view.players[view.seat].zones["hand"]) % len(options)

    def rate(ruleset):
        run = tcgkit.simulate(ruleset, games, bots=count_hand, progress=False).summary()
        return games * run["mean_decisions"] / run["play_seconds"]

    small = tcgkit.load("crazy-eights")
    unplayed = {f"Card {i}": {"type": "spare"} for i in range(288)}
    box = {"shared": True, "start": {"each": "it.type == spare"}}
    large = overlay(small, {"card_types": {"spare": {}}, "cards": unplayed, "zones": {"box": box}})
    slow, fast = best(lambda: rate(large), lambda: rate(small))
    what = "a Python bot that reads its hand, among 340 cards against 52"
    show(what, f"{slow:,.0f} and {fast:,.0f} decisions/s", fast / slow, 1.5, at_most=True)


def compiling():
    def seconds(count):
        """A first compile with so many cards, no two of whose effects have the same shape."""
        amounts = ("1", "len(me.hand)", "len(foe.hand)", "len(me.field)", "len(foe.field)", "self.cost")
        verbs = ("draw({})", "heal({})", "hit(foe, {})", "wound(target(field), {})", "discard({}, foe)")
        lines = [verb.format(amount) for verb in verbs for amount in amounts]
        effects = random.Random(1).sample(
            [f"cast: {one}; {other}" for one in lines for other in lines], count
        )
        base = tcgkit.load("ninja-slayer")
        cards = {name: {"effect": ""} for name in base.cards}
        cards |= {
            f"Card {i}": {"type": "kotodama", "cost": 1, "rarity": "common", "effect": x}
            for i, x in enumerate(effects)
        }
        ruleset = overlay(base, {"cards": cards})
        return timed(lambda: tcgkit.Game(ruleset).builds.playing(logging=False))

    with tempfile.TemporaryDirectory() as empty:
        before = dict(os.environ)
        os.environ["TCGKIT_CACHE"] = empty
        few, many = seconds(80), seconds(800)
        os.environ.clear()
        os.environ.update(before)
    show(
        "first compile of 800 effects against 80", f"{many:.1f} and {few:.1f} s", many / few, 10, at_most=True
    )


def starting():
    summary("ninja-slayer", 100)
    seconds = min(timed(lambda: summary("ninja-slayer", 100)) for _ in range(ROUNDS))
    show("a small simulate with warm caches, in seconds", "100 games", seconds, 2, at_most=True)


SECTIONS = {
    x.__name__: x for x in (peer, search, cpython, scaling, reporting, pool, viewing, compiling, starting)
}

if __name__ == "__main__":
    print("| what | figures | ratio | target | |\n| --- | --- | --- | --- | --- |")
    for section in sys.argv[1:] or SECTIONS:
        SECTIONS[section]()
