"""A player of one game: random, learned, searching or written in Python, with or without restrictions."""

import ctypes
import functools
import hashlib
import marshal
import operator
from collections.abc import Callable, Sequence

import numpy as np
from attrs import evolve, frozen

from tcgkit.bots import agents, bans, network, search, storage
from tcgkit.bots.agents import Agent
from tcgkit.bots.files import FileBot
from tcgkit.bots.native.compiling import pointer_to
from tcgkit.bots.native.machine import address_of
from tcgkit.bots.policies import Policy
from tcgkit.bots.rigs import Rig
from tcgkit.engine import Game, Option, State, View
from tcgkit.engine.layout import player_of
from tcgkit.ruleset.problems import mistake

PythonBot = Callable[[View, list[Option]], Option | int]
_CALLBACK = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * 3)


@frozen(eq=False, repr=False, slots=False)
class Bot:
    """Get one from `make_bot`. It holds no state of play, so threads can share it."""

    game: Game
    policy: Policy | None = None
    iterations: int = 0
    function: PythonBot | None = None
    banned: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        if self.function is not None:
            name, _ = _identity(self.function)
        elif self.iterations:
            name = "search" if self.iterations == search.DEFAULT_ITERATIONS else f"search:{self.iterations}"
        else:
            name = "learned" if self.policy else "random"
        return f"{name} without {', '.join(self.banned)}" if self.banned else name

    @property
    def recalls(self) -> bool:
        """Whether it needs states that keep all that each player can tell of hidden cards."""
        return bool(self.iterations) or self.function is not None

    @functools.cached_property
    def digest(self) -> str:
        """A hash of how the bot plays. For a Python bot it covers the function's own code, or its file."""
        body = b"" if self.function is None else _identity(self.function)[1]
        learned = self.policy.digest if self.policy else ""
        return hashlib.sha256(f"{self.name}/{learned}/".encode() + body).hexdigest()

    def without(self, *names: str) -> "Bot":
        """The same bot, with these actions, choices, cards, card types or keywords forbidden."""
        return evolve(self, banned=tuple(sorted({*self.banned, *bans.resolve_names(self.game, names)})))

    def choose(self, state: State, seed: int = 0) -> int:
        """The index of the option that the bot takes. The same view and seed give the same answer."""
        if state.over:
            raise ValueError("the game is over")
        agent = self._for(state).agent()
        index = agents.decide_once(agent.address, address_of(state.cells), seed % 2**63)
        agent.check()
        return index

    def pondering(self) -> Callable[[State, int], tuple[int, list[float], float]]:
        """For many states of the bot's own game, each with a seed.

        The function gives the option that the bot takes, the chance of each, and the score that it expects.
        """
        agent, chances = self.agent(), np.zeros(self.game.layout.option_room)
        agent.fields.chances = agent.hold(chances)

        def ponder(state: State, seed: int) -> tuple[int, list[float], float]:
            cells, own = address_of(state.cells), chances[: state.option_count]
            own[:] = 1 / len(own)  # as they stay, for a bot that weighs nothing
            taken = agents.decide_once(agent.address, cells, seed)
            return taken, own.tolist(), agents.judge_once(agent.address, cells, state.memory.decider)

        return ponder

    def win_probability(self, state: State, seat: int) -> float:
        """The score that a seat can expect on its own view: its share of the win. NaN without a policy."""
        if seat not in range(state.game.player_count):
            raise ValueError(f"say whose chances: a seat from 0 to {state.game.player_count - 1}")
        agent = evolve(self._for(state), iterations=0, banned=()).agent()
        return agents.judge_once(agent.address, address_of(state.cells), player_of(seat))

    def agent(self) -> Agent:
        """Working memory for one thread, for native code to pass to `agents.decide`."""
        agent = Agent()
        if self.policy:
            self.policy.equip(agent, self.game)
            agent.fields.positions = agent.hold(self.policy.positions)
            agent.fields.judge = pointer_to(network.judge)
            agent.fields.choose = pointer_to(search.choose if self.iterations else network.choose)
            if self.iterations:
                search.equip(agent, self.game, self.iterations)
        elif self.function is not None:
            agent.connect(self.game)
            callback = _CALLBACK(functools.partial(self._answer, agent, State(self.game)))
            agent.kept.append(callback)
            agent.fields.choose = ctypes.cast(callback, ctypes.c_void_p).value or 0
        elif self.banned:
            agent.connect(self.game)
            agent.fields.choose = pointer_to(network.choose_blindly)
        if self.banned:
            bans.restrict(agent, self.game, self.banned)
        return agent

    def to_bytes(self) -> bytes:
        """The bot as plain data, for `bot_from_bytes`."""
        if self.function is not None:
            raise mistake(f"the Python bot '{self.name}' can't be saved or sent to another machine")
        return storage.pack(storage.Saved(self.policy, self.iterations, self.banned))

    def _for(self, state: State) -> "Bot":
        # Native code trusts the layout, so it must be that of the state's own game.
        return self if state.game is self.game else evolve(self, game=state.game)

    def _answer(self, agent: Agent, state: State, _agent: int, address: int, _unused: int) -> int:
        """Ask the Python function. An error can't cross native code, so it waits in the agent."""
        if agent.error is not None or self.function is None:
            return -1
        try:
            ctypes.memmove(address_of(state.cells), address, len(state.cells) * state.cells.itemsize)
            options = shown = state.options()
            if self.banned:
                options = [
                    x for x in options if not bans.check_option(agent.address, address, x.index)
                ] or options
                shown = [evolve(option, index=index) for index, option in enumerate(options)]
            answer = self.function(state.view(), list(shown))
            return options[self._index(answer, shown)].index
        except BaseException as error:
            agent.error = error
            return -1

    def _index(self, answer: object, options: list[Option]) -> int:
        if isinstance(answer, Option) and answer in options:
            return answer.index
        if hasattr(answer, "__index__") and 0 <= operator.index(answer) < len(options):
            return operator.index(answer)
        raise mistake(
            f"the bot '{self.name}' answered {answer!r}; it must return one of its options, or an index"
        )

    def __repr__(self) -> str:
        return f"<Bot {self.name} for {self.game.ruleset.name}>"


def _identity(function: PythonBot) -> tuple[str, bytes]:
    """A Python bot's name, and what stands for its code."""
    if isinstance(function, FileBot):
        return function.name, function.checksum.encode()
    code = getattr(function, "__code__", None)
    body = marshal.dumps((code.co_code, code.co_names, _constants(code)), 2) if code else b""
    return str(getattr(function, "__name__", type(function).__name__)), body


def rig_for(game: Game, bots: Sequence[Bot], *, logging: bool = False) -> Rig:
    """One that serves all these bots."""
    if not any(bot.recalls for bot in bots):
        return Rig(game, logging=logging)
    searches = any(bot.iterations for bot in bots)
    return Rig(game, game.builds.searching if searches else game.builds.stepping, logging=logging)


def _constants(code: object) -> list[str]:
    """A function's literals, without the line numbers and addresses that change from one run to the next."""
    found = []
    for each in getattr(code, "co_consts", ()):
        if hasattr(each, "co_code"):
            found += [each.co_code.hex(), *each.co_names, *_constants(each)]
        else:
            found.append(repr(sorted(map(repr, each)) if isinstance(each, frozenset) else each))
    return found
