"""Findings on cards: every planted fault is found, and identical cards yield none."""

from pathlib import Path

import pytest

import tcgkit
from tcgkit.ruleset import load, overlay

TESTS = Path(__file__).parents[2]
GAMES = {x: TESTS / "arena" / "cards" / x for x in ("draft", "market")} | {"race": TESTS / "balance" / "race"}
PLANTED = {"cards.C.power": 7, "cards.D.power": -2, "combo": 9}


def report(ruleset, games=4000, bots="random", **how):
    return tcgkit.report(ruleset, games, seed=1, bots=bots, workers=1, progress=False, **how)


def on_cards(made):
    return {(x["topic"], x["subject"]): x for x in made.summary()["findings"] if "card" in x["topic"]}


@pytest.fixture(scope="module", params=["draft", "market"])
def planted(request):
    return report(load(GAMES[request.param], PLANTED), 6000, "learned", effort=0.05)


def test_a_strong_card_a_weak_card_and_a_combo_are_found(planted):
    found = on_cards(planted)
    assert set(found) == {("card", "C"), ("card", "D"), ("card pair", "Key and Lock")}
    assert {each["verdict"] for each in found.values()} == {"a problem"}
    statuses = planted.table("card_values").set_index("card")["status"]
    assert (statuses["C"], statuses["D"]) == ("too strong", "too weak")
    assert not statuses.drop(["C", "D", "Key", "Lock"]).isin(["too strong", "too weak"]).any()


def test_trained_bots_take_the_strong_card_and_gain_by_choosing(planted):
    picks = planted.table("card_values").set_index("card")
    low, high, plain = picks["pick_rate_low"], picks["pick_rate_high"], list("ABEFGH")
    assert low["C"] > high[plain].max() and high["D"] < low[plain].min()
    assert planted.table("drafting")["worth_low"][0] > 0


def test_a_finding_is_measured_again_under_its_fix():
    rules = load(GAMES["draft"], {"cards.C.power": 7})
    [claim] = [x.finding.claim for x in report(rules, 2000).findings if x.finding.claim.topic == "card"]
    mended = claim.under(claim.field.arena.under(load(GAMES["draft"])))
    assert claim.setting == "cards.c.power=6" and mended.high < claim.judgement.figure.low


def test_the_page_shows_the_cards_and_the_pair(planted):
    page = planted.html()
    assert "Choosing well is worth" in page and "Too strong: " in page and '<figure class="two">' in page
    assert {"card_values", "value_against_picks", "card_pairs"} <= set(planted.charts)


@pytest.mark.parametrize("game", ["draft", "market"])
def test_identical_cards_yield_no_finding(game):
    made = report(load(GAMES[game]), 4000, "learned", effort=0.05)
    assert not on_cards(made) and not made.table("card_values")["suspect"].any()


@pytest.mark.parametrize("stat", ["power", "buried"], ids=["played from the hand", "working from the deck"])
def test_an_overpowered_card_in_a_deck_is_found(stat):
    [(key, found)] = on_cards(report(load(GAMES["race"], {f"cards.C.{stat}": 7}))).items()
    assert (
        (key, found["verdict"]) == (("card", "C"), "a problem") and found["low"] > 0.015 and found["replay"]
    )


def test_a_dead_card_is_found_and_is_not_called_weak_too():
    found = on_cards(report(load(GAMES["race"], {"cards.D.cost": 9})))
    assert [x["sentence"] for x in found.values()] == ["D was never playable."]
    assert found["dead card", "D"]["fix"]["setting"] == "cards.d.cost=1"  # At 8 it would be as dead.


def test_a_shared_zone_that_stocks_three_cards_has_its_strong_one_found():
    market = {
        "zones": {"market": {"shared": True, "start": ["6 A", "6 B", "6 C"]}},
        "actions": {"run": {"choose": {"card": "market"}}},
        "cards": {"C": {"power": 9}},
    }
    # Nothing plays from the hand any more, so the cards that only the deck holds are dead too.
    assert set(on_cards(report(overlay(GAMES["race"], market), 2000))) == {("card", "C"), ("dead card", "D")}


def test_like_findings_are_one_and_every_suspect_has_a_status():
    made = report(load(GAMES["draft"], {"cards.C.power": 9, "cards.D.power": 8, "cards.E.power": 7}))
    [found] = on_cards(made).values()
    assert found["subject"] == "C" and found["sentence"].endswith("2 more cards are too strong: D and E.")
    assert made.table("card_suspects")[["card", "status"]].to_numpy().tolist() == [
        [x, "too strong"] for x in "CDE"
    ]
