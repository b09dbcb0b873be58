"""Neighbours, opponents and teammates, and the order in which a table is asked."""

import pytest

from tcgkit.ruleset import InputError

NOTE = {"note(p:player)": "game.answer = game.answer * 10 + p.seat"}
FALLEN = {
    "player_state": {"fallen": False, "resting": False},
    "endings": {"fall": {"lose": "me.fallen"}},
    "sits_out": "me.resting",
}
SEAT = "first(seats.where(it.seat == {}))".format


@pytest.mark.parametrize(
    ("players", "seats"),
    [
        ("me.left", 2),
        ("me.right", 6),
        ("me.left.left.next", 4),
        ("me.previous", 6),
        ("opponents", 246),
        ("teammates", 35),
        ("me.left.opponents", 351),
        ("me.right.others", 12345),
        ("me.right.team", 624),
        ("me.right.partner", 2),
        ("seats", 123456),
        ("opponents.where(it.seat > 2)", 46),
        ("top(me.pile).controller.others | top(me.pile).controller.left", 0),
    ],
)
def test_who_sits_where(tiny, players, seats):
    assert tiny(f"note({players})", players=6, teams=2, verbs=NOTE).answer == seats


@pytest.mark.parametrize(
    ("players", "seats"),
    [
        ("me.left", 3),
        ("me.next", 4),
        ("players", 1345),
        ("opponents", 345),
        ("seats.where(it.out)", 2),
        (f"{SEAT(2)}.right", 1),
        ("players.where(it.hand)", 1345),
    ],
)
def test_those_who_are_out_are_passed_over_and_those_who_sit_out_have_no_turn(tiny, players, seats):
    effect = f"me.left.fallen = True\n{SEAT(3)}.resting = True\ncheck()\nnote({players})"
    assert tiny(effect, players=5, verbs=NOTE, **FALLEN).answer == seats


def test_reversing_play_changes_the_order_but_not_the_neighbours(tiny):
    effect = "reverse_turns()\nnote(me.left), note(me.next), note(players)"
    assert tiny(effect, players=4, verbs=NOTE).answer == 24_1432


@pytest.mark.parametrize("count", range(1, 7))
def test_zones_of_several_players(tiny, count):
    effect = "game.answer = 1000 * len(hand) + sum(opponents.hand, it.size) + player_count"
    assert tiny(effect, players=count).answer == 4000 * count + 18 * (count - 1) + count


def test_a_bare_zone_keeps_the_cards_of_those_who_are_out(tiny):
    effect = (
        "me.left.fallen = True\ncheck()\ngame.answer = 100 * len(hand.where(it.size)) + len(players.hand)"
    )
    assert tiny(effect, players=3, **FALLEN).answer == 1208


@pytest.mark.parametrize(("count", "seats"), [(2, 21), (3, 32), (1, 11)])
def test_a_defined_foe_gives_way_to_the_other_of_two(tiny, count, seats):
    foe = {"foe": "me if player_count == 2 else me.right"}
    assert tiny("note(foe), note(foe.foe)", players=count, verbs=NOTE, define=foe).answer == seats


@pytest.mark.parametrize(
    ("effect", "sections", "cause"),
    [
        (
            "move(foe.hand, me.pile)",
            {},
            "rules.yaml:2: `foe` is the other of two players, and this game has 3",
        ),
        ("say('{me} nods to {foe}')", {}, "rules.yaml:2: `foe` is the other of two"),
        ("move(me.left.foe.hand, me.pile)", {}, "rules.yaml:2: `foe` is the other of two"),
        ("pass", {"define": {"foe": "opponents"}, "payoff": "foe.seat"}, "must be defined as one player"),
        ("game.answer = len(choose(players).others)", {}, "give the player a name"),
        ("game.answer = opponents.seat", {}, "several values"),
        ("pass_round(me.hand)", {}, "bare name of a pile"),
        ("pass_round(yard)", {}, "bare name of a pile"),
        ("pass", {"teams": 2, "payoff": "winner == me"}, "use `me in winners`"),
        ("pass", {"sits_out": "me.next == active"}, "use `.left` or `.right`"),
        (
            "pass",
            {"sits_out": "top(me.pile).size", "zones": {"pile": {"visible": "owner"}}},
            "can't read a secret",
        ),
        ("pass", {"teams": 1, "endings": {"dusk": {"when": "turn", "score": 1}}}, "a `goal:` to reach"),
    ],
)
def test_mistakes(tiny, effect, sections, cause):
    with pytest.raises(InputError) as caught:
        tiny(effect, players=3, **sections)
    assert cause in str(caught.value)


