"""A name means one card wherever it is written: signs count, and the style of quotes doesn't."""

import pytest

from tcgkit import Game, make_bot
from tcgkit.balance.fixes import for_card
from tcgkit.engine.scenarios.files import read_file
from tcgkit.ruleset import load, parse_setting

RULES = """
format: 1
card_types: {unit: {stats: [cost]}}
cards:
  Hawk: {cost: 1}
  Hawk+: {cost: 2}
  Hawk!: {cost: 3}
  King’s Oath: {cost: 4}
zones: {hand: {start: [Hawk, Hawk+]}, table: {}}
actions:
  play: {choose: {card: me.hand.where(it.cost < 9)}, do: "move(card, me.table)"}
  swear: {do: "create(\\"King's Oath\\", me.table)"}
turn: [{step: main, offer: [play, swear], at_most: 1, must: true}]
endings: {time: {when: turn > 2}}
"""
SCENARIOS = """
format: 1
scenarios:
  - name: The better hawk is played
    given: {first: {hand: [Hawk, 2 Hawk+]}, second: {hand: [Hawk]}}
    script:
      - first: play Hawk+
      - expect: {first: {table: [Hawk+], hand: [Hawk, Hawk+]}}
      - not_offered: {second: play Hawk+}
  - name: An oath is made
    given: {first: {hand: [King's Oath]}, second: {hand: [Hawk]}}
    script:
      - first: swear
      - expect: {first: {table: [King's Oath]}}
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hawks")
    (folder / "rules.yaml").write_text(RULES, encoding="utf-8")
    (folder / "scenes.yaml").write_text(SCENARIOS, encoding="utf-8")
    return folder


def test_in_effects_and_scenarios(folder):
    assert [each.run().failure for each in read_file(load(folder), folder / "scenes.yaml")] == [None, None]


@pytest.mark.parametrize(("banned", "played"), [("hawk+", "Hawk"), ("hawk", "Hawk+")])
def test_in_bans(folder, banned, played):
    game = Game(folder)
    bot, state = make_bot(game, "random").without(banned, "swear"), game.start(seed=1)
    assert {state.option(bot.choose(state, seed)).value for seed in range(20)} == {played}


@pytest.mark.parametrize("name", ["Hawk", "Hawk+", "Hawk!", "King’s Oath"])
def test_in_suggested_settings(folder, name):
    base = load(folder)
    tried = base.tweak(dict([parse_setting(for_card(base, name, weaken=True))]))
    assert [each for each in base.cards if tried.cards[each] != base.cards[each]] == [name]
