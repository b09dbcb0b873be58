"""Each way that a secret could get out, or be forgotten, in a game made for it."""

from collections import Counter

import pytest

from tcgkit.bots import make_bot
from tcgkit.display.board import unseen_text
from tcgkit.engine import Game, views
from tcgkit.engine.layout import SPECTATOR
from tcgkit.ruleset import InputError, overlay
from tests.engine.menagerie import DEAL, RULES, names, starter, with_cases

CASES = {
    "set": "reveal(me.hand)\ncard = choose(me.hand)\nmove(card, me.traps, face_down=True)",
    "picked": "reveal(me.hand)\ncard = choose(me.hand)\nmay(by=foe)\nmove(card, table)",
    "copy": 'move(create("Ant", table), me.hand)\nmove(choose(distinct(me.hand).where(it.cost == 1)), table)',
    "flash": 'move(create("Ant", table), me.hand)\nreveal(choose(distinct(me.hand).where(it.cost == 1)))',
    "forced": "remove(top(me.hand))\nmove(choose(distinct(me.hand)), me.traps, face_down=True)",
    "put_back": 'move(create("Fox", table), me.deck), shuffle(me.deck)',
    "cups": "move(me.hand, table)\ntable.face_down = True\nshuffle(table)\nchoose(table, by=foe)",
    "shells": "move(me.hand, row)\nrow.face_down = True\nshuffle(row)",
    "snare": "move(choose(me.hand.where(it.cost > 1)), me.snares, face_down=True)",
    "wish": "wish(choose(pool.where(it.cost > 1)))",
    "twins": "kind = random(pool)\ncreate(kind, me.hand), create(kind, me.hand)",
    "later": "kind = random(pool)\nmay(by=foe)\ncreate(kind, me.hand)",
    "mirror": "create(top(me.deck), me.hand)",
    "burn": "remove(top(me.deck))",
    "branch": "if big_on_top:\n  game.count = 1",
    "named": "n = top(me.deck).cost\ngame.count = n",
    "private": "n = top(me.deck).cost\nif n > 1:\n  me.bid = 1",
    "options": "choose(me.hand.where(it.cost > 1) | me, by=foe, optional=True)",
    "search": "move(choose(me.deck.where(it.cost > 1)), me.traps, face_down=True), shuffle(me.deck)",
    "asked": "for _ in range(50):\n  game.count = any(me.hand, it.cost == 3)",
    "best": "reveal(top(me.hand))\nmove(best(me.hand, it.cost), me.traps, face_down=True)",
    "offer": "if top(me.deck).cost > 1:\n  offer_a_bid()",
    "draft": """
shuffle(foe.deck), move(top(foe.deck, 3), foe.hand)
with together:
  taken = choose(me.hand)
  move(taken, me.traps, face_down=True)
for card in hand:
  move(card, card.controller.foe.hand)""",
    "held": "n = top(me.deck).cost\nmay(by=foe)\ngame.count = n",
    "summed": "n = 0\nfor card in me.hand:\n  n += card.cost\nmore = n + 1\nmay(by=foe)\ngame.count = more",
    "own": "n = top(me.hand).cost\nmay()\ngame.count = n",
    "shown": "card = top(me.deck)\nn = card.cost\nmove(card, table)\nmay(by=foe)\ngame.count = n",
    "trained": "choose(me.hand).level += 2",
    "bid": "me.bid = choose(range(4))",
    "called": "me.bid = choose(range(4))\nmay(by=foe)\nreveal(me.bid)",
    "maybe": "with together:\n  if me == first_player and may():\n    me.bid = 3",
    "die": "game.die = random(range(1, 7))",
    "leaked": "n = choose(range(4))\nmay(by=foe)\nme.bid = n",
    "tangle": """
for _ in range(60):
  move(random(me.hand), me.deck), shuffle(me.deck), move(top(me.deck), me.hand)
  reveal(random(me.hand))""",
}
MORE = """
  snares: {holds: it.cost > 1}
  row: {shared: true, grid: [1, 3]}
game_state: {count: 0, die: {start: 1, min: 1, max: 6, visible: nobody}}
define: {big_on_top: top(me.deck).cost > 1}
verbs: {wish(kind): "create(kind, me.hand)", offer_a_bid(): me.bid = 2}
turn: [{step: look, do: "may('look', by=foe)"}]
"""


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    return with_cases(tmp_path_factory.mktemp("secrets"), MORE, CASES)


