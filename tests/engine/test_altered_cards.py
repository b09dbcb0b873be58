"""What players, redraws and reports make of cards that are copied or transformed."""

import json

import pytest

import tcgkit
from tcgkit.engine.bounds import bounds_problem

RULES = {
    "format": 1,
    "zones": {"hand": {"visible": "owner", "start": ["Egg"]}, "field": {"start": ["Mime"]}},
    "card_types": {"unit": {"stats": ["power"], "active_in": "field"}},
    "cards": {name: {"power": power} for power, name in enumerate(["Egg", "Mime", "Gull", "Roc"])},
    "setup": [{"step": "hatch", "each": "transform(me.hand, random(pool.where(it.power > 1)))"}],
    "turn": [{"step": "main", "offer": ["ape", "play"], "at_most": 1}],
    "actions": {
        "ape": {"do": "copy(me.field, top(foe.hand), turns=2); multiply(me.field, power=5, delay=1)"},
        "play": {"choose": {"card": "me.hand"}, "do": "move(card, me.field)"},
    },
    "endings": {"time": {"when": "turn > 4", "score": "sum(me.field, it.power)"}},
}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("altered")
    (folder / "rules.yaml").write_text(json.dumps(RULES))
    return tcgkit.Game(folder)


def names(state, viewer, seat, zone):
    return [card.name for card in state.view(viewer).players[seat].zones[zone]]


def test_a_hidden_transformation_is_neither_shown_nor_told_and_is_drawn_again(game):
    states = [game.start(seed, log=True) for seed in range(16)]
    alike = [state for state in states if names(state, 0, 0, "hand") == ["Gull"]]
    assert {names(state, 1, 1, "hand")[0] for state in alike} == {"Gull", "Roc"}
    assert len({repr((state.view(0), [event.told_to(0) for event in state.events])) for state in alike}) == 1
    assert {names(alike[0].resample(seed), 1, 1, "hand")[0] for seed in range(16)} == {"Gull", "Roc"}


def test_a_copy_shows_its_model_and_goes_by_its_name(game):
    state = game.start(0, log=True)
    (model,) = names(state, 1, 1, "hand")
    state.apply(next(option for option in state.options() if option.action == "ape"))
    assert names(state, 0, 1, "hand") == names(state, 1, 0, "field") == [model]
    assert {
        f"first's Mime becomes a copy of {model} for 2 turns",
        f"first's {model} has power multiplied by 5 for a turn, after a delay",
    } <= {event.told_to(1) for event in state.events}
    assert names(state.resample(1), 1, 0, "field") == [model]


def test_machine_code_agrees_with_the_reference(game):
    assert bounds_problem(game) is None


def test_reports_count_a_card_as_it_was_dealt(game):
    run = tcgkit.simulate(game.ruleset, 4, bots="random", detail=True, workers=1)
    assert set(run.cards.card) == {"Egg", "Mime"}
