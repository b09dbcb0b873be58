"""A game of the table as a file that grows by a line at a time, and is read by going through its lines.

The first line says who sits where, and the second holds the rules. A last line that a killed writer left
unfinished counts for nothing.
"""

import contextlib
import functools
import json
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from attrs import Factory, frozen

from tcgkit.compiler import values
from tcgkit.engine import Game, Result, State, wording
from tcgkit.engine.layout import NOTHING
from tcgkit.outputs import create_files, user_path
from tcgkit.ruleset import InputError, Ruleset, default_loadouts, from_data, to_data
from tcgkit.ruleset.decks.loadouts import declared_loadout
from tcgkit.ruleset.problems import Place, Problem, listed, mistake
from tcgkit.runner.playtest_folders import game_file, game_number, saved_files
from tcgkit.runner.stepwise import StepwiseGame
from tcgkit.runner.strict_json import json_line, parse_json

FORMAT = 1
MOST_BYTES = 64 * 2**20
PERSON, PASSING = "person", "passing"
_NOT_A_GAME = "this is not a game saved by `tcgkit serve`"


@frozen
class Occupant:
    """Who has a seat. `bot` is empty for a person, and `deck` is a loadout that the rules declare."""

    name: str
    bot: str
    deck: str


@frozen
class Opening:
    """`id` is random, and `edition` a digest of the variant as its files stood, before any `settings`."""

    id: str
    started: str
    variant: str
    edition: str
    settings: dict[str, str]
    seed: int
    seats: tuple[Occupant, ...]


@frozen
class SavedMove:
    """A decision. `by` is PERSON, PASSING or a bot's name, and `label` the option as its player read it.

    `seconds` have gone by since the game last moved, and `check` is the `position_check` where it was made.
    """

    seat: int
    option: int
    by: str
    label: str
    hinted: bool = False
    seconds: float = 0.0
    check: int = 0


@frozen
class Note:
    """A player's words on a moment, which came after `decision` moves."""

    seat: int
    text: str
    moment: str
    decision: int


@frozen
class TakeBack:
    """Only the first `kept` moves stand, and these `sealed` ones. `seats` are those who must think again."""

    kept: int
    seats: tuple[int, ...]
    sealed: tuple[SavedMove, ...] = ()


@frozen
class Happening:
    """A line after the first two, with one of these. A `sealed` move is made when its seat's turn comes."""

    move: SavedMove | None = None
    sealed: SavedMove | None = None
    note: Note | None = None
    undo: TakeBack | None = None
    end: Result | None = None
    next: int | None = None


@frozen
class _FirstLine:
    table_format: int
    opening: dict[str, Any] = Factory(dict)


class SavedGame:
    """What a file's lines come to. Get one from `read_game` or `new_game`."""

    def __init__(self, path: Path, opening: Opening, rules: bytes, size: int) -> None:
        self.path, self.opening, self._rules, self._size = path, opening, rules, size
        self.moves: list[SavedMove] = []
        self.sealed: list[SavedMove] = []
        self.notes: list[Note] = []
        self.take_backs = 0
        self.rethinks = Counter[int]()
        """By seat, how many of those have changed what it is asked."""
        self.result: Result | None = None
        self.next: int | None = None
        """The number of the game that the same players went on to."""

    @functools.cached_property
    def ruleset(self) -> Ruleset:
        place = Place(str(self.path), 2)
        data = parse_json(self._rules, dict[str, Any], "the rules of this saved game are damaged", place)
        try:
            ruleset = from_data(data)
        except InputError as error:
            raise InputError(*(Problem(place, str(each)) for each in error.problems)) from None
        if ruleset.player_count != len(self.opening.seats):
            raise mistake("this saved game is damaged: its rules are for another number of players", place)
        return ruleset

    def game(self) -> Game:
        return game_for(self.ruleset, [each.deck for each in self.opening.seats])

    def deal(self, game: Game) -> StepwiseGame:
        names = [each.name for each in game.loadouts]
        seats = self.opening.seats
        if unknown := {each.deck for each in seats} - {*names}:
            raise mistake(
                f"this saved game is damaged: its rules have no deck '{min(unknown)}'", Place(str(self.path))
            )
        play = StepwiseGame(game, self.opening.seed, [names.index(each.deck) for each in seats])
        play.state.names = tuple(each.name for each in seats)
        return play

    def follow(self, play: StepwiseGame, moves: Sequence[SavedMove]) -> Iterator[SavedMove | None]:
        """Make these moves in a game just dealt, giving each before it is made, and last None."""
        state = play.state
        for move in moves:
            play.skip_formalities()
            is_offered = state.player == move.seat and 0 <= move.option < state.option_count
            if not is_offered or position_check(state, move.option) != move.check:
                raise self._gone_astray()
            yield move
            play.take(move.option)
        yield None

    def walk(self, game: Game | None = None) -> Iterator[tuple[State, SavedMove | None]]:
        """One state that moves on: each decision with its move, and last the present with None."""
        play = self.deal(game or self.game())
        for move in self.follow(play, self.moves):
            if move is None:
                play.skip_formalities()
                stored, found = self.result, play.state.result()
                if stored and (not found or (found.outcome, found.ranks) != (stored.outcome, stored.ranks)):
                    raise self._gone_astray()
            yield play.state, move

    def write(self, happening: Happening) -> None:
        """Add a line. If it can't be written, nothing has happened."""
        line = json_line(happening)
        if self._size + len(line) > MOST_BYTES:
            raise mistake(f"this game has reached the limit of {MOST_BYTES >> 20} MB", Place(self.path.name))
        try:
            with self.path.open("r+b") as file:
                file.truncate(min(self._size, file.seek(0, 2)))
                if file.seek(0, 2) != self._size:
                    raise mistake("the game's file was changed while it was open", Place(self.path.name))
                file.write(line)
        except OSError as error:
            raise mistake(f"the game can't be saved: {error.strerror}", Place(self.path.name)) from None
        self.take_in(happening, len(line))

    def take_in(self, happening: Happening, size: int) -> None:
        self._size += size
        if move := happening.move:
            self.moves.append(move)
            if waiting := self.sealed_by(move.seat):
                self.sealed.remove(waiting[0])
        if undo := happening.undo:
            del self.moves[undo.kept :]
            self.sealed, self.result = list(undo.sealed), None
            self.notes = [Note(x.seat, x.text, x.moment, min(x.decision, undo.kept)) for x in self.notes]
            self.take_backs += 1
            self.rethinks.update(undo.seats)
        self.sealed += filter(None, [happening.sealed])
        self.notes += filter(None, [happening.note])
        self.result, self.next = happening.end or self.result, happening.next or self.next

    def sealed_by(self, seat: int) -> list[SavedMove]:
        return [each for each in self.sealed if each.seat == seat]

    def _gone_astray(self) -> InputError:
        cause = "this game no longer goes as it did; its file or tcgkit itself has changed"
        return mistake(cause, Place(str(self.path)))


