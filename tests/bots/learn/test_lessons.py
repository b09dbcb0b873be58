"""What a lesson can ask for, in a game whose best plan pays only after three steps that look like waste."""

from pathlib import Path

import pytest
from attrs import evolve

from tcgkit.bots import Bot
from tcgkit.bots.learn import training
from tcgkit.bots.learn.lessons import Lesson, learn
from tcgkit.bots.learn.recipes import recipe_for
from tcgkit.bots.learn.survey import survey
from tcgkit.engine import Game

GAMES = 40


@pytest.fixture(autouse=True)
def default_effort(monkeypatch):
    monkeypatch.delenv("TCGKIT_EFFORT")


@pytest.fixture(scope="module")
def siege():
    return Game(Path(__file__).parents[1] / "siege")


def share_of(bot, action):
    """Of all the decisions in self-play. Building and firing at every chance makes these 3/4 and 1/4."""
    taken = []
    for deal in range(GAMES):
        state = bot.game.start(0, deal)
        while not state.over:
            option = state.option(bot.choose(state, deal))
            taken.append(option.action)
            state.apply(option)
    return taken.count(action) / len(taken)


def without_whims(lesson):
    recipe = evolve(recipe_for(survey(lesson.game)), whims=(0.0, 0.0))
    return Bot(lesson.game, training.train(lesson, recipe=recipe))


@pytest.mark.parametrize("seed", [0, 1])
def test_a_plan_of_three_preparing_steps_is_found_at_the_default_effort(siege, seed):
    (bot,) = learn([Lesson(siege, seed)], progress=False)
    assert share_of(bot, "build") > 0.7 and share_of(bot, "fire") > 0.22


def test_the_plan_stays_hidden_without_whims_until_it_is_favoured(siege):
    blind = without_whims(Lesson(siege, effort=0.3))
    assert share_of(blind, "build") < 0.05
    pushed = without_whims(Lesson(siege, effort=0.5, start=blind.policy, favoured=("build",)))
    assert share_of(pushed, "build") > 0.6


def test_going_on_under_a_tweak_finds_the_plan_that_only_the_tweak_makes_good(siege):
    (base,) = learn([Lesson(Game(siege.ruleset.tweak(tower=2)), effort=0.5)], progress=False)
    assert share_of(base, "build") < 0.05
    (tweaked,) = learn([Lesson(siege, effort=0.5, start=base.policy)], progress=False)
    assert share_of(tweaked, "build") > 0.6
    assert tweaked.policy.effort == 1


def test_a_bot_learns_to_do_without_and_still_plays_freely(siege):
    (free,) = learn([Lesson(siege)], progress=False)
    assert share_of(free.without("fire"), "build") > 0.5  # towers that it can't use
    (taught,) = learn([Lesson(siege, effort=0.2, start=free.policy, banned=("fire",))], progress=False)
    assert share_of(taught.without("fire"), "build") < 0.15
    assert share_of(taught, "build") > 0.7


def test_lessons_side_by_side_give_the_bots_that_they_give_alone(siege):
    lessons = [Lesson(siege, seed, 0.01) for seed in (5, 6, 7, 5)]
    together = [bot.policy.weights for bot in learn(lessons, workers=2, progress=False)]
    for lesson, weights in zip(lessons, together, strict=True):
        assert (training.train(lesson).weights.astype("float16") == weights).all()


def test_a_pairing_must_name_the_games_loadouts(siege):
    with pytest.raises(ValueError, match="loadout"):
        learn([Lesson(siege, pairings=((0, 1),))], progress=False)
