"""All the evidence for one report: which games are played for it, and how many."""

import functools
import itertools
from collections.abc import Callable, Iterator, Sequence

import pandas as pd
from attrs import Factory, define, evolve

from tcgkit import progress
from tcgkit.arena.arenas import Arena, Pair
from tcgkit.arena.formats import other_formats
from tcgkit.arena.measurements import Measurements
from tcgkit.arena.plans import Plan
from tcgkit.arena.series import Series
from tcgkit.arena.tolerances import tolerances
from tcgkit.balance import choices, load, mechanics, pace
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
from tcgkit.balance.luck import Luck, luck
from tcgkit.balance.restrictions import Restriction, ban_work, restrict
from tcgkit.ruleset import Ruleset
from tcgkit.ruleset.cardtext import marks
from tcgkit.runner import Replay, Run, budgets
from tcgkit.runner.manifest import stored_drifts
from tcgkit.runner.trunks import trains
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.metrics import FINISHED
from tcgkit.stats.sums import Key
from tcgkit.stats.verdicts import Band

DEFAULT_GAMES = 10_000

_TRIED, _TRIED_THOROUGHLY = 2, 8
_BUDGETS, _THOROUGH_BUDGETS = (8, 16), (8, 16, 32, 64)
_REPLAYED, _SEARCHED = 20, 5  # games replayed to count values, and to see which cards are chosen
_TURNS_LOOKED_AT = 4  # in each game whose values are counted, about
_MOST_TURNS = 1_000_000  # behind pace and drama. Where games are long, fewer are taken, but each one whole.


@define(slots=False)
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
    luck: Luck = Factory(Luck)
    favourites: list[choices.Favourite] = Factory(list)
    restrictions: list[Restriction] = Factory(list)
    forgone: list[Restriction] = Factory(list)
    """The price of each favourite that is no mechanic."""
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

    @functools.cached_property
    def drama_figures(self) -> dict[str, Estimate]:
        return pace.drama(self.drama)

    def by_search(self, field: Field, key: Key, pairs: Sequence[Pair] = ()) -> Estimate:
        """A figure as `search` plays it: in the whole field, which findings share, or in a grid's `pairs`."""
        arena, sides = field.arena, field.arena.sides([CHECKING_BOT])
        if field.rows:
            games = arena.whole_rounds(self.brief.checking_games, len(pairs))
            return Series(arena, "search", games, sides, pairs).measure().estimate(*key)
        if not field.by_search:
            games = self.brief.search_games(CHECK_BUDGET, FIELD_ITERATIONS)
            field.by_search = Series(arena, "search", games, sides).measure()
        return field.by_search.estimate(*key)

    def measured_in(self, arena: Arena, key: Key, pairs: Sequence[Pair] = ()) -> Estimate:
        """A field's figure in its arena under other rules, with the allowance that it had."""
        pairs = pairs or arena.pairs
        series = Series(arena, "tested", arena.whole_rounds(self.brief.side_games, len(pairs)), pairs=pairs)
        return series.measure().allowing(arena.moves).estimate(*key)


def study(
    ruleset: Ruleset, plan: Plan, *, thorough: bool = False, watch: Callable[[Field], object] = id
) -> Study:
    """Play everything that a report needs. Unless the plan names decks, that includes the other formats.

    `watch` is shown each field as soon as it has been played.
    """
    limits = tolerances(ruleset)
    with progress.stage("", 0.5):
        fields = [main_field(ruleset, plan)]
    watch(fields[0])
    for field in () if plan.decks else other_fields(fields[0].arena):
        watch(field)
        fields.append(field)
    return _completed(fields, limits, thorough, None)


def study_of_run(run: Run, plan: Plan, *, thorough: bool = False) -> Study:
    """The same from a stored run. Its games are read, and only what it lacks is played."""
    limits = tolerances(run.ruleset)
    measured = evolve(Measurements.of_run(run), drifts=stored_drifts(run.manifest))
    pairs = [tuple(run.loadouts[place] for place in each) for each in run.manifest["matchups"]]
    decks = [each for each in run.loadouts if any(each in pair for pair in pairs)]
    arena = Arena.of(evolve(plan, decks=decks, budget=budgets.EXPERIMENT), run.ruleset, pairs)
    with progress.stage("Playing", 0.3):
        runs = [run] if run.has_table("turns") and not run.turns_are_cut else detailed(arena, plan.games)
    return _completed([Field.of(arena, measured, runs)], limits, thorough, run)


def main_field(ruleset: Ruleset, plan: Plan) -> Field:
    """The games behind a report's figures on seats, decks and matchups."""
    return played(Arena.of(evolve(plan, budget=budgets.REPORT), ruleset), plan.games)


