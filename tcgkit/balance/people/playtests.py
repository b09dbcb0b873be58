"""All that a report says of people's games."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from attrs import Factory, define

from tcgkit import progress
from tcgkit.balance.fields import Field
from tcgkit.balance.people.editions import Edition, editions
from tcgkit.balance.people.figures import ALONE, MIXED, Beside, caveats, figure_table, figures
from tcgkit.balance.people.opinions import Disagreement, Habit, SecondOpinions
from tcgkit.display import pages
from tcgkit.display.replay_page import saved_game_page
from tcgkit.ruleset import InputError
from tcgkit.ruleset.problems import counted
from tcgkit.runner.saved_games import SavedGame
from tcgkit.stats.estimates import Estimate

MOST_HEARD, MOST_PAGES = 200, 12
_STOPS_A_GAME = 100  # of the budget for pricing moves, for each game that the report is to play
_FEWEST_STOPS, _FEWEST_WORLDS, _MOST_WORLDS = 20_000, 40, 200


@define(slots=False)
class Playtests:
    """The first edition is that of the report's own rules. Only its games are gone through move by move."""

    editions: list[Edition]
    left_out: list[str]
    figures: list[Beside]
    heard: list[SavedGame] = Factory(list)
    opinions: SecondOpinions | None = None
    disagreements: list[Disagreement] = Factory(list)
    habits: list[Habit] = Factory(list)

    @property
    def sentence(self) -> str:
        own, others = len(self.editions[0].games), sum(len(each.games) for each in self.editions[1:])
        notes = sum(len(saved.notes) for each in self.editions for saved in each.games)
        parts = [f"People played {counted(own, 'game')} under these rules"]
        parts += [f" and {others:,} under others"] * bool(others)
        parts += [f", and left {counted(notes, 'note')}"] * bool(notes)
        return (
            "".join(parts) + "." + f" {counted(len(self.left_out), 'file')} left out." * bool(self.left_out)
        )

    def caveats(self, edition: Edition) -> str:
        return caveats(edition)

    def side_by_side(self, edition: Edition) -> pd.DataFrame:
        """For the page: a row for each figure, and a column for each sort of table that people sat at."""
        rows: dict[str, dict[str, Any]] = {}
        for each in (x for x in self.figures if x.rules == edition.name):
            row = rows.setdefault(each.figure, {"figure": each.figure})
            row[each.players] = _cell(
                each.people, each.is_share, f", in {counted(each.people.count, 'game')}"
            )
            if each.bots.count:
                row["bots"] = _cell(each.bots, each.is_share)
        table = pd.DataFrame(rows.values())
        return table[[x for x in ("figure", ALONE, MIXED, "bots") if x in table]].fillna("")

    @functools.cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        notes = (
            {"rules": edition.name, "game": saved.path.stem, "decision": note.decision + 1}
            | {"player": saved.opening.seats[note.seat].name, "moment": note.moment, "note": note.text}
            for edition in self.editions
            for saved in edition.games
            for note in saved.notes
        )
        habits = (
            {"action": x.action, "offers": x.people.count}
            | x.people.columns("people")
            | x.bots.columns("bots")
            for x in self.habits
        )
        moves = (
            {"game": x.saved.path.stem, "decision": x.decision, "player": x.player, "moment": x.moment}
            | {"played": x.played, "preferred": x.preferred, **x.gain.columns("gain")}
            for x in self.disagreements
        )
        found = {"people": figure_table(self.figures), "people_notes": pd.DataFrame(notes)}
        found |= {"people_actions": pd.DataFrame(habits), "people_moves": pd.DataFrame(moves)}
        return {name: table for name, table in found.items() if len(table)}

    @functools.cached_property
    def replays(self) -> dict[SavedGame, str]:
        """The page of each game that the section points into."""
        wanted = [*(each.saved for each in self.disagreements), *(x for x in self.heard if x.notes)]
        games = list(dict.fromkeys(wanted))[:MOST_PAGES]
        return {saved: f"replays/people-{number}.html" for number, saved in enumerate(games, 1)}

    def files(self) -> dict[str, str]:
        judge = self.opinions.bot if self.opinions else None
        return {name: saved_game_page(saved, judge=judge) for saved, name in self.replays.items()}

    def to_data(self) -> dict[str, Any]:
        return {
            "rules": [{"name": x.name, "changes": x.changes, "games": len(x.games)} for x in self.editions],
            "figures": [
                {"rules": x.rules, "players": x.players, "figure": x.figure, "people": x.people.to_data()}
                | {"bots": x.bots.to_data() if x.bots.count else None}
                for x in self.figures
            ],
            "left_out": self.left_out,
        }


def _cell(figure: Estimate, is_share: bool, more: str = "") -> pages.Noted:
    written = pages.percent if is_share else pages.number
    return pages.Noted(written(figure.estimate), (pages.interval(figure, written) + more).removeprefix(", "))


def study_playtests(field: Field, files: Sequence[Path]) -> Playtests:
    """People's games beside a field's. Its trained bot, if it has one, gives the second opinions."""
    arena, plan = field.arena, field.arena.plan
    sorted_games, left_out = editions(arena.ruleset, files)
    own, *others = sorted_games
    found = Playtests(sorted_games, left_out, [*figures(own, field.measured)])
    found.figures += [figure for each in others for figure in figures(each, None)]
    if own.games and arena.trunk and arena.trunk.end:
        (bot,) = plan.bots_at([arena.trunk.end])
        found.opinions = SecondOpinions(bot, max(_FEWEST_STOPS, _STOPS_A_GAME * plan.games))
    for saved in progress.each(own.games[::-1][:MOST_HEARD]):
        try:
            game = saved.game()
            for _ in saved.walk(game):
                pass
        except InputError as error:
            left_out.append(f"{error}. Its result and notes count, but not its moves")
            continue
        found.heard.append(saved)
        if found.opinions:
            found.opinions.hear(saved, game)
    if found.opinions:
        worlds = min(_MOST_WORLDS, max(_FEWEST_WORLDS, plan.games // 50))
        found.disagreements, found.habits = found.opinions.disagreements(worlds), found.opinions.habits()
    return found
