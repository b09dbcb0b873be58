"""`tcgkit rules`: the rules and cards in force as a page, or the cards as a sheet to print."""

from pathlib import Path

import click

from tcgkit.cli import options
from tcgkit.display.rules_page import write_rules
from tcgkit.ruleset import parse_setting


@click.command("rules")
@options.ruleset
@click.option("--cards", is_flag=True, help="The cards at 63 by 88 mm, nine to a page.")
@options.deck_names("With --cards: every copy that these decks need.")
@click.option("--changed", is_flag=True, help="With --cards: only those that differ from the base game.")
@options.settings
@options.out("The page to write; by default rules.html, or cards.html.")
def command(
    ruleset: str,
    cards: bool,
    decks: tuple[str, ...] | None,
    changed: bool,
    settings: tuple[str, ...],
    out: Path | None,
) -> None:
    """Write the rules, rulings and cards in force as a page to read or print."""
    if (decks or changed) and not cards:
        raise click.UsageError("--decks and --changed go with --cards")
    changes = dict(map(parse_setting, settings))
    click.echo(write_rules(ruleset, out or Path(), changes, cards=cards, decks=decks or (), changed=changed))
