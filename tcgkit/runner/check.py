"""Checks a ruleset as a whole: its mistakes, what looks unintended, and how some random games go."""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from attrs import frozen

from tcgkit.compiler import Program, compile_ruleset
from tcgkit.engine import Game
from tcgkit.engine.bounds import bounds_problem
from tcgkit.engine.outcomes import RUNAWAY, STEP_CAP, TURN_CAP
from tcgkit.engine.word_checks import word_problems
from tcgkit.ruleset import InputError, Ruleset, allowed_cards, default_loadouts, load
from tcgkit.ruleset.checks.faces import face_problems
from tcgkit.ruleset.checks.salvage import salvage
from tcgkit.ruleset.faces import face_field
from tcgkit.ruleset.loader import read
from tcgkit.ruleset.problems import Log, Place, Problem
from tcgkit.ruleset.texts import GUESS, shown
from tcgkit.ruleset.unread import unread_files
from tcgkit.runner.run import Run
from tcgkit.runner.simulation import simulate

TRIAL_GAMES = 1000
_SCOUTS = 16
_UNIMPLEMENTED = (
    "'{}' is unimplemented: it has text but no effect, so it plays as a blank; "
    "if its text needs no effect, write `none` as one"
)
_HELD_BACK = "effects can't be checked until these are mended"


@frozen
class Inspection:
    """What a ruleset without mistakes still has to say. `unplayable` cards are those no deck can hold."""

    ruleset: Ruleset
    warnings: tuple[Problem, ...]
    unimplemented: tuple[str, ...]
    unplayable: tuple[str, ...]
    files: tuple[Problem, ...]  # each that was read, with what it gave and in which encoding

    def totals(self) -> str:
        """Such as `84 cards, 61 playable, 23 need effects`."""
        count, waiting, idle = len(self.ruleset.cards), len(self.unimplemented), len(self.unplayable)
        parts = [f"{count:,} card{'s' * (count != 1)}", f"{count - waiting - idle:,} playable"]
        parts.append("1 needs an effect" if waiting == 1 else f"{waiting:,} need effects")
        return ", ".join(parts + [f"{idle:,} that no deck can play"] * bool(idle))


def inspect(source: Ruleset | str | Path, settings: Mapping[str, Any] | None = None) -> Inspection:
    """Raises one InputError with every mistake in the files and in their effects."""
    log = Log()
    try:
        rules = load(source if isinstance(source, Ruleset) else _read_all(source, log), settings)
        program = compile_ruleset(rules)
        default_loadouts(rules)
        _check_other_counts(rules)
    except InputError as error:
        # A file that was not read, or was read in the wrong code page, may be the cause.
        doubts = [*log.warnings, *(file for file in _files(log) if GUESS in file.cause)]
        raise InputError(*error.problems, *(Problem(Place(), f"warning: {x}") for x in doubts)) from None
    unimplemented = tuple(name for name, card in rules.cards.items() if card.text and not card.effect)
    known = {*unimplemented, *_reachable(rules, program)}
    unplayable = tuple(name for name in rules.cards if name not in known)
    warnings = [*log.warnings, *program.warnings, *_unknown_columns(rules), *face_problems(rules)]
    warnings += word_problems(rules, program.catalog)
    for names, cause in (
        (unimplemented, _UNIMPLEMENTED),
        (unplayable, "no deck can play '{}': no format allows it, and no zone or effect names it"),
    ):
        warnings += [Problem(rules.cards[name].place, cause.format(name)) for name in names]
    return Inspection(rules, tuple(warnings), unimplemented, unplayable, tuple(_files(log)))


def _check_other_counts(rules: Ruleset) -> None:
    """Each number of players that a ruleset allows is a game of its own. A mistake is told for the first."""
    (low, high), found = rules.players.range, dict[Place, Problem]()
    for count in range(low, high + 1):
        try:
            if count != rules.player_count:
                compile_ruleset(other := rules.tweak(players=count))
                default_loadouts(other)
        except InputError as error:
            label = f"with {count} player{'s' * (count > 1)}"
            found |= {
                x.place: Problem(x.place, f"{label}: {x.cause}")
                for x in error.problems
                if x.place not in found
            }
    if found:
        raise InputError(*found.values())


