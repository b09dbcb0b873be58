"""`tcgkit report`: a balance report on each ruleset or run, and an index if there are several."""

from pathlib import Path
from typing import Any

import click

from tcgkit.balance.subjects import report
from tcgkit.cli import FAILED, options
from tcgkit.outputs import INDEX, user_path
from tcgkit.ruleset import parse_setting


@click.command("report")
@click.argument("sources", nargs=-1, required=True, metavar="RULESET|RUN...")
@options.games(None, "The games behind the main figures; experiments scale with it.  [default: 10000]")
@options.seed
@options.bots("learned")
@options.decks
@options.settings
@click.option(
    "--playtests",
    multiple=True,
    metavar="PATH",
    help="People's saved games, as a file or a folder; by default the game's own. May be repeated.",
)
@click.option("--thorough", is_flag=True, help="Test each fix, and check findings with search.")
@options.replicates(None, "  [default: 5, or 1 below 1,000 games]")
@options.effort
@options.workers
@options.scheduler
@options.out("The folder to write the report in.", "report")
@options.as_json
@click.pass_context
def command(
    context: click.Context,
    /,
    sources: tuple[str, ...],
    settings: tuple[str, ...],
    out: Path,
    as_json: bool,
    **how: Any,
) -> None:
    """Play games, and write findings with their evidence to OUT/index.html.

    Beside the page go summary.json, tables, charts and replays. Several sources get an index that sets them
    side by side. While the bots train, a provisional page shows what is known.
    """
    how["settings"] = dict(map(parse_setting, settings))
    how["playtests"] = how["playtests"] or None
    if context.get_parameter_source("bots") is click.core.ParameterSource.DEFAULT:
        how["bots"] = None
    made = report(sources[0], out=out, **how) if len(sources) == 1 else report(sources, out=out, **how)
    if as_json:
        options.print_json(made.summary())
    else:
        click.echo(f"{made}\n\nThe report is {user_path(out) / INDEX}")
    if made.errors:
        click.echo(f"{made.errors:,} games ended in error.", err=True)
        context.exit(FAILED)
