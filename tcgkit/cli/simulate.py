"""`tcgkit simulate`."""

from pathlib import Path
from typing import Any

import click

from tcgkit.cli import FAILED, options
from tcgkit.runner import has_games, simulate


@click.command("simulate")
@options.ruleset
@options.games(1000, "How many games to play in all.")
@options.seed
@options.bots()
@options.decks
@options.settings
@options.effort
@options.workers
@options.scheduler
@options.out("Store the run in this folder. The same command resumes it, and more --games extend it.")
@click.option(
    "--detail/--no-detail",
    default=None,
    help="Record cards, turns and decisions too, as --out does by default.",
)
@options.as_json
def command(
    ruleset: str,
    settings: tuple[str, ...],
    out: Path | None,
    detail: bool | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Play games and print a summary."""
    rules = options.load_ruleset(ruleset, settings)
    try:
        run = simulate(
            rules, out=out, detail=out is not None if detail is None else detail, tables=False, **flags
        )
    except KeyboardInterrupt:
        if out and has_games(out):
            click.echo(f"\nThe games so far are in {out}, and the same command goes on from them.", err=True)
        raise
    summary = run.summary()
    if as_json:
        options.print_json(summary)
    else:
        click.echo(repr(run))
    if summary["errors"]:
        click.echo(
            f"{summary['errors']:,} games ended in error; their causes are among the endings.", err=True
        )
        raise SystemExit(FAILED)
