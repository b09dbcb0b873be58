"""What the driver can record beyond results: cards, turns, the load of decisions, and one game's choices.

The driver calls a recorder by pointer, so a run pays only for those that it asks for.
"""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from tcgkit.bots.agents import CERTAIN, prompt_of, win_probability
from tcgkit.bots.native.compiling import inline, pointer_to
from tcgkit.bots.native.machine import address_of, ints, longs
from tcgkit.compiler.catalog import Catalog
from tcgkit.compiler.runtime import cells
from tcgkit.engine import Game
from tcgkit.ruleset import SEAT_NAMES, cardtext
from tcgkit.stats.seats import is_duel

# The job: 64-bit cells that the driver and its recorders share.
STOP, SEED, GAME, CHECKSUM = range(4)
RIG, STATE, RECORDS, ANSWER, TRACE, FIGURES, FIGURE_COUNT = range(4, 11)
KIND, ZONE, ABOVE, ORIGIN, DRAWN, OFFERED, PLAYED = range(11, 18)  # offsets of the game's layout
ON_DECISION = 18  # a function (job, option, 0), called before the option is taken
ON_END = 19  # a function (job, 0, 0) that says whether there is room for another game
CHOICES, CHOICE_COUNT, CHOICE_ROOM = range(20, 23)
CARDS, CARD_COUNT, OWNERS, ROW_OF_CARD = range(23, 27)
TURNS, TURN_COUNT, LAST_TURN, WATCHED, WATCHED_COUNT = range(27, 32)
LOAD, COLUMN_OF_PROMPT, COLUMN_COUNT, LAST_OFFERED, DECISION = range(32, 37)
MEMBERS, SEATED = 37, 38  # the agents: by their place in the line-up, and by the player that each is now
SEAT_COUNT, BOT_SEED = 39, 40
JUDGE, JUDGED_SEATS = 41, 42  # the agent that is asked for chances, and for how many seats
FORMER_KIND = 43  # where the kind that a transformed card was dealt as is, or else KIND
JOB_WIDTH = 44

# A row for each kind of card that a player (or nobody) owns in a game. The last five count copies.
CARD_GAME, CARD_OWNER, CARD_KIND, COPIES, IN_OPENING, WAS_DRAWN, WAS_OFFERED, WAS_PLAYED = range(8)
CARD_WIDTH = 8
_IDLE = -1  # the owner of cards that take no part in the game, and so get no row

# A row for each turn's first decision. After the values come the judged seats' chances, in parts of CERTAIN.
TURN_GAME, TURN_NUMBER, TURN_VALUES = range(3)
NO_OPINION = -1
WATCHED_GAMES = 4000

# The load has these cells for each question and each column of `load_prompts`.
TIMES_OFFERED, TIMES_CHOSEN, OPTIONS_SEEN, OFF_TURN = range(4)
LOAD_WIDTH = 4
OWN_PROMPT = -1  # stands for the question itself, whose options are values

_ROWS = 1 << 15  # gathered before they are copied out; one more game always fits after them


def watched_cells(game: Game) -> dict[str, int]:
    """The cells of the state that are noted each turn, by the name of their column."""
    at, found = game.program.at, {}
    for place, (player, seat) in enumerate(zip(game.layout.players, SEAT_NAMES, strict=False)):
        for index, each in enumerate(game.catalog.quantities):
            if (each.holder, each.role, each.type) == ("player", "state", "number"):
                found[f"{seat}_{each.name}"] = at(f"STATE_{index}") + player
        for name, zone in game.ruleset.zones.items():
            size = at("SIZE") + game.catalog.zone_number(name)
            if zone.shared:
                found[f"{name}_size"] = size
            else:
                found[f"{seat}_{name}_size"] = size + place
    return found


def judged_seats(game: Game) -> int:
    """For how many seats the chances are noted each turn. In a duel the first's say it all."""
    return 1 if is_duel(game.ruleset) else game.player_count


def load_prompts(catalog: Catalog) -> list[int]:
    """The prompts that the load tells apart. Their number doesn't grow with the card pool."""
    shared = (i for i, each in enumerate(catalog.prompts) if each.role in ("pass", "action", "ability"))
    return [OWN_PROMPT, *shared]


