"""`tcgkit rulings`: which open points of the rulebook change the game."""

from pathlib import Path
from typing import Any

import click

from tcgkit.cli import experiments, options
from tcgkit.experiments.ruling_ranks import GAMES, rulings


@click.command("rulings")
@options.ruleset
@click.option("--only", multiple=True, metavar="RULING", help="Try this ruling alone. May be repeated.")
@options.games(GAMES, "How many games for each option.")
@experiments.flags
@experiments.page()
def command(ruleset: str, settings: tuple[str, ...], as_json: bool, out: Path | None, **playing: Any) -> None:
    """Try every other option of every ruling, and rank the rulings by how much they change the game."""
    result = rulings(options.load_ruleset(ruleset, settings), **playing)
    experiments.show(result, as_json)
    experiments.finish(result, out)
