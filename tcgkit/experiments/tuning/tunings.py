"""`tune`: the smallest change that meets some targets, confirmed on fresh seeds and written as a variant."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Unpack

from tcgkit import progress
from tcgkit.arena.arenas import Arena
from tcgkit.arena.plans import Plan
from tcgkit.arena.settings import origin
from tcgkit.experiments.levels import Levels, ready
from tcgkit.experiments.results import Playing, Source, running
from tcgkit.experiments.spans import spans
from tcgkit.experiments.targets import read_targets, total_miss
from tcgkit.experiments.tuning.aims import Aims, field_of
from tcgkit.experiments.tuning.mending import search_levers
from tcgkit.experiments.tuning.records import Attempt, Findings
from tcgkit.experiments.tuning.result import Tuning
from tcgkit.experiments.tuning.trials import search_values
from tcgkit.outputs import check_folder, page_path, unused_path, user_path
from tcgkit.ruleset import Ruleset, load
from tcgkit.ruleset.problems import Place, mistake
from tcgkit.ruleset.sources import YAML_SUFFIXES
from tcgkit.runner.schedule import with_players

GAMES = 10_000
TRIALS = 30


def tune(
    ruleset: Source,
    vary: Mapping[str, Any] | None = None,
    target: Mapping[str, Any] | None = None,
    *,
    games: int = GAMES,
    trials: int = TRIALS,
    players: int | None = None,
    out: str | Path | None = None,
    **playing: Unpack[Playing],
) -> Tuning:
    """The smallest patch that mends a game's problems, or puts each metric of `target` where it is wanted.

    `vary` is as for `sweep`; without it, any number that could bear on a target may change. A target is a
    number, give or take the metric's tolerance, or (low, high). `games` is for each confirmation. `out` gets
    the page or, if it ends in .yaml, the variant; so does `.write(path)`.
    """
    rules = with_players(load(ruleset), players)
    if trials < 1:
        raise mistake(f"a tuning needs at least one trial, not {trials}")
    page, variant = destinations(out)
    named = [] if isinstance(ruleset, Ruleset) else [ruleset]
    source, axes = origin(rules, *named, rules.place.file, rules.name), spans(rules, vary or {})
    with running(f"Tuning {rules.name}", Plan(games=games, **playing)) as asked:
        with progress.stage("", 0.01):
            plan = asked if target else field_of(rules, asked)
        arena = Arena.of(plan, rules)
        given, aims = read_targets(arena, target) if target else [], None
        if axes and given:
            found = search_values(rules, axes, given, plan, trials)
        else:
            with progress.stage("Measuring the game as it stands", 0.2):
                arena = ready(arena)
                aims = Aims.of(arena, Levels.played(arena), given)
            with progress.stage("", 0.8):
                if not aims.wanted or not total_miss(aims.wanted, aims.before):
                    unchanged = [Attempt({}, 0.0, aims.before, 0.0)]
                    found = Findings([], unchanged, unchanged, "")
                elif axes:
                    found = search_values(rules, axes, aims.watched, plan, trials)
                else:
                    found = search_levers(arena, aims, set(source[1] if source else ()), trials)
    result = Tuning(rules, source, plan, found, given, aims)
    if page:
        result.save(page)
    elif out is not None and result.settings is not None:
        result.write(variant)
    return result


def destinations(out: str | Path | None) -> tuple[Path | None, Path]:
    """Where the page goes, if anywhere, and the variant. A .yaml `out` is for the variant alone."""
    if out is None or user_path(out).suffix.lower() not in YAML_SUFFIXES:
        page = None if out is None else page_path(out)
        return page, unused_path((page.parent if page else Path()) / "tuned.yaml")
    if (variant := user_path(out)) != unused_path(variant):
        raise mistake("this file exists already; choose another name", Place(str(variant)))
    check_folder(variant.parent)
    return None, variant
