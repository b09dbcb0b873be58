"""Cards' values against the truth of small games, for each way of getting a card."""

import itertools

import numpy as np
import pytest

from tcgkit.arena.cards.pairs import extras
from tcgkit.arena.cards.pooling import pools_of
from tcgkit.arena.cards.prices import price_cards, worth_of_choosing
from tcgkit.arena.cards.samples import Design, Sampler
from tcgkit.arena.cards.screens import screen
from tcgkit.ruleset import load, overlay
from tcgkit.stats.sums import mean

TOLERANCE = 0.015


def samples(arena, count, games):
    sampler = Sampler.of(arena)
    return [pools_of(sampler.sample(Design(str(each), games)), arena.ruleset) for each in range(count)]


def by_card(prices):
    return prices.table().set_index("card")


def test_intervals_cover_the_true_value_of_a_buy_though_the_rich_buy_dear_cards(alone, arena_of):
    rules, hits = alone.tweak({"cards.C.power": 6}, buys=1, head_start=12), []
    for [pool] in samples(arena_of(rules), 25, 2000):
        power = np.array([rules.cards[card].stats["power"] for card in pool.cards])
        truths = 0.04 * (power - np.average(power, weights=pool.weights))
        hits += [x.low <= truth <= x.high for x, truth in zip(pool.values(), truths, strict=True)]
    assert len(hits) == 375 and 0.92 <= np.mean(hits) <= 0.98


@pytest.mark.parametrize("game", ["draft", "market", "race", "dealing"])
def test_identical_cards_are_seldom_suspects(game, arena_of, request):
    # In the race the loser draws six more cards, so every card is seen more often in a loss.
    rules = request.getfixturevalue(game).tweak({"spoils": 6} if game == "race" else {})
    screens = [screen(rules, pools, TOLERANCE) for pools in samples(arena_of(rules), 30, 1000)]
    assert sum(any(card.is_suspect for card in cards) for cards in screens) <= 4  # where 1.5 are allowed for
    edges = [card.edge for cards in screens for card in cards]
    assert all(edge.count for edge in edges)
    assert np.mean([edge.low <= 0 <= edge.high for edge in edges]) >= 0.92


def test_a_pairs_extra_is_what_the_rules_give(alone, arena_of):
    prices = price_cards(arena_of(alone.tweak(buys=2, combo=8, head_start=0)), 20_000, TOLERANCE)
    [found] = [each for each in prices.pairs if each.extra.verdict == "a problem"]
    assert {each.holding.card for each in found.cards} == {"Key", "Lock"}
    assert found.extra.figure.low <= 8 * 0.04 <= found.extra.figure.high


def test_cards_that_only_the_poor_choose_between_are_no_pair(market, arena_of):
    arena = arena_of(market.tweak(head_start=12))
    [pool] = pools_of(Sampler.of(arena).sample(Design("pairs", 20_000)), market)
    cheap = [pool.holding(pool.cards.index(card)) for card in "ABCDEFGH"]
    figures = [mean(each) for each in extras(pool, list(itertools.combinations(cheap, 2))).values()]
    assert len(figures) == 28 and abs(np.mean([each.estimate for each in figures])) < 0.01
    assert sum(each.low <= 0 <= each.high for each in figures) >= 24


def test_two_strong_cards_are_no_pair_though_they_multiply_the_odds(draft, arena_of):
    rules = draft.tweak({"cards.C.power": 8, "cards.D.power": 8})
    prices = price_cards(arena_of(rules), 10_000, TOLERANCE)
    assert set(by_card(prices).query("status == 'too strong'").index) == {"C", "D"}
    assert not [each for each in prices.pairs if each.extra.verdict == "a problem"]


