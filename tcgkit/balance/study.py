"""All the evidence for one report: which games are played for it, and how many."""

import itertools
from collections.abc import Iterator

import pandas as pd
from attrs import Factory, define, evolve

from tcgkit.arena.arenas import Arena
from tcgkit.arena.formats import other_formats
from tcgkit.arena.measurements import Measurements
from tcgkit.arena.plans import Plan
from tcgkit.arena.series import Series, whole_rounds
from tcgkit.arena.tolerances import tolerances
from tcgkit.balance import load, mechanics, pace
from tcgkit.balance.briefs import (
    CHECK_BUDGET,
    CHECK_ITERATIONS,
    CHECKING_BOT,
    FIELD_ITERATIONS,
    RUNG_ITERATIONS,
    Brief,
)
from tcgkit.balance.cards.study import CardStudy, study_cards
from tcgkit.balance.detail import source_of, stacked
from tcgkit.balance.fields import MOST_DETAIL, Field, detailed, played
from tcgkit.balance.ladder import Rung, ladder
from tcgkit.balance.restrictions import Restriction, ban_work, restrict
from tcgkit.ruleset import Ruleset
from tcgkit.ruleset.cardtext import marks
from tcgkit.runner import Run, budgets
from tcgkit.runner.manifest import stored_drifts
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.metrics import (
    FINISHED,
)
from tcgkit.stats.verdicts import Band

DEFAULT_GAMES = 10_000
_TRIED, _TRIED_THOROUGHLY = 2, 8
_BUDGETS, _THOROUGH_BUDGETS = (8, 16), (8, 16, 32, 64)
_REPLAYED, _SEARCHED = 20, 5  # games replayed to count values, and to see which cards are chosen
_MOST_PICKS = 400
_MOST_TURNS = 1_000_000  # behind pace and drama. Where games are long, fewer are taken, but each one whole.


@define
class Study:
    """The first field is the main one; the others are the ruleset's other formats."""

    brief: Brief
    fields: list[Field]
    bots: tuple[str, ...]
    stored: Run | None
    cards: CardStudy
    turns: pd.DataFrame
    drama: pd.DataFrame
    load: dict[str, Estimate]
    load_causes: pd.DataFrame
    tracked: pd.DataFrame
    restrictions: list[Restriction] = Factory(list)
    rungs: list[Rung] = Factory(list)

    @property
    def ruleset(self) -> Ruleset:
        return self.brief.ruleset

    @property
    def plan(self) -> Plan:
        return self.brief.plan

    @property
    def tolerances(self) -> dict[str, float]:
        return self.brief.tolerances

    @property
    def main(self) -> Field:
        return self.fields[0]

    @property
    def training(self) -> float | None:
        """The effort that the bots of the main figures trained to, if that is known."""
        if self.stored:
            record = self.stored.manifest.get("training")
            return float(record["effort"]) if record else None
        return trunk.work * trunk.effort if (trunk := self.main.arena.trunk) else None

    def by_search(self, field: Field) -> Measurements:
        """A whole field as `search` plays it."""
        if not field.by_search:
            games, arena = self.brief.search_games(CHECK_BUDGET, FIELD_ITERATIONS), field.arena
            field.by_search = Series(arena, "search", games, arena.sides([CHECKING_BOT])).measure()
        return field.by_search


def study(ruleset: Ruleset, plan: Plan, *, thorough: bool = False) -> Study:
    """Play everything that a report needs. Unless the plan names decks, that includes the other formats."""
    limits, main = tolerances(ruleset), main_field(ruleset, plan)
    return _completed([main, *(() if plan.decks else other_fields(main.arena))], limits, thorough, None)


