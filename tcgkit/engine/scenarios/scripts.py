"""Following a scenario's script through a game that stops at every choice, chance and step."""

import copy
import random
from collections.abc import Callable

from attrs import Factory, define

from tcgkit.compiler import values
from tcgkit.engine import wording
from tcgkit.engine.layout import PASS, seat_of
from tcgkit.engine.scenarios import expectations, nodes, spelling
from tcgkit.engine.scenarios.nodes import Failed
from tcgkit.engine.scenarios.table import Table
from tcgkit.ruleset import SEAT_NAMES, Node
from tcgkit.ruleset.problems import Place

LINES = (*SEAT_NAMES, "chance", "until", "expect", "expect_now", "offered", "not_offered")


@define
class Script:
    table: Table
    chance: random.Random
    rigged: list[Node] = Factory(list)
    has_moved: bool = False  # since the start or the last `until`, so a step that starts now is the next

    def follow(self, lines: list[Node]) -> None:
        for line in lines:
            for key, node in nodes.some_keys(line, "a line of the script", LINES).items():
                self._line(key, node)
                result = self.table.state.result()
                if result and result.outcome == "error":
                    raise Failed(node.place, f"the game failed: {result.ending}")
        if self.rigged:
            raise Failed(self.rigged[0].place, f"chance never had to give '{self.rigged[0].text}'")

    def _line(self, key: str, node: Node) -> None:
        match key:
            case "chance":
                self.rigged += nodes.some_items(node, "values")
            case "until":
                self._until(node)
            case "expect" | "expect_now":
                self._go_on(node.place, lambda: key == "expect_now" or self._role() in ("mark", "step"))
                expectations.check(self.table, node)
            case "offered" | "not_offered":
                for seat, options in nodes.some_keys(node, key, SEAT_NAMES).items():
                    self._check_offers(self.table.side(seat, options.place), options, wanted=key == "offered")
            case _:
                for each in nodes.some_items(node, "options"):
                    for written in each.text.split(" > "):
                        self._pick(self.table.side(key, each.place), written, each.place)

    def _role(self) -> str:
        return self.table.state.game.catalog.prompts[self.table.state.memory.question].role

    def _offered(self) -> str:
        return "; ".join(self._options())

    def _options(self) -> dict[str, None]:
        """The options as a script could write them, without repeats."""
        state = self.table.state
        return dict.fromkeys(wording.script_text(state, index) for index in range(state.option_count))

    def _match(self, written: str) -> int | None:
        return spelling.match(self.table, written)

    def _go_on(self, place: Place, arrived: Callable[[], bool], goal: str = "") -> None:
        """Take what needs no scripting until the goal, or the end of the game."""
        state = self.table.state
        while not state.over and not arrived():
            if self._role() == "chance":
                index = self._match(self.rigged[0].text) if self.rigged else None
                self.rigged = self.rigged[index is not None :]
                self.table.apply(self.chance.randrange(state.option_count) if index is None else index)
            elif state.option_count == 1 or state.memory.offer(0).prompt == PASS:
                self.table.apply(0)
            else:
                who = SEAT_NAMES[state.player or 0]
                raise Failed(place, f"{goal}{who} has to choose among: {self._offered()}")

    def _pick(self, player: int, written: str, place: Place) -> None:
        state, who = self.table.state, SEAT_NAMES[seat_of(player)]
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
        self.table.apply(index)
        self.has_moved = True

    def _until(self, node: Node) -> None:
        state, steps = self.table.state, self.table.state.game.catalog.enums[values.STEP]
        if node.text == "over" and "over" not in steps:
            self._go_on(node.place, lambda: False)
            return
        goal = {"step": node} if node.is_scalar else nodes.some_keys(node, "until", ("turn", "step"))
        step = 1 + nodes.one_of(goal["step"], "step", steps) if "step" in goal else 0
        turn = nodes.whole(goal["turn"]) if "turn" in goal else None
        if turn is None and not self.has_moved and self._role() == "mark" and not state.over:
            self.table.apply(0)
        self.has_moved = False

        def arrived() -> bool:
            return self._role() == "mark" and step in (0, state.memory.step) and turn in (None, state.turn)

        self._go_on(node.place, arrived)
        if result := state.result():
            raise Failed(node.place, f"the game ended first, in turn {result.turns}: {result.ending}")

    def _check_offers(self, player: int, node: Node, *, wanted: bool) -> None:
        who, options = SEAT_NAMES[seat_of(player)], nodes.some_items(node, "options")
        actions = [spelling.actions_named(self.table, each) for each in options]
        responses = self.table.state.game.ruleset.responses
        # A window never offers the other actions and choices, so to check them there would prove nothing.
        past_windows = all(x and x.isdisjoint(responses.offer if responses else ()) for x in actions)
        script = self
        if not self._reach_choice(player, node.place, past_windows):
            # Where nobody chooses, nothing is offered whatever the rules say. A copy looks further on.
            table = Table(self.table.state.copy(), dict(self.table.labels))
            script = Script(table, copy.copy(self.chance), list(self.rigged))
            while not script._reach_choice(player, node.place, past_windows):
                if table.state.over:
                    raise Failed(node.place, f"this checks nothing: the game ends before {who} has a choice")
        asked = script.table.state.memory.decider == player
        for each in options:
            if (asked and script._match(each.text) is not None) != wanted:
                found = f"The options: {script._offered()}" if asked else "They had no choice in this step."
                raise Failed(each.place, f"'{each.text}' is {'not ' * wanted}offered to {who}. {found}")

    def _reach_choice(self, player: int, place: Place, past_windows: bool) -> bool:
        """Go on to the player's next choice in this step, or to its end. Gives whether it had any choices."""
        state = self.table.state
        if state.over:
            return False
        steps = (*state.game.ruleset.setup, *state.game.ruleset.turn)
        has_choices = bool(steps[state.memory.step - 1].offer)
        if self._role() == "mark":
            self.table.apply(0)

        def arrived() -> bool:
            nonlocal has_choices
            has_choices |= bool(state.memory.decider)
            passed = past_windows and self._role() == "response"
            return self._role() == "mark" or (state.memory.decider == player and not passed)

        self._go_on(place, arrived)
        self.has_moved = True
        return has_choices
