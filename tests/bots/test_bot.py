"""Making, restricting and saving bots, and bots written in Python."""

import hashlib
import math
from collections import Counter
from pathlib import Path

import pytest

from tcgkit.bots import bot_from_bytes, make_bot
from tcgkit.engine import Game, View
from tcgkit.ruleset.problems import InputError
from tcgkit.runner import simulate

SKIRMISH = """
format: 1
enums: {side: [left, right]}
card_types: {unit: {}, spell: {}}
keywords: {flying: Hard to reach.}
cards:
  Hawk: {type: unit, effect: Flying}
  Wolf: {type: unit}
  Spark: {type: spell}
zones:
  hand: {visible: owner, start: [2 Hawk, 2 Wolf, 2 Spark]}
  table: {}
actions:
  play: {choose: {card: me.hand, flank: side}, do: "move(card, table)"}
  trade_in: {plays: false, choose: {card: me.hand}, do: "move(card, table)"}
turn: [{step: main, offer: [play, trade_in], at_most: 1, must: true}]
endings: {done: {when: not hand}}
"""


@pytest.fixture(scope="module")
def skirmish(tmp_path_factory):
    folder = tmp_path_factory.mktemp("skirmish")
    (folder / "rules.yaml").write_text(SKIRMISH)
    return Game(folder)


@pytest.fixture(scope="module")
def leduc():
    return Game("leduc")


def taken(bot, games=40):
    """How often the bot takes each (action, value) in self-play."""
    seen = Counter()
    for deal in range(games):
        state, step = bot.game.start(0, deal), 0
        while not state.over:
            option, step = state.option(bot.choose(state, 100 * deal + step)), step + 1
            seen[option.action, option.value] += 1
            state.apply(option)
    return seen


def last(view, options):
    return options[-1]


def test_random_is_uniform(skirmish):
    state, bot = skirmish.start(), make_bot(skirmish, "random")
    counts = Counter(bot.choose(state, seed) for seed in range(200 * state.option_count))
    assert len(counts) == state.option_count and all(150 < count < 250 for count in counts.values())
    assert math.isnan(bot.win_probability(state, 0))


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("lerned", "learned"),
        ("search:0", "from 1 to"),
        ("search:x", "from 1 to"),
        ("random:3", "only search"),
    ],
)
def test_a_bad_name_is_explained(leduc, spec, cause):
    with pytest.raises(InputError, match=cause):
        make_bot(leduc, spec)


@pytest.mark.parametrize("effort", [0, -1, math.nan, math.inf])
def test_a_bad_effort_is_refused(leduc, effort):
    with pytest.raises(InputError, match="effort is a number"):
        make_bot(leduc, "learned", effort=effort)


@pytest.mark.parametrize(
    ("name", "never", "still"),
    [
        ("Wolf", ("play", "Wolf"), ("trade_in", "Wolf")),
        ("Flying", ("play", "Hawk"), ("play", "Wolf")),
        ("spell", ("play", "Spark"), ("play", "Hawk")),
        ("trade in", ("trade_in", "Wolf"), ("play", "Wolf")),
        ("left", ("flank", "left"), ("flank", "right")),
    ],
)
def test_a_ban_removes_that_and_no_more(skirmish, name, never, still):
    free = make_bot(skirmish, "random")
    assert taken(free, 10)[never]
    seen = taken(free.without(name), 10)
    assert not seen[never] and seen[still]


@pytest.mark.parametrize("spec", ["learned", "search:8", last])
def test_any_bot_can_be_restricted(leduc, spec):
    bot = make_bot(leduc, spec)
    assert taken(bot)["bet", None] and not taken(bot.without("bet"))["bet", None]
    assert bot.without("bet").name == f"{bot.name} without bet"


def test_a_bot_with_everything_banned_still_moves(leduc):
    assert len(taken(make_bot(leduc, "random").without("bet", "call", "fold"))) == 3


def test_an_unknown_ban_names_the_nearest(leduc):
    with pytest.raises(InputError, match="fold"):
        make_bot(leduc, "random").without("folds")


