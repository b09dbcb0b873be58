"""The `tcgkit` command. Each subcommand is a module here, imported only when it is run."""

import gc
import importlib
import io
import os
import sys
from typing import Any

import click

from tcgkit.version import __version__

FAILED = 1
"""The exit status when a scenario failed, or games ended in error."""
BAD_INPUT = 2
INTERRUPTED = 130

_COMMANDS = {
    "list": "The bundled rulesets, with their variants and decks.",
    "new": "An editable copy of a ruleset, or a small starter game.",
    "check": "Every error in rules, cards and decks, then a short random run.",
    "test": "Run a ruleset's scenario files.",
    "simulate": "Play games and print a summary.",
    "report": "Play games and write a balance report.",
    "compare": "Each variant or tweak against the base, on the same deals.",
    "sweep": "A curve over one key, or a heat map over two.",
    "rulings": "Which open points of the rulebook change the game.",
    "tune": "The smallest patch that mends the game, or meets your targets.",
    "decks": "Search for the strongest legal decks.",
    "replay": "One game of a run, as a transcript or a page.",
    "play": "Play against bots in the terminal.",
    "serve": "Play in a browser, with friends or against bots.",
    "rules": "The rules and cards in force as a page, or the cards as a PDF to print.",
    "export": "The cards for Tabletop Simulator.",
    "schema": "The JSON Schema of rulesets, for editors.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in _COMMANDS:
            from tcgkit.ruleset.problems import unknown

            ctx.fail(unknown("command", cmd_name, _COMMANDS))
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        from tcgkit.ruleset.problems import InputError

        try:
            return super().invoke(ctx)
        except InputError as error:
            click.echo(str(error), err=True)
            ctx.exit(BAD_INPUT)
        except BrokenPipeError:
            raise  # As under `| head`; click leaves quietly.
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            click.echo(f"{place}{error.strerror or error}", err=True)
            ctx.exit(BAD_INPUT)
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(INTERRUPTED)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.version_option(__version__, prog_name="tcgkit")
def cli() -> None:
    """Prototype card-game rules: let bots play them, and see what is unbalanced.

    RULESET is a bundled name, a bundled variant (NAME/VARIANT), or the path of a ruleset's folder or file.
    """


def main() -> None:
    """Run the command line. Redirected text is UTF-8, and a name that a terminal can't show is escaped."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            as_given = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if as_given else "utf-8", errors="backslashreplace")
    try:
        cli(prog_name="tcgkit")
    finally:
        gc.freeze()  # Otherwise Python spends a third of a second collecting Numba's objects as it exits.
