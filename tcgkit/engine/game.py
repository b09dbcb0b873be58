"""A game ready to play, and its states: who decides, the options, and what happens next."""

from array import array
from collections.abc import Sequence
from typing import Literal

from attrs import frozen

from tcgkit.compiler import values
from tcgkit.engine import events, outcomes, views, wording
from tcgkit.engine.compiled import CompiledGame
from tcgkit.engine.layout import PASS, SPECTATOR, Status, player_of, seats_in
from tcgkit.engine.memory import Memory
from tcgkit.engine.positions import Position
from tcgkit.ruleset import for_each_seat
from tcgkit.ruleset.problems import mistake, unknown

LARGEST_SEED = 2**62 - 1


@frozen
class Option:
    """One thing that the deciding player may pick.

    `action` is `pass`, an action, a kind of ability, or the name of the choice in hand. `value` is what it
    picks: a card's name, a number, a word and so on. `card` is that card, as the player sees it.
    """

    index: int
    action: str
    value: wording.Plain
    text: str
    card: views.CardView | None = None
    ability: str = ""

    def __str__(self) -> str:
        return self.text


@frozen
class Result:
    """How a game ended.

    `ending` is the ending's name, or the cause of a cap or an error. Only one side against the rules can have
    a `loss`. `winners` are the seats that won or shared, and `winner` is the seat if just one did.
    A game that finished has a rank, from 1, and a score for each seat: its side's share of the win.
    """

    outcome: Literal["win", "draw", "loss", "capped", "error"]
    winner: int | None
    ending: str
    turns: int
    decisions: int
    payoffs: tuple[int, ...] | None = None
    winners: tuple[int, ...] = ()
    ranks: tuple[int, ...] = ()
    scores: tuple[float, ...] = ()


class State(Position):
    """A position, changed in place by `apply`. Seats count from 0. Get one from `Game.start`."""

    game: "Game"

    def __init__(self, game: "Game", *, log: bool = False) -> None:
        super().__init__(game)
        self.memory.logging = log
        self.events: list[events.Event] = []

    @property
    def player(self) -> int | None:
        """The seat that decides now, or None when the game is over."""
        return wording.seat(self.memory.decider)

    @property
    def over(self) -> bool:
        return self.memory.status != Status.PLAYING

    @property
    def turn(self) -> int:
        return self.memory.turn

    @property
    def option_count(self) -> int:
        return self.memory.option_count

    def options(self) -> list[Option]:
        """What may be picked, in an order that depends only on what the player sees. A pass comes first."""
        return [self.option(index) for index in range(self.option_count)]

    def option(self, index: int) -> Option:
        number, value, address = self.memory.offer(index)
        prompt, viewer = self.game.catalog.prompts[number], self.memory.decider or SPECTATOR
        is_card = prompt.type in values.THINGS and value >= self.game.layout.first_card
        ability = self.game.catalog.abilities[address].text if address else ""
        return Option(
            index,
            prompt.name,
            wording.plain(self, prompt.type, value, viewer),
            wording.option_text(self, number, value, viewer) + (f" [{ability}]" if ability else ""),
            views.card_view(self, value, viewer) if is_card else None,
            ability,
        )

    def apply(self, option: Option | int) -> None:
        """Take an option, and play on to the next decision or the end."""
        index = option.index if isinstance(option, Option) else option
        if not 0 <= index < self.option_count:
            raise ValueError("the game is over" if self.over else f"there is no option {index}")
        if not (self.memory.logging and self.memory.decider):
            self.call("resume", index)
            return
        own, told = events.choice(self, index, self.option(index).text), len(self.events)
        is_open = self.memory.offer(index).prompt != PASS and not self.memory.planning
        self.call("resume", index)
        self.events[told:] = events.joined(own, self.events[told:], is_open=is_open)

    def copy(self) -> "State":
        other = State.__new__(State)
        other.game, other.names, other.events = self.game, self.names, list(self.events)
        other.cells, other.records = array("i", self.cells), array("i", self.records)
        other.memory = Memory(self.game.layout, other.cells, other.records)
        return other

    def view(self, seat: int | None = None) -> views.View:
        """What one seat knows; by default, the seat that decides."""
        seat = self.player if seat is None else seat
        if seat is None or seat not in range(self.game.player_count):
            raise ValueError(f"say whose view: a seat from 0 to {self.game.player_count - 1}")
        return views.view(self, player_of(seat))

    def resample(self, seed: int) -> "State":
        """A copy that the deciding player can't tell from this state, with all else drawn afresh."""
        other = self.copy()
        other.events = []
        other.call("resample", seed % 2**62, 0, True)
        return other

    def result(self) -> Result | None:
        if not self.over:
            return None
        now, game = self.memory, self.game
        codes = now.status, now.ending, now.failed_at, now.earlier_kind, now.last_kind
        course = outcomes.ending_text(game.catalog, *codes), self.turn, now.decisions
        if now.status != Status.FINISHED:
            return Result("capped" if now.status == Status.CAPPED else "error", None, *course)
        seats, winners, payoff = (
            range(game.player_count),
            seats_in(now.winners),
            len(game.catalog.quantities) - 1,
        )
        return Result(
            "win" if winners else "loss" if len(game.sides) == 1 else "draw",
            winners[0] if len(winners) == 1 else None,
            *course,
            tuple(self.read(payoff, x) for x in game.layout.players) if game.ruleset.payoff else None,
            winners,
            tuple(map(now.rank, seats)),
            tuple(map(now.share, seats)),
        )

    def call(self, export: str, a: int = 0, b: int = 0, c: int = 0, d: int = 0) -> int:
        answer = super().call(export, a, b, c, d)
        if self.memory.log_size:
            self.events += list(events.drain(self, self.events))
        return answer

    def __repr__(self) -> str:
        return (
            f"<State of {self.game.ruleset.name}: {self.result() or f'turn {self.turn}, seat {self.player}'}>"
        )


class Game(CompiledGame):
    """A game ready to play.

    `decks` names the loadouts to have at hand; by default they are the ruleset's own.
    """

    def start(
        self, seed: int = 0, deal: int = 0, decks: int | str | Sequence[int | str] = 0, *, log: bool = False
    ) -> State:
        """Deal a game and play it to its first decision.

        `decks` picks each seat's loadout from `loadouts`, by name or by place, or one for all the seats.
        `log` keeps `State.events`.
        """
        if not 0 <= seed <= LARGEST_SEED or not 0 <= deal < 2**31:
            raise mistake(f"a seed is from 0 to {LARGEST_SEED}, and a deal from 0 to {2**31 - 1}")
        state, given = State(self, log=log), [decks] if isinstance(decks, int | str) else decks
        state.deal(seed, deal, [self._place_of(each) for each in for_each_seat(self.ruleset, given)])
        return state

    def _place_of(self, deck: int | str) -> int:
        names = [each.name for each in self.loadouts]
        if deck in names:
            return names.index(str(deck))
        if isinstance(deck, int) and 0 <= deck < len(names):
            return deck
        raise mistake(unknown("loadout", str(deck), names))
