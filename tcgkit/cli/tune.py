"""`tcgkit tune`: the smallest change that meets the targets, as a variant file."""

from itertools import count
from pathlib import Path
from typing import Any

import click

from tcgkit.cli import experiments, options
from tcgkit.experiments.results import page_path
from tcgkit.experiments.tuning import GAMES, TRIALS, tune
from tcgkit.ruleset.problems import Place, mistake
from tcgkit.ruleset.sources import YAML_SUFFIXES


@click.command("tune")
@options.ruleset
@click.option(
    "--vary",
    multiple=True,
    required=True,
    metavar="KEY=LO..HI",
    help="A parameter, ruling or cards.<name>.<stat> that may change, and its values. May be repeated.",
)
@click.option(
    "--target",
    "targets",
    multiple=True,
    required=True,
    metavar="METRIC=VALUE",
    help="Such as first_score=0.5, mean_turns=8..12 or matchup_spread=0..0.1. May be repeated.",
)
@click.option(
    "--trials",
    type=click.IntRange(min=1),
    default=TRIALS,
    show_default=True,
    metavar="N",
    help="About how many settings to try.",
)
@options.games(GAMES, "How many games for each confirmation on fresh seeds.")
@experiments.flags
@options.out(
    "A .yaml file for the variant alone, or an .html file or a folder for a page with the variant beside it."
)
def command(
    ruleset: str,
    vary: tuple[str, ...],
    targets: tuple[str, ...],
    settings: tuple[str, ...],
    as_json: bool,
    out: Path | None,
    **playing: Any,
) -> None:
    """The smallest change that meets the targets, confirmed on fresh seeds.

    The variant goes to tuned.yaml unless --out names a file for it. No variant file is ever replaced.
    """
    named = out if out and out.suffix in YAML_SUFFIXES else None
    if named and named.exists():
        raise mistake("this file exists already; choose another name", Place(str(named)))
    base = options.load_ruleset(ruleset, settings)
    result = tune(base, experiments.by_key(vary, bare=True), experiments.by_key(targets), **playing)
    path = None if result.settings is None else named or _free(page_path(out).parent if out else Path())
    experiments.show(result, as_json, variant=path and str(path))
    if path:
        click.echo(f"Wrote {result.write(path)}", err=True)
    experiments.finish(result, None if named else out)


def _free(folder: Path) -> Path:
    names = (folder / f"tuned{f'-{n}' if n > 1 else ''}.yaml" for n in count(1))
    return next(path for path in names if not path.exists())
