"""Cards that have left play or the game, as abilities see them."""

import pytest

OWL = "owl = create('Owl', slot(me.yard, 2, 1)); boost(owl, size=30); owl.fed = 5\n"


def sections(effect, **cards):
    cards |= {"Owl": {"size": 2, "effect": effect}}
    verbs = {"weigh(card)": "game.answer = heft(card)"}
    state = {"fed": 0, "mute": False}
    return {"events": ["fall(card)"], "card_state": state, "cards": cards, "verbs": verbs} | {
        "define": {"heft(card)": "card.size"}
    }


@pytest.mark.parametrize(
    "leaving",
    [
        "move(owl, pile); trigger(fall, owl)",
        "trigger(fall, owl); move(owl, pile)",
        "trigger(fall, owl); move(owl, pile); move(owl, hand)",
        "remove(owl); trigger(fall, owl); create('Wren', me.yard)",
    ],
)
def test_a_trigger_reads_its_card_as_it_last_was(either, leaving):
    effect = "on fall if self.size > 9: game.answer = 100 * heft(self) + 10 * self.fed + self.row"
    assert either(OWL + leaving, **sections(effect)).answer == 3252


@pytest.mark.parametrize(
    ("effect", "size"),
    [
        ("weigh(card)", 32),
        ("game.answer = sum(me.pile, heft(it))", 2),
        ("weigh(top(me.pile))", 2),
        ("game.answer = self.name.size", 2),
        ("move(self, yard); game.answer = self.size", 2),
        ("self.fed = 1; game.answer = self.fed", 1),
    ],
)
def test_a_card_that_is_found_where_it_lies_or_comes_back_is_as_it_stands(either, effect, size):
    game = either(OWL + "move(owl, pile); trigger(fall, owl)", **sections(f"on fall: {effect}"))
    assert game.answer == size


def test_other_rules_read_a_card_as_it_stands(tiny):
    assert tiny(OWL + "move(owl, pile); weigh(owl)", **sections("on fall: weigh(self)")).answer == 2


def test_last_values_are_forgotten_with_the_next_action(either):
    actions = {"mourn": {"when": "not game.answer", "do": "trigger(fall, top(me.pile))"}}
    game = either(
        OWL + "move(owl, pile)", offer=["mourn"], actions=actions, **sections("on fall: weigh(self)")
    )
    assert game.answer == 2


@pytest.mark.parametrize("birds", ["'Hen', 'Owl'", "'Owl', 'Hen'"])
def test_cards_that_leave_together_keep_each_others_boosts(either, birds):
    effect = "".join(f"create({each}, me.yard); " for each in birds.split(", "))
    effect += "birds = me.yard.where(True); move(birds, pile)\nfor bird in birds:\n  trigger(fall, bird)"
    hen = {"size": 1, "effect": "while: boost(me.yard, size=5)"}
    assert either(effect, **sections("on fall: weigh(self)", Hen=hen)).answer == 7


def test_a_card_that_was_void_as_it_left_stays_silent(either):
    effect = OWL + "owl.mute = True; move(owl, pile); trigger(fall, owl)"
    assert either(effect, void="self.mute", **sections("on fall: game.answer = 1")).answer == 0


def test_an_ability_that_turns_void_while_it_waits_does_nothing(either):
    effect = OWL + "trigger(fall, owl)"
    text = "on fall: game.answer += 1; self.mute = True\non fall: game.answer += 1; self.mute = True"
    assert either(effect, void="self.mute", **sections(text)).answer == 1


def test_a_name_for_a_removed_card_never_means_a_new_one(tiny):
    effect = "old = top(me.hand); remove(old); create('Wren', me.yard); move(old, pile)"
    assert tiny(f"{effect}; game.answer = 10 * old.size + len(me.yard)").answer == 91


def test_state_that_holds_a_removed_card_never_means_a_new_one(tiny):
    actions = {
        "hatch": {"when": "not game.answer", "do": "create('Wren', me.yard); game.answer = game.pet.size"}
    }
    effect, state = "game.pet = top(me.hand); remove(game.pet)", {"pet": {"type": "card"}}
    assert tiny(effect, offer=["hatch"], actions=actions, game_state=state).answer == 9


def test_removed_cards_make_room_from_one_action_to_the_next(tiny):
    actions = {
        "hatch": {"when": "game.answer < 200", "do": "remove(create('Wren', me.pile)); game.answer += 1"}
    }
    assert tiny("pass", offer=["hatch"], actions=actions, limits={"tokens": 1}).answer == 200
