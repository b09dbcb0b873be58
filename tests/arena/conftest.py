import pytest

import tcgkit
from tcgkit.ruleset import overlay


@pytest.fixture(scope="session")
def twins(tmp_path_factory):
    """A game of so many decks that is always drawn, except that `edge` gives mirrors to the first seat."""
    path = tmp_path_factory.mktemp("twins") / "rules.yaml"
    path.write_text(
        """
format: 1
params: {edge: {default: 0, range: [0, 1]}}
zones: {flag: {}}
card_types: {banner: {stats: [colour]}}
cards: {Banner 0: {colour: 0}}
formats: {flags: {sections: {flag: {size: 1}}}}
turn: [{step: wait}]
endings:
  alike: {win: edge == 1 and me == first_player and top(me.flag).colour == top(foe.flag).colour}
  truce: {when: turn > 1}
"""
    )

    def with_decks(count):
        cards = {f"Banner {n}": {"colour": n} for n in range(count)}
        decks = {f"side-{n}": {"cards": [f"1 Banner {n}"]} for n in range(count)}
        return overlay(tcgkit.load(path), {"cards": cards, "decks": decks})

    return with_decks
