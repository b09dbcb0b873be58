"""All the evidence for one report: which games are played for it, and how many."""

import functools
import math
from collections.abc import Iterator

import pandas as pd
from attrs import Factory, define, evolve

from tcgkit.arena.arenas import Arena
from tcgkit.arena.measurements import Measurements
from tcgkit.arena.plans import Plan
from tcgkit.arena.probes import settled
from tcgkit.arena.series import LONGEST_DETAILED_LEG, Series, whole_rounds
from tcgkit.arena.tolerances import tolerances
from tcgkit.balance import load, mechanics, pace, replacements, screen, seventeen_lands, usage
from tcgkit.balance.detail import source_of, stacked
from tcgkit.balance.ladder import Rung, ladder
from tcgkit.balance.restrictions import Restriction, ban_work, restrict
from tcgkit.ruleset import Ruleset, loadout, loadout_names
from tcgkit.ruleset.cardtext import marks
from tcgkit.runner import Run, budgets
from tcgkit.runner.manifest import stored_drifts
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.metrics import (
    FINISHED,
)
from tcgkit.stats.verdicts import Band

DEFAULT_GAMES = 10_000
MOST_DETAIL = LONGEST_DETAILED_LEG
"""Card figures come from at most this many games of a field, which bounds the memory of a report."""

CHECK_BUDGET = 16
"""A verdict needs hundreds of games, so the search that checks one gets a small budget for each decision."""
CHECKING_BOT = f"search:{CHECK_BUDGET}"

_REPLACED, _REPLACED_THOROUGHLY = 3, 8
_TRIED, _TRIED_THOROUGHLY = 2, 8
_BUDGETS, _THOROUGH_BUDGETS = (8, 16), (8, 16, 32, 64)
# The iterations of search that each of the plan's games pays for: on a rung of the ladder, on the check of
# one finding, and on the check of a whole field, which several findings share.
_RUNG_ITERATIONS, _CHECK_ITERATIONS, _FIELD_ITERATIONS = 15, 25, 75
_REPLAYED, _SEARCHED = 20, 5  # games replayed to count values, and to see which cards are chosen
_MOST_PICKS = 400
_MOST_TURNS = 1_000_000  # behind pace and drama. Where games are long, fewer are taken, but each one whole.


@define
class Field:
    """An arena and its games. `games` and `cards` hold those that were recorded in detail."""

    arena: Arena
    measured: Measurements
    runs: list[Run]
    games: pd.DataFrame
    cards: pd.DataFrame
    lands: pd.DataFrame
    screen: pd.DataFrame = Factory(pd.DataFrame)
    replaced: list[replacements.Replacement] = Factory(list)
    by_search: Measurements | None = None
    rows: tuple[str, ...] = ()  # if the field is a grid of picks, the loadouts that are judged

    @property
    def judged(self) -> list[str]:
        return list(self.rows) or self.arena.names


