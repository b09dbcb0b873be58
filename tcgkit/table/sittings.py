"""A saved game that is being played: what each seat is asked, moves, and taking them back.

Whatever happens is written to the game's file first, so the two can't part.
"""

import time

from attrs import evolve

from tcgkit.engine import Game, State, narration
from tcgkit.ruleset.problems import mistake
from tcgkit.runner.saved_games import PERSON, Happening, SavedGame, SavedMove, TakeBack, position_check
from tcgkit.runner.stepwise import StepwiseGame, is_decision
from tcgkit.table.autoplay import actor_after


class Sitting:
    def __init__(self, saved: SavedGame, game: Game) -> None:
        self.saved = saved
        self.names = [each.name for each in saved.opening.seats]
        self.play = self._replayed(game, len(saved.moves))
        self.actor: int | None = None
        """Whose action the others may still answer. After an undo or a restart it isn't known."""
        self._moved = time.monotonic()
        while self.state.player is None and not self.state.over:  # so that the cards are dealt
            self.go_on()

    @property
    def state(self) -> State:
        return self.play.state

    def asked(self, seat: int) -> State | None:
        """The state in which a seat decides now. In a simultaneous choice, several have one."""
        return self.play.asked(seat, [each.option for each in self.saved.sealed_by(seat)])

    def answers(self, seat: int) -> int:
        """How many a seat has given. Unlike a count of all moves, it tells nothing of the others' passes."""
        return self.play.decisions[seat] + len(self.saved.sealed_by(seat))

    def serial(self, seat: int) -> str:
        """Names the seat's present question, so that an answer to an earlier one can be told apart."""
        return f"{self.saved.rethinks[seat]}.{self.answers(seat)}"

    def secrets(self, seat: int) -> list[SavedMove]:
        """What a seat has chosen in the simultaneous choice under way."""
        this_round = [*self.saved.moves[self.play.decisions_before_round :], *self.saved.sealed]
        return [each for each in this_round if each.seat == seat]

    def answer(self, asked: State, index: int, by: str, *, hinted: bool = False) -> None:
        """Make a move in the state that `asked` gave. A person's secret one waits for its turn."""
        assert asked.player is not None
        label = narration.label(asked, asked.option(index), self.names)
        move = SavedMove(asked.player, index, by, label, hinted, round(time.monotonic() - self._moved, 1))
        if asked.memory.planning and by == PERSON:
            self.saved.write(Happening(sealed=move))
        else:
            self._make(move)

    def go_on(self) -> bool:
        """Go to the next stop, unless somebody has to decide first or the game is over."""
        state = self.state
        if state.over:
            self._save_result()
            return False
        if state.player is None or not is_decision(state):
            self._take(self.play.formality())
        elif sealed := self.saved.sealed_by(state.player):
            self._make(sealed[0])
        else:
            return False
        return True

    def can_undo(self, seat: int) -> bool:
        return not self.saved.next and self._last_own(seat) is not None

    def plan_undo(self, seat: int) -> tuple[TakeBack, bool]:
        """How to take back a seat's last move, and whether that concerns nobody else.

        It doesn't if the move is still a secret, or is the start of an action that has yet to do anything.
        """
        place, moves = self._last_own(seat), self.saved.moves
        assert place is not None
        later = [*moves, *self.saved.sealed][place + 1 :]
        others = tuple(each for each in later if each.seat != seat)
        if place >= len(moves):
            return TakeBack(len(moves), (seat,), (*self.saved.sealed[: place - len(moves)], *others)), True
        if place >= self.play.decisions_before_round and not self.play.round_has_chance:
            return TakeBack(place, (seat,), others), True
        earlier = self._replayed(self.state.game, place)
        earlier.skip_formalities()
        if self._is_unchanged(earlier.state, seat):
            return TakeBack(place, tuple({seat, *(each.seat for each in others)})), True
        return TakeBack(place, tuple(range(len(self.names)))), False

    def undo(self, take_back: TakeBack) -> None:
        is_made = take_back.kept < len(self.saved.moves)
        self.saved.write(Happening(undo=take_back))
        if is_made:
            self.play, self.actor = self._replayed(self.state.game, take_back.kept), None
            self.play.skip_formalities()

    def _is_unchanged(self, earlier: State, seat: int) -> bool:
        """As far as the seat can tell, since the answer mustn't show whether another has passed since."""
        told = (each for each in self.state.events[len(earlier.events) :] if each.told_to(seat))
        if self.state.player != seat or any((x.type, x.seen_by) != ("choice", (seat,)) for x in told):
            return False
        now, then = self.state.view(seat), earlier.view(seat)
        return (now.players, now.shared, now.unseen) == (then.players, then.shared, then.unseen)

    def _last_own(self, seat: int) -> int | None:
        """The place, among the moves and then the sealed ones, of the last that the seat's person made."""
        moves = [*self.saved.moves, *self.saved.sealed]
        own = (n for n in reversed(range(len(moves))) if (moves[n].seat, moves[n].by) == (seat, PERSON))
        return next(own, None)

    def _replayed(self, game: Game, count: int) -> StepwiseGame:
        play = self.saved.deal(game)
        for _ in self.saved.follow(play, self.saved.moves[:count]):
            pass
        return play

    def _make(self, move: SavedMove) -> None:
        if not 0 <= move.option < self.state.option_count:
            raise mistake("this saved game is damaged: a secret choice is not among the options")
        self.saved.write(Happening(move=evolve(move, check=position_check(self.state, move.option))))
        self._take(move.option)

    def _take(self, index: int) -> None:
        self.actor = actor_after(self.state, index, self.actor)
        self.play.take(index)
        if not self.state.memory.planning:
            self._moved = time.monotonic()
        self._save_result()

    def _save_result(self) -> None:
        if self.state.over and not self.saved.result:
            self.saved.write(Happening(end=self.state.result()))
