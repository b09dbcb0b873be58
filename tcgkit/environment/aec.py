"""A game behind PettingZoo's interface, in which agents act one at a time."""

import io
import operator
import random
import secrets
import warnings
from collections import deque
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from pettingzoo import AECEnv
from rich.console import Console

from tcgkit.display import terminal
from tcgkit.display.board import board, outcome_text
from tcgkit.display.cards import Faces
from tcgkit.engine import Game, Option, Result
from tcgkit.engine.game import LARGEST_SEED
from tcgkit.environment.actions import ActionList
from tcgkit.environment.observations import BOUND, OWN_PICKS, Encoder, Knowledge
from tcgkit.ruleset import Loadout, Ruleset, for_each_seat
from tcgkit.ruleset.problems import listed, mistake, unknown

RENDER_MODES = ("ansi", "human")
_TEXT_WIDTH = 110


class Environment(AECEnv, EzPickle):  # type: ignore[misc]
    """Get one from `tcgkit.env`. `position` is the game in progress, secrets and all."""

    agent_selection: str
    _legal: dict[int, list[Option]]  # the options that each legal action fits
    _candidates: list[Option]  # those that a follow-up is about

    def __init__(
        self, ruleset: Ruleset, decks: str | Loadout | Sequence[str | Loadout] | None, render_mode: str | None
    ) -> None:
        EzPickle.__init__(self, ruleset, decks, render_mode)
        if render_mode not in (None, *RENDER_MODES):
            raise mistake(unknown("render mode", str(render_mode), RENDER_MODES))
        self.render_mode = render_mode
        self.metadata = {"name": ruleset.name, "render_modes": list(RENDER_MODES), "is_parallelizable": False}
        named = [decks] if isinstance(decks, str | Loadout) else decks
        self.game = Game(ruleset, for_each_seat(ruleset, named) if named else None)
        self._draws_decks = not named
        self.possible_agents = [f"player_{seat}" for seat in range(self.game.player_count)]
        self._actions, self._faces = ActionList(self.game), Faces(ruleset)
        self._seed, self._deal = secrets.randbelow(LARGEST_SEED), 0
        self._start()
        self._encoder = Encoder(self.game, self._knowledge(0))
        self.action_names, self.observation_names = self._actions.names, self._encoder.names
        self.action_spaces = {x: spaces.Discrete(len(self.action_names)) for x in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-BOUND, BOUND, (len(self.observation_names),), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal the first game of a seed, or without one the next game."""
        if seed is not None and seed < 0:
            raise mistake(f"a seed can't be negative, and this one is {seed}")
        if seed is None:
            self._deal += 1
        else:
            self._seed, self._deal = operator.index(seed) % (LARGEST_SEED + 1), 0
        self._start()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        seat, mask = self.possible_agents.index(agent), np.zeros(len(self.action_names), np.int8)
        if seat == self.position.player:
            mask[list(self._legal)] = 1
        return {"observation": self._encoder.row(self._knowledge(seat)), "action_mask": mask}

    def step(self, action: Any) -> None:
        if not self.agents:
            raise ValueError("every agent has finished; call reset()")
        if (seat := self.position.player) is None:
            self._was_dead_step(action)
            return
        left = self._legal.get(operator.index(action)) if hasattr(action, "__index__") else None
        if left is None:
            legal = listed(f"{each} ({self.action_names[each]})" for each in sorted(self._legal))
            raise ValueError(f"{self.agent_selection} can't take the action {action!r} now, only {legal}")
        if len(left) > 1:
            self._candidates, self._legal = left, self._actions.following_up(left)
        else:
            self._own_picks[seat].appendleft(left[0])
            self.position.apply(left[0])
            self._move_on()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The table as the agent to act sees it, and its legal actions."""
        if self.render_mode is None:
            warnings.warn("there is nothing to render without a render_mode", stacklevel=2)
            return None
        seat, text = self.possible_agents.index(self.agent_selection), io.StringIO()
        console = Console(file=text, width=_TEXT_WIDTH, color_system=None, force_jupyter=False)
        console.print(terminal.BoardDrawer(self._faces, seat, full=True).draw(board(self.position, seat)))
        for action, options in sorted(self._legal.items()):
            console.print(terminal.plain(f"{action:>6}  {listed(each.text for each in options)}"))
        if result := self.position.result():
            console.print(terminal.plain(outcome_text(result)))
        if self.render_mode == "ansi":
            return text.getvalue()
        print(text.getvalue(), end="")
        return None

    def close(self) -> None:
        """Nothing is held open."""

    def _start(self) -> None:
        chance, seats = random.Random(f"{self._seed}/{self._deal}"), range(self.game.player_count)
        places = [chance.randrange(len(self.game.loadouts)) if self._draws_decks else x for x in seats]
        self.position = self.game.start(self._seed, self._deal % 2**31, tuple(places))
        self._loadouts = [self.game.loadouts[each].name for each in places]
        self._own_picks = [deque[Option](maxlen=OWN_PICKS) for _ in seats]
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._move_on()

    def _move_on(self) -> None:
        self._candidates = []
        result = self.position.result()
        self._legal = {} if result else self._actions.offered(self.position)
        self.agent_selection = self.possible_agents[self.position.player or 0]
        if result:
            self._finish(result)

    def _finish(self, result: Result) -> None:
        if result.outcome == "error":
            warnings.warn(f"a game ended in error, and counts as truncated: {result.ending}", stacklevel=4)
        is_cut_short = result.outcome in ("capped", "error")
        for seat, agent in enumerate(self.agents):
            self.terminations[agent], self.truncations[agent] = not is_cut_short, is_cut_short
            self.rewards[agent] = 0.0 if is_cut_short else self._reward(result, seat)
            self.infos[agent] = {"outcome": result.outcome, "ending": result.ending}
        self._accumulate_rewards()

    def _reward(self, result: Result, seat: int) -> float:
        """The payoff, or else the share of the win on a scale where a fair share is 0 and all of it is 1."""
        if result.payoffs:
            return float(result.payoffs[seat])
        sides = max(2, len(self.game.sides))  # One side plays against the rules.
        return (result.scores[seat] * sides - 1) / (sides - 1)

    def _knowledge(self, seat: int) -> Knowledge:
        candidates = self._candidates if seat == self.position.player else ()
        return Knowledge(self.position.view(seat), self._loadouts, self._own_picks[seat], candidates)
