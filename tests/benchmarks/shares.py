"""What learned bots make of the games for a full table: `python tests/benchmarks/shares.py [GAME...]`.

One learned bot plays among random ones, in every seat in turn. With teams it has a learned partner. Then
three learned bots play Kuhn poker, which favours the first seat under random play and the last under good.
"""

import sys
from pathlib import Path

import tcgkit

DOCS = Path(__file__).parents[2] / "docs"
GAMES = 2_400
TABLES = {
    "kuhn": ("kuhn", 3),
    "hearts": ("hearts", 4),
    "euchre": ("euchre", 4),
    "crazy-eights": ("crazy-eights", 6),
    "free-for-all": ("ninja-slayer/free-for-all", 3),
    "deck-builder": (DOCS / "deck-builder", 4),
    "draft": (DOCS / "draft", 4),
}


def shown(figure, form):
    return "{estimate:{0}} ({low:{0}} to {high:{0}})".format(form, **figure)


def among_random_bots(name):
    source, players = TABLES[name]
    game = tcgkit.Game(tcgkit.load(source, {"players": players}))
    run = tcgkit.simulate(game.ruleset, GAMES, bots=(tcgkit.make_bot(game, "learned"), "random"))
    own = run.seats[run.seats["is_a"]]
    payoff = (
        f"{own['payoff'].mean():.2f}, against {run.seats['payoff'].mean():.2f}" if "payoff" in own else ""
    )
    share = shown(run.summary()["a_score"], ".1%")
    print(f"| {name} | {players} | {1 / len(game.sides):.1%} | {share} | {payoff} |", flush=True)


def kuhn_seats():
    found = tcgkit.simulate("kuhn", 600_000, players=3).summary()["seat_payoffs"]
    print("\nKuhn for three, chips by seat:", "; ".join(shown(each, "+.3f") for each in found))


if __name__ == "__main__":
    print("| game | players | a fair share | the learned bot's | its payoff, and the mean seat's |")
    print("| --- | --- | --- | --- | --- |")
    for each in sys.argv[1:] or TABLES:
        among_random_bots(each)
    if "kuhn" in (sys.argv[1:] or TABLES):
        kuhn_seats()
