"""What one report is asked for, and how many games each of its parts may play."""

import math

from attrs import frozen

from tcgkit.arena.plans import Plan
from tcgkit.ruleset import Ruleset

CHECK_BUDGET = 16
"""A verdict needs hundreds of games, so the search that checks one gets a small budget for each decision."""
CHECKING_BOT = f"search:{CHECK_BUDGET}"

RUNG_ITERATIONS, CHECK_ITERATIONS, FIELD_ITERATIONS = 15, 25, 75
"""The iterations of search that each of the plan's games pays for: on a rung of the ladder, on the check of
one finding, and on the check of a whole field, which several findings share."""


@frozen(eq=False)
class Brief:
    """`decisions` is how many a game of the main field has."""

    ruleset: Ruleset
    plan: Plan
    thorough: bool
    tolerances: dict[str, float]
    decisions: float

    @property
    def checks(self) -> bool:
        """Whether headline figures are played again by `search`."""
        return self.thorough and set(self.plan.bots) == {"learned"}

    @property
    def side_games(self) -> int:
        """The games for one side of an experiment."""
        return self.plan.games // (2 if self.thorough else 4)

    @property
    def checking_games(self) -> int:
        """The games in which `search` measures one figure again."""
        return self.search_games(CHECK_BUDGET, CHECK_ITERATIONS)

    def search_games(self, budget: int, iterations: int) -> int:
        """How many games of search the plan pays for. Longer games get fewer."""
        decisions = max(self.decisions, 1.0) if math.isfinite(self.decisions) else self.ruleset.limits.steps
        return max(2, min(self.plan.games // 2, int(self.plan.games * iterations / (budget * decisions))))