@pytest.fixture(scope="module")
def start(rules):
    return starter(rules, CASES)


def told(state):
    """All that the second player is given."""
    lines = tuple(filter(None, (each.told_to(1) for each in state.events)))
    return repr(state.view(1)), state.view(1).unseen, tuple(map(str, state.options())), lines


def worlds(state, count=60):
    return [state.resample(seed) for seed in range(count)]


def played_on(state):
    state.apply(0)
    return state


@pytest.mark.parametrize("case", ["set", "picked", "wish", "bid", "maybe", "trained"])
def test_the_other_player_is_given_the_same_whatever_is_picked(start, case):
    assert len({told(start(case, 3, [pick])) for pick in range(2)}) == 1


@pytest.mark.parametrize(
    "case", ["forced", "twins", "later", "mirror", "burn", "private", "offer", "trained", "die", "held"]
)
def test_the_other_player_is_given_the_same_whatever_is_dealt(start, case):
    states = [start(case, seed) for seed in range(25)]
    assert len(set(map(told, states))) == 1
    assert len({tuple(names(each.resample(7), zone) for zone in ("deck", "hand")) for each in states}) == 1


def test_a_hand_that_was_seen_stays_between_the_hand_and_the_trap(start):
    state = start("set", 3)
    seen = sorted(names(state, "hand") + names(state, "traps"))
    assert all(sorted(names(each, "hand") + names(each, "traps")) == seen for each in worlds(state))
    assert {names(each, "traps")[0] for each in worlds(state)} == set(seen)


def test_a_pack_that_was_passed_is_remembered(start):
    state = start("draft", 3)
    state.apply(0)
    passed = names(state, "hand")
    assert tuple(card.name for card in state.view(1).players[0].zones["hand"]) == passed
    assert {names(each, "hand") for each in worlds(state)} == {passed}
    assert len({names(each, "traps") for each in worlds(state)}) > 1


def test_a_card_that_is_picked_and_not_yet_played_could_be_any_of_a_known_hand(start):
    state = start("picked", 3)
    hand = names(state, "hand")
    assert [card.name for card in state.view(1).players[0].zones["hand"]] == sorted(hand)
    assert {names(played_on(each), "table")[0] for each in worlds(state)} == set(hand)


def test_playing_a_known_card_says_nothing_of_a_second_copy(start):
    states = [start("copy", seed, [0]) for seed in range(20)]
    assert {"Ant" in names(each, "hand") for each in states} == {False, True}
    assert len(set(map(told, states))) == 1
    hands = (each.memory.cards_in(each.game.catalog.zone_number("hand")) for each in states)
    assert not any(state.memory.known(x) & 2 for state, hand in zip(states, hands, strict=True) for x in hand)


def test_showing_a_known_card_says_nothing_of_a_second_copy(start):
    states = [start("flash", seed) for seed in range(20)]
    assert {names(each, "hand").count("Ant") > 1 for each in states} == {False, True}
    assert len(set(map(told, states))) == 1


def test_a_card_that_was_seen_to_go_into_a_deck_is_in_no_hand(start):
    assert max(names(each, "hand").count("Fox") for each in worlds(start("put_back"), 200)) == 1
    assert all("Fox" in names(each, "deck") for each in worlds(start("put_back")))


def test_face_down_cards_are_unknown_after_a_shuffle(start):
    state = start("cups", 3)
    assert {str(each) for each in state.options()} == {"card: a hidden card (table)"}
    assert {names(each, "table")[0] for each in worlds(state)} == set(names(state, "table"))


