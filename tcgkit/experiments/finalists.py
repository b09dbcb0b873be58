"""Candidate loadouts against a field: quick scores for a search, and intervals for its finalists."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import pandas as pd
from attrs import frozen

from tcgkit.arena.memo import remembered
from tcgkit.arena.plans import Block, Plan, whole_deals
from tcgkit.arena.replicates import derive
from tcgkit.bots import make_bot
from tcgkit.bots.specs import train_ahead
from tcgkit.engine import Game
from tcgkit.experiments.estimates import difference, level, levels, pool
from tcgkit.experiments.ledgers import DECK, MATCHUP, entries, failures, finished, seat_score
from tcgkit.ruleset import Loadout, Ruleset


@frozen
class Field:
    """The loadouts to beat. A candidate's name must be none of theirs."""

    ruleset: Ruleset
    loadouts: Sequence[Loadout]
    plan: Plan

    def bots(self, candidates: Sequence[Loadout], replicate: int, later: Sequence[int] = ()) -> Any:
        """Bots that know both the field and these candidates. The `later` replicates may train alongside."""
        game, plan = Game(self.ruleset, [*self.loadouts, *candidates]), self.plan
        how: dict[str, Any] = {"effort": plan.effort, "workers": plan.workers, "progress": plan.progress}
        train_ahead(plan.sides, [(game, x) for x in (replicate, *later)], **how)
        return [make_bot(game, spec, seed=replicate, **how) for spec in plan.sides]

    def searched(self, what: str, search: Callable[[], pd.DataFrame]) -> pd.DataFrame:
        """The table that a whole search gives, from the cache if it was made before."""
        whole = Block(self.plan.first_replicate, self.plan.seed, self.plan.games)
        return remembered(f"{what} against {self.loadouts}", [self.ruleset], self.plan, whole, search)

    def play(self, candidates: Sequence[Loadout], games: int, seed: int, bots: Any) -> pd.DataFrame:
        """About `games` for each candidate: a row a game, with its candidate, opponent and score."""
        each = whole_deals(games / len(self.loadouts))
        matchups = [(candidate, opponent) for candidate in candidates for opponent in self.loadouts]
        run = self.plan.play(
            self.ruleset, Block(0, seed, each * len(matchups)), decks=None, matchups=matchups, bots=bots
        )
        played = run.games
        first, second = played["first_deck"].astype(str), played["second_deck"].astype(str)
        a_first = played["a_seat"] == 0
        done = finished(played)
        return played[["deal", "outcome"]].assign(
            candidate=first.where(a_first, second),
            opponent=second.where(a_first, first),
            score=seat_score(done, done["a_seat"]),
        )

    def scores(self, candidates: Sequence[Loadout], games: int, seed: int, bots: Any) -> pd.Series:
        """Each candidate's score. Unfinished games count as lost here, so that no search breeds stalling."""
        played = self.play(candidates, games, seed, bots)
        return played["score"].fillna(0.0).groupby(played["candidate"]).mean()


@frozen(eq=False)
class Confirmed:
    """Games on fresh seeds by freshly trained bots, a table for each replicate."""

    plan: Plan
    played: list[tuple[Block, pd.DataFrame]]

    @property
    def errors(self) -> int:
        return sum(failures(games) for _, games in self.played)

    def scores(self) -> pd.DataFrame:
        """By candidate: its score over finished games, and its games and unfinished games."""
        every = pd.concat(games for _, games in self.played)
        counts = every["score"].isna().groupby(every["candidate"]).agg(games="size", unfinished="sum")
        return self._levels(DECK, None).reindex(counts.index).drop(columns="deals").join(counts)

    def matchups(self, candidate: str) -> pd.DataFrame:
        """By opponent: one candidate's score."""
        return self._levels(MATCHUP, candidate)

    def loss(self, candidate: str, stand_in: str) -> pd.DataFrame:
        """One row, or none if either finished no game: the first one's score less the second's."""
        blocks = []
        for block, games in self.played:
            done = games.dropna(subset="score")
            sides = (done[done["candidate"] == name] for name in (stand_in, candidate))
            before, after = (entries(DECK, candidate, side["deal"], side["score"]) for side in sides)
            blocks.append((block, difference(before, after)))
        return pool(blocks, self.plan.trained)

    def _levels(self, kind: str, candidate: str | None) -> pd.DataFrame:
        blocks = []
        for block, games in self.played:
            done = games.dropna(subset="score")
            done = done if candidate is None else done[done["candidate"] == candidate]
            names = done["candidate" if candidate is None else "opponent"]
            blocks.append((block, level(entries(kind, names, done["deal"], done["score"]))))
        return levels(pool(blocks, self.plan.trained)).droplevel("kind")


def confirm(field: Field, candidates: Sequence[Loadout]) -> Confirmed:
    """Play the plan's games for each candidate, with nothing that the search has used."""
    plan, played = field.plan.fresh("confirmation"), []

    def play(block: Block) -> pd.DataFrame:
        plan.say(f"Confirming on fresh seeds, replicate {block.replicate - plan.first_replicate + 1}")
        later = range(block.replicate + 1, plan.first_replicate + plan.replicates)
        bots = field.bots(candidates, block.replicate, later)
        return field.play(candidates, block.games, derive(block.seed), bots)

    what = f"confirmation of {candidates} against {field.loadouts}"
    for block in plan.blocks():
        played.append((block, remembered(what, [field.ruleset], plan, block, partial(play, block))))
    return Confirmed(plan, played)
