"""`tcgkit new`: a folder to design in."""

from pathlib import Path

import click

from tcgkit.outputs import command_line, user_path
from tcgkit.outputs.rulesets import new_ruleset
from tcgkit.ruleset.sources import RULES, is_rules, locate


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--from", "source", metavar="RULESET", help="Copy this game, with its decks and variants.")
def command(folder: Path, source: str | None) -> None:
    """Put a small starter game in DIR, or an editable copy of another. No file is ever overwritten."""
    file = locate(source).resolve() if source is not None else Path(RULES)
    for path in new_ruleset(folder, source):
        click.echo(path)
    variant = "" if is_rules(file) else f"{file.parent.name}/{file.name}"
    game = command_line([str(user_path(folder) / variant)])
    click.echo(f"\nNext:\n  tcgkit check {game}\n  tcgkit play {game}\n  tcgkit report {game}", err=True)