def test_face_down_cards_in_a_grid_trade_slots_in_a_shuffle(start):
    moved = 0
    for state in (start("shells", seed) for seed in range(12)):
        first = next(each.text for each in state.events if each.text.endswith("to row")).split()[0]
        slots = {card.slot: card.name for card in views.view(state, SPECTATOR).shared.zones["row"]}
        assert sorted(slots) == [(1, 1), (1, 2), (1, 3)]
        moved += slots[1, 1] != first
    assert moved > 2


def test_a_redraw_keeps_to_what_a_zone_holds(start):
    assert {names(each, "snares") for each in worlds(start("snare", 3))} == {("Bear",), ("Cat",), ("Fox",)}


def test_a_chosen_creation_is_redrawn_among_those_on_offer(start):
    assert {names(each, "hand")[-1] for each in worlds(start("wish"))} == {"Bear", "Cat", "Fox"}


def test_a_kind_that_is_drawn_and_not_yet_made_is_redrawn(start):
    assert len({names(played_on(each), "hand")[-1] for each in worlds(start("later"))}) == 4


def test_a_burnt_card_could_be_any(start):
    state = start("burn")
    kept = {tuple(sorted(names(each, "deck") + names(each, "hand"))) for each in worlds(state)}
    assert len(kept) == 4
    assert unseen_text(state.view(1).unseen[0]).endswith("Ant ×2, Bear, Cat ×2, Fox; 1 of these went unseen")


def test_a_redraw_has_the_odds_of_the_deal(start):
    tops = Counter(names(each, "hand")[0] for each in worlds(start("burn"), 600))
    expected = {"Ant": 200, "Bear": 100, "Cat": 200, "Fox": 100}
    assert sum((tops[x] - n) ** 2 / n for x, n in expected.items()) < 16.3  # chi-squared, 3 d.f., p = 0.001


@pytest.mark.parametrize(
    ("case", "alike"),
    [("branch", [{"Ant"}, {"Bear", "Cat", "Fox"}]), ("named", [{"Ant"}, {"Bear", "Cat"}, {"Fox"}])],
)
def test_a_rule_that_acts_on_a_hidden_card_shows_that_much_and_no_more(start, case, alike):
    for state in {
        names(each, "deck")[-1]: each for each in (start(case, seed) for seed in range(30))
    }.values():
        possible = next(each for each in alike if names(state, "deck")[-1] in each)
        assert {names(each, "deck")[-1] for each in worlds(state)} == possible


def test_a_chooser_learns_which_hidden_cards_pass_the_test_for_the_options(start):
    state = start("options", 3)
    passing = [name != "Ant" for name in names(state, "hand")]
    assert state.option_count == 2 + sum(passing)
    assert all([name != "Ant" for name in names(each, "hand")] == passing for each in worlds(state))
    assert len({names(each, "hand") for each in worlds(state)}) > 1


def test_a_card_that_was_searched_for_passes_the_test(start):
    assert {names(each, "traps") for each in worlds(start("search", 1))} == {("Bear",), ("Cat",), ("Fox",)}


def test_asking_again_and_again_whether_a_hand_has_a_card_tells_once(start):
    for state in (start("asked", seed) for seed in range(6)):
        assert {"Fox" in names(each, "hand") for each in worlds(state)} == {"Fox" in names(state, "hand")}
        assert len(state.view(1).unseen[0].parts) <= 3


def test_a_card_that_a_rule_finds_in_a_hand_could_have_been_any(start):
    by_shown = {}
    for state in (start("best", seed) for seed in range(40)):
        shown = next(each.text for each in state.events if each.type == "reveal")
        by_shown.setdefault(shown, set()).add(told(state))
    assert {len(each) for each in by_shown.values()} == {1}


