"""The facts that the compiler publishes for each rule."""

import pytest

from tcgkit.compiler import Rule, Trait

MAIN = Rule("step", "main")
ZONES = {
    "deck": {"visible": "nobody", "start": ["4 Ant"]},
    "hand": {"visible": "owner", "start": ["2 Bear"]},
    "field": {"start": ["Ant"]},
}


def test_a_rule_takes_on_the_facts_of_the_verbs_that_it_uses(play):
    rules = play(
        'draw(extra); game.answer = top(me.field).cost; create("Bear", me.field)',
        zones=ZONES,
        params={"extra": 1, "most": 3, "answer_to_all": 4},
        events=["drew(player)"],
        verbs={"draw(n)": "move(top(me.deck, min(n, most)), me.hand); trigger(drew, me)"},
    ).program.rules
    step, verb = rules[MAIN], rules[Rule("verb", "draw")]
    assert (set(step.settings), step.own_settings) == ({"extra", "most"}, ("extra",))
    assert step.routines == (Rule("verb", "draw"),)
    assert set(step.zones_written) == {"deck", "hand", "field"}
    assert set(verb.zones_written) == set(verb.zones_read) == {"deck", "hand"}
    assert ([x.name for x in step.read], [x.name for x in step.written]) == (["cost"], ["answer"])
    assert (step.events, step.cards, verb.cards) == (("drew",), ("Bear",), ())
    assert Trait.CREATES in step.traits - verb.traits


def test_comments_and_quoted_words_are_no_facts(play):
    facts = play('say("pool Bear extra")  # with together: create("Ant", pool)', params={"extra": 1})
    facts = facts.program.rules[MAIN]
    assert not (facts.uses_pool or facts.simultaneous or facts.cards or facts.settings)


def test_only_the_rule_with_the_block_is_simultaneous(play):
    verbs = {"bid": "with together:\n  game.answer += 1"}
    rules = play("bid()", verbs=verbs).program.rules
    assert rules[Rule("verb", "bid")].simultaneous and not rules[MAIN].simultaneous


def test_cards_that_share_code_keep_their_own_facts(play):
    cards = {
        name: {"type": "unit", "cost": 1, "effect": f'on dawn in hand: create("{other}", me.hand)'}
        for name, other in (("Ant", "Bear"), ("Bear", "Ant"))
    }
    program = play("pass", cards=cards, events=["dawn(player)"]).program
    assert len({each.script for each in program.catalog.abilities.values()}) == 1
    assert [program.rules[Rule("card", name)].cards for name in cards] == [("Bear",), ("Ant",)]


@pytest.mark.parametrize(
    ("effect", "hidden"),
    [
        ("game.answer = len(foe.hand) + top(me.field).cost + top(me.deck).row", set()),
        ("game.answer = top(me.deck).cost", {("deck", "MINE", "cost")}),
        ("game.answer = len(foe.hand.where(it.type == unit))", {("hand", "THEIRS", "type")}),
        ("for c in me.field | deck:\n  game.answer += c.cost", {("deck", "ANYONES", "cost")}),
        ("c = top(foe.hand)\ncreate(c, me.field)", {("hand", "THEIRS", "name")}),
        ("c = top(me.field)\nif turn:\n  c = top(me.deck)\ngame.answer = c.cost", {("", "ANYONES", "cost")}),
    ],
)
def test_reads_of_hidden_cards(play, effect, hidden):
    reads = play(effect, zones=ZONES).program.rules[MAIN].hidden_reads
    assert {(x.pile.zone, x.pile.whose.name, x.attribute) for x in reads} == hidden


@pytest.mark.parametrize(
    ("effect", "trait", "expected"),
    [
        ("game.answer = max(turn, 2) if turn else -turn", Trait.MAY_OVERFLOW, False),
        ("game.answer = max(turn + 1, 2)", Trait.MAY_OVERFLOW, True),
        ("game.answer = 0 or -(turn - 1)", Trait.MAY_OVERFLOW, True),
        ("game.answer = len(range(-turn, turn))", Trait.MAY_OVERFLOW, True),
        ("game.answer = len(me.hand.where(it.cost))", Trait.ALLOCATES, False),
        ("cards = me.hand.where(it.cost)", Trait.ALLOCATES, True),
    ],
)
def test_overflow_and_allocation(play, effect, trait, expected):
    assert (trait in play(effect).program.rules[MAIN].traits) == expected
