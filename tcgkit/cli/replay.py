"""`tcgkit replay`."""

from pathlib import Path

import click

from tcgkit.cli import options
from tcgkit.runner import open_run


@click.command("replay")
@click.argument("run", type=click.Path(path_type=Path))
@click.argument("game", type=int)
@click.option("--html", is_flag=True, help="Write a page that steps through the game, and print its path.")
@options.out("Where to write the page; by default, game-GAME.html. Implies --html.")
def command(run: Path, game: int, html: bool, out: Path | None) -> None:
    """One game of a run, as a transcript or a page. Games are numbered from 0."""
    replay = open_run(run).replay(game)
    if html or out:
        from tcgkit.display.replay_page import write_replay

        click.echo(write_replay(replay, out or Path()))
    else:
        click.echo(replay.text())
