"""`report`: from rulesets or runs to their reports, with the commands that would make them again."""

import contextlib
import functools
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, overload

from attrs import evolve, frozen

from tcgkit.arena.plans import REPLICATES, Plan, effort_setting
from tcgkit.arena.settings import origin, written
from tcgkit.balance import folders
from tcgkit.balance.fields import Field
from tcgkit.balance.findings import findings
from tcgkit.balance.headlines import headline
from tcgkit.balance.overview import Overview
from tcgkit.balance.people.editions import game_files, holds_games
from tcgkit.balance.people.playtests import study_playtests
from tcgkit.balance.previews import Preview
from tcgkit.balance.reports import Report
from tcgkit.balance.study import DEFAULT_GAMES, study, study_of_run
from tcgkit.outputs import command_line, user_path
from tcgkit.progress import each as in_stages
from tcgkit.progress import stage
from tcgkit.ruleset import InputError, Loadout, Ruleset, default_loadouts, load
from tcgkit.ruleset.homes import with_art
from tcgkit.ruleset.problems import mistake
from tcgkit.ruleset.spelling import slug
from tcgkit.runner import Run, is_run, open_run
from tcgkit.runner.playtest_folders import playtests_folder, saved_files
from tcgkit.runner.saved_games import read_game
from tcgkit.runner.schedule import Deck, deck_list

Source = Ruleset | Run | str | Path

REPLICATED_FROM = 1_000
"""With fewer games, sampling hides the noise of training, so the training has no branches."""

_NAMED_BOT = re.compile(r"random|learned|search(:\d+)?")


@frozen
class _Subject:
    """What one report is on. `words` name its rules on a command line.

    `playtests` are the saved games that were asked for, or None for those in the game's own folder.
    """

    ruleset: Ruleset
    run: Run | None
    words: list[str]
    playtests: Sequence[str | Path] | None = None

    def saved_games(self) -> list[Path]:
        if self.playtests is not None:
            return game_files(self.playtests)
        with contextlib.suppress(InputError):  # Rules that were made in Python have no folder.
            return [] if self.run else saved_files(playtests_folder(self.words[0]))
        return []


@overload
def report(source: Source, *games: Any, **how: Any) -> Report: ...
@overload
def report(source: list[Any] | tuple[Source, ...], *games: Any, **how: Any) -> Overview: ...
def report(
    source: Source | Sequence[Source],
    games: int | None = None,
    *,
    seed: int = 0,
    bots: Any = None,
    decks: Deck | Sequence[Deck] | None = None,
    players: int | None = None,
    settings: Mapping[str, Any] | None = None,
    playtests: str | Path | Sequence[str | Path] | None = None,
    thorough: bool = False,
    replicates: int | None = None,
    effort: float = 1.0,
    workers: int | None = None,
    scheduler: Any = None,
    out: str | Path | None = None,
    progress: bool = True,
) -> Report | Overview:
    """Report on the balance of a ruleset, a run or a run's folder. A list of them is set side by side.

    games: how many the main figures rest on, by default 10,000. Every experiment grows or shrinks with it.
    bots, decks, players, effort, workers, scheduler: as for `simulate`. A run brings its own bots and decks.
    settings: parameters, rulings or `cards.<name>.<stat>` to change first.
    playtests: people's saved games, as files or folders; by default, those in the game's `playtests` folder.
    thorough: test each fix, check the findings with `search`, and play more games in each experiment.
    replicates: how many short branches the training ends in; by default five, or one below 1,000 games.
    out: a folder to save the report in. Until it is done, a provisional page there shows what is known.
    """
    for name, count in (("games", games), ("replicates", replicates)):
        if count is not None and (not isinstance(count, int) or count < 1):
            raise mistake(f"{name} is a whole number from 1, not {count!r}")
    settings = {**(settings or {}), **({} if players is None else {"players": players})}
    sources = [source] if isinstance(source, Source) else source
    subjects = _by_folder([_subject(each, settings) for each in sources])
    if playtests is not None:
        named = [playtests] if isinstance(playtests, str | Path) else playtests
        game_files(named)  # A wrong path is refused before any game is played.
        subjects = {name: evolve(each, playtests=named) for name, each in subjects.items()}
    if (bots is not None or decks is not None or settings) and any(each.run for each in subjects.values()):
        raise mistake("a run has its own rules, bots and decks; to change them, report on the ruleset")
    if out is not None:
        for name in ("",) if isinstance(source, Source) else ("", *subjects):
            folders.check(Path(out, name))
    how: dict[str, Any] = {"effort": effort, "workers": workers, "scheduler": scheduler, "progress": progress}
    sides = "learned" if bots is None else bots
    plan = Plan(games=games or DEFAULT_GAMES, seed=seed, bots=sides, decks=decks, cache=False, **how)
    previewed = {x: y.ruleset for x, y in subjects.items() if out is not None and plan.trained and not y.run}
    preview = Preview(user_path(out or ""), previewed)
    with stage("Report", shown=progress), plan.connected() as plan, preview.kept_true():
        plans = {name: _plan(x, plan, games, replicates, thorough) for name, x in subjects.items()}
        with stage("", 0.12 * bool(previewed)):
            preview.look_early(plan)
        reports = {}
        for name in in_stages(subjects, 0.97 - 0.12 * bool(previewed), str):
            watch = functools.partial(preview.watch, name)
            reports[name] = _report(subjects[name], plans[name], replicates, thorough, watch)
            preview.finish(name, reports[name])
        made = next(iter(reports.values())) if isinstance(source, Source) else Overview(reports)
        if out is not None:
            with stage("Writing the pages", 1):
                made.save(out)
    return made


