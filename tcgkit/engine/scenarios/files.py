"""Finds a ruleset's scenario files, and runs their scenarios."""

import functools
import random
from collections.abc import Callable
from pathlib import Path

from attrs import field, frozen

from tcgkit.engine.game import Game, State
from tcgkit.engine.scenarios import nodes
from tcgkit.engine.scenarios.scripts import Script
from tcgkit.engine.scenarios.table import GIVEN, SIDES, Table
from tcgkit.ruleset import InputError, Loadout, Node, Ruleset, for_each_seat, load, locate, overlay, read_yaml
from tcgkit.ruleset.problems import Log, Place, Problem, mistake
from tcgkit.ruleset.sources import game_folder, in_any_case, is_yaml, listing

FORMAT = 1
_KEYS = ("name", "about", "covers", "set", "decks", "seed", "given", "script")
GameFor = Callable[[tuple[tuple[str, str], ...], tuple[str, ...]], Game]


@frozen
class Outcome:
    name: str
    place: Place
    failure: str | None


@frozen
class Scenario:
    name: str
    place: Place
    covers: tuple[str, ...]
    _parts: dict[str, Node] = field(repr=False)
    _common: dict[str, Node] = field(repr=False)
    _game_for: GameFor = field(repr=False)

    def run(self) -> Outcome:
        """A scenario that doesn't hold is an outcome; one that is badly written raises InputError."""
        try:
            seed = nodes.whole(self._parts["seed"], 0) if "seed" in self._parts else 0
            Script(self._table(seed), random.Random(seed)).follow(nodes.items(self._parts["script"]))
        except nodes.Failed as failure:
            return Outcome(self.name, self.place, str(failure))
        except InputError as error:
            placed = (each if each.place.file else Problem(self.place, each.cause) for each in error.problems)
            raise InputError(*placed) from None
        return Outcome(self.name, self.place, None)

    @property
    def game(self) -> Game:
        changes = nodes.mapping(self._parts.get("set", Node(None)), "set")
        settings = tuple((key, x.text) for key, x in changes.items())
        return self._game_for(settings, ("",) if "given" in self._parts else self._decks)

    @property
    def _decks(self) -> tuple[str, ...]:
        return tuple(each.text for each in nodes.items(self._parts.get("decks", Node(None))))

    def _table(self, seed: int) -> Table:
        parts, nothing, game = self._parts, Node(None), self.game
        table = Table(State(game))
        table.state.memory.go_stepwise()
        if "given" not in parts:
            table.state.deal(seed, 0, for_each_seat(game.ruleset, range(max(len(self._decks), 1))))
            return table
        given = dict(self._common)
        for key, node in _given(parts["given"], game.ruleset).items():
            if key in SIDES:
                table.side(key, node.place)
            under = given.get(key, nothing).value
            both = isinstance(under, dict) and isinstance(node.value, dict)
            given[key] = (
                Node(nodes.mapping(given[key], key) | nodes.mapping(node, key), node.place) if both else node
            )
        table.set_up(given, seed)
        return table


def _given(node: Node, rules: Ruleset) -> dict[str, Node]:
    shared = {*rules.game_state, *(name for name, zone in rules.zones.items() if zone.shared)}
    for key, item in nodes.mapping(node, "given").items():
        if key not in GIVEN and key in (*shared, *rules.zones, *rules.player_state):
            side = "`shared:`" if key in shared else "a seat, such as `first:`"
            raise mistake(f"'{key}' goes under {side}", item.place)
    return nodes.mapping(node, "given", GIVEN)


def read_scenarios(source: str | Path) -> list[Scenario]:
    """Those of a game's folder.

    A variant's are in `scenarios/<variant>/`, since the game's needn't hold for it.
    """
    file, ruleset = locate(source), load(source)
    folder = in_any_case(game_folder(file), "scenarios")
    if file.parent.resolve() != game_folder(file):
        folder = in_any_case(folder, file.stem)
    log, found = Log(), []
    for path in filter(is_yaml, listing(folder)):
        with log.catching():
            found += read_file(ruleset, path)
    log.finish()
    return found


def read_file(ruleset: Ruleset, path: Path) -> list[Scenario]:
    root = read_yaml(path)
    top = nodes.mapping(root, "a scenario file", ("format", "about", "with", "given", "scenarios"))
    if "format" not in top or top["format"].value != FORMAT:
        raise mistake(
            f"this tcgkit reads scenario files that start with `format: {FORMAT}`",
            top.get("format", root).place,
        )
    rules = overlay(ruleset, top["with"]) if "with" in top else ruleset
    common = _given(top.get("given", Node(None)), rules)

    @functools.cache
    def game_for(settings: tuple[tuple[str, str], ...], decks: tuple[str, ...]) -> Game:
        # A position needs no deck, so none has to be legal under the file's changes.
        return Game(
            rules.tweak(dict(settings)) if settings else rules, [each or Loadout("") for each in decks]
        )

    found = []
    for node in nodes.items(top.get("scenarios", Node(None))):
        parts = nodes.mapping(node, "a scenario", _KEYS)
        if "name" not in parts or not nodes.items(parts.get("script", Node(None))):
            raise mistake("a scenario needs a `name` and a `script`", node.place)
        covers = tuple(each.text for each in nodes.items(parts.get("covers", Node(None))))
        found.append(Scenario(parts["name"].text, parts["name"].place, covers, parts, common, game_for))
    return found


def run_scenarios(source: str | Path, players: int | None = None) -> list[Outcome]:
    """Run them all, or those for so many players. Mistakes in the files are raised together."""
    log, outcomes = Log(), []
    for scenario in read_scenarios(source):
        with log.catching():
            if players is None or scenario.game.player_count == players:
                outcomes.append(scenario.run())
    log.finish()
    return outcomes