@define
class Study:
    """The first field is the main one; the others are the ruleset's other formats."""

    ruleset: Ruleset
    plan: Plan
    thorough: bool
    tolerances: dict[str, float]
    fields: list[Field]
    bots: tuple[str, str]
    stored: Run | None
    card_usage: pd.DataFrame
    rule_usage: pd.DataFrame
    turns: pd.DataFrame
    drama: pd.DataFrame
    load: dict[str, Estimate]
    load_causes: pd.DataFrame
    tracked: pd.DataFrame
    restrictions: list[Restriction] = Factory(list)
    market: list[Restriction] = Factory(list)
    rungs: list[Rung] = Factory(list)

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

    @property
    def checks(self) -> bool:
        """Whether headline figures are played again by `search`."""
        return self.thorough and self.plan.bots == ("learned", "learned")

    @property
    def side_games(self) -> int:
        """The games for one side of an experiment."""
        return self.plan.games // (2 if self.thorough else 4)

    @property
    def checking_games(self) -> int:
        """The games in which `search` measures one figure again."""
        return self.search_games(CHECK_BUDGET, _CHECK_ITERATIONS)

    def by_search(self, field: Field) -> Measurements:
        """A whole field as `search` plays it."""
        if not field.by_search:
            games, arena = self.search_games(CHECK_BUDGET, _FIELD_ITERATIONS), field.arena
            field.by_search = Series(arena, "search", games, arena.sides([CHECKING_BOT])).measure()
        return field.by_search

    def search_games(self, budget: int, iterations: int) -> int:
        """How many games of search the plan pays for. Longer games get fewer."""
        decisions = self.main.measured.estimate("mean_decisions").estimate
        each = budget * (max(decisions, 1.0) if math.isfinite(decisions) else self.ruleset.limits.steps)
        return max(2, min(self.plan.games // 2, int(self.plan.games * iterations / each)))


def study(ruleset: Ruleset, plan: Plan, *, thorough: bool = False) -> Study:
    """Play everything that a report needs. Unless the plan names decks, that includes the other formats."""
    limits, main = tolerances(ruleset), main_field(ruleset, plan)
    return _completed([main, *(() if plan.decks else other_formats(main.arena))], limits, thorough, None)


def study_of_run(run: Run, plan: Plan, *, thorough: bool = False) -> Study:
    """The same from a stored run. Its games are read, and only what it lacks is played."""
    limits = tolerances(run.ruleset)
    measured = evolve(Measurements.of_run(run), drifts=stored_drifts(run.manifest))
    pairs = [(run.loadouts[a], run.loadouts[b]) for a, b in run.manifest["matchups"]]
    decks = [each for each in run.loadouts if any(each in pair for pair in pairs)]
    arena = Arena.of(evolve(plan, decks=decks, budget=budgets.EXPERIMENT), run.ruleset, pairs)
    runs = [run] if run.detail and not run.turns_are_cut else _detailed(arena, plan.games)
    return _completed([_field(arena, measured, runs)], limits, thorough, run)


def main_field(ruleset: Ruleset, plan: Plan) -> Field:
    """The games behind a report's figures on seats, decks and matchups."""
    return _played(Arena.of(evolve(plan, budget=budgets.REPORT), ruleset), plan.games)


def _played(arena: Arena, games: int) -> Field:
    arena = settled(arena, games)
    arena.plan.say(f"Playing {arena.name or arena.ruleset.name}...")
    if games > MOST_DETAIL:
        measured, runs = Series(arena, "field", games).measure(), _detailed(arena, games)
    else:
        measured, runs = Measurements(), Series(arena, "field", games, detail=True).runs()
        for replicate, run in enumerate(runs):
            measured.add(Measurements.of_run(run), replicate)
    return _field(arena, measured.allowing(arena.moves), runs)


def _detailed(arena: Arena, games: int) -> list[Run]:
    return Series(arena, "detail", min(games, MOST_DETAIL), detail=True).runs()


def _field(arena: Arena, measured: Measurements, runs: list[Run]) -> Field:
    games, cards = (stacked(runs, table, MOST_DETAIL) for table in ("games", "cards"))
    return Field(arena, measured, runs, games, cards, seventeen_lands.lands_table(games, cards))


def other_formats(main: Arena) -> Iterator[Field]:
    """Packs against packs; each first pick against each; and each pair of picks against the first picks."""
    ruleset, plan = main.ruleset, main.plan
    beside = functools.partial(main.hosting, evolve(plan, budget=budgets.OTHER_FORMAT))
    for key, names in loadout_names(ruleset).items():
        format = ruleset.formats[key]
        zones = [zone.replace("_", " ") for zone in format.pick]
        firsts, seconds = ([x for x in names if x.count("+") == depth] for depth in (0, 1))
        if format.sections or not firsts or len(firsts) ** 2 > _MOST_PICKS:
            continue
        plain = tuple(loadout(ruleset, name) for name in firsts)
        if not set(firsts) <= set(main.names):
            arena = beside(f"{zones[0]} by {zones[0]}" if zones else key, plain)
            yield _played(arena, whole_rounds(plan.games, len(arena.pairs)))
        if 0 < len(seconds) <= _MOST_PICKS:
            paired = tuple(loadout(ruleset, name) for name in seconds)
            pairs = tuple((one, other) for one in paired for other in plain)
            arena = beside(f"{zones[0]} by {zones[1]}", paired + plain, pairs)
            yield evolve(_played(arena, whole_rounds(2 * plan.games, len(pairs))), rows=tuple(seconds))


def _completed(fields: list[Field], limits: dict[str, float], thorough: bool, stored: Run | None) -> Study:
    main = fields[0]
    ruleset, plan, runs = main.arena.ruleset, main.arena.plan, main.runs
    every_run = [run for field in fields for run in field.runs]
    games, cards = (stacked(every_run, table, MOST_DETAIL) for table in ("games", "cards"))
    counters, asked = pd.concat([x.counters for x in every_run]), pd.concat([x.load for x in runs])
    watched = int(_MOST_TURNS / max(1.0, main.games["turns"].mean()))
    turns = pace.won_turns(main.games, stacked(runs, "turns", min(MOST_DETAIL, max(2, watched // len(runs)))))
    turn_counts = [sum(float(x["turns"].sum()) for x in run.batches("games", ["turns"])) for run in runs]
    finished = main.games[main.games["outcome"].isin(FINISHED)].drop_duplicates("deal")["game"]
    sample = finished.sample(min(_REPLAYED, len(finished), max(2, plan.games // 100)), random_state=0)
    replays = [run.replay(number) for run, number in (source_of(runs, game) for game in sample)]
    statuses = usage.card_table(ruleset, games, cards, counters)
    held, tracked = load.tracked(ruleset, (replay.walk() for replay in replays))
    found = Study(
        ruleset,
        plan,
        thorough,
        limits,
        fields,
        (stored or runs[0]).bots,
        stored,
        statuses,
        usage.rule_table(ruleset, games, statuses, counters, sum(map(len, every_run))),
        turns,
        pace.drama_by_game(turns),
        load.decision_load(ruleset, runs, turn_counts) | held,
        load.cause_table(ruleset, asked, sum(turn_counts)),
        tracked,
    )
    for field in fields:
        _price_cards(found, field)
    plan.say("Forbidding each mechanic in turn...")
    names = mechanics.optional_mechanics(ruleset, asked)
    if not ruleset.actions and not ruleset.abilities and len(ruleset.card_types) > 1:
        names += [name for name in mechanics.chosen_types(ruleset, replays[:_SEARCHED]) if name not in names]
    if thorough:
        played = set[str]().union(
            *(marks(ruleset, ruleset.cards[x]) for x in statuses["card"][statuses["plays"] > 0])
        )
        names += [name for name in ruleset.keywords if name in played and name not in names]
    market = mechanics.market_cards(ruleset, statuses)
    each, work = found.side_games, ban_work(len(names) + len(market)) * (2 if thorough else 1)
    band, most_tried = Band(low=limits["mechanic"]), _TRIED_THOROUGHLY if thorough else _TRIED
    found.restrictions = restrict(main.arena, names, each, band, work, most_tried)
    found.market = restrict(main.arena, market, each, Band(high=limits["deck"]), work)
    if plan.trained:
        plan.say("Climbing the bot ladder...")
        budgets = _THOROUGH_BUDGETS if thorough else _BUDGETS
        iterations = _CHECK_ITERATIONS if thorough else _RUNG_ITERATIONS
        search_games = {budget: found.search_games(budget, iterations) for budget in budgets}
        found.rungs = ladder(main.arena, found.side_games, search_games)
    return found


def _price_cards(study: Study, field: Field) -> None:
    arena, plan, thorough = field.arena, study.plan, study.thorough
    redrawn = {each.name: screen.redrawn(each) for each in arena.loadouts}
    if not any(map(screen.expected_copies, redrawn.values())):
        return
    plan.say(f"Pricing the cards of {arena.name or arena.ruleset.name}...")
    games, cards = field.games, field.cards
    if any(map(screen.fixed_cards, arena.loadouts)):
        pairs = [(redrawn[a.name], redrawn[b.name]) for a, b in arena.pairs]
        count = min(plan.games * (3 if thorough else 1), MOST_DETAIL)
        runs = Series(arena, "screen", count, arena.sides(plan.bots[:1]), pairs, detail=True).runs()
        games, cards = stacked(runs, "games"), stacked(runs, "cards")
    field.screen = screen.screen_table(arena.ruleset, list(redrawn.values()), games, cards)
    suspects = field.screen[field.screen["suspect"]]
    # The end of the interval nearer to 0 ranks them, so that a rare card's noise doesn't win it a place.
    ranked = (suspects["value_low"].clip(lower=0) - suspects["value_high"].clip(upper=0)).nlargest(
        _REPLACED_THOROUGHLY if thorough else _REPLACED
    )
    by_name = {each.name: each for each in arena.loadouts}
    chosen = suspects.loc[ranked.index]
    swaps = [
        replacements.swap(by_name[x], card) for x, card in zip(chosen["loadout"], chosen["card"], strict=True)
    ]
    field.replaced = replacements.replace(arena, swaps, study.side_games, study.tolerances["card"])
