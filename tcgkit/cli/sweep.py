"""`tcgkit sweep`: a curve over one key, or a heat map over two."""

from pathlib import Path
from typing import Any

import click

from tcgkit.cli import experiments, options
from tcgkit.experiments.sweeps import GAMES, sweep


@click.command("sweep")
@options.ruleset
@click.argument("keys", metavar="KEY=1..5 [KEY=a,b]", nargs=-1, required=True)
@options.games(GAMES, "How many games for each point.")
@click.option(
    "--target",
    "targets",
    multiple=True,
    metavar="METRIC=VALUE",
    help="Name the point nearest to this, and confirm it on fresh seeds. May be repeated.",
)
@experiments.flags
@experiments.page()
def command(
    ruleset: str,
    keys: tuple[str, ...],
    targets: tuple[str, ...],
    settings: tuple[str, ...],
    as_json: bool,
    out: Path | None,
    **playing: Any,
) -> None:
    """A curve over one key, or a heat map over two.

    Values are LO..HI, LO..HI..STEP or a list with commas. A ruling or a parameter alone takes all of its own.
    """
    base = options.load_ruleset(ruleset, settings)
    result = sweep(base, experiments.by_key(keys, bare=True), target=experiments.by_key(targets), **playing)
    experiments.show(result, as_json)
    experiments.finish(result, out)
