"""The figures that steer a training, and how they follow from what a game is like."""

import math

from attrs import evolve, frozen

from tcgkit.bots.learn.survey import Survey
from tcgkit.bots.learn.workspace import Pace

Span = tuple[float, float]
"""A figure at the start of a training from nothing, and at the end of any."""

_WARM_UP = 20  # rounds, over which the rates rise to their full size
_LEAST_HEAT = 0.3
_LONG_GAME = 40  # decisions for each player
_MUCH_SECRECY = 0.25  # of the decisions


@frozen
class Recipe:
    rounds: int = 1600
    work: int = 750_000  # in a round, counted in features
    games: int = 32  # at most, likewise
    # Temperatures, and the pull towards picking at random, in units of the advantages' noise.
    entropy: Span = (0.05, 0.03)
    secret_entropy: Span = (0.04, 0.01)
    floor: Span = (0.002, 0.002)
    whims: Span = (0.2, 0.05)  # the share of games in which a player has one
    option_rate: Span = (0.008, 0.0002)
    # A position's rows move every option at once, so their gradients are mostly noise and they learn slower.
    position_rate: Span = (0.002, 0.0002)
    value_rate: Span = (0.003, 0.0003)
    trace: float = 0.85  # λ between two decisions of one turn
    turn_trace: float = 0.6  # and from one turn to the next
    spread: float = 0.1  # of a new row's weights
    hopeless: float = 0.04  # the chance of winning under which a player resigns
    guesses: float = 0.02  # the share of games from which beliefs are learned
    averaged: float = 0.0  # the last share of the rounds, whose weights are averaged
    sharpness: float = 8.0
    value_share: float = 0.4
    faint: float = 0.3
    faint_position: float = 1.0
    decay: float = 0.005
    value_decay: float = 0.1
    damping: float = 0.2

    def for_secrets(self) -> "Recipe":
        """A policy circles round a good mix, so its steps stay large and its weights are averaged."""
        return evolve(
            self,
            rounds=1400,
            games=44,
            whims=(0.05, 0.0),
            option_rate=(0.016, 0.004),
            position_rate=(0.002, 0.0005),
            trace=0.8,
            spread=0.06,
            averaged=0.6,
        )

    def for_recurrence(self) -> "Recipe":
        """Where positions recur, values are nearly exact, and play can come close to an equilibrium."""
        return evolve(
            self,
            games=500,
            entropy=(0.3, 0.03),
            secret_entropy=(0.3, 0.03),
            floor=(0.002, 0.0),
            whims=(0.05, 0.0),
            option_rate=(0.01, 0.001),
            position_rate=(0.0002, 0.0),
            trace=0.3,
            hopeless=0.0,
            averaged=0.3,
            sharpness=1.0,
            value_share=1.0,
            value_decay=0.005,
        )

    def for_length(self, decisions: float) -> "Recipe":
        """The fewer decisions a game has, the less loose play costs, and the more it is worth to mix."""
        return evolve(self, sharpness=max(1.0, self.sharpness * min(1.0, decisions / _LONG_GAME)))

    def set_pace(self, pace: Pace, number: int, rounds: int, share: float) -> None:
        """`share` is this training's in all that the policy will have had. A small one starts cooler."""
        heat = max(_LEAST_HEAT, math.sqrt(share)) * (1 - number / rounds)
        for name in Pace.__annotations__:
            figure = getattr(self, name, None)
            if isinstance(figure, tuple):
                figure = figure[1] + (figure[0] - figure[1]) * heat
                figure *= min(1.0, (number + 4) / _WARM_UP) if name.endswith("rate") else 1.0
            if figure is not None:
                setattr(pace, name, figure)
        pace.greed = 1 - 1 / self.sharpness


def recipe_for(found: Survey) -> Recipe:
    recipe = Recipe().for_secrets() if found.secrecy >= _MUCH_SECRECY else Recipe()
    recipe = recipe.for_recurrence() if found.sight.exact else recipe.for_length(found.decisions)
    # Who plays for a payoff has something left to play for in a lost game.
    return evolve(recipe, hopeless=0.0) if found.stake else recipe
