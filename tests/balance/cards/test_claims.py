"""Findings on cards: every planted fault is found, and identical cards yield none."""

from pathlib import Path
from unittest.mock import Mock, patch

import pandas as pd
import pytest

import tcgkit
from tcgkit.arena.cards.pools import DECK
from tcgkit.arena.cards.prices import Prices
from tcgkit.arena.cards.retests import Suspect
from tcgkit.balance.cards import claims
from tcgkit.balance.cards.sections import CardSection
from tcgkit.ruleset import load, overlay
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.verdicts import Band, judge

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


def test_every_output_says_that_a_cards_fix_is_a_guess(planted):
    fix = on_cards(planted)["card", "C"]["fix"]
    assert (fix["measured"], fix["after"], fix["tested"]) == ("nothing", None, False)
    assert fix["advice"] == f"Try {fix['setting']}. That is a guess: no game was played with it."
    assert fix["advice"] in planted.html() and fix["advice"] in " ".join(repr(planted).split())


def test_a_finding_counts_every_open_suspect_and_says_where_it_is():
    def field(format, *suspects):
        found = []
        for card, place, edge, margin in suspects:
            figure = Estimate(edge, edge - margin, edge + margin, 9999)
            screened = Mock(holding=Mock(card=card, source=DECK), place=place)
            found.append(Suspect(screened, figure, judge([figure], Band.around(0, 0.04))[0]))
        arena = Mock()
        arena.name = format
        return Mock(field=Mock(arena=arena), prices=Prices(suspects=found))

    fields = [
        field("", ("A", "rush", 0.09, 0.01), ("B", "rush", 0.035, 0.01), ("G", "rush", 0.01, 0.01)),
        field("sealed", ("C", "sealed", 0.05, 0.02), ("D", "sealed", 0.07, 0.01)),
        field("pauper", ("E", "wall", 0.045, 0.02)),
    ]
    usage = pd.DataFrame(columns=["card", "status", "dealt"])
    with patch.object(claims, "showing"):
        [claim] = claims.card_claims(
            Mock(fields=fields, usage=usage, brief=Mock(ruleset=load(GAMES["race"])))
        )
    assert claim.sentence == (
        "In rush, a copy of A is worth 9.0 points more than its peers. "
        "One more card is too strong: D (in sealed). "
        "3 more suspects are undecided: C (in sealed), E (in wall of the format pauper) and B."
    )
    assert (claim.said, claim.more) == ("A and D (in sealed) are too strong.", 4)


def test_a_status_names_as_many_as_it_counts():
    values = pd.DataFrame({"card": ["A", "B", "B"], "pool": ["x", "x", "y"], "status": "too strong"})
    assert CardSection(values).statuses()[0][1:3] == (3, ["A", "B (x)", "B (y)"])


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
