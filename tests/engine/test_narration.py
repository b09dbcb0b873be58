"""A game in a player's words."""

import random

import pytest

from tcgkit.engine import Game
from tcgkit.engine.narration import label, narrate, question
from tcgkit.engine.word_checks import word_problems
from tcgkit.ruleset import bundled, fingerprint, overlay

RULES = """
format: 1
players: {default: 3, range: [1, 6]}
zones:
  deck: {visible: nobody, start: [3 Imp]}
  hand: {visible: owner, start: [Elf]}
  field: {grid: [1, 2]}
  discard: {}
  limbo: {quiet: true}
card_types: {unit: {active_in: field}}
cards: {Imp: {}, Elf: {}}
player_state: {life: 5, plan: {start: 0, min: 0, max: 3, visible: owner}}
verbs: {bury(card): "move(card, limbo); move(card, me.discard)"}
setup: [{step: deal, each: "shuffle(me.deck); move(top(me.deck, 2), me.hand)"}]
turn: [{step: main, offer: [summon, attack, draw, give, scheme, keep, 숨기]}]
actions:
  summon:
    choose: {card: distinct(me.hand), place: me.field.slots.where(not it.card)}
    do: move(card, place)
  attack:
    choose: {attacker: me.field, victim: opponents}
    do: victim.life -= 1; victim.life -= 1; move(attacker, me.discard)
  draw: {when: me.deck, do: "move(top(me.deck), me.hand)"}
  give: {choose: {card: distinct(me.hand)}, do: "move(card, me.left.hand)"}
  scheme: {choose: {plan: "range(1, 4)"}, do: me.plan = plan}
  keep: {choose: {card: distinct(me.hand)}, do: "move(first(me.hand), me.discard)"}
  숨기: {choose: {card: distinct(me.hand)}, do: "bury(card)"}
endings: {time: {when: turn > 6}}
"""
NAMES = ("Ann", "Bo", "Cy")


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("words")
    (folder / "rules.yaml").write_text(RULES, encoding="utf-8")
    return Game(folder)


def play(game, *labels):
    state = game.start(log=True)
    del state.events[:-1]
    for each in labels:
        state.apply([label(state, option) for option in state.options()].index(each))
    return state


def told(state, seat, start=1):
    return [each.text for each in narrate(state.events[start:], seat, NAMES)]


def test_a_deal_is_told_as_each_seat_saw_it(game):
    assert told(game.start(log=True), 1, 0) == [
        "deal",
        *("Ann shuffles their deck", "Ann draws 2 cards"),
        *("Bo shuffles their deck", "Bo draws Imp ×2"),
        *("Cy shuffles their deck", "Cy draws 2 cards"),
        *("Turn 1, Ann", "main"),
    ]


def test_an_action_is_one_sentence_with_its_parts_and_its_cards_move(game):
    state = play(game, "Summon Elf", "row 1 column 2", "Attack with Elf", "third", "Draw")
    said = ["Ann summons Elf at row 1 column 2", "Ann attacks Cy with Elf", "Cy: life is now 4, then 3"]
    assert told(state, 1) == [*said, "Elf goes to Ann's discard", "Ann draws a card"]
    assert told(state, 0)[-1] == told(state, None)[-1] == "Ann draws Imp"


def test_a_log_in_pieces_says_the_same(game):
    labels = "Summon Elf", "row 1 column 2", "Attack with Elf", "third"
    pieces = [told(play(game, *labels[: n + 1]), 2, len(play(game, *labels[:n]).events)) for n in range(4)]
    assert [line for piece in pieces for line in piece] == told(play(game, *labels), 2)


def test_only_those_who_see_a_secret_are_told_it(game):
    state = play(game, "Give Elf", "Scheme: 2")
    assert told(state, 0) == [
        "Ann gives Elf",
        "Ann passes Elf to Bo",
        "Ann chooses scheme: 2",
        "Ann: plan is now 2",
    ]
    assert told(state, 1) == ["Ann gives a card", "Ann passes Elf to Bo", "Ann chooses scheme: a secret"]
    assert told(state, 2) == ["Ann gives a card", "Ann passes a card to Bo", "Ann chooses scheme: a secret"]


