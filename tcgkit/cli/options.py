"""The flags that several commands share. Each is a decorator; those written as functions take a default."""

import functools
import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar, cast

import click

from tcgkit.ruleset import Ruleset, load, parse_setting

_Command = TypeVar("_Command", bound=Callable[..., Any])


def _names(context: click.Context, option: click.Parameter, text: str | None) -> tuple[str, ...] | None:
    if text is None:
        return None
    names = tuple(name.strip() for name in text.split(","))
    if not all(names):
        raise click.BadParameter("give names with commas between them")
    return names


def _bots(context: click.Context, option: click.Parameter, text: str) -> str | tuple[str, ...]:
    names = _names(context, option, text) or ()
    return names[0] if len(names) == 1 else names


def games(default: int | None, help: str = "How many games to play.") -> Callable[[_Command], _Command]:
    count = click.IntRange(min=1)
    count.name = "number of games; write digits alone"  # As in "'10,000' is not a valid ...".
    return click.option("--games", type=count, default=default, show_default=True, metavar="N", help=help)


def bots(default: str = "learned") -> Callable[[_Command], _Command]:
    """Gives one name, or several."""
    help = (
        "random, learned, search, search:N or FILE.py:NAME. Give one for everyone, two for one side against "
        "the rest, or one for each player."
    )
    return click.option(
        "--bots", default=default, show_default=True, callback=_bots, metavar="A[,B]", help=help
    )


def replicates(default: int | None, more_help: str = "") -> Callable[[_Command], _Command]:
    help = (
        "How many short branches the bots' training ends in. The games are shared between them." + more_help
    )
    return click.option(
        "--replicates", type=click.IntRange(min=1), default=default, show_default=True, metavar="N", help=help
    )


def deck_names(help: str) -> Callable[[_Command], _Command]:
    return click.option("--decks", callback=_names, metavar="X[,Y]", help=help)


def players(help: str) -> Callable[[_Command], _Command]:
    return click.option("--players", type=int, metavar="N", help=help)


def settings(command: _Command) -> _Command:
    """`--set` and `--players`, which the command gets together as `settings`."""

    @functools.wraps(command)
    def joined(*, settings: tuple[str, ...], players: int | None, **flags: Any) -> None:
        if players is not None and any(parse_setting(each)[0].casefold() == "players" for each in settings):
            raise click.UsageError("give --players or --set players=N, not both")
        command(settings=settings if players is None else (f"players={players}", *settings), **flags)

    help = "Change a parameter, a ruling or cards.<name>.<stat>. May be repeated."
    count = players("How many play; by default, as the rules say.")
    changes = click.option("--set", "settings", multiple=True, metavar="KEY=VALUE", help=help)
    return cast(_Command, changes(count(joined)))


def out(help: str, default: str | None = None) -> Callable[[_Command], _Command]:
    return click.option(
        "--out", type=click.Path(path_type=Path), default=default, show_default=True, help=help
    )


ruleset = click.argument("ruleset")
seed = click.option(
    "--seed", type=click.IntRange(min=0), default=0, metavar="S", help="The same seed gives the same games."
)
decks = deck_names("Decks by name or file: one for everyone, one for each player, or more to mix evenly.")
effort = click.option(
    "--effort",
    type=click.FloatRange(min=0, min_open=True),
    default=1.0,
    metavar="X",
    help="Train the bots X times as long.",
)
workers = click.option(
    "--workers", type=click.IntRange(min=1), metavar="N", help="Threads to play on; by default, one a core."
)
scheduler = click.option(
    "--scheduler", metavar="ADDRESS", help="Train and play on the Dask cluster at this address."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def load_ruleset(source: str, changes: Iterable[str] = ()) -> Ruleset:
    """The RULESET argument with its `--set` flags applied."""
    return load(source, dict(parse_setting(each) for each in changes))


def print_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2, allow_nan=False))
