"""A stretch in which a person isn't asked: they keep passing, or a bot plays for them."""

from typing import Literal

from attrs import frozen

from tcgkit.engine import State
from tcgkit.engine.layout import PASS, player_of

Stretch = Literal["passing", "step", "turn", "game"]


@frozen
class Autoplay:
    """It began in this `turn` and `step`, and ends at the seat's first decision that it doesn't cover."""

    stretch: Stretch
    seat: int
    turn: int
    step: int

    def covers(self, asked: State, actor: int | None) -> bool:
        """`actor` has taken an action that the others may still answer."""
        match self.stretch:
            case "step":
                return asked.memory.step == self.step
            case "turn":
                return asked.turn == self.turn
            case "game":
                return True
        waiting = [link.player for link in asked.memory.stack()]
        is_addressed = waiting[-1] != player_of(self.seat) if waiting else actor not in (None, self.seat)
        is_own_say = role_of(asked) == "step" and asked.turn != self.turn
        return can_pass_on(asked) and not is_addressed and not is_own_say

    def has_lapsed(self, state: State) -> bool:
        return state.over or (self.stretch == "turn" and state.turn != self.turn)


def role_of(state: State) -> str:
    return state.game.catalog.prompts[state.memory.question].role


def can_pass_on(state: State) -> bool:
    """Whether the question is one of taking an action, with a pass on offer."""
    return role_of(state) in ("step", "response") and state.memory.offer(0).prompt == PASS


def actor_after(state: State, index: int, actor: int | None) -> int | None:
    """Whose action is the latest once this option is taken. A new step, or a pass in one, leaves nobody's."""
    role = role_of(state)
    if role in ("step", "response") and state.memory.offer(index).prompt != PASS:
        return state.player
    return None if role in ("mark", "step") else actor
