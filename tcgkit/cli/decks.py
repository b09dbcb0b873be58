"""`tcgkit decks`: the strongest legal decks, as decklists."""

from pathlib import Path
from typing import Any

import click

from tcgkit.cli import experiments, options
from tcgkit.experiments.deck_search import GAMES, GENERATIONS, POPULATION, decks

_FOLDER = Path("found-decks")


@click.command("decks")
@options.ruleset
@click.option(
    "--format", metavar="NAME", help="The format to search; by default, the first with built decks."
)
@click.option(
    "--generations",
    type=click.IntRange(min=1),
    default=GENERATIONS,
    show_default=True,
    metavar="N",
    help="Rounds of selection.",
)
@click.option(
    "--population",
    type=click.IntRange(min=2),
    default=POPULATION,
    show_default=True,
    metavar="N",
    help="Decks in each of the three separate searches.",
)
@options.games(GAMES, "How many games for each finalist. A candidate plays a twentieth of that.")
@experiments.flags
@experiments.page("An .html file or a folder for a page, with the decklists beside it.")
def command(ruleset: str, settings: tuple[str, ...], as_json: bool, out: Path | None, **playing: Any) -> None:
    """Evolve legal decks against the field, and confirm the best on fresh seeds.

    --decks names the field. The decklists go to found-decks/ unless --out is given.
    """
    result = decks(options.load_ruleset(ruleset, settings), **playing)
    experiments.show(result, as_json)
    for path in result.write(out.parent if out else _FOLDER):
        click.echo(f"Wrote {path}", err=True)
    experiments.finish(result, out)