def study_of_run(run: Run, plan: Plan, *, thorough: bool = False) -> Study:
    """The same from a stored run. Its games are read, and only what it lacks is played."""
    limits = tolerances(run.ruleset)
    measured = evolve(Measurements.of_run(run), drifts=stored_drifts(run.manifest))
    pairs = [(run.loadouts[a], run.loadouts[b]) for a, b in run.manifest["matchups"]]
    decks = [each for each in run.loadouts if any(each in pair for pair in pairs)]
    arena = Arena.of(evolve(plan, decks=decks, budget=budgets.EXPERIMENT), run.ruleset, pairs)
    runs = [run] if run.detail and not run.turns_are_cut else detailed(arena, plan.games)
    return _completed([Field.of(arena, measured, runs)], limits, thorough, run)


def main_field(ruleset: Ruleset, plan: Plan) -> Field:
    """The games behind a report's figures on seats, decks and matchups."""
    return played(Arena.of(evolve(plan, budget=budgets.REPORT), ruleset), plan.games)


def other_fields(main: Arena) -> Iterator[Field]:
    """The fields of the ruleset's other formats. Those of one format share a training."""
    for _, group in itertools.groupby(other_formats(main), key=lambda each: each.loadouts[0].format):
        formats, trunk = list(group), None
        for each in formats:
            arena = each.hosted(main, formats, trunk)
            field = played(arena, whole_rounds(main.plan.games * (2 if each.rows else 1), len(arena.pairs)))
            yield evolve(field, rows=each.rows, undealt=each.undealt)
            trunk = field.arena.trunk


def _completed(fields: list[Field], limits: dict[str, float], thorough: bool, stored: Run | None) -> Study:
    main = fields[0]
    ruleset, plan, runs = main.arena.ruleset, main.arena.plan, main.runs
    brief = Brief(ruleset, plan, thorough, limits, main.measured.estimate("mean_decisions").estimate)
    asked = pd.concat([x.load for x in runs])
    watched = int(_MOST_TURNS / max(1.0, main.games["turns"].mean()))
    turns = pace.won_turns(main.games, stacked(runs, "turns", min(MOST_DETAIL, max(2, watched // len(runs)))))
    turn_counts = [sum(float(x["turns"].sum()) for x in run.batches("games", ["turns"])) for run in runs]
    finished = main.games[main.games["outcome"].isin(FINISHED)].drop_duplicates("deal")["game"]
    sample = finished.sample(min(_REPLAYED, len(finished), max(2, plan.games // 100)), random_state=0)
    replays = [run.replay(number) for run, number in (source_of(runs, game) for game in sample)]
    held, tracked = load.tracked(ruleset, (replay.walk() for replay in replays))
    found = Study(
        brief,
        fields,
        (stored or runs[0]).bots,
        stored,
        study_cards(brief, fields),
        turns,
        pace.drama_by_game(turns),
        load.decision_load(ruleset, runs, turn_counts) | held,
        load.cause_table(ruleset, asked, sum(turn_counts)),
        tracked,
    )
    statuses = found.cards.usage
    plan.say("Forbidding each mechanic in turn...")
    names = mechanics.optional_mechanics(ruleset, asked)
    if not ruleset.actions and not ruleset.abilities and len(ruleset.card_types) > 1:
        names += [name for name in mechanics.chosen_types(ruleset, replays[:_SEARCHED]) if name not in names]
    if thorough:
        used = set[str]().union(
            *(marks(ruleset, ruleset.cards[x]) for x in statuses["card"][statuses["plays"] > 0])
        )
        names += [name for name in ruleset.keywords if name in used and name not in names]
    each, work = brief.side_games, ban_work(len(names)) * (2 if thorough else 1)
    band, most_tried = Band(low=limits["mechanic"]), _TRIED_THOROUGHLY if thorough else _TRIED
    found.restrictions = restrict(main.arena, names, each, band, work, most_tried)
    if plan.trained:
        plan.say("Climbing the bot ladder...")
        budgets = _THOROUGH_BUDGETS if thorough else _BUDGETS
        iterations = CHECK_ITERATIONS if thorough else RUNG_ITERATIONS
        search_games = {budget: brief.search_games(budget, iterations) for budget in budgets}
        found.rungs = ladder(main.arena, brief.side_games, search_games)
    return found