def _owners(game: Game) -> list[int]:
    """By a zone's number, whose its cards are, or `_IDLE` if no rule names it and no ability works in it."""
    rules, owners = game.ruleset, list(game.layout.zone_holder)
    idle = set(rules.zones).difference(
        *(facts.zones_read for facts in game.program.rules.values()),
        *(each.active_in for each in rules.card_types.values()),
        *(each.active_in for each in rules.abilities.values()),
    )
    effects = {card.effect for card in rules.cards.values() if card.effect} if idle else ()
    for name in idle - {each.zone for effect in effects for each in cardtext.read(rules, effect).abilities}:
        for seat in range(game.player_count):
            owners[game.catalog.zone_number(name, seat)] = _IDLE
    return owners


class DetailRecorder:
    """Fills the tables of cards, turns and load from the games that a job plays."""

    def __init__(self, game: Game, job: NDArray[np.int64], *, only_cards: bool) -> None:
        at, catalog, prompts = game.program.at, game.catalog, load_prompts(game.catalog)
        watched = np.array(list(watched_cells(game).values()), np.int32)
        columns = np.zeros(len(catalog.prompts), np.int32)
        columns[prompts[1:]] = range(1, len(prompts))
        self._job, turn_width = job, TURN_VALUES + len(watched) + judged_seats(game)
        self._memory: dict[int, NDArray[Any]] = {
            CARDS: np.empty((_ROWS + at("THINGS"), CARD_WIDTH), np.int32),
            OWNERS: np.array(_owners(game), np.int32),
            ROW_OF_CARD: np.full(
                (cells.FIRST_KIND + len(catalog.kinds), 1 << game.player_count), -1, np.int32
            ),
            TURNS: np.empty((_ROWS + game.ruleset.limits.turns, turn_width), np.int32),
            WATCHED: watched,
            LOAD: np.zeros((len(catalog.prompts), len(prompts), LOAD_WIDTH), np.int64),
            COLUMN_OF_PROMPT: columns,
            LAST_OFFERED: np.zeros(len(prompts), np.int64),
        }
        self._full: dict[int, list[NDArray[np.int32]]] = {CARDS: [], TURNS: []}
        for cell, memory in self._memory.items():
            job[cell] = address_of(memory)
        job[[ORIGIN, DRAWN, OFFERED, PLAYED]] = [at(x) for x in ("ORIGIN", "DRAWN", "OFFERED", "PLAYED")]
        job[FORMER_KIND] = at("FORMER_KIND" if at("HAS_TRANSFORMS") else "KIND")
        job[WATCHED_COUNT], job[COLUMN_COUNT], job[JUDGED_SEATS] = (
            len(watched),
            len(prompts),
            judged_seats(game),
        )
        job[ON_DECISION] = 0 if only_cards else pointer_to(_note_decision)
        job[ON_END] = pointer_to(_note_cards)

    def make_room(self) -> None:
        for rows, count in ((CARDS, CARD_COUNT), (TURNS, TURN_COUNT)):
            self._full[rows].append(self._memory[rows][: self._job[count]].copy())
            self._job[count] = 0
        self._memory[ROW_OF_CARD].fill(-1)

    def take(self) -> dict[str, NDArray[Any]]:
        """All that was recorded since the last call."""
        self.make_room()
        cards, turns = np.concatenate(self._full[CARDS]), np.concatenate(self._full[TURNS])
        load = self._memory[LOAD].copy()
        self._full = {CARDS: [], TURNS: []}
        self._memory[LOAD].fill(0)
        return {"cards": cards, "turns": turns, "load": load}


class ChoiceRecorder:
    """Notes the options that are taken, in place of any other recorder of decisions, inside a `with`."""

    def __init__(self, job: NDArray[np.int64], most: int) -> None:
        self._job, self._choices, self._displaced = job, np.empty(most, np.int32), job[ON_DECISION]

    def __enter__(self) -> Self:
        self._job[[CHOICES, CHOICE_COUNT, CHOICE_ROOM]] = address_of(self._choices), 0, len(self._choices)
        self._job[ON_DECISION] = pointer_to(_note_choice)
        return self

    def __exit__(self, *error: object) -> None:
        self._job[ON_DECISION] = self._displaced

    def take(self) -> list[int]:
        return [int(option) for option in self._choices[: self._job[CHOICE_COUNT]]]


