"""A redraw keeps a card where both players saw it go."""

from tcgkit.engine import Game
from tcgkit.engine.layout import FIRST_KIND

RULES = """
format: 1
card_types: {gem: {}}
cards: {Ruby: {}, Pebble: {}}
zones: {bag: {visible: nobody, start: [5 Pebble]}, fist: {visible: owner}, tray: {start: [Ruby]}}
setup:
  - step: fill
    each: "shuffle(me.bag); move(top(me.bag, 3), me.fist); move(me.tray, bag); shuffle(me.bag)"
turn: [{step: ponder, do: "hopeful = may()"}]
endings: {done: {when: turn > 1}}
"""


def test_a_card_that_joins_a_deck_after_the_deal_is_anywhere_in_it_and_in_no_hand(tmp_path):
    (tmp_path / "rules.yaml").write_text(RULES)
    state, places = Game(tmp_path).start(3), set()
    for seed in range(60):
        world = state.resample(seed)
        kinds = [world.game.catalog.kinds[world.memory.kind(card) - FIRST_KIND] for card in second_bag(world)]
        places.add(kinds.index("Ruby"))
    assert places == {0, 1, 2}


def second_bag(state):
    return state.memory.cards_in(state.game.catalog.zone_number("bag") + 1)