def _subject(source: Source, settings: Mapping[str, Any] | None) -> _Subject:
    if isinstance(source, str | Path):
        if holds_games(source):
            latest = read_game(game_files([source])[-1])
            rules = load(with_art(latest.ruleset, latest.path), settings)
            homes = [x / rules.name.partition("/")[2] for x in user_path(source).parents[:2]]
            return _Subject(
                rules, None, _words(*origin(rules, rules.name, *homes) or ("RULESET", {})), [source]
            )
        if not is_run(source):
            return _Subject(load(source, settings), None, _words(source, settings or {}))
        source = open_run(source)
    run, rules = (source, source.ruleset) if isinstance(source, Run) else (None, load(source, settings))
    return _Subject(rules, run, _words(*origin(rules, rules.name, rules.place.file) or ("RULESET", {})))


def _words(source: str | Path, settings: Mapping[str, Any]) -> list[str]:
    flags = (("--set", f"{key}={written(value)}") for key, value in settings.items())
    return [str(source), *(word for flag in flags for word in flag)]


def _by_folder(subjects: Sequence[_Subject]) -> dict[str, _Subject]:
    if not subjects:
        raise mistake("name a ruleset or a run to report on")
    named: dict[str, _Subject] = {}
    for subject in subjects:
        name = base = slug(subject.ruleset.name)
        copies = 1
        while name in named or name in folders.PARTS:
            copies += 1
            name = f"{base}-{copies}"
        named[name] = subject
    return named


def _plan(subject: _Subject, plan: Plan, games: int | None, replicates: int | None, thorough: bool) -> Plan:
    run = subject.run
    plan = evolve(plan, games=games or (min(len(run), plan.games) if run else plan.games))
    if (replicates or 1) > plan.games:
        raise mistake(f"{replicates} replicates need at least as many games, not {plan.games}")
    if run:
        # A function can't be stored with its run, so the experiments that the run lacks fall to `learned`.
        plan = evolve(plan, bots=[name if _NAMED_BOT.fullmatch(name) else "learned" for name in run.bots])
    by_default = REPLICATES if (thorough if run else plan.games >= REPLICATED_FROM) else 1
    return evolve(plan, replicates=(replicates or by_default) if plan.trained else 1)


def _report(
    subject: _Subject, plan: Plan, replicates: int | None, thorough: bool, watch: Callable[[Field], None]
) -> Report:
    if run := subject.run:
        found, words = study_of_run(run, plan, thorough=thorough), [str(run.path or "RUN")]
        usual = {each.name for each in default_loadouts(run.ruleset)}
        names = [] if set(run.decks) == usual else list(run.decks)
    else:
        found, words = study(subject.ruleset, plan, thorough=thorough, watch=watch), [*subject.words]
        names = [each.name if isinstance(each, Loadout) else str(each) for each in deck_list(plan.decks)]
        words += ["--decks", ",".join(names)] if names else []
        words += (
            []
            if set(plan.bots) == {"learned"}
            else ["--bots", ",".join(found.bots[: 1 if len(set(found.bots)) == 1 else None])]
        )
    words += ["--games", str(plan.games), "--seed", str(plan.seed)]
    words += ["--replicates", str(replicates)] if replicates else []
    words += ["--effort", f"{plan.effort:g}"] if plan.effort != 1 else []
    words += ["--thorough"] if thorough else []
    words += [word for path in subject.playtests or () for word in ("--playtests", str(path))]
    setting = effort_setting() if found.plan.trained else ""
    ranked = enumerate(findings(found), 1)
    headlines = [headline(found, each, rank, subject.words, names) for rank, each in ranked]
    with stage("Going through people's games", 0.02):
        people = study_playtests(found.main, files) if (files := subject.saved_games()) else None
    return Report(found, headlines, command_line(["tcgkit", "report", *words], setting), people)
