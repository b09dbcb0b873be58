"""Corners of the language where the generated code could go wrong, run by the reference."""

import re
from pathlib import Path

import pytest

from tcgkit.compiler.runtime import cells
from tcgkit.engine import Game, views
from tcgkit.engine.layout import SPECTATOR
from tcgkit.ruleset import InputError, overlay


def answer(state):
    assert state.ending[0] == cells.FINISHED
    return state.answer


@pytest.mark.parametrize("last", ["pass", "continue"])
def test_a_list_named_in_a_loop_is_freed_each_time(play, last):
    effect = (
        f"for c in me.deck:\n  same = deck.where(it.cost == c.cost)\n  game.answer += len(same)\n  {last}"
    )
    assert answer(play(effect)) == 20 * 20


def test_a_definition_that_ends_without_return_frees_its_lists(play):
    define = {"dear(card)": "more = me.deck.where(it.cost > card.cost)\nif not more:\n  return True"}
    effect = "cards = first(me.deck.where(dear(it) or it.cost == 1), 12)\ngame.answer = sum(cards, it.cost)"
    assert answer(play(effect, define=define)) == 10 * 1 + 2 * 3


def test_a_turn_resets_to_a_stat_whose_boost_has_expired(play):
    state = play(
        "boost(me, most=5)\nme.mana = me.most",
        player_stats={"most": 2},
        player_state={"mana": {"start": "it.most", "reset": "turn"}},
    )
    assert state.read(state.catalog.quantity("player", "mana"), cells.FIRST) == 2


def test_a_turn_resets_to_a_stat_that_reads_what_was_just_reset(play):
    state = play(
        "me.hand.tired = True\nme.mana = me.most",
        card_state={"tired": {"start": False, "reset": "turn"}},
        player_stats={"most": "len(it.hand.where(not it.tired))"},
        player_state={"mana": {"start": "it.most", "reset": "turn"}},
    )
    assert state.read(state.catalog.quantity("player", "mana"), cells.FIRST) == 2


def test_filters_inside_filters_read_other_cards_before_their_own_loops(play):
    cheap = "(me.deck | me.hand).where(it.cost <= c.cost)"
    effect = f"c = first(me.hand)\ngame.answer = len(({cheap} if turn else me.hand).where(it.cost == c.cost))"
    assert answer(play(effect)) == 12


@pytest.mark.parametrize(
    "effect",
    [
        "for a in me.deck:\n for b in me.deck:\n  for c in me.deck:\n   for d in me.deck:\n    pass",
        "for a in range(200):\n for b in range(200):\n  game.answer = choose([1])",
    ],
)
def test_long_loops_are_charged(play, effect):
    assert play(effect).ending == (cells.CAPPED, cells.TOO_MUCH_WORK)


def test_brackets_leave_or_as_it_is(play):
    assert answer(play("for _ in range(1):\n  game.answer = (game.answer or 5) or 7")) == 5


def test_a_boost_works_out_its_turns_once(play):
    verbs = {"count()": "game.answer += 1\nreturn 1"}
    assert answer(play("boost(first(me.hand), turns=count(), cost=1, power=1)", verbs=verbs)) == 1


def test_state_that_starts_from_the_printed_card_is_hidden_with_it(play, tmp_path):
    play("pass", card_state={"life": {"start": "it.cost"}, "tired": {"start": False}})
    state = Game(tmp_path).start()
    first, second = views.view(state, cells.FIRST).players
    assert first.zones["hand"][0].values["life"] == 3
    assert {tuple(card.values) for card in second.zones["hand"] + first.zones["deck"]} <= {
        ("tired", "face_down"),
        ("face_down", "tired"),
    }


def test_a_standing_boost_of_nothing_leaves_nothing_at_zero(play):
    game_state = {"answer": {"start": 1}, "hero": {"type": "card"}}
    rules = {"aura": "while: boost(game.hero, power=2)"}
    assert answer(play("game.answer = game.hero.power", game_state=game_state, rules=rules)) == 0


