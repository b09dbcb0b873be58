"""`tcgkit play`: a person against a bot, in the terminal."""

import contextlib
import random
import sys

import click
from click.core import ParameterSource

from tcgkit.cli import FAILED, options
from tcgkit.display.conversation import Conversation
from tcgkit.ruleset import SEAT_NAMES, load, parse_setting
from tcgkit.runner.playtest import Playtest
from tcgkit.runner.playtest_files import open_playtest
from tcgkit.runner.stepwise import LARGEST_SEED

_FRESH_SEEDS = 1_000_000
_FIXED_BY_A_REPLAY = ("seat", "seed", "decks", "settings")


@click.command("play")
@options.ruleset
@click.option(
    "--bots",
    "--bot",
    "bot",
    metavar="BOT",
    help="random, learned (the default), search, search:N or FILE.py:NAME.",
)
@click.option(
    "--seat", type=click.Choice(SEAT_NAMES), default=SEAT_NAMES[0], show_default=True, help="Your seat."
)
@options.deck_names("Your deck and then the bots', by name or file.")
@click.option(
    "--seed", type=click.IntRange(0, LARGEST_SEED), metavar="S", help="The deal; by default a new one."
)
@options.settings
@options.effort
@click.pass_context
def command(
    context: click.Context,
    ruleset: str,
    bot: str | None,
    seat: str,
    decks: tuple[str, ...] | None,
    seed: int | None,
    settings: tuple[str, ...],
    effort: float,
) -> None:
    """Play against bots, seeing only what you would at the table.

    RULESET may also be a game saved as FILE.json, which goes on where it was left.
    """
    if ruleset.lower().endswith(".json"):
        if any(context.get_parameter_source(x) != ParameterSource.DEFAULT for x in _FIXED_BY_A_REPLAY):
            raise click.UsageError("a saved game keeps its own seat, seed, decks and settings")
        playtest = open_playtest(ruleset, bot, effort=effort)
    else:
        changes = dict(map(parse_setting, settings))
        if seat not in (seats := SEAT_NAMES[: load(ruleset, changes).player_count]):
            raise click.UsageError(f"this game has no {seat} seat; choose from {', '.join(seats)}")
        playtest = Playtest(
            ruleset,
            bot or "learned",
            seat=SEAT_NAMES.index(seat),
            seed=random.randrange(_FRESH_SEEDS) if seed is None else seed,
            decks=decks,
            settings=changes,
            effort=effort,
        )
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401  (gives `input` editing and history)
    Conversation(playtest).run()
    if (result := playtest.state.result()) and result.outcome == "error":
        context.exit(FAILED)
