"""Random kernels must do the same in CPython and as machine code, at every pause and at the end."""

import os
import random
from array import array
from collections import Counter

from tcgkit.jit import Fault

KERNELS = int(os.environ.get("TCGKIT_RANDOM_KERNELS", "12"))
FUNCTIONS = 5
LOCALS = ["a", "b", "x", "y"]


class Writer:
    """Keeps values within 32 bits unless they are stored at once, and bounds the work by fuel in S[2]."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.void = [self.rng.random() < 0.3 for _ in range(FUNCTIONS)]
        self.calm = 0.6 * self.rng.random()  # The chance that a function neither pauses nor calls.

    def kernel(self):
        lines = ["OFF = False", "ON = not OFF", "K = (4, -300, 0, 70000)"]
        for number in range(FUNCTIONS):
            self.leaf = number > 0 and self.rng.random() < self.calm
            self.number = number
            lines += [
                f"def f{number}(a, b):",
                "    S[2] += 1",
                "    if S[2] > 60:",
                f"        {self.leave('a')}",
            ]
            lines += ["    x = y = b", *self.block(1, False), f"    {self.leave(self.small(2))}"]
        return "\n".join(lines)

    def flat_kernel(self):
        """The same with fences, around functions short enough to lose their branches."""
        lines = ["FENCED = 1", "TABLE_SIZE = 16", "RECORD_SIZE = 16"]
        self.leaf = True
        for number in range(2):
            lines += [f"def g{number}(a, b):", "    x = b", "    y = a", f"    if {self.small(1)}:"]
            lines += [f"        return {self.small(1)}", f"    return {self.small(2)}"]
        return "\n".join([*lines, self.kernel().replace("min(", "g0(").replace("max(", "g1(")])

    def leave(self, value):
        return "return" if self.void[self.number] else f"return {value}"

    def call(self, depth, numbers):
        if self.leaf:
            return "abs(a)"
        if not numbers or self.rng.random() < 0.4:
            return "pause()"
        return f"f{self.rng.choice(numbers)}({self.small(depth)}, {self.small(depth)})"

    def index(self, depth):
        if self.rng.random() < 0.03:
            return f"{self.small(depth)} % 9 * 2500 - 2500 + 3"
        return f"3 + {self.small(depth)} % 5"

    def small(self, depth):
        """An expression that is at most 1000 either way."""
        rng = self.rng
        if depth <= 0 or rng.random() < 0.15:
            return rng.choice([*LOCALS, *LOCALS, f"({rng.randint(-9, 9)})", "ON"])

        def e():
            return self.small(depth - 1)

        def order():
            return rng.choice(["<", "<=", ">", ">=", "==", "!="])

        def divisor():
            return rng.choice([e(), "4", "7", "-3", "-1", f"({e()} or 2)", f"({e()} or -5)"])

        def call():
            return self.call(depth - 1, [number for number in range(FUNCTIONS) if not self.void[number]])

        forms = [
            lambda: f"(({e()} {rng.choice('+-*&|^')} {e()}) % 1999 - 999)",
            lambda: f"({e()} {rng.choice(['//', '%'])} {divisor()})",
            lambda: f"(({e()} {rng.choice(['<<', '>>'])} ({e()} & 15)) % 1000)",
            lambda: f"({e()} {order()} {e()})",
            lambda: f"({e()} {order()} {e()} {order()} {e()})",
            lambda: f"({e()} {rng.choice(['and', 'or'])} {e()} {rng.choice(['and', 'or'])} {e()})",
            lambda: f"({e()} if {e()} else {e()})",
            lambda: f"({rng.choice(['-', '+', 'not '])}{e()})",
            lambda: f"(~int({e()}) // 2)",
            lambda: f"{rng.choice(['min', 'max'])}({e()}, {e()})",
            lambda: f"{rng.choice(['abs', 'int', 'bool'])}({e()})",
            lambda: f"({rng.choice('STR')}[{self.index(depth - 1)}] % 1000)",
            lambda: f"(K[{e()} & 3] // 100)",
            lambda: f"(OFF and missing() or {e()})",
            *[call] * 4,
        ]
        return rng.choice(forms)()

    def block(self, level, looping):
        return [
            line
            for _ in range(self.rng.randint(1, 4 - level // 2))
            for line in self.statement(level, looping)
        ]

    def statement(self, level, looping):
        rng, pad = self.rng, "    " * level

        def e():
            return self.small(2)

        def cell():
            return f"{rng.choice('SR')}[{self.index(1)}]"

        def body(looping=looping, level=level):
            return self.block(level + 1, looping)

        match rng.randrange(12 if level < 3 else 7):
            case 0:
                return [f"{pad}{rng.choice(LOCALS)} = {e()}"]
            case 1:
                return [f"{pad}{cell()} = {rng.choice(LOCALS)} = {e()}"]
            case 2:
                return [f"{pad}{cell()} {rng.choice('+-*^')}= {e()} * {rng.choice([1, 1, 3, 2**22, 2**30])}"]
            case 3:
                return [f"{pad}{rng.choice(LOCALS)} %= {e()} or 5"]
            case 4:
                return [pad + self.call(1, list(range(FUNCTIONS)))]
            case 5:
                exits = [self.leave(e()), self.leave(e()), "halt()", *["break", "continue"] * 2 * looping]
                return [f"{pad}if {e()} % 4 == 1:", f"{pad}    {rng.choice(exits)}"]
            case 6:
                return [f"{pad}{rng.choice(['fill', 'fill_records'])}({self.index(1)}, {e()} % 4 - 1, {e()})"]
            case 7 | 8:
                return [f"{pad}if {e()}:", *body(), f"{pad}elif {e()}:", *body(), f"{pad}else:", *body()]
            case 9:
                bounds = rng.choice(["3", f"{e()} % 4", f"{e()} % 3, {e()} % 7, 2", f"{e()} % 4, -1, -1"])
                return [f"{pad}for {rng.choice(LOCALS)} in range({bounds}):", *body(True)]
            case 10:
                count = f"n{level}"
                head = [f"{pad}{count} = 0", f"{pad}while {count} < 3 and {e()}:", f"{pad}    {count} += 1"]
                return head + body(True)
        lines = [f"{pad}match {e()} % 5 - 1:"]
        for pattern in ["0", "-1 | 2", "2 | 3", "_"][: rng.randint(1, 4)]:
            lines += [f"{pad}    case {pattern}:", *body(level=level + 1)]
        return lines


def in_cpython(game, arguments, answers):
    return traced(game, answers, lambda answer: game.reference(answer).call("f0", *arguments))


def directly(game, arguments, answers):
    return traced(game, answers, lambda answer: game.call_directly("f0", *arguments, answer))


def traced(game, answers, play):
    trace = []

    def answer():
        trace.append(game.visible())
        return answers.randint(-20, 20)

    value = play(answer)
    return value, [(state[1:], records) for state, records in [*trace, game.visible()]]


def natively(game, arguments, answers):
    """At each pause, play goes on in a copy, after the original has gone another way.

    The optimised build and the other take turns, so each has to read the frames that the other wrote.
    """
    trace = []
    value = game.call("f0", *arguments)
    while game.frame_cells > 0:
        trace.append(game.visible())
        original, game = game, game.copy()
        original.call("resume", 99)
        game.optimised = not game.optimised
        value = game.call("resume", answers.randint(-20, 20))
    return value, [(state[1:], records) for state, records in [*trace, game.visible()]]


def test_random_kernels_agree_with_cpython(machine):
    endings, pauses = Counter(), 0
    for seed in range(KERNELS):
        source = Writer(seed).kernel()
        for run in range(20):
            arguments = random.Random(run).choices(range(-9, 10), k=2)
            game = machine(source, ["f0"])
            expected = in_cpython(game, arguments, random.Random(run))
            assert natively(machine(source, ["f0"]), arguments, random.Random(run)) == expected, (seed, run)
            assert directly(machine(source, ["f0"]), arguments, random.Random(run)) == expected, (seed, run)
            endings[game.fault] += 1
            pauses += len(expected[1]) - 1
    assert set(endings) == {0, Fault.INDEX, Fault.OVERFLOW, Fault.DIVISION}
    assert endings[0] > 4 * KERNELS
    assert pauses > 20 * KERNELS


def test_kernels_with_fences_agree_wherever_their_indices_and_values_fit(machine):
    def fenced(source):
        game = machine(source, ["f0"])
        game.T, game.R = (array("i", [16, *each[1:], *[0] * 8]) for each in (game.T, game.R))
        return game

    compared = 0
    for seed in range(KERNELS // 2):
        writer = Writer(seed)
        writer.index = lambda depth, writer=writer: f"3 + {writer.small(depth)} % 5"
        source = writer.flat_kernel()
        for run in range(20):
            arguments, game = random.Random(run).choices(range(-9, 10), k=2), fenced(source)
            expected = in_cpython(game, arguments, random.Random(run))
            if game.fault in (0, Fault.DIVISION):
                assert natively(fenced(source), arguments, random.Random(run)) == expected, (seed, run)
                compared += 1
    assert compared > 4 * KERNELS