def test_a_value_that_cards_and_players_both_have_is_ambiguous_on_a_thing(play):
    life = {"life": {"start": 0}}
    with pytest.raises(InputError, match="cards and players both have 'life'"):
        play("for x in me.hand | foe:\n  x.life += 3", card_state=life, player_state=life)


def test_state_that_starts_from_a_stat_goes_with_the_card_in_a_resample():
    workshop = Path(__file__).with_name("workshop")
    state = Game(overlay(workshop, {"card_state": {"vigour": {"start": "it.power"}}})).start(1)
    deck = views.view(state.resample(1), SPECTATOR).players[1].zones["deck"]
    assert [card.values["vigour"] for card in deck] == [card.values.get("power", 0) for card in deck]


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        ("game.answer = len(pool.where(it.cost > 1))", 1),
        ("game.answer = 2\ngame.answer = len(pool.where(it.cost > 0 and it.cost > game.answer))", 1),
        ("game.answer = random(pool.where(it.cost > 1)).cost", 3),
        ("game.answer = 5 + random(pool.where(it.cost > 9)).cost", 5),
        ("game.answer = random(range(7, 9, 5))", 7),
        ("move(top(me.deck, 50), me.deck); game.answer = len(me.deck) + top(me.deck).cost", 21),
        ("some = players.where(it != me)\ngame.answer = len(some) + 2 * (foe in some) + 4 * (me in some)", 3),
        (
            "for p in players.where(not game.answer):\n    game.answer = game.answer * 10 + 1 + (p == foe)",
            12,
        ),
        ("game.answer = 1 if me.deck.where(it.cost > 9) | top(me.hand) else 2", 1),
        ("game.answer = 1 if me.deck.where(it.cost > 9) | none else 2", 2),
        ("game.answer = len(me.deck.where(it.cost != 1).where(6 // (it.cost - 1) == 3))", 10),
    ],
)
def test_shortcuts_give_what_a_plain_loop_would(play, effect, expected):
    assert answer(play(effect)) == expected


def test_a_stat_that_an_ending_boost_takes_out_of_range_is_an_error(play):
    effect = "card = top(me.hand)\nboost(card, cost=-9)\nboost(card, cost=2147483647, turns=forever)"
    assert play(effect).ending == (cells.FAILED, cells.BAD_NUMBER)


def test_a_card_without_quotes_and_other_words_for_len_are_recognised(play):
    with pytest.raises(InputError, match='goes in quotes: "Bear"'):
        play("create(Bear, me.hand)")
    with pytest.raises(InputError, match="did you mean 'len'"):
        play("game.answer = count(me.hand)")


def test_the_late_steps_of_a_long_turn_run_in_order_and_can_be_skipped(play):
    steps = [
        {"step": f"s{n}", "do": f"game.answer += {n} * (game.answer == {n * (n - 1) // 2})"}
        for n in range(1, 31)
    ]
    steps[24]["do"] += "; end_turn()"
    assert answer(play("", turn=steps)) == 25 * 26 // 2


@pytest.mark.parametrize(
    ("effect", "advice"),
    [
        ("game.answer = gold", "say whose it is, as in `me.gold`"),
        ("game.answer = sum(me.hand, cost)", "say whose it is, as in `it.cost`"),
        ("foe.gold - 3", "did you mean `foe.gold -= 3`"),
        ("\u201cme.gold += 1\u201d", "`me.gold += 1` is in quotes"),
    ],
)
def test_a_beginners_slip_is_told_what_to_write(play, effect, advice):
    with pytest.raises(InputError, match=re.escape(advice)):
        play(effect, player_state={"gold": 0})


@pytest.mark.parametrize(("written", "is_doubtful"), [("=- 3", True), ("= -3", False), ("=-3", False)])
def test_a_sign_that_may_have_been_meant_before_the_equals_gets_a_warning(play, written, is_doubtful):
    state = play(f"game.answer {written}")
    assert answer(state) == -3
    assert any("`game.answer -= 3`" in x.cause for x in state.program.warnings) == is_doubtful
