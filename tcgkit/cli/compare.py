"""`tcgkit compare`: variants and tweaks against a base."""

import re
from pathlib import Path
from typing import Any

import click

from tcgkit.cli import experiments, options
from tcgkit.experiments.comparison import DOUBLED, GAMES, compare
from tcgkit.ruleset import Ruleset, variants

# A comma starts another setting only where a key and a lone equals sign follow it, outside an effect.
_NEXT_SETTING = re.compile(r",\s*(?=(?:\w+|cards\.[^=]+?\.\w+)\s*=(?!=))")


@click.command("compare")
@options.ruleset
@click.argument("others", metavar="[VARIANT]...", nargs=-1)
@click.option(
    "--try",
    "tries",
    multiple=True,
    metavar="KEY=VALUE",
    help="A tweak to compare. May be repeated. Commas join several settings in one tweak.",
)
@options.games(GAMES, "How many games for each side.")
@click.option(
    "--precision",
    type=float,
    metavar="X",
    help="Add games and replicates until the change in first_score is known to ±X, such as 0.01.",
)
@click.option(
    "--doubled",
    type=click.IntRange(min=0),
    default=DOUBLED,
    show_default=True,
    metavar="N",
    help="How many more times the training of both sides may double while a difference still moves.",
)
@click.option("--replay", is_flag=True, help="Also print a deal whose winner changed, under both rules.")
@experiments.flags
@experiments.page()
def command(
    ruleset: str,
    others: tuple[str, ...],
    tries: tuple[str, ...],
    replay: bool,
    settings: tuple[str, ...],
    as_json: bool,
    out: Path | None,
    **playing: Any,
) -> None:
    """Each variant or tweak against the base, on the same deals, with bots trained for each.

    A VARIANT is any ruleset, or the short name of one of RULESET's variants. --set applies to every side.
    """
    base = options.load_ruleset(ruleset, settings)
    tweaks = [experiments.by_key(_settings(text)) for text in tries]
    result = compare(base, [_variant(ruleset, name, settings) for name in others], tweaks, **playing)
    experiments.show(result, as_json)
    if replay and not as_json:
        for name in result.turned["name"].unique():
            for rules, game in zip(("the base", name), result.replay(name), strict=True):
                click.echo(f"\nUnder {rules}:\n{game.text()}")
    experiments.finish(result, out)


def _variant(base: str, name: str, settings: tuple[str, ...]) -> Ruleset:
    own = None if Path(name).exists() else variants(base).get(name)
    return options.load_ruleset(str(own or name), settings)


def _settings(text: str) -> list[str]:
    return [text] if text.partition("=")[0].strip().endswith(".effect") else _NEXT_SETTING.split(text)