def test_a_rulesets_own_names_come_before_those_of_the_table(tiny):
    sections = {
        "params": {"player_count": 7},
        "enums": {"prize": ["winners", "left"]},
        "zones": {"team": {"start": ["Wren"]}, "seats": {"shared": True, "start": ["3 Wren"]}},
        "player_state": {"place": 4, "out": 5},
        "define": {"opponents": 6},
        "verbs": {"skip_turn(teammates)": "game.answer = game.answer * 10 + teammates"},
        "game_state": {"best": "winners"},
    }
    digits = "player_count, len(me.team), len(seats), me.place, me.out, opponents, game.best == winners"
    assert tiny(f"for n in [{digits}]: skip_turn(n)", **sections).answer == 7134561


def test_each_goes_round_from_whoever_has_the_step(tiny):
    turn = [
        {"step": "a", "by": "me.right", "when": "turn == 1", "each": "note(me)"},
        {"step": "b", "by": "none", "do": "note(active)"},
        {"step": "night"},
    ]
    assert tiny("", turn=turn, players=4, verbs=NOTE).answer == 4123


def test_alternating_goes_on_until_all_pass_in_a_row(tiny):
    picks = iter([0, 0, 1, 0, 0, 0])
    turn = [
        {"step": "rest", "do": f"{SEAT(3)}.resting = True"},
        {"step": "bid", "by": "me.left", "offer": ["bid"], "alternate": True},
    ]
    game = tiny("", lambda _: next(picks), turn=turn, players=4, actions={"bid": {}}, **FALLEN)
    assert game.deciders == [2, 4, 1, 2, 4, 1]


@pytest.mark.parametrize(
    ("first", "asked"), [("active", [1, 2, 3, 1, 2, 3, 4]), ("opponent", [2, 3, 4, 1, 2, 3])]
)
def test_priority_goes_round_the_table(tiny, first, asked):
    picks = iter([*[0] * asked.index(3), 1, *[0] * 4])
    responses = {"offer": ["wait"], "first": first, "resolve": "all"}
    actions = {"wait": {"do": "with stack:\n    game.answer += 1"}}
    game = tiny(
        "with stack:\n    pass", lambda _: next(picks), players=4, responses=responses, actions=actions
    )
    assert (game.deciders, game.answer) == (asked, 1)


def test_triggers_are_entered_round_the_table(either):
    rules = {"herald": "on any dawn: note(me)"}
    turn = [{"step": "day", "when": "turn == 2", "do": "trigger(dawn)"}, {"step": "night"}]
    sections = {"events": ["dawn()"], "endings": {"dusk": {"when": "turn > 2"}}}
    game = either("", turn=turn, players=4, rules=rules, verbs=NOTE, **sections)
    assert game.answer == (1432 if game.program.at("HAS_RESPONSES") else 2341)


def test_sealed_choices_are_all_made_before_any_is_done(tiny):
    effect = "with together:\n    card = choose(me.hand)\n    move(card, me.left.hand)\n    note(me)"
    sizes = []
    game = tiny(effect, lambda count: sizes.append(count) or 0, players=5, verbs=NOTE)
    assert (game.deciders, sizes, game.answer) == ([1, 2, 3, 4, 5], [4] * 5, 12345)


def test_a_player_who_is_out_is_asked_nothing_and_their_abilities_stop(tiny):
    cards = {"Owl": {"size": 0, "effect": "while: boost(hand, size=1); on any dawn: game.answer += 100"}}
    effect = "them = me.left\nthem.fallen = True\ncheck()\ntrigger(dawn)\n"
    effect += "game.answer += first(me.hand).size + 10 * may(by=them)"
    zones = {"yard": {"start": ["Owl"]}}
    game = tiny(effect, players=3, cards=cards, zones=zones, events=["dawn()"], **FALLEN)
    assert (game.answer, game.deciders) == (203, [])


@pytest.mark.parametrize(("steps", "sizes"), [(1, 4123), (-1, 2341), (2, 3412), (4, 1234)])
def test_packs_are_passed_all_at_once(tiny, steps, sizes):
    effect = "for p in seats: move(top(p.hand, p.seat), p.pile)\n"
    effect += f"pass_round(pile, {steps})\nfor p in seats: game.answer = 10 * game.answer + len(p.pile)"
    assert tiny(effect, players=4).answer == sizes