def other_fields(main: Arena) -> Iterator[Field]:
    """The fields of the ruleset's other formats. Those of one format share a training."""
    with progress.stage("", 0.005):
        others = list(other_formats(main))
    for _, group in itertools.groupby(others, key=lambda each: each.loadouts[0].format):
        formats, trunk = list(group), None
        for each in formats:
            arena = each.hosted(main, formats, trunk)
            games = arena.whole_rounds(main.plan.games * (2 if each.rows else 1), len(arena.pairs))
            with progress.stage(each.name.capitalize(), 0.25 / len(others)):
                field = evolve(played(arena, games, "cards"), rows=each.rows, undealt=each.undealt)
            yield field
            trunk = field.arena.trunk


def _completed(fields: list[Field], limits: dict[str, float], thorough: bool, stored: Run | None) -> Study:
    main = fields[0]
    ruleset, plan, runs = main.arena.ruleset, main.arena.plan, main.runs
    brief = Brief(ruleset, plan, thorough, limits, main.measured.estimate("mean_decisions").estimate)
    asked, length = pd.concat([x.load for x in runs]), max(1.0, main.games["turns"].mean())
    watched = min(MOST_DETAIL, max(ruleset.player_count, int(_MOST_TURNS / length) // len(runs)))
    turns = pace.won_turns(main.games, stacked(runs, "turns", watched), ruleset.sides)
    turn_counts = [sum(float(x["turns"].sum()) for x in run.batches("games", ["turns"])) for run in runs]
    replays = list(_replays(main, min(_REPLAYED, max(2, plan.games // 100))))
    every = max(1, int(length / _TURNS_LOOKED_AT)) | 1  # An odd stride sees both players' turns.
    held, tracked = load.tracked(ruleset, (replay.walk(log=False) for replay in replays), every)
    with progress.stage("Pricing the cards", 0.1):
        cards = study_cards(brief, fields)
    found = Study(
        brief,
        fields,
        (stored or runs[0]).bots,
        stored,
        cards,
        turns,
        pace.drama_by_game(turns, ruleset.sides),
        load.decision_load(ruleset, runs, turn_counts) | held,
        load.cause_table(ruleset, asked, sum(turn_counts)),
        tracked,
    )
    with progress.stage("Playing deals again", 0.01):
        found.luck = luck(main.arena, brief.side_games // 2)
    with progress.stage("Forbidding each mechanic", 0.1):
        _price_mechanics(found, asked, replays[:_SEARCHED])
        if trains(plan.bots[0]):
            _price_favourites(found)
    if plan.trained:
        with progress.stage("Climbing the bot ladder", 0.04):
            iterations = CHECK_ITERATIONS if thorough else RUNG_ITERATIONS
            rungs = _THOROUGH_BUDGETS if thorough else _BUDGETS
            found.rungs = ladder(
                main.arena, brief.side_games, {x: brief.search_games(x, iterations) for x in rungs}
            )
    return found


def _replays(field: Field, count: int) -> Iterator[Replay]:
    """Of some finished games, each from a deal of its own."""
    finished = field.games[field.games["outcome"].isin(FINISHED)].drop_duplicates("deal")["game"]
    for game in finished.sample(min(count, len(finished)), random_state=0):
        run, number = source_of(field.runs, game)
        yield run.replay(number)


def _price_mechanics(study: Study, asked: pd.DataFrame, replays: list[Replay]) -> None:
    ruleset, thorough, statuses = study.ruleset, study.brief.thorough, study.cards.usage
    names = mechanics.optional_mechanics(ruleset, asked)
    if not ruleset.actions and not ruleset.abilities and len(ruleset.card_types) > 1:
        names += [name for name in mechanics.chosen_types(ruleset, replays) if name not in names]
    if thorough:
        used = set[str]().union(
            *(marks(ruleset, ruleset.cards[x]) for x in statuses["card"][statuses["plays"] > 0])
        )
        names += [name for name in ruleset.keywords if name in used and name not in names]
    work, most_tried = (
        ban_work(len(names)) * (2 if thorough else 1),
        _TRIED_THOROUGHLY if thorough else _TRIED,
    )
    band = Band(low=study.tolerances["mechanic"])
    study.restrictions = restrict(study.main.arena, names, study.brief.side_games, band, work, most_tried)


def _price_favourites(study: Study) -> None:
    main = study.main
    study.favourites = choices.favourites(main.arena, study.brief.side_games)
    priced = {"", *(each.name for each in study.restrictions)}
    bans = (x.ban for x in study.favourites if x.best.estimate > study.tolerances["choice"])
    names = [name for name in dict.fromkeys(bans) if name not in priced][:_TRIED]
    study.forgone = restrict(main.arena, names, study.brief.side_games, Band(), ban_work(len(names)))
