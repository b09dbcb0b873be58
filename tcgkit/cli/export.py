"""`tcgkit export`: the cards for another program."""

from pathlib import Path

import click

from tcgkit.cli import options
from tcgkit.display.handouts import PROGRAMS, export
from tcgkit.ruleset import parse_setting


@click.command("export")
@options.ruleset
@click.option("--to", type=click.Choice(PROGRAMS), default=PROGRAMS[0], help="tts is Tabletop Simulator.")
@options.deck_names("A deck for each of these; by default, one of every card.")
@click.option(
    "--url", metavar="ADDRESS", help="Where on the web you will put the pictures, for others to see."
)
@options.settings
@options.out("The folder to write in.", "tts")
def command(
    ruleset: str,
    to: str,
    decks: tuple[str, ...] | None,
    url: str | None,
    settings: tuple[str, ...],
    out: Path,
) -> None:
    """Write sheets of card pictures and a saved object for Tabletop Simulator."""
    changes = dict(map(parse_setting, settings))
    click.echo(export(ruleset, out, to=to, decks=decks or (), url=url, settings=changes))
    click.echo("Copy this file into Tabletop Simulator's Saves/Saved Objects folder.", err=True)
