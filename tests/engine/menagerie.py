"""A small game of secrets in which the parameter `case` says which effect is played, so it compiles once."""

import functools

from tcgkit.engine import Game, views
from tcgkit.engine.layout import SPECTATOR
from tcgkit.ruleset import load, overlay

RULES = """
format: 1
params: {case: {default: 0, range: [0, 99]}}
card_types: {unit: {stats: [cost]}}
cards: {Ant: {cost: 1}, Bear: {cost: 2}, Cat: {cost: 2}, Fox: {cost: 3}}
card_state: {level: {start: 0, keep: true}}
player_state: {bid: {start: 0, min: 0, max: 3, visible: owner}}
endings: {time: {when: turn > 1}}
limits: {tokens: 4}
zones:
  deck: {visible: nobody, start: [2 Ant, Bear, 2 Cat, Fox]}
  hand: {visible: owner}
  traps: {}
  table: {shared: true}
"""
DEAL = {"step": "deal", "do": "shuffle(me.deck); move(top(me.deck, 3), me.hand)"}


def with_cases(folder, more, cases, **changes):
    """`more` is text that goes on from the last zone. Each case's effect follows the first player's deal."""
    (folder / "rules.yaml").write_text(RULES + more)
    steps = [{"step": x, "when": f"case == {index}", "do": cases[x]} for index, x in enumerate(cases)]
    return overlay(folder, {"setup": [DEAL, *steps], **changes})


def starter(rules, cases):
    @functools.cache
    def game(case):
        return Game(load(rules, {"case": list(cases).index(case)}))

    def start(case, seed=0, picks=()):
        """The first player makes these picks, then takes the last option until the second has to decide."""
        state, picks = game(case).start(seed, log=True), list(picks)
        while state.player == 0:
            state.apply(picks.pop(0) if picks else state.option_count - 1)
        return state

    return start


def cards(state, zone, seat=0):
    """The truth."""
    view = views.view(state, SPECTATOR)
    return {**view.shared.zones, **view.players[seat].zones}[zone]


def names(state, zone, seat=0):
    return tuple(card.name for card in cards(state, zone, seat))
