"""`decks`: the strongest loadouts against a field, confirmed on fresh seeds and written as decklists."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from pathlib import Path
from random import Random
from typing import Any, Unpack

import pandas as pd
from attrs import evolve
from matplotlib.figure import Figure

from tcgkit import progress
from tcgkit.arena.plans import Plan
from tcgkit.arena.probes import settled
from tcgkit.display import pages
from tcgkit.display.pages import Noted
from tcgkit.experiments import charts
from tcgkit.experiments.deck_builder import DeckBuilder
from tcgkit.experiments.evolution import Gauntlet, breed, race
from tcgkit.experiments.results import UNSETTLED_NOTE, Experiment, Playing, Section, Source, records, running
from tcgkit.experiments.wording import level_text, shift_text
from tcgkit.outputs import create_files, page_path, unused_path, user_path
from tcgkit.ruleset import Loadout, Ruleset, decklist_text, load, loadout, loadout_names, spelling
from tcgkit.ruleset.problems import mistake
from tcgkit.runner.schedule import deck_list, named_loadouts, with_players
from tcgkit.runner.seeds import derive
from tcgkit.stats.drift import UNMEASURED, allowed
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.metrics import DECK, MATCHUP
from tcgkit.stats.seats import fair_share
from tcgkit.stats.verdicts import CHANGED, UNSETTLED, ZERO, judge

GAMES = 4000
GENERATIONS = 16
POPULATION = 16
MOST_PRICED = 8
SHARED, UNWANTED, SOMETIMES = "shared", "unwanted", "sometimes"
_RANDOM_FIELD = 4


class DeckSearch(Experiment):
    """`decks` and `matchups` hold the finalists' scores on fresh seeds, and `lists` their decklists as text.

    `cards` has a row for each legal card. `shared` names those in every finalist, `unwanted` those in none.
    The finalists are in the search's order, since sorting by the confirmation would flatter the first.
    """

    def __init__(self, base: Ruleset, plan: Plan, format: str, generations: int, population: int) -> None:
        self.base, self._plan, self._format = base, plan, format
        self.lists: dict[str, str] = {}
        # The field meets a candidate one deck at a time, so it needn't have a deck for each seat.
        named = [named_loadouts(base, each) for each in deck_list(plan.decks)] or [named_loadouts(base, None)]
        opponents = list(dict.fromkeys(each for loadouts in named for each in loadouts))
        if not plan.decks and not any(each.draws for each in opponents):
            opponents = []
        if base.formats[format].pick:
            self._race(opponents)
        else:
            self._breed(opponents, generations, population)

    def _race(self, opponents: list[Loadout]) -> None:
        picks = {name: loadout(self.base, name) for name in loadout_names(self.base)[self._format]}
        if not picks:
            raise mistake(f"no card can be picked in the format {self._format}")
        gauntlet = Gauntlet(self.base, opponents or [picks[x] for x in picks if "+" not in x], self._plan)
        # The brackets keep a candidate's name apart from that of the same loadout in the field.
        with progress.stage("Searching", 0.5):
            left, history = race(gauntlet, [evolve(each, name=f"({name})") for name, each in picks.items()])
        self.history = pd.DataFrame(history)
        self._count_cards(left, (draw.cards[0] for each in picks.values() for draw in each.draws))
        with progress.stage("Confirming on fresh seeds", 1):
            self._confirm(gauntlet, {each.name[1:-1]: each for each in left}, {})

    def _breed(self, opponents: list[Loadout], generations: int, population: int) -> None:
        builder = DeckBuilder(self.base, self._format, Random(derive(self._plan.seed, "decks")))
        opponents = opponents or [
            builder.loadout(f"random-{n + 1}", builder.fresh()) for n in range(_RANDOM_FIELD)
        ]
        gauntlet = Gauntlet(self.base, opponents, self._plan)
        with progress.stage("Searching", 0.6):
            winners, history = breed(gauntlet, builder, generations, population)
        self.history, taken = pd.DataFrame(history), {each.name for each in opponents}
        names = (name for n in count(1) if (name := f"found-{n}") not in taken)
        builds = dict(zip(names, winners, strict=False))
        finalists = {name: builder.loadout(name, build) for name, build in builds.items()}
        self._count_cards(list(finalists.values()), (card for pool in builder.pool.values() for card in pool))
        stand_ins = {
            card: builder.without(winners[0], card, self.shared) for card in self.shared[:MOST_PRICED]
        }
        lacking = {card: builder.loadout(f"(without {card})", x) for card, x in stand_ins.items() if x}
        with progress.stage("Confirming on fresh seeds", 1):
            self._confirm(gauntlet, finalists, lacking)
        for name, build in builds.items():
            about = f"Found by search. Scores {level_text(self._scores[name], True)} against {self._field}."
            self.lists[name] = decklist_text(builder.deck(build, about))

    def _count_cards(self, finalists: Sequence[Loadout], pool: Iterable[str]) -> None:
        holders, copies = Counter[str](), Counter[str]()
        for each in finalists:
            holders.update({draw.cards[0] for draw in each.draws})
            for draw in each.draws:
                copies[draw.cards[0]] += draw.count
        verdicts = {0: UNWANTED, len(finalists): SHARED}
        rows = [
            (card, verdicts.get(holders[card], SOMETIMES), holders[card], copies[card] / len(finalists))
            for card in dict.fromkeys(pool)
        ]
        self.cards = pd.DataFrame(rows, columns=["card", "verdict", "decks", "copies"])
        self.cards = self.cards.sort_values(["decks", "copies"], ascending=False, ignore_index=True)
        self.shared, self.unwanted = (
            list(self.cards.loc[self.cards["verdict"] == verdict, "card"]) for verdict in (SHARED, UNWANTED)
        )

    def _confirm(
        self, gauntlet: Gauntlet, finalists: Mapping[str, Loadout], lacking: Mapping[str, Loadout]
    ) -> None:
        """Play the finalists, and the first one without some cards, with nothing that the search has used."""
        self._opponents = [each.name for each in gauntlet.opponents]
        arena = gauntlet.arena([*finalists.values(), *lacking.values()], self._plan.fresh("confirmation"))
        arena = settled(arena, self._plan.games * (len(finalists) + len(lacking)) // 2)
        series = {
            x.name: gauntlet.series(arena, "confirmation", [x], self._plan.games) for x in arena.loadouts
        }
        measured = {
            name: series[each.name].measure().allowing(arena.moves) for name, each in finalists.items()
        }
        self.errors = sum(each.count("error") for each in measured.values())
        self._scores = {name: each.estimate(DECK, finalists[name].name) for name, each in measured.items()}
        self._pairs = {
            (name, opponent): each.estimate(MATCHUP, finalists[name].name, opponent)
            for name, each in measured.items()
            for opponent in self._opponents
        }
        self.decks = pd.DataFrame(
            {
                "deck": name,
                **_columns("score", x),
                "games": x.count + x.unfinished,
                "unfinished": x.unfinished,
            }
            for name, x in self._scores.items()
        )
        self.matchups = pd.DataFrame(
            {"deck": name, "opponent": opponent, **_columns("score", x), "deals": x.deals}
            for (name, opponent), x in self._pairs.items()
        )
        best = next(iter(finalists.values())).name
        losses = [series[best].less(series[each.name]) for each in lacking.values()]
        self.errors += sum(each.baseline_errors for each in losses)
        worths = [each.estimate("a_score") for each in losses]
        if arena.moves:
            moves = [
                arena.moves.get((DECK, x), UNMEASURED) for x in (best, *(y.name for y in lacking.values()))
            ]
            worths = allowed(worths, [moves[0].less(each) for each in moves[1:]])
        judged = judge(worths, ZERO, changes=True)
        rows = [
            {"card": card, **_columns("worth", x.figure), "needed": x.verdict == CHANGED and x.figure.low > 0}
            for card, x in zip(lacking, judged, strict=True)
        ]
        kinds = {
            "card": "str",
            "worth": "float",
            "low": "float",
            "high": "float",
            "needed": "boolean",
            "settled": "boolean",
        }
        self.cards = self.cards.merge(pd.DataFrame(rows, columns=list(kinds)).astype(kinds), "left", "card")

    @property
    def _field(self) -> str:
        return ", ".join(self._opponents)

    @property
    def title(self) -> str:
        return f"The strongest {self._format} decks found for {self.base.title or self.base.name}"

    @property
    def method(self) -> str:
        return f"The field is {self._field}. About {self._plan.method('finalist')}"

    def plot(self) -> Figure:
        """The course of the search, and the finalists on fresh seeds."""
        return charts.search(
            self.history, self.decks, None if self.base.cooperative else fair_share(self.base)
        )

    def write(self, folder: str | Path) -> list[Path]:
        """Write each decklist. A different file of the same name is kept, and the new one gets a number."""
        home = user_path(folder)
        texts = {unused_path(home / f"{name}.txt", text): text for name, text in self.lists.items()}
        create_files(home, {path.name: text for path, text in texts.items() if not path.exists()})
        return list(texts)

    def summary(self) -> dict[str, Any]:
        decks = [row | {"list": self.lists.get(row["deck"])} for row in records(self.decks)]
        tables = {"matchups": records(self.matchups), "cards": records(self.cards)}
        return {
            "field": self._opponents,
            "decks": decks,
            "shared": self.shared,
            "unwanted": self.unwanted,
            **tables,
            "errors": self.errors,
        }

    def _sections(self, full: bool) -> list[Section]:
        scores = [
            [
                row["deck"],
                level_text(self._scores[row["deck"]], True),
                *(Noted(f"{row[x]:,}") for x in ("games", "unfinished")),
            ]
            for _, row in self.decks.iterrows()
        ]
        table = pd.DataFrame(scores, columns=["deck", "score against the field", "games", "unfinished"])
        lines = [
            f"In every finalist: {', '.join(self.shared) or 'no card'}.",
            f"In none: {pages.listed(self.unwanted) or 'no card'}.",
        ]
        priced = self.cards.dropna(subset="worth").sort_values("worth", ascending=False)
        worth = [
            [
                row["card"],
                Noted(f"{row['copies']:.1f}"),
                shift_text(row, "worth", True),
                "yes" if row["needed"] else "not shown" if row["settled"] else UNSETTLED,
            ]
            for _, row in priced.iterrows()
        ]
        if worth:
            lines.append(f"Worth is what {self.decks['deck'].iloc[0]} loses with random cards in its place.")
        sections = [
            Section(
                lines=[] if self.decks["settled"].all() else [UNSETTLED_NOTE],
                table=table,
                folded=list(self.lists.items()) if full else (),
            ),
            Section(
                "Cards",
                lines,
                pd.DataFrame(worth, columns=["card", "mean copies", "worth", "needed"]),
                [("Table: every card", self.cards[["card", "verdict", "decks", "copies"]])] if full else (),
            ),
        ]
        if full:
            cells = [[*pair, level_text(figure, True)] for pair, figure in self._pairs.items()]
            sections.append(
                Section("Matchups", (), pd.DataFrame(cells, columns=["deck", "opponent", "score"]))
            )
        return sections


def decks(
    ruleset: Source,
    *,
    format: str | None = None,
    games: int = GAMES,
    generations: int = GENERATIONS,
    population: int = POPULATION,
    players: int | None = None,
    out: str | Path | None = None,
    **playing: Unpack[Playing],
) -> DeckSearch:
    """Evolve legal decks against the field, which is `decks=` or the ruleset's own, and confirm the best.

    `games` is for each finalist. `out` gets the page; `.write(folder)` writes the decklists.
    """
    rules = with_players(load(ruleset), players)
    if generations < 1 or population < 2:
        raise mistake("a search needs at least one generation and a population of two")
    page = None if out is None else page_path(out)
    with running(f"Decks for {rules.name}", Plan(games=games, **playing)) as plan:
        result = DeckSearch(rules, plan, _format(rules, format), generations, population)
    if page:
        result.save(page)
    return result


def _format(ruleset: Ruleset, name: str | None) -> str:
    open_ones = [key for key, each in ruleset.formats.items() if each.sections]
    open_ones += [key for key, each in ruleset.formats.items() if each.pick]
    if not open_ones:
        raise mistake(f"{ruleset.name} has no decks to search: no format of it has `sections` or `pick`")
    return open_ones[0] if name is None else spelling.match("format with sections or picks", name, open_ones)


def _columns(name: str, figure: Estimate) -> dict[str, float]:
    return {name: figure.estimate, "low": figure.low, "high": figure.high, "settled": figure.settled}
