"""`tcgkit tune`: the smallest change that meets the targets, as a variant file."""

from pathlib import Path
from typing import Any

import click

from tcgkit.cli import experiments, options
from tcgkit.experiments.tuning.tunings import GAMES, TRIALS, destinations, tune


@click.command("tune")
@options.ruleset
@click.option(
    "--vary",
    multiple=True,
    metavar="KEY=LO..HI",
    help="A parameter, ruling or cards.<name>.<stat> that may change, and its values. May be repeated. "
    "By default, the numbers that could bear on the targets.",
)
@click.option(
    "--target",
    "targets",
    multiple=True,
    metavar="METRIC=VALUE",
    help="Such as first_score=0.5, mean_turns=8..12 or matchup_spread=0..0.1. May be repeated. "
    "By default, the game's problems.",
)
@click.option(
    "--trials",
    type=click.IntRange(min=1),
    default=TRIALS,
    show_default=True,
    metavar="N",
    help="About how many settings to train bots for, at most.",
)
@options.games(GAMES, "How many games for each confirmation on fresh seeds.")
@experiments.flags
@options.out(
    "A .yaml file for the variant alone, or an .html file or a folder for a page with the variant beside it."
)
def command(
    ruleset: str,
    vary: tuple[str, ...],
    targets: tuple[str, ...],
    settings: tuple[str, ...],
    as_json: bool,
    out: Path | None,
    **playing: Any,
) -> None:
    """The smallest patch that mends the game's problems, or meets your targets, confirmed with fresh bots.

    The variant goes to tuned.yaml unless --out names a file for it, and includes any --set. No variant
    file is ever replaced.
    """
    page, variant = destinations(out)
    base = options.load_ruleset(ruleset, settings)
    result = tune(base, experiments.by_key(vary, bare=True), experiments.by_key(targets), **playing)
    path = None if result.settings is None else variant
    experiments.show(result, as_json, variant=path and str(path))
    if path:
        click.echo(f"Wrote {result.write(path)}", err=True)
    experiments.finish(result, page)