def _note_choice(address: int, option: int, _unused: int) -> int:
    job = longs(address)
    if job[CHOICE_COUNT] < job[CHOICE_ROOM]:
        ints(job[CHOICES])[job[CHOICE_COUNT]] = option
        job[CHOICE_COUNT] += 1
    return 0


def _note_decision(address: int, chosen: int, _unused: int) -> int:
    job = longs(address)
    now, last_offered = ints(job[STATE]), longs(job[LAST_OFFERED])
    load = longs(job[LOAD] + 8 * LOAD_WIDTH * job[COLUMN_COUNT] * now[cells.QUESTION])
    job[DECISION] += 1
    for index in range(now[cells.OPTION_COUNT]):
        column = ints(job[COLUMN_OF_PROMPT])[prompt_of(job[STATE], index)]
        entry = column * LOAD_WIDTH
        if last_offered[column] != job[DECISION]:
            last_offered[column] = job[DECISION]
            load[entry + TIMES_OFFERED] += 1
        if index == chosen:
            load[entry + TIMES_CHOSEN] += 1
            load[entry + OPTIONS_SEEN] += now[cells.OPTION_COUNT]
            load[entry + OFF_TURN] += now[cells.TURN] > 0 and now[cells.DECIDER] != now[cells.ACTIVE]
    if job[GAME] < WATCHED_GAMES and job[LAST_TURN] < now[cells.TURN]:
        _note_turn(address)
    return 0


@inline
def _note_turn(address: int) -> None:
    job = longs(address)
    now = ints(job[STATE])
    chances = TURN_VALUES + job[WATCHED_COUNT]
    row = ints(job[TURNS] + 4 * (chances + job[JUDGED_SEATS]) * job[TURN_COUNT])
    job[TURN_COUNT] += 1
    job[LAST_TURN] = now[cells.TURN]
    row[TURN_GAME], row[TURN_NUMBER] = job[GAME], now[cells.TURN]
    for seat in range(job[JUDGED_SEATS]):
        chance = win_probability(job[JUDGE], job[STATE], 1 << seat)
        row[chances + seat] = NO_OPINION if np.isnan(chance) else int(chance * CERTAIN)
    for index in range(job[WATCHED_COUNT]):
        row[TURN_VALUES + index] = now[ints(job[WATCHED])[index]]


def _note_cards(address: int, _unused: int, _unused_too: int) -> int:
    job = longs(address)
    now, records, row_of_card = ints(job[STATE]), ints(job[RECORDS]), ints(job[ROW_OF_CARD])
    first_row = job[CARD_COUNT]
    for card in range(now[cells.CARDS_FROM], now[cells.CARDS_FROM] + now[cells.CARDS_MADE]):
        kind = now[job[FORMER_KIND] + card] or now[job[KIND] + card]
        owner = ints(job[OWNERS])[now[job[ORIGIN] + card]]
        if owner == _IDLE:
            continue
        key = (kind << job[SEAT_COUNT]) + owner
        # Rows of earlier games are told by their number, so nothing as large as the pool is ever cleared.
        is_new = row_of_card[key] < first_row
        if is_new:
            row_of_card[key] = job[CARD_COUNT]
            job[CARD_COUNT] += 1
        row = ints(job[CARDS] + 4 * CARD_WIDTH * row_of_card[key])
        if is_new:
            row[CARD_GAME], row[CARD_OWNER], row[CARD_KIND] = job[GAME], owner, kind
            for column in range(COPIES, CARD_WIDTH):
                row[column] = 0
        row[COPIES] += 1
        row[IN_OPENING] += records[job[DRAWN] + card] == 1
        row[WAS_DRAWN] += records[job[DRAWN] + card] > 1
        row[WAS_OFFERED] += records[job[OFFERED] + card]
        row[WAS_PLAYED] += records[job[PLAYED] + card]
    job[LAST_TURN] = 0
    return int(job[CARD_COUNT] < _ROWS and job[TURN_COUNT] < _ROWS)
