"""Following a scenario's script through a game that stops at every choice, chance and step."""

import random
import re
from collections.abc import Callable

from attrs import Factory, define

from tcgkit.compiler import values
from tcgkit.compiler.names import plain
from tcgkit.engine import wording
from tcgkit.engine.layout import BOTH, FIRST, FIRST_CARD, PASS, slot_parts
from tcgkit.engine.scenarios import expectations, nodes
from tcgkit.engine.scenarios.nodes import Failed
from tcgkit.engine.scenarios.table import SIDES, Table
from tcgkit.ruleset import Node
from tcgkit.ruleset.problems import Place, mistake, unknown

LINES = (*wording.SEATS, "chance", "until", "expect", "expect_now", "offered", "not_offered")
_NUMBERED = re.compile(r"(.*?)\s*#(\d{1,3})")
_NUMBERS = re.compile(r"(\w+_)?-?\d+(,\d+)?")


def _key(written: str) -> str:
    """Words as they are matched. A minus sign before a number is kept."""
    return re.sub(r"_?,_?", ",", "-".join(map(plain, re.split(r"-(?=\d)", written))))


@define
class Script:
    table: Table
    chance: random.Random
    rigged: list[Node] = Factory(list)
    has_moved: bool = False  # since the start or the last `until`, so a step that starts now is the next

    def follow(self, lines: list[Node]) -> None:
        for line in lines:
            for key, node in nodes.mapping(line, "a line of the script", LINES).items():
                self._line(key, node)
                result = self.table.state.result()
                if result and result.outcome == "error":
                    raise Failed(node.place, f"the game failed: {result.ending}")
        if self.rigged:
            raise Failed(self.rigged[0].place, f"chance never had to give '{self.rigged[0].text}'")

    def _line(self, key: str, node: Node) -> None:
        match key:
            case "chance":
                self.rigged += nodes.items(node)
            case "until":
                self._until(node)
            case "expect" | "expect_now":
                self._go_on(node.place, lambda: key == "expect_now" or self._role() in ("mark", "step"))
                expectations.check(self.table, node)
            case "offered" | "not_offered":
                for seat, options in nodes.mapping(node, key, wording.SEATS).items():
                    self._check_offers(SIDES[seat], options, wanted=key == "offered")
            case _:
                for each in nodes.items(node):
                    for written in each.text.split(" > "):
                        self._pick(SIDES[key], written, each.place)

    def _role(self) -> str:
        return self.table.state.game.catalog.prompts[self.table.state.memory.question].role

    def _offered(self) -> str:
        return "; ".join(self._options())

    def _options(self) -> dict[str, None]:
        """The options as a script could write them, without repeats."""
        state = self.table.state
        return dict.fromkeys(wording.script_text(state, index) for index in range(state.option_count))

    def _spellings(self, index: int) -> set[str]:
        state = self.table.state
        number, value, _ = state.memory.offer(index)
        prompt = state.game.catalog.prompts[number]
        if prompt.role in ("pass", "may"):
            return {_key(prompt.name), *(("yes",) if value else ("no", "none"))}
        if prompt.type in values.THINGS and value >= FIRST_CARD:
            names = self.table.card_names(value)
        elif prompt.type == values.SLOT and value:
            zone, row, column = slot_parts(value)
            names = {f"{row},{column}", f"{state.game.catalog.zone_name(zone)} {row},{column}"}
        else:
            names = {wording.value_text(state, prompt.type, value, BOTH)}
        return {_key(x) for name in names for x in (name, f"{prompt.name} {name}", prompt.name)}

    def _match(self, written: str) -> int | None:
        numbered = _NUMBERED.fullmatch(written)
        for words, skipped in [(written, 0), *([(numbered[1], int(numbered[2]) - 1)] if numbered else [])]:
            found = [x for x in range(self.table.state.option_count) if _key(words) in self._spellings(x)]
            if found[skipped:]:
                return found[skipped]
        return None

    def _go_on(self, place: Place, arrived: Callable[[], bool], goal: str = "") -> None:
        """Take what needs no scripting until the goal, or the end of the game."""
        state = self.table.state
        while not state.over and not arrived():
            if self._role() == "chance":
                index = self._match(self.rigged[0].text) if self.rigged else None
                self.rigged = self.rigged[index is not None :]
                state.apply(self.chance.randrange(state.option_count) if index is None else index)
            elif state.option_count == 1 or state.memory.offer(0).prompt == PASS:
                state.apply(0)
            else:
                who = wording.SEATS[state.player or 0]
                raise Failed(place, f"{goal}{who} has to choose among: {self._offered()}")

    def _pick(self, player: int, written: str, place: Place) -> None:
        state, who = self.table.state, wording.SEATS[player - FIRST]
        last_turn, passed_over = max(state.turn, 1), dict[str, None]()

        def arrived() -> bool:
            if state.turn > last_turn or state.memory.decider != player:
                return state.turn > last_turn
            passed_over.update(self._options())
            return self._match(written) is not None

        self._go_on(place, arrived, f"before {who} can pick '{written}', ")
        index = None if state.over or state.turn > last_turn else self._match(written)
        if index is None:
            result = state.result()
            end = f"the game ended ({result.ending}, in turn {result.turns})" if result else "the turn ended"
            instead = f", only: {'; '.join(passed_over)}" if passed_over else ", and had no choice at all"
            raise Failed(place, f"{who} wasn't offered '{written}' before {end}{instead}")
        state.apply(index)
        self.has_moved = True

    def _until(self, node: Node) -> None:
        state, steps = self.table.state, self.table.state.game.catalog.enums[values.STEP]
        if node.text == "over" and "over" not in steps:
            self._go_on(node.place, lambda: False)
            return
        goal = {"step": node} if node.is_scalar else nodes.mapping(node, "until", ("turn", "step"))
        step = 1 + nodes.one_of(goal["step"], "step", steps) if "step" in goal else 0
        turn = nodes.whole(goal["turn"]) if "turn" in goal else None
        if turn is None and not self.has_moved and self._role() == "mark" and not state.over:
            state.apply(0)
        self.has_moved = False

        def arrived() -> bool:
            return self._role() == "mark" and step in (0, state.memory.step) and turn in (None, state.turn)

        self._go_on(node.place, arrived)
        if result := state.result():
            raise Failed(node.place, f"the game ended first, in turn {result.turns}: {result.ending}")

    def _check_offers(self, player: int, node: Node, *, wanted: bool) -> None:
        state, who = self.table.state, wording.SEATS[player - FIRST]
        if self._role() == "mark" and not state.over:
            state.apply(0)
        window = [_key(x) for x in responses.offer] if (responses := state.game.ruleset.responses) else []
        actions = [
            _key(x.name) for x in state.game.catalog.prompts if x.role in ("action", "ability", "choice")
        ]
        written = [_key(each.text) for each in nodes.items(node)]
        named = [{x for x in actions if f"{key}_".startswith(f"{x}_")} for key in written]
        # A window never offers the other actions and choices, so to check them there would prove nothing.
        past_windows = all(names and names.isdisjoint(window) for names in named)

        def arrived() -> bool:
            in_window = self._role() == "response"
            return self._role() == "mark" or (
                state.memory.decider == player and not (in_window and past_windows)
            )

        self._go_on(node.place, arrived)
        asked = state.memory.decider == player
        self.has_moved = True
        for each in nodes.items(node):
            self._check_spelling(each)
            if (asked and self._match(each.text) is not None) != wanted:
                offered = f"The options: {self._offered()}" if asked else "They had no choice in this step."
                raise Failed(each.place, f"'{each.text}' is {'not ' * wanted}offered to {who}. {offered}")

    def _check_spelling(self, node: Node) -> None:
        """A misspelt option is never offered, so `not_offered` would hold for the wrong reason."""
        catalog = self.table.state.game.catalog
        actions = [each.name for each in catalog.prompts]
        words = [*catalog.kinds, *self.table.labels, *catalog.texts, *wording.SEATS, "yes", "no", "none"]
        words += [option for options in catalog.enums.values() for option in options] + catalog.zones
        numbered = _NUMBERED.fullmatch(node.text)
        key = re.sub(r"(first|second)'s_", "", _key(numbered[1] if numbered else node.text))
        known = {"", *map(_key, words)}
        for action in ("", *map(_key, actions)):
            rest = key.removeprefix(action).removeprefix("_")
            if key.startswith(action) and (rest in known or _NUMBERS.fullmatch(rest)):
                return
        action = next((f"{each} " for each in actions if key.startswith(f"{_key(each)}_")), "")
        raise mistake(
            unknown("option", node.text, [*actions, *(action + word for word in words)]), node.place
        )
