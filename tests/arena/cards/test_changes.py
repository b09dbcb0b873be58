"""What a change of the rules does to cards."""

import pytest

from tcgkit.arena.cards.changes import PICK_RATE, VALUE, card_changes
from tcgkit.arena.cards.samples import Sampler
from tcgkit.stats.verdicts import Band, judge


def changes(base, settings, cards, games=4000):
    found = card_changes(base, base.under(base.ruleset.tweak(settings)), cards, games)
    return {(each.card, each.measure): each for each in found}


def test_a_nerf_changes_the_cards_value_by_what_the_rules_say(alone, arena_of):
    rules = alone.tweak({"cards.C.power": 7}, buys=1)
    found = changes(arena_of(rules), {"cards.C.power": 2}, ["C"])["C", VALUE]
    # C is about a twelfth of the cards on offer, and so of their average.
    assert found.change.low <= -5 * 0.04 * 11 / 12 <= found.change.high
    assert found.change.estimate == pytest.approx(found.after.estimate - found.before.estimate)
    assert found.change.margin < found.before.margin  # Both sides had the same deals.
    assert judge([found.change], Band.around(0, 0.015), changes=True)[0].verdict == "changed"


def test_a_dearer_card_is_left_to_the_rich_and_the_others_take_its_place(market, arena_of):
    found = changes(arena_of(market), {"cards.C.cost": 4}, [])
    assert found["C", PICK_RATE].change.high < -0.02 and found["A", PICK_RATE].change.low > 0
    assert all(each.change.margin < 0.02 for each in found.values())


def test_a_card_that_nobody_has_gives_nothing_and_moves_nothing(draft, arena_of):
    found = changes(arena_of(draft), {"cards.Spare.power": 0}, ["Spare"], 500)
    assert {measure for _, measure in found} == {PICK_RATE} and ("Spare", PICK_RATE) not in found
    assert all(each.change.estimate == 0 for each in found.values())


def test_the_same_question_again_is_answered_from_the_cache(market, arena_of, monkeypatch):
    base = arena_of(market, cache=True)
    first = changes(base, {"cards.C.cost": 4}, ["C"], 600)
    monkeypatch.setattr(Sampler, "of", None)
    assert repr(changes(base, {"cards.C.cost": 4}, ["C"], 600)) == repr(first)
