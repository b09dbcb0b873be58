"""`tcgkit rules`: the rules and cards in force as a page, or the cards to print."""

import warnings
from pathlib import Path
from typing import Any

import click

from tcgkit.cli import options
from tcgkit.display.cards.pdf import PAPERS
from tcgkit.display.handouts import rules
from tcgkit.ruleset import parse_setting


@click.command("rules")
@options.ruleset
@click.option("--cards", is_flag=True, help="The cards at 63 by 88 mm, as a page or a PDF.")
@options.deck_names("With --cards: every copy that these decks need.")
@click.option("--changed", is_flag=True, help="With --cards: only those that differ from the base game.")
@click.option(
    "--copies", type=click.IntRange(min=1), default=1, metavar="N", help="With --cards: N times as many."
)
@click.option(
    "--paper", type=click.Choice(list(PAPERS), case_sensitive=False), help="Of a PDF; by default a4."
)
@click.option(
    "--backs/--no-backs", default=True, help="Whether a PDF has a page of backs after each of fronts."
)
@options.settings
@options.out("The file to write; by default rules.html, or cards.html. Cards can be a .pdf.")
def command(
    ruleset: str, decks: tuple[str, ...] | None, settings: tuple[str, ...], out: Path | None, **choices: Any
) -> None:
    """Write the rules, rulings and cards in force as a page to read, or the cards to print."""
    changes = dict(map(parse_setting, settings))
    with warnings.catch_warnings(record=True) as doubts:
        path = rules(ruleset, out or Path(), decks=decks or (), settings=changes, **choices)
    for each in doubts:
        click.echo(f"warning: {each.message}", err=True)
    click.echo(path)