@pytest.mark.parametrize("case", ["held", "summed", "leaked"])
def test_a_secret_kept_in_a_name_across_a_decision_is_an_error(start, case):
    result = played_on(start(case)).result()
    assert result.outcome == "error"
    assert "read from a hidden card or a secret before a decision" in result.ending


def test_a_redraw_keeps_a_stat_that_is_worked_out_from_a_hand(rules):
    small = {"player_stats": {"load": "sum(me.hand, it.cost)"}, "setup": [DEAL]}
    state = Game(overlay(rules.place.file, small)).start(1)
    assert all(each.view() == state.view() for each in worlds(state))
    assert len({names(each, "hand") for each in worlds(state)}) > 1


def test_that_error_gives_the_line_that_uses_the_name(tmp_path):
    effect = "".join(f"      {line}\n" for line in CASES["held"].splitlines())
    text = f"{RULES}{MORE}setup:\n  - step: peek\n    do: |\n{effect}"
    (tmp_path / "rules.yaml").write_text(text)
    assert (
        f"rules.yaml:{text.count(chr(10))}: this uses a name"
        in played_on(Game(tmp_path).start()).result().ending
    )


@pytest.mark.parametrize("case", ["own", "shown"])
def test_a_name_may_keep_what_the_decider_can_see(start, case):
    state = start(case)
    while not state.over:
        state.apply(0)
    assert state.result().outcome == "draw"


def test_a_kept_value_that_was_raised_unseen_is_on_some_card_of_the_hand(start):
    raised = set()
    for world in worlds(start("trained")):
        hand = views.view(world, SPECTATOR).players[0].zones["hand"]
        assert sorted(card.values["level"] for card in hand) == [0, 0, 2]
        raised |= {card.name for card in hand if card.values["level"]}
    assert len(raised) == 4


def test_a_secret_number_is_its_owners_until_it_is_shown(start):
    state = start("called", picks=[2])
    assert [state.view(seat).players[0].values["bid"] for seat in (0, 1)] == [2, None]
    assert state.view(0).players[1].values["bid"] == 0  # as the rules start it
    assert "first > bid: a secret" in told(state)[3]
    assert {each.view(0).players[0].values["bid"] for each in worlds(state)} == {0, 1, 2, 3}
    state.apply(0)
    assert "first: bid = 2" in told(state)[3]
    assert {each.view(1).players[0].values["bid"] for each in worlds(state)} == {2}


def test_a_value_that_nobody_sees_is_redrawn_for_both(start):
    state = start("die")
    assert [state.view(seat).shared.values["die"] for seat in (0, 1)] == [None, None]
    assert {views.view(each, SPECTATOR).shared.values["die"] for each in worlds(state)} == set(range(1, 7))


def test_a_bot_reads_no_secret_number(start):
    states = [start("bid", picks=[pick]) for pick in range(4)]
    bot = make_bot(states[0].game, "learned", effort=0.02)
    assert len({bot.win_probability(each, 1) for each in states}) == 1


def test_a_long_tangle_is_forgotten_before_it_overflows(start):
    for state in (start("tangle", seed) for seed in range(5)):
        for world in worlds(state, 10):
            assert world.view() == state.view()
            assert sorted(names(world, "hand") + names(world, "deck")) == [
                "Ant",
                "Ant",
                "Bear",
                "Cat",
                "Cat",
                "Fox",
            ]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"player_state": {"gold": {"start": 0, "visible": "owner"}}}, "needs a `min` and a `max`"),
        ({"player_state": {"aim": {"type": "card", "visible": "owner"}}}, "not a card"),
        ({"game_state": {"odd": {"start": False, "visible": "owner"}}}, "have no owner"),
        ({"card_state": {"odd": {"start": False, "visible": "owner"}}}, "as visible as the card"),
        ({"player_stats": {"twice": "2 * me.bid"}}, "would give away 'bid'"),
    ],
)
def test_a_secret_that_can_not_be_kept_is_refused(rules, changes, cause):
    with pytest.raises(InputError, match=cause):
        Game(overlay(rules, changes))