def position_check(state: State, option: int) -> int:
    """A cheap digest of an option, the zones' sizes and the players' numbers, by names alone."""
    game = state.game
    holders = {"player": game.layout.players, "game": (NOTHING,)}
    numbers = {
        f"{each.holder} {each.name}": [state.read(index, holder) for holder in holders[each.holder]]
        for index, each in enumerate(game.catalog.quantities)
        if each.holder != "card" and each.role == "state" and each.type == values.NUMBER
    }
    sizes = {
        name: [
            state.memory.size(game.catalog.zone_number(name, seat))
            for seat in range(1 if zone.shared else game.player_count)
        ]
        for name, zone in game.ruleset.zones.items()
    }
    facts = state.turn, wording.script_text(state, option), numbers, sizes
    return zlib.crc32(json.dumps(facts, sort_keys=True).encode())


def game_for(ruleset: Ruleset, decks: Sequence[str]) -> Game:
    """With the ruleset's usual loadouts if those will do, since bots may have learned these already."""
    if {*decks} <= {*(ruleset.default_decks or ruleset.decks)}:
        with contextlib.suppress(InputError):  # A setting may have made one of the others illegal.
            return Game(ruleset, default_loadouts(ruleset))
    return Game(ruleset, [declared_loadout(ruleset, name) for name in sorted({*decks})])


def find_game(path: Path, number: int | None) -> SavedGame | None:
    """The game in a file, or the one of this number in a folder. None for a path that holds no such games."""
    path = user_path(path)
    if path.suffix == ".jsonl":
        return read_game(path)
    if not (numbers := [*filter(None, map(game_number, saved_files(path)))]):
        return None
    if number not in numbers:
        raise mistake(f"name one of its games: {listed(map(str, reversed(numbers)))}", Place(str(path)))
    return read_game(game_file(path, number or 0))


def new_game(folder: Path, opening: Opening, ruleset: Ruleset) -> SavedGame:
    """Start the file of a folder's next game."""
    path = game_file(folder, 1 + max(map(game_number, saved_files(folder)), default=0))
    rules = json_line(to_data(ruleset))
    text = json_line({"table_format": FORMAT, "opening": opening}) + rules
    create_files(folder, {path.name: text})
    saved = SavedGame(path, opening, rules, len(text))
    saved.ruleset = ruleset
    return saved


def read_game(file: str | Path) -> SavedGame:
    """A saved game as it stands. Nothing is compiled or played."""
    path = user_path(file)
    with path.open("rb") as stream:
        data = stream.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise mistake(f"a saved game is at most {MOST_BYTES >> 20} MB", Place(str(path)))
    *lines, _unfinished = data.split(b"\n")
    if len(lines) < 2:
        raise mistake(_NOT_A_GAME, Place(str(path)))
    place = Place(str(path), 1)
    first = parse_json(lines[0], _FirstLine, _NOT_A_GAME, place)
    if first.table_format != FORMAT:
        raise mistake(f"this game is in format {first.table_format}; this tcgkit reads {FORMAT}", place)
    damaged = "this saved game is damaged"
    opening = parse_json(json.dumps(first.opening), Opening, damaged, place)
    saved = SavedGame(path, opening, lines[1], len(lines[0]) + len(lines[1]) + 2)
    for number, line in enumerate(lines[2:], 2):
        happening = parse_json(line, Happening, damaged, place.below(number))
        named = [each.seat for each in (happening.move, happening.sealed, happening.note) if each]
        named += happening.end.winners if happening.end else ()
        if not {*named} <= {*range(len(opening.seats))}:
            raise mistake(damaged, place.below(number))
        saved.take_in(happening, len(line) + 1)
    return saved
