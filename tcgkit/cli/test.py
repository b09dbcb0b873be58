"""`tcgkit test`."""

import textwrap

import click

from tcgkit.cli import FAILED, options
from tcgkit.engine.scenarios import run_scenarios


@click.command("test")
@options.ruleset
@options.players("Run only the scenarios for so many players.")
@click.option("--verbose", "-v", is_flag=True, help="Name the scenarios that pass, too.")
@options.as_json
def command(ruleset: str, players: int | None, verbose: bool, as_json: bool) -> None:
    """Run a ruleset's scenario files."""
    if players is not None:
        options.load_ruleset(ruleset, [f"players={players}"])  # Refuses a count outside the range.
    outcomes = run_scenarios(ruleset, players)
    failed = sum(each.failure is not None for each in outcomes)
    if as_json:
        rows = [{"name": each.name, "place": str(each.place), "failure": each.failure} for each in outcomes]
        options.print_json({"passed": len(outcomes) - failed, "failed": failed, "scenarios": rows})
    else:
        for each in outcomes:
            if each.failure is not None:
                click.echo(f"{each.place}: FAILED {each.name}\n{textwrap.indent(each.failure, '    ')}")
            elif verbose:
                click.echo(f"{each.place}: passed {each.name}")
        which = f" for {players} players" if players else ""
        nothing = f"No scenarios{which}: they go in the ruleset's folder, as scenarios/*.yaml"
        click.echo(f"{len(outcomes) - failed} passed, {failed} failed" if outcomes else nothing)
    if failed:
        raise SystemExit(FAILED)
