"""`tcgkit check`."""

import click

from tcgkit.cli import FAILED, options
from tcgkit.outputs import command_line
from tcgkit.ruleset import parse_setting
from tcgkit.runner.check import TRIAL_GAMES, inspect, try_out


@click.command("check")
@options.ruleset
@options.settings
@options.games(TRIAL_GAMES, "How many random games to try.")
@options.seed
def command(ruleset: str, settings: tuple[str, ...], games: int, seed: int) -> None:
    """Every error in rules, cards and decks, then a short random run."""
    found = inspect(ruleset, dict(map(parse_setting, settings)))
    for file in found.files:
        click.echo(f"read {file}")
    for problem in found.warnings:
        click.echo(f"warning: {problem}")
    click.echo(f"{found.ruleset.name}: {found.totals()}")
    trial = try_out(found.ruleset, games, seed)
    for warning in trial.warnings:
        click.echo(f"warning: {warning}")
    for error in trial.errors:
        click.echo(f"error: {error}")
    counts = "{games:,} random games: {errors:,} errors, {capped:,} capped, {mean_turns:.1f} turns a game"
    click.echo(counts.format(**trial.run.summary()))
    if endings := trial.endings():
        click.echo("Endings: " + ", ".join(f"{name} {count:,}" for name, count in endings.items()))
    if trial.errors:
        words = ["tcgkit", "simulate", ruleset, *(word for each in settings for word in ("--set", each))]
        again = f"{command_line(words)} --bots random --games {games} --seed {seed} --out RUN"
        click.echo(f"To see a game:\n  {again}\n  tcgkit replay RUN GAME")
        raise SystemExit(FAILED)
