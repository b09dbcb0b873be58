"""What the commands that run experiments share: their flags, and how they finish."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from tcgkit.arena.plans import REPLICATES
from tcgkit.cli import FAILED, options
from tcgkit.experiments.results import Experiment
from tcgkit.outputs import page_path
from tcgkit.ruleset import parse_setting
from tcgkit.ruleset.problems import mistake


def page(
    help: str = "Write a page to this .html file, or to index.html in this folder.",
) -> Callable[..., Any]:
    """`--out`, as the page's own path. One that can't be written is refused before any game is played."""
    return click.option(
        "--out", metavar="PATH", callback=lambda _, __, out: out and page_path(out), help=help
    )


def flags(function: Callable[..., None]) -> Callable[..., None]:
    """`--set` and `--json`, and the flags that go on to the experiment under their own names."""
    replicates = options.replicates(REPLICATES)
    shared = [options.seed, options.bots(), options.decks, options.settings, replicates, options.effort]
    for flag in reversed([*shared, options.workers, options.scheduler, options.as_json]):
        function = flag(function)
    return function


def by_key(texts: Iterable[str], *, bare: bool = False) -> dict[str, str | None]:
    """`KEY=VALUE` arguments as a dict. With `bare`, a key may come alone."""
    found: dict[str, str | None] = {}
    for text in texts:
        key, value = (text, None) if bare and "=" not in text else parse_setting(text)
        if key in found:
            raise mistake(f"{key} is given twice")
        found[key] = value
    return found


def show(result: Experiment, as_json: bool, **more: Any) -> None:
    """Print a result. It comes before any page, so that a path which can't be written loses nothing."""
    if as_json:
        options.print_json(result.summary() | more)
    else:
        click.echo(str(result))


def finish(result: Experiment, out: Path | None) -> None:
    """Write the page, and fail if games did."""
    if out:
        click.echo(f"Wrote {result.save(out)}", err=True)
    if errors := result.errors:
        click.echo(
            f"{errors:,} games ended in error; `tcgkit simulate` with the same rules says where.", err=True
        )
        click.get_current_context().exit(FAILED)
