"""Time and memory at ten times the usual size: `python tests/benchmarks/growth.py [SECTION...]`.

Each figure is the processor time or the peak memory of a whole command. Its code is compiled beforehand, and
its games are new. The bots are random, since training would hide the growth of all the rest.
"""

import itertools
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from tcgkit import cache, load
from tcgkit.ruleset.cardtext import marks
from tcgkit.runner import shard_cache

TUG = Path(__file__).resolve().parents[1] / "runner" / "tug"
# Linux starts a process's peak memory at its parent's, so commands are run from this small one.
LAUNCHER = """
import resource, subprocess, sys
done = subprocess.run([sys.executable, "-m", "tcgkit", *sys.argv[1:]], capture_output=True, text=True)
assert not done.returncode, done.stderr
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
"""
seeds = itertools.count(1)


def cost(*words):
    """Seconds and megabytes."""
    return [*map(float, subprocess.check_output([sys.executable, "-c", LAUNCHER, *map(str, words)]).split())]


def played(*words):
    return cost(*words, "--bots", "random", "--workers", 1, "--seed", next(seeds))


def show(what, large, small, most_time, most_memory):
    for kind, unit, ours, usual, most in zip(
        ("time", "memory"), ("s", "MB"), large, small, (most_time, most_memory), strict=True
    ):
        verdict = "met" if ours / usual <= most else "MISSED"
        figures = f"{ours:,.1f} and {usual:,.1f} {unit}"
        print(f"| {what}: {kind} | {figures} | {ours / usual:.2f} | ≤ {most} | {verdict} |", flush=True)


def decks():
    """The number of games is the same, so only the tables and charts of decks and pairings may grow."""
    rules = load("ninja-slayer")
    chance, cards = random.Random(1), rules.cards
    unlimited = [name for name, card in cards.items() if "ukemi" not in marks(rules, card)]
    plain = [name for name in unlimited if not any(map(cards[name].stats.get, ("alias", "shared_name")))]
    for number in range(40):
        Path(f"deck-{number}.txt").write_text("".join(f"4 {x}\n" for x in chance.sample(plain, 10)), "utf-8")
    many, few = (["--decks", ",".join(f"deck-{n}.txt" for n in range(count))] for count in (40, 4))
    played("report", "ninja-slayer", "--games", 10, *few)
    for verb, more, most_time, most_memory in (
        ("simulate", [], 1.5, 1.2),
        ("compare", ["--try", "opening_hand=5"], 2, 1.5),
        ("report", [], 10, 2),
    ):
        large, small = (played(verb, "ninja-slayer", *more, "--games", 16_000, *x) for x in (many, few))
        show(f"{verb}, 40 decks against 4", large, small, most_time, most_memory)


def turns():
    """There is ten times the play, but no need to hold it all at once."""
    played("report", TUG, "--games", 10)
    sizes = {length: ["--set", f"length={length}"] for length in (2000, 200)}
    runs = (played("simulate", TUG, *x, "--games", 10_000, "--out", f"run-{n}") for n, x in sizes.items())
    show("a stored run, 2,000 turns against 200", *runs, 10, 1.5)
    show("a replay page, likewise", *(cost("replay", f"run-{n}", 5, "--html") for n in sizes), 10, 1.5)
    show("a report, likewise", *(played("report", TUG, *x) for x in sizes.values()), 10, 2)


def full_cache():
    def sweep():
        return played("sweep", TUG, "length=10..19", "--games", 1000)

    sweep()
    empty = sweep()
    for number in range(cache.MAX_BYTES // 4400):  # about the size of an entry of a sweep
        cache.store(shard_cache.CACHE_KIND, str(number), bytes(4400))
    show("a sweep, with a full cache against an empty one", sweep(), empty, 1.2, 1.1)


SECTIONS = {x.__name__: x for x in (decks, turns, full_cache)}

if __name__ == "__main__":
    print("| what | figures | ratio | target | |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TCGKIT_CACHE"] = str(Path(folder, "cache"))
        os.chdir(folder)
        for section in sys.argv[1:] or SECTIONS:
            SECTIONS[section]()
