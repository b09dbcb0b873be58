"""How a run's time and memory grow with its length, and what a second worker adds.

python tests/benchmarks/scale.py [RULESET] [GAMES]
"""

import json
import os
import subprocess
import sys
import tempfile

MEBIBYTE = 2**20 if sys.platform == "darwin" else 2**10  # in the unit of ru_maxrss


def measure(ruleset, games, *flags):
    """The seconds of play, the CPU seconds of the whole process, and its peak memory."""
    command = [sys.executable, "-m", "tcgkit", "simulate", ruleset, "--bots", "random", "--json"]
    with subprocess.Popen([*command, "--games", str(games), *flags], stdout=subprocess.PIPE) as process:
        summary = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    return summary["play_seconds"], usage.ru_utime + usage.ru_stime, usage.ru_maxrss / MEBIBYTE


def main(ruleset="leduc", games="1000000"):
    games = int(games)
    with tempfile.TemporaryDirectory() as folder:
        measure(ruleset, 2, "--out", f"{folder}/warm")
        print(f"{'run':<10} {'games':>11} {'play s':>7} {'CPU s':>6} {'MiB':>5}")
        seconds = {}
        for label in ("summary", "stored"):
            found = []
            for count in (games, 10 * games):
                out = ["--out", f"{folder}/{count}"] if label == "stored" else []
                found.append(measure(ruleset, count, "--workers", "1", *out))
                print("{:<10} {:>11,} {:>7.2f} {:>6.1f} {:>5.0f}".format(label, count, *found[-1]))
            (short, _, little), (seconds[label], _, much) = found
            growth = f"{seconds[label] / short:.1f} times as long, {much / little:.2f} times the memory"
            print(f"  ten times the games: {growth}")
    print(
        f"two workers: {seconds['summary'] / measure(ruleset, 10 * games, '--workers', '2')[0]:.2f} times one"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
