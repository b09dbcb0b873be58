"""`tcgkit replay`."""

from pathlib import Path

import click

from tcgkit.cli import options
from tcgkit.display.transcripts import saved_game_text
from tcgkit.outputs import write_page
from tcgkit.runner import open_run
from tcgkit.runner.saved_games import find_game


@click.command("replay")
@click.argument("run", type=click.Path(path_type=Path))
@click.argument("game", type=int, required=False)
@click.option("--html", is_flag=True, help="Write a page that steps through the game, and print its path.")
@options.out("Where to write the page; by default, game-GAME.html. Implies --html.")
def command(run: Path, game: int | None, html: bool, out: Path | None) -> None:
    """One game of a run, as a transcript or a page. A run's games are numbered from 0.

    RUN may also be a folder of games saved by `tcgkit serve`, or the file of one.
    """
    as_page = html or out
    if as_page:
        # Pages bring in the charting libraries, which a transcript needn't wait for.
        from tcgkit.display.replay_page import saved_game_page, write_replay

    if saved := find_game(run, game):
        name = f"{saved.path.stem}.html"
        click.echo(
            write_page(out or Path(), saved_game_page(saved), name) if as_page else saved_game_text(saved)
        )
    elif game is None:
        raise click.UsageError("Missing argument 'GAME'.")
    else:
        replay = open_run(run).replay(game)
        click.echo(write_replay(replay, out or Path()) if as_page else replay.text())
