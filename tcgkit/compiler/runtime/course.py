"""The public course of play, which the state remembers for the bots."""

from tcgkit.compiler.runtime.cells import COURSE, LARGEST, LATEST, PLANNING, PLAYER_BITS
from tcgkit.compiler.runtime.layout import PROMPT_KEYS
from tcgkit.compiler.runtime.machine import S, inline


@inline
def add_to_course(prompt: int, player: int) -> None:
    """Everyone sees which action is taken, unless it is sealed. Passes are left out, as they aren't seen."""
    if not S[PLANNING]:
        S[COURSE] = (S[COURSE] * 31 + PROMPT_KEYS[prompt] * player) & LARGEST
        S[LATEST + 2] = S[LATEST + 1]
        S[LATEST + 1] = S[LATEST]
        S[LATEST] = (prompt << PLAYER_BITS) + player
