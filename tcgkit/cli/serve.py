"""`tcgkit serve`: the table in a browser."""

from pathlib import Path

import click

from tcgkit.cli import options
from tcgkit.ruleset import parse_setting
from tcgkit.table.server import LOOPBACK, USUAL_PORTS, serve


@click.command("serve")
@options.ruleset
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"By default the first that is free from {USUAL_PORTS.start}; 0 takes any.",
)
@click.option(
    "--host",
    default=LOOPBACK,
    metavar="ADDRESS",
    help="Listen here rather than on this computer alone: 0.0.0.0 lets in other devices of its networks.",
)
@click.option("--no-browser", is_flag=True, help="Only print the lobby's link.")
@options.out("The folder for saved games; by default, playtests in the game's folder.")
@options.settings
@options.effort
def command(
    ruleset: str,
    port: int | None,
    host: str,
    no_browser: bool,
    out: Path | None,
    settings: tuple[str, ...],
    effort: float,
) -> None:
    """Put a game on a table in the browser, for people and bots to play.

    Saved changes to its files go into the next game. Every game is saved as it is played.
    """
    changes = dict(map(parse_setting, settings))
    serve(ruleset, changes, host=host, port=port, browser=not no_browser, out=out, effort=effort)
