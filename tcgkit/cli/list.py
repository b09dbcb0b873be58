"""`tcgkit list`."""

import textwrap

import click

from tcgkit.cli import options
from tcgkit.ruleset import bundled, load, loadout_names, variants

_WIDTH = 110
_MOST_DECKS_SHOWN = 12


@click.command("list")
@options.as_json
def command(as_json: bool) -> None:
    """The bundled rulesets, with their numbers of players, variants and decks."""
    found = []
    for name, folder in bundled().items():
        rules = load(folder)
        decks = [deck for names in loadout_names(rules).values() for deck in names]
        others = [f"{name}/{variant}" for variant in variants(folder)]
        found.append(
            {"name": name, "title": rules.title, "about": rules.about, "variants": others, "decks": decks}
            | {"players": list(rules.players.range)}
        )
        if not as_json:
            click.echo(f"{click.style(name, bold=True)}: {rules.title}, for {rules.players.allowed}")
            more = [f"and {len(decks) - _MOST_DECKS_SHOWN} more (see --json)"] * (
                len(decks) > _MOST_DECKS_SHOWN
            )
            _line("", rules.about)
            _line("variants: ", ", ".join(others))
            _line("decks: ", ", ".join(decks[:_MOST_DECKS_SHOWN] + more))
    if as_json:
        options.print_json({"rulesets": found})


def _line(label: str, text: str) -> None:
    if text:
        first, later = f"  {label}", " " * (2 + len(label))
        click.echo(
            textwrap.fill(text, _WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False)
        )