def test_the_best_card_of_a_varied_pool_is_no_problem(draft, arena_of):
    powers = {f"cards.{card}.power": 1 + place // 2 for place, card in enumerate(draft.cards)}
    table = by_card(price_cards(arena_of(draft.tweak(powers)), 6000, TOLERANCE))
    assert table["value_low"].max() > 3 * TOLERANCE and not table["suspect"].any()


def test_a_dear_card_is_judged_among_the_dear(market, arena_of):
    dear = {f"cards.{card}.power": 8 for card in "VWXYZ"}
    table = by_card(price_cards(arena_of(market.tweak(dear | {"cards.C.power": 8})), 6000, TOLERANCE))
    assert list(table.query("suspect").index) == ["C"] and table.loc["C", "status"] == "too strong"


def test_a_strong_card_that_is_dealt_is_found_though_losers_are_dealt_more(dealing, arena_of):
    table = by_card(price_cards(arena_of(dealing.tweak({"cards.C.power": 7})), 20_000, TOLERANCE))
    assert set(table["source"]) == {"dealt"} and list(table.query("suspect").index) == ["C"]


def test_a_card_that_is_chosen_or_drawn_from_the_pool_is_priced(alone, arena_of):
    step = "pick = choose(pool.where(it.cost == 2))\ncreate(pick, me.goods)\n"
    step += "gift = random(pool.where(it.cost == 4))\ncreate(gift, me.goods)"
    changes = {"turn": [{"step": "shop", "when": "False"}, {"step": "restock", "do": step}]}
    changes["endings"] = {"closed": {"when": "me.goods"}}
    rules = overlay(alone.tweak({"cards.C.power": 6, "cards.X.power": 0}, buys=1), changes)
    table = by_card(price_cards(arena_of(rules), 10_000, TOLERANCE))
    assert table.query("suspect")[["source", "pool", "status"]].to_dict("split")["data"] == [
        ["taken", "pick", "too strong"],
        ["dealt", "gift", "too weak"],
    ]
    assert table.loc["C", "edge_low"] <= 0.16 <= table.loc["C", "edge_high"]
    assert table.loc["X", "edge_low"] <= -0.16 <= table.loc["X", "edge_high"]


def test_a_card_that_is_offered_alone_is_priced_against_leaving_it(alone, arena_of):
    changes = {
        "actions": {"buy": {"choose": {"card": "top(market, 1)"}}},
        "turn": [{"step": "shop", "must": False}],
    }
    table = by_card(
        price_cards(arena_of(overlay(alone, changes).tweak({"cards.C.power": 9}, buys=1)), 10_000, 0.015)
    )
    assert list(table.query("suspect").index) == ["C"] and "" not in table.index
    assert table["pick_rate"].between(0.45, 0.55).all()


@pytest.mark.parametrize(
    ("game", "source", "ranked"),
    [("leduc", "dealt", ["King", "Queen", "Jack"]), ("goofspiel", "starting", None)],
)
def test_cards_that_are_meant_to_differ_get_values_but_no_verdict(game, source, ranked, arena_of):
    table = price_cards(arena_of(load(game)), 12_000, TOLERANCE).table()
    assert set(table["source"]) == {source} and set(table["status"]) == {"not judged"}
    if ranked:
        assert list(table["card"]) == ranked
    else:
        bids = [load(game).cards[card].stats["value"] for card in table["card"]]
        assert np.corrcoef(bids, table["value"])[0, 1] > 0.95


def test_a_pile_that_is_not_shuffled_prices_nothing(dealing, arena_of):
    ordered = overlay(dealing, {"setup": [{"step": "open", "do": "me.rich = 0"}]})
    assert price_cards(arena_of(ordered), 500, TOLERANCE).table().empty


def test_what_a_python_bot_raises_reaches_its_author(market, arena_of):
    with pytest.raises(ZeroDivisionError):
        price_cards(arena_of(market, bots=lambda view, options: 1 // 0), 100, TOLERANCE)


def test_any_number_of_workers_gives_the_same_values(draft, arena_of):
    one, three = (price_cards(arena_of(draft, workers=x), 1000, TOLERANCE).table() for x in (1, 3))
    assert one.equals(three)


def test_games_that_are_all_lost_leave_a_value_uncertain(alone, arena_of):
    table = price_cards(arena_of(alone.tweak(luck=1, buys=1)), 1000, TOLERANCE).table()
    assert (table["value"] == 0).all() and (table["value_high"] > 0.005).all()


def test_a_card_with_few_games_has_no_value(draft, arena_of):
    table = price_cards(arena_of(draft), 3, TOLERANCE).table()
    assert table["value"].isna().all() and set(table["status"]) == {"too rare"}


def test_a_bot_that_knows_the_best_card_takes_it_and_gains_by_that(alone, arena_of):
    def greedy(view, options):
        return max(options, key=lambda option: option.card.values["power"])

    # C is among the five on offer in 1 - (25 * 24) / (30 * 29) of the games.
    rules = overlay(alone, {"cards": {x: {"cost": 2, "power": 2} for x in "VWXYZ"}})
    arena = arena_of(rules.tweak({"cards.C.power": 12}, buys=1, head_start=0), bots=greedy)
    assert by_card(price_cards(arena, 100, TOLERANCE)).loc["C", "pick_rate"] == 1
    sampler = Sampler.of(arena)
    worth = worth_of_choosing(sampler, sampler.sample(Design("choosing", 1000, share=0, redraws="")))
    # Then the bot takes it, where chance would have about once in 4.65.
    assert worth.low <= (1 - 25 * 24 / (30 * 29)) * (1 - 1 / 4.65) * 10 * 0.04 <= worth.high


def test_a_pick_rate_is_that_of_ordinary_play(alone, arena_of):
    wished = []

    def sulky(view, options):
        """Takes the first card of the alphabet, but the last once it holds one that it didn't wish for."""
        goods = view.players[0].zones["goods"]
        is_crossed = goods and goods[-1].name != wished[-1]
        option = (max if is_crossed else min)(options, key=lambda option: option.card.name)
        wished.append(option.card.name)
        return option

    arena = arena_of(alone.tweak(buys=2), bots=sulky)
    assert by_card(price_cards(arena, 400, TOLERANCE)).loc["A", "pick_rate"] == 1
