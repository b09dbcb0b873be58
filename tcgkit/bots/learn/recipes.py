"""The figures that steer a training, and how they follow from what a game is like."""

import math

from attrs import evolve, frozen

from tcgkit.bots.learn.survey import Survey
from tcgkit.bots.learn.workspace import TALLY, Pace

Span = tuple[float, float]
"""A figure at the start of a training from nothing, and at the end of any."""

_WARM_UP = 20  # rounds, over which the rates rise to their full size
_LEAST_HEAT = 0.3
_GAMES_A_POSITION, _MOST_GAMES = 5, 1300  # in a round
_MOST_SHORT_GAMES = 60
_LONG_GAME = 40  # decisions for each player
_MUCH_SECRECY = 0.25  # of the decisions


@frozen
class Recipe:
    rounds: int = 4000
    work: int = 300_000  # in a round, counted in features
    games: int = 14  # at most, likewise
    # Temperatures, and the pull towards picking at random, in units of the advantages' noise.
    entropy: Span = (0.05, 0.03)
    secret_entropy: Span = (0.05, 0.01)
    floor: Span = (0.002, 0.002)
    sharpness: float = 8.0  # how much cooler play is after training
    whims: Span = (0.2, 0.05)  # the share of games in which a player has one
    option_rate: Span = (0.0065, 0.0002)
    # A position's rows move every option at once, so their gradients are mostly noise and they learn slower.
    position_rate: Span = (0.002, 0.0002)
    value_rate: Span = (0.003, 0.0003)
    value_decay: float = 0.1
    memory: float = 0.1  # the newest round's share in the mean square of a row's gradients
    spread: float = 0.05  # of a new row's weights
    trace: float = 0.85  # λ between two decisions of one turn
    turn_trace: float = 0.6  # and from one turn to the next
    # What is skipped to save time.
    hopeless: float = 0.02  # the chance of winning under which a player resigns
    value_share: float = 0.5  # of the decisions that the value learns from; neighbours are much alike
    faint: float = 0.3  # the push on a decision's logits under which it is learned from only by lot
    guesses: float = 0.01  # the share of games from which beliefs are learned
    # The last share of the rounds, whose weights are averaged, or whose play is.
    averaged: float = 0.0
    tallied: float = 0.0

    def for_secrets(self) -> "Recipe":
        """A policy circles round a good mix, so it stays warm and its weights are averaged.

        Sharper play wins a few more games, but then each seed has its own style, and its own figures.
        """
        return evolve(
            self,
            rounds=1620,
            work=520_000,
            games=60,
            secret_entropy=(0.1, 0.04),
            floor=(0.01, 0.005),
            whims=(0.05, 0.0),
            option_rate=(0.012, 0.002),
            position_rate=(0.0035, 0.001),
            hopeless=0.04,
            value_share=0.4,
            averaged=0.6,
        )

    def for_recurrence(self, positions: int) -> "Recipe":
        """Where positions recur, play can come close to an equilibrium, if nothing is cut that biases it."""
        return evolve(
            self,
            work=700_000,
            games=min(self.games + _GAMES_A_POSITION * positions, _MOST_GAMES),
            entropy=(0.04, 0.015),
            secret_entropy=(0.3, 0.05),
            floor=(0.006, 0.002),
            sharpness=1.0,
            whims=(0.15, 0.05),
            option_rate=(0.02, 0.008),
            position_rate=(0.001, 0.0001),
            value_decay=0.005,
            memory=0.003,
            spread=0.1,
            trace=1.0,
            turn_trace=1.0,
            hopeless=0.0,
            faint=0.01,
            tallied=0.8,
        )

    def for_length(self, decisions: float, secrecy: float) -> "Recipe":
        """The fewer decisions a game has, the less loose play costs, and the more it is worth to mix."""
        length = min(1.0, decisions / _LONG_GAME)
        guessing = (1 - length) * min(1.0, secrecy / _MUCH_SECRECY)

        def towards(span: Span, other: Span, share: float) -> Span:
            return span[0] + (other[0] - span[0]) * share, span[1] + (other[1] - span[1]) * share

        return evolve(
            self,
            games=max(self.games, min(round(self.games / length), _MOST_SHORT_GAMES)),
            sharpness=max(1.0, self.sharpness * length),
            secret_entropy=towards(self.secret_entropy, (0.3, 0.2), 1 - length),
            floor=towards(self.floor, (0.02, 0.01), guessing),
            option_rate=towards(self.option_rate, (0.005, 0.002), guessing),
        )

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
        pace.tallying = TALLY if number >= rounds * (1 - self.tallied) else 0
        pace.greed = 1 - 1 / self.sharpness


def recipe_for(found: Survey) -> Recipe:
    if found.sight.exact:
        return Recipe().for_recurrence(found.positions)
    recipe = Recipe().for_secrets() if found.secrecy >= _MUCH_SECRECY else Recipe()
    recipe = recipe.for_length(found.decisions, found.secrecy)
    # A lost game goes on if there is a payoff to play for, or anyone but one other side to play on.
    return evolve(recipe, hopeless=0.0) if found.stake or found.sides != 2 else recipe
