"""An arena: some loadouts of a ruleset, who meets whom, and the bots that have trained on them."""

import functools
from typing import Any

from attrs import Factory, define, frozen

from tcgkit.arena.plans import Plan
from tcgkit.bots import Bot, make_bot
from tcgkit.engine import Game
from tcgkit.ruleset import Loadout, Ruleset
from tcgkit.runner.schedule import pair_up, rotation
from tcgkit.stats.metrics import metric_names

Pair = tuple[Loadout, Loadout]


@frozen
class Entrant:
    """Which of an arena's bots plays a side. `training` is a multiple of the plan's effort."""

    spec: Any
    training: float = 1.0
    without: tuple[str, ...] = ()


@define(eq=False, slots=False)
class Arena:
    """By default, all the loadouts meet all. `played` and `errors` count the games played here so far."""

    plan: Plan
    ruleset: Ruleset
    loadouts: tuple[Loadout, ...]
    pairs: tuple[Pair, ...] = Factory(
        lambda self: tuple((self.loadouts[a], self.loadouts[b]) for a, b in rotation(len(self.loadouts))),
        takes_self=True,
    )
    name: str = ""
    played: int = 0
    errors: int = 0
    _bots: dict[tuple[Any, int, float], Bot] = Factory(dict)

    @staticmethod
    def of(plan: Plan, ruleset: Ruleset) -> "Arena":
        """The arena of the plan's decks, which meet as they do in `simulate`."""
        loadouts, pairs = pair_up(ruleset, plan.decks, None, rotation)
        return Arena(plan, ruleset, loadouts, tuple((loadouts[a], loadouts[b]) for a, b in pairs))

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.loadouts]

    @property
    def entrants(self) -> tuple[Entrant, Entrant]:
        """The plan's own bots."""
        return Entrant(self.plan.bots[0]), Entrant(self.plan.bots[1])

    @property
    def metrics(self) -> list[str]:
        """The metrics that games between these loadouts and bots have."""
        met = {each.name for a, b in self.pairs if a.name != b.name for each in (a, b)}
        has = {
            "a_score": self.plan.bots[0] != self.plan.bots[1] or (bool(met) and len(self.pairs) == 1),
            "matchup_spread": len(met) > 1,
            "deck_spread": len(met) > 2,
        }
        return [name for name in metric_names(self.ruleset) if has.get(name, True)]

    def mirrors(self) -> list[Pair]:
        return [(each, each) for each in self.loadouts]

    def rivals(self, name: str) -> list[Loadout]:
        """Whom a loadout meets: the others, or itself if there are none."""
        met = [b if a.name == name else a for a, b in self.pairs if name in (a.name, b.name)]
        return list({each.name: each for each in met if each.name != name}.values()) or met[:1]

    def bot(self, entrant: Entrant, replicate: int) -> Bot:
        """An entrant's bot in one replicate. The later replicates may train alongside it."""
        spec, plan, usual = entrant.spec, self.plan, entrant.training == 1
        replicate = replicate if usual else plan.first_replicate
        key = spec if isinstance(spec, str) else id(spec), replicate, entrant.training
        if key not in self._bots:
            effort = plan.effort * entrant.training
            how: dict[str, Any] = {"effort": effort, "workers": plan.workers, "progress": plan.progress}
            self._bots[key] = make_bot(self._game, spec, seed=replicate, **how)
        return self._bots[key].without(*entrant.without) if entrant.without else self._bots[key]

    @functools.cached_property
    def _game(self) -> Game:
        return Game(self.ruleset, self.loadouts)
