"""Whatever is done to a file, it loads or gives located problems."""

import json
import random
import re

import pytest

from tcgkit.ruleset import (
    InputError,
    differences,
    from_data,
    largest_loadout,
    load,
    loadout,
    loadout_names,
    to_data,
)

SCRAPS = [
    "",
    "-1",
    "0",
    "1.5",
    "9" * 40,
    "null",
    "true",
    "remove",
    "all",
    "it",
    "[]",
    "{}",
    "[a, [b]]",
    "{a: b}",
]
SCRAPS += [*"\"'\t\n:,#*&|([{-", "é", "늑대", "\0", "..", "1 // 0", "it.x", "none"]
VALUES = [None, True, -1, 0, 2**40, 1.5, "", "x", "it", [], {}, [[]], ["x", 1], {"text": "("}]


def mutate(text, rng):
    if rng.random() < 0.25:
        lines = text.split("\n")
        lines[rng.randrange(len(lines))] = rng.choice(["", rng.choice(lines)])
        return "\n".join(lines)
    spots = list(
        re.finditer(rng.choice([r"\w+", r"\w+", r"\[[^][]*\]|\{[^{}]*\}|\w+$", r"(?<=: ).+|\W"]), text)
    )
    spot = rng.choice(spots)
    return text[: spot.start()] + rng.choice([rng.choice(SCRAPS), rng.choice(spots)[0]]) + text[spot.end() :]


def use(ruleset, sample):
    assert from_data(json.loads(json.dumps(to_data(ruleset)))) == ruleset
    differences(sample, ruleset)
    for names in loadout_names(ruleset).values():
        for name in names:
            assert sum(draw.count for draw in loadout(ruleset, name).draws) <= largest_loadout(ruleset)


@pytest.mark.parametrize(
    ("file", "rounds"),
    [("rules.yaml", 100), ("cards.csv", 40), ("decks/pack.txt", 20), ("variants/long.yaml", 30)],
)
def test_mutated_files(game, sample, file, rounds, seed=1):
    rng, original, refused = random.Random(seed), game.read(file), 0
    for _ in range(rounds):
        game.write(file, mutate(original, rng))
        try:
            ruleset = load(game.folder / "long")
        except InputError as error:
            assert error.problems and all(problem.place.file for problem in error.problems), error
            refused += 1
        else:
            use(ruleset, sample)
    assert 0 < refused < rounds


def test_mutated_stored_data(sample, rounds=200, seed=1):
    def slots(value):
        for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
            if key != "place":
                yield value, key
                yield from slots(value[key])

    rng, data, refused = random.Random(seed), to_data(sample), 0
    every = list(slots(data))
    for _ in range(rounds):
        (holder, key), (other, other_key) = rng.sample(every, 2)
        kept = holder[key]
        holder[key] = rng.choice([rng.choice(VALUES), json.loads(json.dumps(other[other_key]))])
        try:
            use(from_data(data), sample)
        except InputError:
            refused += 1
        holder[key] = kept
    assert 0 < refused < rounds
