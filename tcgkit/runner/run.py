"""A run: the games that were played, as a summary, as tables and as replays."""

import functools
import html
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import attrs

from tcgkit.engine import Game
from tcgkit.ruleset import SEAT_NAMES, InputError, Loadout, Ruleset
from tcgkit.ruleset.homes import with_art
from tcgkit.ruleset.problems import mistake, unknown
from tcgkit.runner import recorders, shards, summaries, tally
from tcgkit.runner.driver import Detail
from tcgkit.runner.first_traces import first_trace
from tcgkit.runner.manifest import Manifest, stored_drifts, stored_loadouts, stored_ruleset, stored_schedule
from tcgkit.runner.match import Match, engine_digest, restore
from tcgkit.runner.replay import OTHER_BUILD, Playthrough, Replay, follow, not_reproduced, stored_result
from tcgkit.runner.run_folder import RunFolder
from tcgkit.runner.schedule import DECKS
from tcgkit.runner.shards import FreshShard, Shard
from tcgkit.stats.seats import long_table, of_a, seat_values
from tcgkit.stats.sums import Sums

if TYPE_CHECKING:
    import pandas as pd

_TURNS_ONCE_KEPT = 1000


class Run:
    """What `simulate` and `open_run` give. Its tables are read when first used; `batches` streams them."""

    def __init__(
        self,
        manifest: Manifest,
        parts: Sequence[Shard],
        seconds: float,
        match: Match | None,
        folder: RunFolder | None,
    ) -> None:
        self.manifest, self._shards, self._seconds = manifest, parts, seconds
        self._played, self._folder = match, folder
        self._tally = tally.total(shard.tally for shard in parts)
        self.ruleset: Ruleset = match.game.ruleset if match else stored_ruleset(manifest)
        if folder and not self.ruleset.folders:
            self.ruleset = with_art(self.ruleset, folder.path)
        self.loadouts: tuple[Loadout, ...] = stored_loadouts(manifest)
        self.decks = tuple(each.name for each in self.loadouts)
        self.bots: tuple[str, ...] = tuple(bot["name"] for bot in manifest["bots"])
        self._schedule = match.schedule if match else stored_schedule(manifest, self.ruleset)
        self.seed: int = manifest["seed"]
        self.detail: Detail = manifest["detail"]
        self.path: Path | None = folder.path if folder else None

    def __len__(self) -> int:
        return self._tally.games

    def summary(self) -> dict[str, Any]:
        """The object that `tcgkit simulate --json` prints."""
        drifts = stored_drifts(self.manifest)
        found = summaries.summary(self.ruleset, self._tally, self._payoffs, self._seconds, drifts)
        if "training" in self.manifest:
            moving = summaries.unsettled(self.ruleset, drifts)
            found["training"] = {"effort": self.manifest["training"]["effort"], "unsettled": moving}
        return found

    @functools.cached_property
    def _payoffs(self) -> list[Sums]:
        """Each seat's, and then A's. A run in format 1 has them only in its table of games."""
        found = [self._tally.sums(f"{name}_payoff") for name in (*SEAT_NAMES[: len(self.bots)], "a")]
        if self.ruleset.payoff and "a_payoff" not in self._tally.products:
            found = [Sums()] * len(found)
            for games in self.batches("games"):
                payoffs = seat_values(games, "payoff")
                columns = zip(found, (*payoffs.T, of_a(games, payoffs)), strict=True)
                found = [sums + Sums.of((each, games["deal"])) for sums, each in columns]
        return found

    @functools.cached_property
    def games(self) -> "pd.DataFrame":
        """One row a game."""
        return self._whole("games")

    @functools.cached_property
    def seats(self) -> "pd.DataFrame":
        """One row for each game and seat."""
        return self._by_seat(self.games)

    def _by_seat(self, games: "pd.DataFrame") -> "pd.DataFrame":
        import pandas as pd

        table, start, names = (
            long_table(self.ruleset, games),
            games["game"].iloc[0],
            [*dict.fromkeys(self.bots)],
        )
        members = self._schedule.seating(start, start + len(games))[:, DECKS + len(self.bots) :]
        bots = pd.Categorical(self.bots, names)[members.ravel()]
        table.insert(list(table).index("deck"), "bot", pd.Series(bots))
        return table

    @functools.cached_property
    def counters(self) -> "pd.DataFrame":
        """How often each action, verb, event, rule and card's ability was used, over all games."""
        return self._whole("counters")

    @functools.cached_property
    def cards(self) -> "pd.DataFrame":
        """For each game, owner and card: how many copies were there, drawn, offered and played."""
        return self._whole("cards")

    @functools.cached_property
    def turns(self) -> "pd.DataFrame":
        """The position at each turn's first decision, for the first 4,000 games."""
        if self.turns_are_cut:
            print(
                f"This run recorded only {_TURNS_ONCE_KEPT:,} turns of a game; play it anew for all.",
                file=sys.stderr,
            )
        return self._whole("turns")

    @functools.cached_property
    def turns_are_cut(self) -> bool:
        """Whether `turns` stops before some games do, as it can in a run that tcgkit 0.1.0 stored."""
        if not self.has_table("turns") or self.ruleset.limits.turns <= _TURNS_ONCE_KEPT:
            return False
        games = (
            x["turns"][x["game"] < recorders.WATCHED_GAMES] for x in self.batches("games", ["game", "turns"])
        )
        return any((x > _TURNS_ONCE_KEPT + 1).any() for x in games) and not any(
            (x["turn"] > _TURNS_ONCE_KEPT).any() for x in self.batches("turns", ["turn"])
        )

    @functools.cached_property
    def load(self) -> "pd.DataFrame":
        """The decisions that players faced, by question and by the sort of option."""
        return self._whole("load")

    def has_table(self, name: str) -> bool:
        """Whether it recorded this one."""
        return name in shards.table_names(self.detail)

    def batches(self, table: str, columns: Sequence[str] | None = None) -> Iterator["pd.DataFrame"]:
        """A table in pieces of bounded size, in order. Each holds whole deals, and tables are cut alike."""
        from tcgkit.runner import tables

        if tables.is_summed(table):
            yield self._whole(table) if columns is None else self._whole(table)[list(columns)]
        elif table == "seats":
            yield from (
                x if columns is None else x[list(columns)] for x in map(self._by_seat, self.batches("games"))
            )
        else:
            for part in self._parts(table):
                yield tables.frame(
                    table, [part if columns is None else part.select(columns)], self.ruleset, self.decks
                )

    def _whole(self, table: str) -> "pd.DataFrame":
        from tcgkit.runner import tables

        return tables.frame(table, list(self._parts(table)), self.ruleset, self.decks)

    def _parts(self, table: str) -> Iterator[Any]:
        if table not in shards.table_names(detail=True):
            raise mistake(unknown("table", table, ["seats", *shards.table_names(detail=True)]))
        if not self.has_table(table):
            raise mistake(f"this run has no table of {table}; play it with detail=True, or --detail")
        return (self._table_of(shard, table) for shard in self._shards)

    def _table_of(self, shard: Shard, table: str) -> Any:
        if isinstance(shard, FreshShard) and not shard.played:
            raise mistake("this run kept only its summary; play it with tables=True")
        return shard.table(table)

    @property
    def examples(self) -> dict[str, int]:
        """The first game with each ending, by the ending's name."""
        return dict(sorted(self._tally.examples.items(), key=lambda pair: pair[1]))

    def replay(self, game: int) -> Replay:
        """A game by its number. Raises InputError rather than give a game that isn't the stored one."""
        number = int(game)
        if not 0 <= number < len(self):
            raise mistake(f"there is no game {number}; the run's games are numbered 0 to {len(self) - 1}")
        shard = next(each for each in self._shards if number < each.span[1])
        row = self._table_of(shard, "games").slice(number - shard.span[0], 1).to_pylist()[0]
        members = self._schedule.seating(number, number + 1)[0, DECKS + len(self.bots) :]
        bots = tuple(self.bots[member] for member in members)
        known = Replay(
            number, self.ruleset, bots, self._decks_of(row), stored_result(self.ruleset, row), None
        )
        example = self._folder.examples.get(str(number)) if self._folder else None
        try:
            told = example and self._by_words(row, example)
            playthrough = told or self._by_bots(row)
        except InputError:
            if not example:
                raise
            return attrs.evolve(known, transcript=tuple(example["transcript"]))
        judges = self._match.bots if isinstance(self._match, Match) else ()
        is_certain = told or engine_digest(playthrough.game) == self.manifest["engine"]
        return attrs.evolve(
            known, playthrough=playthrough, judges=judges, caveat="" if is_certain else OTHER_BUILD
        )

    def _decks_of(self, row: dict[str, Any]) -> tuple[str, ...]:
        return tuple(row[f"{seat}_deck"] for seat in SEAT_NAMES[: len(self.bots)])

    def _opening(self, game: Game, row: dict[str, Any]) -> Playthrough:
        return Playthrough(game, self.seed, row["deal"], tuple(map(self.decks.index, self._decks_of(row))))

    def _by_words(self, row: dict[str, Any], example: dict[str, Any]) -> Playthrough | None:
        game = self._match.game if isinstance(self._match, Match) else Game(self.ruleset, self.loadouts)
        return follow(self._opening(game, row), example)

    def _by_bots(self, row: dict[str, Any]) -> Playthrough:
        from tcgkit.runner import tables  # A run that is only summed up never imports pandas.

        match, number = self._match, row["game"]
        if isinstance(match, str):
            raise not_reproduced(number, match)
        seating = self._schedule.seating(number, number + 1)
        most = min(row["decisions"], self.ruleset.limits.steps)
        played, choices = attrs.evolve(match, detail=False).driver().choices(number, seating, most)
        found = tables.build("games", match, number, [played]).to_pylist()[0]
        playthrough = attrs.evolve(self._opening(match.game, row), choices=tuple(choices))
        if self.manifest["format"] == 1 and found["trace"] != row["trace"]:
            found["trace"] = first_trace(playthrough)
        # The words for a failure may change, and a metric of an unfinished game is NaN, which equals nothing.
        if any(str(value) != str(row[name]) for name, value in found.items() if name != "ending"):
            made = f"the run was made by tcgkit {self.manifest['version']}"
            raise not_reproduced(number, f"the engine or the bots play it differently now ({made})")
        return playthrough

    @functools.cached_property
    def _match(self) -> Match | str:
        """The match, or why it can't be had."""
        if self._played or not self._folder:
            return self._played or "its bots are gone"
        checksums = [bot["sha256"] for bot in self.manifest["bots"]]
        if None in checksums:
            return "a bot written in Python isn't stored with a run, so only the run's examples can be shown"
        bots = {checksum: self._folder.bot(checksum) or b"" for checksum in set(checksums)}
        if not all(bots.values()):
            return "the run's stored bots are damaged or missing"
        try:
            return restore(self.manifest, Game(self.ruleset, self.loadouts), bots)
        except InputError as error:
            return str(error)

    def _overview(self) -> tuple[str, list[tuple[str, str]]]:
        """The summary for people: a title, and figures with their labels."""
        found, line_ups = self.summary(), self._schedule.line_ups
        a, *others = self.bots
        rest = ", ".join(dict.fromkeys(each for each in others if each != a))
        players = f"{a} {'with' if self.ruleset.cooperative else 'against'} {rest}" if rest else a
        count = "" if len(self.bots) == 2 else f"{len(self.bots)} player{'s' * bool(others)}, "
        title = f"{self.ruleset.name}: {count}{len(self):,} games, {players}, seed {self.seed}"
        decks = [self.decks[place] for place in line_ups[0]] if len(line_ups) == 1 else []
        side_a = " with ".join(names[0] for names in (self.bots, decks) if len(set(names)) > 1)
        rows = list(summaries.figure_rows(self.ruleset, found, side_a))
        for index, (name, count) in enumerate(list(found["endings"].items())[: summaries.MOST_LISTED]):
            share = f"{name}: {count:,} ({count / len(self):.1%}), as in game {self.examples[name]}"
            rows.append(("" if index else "Endings", share))
        if training := found.get("training"):
            moving = ", ".join(training["unsettled"][: summaries.MOST_LISTED])
            state = f"Not settled, so raise --effort: {moving}" if moving else "The figures had settled."
            rows.append(("Training", f"To effort {training['effort']:g}. {state}"))
        rows.append(("Speed", f"{len(self) / max(self._seconds, 1e-9):,.0f} games a second"))
        rows.append(("Digest", found["digest"]))
        if set(self.bots) == {"random"}:
            rows.append(
                ("Note", "The play was random, which says little about balance between good players.")
            )
        return title, rows

    def __repr__(self) -> str:
        title, rows = self._overview()
        width = max(len(label) for label, _ in rows)
        return "\n".join([title, *(f"  {label:<{width}}  {value}" for label, value in rows)])

    def _repr_html_(self) -> str:
        title, rows = self._overview()
        cell = '<{0} style="text-align: left">{1}</{0}>'.format
        body = "".join(f"<tr>{cell('th', html.escape(x))}{cell('td', html.escape(y))}</tr>" for x, y in rows)
        return f"<p><b>{html.escape(title)}</b></p><table>{body}</table>"


def open_run(path: str | Path) -> Run:
    """The run in a folder. An unfinished one gives the games that it has, and says so on standard error."""
    folder = RunFolder(path)
    manifest = folder.manifest()
    spans = folder.spans()
    reached = max((stop for _, stop in spans), default=0)
    if not reached:
        raise mistake("this run has no games yet; repeat the command that made it", folder.place)
    found = shards.cover(spans, reached, len(manifest["bots"]), folder.shard)
    if missing := shards.gaps(found, reached):
        raise mistake(str(shards.damaged(missing[0])), folder.place)
    if reached < manifest["games"]:
        print(
            f"{path}: only {reached:,} of this run's {manifest['games']:,} games are played.", file=sys.stderr
        )
    return Run(manifest, found, sum(shard.seconds for shard in found), None, folder)
