"""Whatever is done to a ruleset's expressions and effects, it runs or gives a located error."""

import random
import re
from array import array
from pathlib import Path

import attrs
import pytest

from tcgkit.compiler import compile_ruleset
from tcgkit.compiler.builtins import FUNCTIONS
from tcgkit.compiler.names import NAMES
from tcgkit.compiler.runtime import cells
from tcgkit.engine import Game
from tcgkit.jit import Reference
from tcgkit.outputs.rulesets import STARTER
from tcgkit.ruleset import InputError, default_loadouts, load
from tcgkit.ruleset.model import Code

GAMES = {"tutorial": Path(__file__).parents[2] / "docs" / "tutorial", "starter": STARTER}
SCRAPS = [
    *NAMES,
    *FUNCTIONS,
    "0",
    "-1",
    "2147483647",
    "9" * 30,
    "1.5",
    "''",
    "'{x}'",
    "[]",
    "{}",
    "()",
    "...",
]
SCRAPS += [
    "[me, 1]",
    "{1: 2}[turn]",
    "1 // 0",
    "lambda: 0",
    "range(2147483647)",
    "(x for x in players)",
    "*me",
]
SCRAPS += ["return", "break", "pass", "늑대", "f'{me}'", "(x := 1)", "None", "me.foe", "b'x'", "__class__"]
SIGNS = [*"+-*/%|&<>=.,:;()[] \n", "==", "//", "**", " in ", " not ", " and ", " or ", " if ", " is ", "+="]
WRAPS = ["not {}", "-{}", "[{}]", "{}.where(it)", "{}[0]", "{}()", "{0} if {0} else none", "{0} | {0}"]
WRAPS += [f"{name}({{}})" for name in FUNCTIONS]
HEADINGS = ["with together:", "with stack:", "for x in players:", "for x in range(99999):", "if may():"]
TERM = r"[\w.]+(?:\([^()]*\))?"


def codes(value, path=()):
    """Each expression or effect that the compiler reads, with the way to it."""
    if isinstance(value, Code):
        yield path, value
    elif attrs.has(type(value)):
        for field in attrs.fields(type(value)):
            if field.name not in ("place", "formats", "grid", "fill"):
                yield from codes(getattr(value, field.name), (*path, field.name))
    elif isinstance(value, dict | tuple):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from codes(value[key], (*path, key))


def replaced(value, path, new):
    if not path:
        return new
    key, *rest = path
    if isinstance(value, dict):
        return value | {key: replaced(value[key], rest, new)}
    if isinstance(value, tuple):
        return (*value[:key], replaced(value[key], rest, new), *value[key + 1 :])
    return attrs.evolve(value, **{key: replaced(getattr(value, key), rest, new)})


def mutate(text, texts, rng):
    if rng.random() < 0.1:
        return rng.choice([rng.choice(texts), rng.choice(HEADINGS) + "\n    " + text.replace("\n", "\n    ")])
    pattern = rng.choice([r"\w+", TERM, TERM, r"\d+|[^\w\s]+"])
    spot = rng.choice(list(re.finditer(pattern, text)) or [re.match(".*", text)])
    others = re.findall(pattern, "\n".join(texts))
    choices = [rng.choice(others), rng.choice(others), rng.choice(SCRAPS), rng.choice(WRAPS).format(spot[0])]
    new = rng.choice(choices if spot[0][:1].isalnum() else SIGNS)
    return text[: spot.start()] + new + text[spot.end() :]


def mutants(ruleset, seed):
    """Endless, each with its program, or with None if it was refused as it should be."""
    rng, every = random.Random(seed), list(codes(ruleset))
    while True:
        path, code = rng.choice(every)
        text = mutate(code.text, [each.text for _, each in every], rng)
        declares = path[0] == "events" or path[-1] == "signature"
        if declares and text.partition("(")[0] != code.text.partition("(")[0]:
            continue  # No file can give this: the reader takes the key from the signature.
        mutant = replaced(ruleset, path, Code(text, code.place))
        print(path, repr(text))  # the last line printed is the one that failed
        try:
            yield mutant, compile_ruleset(mutant)
        except InputError as error:
            assert error.problems and all(each.place.file and each.place.line for each in error.problems), (
                error
            )
            yield mutant, None


def play_in_python(ruleset, program, seed):
    state = array("i", bytes(4 * program.at("STATE_SIZE")))
    records = array("i", bytes(4 * (program.at("COUNTERS") + len(program.catalog.counters))))
    records[0] = len(records)
    tables, rng = array("i", program.tables(default_loadouts(ruleset))), random.Random(seed)
    kernel = Reference(
        program.source, state, tables, records, lambda: rng.randrange(state[cells.OPTION_COUNT])
    )
    kernel.call("start", seed, 0)
    return state


def short(source):
    """With low caps, so that a mutant that loops is quick even in Python."""
    ruleset = load(source)
    return attrs.evolve(ruleset, limits=attrs.evolve(ruleset.limits, turns=12, steps=300))


@pytest.mark.parametrize("name", GAMES)
def test_mutants_are_refused_or_reach_an_end(name, rounds=100, seed=1):
    played = 0
    for number, (mutant, program) in zip(range(rounds), mutants(short(GAMES[name]), seed), strict=False):
        if program:
            played += 1
            assert play_in_python(mutant, program, number)[cells.STATUS] != cells.PLAYING
    assert 0 < played < rounds


def test_mutants_end_alike_in_native_code(rounds=2, seed=2):
    running = (each for each in mutants(short(STARTER), seed) if each[1])
    for number, (mutant, program) in zip(range(rounds), running, strict=False):
        state, rng = Game(mutant).start(number, log=True), random.Random(number)
        while not state.over:
            state.view()
            state.apply(rng.choice(state.options()))
        expected = play_in_python(mutant, program, number)
        for cell in (cells.STATUS, cells.ENDING, cells.WINNERS, cells.TURN, cells.DECISIONS):
            assert state.cells[cell] == expected[cell]