def test_a_pick_is_named_to_just_those_who_see_the_card(game):
    teams = Game(overlay(game.ruleset, {"teams": 2, "zones": {"hand": {"visible": "team"}}}))
    state = play(teams, "Keep Imp")
    assert [told(state, seat)[0] for seat in range(3)] == [
        "Ann keeps Imp",
        "Ann keeps a card",
        "Ann keeps Imp",
    ]
    assert [state.events[1].told_to(seat) for seat in (1, 2)] == [
        "first > keep a hidden card (first's hand)",
        "first > keep Imp (first's hand)",
    ]


def test_a_move_that_only_happens_to_be_of_the_picked_card_does_not_say_so(game):
    for card in ("Elf", "Imp"):
        assert told(play(game, f"Keep {card}"), 1) == ["Ann keeps a card", "Ann discards Elf"]


def test_a_name_that_is_no_known_verb_is_left_alone(game):
    assert told(play(game, "숨기: Elf"), 1) == ["Ann chooses 숨기: Elf", "Elf goes to Ann's discard"]


def test_what_a_seat_is_told_follows_from_its_exact_record(game):
    """The exact record is held to an oracle, so words that depend on nothing else tell no secret."""
    by_record = {}
    for seed in range(400):
        state, chance = game.start(seed, log=True), random.Random(seed)
        for _ in range(3):
            state.apply(chance.randrange(state.option_count))
        record = tuple(filter(None, (each.told_to(2) for each in state.events)))
        assert by_record.setdefault(record, told(state, 2)) == told(state, 2)
    assert len(by_record) < 300


def test_questions_and_labels(game):
    state = play(game, "Summon Imp", "row 1 column 1", "Summon Imp")
    assert question(state) == "Main: what will you do?"
    labels = [label(state, each) for each in state.options()]
    assert labels[:3] == ["Pass", "Attack with Imp (row 1 column 1)", "Attack with Imp (row 1 column 2)"]
    state.apply(1)
    assert question(state) == "Attack with Imp: choose a player (victim)"
    assert [label(state, each, NAMES) for each in state.options()] == ["Bo", "Cy"]


def test_a_ruleset_has_its_own_words_and_plays_the_same(game):
    words = {
        "actions": {"attack": "{attacker} bites {victim}, says {player}"},
        "moves": {"field to discard": "{player} buries {card} in {to}", "to hand": "none"},
        "values": {"life": "{player} is down to {value}", "life = 4": "none"},
        "labels": {"attack": "Bite with {attacker}", "pass in main": "Rest"},
        "questions": {"victim": "Whom does {attacker} bite?"},
    }
    rules = overlay(game.ruleset, {"words": words})
    worded = Game(rules)
    assert fingerprint(rules) == fingerprint(game.ruleset) and worded.program.source == game.program.source
    assert not list(word_problems(rules, worded.catalog))
    start = "Summon Elf", "row 1 column 1", "Bite with Elf"
    assert question(play(worded, *start)) == "Whom does Elf bite?"
    assert told(play(worded, *start, "second", "Draw", "Rest"), 2)[1:5] == [
        "Elf bites Bo, says Ann",
        "Bo is down to 3",
        "Ann buries Elf in their discard",
        "Ann draws",
    ]


def test_words_for_what_is_not_there_are_warned_of(game):
    words = {"actions": {"atack": "x", "attack": "{victm}"}, "moves": {"hand to feild": "x"}}
    causes = [x.cause for x in word_problems(overlay(game.ruleset, {"words": words}), game.catalog)]
    assert [cause.rpartition("mean ")[2] for cause in causes] == [
        "'attack'?",
        "'victim'?",
        "'hand to field'?",
    ]


@pytest.mark.parametrize("count", [1, 6])
def test_every_seat_has_its_name(game, count):
    state = Game(game.ruleset.tweak(players=count)).start(log=True)
    lines = [each.text for each in narrate(state.events, 0) if "shuffles" in each.text]
    assert len(lines) == count and lines[-1].startswith("sixth " if count == 6 else "first ")


@pytest.mark.parametrize("name", bundled())
def test_a_bundled_game_is_worded_throughout(name):
    game, chance = Game(name), random.Random(0)
    assert not list(word_problems(game.ruleset, game.catalog))
    state, texts = game.start(log=True), []
    while not state.over:
        texts += [question(state), *(label(state, each) for each in state.options()[:3])]
        state.apply(chance.randrange(state.option_count))
    texts += [each.text for seat in (0, None) for each in narrate(state.events, seat)]
    assert [x for x in texts if not x or not x.isprintable() or "{" in x or "goes from" in x] == []
