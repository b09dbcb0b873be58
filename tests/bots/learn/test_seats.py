"""Learning with one player, with several, and in teams."""

import numpy as np
import pytest

from tcgkit.bots import make_bot
from tcgkit.engine import Game

# Each player in turn gives a point to someone, and the highest side wins.
GIFTS = """
format: 1
{table}
card_types: {{card: {{}}}}
cards: {{Token: {{}}}}
zones: {{pile: {{start: [1 Token]}}}}
player_state: {{points: 0}}
turn:
  - step: give
    do: |
      friend = choose({among})
      friend.points += 1
endings: {{done: {{when: "sum(seats, it.points) == player_count", {score}}}}}
"""


def gifts(folder, table, among, score):
    (folder / "rules.yaml").write_text(GIFTS.format(table=table, among=among, score=score))
    return Game(folder)


def results(bot, games=60):
    found = []
    for deal in range(games):
        state = bot.game.start(0, deal)
        while not state.over:
            state.apply(bot.choose(state, 10 * deal + state.player))
        found.append(state.result())
    return found


@pytest.mark.parametrize("spec", ["learned", "search:16"])
def test_a_bot_helps_its_partner(spec, tmp_path):
    game = gifts(tmp_path, "players: 4\nteams: 2", "me.others", 'score: "sum(me.team, it.points)"')
    bot = make_bot(game, spec, effort=5)
    # Any gift to an opponent turns the draw into a loss.
    assert np.mean([each.outcome == "draw" for each in results(bot)]) > 0.8


def test_each_of_five_has_a_fifth_of_a_level_game(tmp_path):
    game = gifts(tmp_path, "players: 5", "players", "score: me.points")
    bot, state = make_bot(game, "learned", effort=5), game.start()
    assert sum(bot.win_probability(state, seat) for seat in range(5)) == pytest.approx(1, abs=0.25)
    with pytest.raises(ValueError, match="from 0 to 4"):
        bot.win_probability(state, 5)


def test_bots_who_play_together_agree_on_a_plan(tmp_path):
    """All three points must go to one player, as they do in one game of nine by chance."""
    game = gifts(tmp_path, "players: 3\nteams: 1", "players", 'score: "any(seats, it.points == 3)", goal: 1')
    assert np.mean([each.outcome == "win" for each in results(make_bot(game, "learned", effort=5))]) > 0.8


def test_a_bot_learns_a_game_for_one(tmp_path):
    rules = GIFTS.format(table="players: 1", among="range(4)", score="score: me.points, goal: 15")
    rules = rules.replace("friend.points += 1", "me.points += friend")
    (tmp_path / "rules.yaml").write_text(rules.replace("sum(seats, it.points) == player_count", "turn > 5"))
    bot = make_bot(Game(tmp_path), "learned", effort=5)
    assert np.mean([each.outcome == "win" for each in results(bot)]) > 0.8
