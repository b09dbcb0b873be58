import pickle

from tcgkit import Game
from tcgkit.bots import make_bot
from tcgkit.compiler import program
from tcgkit.runner.parcels import parcel


def test_a_bot_arrives_with_its_game(duel):
    game = Game(duel)
    game.tables[-1] += 1
    bot = make_bot(Game(duel), "learned", effort=0.1)
    own_game, own_bot = pickle.loads(sent := parcel((game, bot)))
    assert b"pathlib" not in sent  # Windows can't make the paths of other systems, nor they its.
    assert (own_game.ruleset, own_game.loadouts, own_game.tables) == (duel, game.loadouts, game.tables)
    assert own_bot.policy is not bot.policy and own_bot.digest == bot.digest


def test_all_values_of_a_parameter_are_compiled_once(duel, monkeypatch):
    name, param = next(iter(duel.params.items()))
    base, variant = Game(duel), Game(duel.tweak({name: param.default + 1}))
    pickle.loads(parcel(base))
    monkeypatch.setattr(program, "compile_ruleset", None)
    assert pickle.loads(parcel(variant)).ruleset == variant.ruleset != duel
