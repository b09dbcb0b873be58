"""Where the rules don't depend on order, neither the seats nor the order of a zone change what happens."""

import random
from collections import Counter

import pytest

from tcgkit.engine import Game, State
from tcgkit.engine.scenarios.table import Table
from tcgkit.ruleset.yaml.nodes import tree

# Every trigger only adds to a player's score, so the order in which they resolve doesn't matter.
RULES = """
format: 1
zones: {hand: {}, field: {}, grave: {start: [12 Ram]}}  # which makes room for the positions
limits: {stack: 200}
card_types: {unit: {stats: [power, life], active_in: field}, spell: {}}
card_state: {wounds: 0, numb: false}
player_state: {score: 0}
events: [dies(card), rises(card), hurt(card)]
void: self.numb
abilities: {cast: {active_in: hand, once: stay}}
verbs:
  wound(card, n): card.wounds += n; trigger(hurt, card)
  kill(card): move(card, grave); trigger(dies, card)
  banish(card): trigger(dies, card); remove(card)
  revive(card): move(card, field); trigger(rises, card)
  tax(player, n): player.score -= n
checks: {lethal: {each: field, when: it.wounds >= it.life, do: kill(it)}}
turn: [{step: main, offer: cast}]
endings: {time: {when: turn > 9}}
cards:
  Ram: {type: unit, power: 3, life: 3}
  Raven: {type: unit, power: 1, life: 1, effect: "on any dies: me.score += card.power"}
  Monk: {type: unit, power: 1, life: 2, effect: "on any dies once if card != self: me.score += 100"}
  Wasp: {type: unit, power: 2, life: 1, effect: "on dies: foe.score -= 1000 * self.power + self.wounds"}
  Chief: {type: unit, power: 0, life: 2, effect: "while: boost(me.field.where(it != self), power=2, life=1)"}
  Bard: {type: unit, power: 0, life: 3, effect: "on any rises: me.score += 7; on any hurt: me.score += 11"}
  Hail: {type: spell, effect: "cast: wound(field, 2)"}
  Envy: {type: spell, effect: "cast: wound(field, max(x.wounds for x in field) + 1)"}
  Doom: {type: spell, effect: "cast: kill(field.where(it.power > 0))"}
  Abyss: {type: spell, effect: "cast: banish(field)"}
  Dawn: {type: spell, effect: "cast: revive(grave)"}
  Levy: {type: spell, effect: "cast: tax(players, me.score // 2)"}
"""
UNITS = ["Ram", "Raven", "Monk", "Wasp", "Chief", "Bard"]
SPELLS = ["Hail", "Envy", "Doom", "Abyss", "Dawn", "Levy"]


@pytest.fixture(scope="module", params=["", "responses: {offer: []}"], ids=["no stack", "stack"])
def game(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("order")
    (folder / "rules.yaml").write_text(RULES + request.param)
    return Game(folder)


def side(chance):
    field = [
        {"card": name, "wounds": int(name == "Ram"), "numb": chance.random() < 0.15}
        for name in chance.choices(UNITS, k=chance.randint(1, 5))
    ]
    return {"field": field, "grave": chance.choices(UNITS, k=2), "score": chance.randint(10, 50)}


def outcome(game, caster, other, spells, seat):
    """Each side's score and cards, the caster's first, after the spells are cast from one of the seats."""
    seats = ["first", "second"][:: -1 if seat else 1]
    table = Table(State(game))
    table.set_up(tree({"turn": 1 + seat, seats[0]: caster | {"hand": spells}, seats[1]: other}).value, 0)
    for spell in spells:
        table.state.apply(next(each for each in table.state.options() if each.value == spell))
        assert not table.state.over or table.state.result().ending == "time"
    sides = table.state.view(0).players[:: -1 if seat else 1]
    cards = [
        Counter((x, card.name, str(card.values)) for x in each.zones for card in each.zones[x])
        for each in sides
    ]
    return [each.values for each in sides], cards


def shuffled(chance, given):
    return {key: chance.sample(x, len(x)) if isinstance(x, list) else x for key, x in given.items()}


def test_seats_and_the_order_of_cards_change_nothing(game):
    chance, scores = random.Random(12), set()
    for _ in range(80):
        caster, other, spells = side(chance), side(chance), chance.sample(SPELLS, 3)
        found = outcome(game, caster, other, spells, 0)
        assert outcome(game, caster, other, spells, 1) == found
        assert outcome(game, shuffled(chance, caster), shuffled(chance, other), spells, 0) == found
        scores.add(found[0][0]["score"])
    assert len(scores) > 40


def test_a_spell_that_names_no_side_treats_both_alike(game):
    chance = random.Random(13)
    for _ in range(40):
        both = side(chance)
        (mine, theirs), _ = outcome(game, both, shuffled(chance, both), chance.sample(SPELLS, 3), 0)
        assert mine == theirs
