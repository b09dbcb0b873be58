"""Prints the JIT's compile times and the cost of a pause, for docs/kernel.md."""

import os
import random
import sys
import tempfile
import time

import numba
import numpy as np

from tcgkit.jit import compile_kernel

RUNTIME = """
STATE_SIZE = 2000
FRAME_TOP = 0
FRAMES = 1000
def stat(card, which):
    return T[1 + card * 4 + which]
def wounds(card):
    return S[100 + card]
def ask(count):
    S[1] = count
    return pause()
def move(card, zone):
    old = S[200 + card]
    for i in range(S[10 + old]):
        if S[300 + old * 60 + i] == card:
            S[300 + old * 60 + i] = S[300 + old * 60 + S[10 + old] - 1]
            break
    S[10 + old] -= 1
    S[300 + zone * 60 + S[10 + zone]] = card
    S[10 + zone] += 1
    S[200 + card] = zone
def damage(card, amount):
    S[100 + card] += amount
    if wounds(card) >= stat(card, 1) and ask(2):
        script(stat(card, 3), card)
def main(card):
    while S[2]:
        script(stat(card, 3), ask(S[2]))
"""
LINES = [
    "    if wounds(card) > T[{n}]:\n        S[{m}] += stat(card, 2)",
    "    move(card, {z})\n    R[{m}] += 1",
    "    for other in range(S[{m}]):\n        S[100 + other] = max(0, wounds(other) - T[{n}])",
    "    if S[{m}] and stat(card, 0) == T[{n}]:\n        damage(ask(S[{m}]), T[{n}])",
    "    S[{m}] = min(S[{m}] + T[{n}], stat(card, 1))\n    S[3] = card",
]
PAUSES = """
STATE_SIZE = 100
FRAME_TOP = 0
FRAMES = 10
def ask(count):
    S[1] = count
    return pause()
def step(player):
    for i in range(4):
        S[2 + player] ^= ask(i + 2)
def turn(number):
    for player in range(2):
        step(player)
    S[4] = number
def main():
    number = 0
    while True:
        turn(number)
        number += 1
"""


def scripts(count):
    """A kernel of small functions behind one `match`, about half of which can pause and recurse."""
    rng = random.Random(0)
    parts = [RUNTIME]
    for number in range(count):
        parts.append(f"def script_{number}(card):")
        for line in rng.sample(LINES, 3):
            parts.append(line.format(n=rng.randrange(1, 5000), m=rng.randrange(20, 100), z=rng.randrange(8)))
    parts.append("def script(which, card):\n    match which:")
    parts += [f"        case {number}:\n            script_{number}(card)" for number in range(count)]
    return "\n".join(parts)


@numba.njit
def drive(resume, state, count):
    for answer in range(count):
        resume(state, 0, 0, answer & 7, 0, 0, 0)


def main(counts):
    for count in counts:
        source = scripts(count)
        start = time.process_time()
        compile_kernel(source, ["main"])
        print(f"{len(source.splitlines())} lines: {time.process_time() - start:.1f} s to compile")

    native = compile_kernel(PAUSES, ["main"])
    state = np.zeros(100, np.int32)
    native.function("main")(state.ctypes.data, 0, 0, 0, 0, 0, 0)
    drive(native.function("resume"), state.ctypes.data, 1)
    count = 20_000_000
    start = time.process_time()
    drive(native.function("resume"), state.ctypes.data, count)
    print(f"{(time.process_time() - start) / count * 1e9:.1f} ns to resume and pause")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["TCGKIT_CACHE"]:
        main([int(count) for count in sys.argv[1:]] or [330, 3330])
