"""`tcgkit rules`: the rules and cards in force as a page, or the cards as a sheet to print."""

from pathlib import Path

import click

from tcgkit.cli import options
from tcgkit.display import pages
from tcgkit.display.rules_page import cards_page, rules_page
from tcgkit.ruleset import load, loadout, locate
from tcgkit.ruleset.problems import Place, mistake
from tcgkit.ruleset.sources import RULES, game_folder

_OUR_MARK = b'<meta name="generator" content="tcgkit'
_HEAD_BYTES = 1024


@click.command("rules")
@options.ruleset
@click.option("--cards", is_flag=True, help="The cards at 63 by 88 mm, nine to a page.")
@click.option("--decks", metavar="X[,Y]", help="With --cards: every copy that these decks need.")
@click.option("--changed", is_flag=True, help="With --cards: only those that differ from the base game.")
@options.settings
@options.out("The page to write; by default rules.html, or cards.html.")
def command(
    ruleset: str, cards: bool, decks: str | None, changed: bool, settings: tuple[str, ...], out: Path | None
) -> None:
    """Write the rules, rulings and cards in force as a page to read or print."""
    if (decks or changed) and not cards:
        raise click.UsageError("--decks and --changed go with --cards")
    rules, file = options.load_ruleset(ruleset, settings), locate(ruleset)
    folder = game_folder(file)
    base = load(file if folder == file.resolve().parent else folder / RULES)
    if cards:
        loadouts = [loadout(rules, name.strip()) for name in decks.split(",")] if decks else []
        page = cards_page(rules, loadouts, base=base, changed=changed)
    else:
        page = rules_page(rules, base)
    name = "cards.html" if cards else "rules.html"
    path = out / name if out and out.is_dir() else out or Path(name)
    if path.is_file():
        with path.open("rb") as stream:
            if _OUR_MARK not in stream.read(_HEAD_BYTES):
                raise mistake("this isn't a page that tcgkit made; choose another --out", Place(str(path)))
    click.echo(pages.write(path, page))
