"""Who measures a figure: the report's own bots, or others for a second opinion."""

import math
from typing import Literal

from tcgkit.arena.arenas import Arena, Entrant
from tcgkit.stats.estimates import Estimate

Opinion = Literal["usual", "search", "double"]
"""The report's own bots, `search`, or the report's own after twice the training."""

CHECK_BUDGET = 16
"""A verdict needs hundreds of games, so the search that checks one gets a small budget for each decision."""
CHECKING_BOT = f"search:{CHECK_BUDGET}"


def entrants(arena: Arena, opinion: Opinion = "usual", *, alike: bool = False) -> tuple[Entrant, Entrant]:
    """`alike` puts the first bot on both sides, as an experiment needs."""
    specs = (CHECKING_BOT, CHECKING_BOT) if opinion == "search" else arena.plan.bots
    training = 2.0 if opinion == "double" else 1.0
    return Entrant(specs[0], training), Entrant(specs[0 if alike else 1], training)


def of_one_training(figure: Estimate, usual: Estimate, replicates: int) -> Estimate:
    """A figure by bots that trained once, given the noise that one of the replicates behind `usual` has."""
    # One side of a rate's interval may have been cut short at 0 or 1.
    margin = max(usual.estimate - usual.low, usual.high - usual.estimate) * math.sqrt(replicates)
    return figure.widened(margin, figure.freedom)