def _files(log: Log) -> Iterator[Problem]:
    return (Problem(Place(shown(path)), ", ".join(facts)) for (path, _), facts in log.read.items())


def _read_all(source: str | Path, log: Log) -> Ruleset:
    """As `load`, but a ruleset that doesn't load has its effects checked all the same."""
    rules = read(source, log)
    log.warnings += unread_files(rules, log) if rules else []
    if rules and not log.problems:
        return rules
    if rules and (part := salvage(rules, log)):
        try:
            compile_ruleset(part.ruleset)
        except InputError as error:
            for problem in error.problems:
                if problem.place not in part.doubtful:
                    log.add(problem.place, problem.cause)
        raise log.error()
    raise InputError(*log.error().problems, *[Problem(Place(), _HELD_BACK)] * bool(rules))


def _unknown_columns(rules: Ruleset) -> Iterator[Problem]:
    files: dict[str, dict[str, None]] = {}
    drawn = {field for card in rules.cards.values() for field in card.face}
    for card in rules.cards.values():
        files.setdefault(card.place.file, {}).update(
            dict.fromkeys(x for x in card.notes if x.lower() != "notes" and face_field(x) not in drawn)
        )
    for file, titles in files.items():
        if titles:
            listed = ", ".join(f"'{title}'" for title in titles)
            yield Problem(Place(file), f"unknown columns are kept as notes, and change no game: {listed}")


def _reachable(rules: Ruleset, program: Program) -> set[str]:
    """The cards that can start in a game, and those that the rules or a card might create."""
    found = {entry.card for zone in rules.zones.values() for entry in zone.start}
    for name, format in rules.formats.items():
        for zone in (*format.sections, *format.pick, *([format.packs.zone] if format.packs else [])):
            found.update(allowed_cards(rules, name, zone))
    # Rules that go through the whole `pool` may create any card.
    if any(each.uses_pool for each in program.rules.values()):
        return set(rules.cards)
    return found.union(*(each.cards for each in program.rules.values()))


@frozen
class Trial:
    """A short run of random play. `errors` and `warnings` are sentences."""

    run: Run
    errors: tuple[str, ...]
    warnings: tuple[str, ...]

    def endings(self) -> dict[str, int]:
        """How many games each ending decided, including those that never came up."""
        counts = Counter(self.run.games.ending)
        return {name: counts[name] for name in self.run.ruleset.endings}


def try_out(rules: Ruleset, games: int = TRIAL_GAMES, seed: int = 0) -> Trial:
    """Play random games, to find what only shows in play."""
    # A runaway loop takes long to stop, so a few games look for one before the rest are played.
    for size in (min(games, _SCOUTS), games):
        run = simulate(rules, size, seed=seed, bots="random", detail=True, progress=False)
        errors, capped = _unfinished(run)
        if size == games or any(RUNAWAY in each for each in errors):
            break
    if problem := bounds_problem(Game(rules), seed):
        errors.append(str(problem))
    counters = run.counters
    idle = counters[(counters.role == "action") & (counters.uses == 0)]["name"]
    unused = [
        str(
            Problem(
                rules.actions[name].place, f"the action '{name}' was never possible in {size:,} random games"
            )
        )
        for name in idle
        if name not in set(run.load.prompt)
    ]
    return Trial(run, tuple(errors), (*capped, *unused))


def _unfinished(run: Run) -> tuple[list[str], list[str]]:
    """Why games failed or ran away, and why others were only too long."""
    errors, capped, limits = [], [], run.ruleset.limits
    for (outcome, ending), count in Counter(zip(run.games.outcome, run.games.ending, strict=True)).items():
        text = f"{ending} (in {count:,} of {len(run):,} random games, first in game {run.examples[ending]})"
        if outcome == "capped" and ending.startswith((TURN_CAP, STEP_CAP)):
            key = "turns" if ending.startswith(TURN_CAP) else "steps"
            advice = f"add an ending, or raise limits.{key}, which is {getattr(limits, key):,}"
            place = limits.place if limits.place.file else run.ruleset.place
            capped.append(str(Problem(place, f"games were capped by {text}; {advice}")))
        elif outcome in ("capped", "error"):
            errors.append(text)
    return errors, capped
