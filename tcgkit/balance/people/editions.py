"""Saved games, sorted by the rules that they were played under."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from attrs import Factory, define

from tcgkit.outputs import user_path
from tcgkit.ruleset import InputError, Ruleset, differences, fingerprint
from tcgkit.ruleset.problems import Place, mistake
from tcgkit.ruleset.sources import rules_in
from tcgkit.runner.playtest_folders import saved_files
from tcgkit.runner.saved_games import PASSING, PERSON, SavedGame, read_game


@define
class Edition:
    """The games under one set of rules. `changes` lead to those from the report's, and are none for them."""

    name: str
    ruleset: Ruleset
    changes: list[str]
    games: list[SavedGame] = Factory(list)


def holds_games(path: str | Path) -> bool:
    """Whether a path is a saved game or a folder of them."""
    path = user_path(path)
    return path.suffix == ".jsonl" or (not rules_in(path) and bool(saved_files(path)))


def game_files(paths: Iterable[str | Path]) -> list[Path]:
    """The saved games that a user names, as files or folders."""
    found = []
    for path in map(user_path, paths):
        if not (files := [path] if path.is_file() else saved_files(path)):
            raise mistake("there is no game saved by `tcgkit serve` here", Place(str(path)))
        found += files
    return found


def people_in(saved: SavedGame) -> list[int]:
    """The seats in which a person made at least half of the moves."""
    seats = []
    for seat, occupant in enumerate(saved.opening.seats):
        own = [move.by == PERSON for move in saved.moves if move.seat == seat and move.by != PASSING]
        if not occupant.bot and 2 * sum(own) >= len(own):
            seats.append(seat)
    return seats


def editions(ruleset: Ruleset, files: Sequence[Path]) -> tuple[list[Edition], list[str]]:
    """The report's own rules first, with or without games, and why each file that is left out is."""
    found = {fingerprint(ruleset): Edition("these rules", ruleset, [])}
    left_out, seen = [], set()
    for path in files:
        try:
            saved = read_game(path)
            key = fingerprint(saved.ruleset)
        except (InputError, OSError) as error:
            left_out.append(str(error))
            continue
        if saved.opening.id in seen:
            left_out.append(f"{path}: this is a copy of another of the games")
        elif not people_in(saved):
            left_out.append(f"{path}: bots made most of the moves in every seat")
        else:
            if key not in found:
                changes = differences(ruleset, saved.ruleset)
                found[key] = Edition(f"other rules {len(found)}", saved.ruleset, changes)
            found[key].games.append(saved)
        seen.add(saved.opening.id)
    return list(found.values()), left_out
