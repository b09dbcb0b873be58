"""Whether a default report's deck and matchup intervals hold the figures of bots that train far longer.

    python tests/benchmarks/intervals.py ninja-slayer monster-rows monster-rows,columns=3 --json all.json

A subject is a ruleset or a variant, then any settings. The JSON file has each figure and its last move, so
that other factors in `stats/drift.py` can be tried without training again.
"""

import json
import time
from itertools import combinations
from pathlib import Path
from statistics import fmean

import click
from attrs import asdict, evolve

import tcgkit
from tcgkit.arena.plans import Plan
from tcgkit.arena.series import Series
from tcgkit.balance.study import DEFAULT_GAMES, main_field, other_fields
from tcgkit.ruleset import parse_setting
from tcgkit.runner.trunks import Trunk
from tcgkit.stats.metrics import DECK, MATCHUP

LEAST_HELD, MOST_OFF, MOST_MARGIN = 0.90, 0.06, 0.04


def measured(arena, checkpoint, purpose, games):
    games = arena.whole_rounds(games, len(arena.pairs))
    return Series(arena, purpose, games, arena.sides(at=[checkpoint])).measure()


def figures(subject, plan, longer, true_games):
    name, *settings = subject.split(",")
    rules, began = tcgkit.load(name, dict(map(parse_setting, settings))), time.process_time()
    field = main_field(rules, plan)
    if len(field.arena.names) < 2:  # Its loadouts are another format's, as picks are.
        field = next(other_fields(field.arena), field)
    arena, seconds = field.arena, time.process_time() - began
    print(f"{subject}: trained to {arena.trunk.work:g}, in {seconds:.0f} s of processor time", flush=True)
    # One lesson from nothing, which shares no checkpoint with the report.
    truth = measured(
        arena, Trunk(rules, arena.loadouts, 1, plan.effort).branch("truth", longer), "truth", true_games
    )
    keys = [(DECK, each) for each in arena.names] + [
        (MATCHUP, *x) for x in combinations(sorted(arena.names), 2)
    ]
    for key in (each for each in keys if field.measured.has(*each)):
        found, true = field.measured.estimate(*key), truth.estimate(*key)
        yield {
            "subject": subject,
            "key": key,
            "training": arena.trunk.work,
            "report": found.to_data(),
            "without_allowance": evolve(field.measured, drifts={}).estimate(*key).to_data(),
            "truth": true.to_data(),
            "held": found.low <= true.estimate <= found.high,
            "off": abs(found.estimate - true.estimate),
            "margin": found.margin,
            "move": asdict(arena.moves[key]),
        }


@click.command(help=__doc__)
@click.argument("subjects", nargs=-1, required=True)
@click.option("--effort", default=1.0, help="Scales all training, the longer one too.")
@click.option("--longer", default=16.0, help="The effort of the bots that the report is checked against.")
@click.option("--games", default=DEFAULT_GAMES, help="The report's.")
@click.option("--true-games", default=24_000, help="Those of the longer bots.")
@click.option("--workers", type=int)
@click.option("--json", "raw", type=click.Path(path_type=Path), help="Save every figure.")
def main(subjects, effort, longer, games, true_games, workers, raw):
    plan, rows = Plan(games=games, effort=effort, workers=workers, cache=False, progress=False), []
    for subject in subjects:
        for row in figures(subject, plan, longer, true_games):
            rows.append(row)
            told = "{estimate:.1%} ({low:.1%} to {high:.1%})".format(**row["report"])
            marks = "" if row["held"] else "  MISSED", "" if row["report"]["settled"] else "  not settled"
            print(
                f"  {' v '.join(row['key'][1:]):<40}{told}  longer: {row['truth']['estimate']:.1%}",
                *marks,
                sep="",
            )
        if raw:
            raw.write_text(json.dumps(rows, indent=1), encoding="utf-8")
    if not rows:
        raise click.ClickException("these games have no two decks that meet")
    held, off, margin = (
        fmean(x["held"] for x in rows),
        max(x["off"] for x in rows),
        fmean(x["margin"] for x in rows),
    )
    print(f"{held:.0%} of {len(rows)} intervals held; the worst was off by {100 * off:.1f} points;", end=" ")
    moving = sum(not row["report"]["settled"] for row in rows)
    print(f"the mean half-width was {100 * margin:.1f}; {moving} hadn't settled.")
    raise SystemExit(held < LEAST_HELD or off > MOST_OFF or margin > MOST_MARGIN)


if __name__ == "__main__":
    main()
