"""Triggers inside triggers and inside replacements, and the choice of their order."""

import textwrap

import pytest

from tcgkit.engine import Game

NOTES = {
    "events": ["dawn(player)", "call(player)"],
    "verbs": {"sing(n)": "game.answer = 10 * game.answer + n"},
}


@pytest.mark.parametrize(
    ("first", "song"),
    [("sing(1); trigger(call, me); sing(4)", 12345), ("sing(1); trigger(call, me)", 1235)],
)
def test_without_a_stack_a_trigger_resolves_inside_another(tiny, first, song):
    rules = {
        "a": f"on dawn: {first}",
        "b": "on dawn: sing(5)",
        "c": "on call: sing(2)",
        "d": "on call: sing(3)",
    }
    assert tiny("trigger(dawn, me)", rules=rules, **NOTES).answer == song


def test_a_chain_of_final_triggers_has_no_depth(tiny):
    rules = {"echo": "on call if game.answer < 3000: game.answer += 1; relay(me)"}
    game = tiny(
        "relay(me)", rules=rules, events=["call(player)"], verbs={"relay(player)": "trigger(call, player)"}
    )
    assert game.answer == 3000


@pytest.mark.parametrize(("choose_order", "song"), [([], 12), (["triggers"], 21), (["replacements"], 12)])
def test_a_player_orders_their_triggers_only_where_the_ruleset_says(tiny, choose_order, song):
    rules = {"a": "on dawn: sing(1)", "b": "on dawn: sing(2)"}
    assert tiny("trigger(dawn, me)", rules=rules, choose_order=choose_order, **NOTES).answer == song


def test_each_player_orders_only_their_own_triggers(tiny):
    rules = {
        "a": "on any dawn: sing(1 if me == active else 3)",
        "b": "on any dawn: sing(2 if me == active else 4)",
    }
    assert tiny("trigger(dawn, me)", rules=rules, choose_order=["triggers"], **NOTES).answer == 2143


@pytest.mark.parametrize(("choose_order", "note"), [([], (3 + 1) * 2), (["replacements"], 3 * 2 + 1)])
def test_a_player_orders_their_replacements_only_where_the_ruleset_says(tiny, choose_order, note):
    rules = {
        "a": "instead of sing if me == active: sing(n + 1)",
        "b": "instead of sing if me == active: sing(n * 2)",
    }
    assert tiny("sing(3)", rules=rules, choose_order=choose_order, **NOTES).answer == note


def test_a_replacement_applies_to_what_a_trigger_does_inside_it(either):
    rules = {
        "hush": "instead of sing if me == active: sing(1); trigger(call, me); resolve()",
        "reply": "on call once: sing(7)",
    }
    assert either("sing(7)", rules=rules, **NOTES).answer == 11


def test_a_choice_can_wait_200_triggers_deep(tmp_path):
    rules = """
    format: 1
    card_types: {bird: {}}
    game_state: {depth: 0, echoes: 0}
    events: [call(player)]
    verbs: {shout(): "game.depth += 1; trigger(call, me); game.echoes += 1"}
    rules: {echo: "on call: shout() if game.depth < 200 or may() else none"}
    turn: [{step: day, do: shout()}]
    endings: {dusk: {when: game.echoes > 0}}
    """
    (tmp_path / "rules.yaml").write_text(textwrap.dedent(rules))
    state = Game(tmp_path).start()
    assert state.view().shared.values == {"depth": 200, "echoes": 0}
    state.apply(0)
    assert state.result().ending == "dusk" and state.view(0).shared.values["echoes"] == 200
