"""An expression means the same in a deck format, which Python works out, as in an effect."""

import random

from tcgkit.ruleset import expressions
from tcgkit.ruleset.model import Code

SECTIONS = {
    "params": {"bonus": 3, "nil": 0},
    "enums": {"grade": ["low", "high"]},
    "stats": {"grade": "grade", "motto": "text"},
    "keywords": {"armour": "Stops damage.", "plated": {"effect": "Armour 3"}},
    "card_types": {"unit": {"stats": ["cost"], "optional": ["power", "grade", "motto"]}},
    "cards": {
        "Ant": {"type": "unit", "cost": 0, "grade": "low", "effect": "Armour 2"},
        "Bear": {"type": "unit", "cost": -3, "power": 5, "motto": "Onward", "effect": "Plated; Armour"},
    },
}
LEAVES = ["0", "2", "-7", "bonus", "nil", "true", "it.cost", "it.power", "it.armour", "it.plated"]
LEAVES += [
    "(it.grade < high)",
    "(it.motto == 'ONWARD')",
    "((it.grade or it.grade) == low)",
    "(it.grade or nil)",
]
FORMS = ["({} or {})", "({} and {})", "({} + {})", "({} * {})", "({} // ({} or 2))", "({} % ({} or -3))"]
FORMS += ["(not {})", "(-{})", "(+{})", "({} < {} <= {})", "({} if {} else {})", "max({}, {})", "abs({})"]
FORMS += ["({} in [{}, {}])"]


def made_up(chance, depth):
    if not depth:
        return chance.choice(LEAVES)
    return chance.choice(FORMS).format(*(made_up(chance, chance.randrange(depth)) for _ in range(3)))


def both_ways(play, texts):
    state = {f"x{n}": {"start": 0} for n in range(len(texts))}
    effect = "\n".join(
        f'game.x{n} = sum(pool.where(it == "Ant"), {text}) + 100000 * sum(pool.where(it == "Bear"), {text})'
        for n, text in enumerate(texts)
    )
    game = play(effect, **SECTIONS, game_state={"answer": {"start": 0}, **state})
    for name, text in zip(state, texts, strict=True):
        ant, bear = expressions.numbers(game.ruleset, Code(text), ["Ant", "Bear"]).values()
        assert game.read(game.catalog.quantity("game", name), 0) == ant + 100_000 * bear, text
        yield ant, bear


def test_or_keywords_and_texts(play):
    expected = {
        "it.power or 1": (1, 5),
        "it.cost or nil or bonus": (3, -3),
        "it.power and 4": (0, 1),
        "it.grade or bonus": (1, 1),
        "it.armour": (2, 4),
        "it.motto == “onward”": (0, 1),
    }
    assert list(both_ways(play, list(expected))) == list(expected.values())


def test_made_up_expressions(play):
    chance = random.Random(1)
    for _ in range(3):
        assert len(set(both_ways(play, [made_up(chance, 3) for _ in range(50)]))) > 10
