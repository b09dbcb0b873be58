"""Any ruleset as a PettingZoo environment, for those who bring their own learners."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tcgkit.outputs import missing_extra
from tcgkit.ruleset import Loadout, Ruleset, load

if TYPE_CHECKING:
    from tcgkit.environment.aec import Environment

__all__ = ["env"]


def env(
    ruleset: Ruleset | str | Path,
    players: int | None = None,
    *,
    decks: str | Loadout | Sequence[str | Loadout] | None = None,
    render_mode: str | None = None,
) -> "Environment":
    """A PettingZoo AEC environment. It needs the extra `pettingzoo`.

    players: how many play; by default, as many as the ruleset says.
    decks: one for all, or one for each seat. By default each seat draws one of the ruleset's own.
    render_mode: `ansi` for `render` to give text, or `human` to print it at every step.
    """
    try:
        from tcgkit.environment.aec import Environment
    except ModuleNotFoundError as error:
        if error.name not in ("gymnasium", "pettingzoo"):
            raise
        raise missing_extra("an environment", "pettingzoo") from None
    return Environment(load(ruleset, None if players is None else {"players": players}), decks, render_mode)
