"""What a comparison leads with: the cards that a tweak changes, and the actions that it touches."""

from pathlib import Path

import pytest

import tcgkit
from tcgkit.experiments.subjects import changed_cards, touched_actions
from tcgkit.ruleset import overlay


def test_a_nerf_is_a_change_for_that_card_and_for_no_other_that_nobody_has(combo, quick):
    strong = combo.tweak({"cards.Plain 2.power": 12})
    result = tcgkit.compare(
        strong, {"cards.Plain 2.power": -1}, {"cards.Plain 10.power": -1}, games=3600, **quick
    )
    nerfed, unheld = (result.cards[result.cards["name"] == name] for name in result.changes)
    own = nerfed[nerfed["tweaked"]].set_index("measure")
    assert set(own["card"]) == {"Plain 2"} and set(own["verdict"]) == {"changed"}
    assert own.loc["value", "base"] > 0 > own.loc["value", "variant"]
    assert own.loc["play rate", "variant"] == 0  # A card below zero can't be shown.
    text = " ".join(str(result).split())
    assert text.index("Plain 2 changed: a copy is worth") < text.index("first_score")
    assert unheld.empty and "Nobody had Plain 10 in these games" in text


def test_a_rule_leads_with_the_actions_that_it_touches(toss, quick):
    rules = overlay(toss, {"actions": {"heads": {"when": "lure == 0"}}})
    result = tcgkit.compare(rules, {"lure": 1}, games=2000, **quick)
    rows = result.actions.set_index("action")
    # A random player called each half the time, and now has only tails.
    assert list(rows.loc[["heads", "tails"], "difference"]) == pytest.approx([-0.5, 0.5], abs=0.04)
    assert (rows["low"] < rows["high"]).all() and set(rows["verdict"]) == {"changed"}
    page = result.html()
    assert page.index("It touches") < page.index("<svg")


def test_an_action_that_is_removed_is_used_no_more(toss, quick):
    step = {"step": "call", "offer": ["tails"]}
    result = tcgkit.compare(
        toss, overlay(toss, {"turn": [step], "actions": {"heads": "remove"}}), games=400, **quick
    )
    assert dict(zip(result.actions["action"], result.actions["variant"], strict=True)) == {
        "heads": 0,
        "tails": 1,
    }


@pytest.mark.parametrize(
    ("game", "tweak", "cards", "actions"),
    [
        ("ninja-slayer", {"counter_damage": True}, [], ["attack"]),
        ("ninja-slayer", {"ether_per_turn": 2}, [], ["charge"]),
        ("ninja-slayer", {"cards.Alley Runner.cost": 2}, ["Alley Runner"], []),
        ("ninja-soul", {"naraku_turns": 9}, ["Naraku"], []),
    ],
)
def test_a_tweaks_subject_comes_from_what_the_rules_read(game, tweak, cards, actions):
    base = tcgkit.load(game)
    assert changed_cards(base, base.tweak(tweak)) == cards
    assert [rule.name for rule in touched_actions(base, base.tweak(tweak))] == actions


def test_in_a_market_it_says_what_took_the_nerfed_cards_place(quick):
    # Half the players can afford only A and B, until A is priced out of everyone's reach.
    dearer = {f"cards.{name}.cost": 4 for name in (*"CDEFGH", "Key", "Lock")}
    market = tcgkit.load(Path(__file__).parents[1] / "arena" / "cards" / "market", dearer)
    result = tcgkit.compare(market, {"cards.A.cost": 9}, games=4000, **quick)
    rates = result.cards[result.cards["measure"] == "play rate"].set_index("card")
    assert (rates.loc["A", "variant"], rates.loc["A", "verdict"]) == (0, "changed")
    assert "In its place: B is played" in " ".join(str(result).split())


def test_in_a_draft_a_nerf_changes_the_value_of_a_card_that_is_in_the_packs(quick):
    draft = tcgkit.load(Path(__file__).parents[1] / "arena" / "cards" / "draft")
    result = tcgkit.compare(draft, {"cards.A.power": 0}, {"cards.Spare.power": 0}, games=2000, **quick)
    value = result.cards[result.cards["measure"] == "value"].set_index("card")
    assert list(value.index) == ["A"] and (value["verdict"].item(), value["high"].item() < 0) == (
        "changed",
        True,
    )
    assert "Nobody had Spare" in str(result)