def test_a_python_bot_gets_its_view_and_options(leduc):
    seen = []
    bot = make_bot(leduc, lambda view, options: seen.append((view, options)) or 1)
    state = leduc.start(4)
    assert bot.choose(state) == 1
    [(view, options)] = seen
    assert isinstance(view, View) and (view, options) == (state.view(), state.options())
    assert view.players[0].zones["hand"][0].name and view.players[1].zones["hand"][0].name is None


@pytest.mark.parametrize("answer", [None, 99, -1, "call"])
def test_a_python_bots_bad_answer_is_explained(leduc, answer):
    with pytest.raises(InputError, match="one of its options"):
        make_bot(leduc, lambda view, options: answer).choose(leduc.start())


def test_a_python_bots_own_error_reaches_its_author(leduc):
    with pytest.raises(ZeroDivisionError):
        make_bot(leduc, lambda view, options: 1 // 0).choose(leduc.start())
    with pytest.raises(InputError, match="can't be saved"):
        make_bot(leduc, last).to_bytes()


@pytest.mark.parametrize("spec", ["random", "learned", "search:8"])
def test_a_saved_bot_plays_the_same(leduc, spec):
    bot = make_bot(leduc, spec).without("fold")
    again = bot_from_bytes(leduc, bot.to_bytes())
    assert (again.name, again.digest, taken(again, 15)) == (bot.name, bot.digest, taken(bot, 15))


def test_a_bot_keeps_what_it_learned_under_other_numbers(leduc):
    bot, other = make_bot(leduc, "learned"), Game(leduc.ruleset.tweak(most_raises=3))
    moved = make_bot(other, bot)
    assert moved.win_probability(other.start(2), 0) == bot.win_probability(leduc.start(2), 0)


FORMAT_1 = (Path(__file__).parents[1] / "format-1" / "learned.bot").read_bytes()


def resealed(data, old, new):
    content = data[:-32].replace(old, new, 1)
    return content + hashlib.sha256(content).digest()


def test_a_bot_stored_in_format_1_still_knows_how_to_play(leduc):
    """Between random players, the mean payoff over both seats is 0, give or take 0.07 in this many games."""
    bot = bot_from_bytes(leduc, FORMAT_1)
    games = simulate(leduc.ruleset, 4000, bots=(bot, "random"), progress=False).games
    assert games["first_payoff"].where(games["a_seat"] == 0, games["second_payoff"]).mean() > 0.3


def test_bad_bytes_are_refused(leduc):
    data = make_bot(leduc, "search:8").to_bytes()
    for bad, cause in (
        (b"\x80\x04pickle", "not a saved bot"),
        (data[:-40], "damaged"),
        (resealed(data, b"bot 2", b"bot 99"), "format 99"),
        (resealed(data, b'"iterations": 8', b'"iterations": -8'), "damaged"),
        (resealed(data, b"}}\n", b"}}\n" + b"\xff" * 192), "damaged"),
        (resealed(data, b'"sharpness": ', b'"sharpness": -'), "damaged"),
        (resealed(FORMAT_1, b"}}\n", b"}}\n" + b"\xff" * 4 + bytes(64)), "damaged"),
    ):
        with pytest.raises(InputError, match=cause):
            bot_from_bytes(leduc, bad)


def test_a_finished_game_has_a_certain_result(leduc):
    bot, state = make_bot(leduc, "learned"), leduc.start()
    for action in ("bet", "fold"):
        state.apply(next(option for option in state.options() if option.action == action))
    assert (bot.win_probability(state, 0), bot.win_probability(state, 1)) == (1, 0)
    with pytest.raises(ValueError, match="over"):
        bot.choose(state)


def test_a_bot_without_a_policy_gives_each_option_the_same_chance():
    game = Game("goofspiel")
    _, chances, _ = make_bot(game, "random").pondering()(game.start(), 0)
    assert chances == [1 / 13] * 13
