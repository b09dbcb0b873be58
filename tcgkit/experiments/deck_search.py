"""`decks`, how its result is shown, and the decklists that it writes."""

from itertools import count
from pathlib import Path
from typing import Any, Unpack

import pandas as pd
from attrs import evolve
from matplotlib.figure import Figure

from tcgkit.arena.plans import Plan
from tcgkit.display import pages
from tcgkit.display.pages import Noted
from tcgkit.experiments import charts
from tcgkit.experiments.evolving import SHARED, UNWANTED, Found, find_decks
from tcgkit.experiments.results import Playing, Result, Section, Source, records
from tcgkit.experiments.wording import level_text, shift_text
from tcgkit.ruleset import Ruleset, decklist_text, load

GAMES = 4000
GENERATIONS = 16
POPULATION = 16


class DeckSearch(Result):
    """`decks` and `matchups` hold the finalists' scores on fresh seeds, and `lists` their decklists as text.

    `cards` has a row for each legal card. `shared` names those in every finalist, `unwanted` those in none.
    """

    def __init__(self, base: Ruleset, found: Found) -> None:
        self.base, self._found, self.errors = base, found, found.errors
        self.decks, self.matchups, self.cards, self.history = (
            found.decks,
            found.matchups,
            found.cards,
            found.history,
        )
        self.shared, self.unwanted = (
            list(self.cards.loc[self.cards["verdict"] == verdict, "card"]) for verdict in (SHARED, UNWANTED)
        )
        self.lists = {
            row["deck"]: decklist_text(evolve(found.lists[row["deck"]], about=self._about(row)))
            for _, row in self.decks.iterrows()
            if row["deck"] in found.lists
        }

    @property
    def title(self) -> str:
        return f"The strongest {self._found.format} decks found for {self.base.title or self.base.name}"

    @property
    def method(self) -> str:
        return f"The field is {', '.join(self._found.field)}. About {self._found.plan.method('finalist')}"

    def plot(self) -> Figure:
        """The course of the search, and the finalists on fresh seeds."""
        return charts.search(self.history, self.decks)

    def write(self, folder: str | Path) -> list[Path]:
        """Write each decklist. A different file of the same name is kept, and the new one gets a number."""
        paths = []
        for name, text in self.lists.items():
            names = (Path(folder) / f"{name}{f'-{n}' if n > 1 else ''}.txt" for n in count(1))
            free = next(path for path in names if not path.exists() or path.read_bytes() == text.encode())
            paths.append(pages.write(free, text))
        return paths

    def summary(self) -> dict[str, Any]:
        decks = [row | {"list": self.lists.get(row["deck"])} for row in records(self.decks)]
        tables = {"matchups": records(self.matchups), "cards": records(self.cards)}
        return {
            "field": self._found.field,
            "decks": decks,
            "shared": self.shared,
            "unwanted": self.unwanted,
            **tables,
            "errors": self.errors,
        }

    def _about(self, row: Any) -> str:
        field = ", ".join(self._found.field)
        return f"Found by search. Scores {level_text(row, 'score', True)} against {field}."

    def _sections(self, full: bool) -> list[Section]:
        scores = [
            [
                row["deck"],
                level_text(row, "score", True),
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
                "yes" if row["needed"] else "not shown",
            ]
            for _, row in priced.iterrows()
        ]
        if worth:
            lines.append(f"Worth is what {self.decks['deck'].iloc[0]} loses with random cards in its place.")
        sections = [
            Section(table=table, folded=list(self.lists.items()) if full else ()),
            Section(
                "Cards",
                lines,
                pd.DataFrame(worth, columns=["card", "mean copies", "worth", "needed"]),
                [("Table: every card", self.cards[["card", "verdict", "decks", "copies"]])] if full else (),
            ),
        ]
        if full:
            cells = [
                [row["deck"], row["opponent"], level_text(row, "score", True)]
                for _, row in self.matchups.iterrows()
            ]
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
    out: str | Path | None = None,
    **playing: Unpack[Playing],
) -> DeckSearch:
    """Evolve legal decks against the field, which is `decks=` or the ruleset's own, and confirm the best.

    `games` is for each finalist. `out` gets the page; `.write(folder)` writes the decklists.
    """
    rules = load(ruleset)
    with Plan(games=games, **playing).connected() as plan:
        result = DeckSearch(rules, find_decks(rules, plan, format, generations, population))
    if out is not None:
        result.save(out)
    return result
