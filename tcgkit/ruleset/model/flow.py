"""How a game goes: its steps, actions, checks and endings."""

from typing import Literal

from attrs import Factory, frozen

from tcgkit.ruleset.model.parts import Code, Part


@frozen(kw_only=True)
class Routine(Part):
    """A named expression or effect. `signature` is its key as written, such as `draw(n, player=me)`."""

    signature: Code
    do: Code
    can: Code | None = None  # when a verb can be paid as a cost


@frozen(kw_only=True)
class Step(Part):
    """One step of the set-up or of a turn. Its parts run in the order do, each, together, offer."""

    step: str
    by: Code | None = None
    when: Code | None = None
    do: Code | None = None
    each: Code | None = None
    together: Code | None = None
    offer: tuple[str, ...] = ()
    at_most: Code | None = None
    until: Code | None = None
    must: bool = False
    alternate: bool = False
    responses: bool = False


@frozen(kw_only=True)
class Action(Part):
    """Something that a player may do when a step or a response window offers it."""

    when: Code | None = None
    choose: dict[str, Code] = Factory(dict)
    do: Code | None = None
    plays: bool = True  # whether reports count its first card as played, rather than spent as a resource


@frozen(kw_only=True)
class Responses(Part):
    """The response window."""

    offer: tuple[str, ...] = ()
    first: Literal["active", "opponent"] = "active"
    resolve: Literal["one", "all"] = "one"
    when: Code | None = None  # while false, effects resolve as soon as they are entered


@frozen(kw_only=True)
class Check(Part):
    """A rule that applies by itself whenever its condition holds."""

    each: Code | None = None
    when: Code
    do: Code


@frozen(kw_only=True)
class Ending(Part):
    """A way for the game to end: one of `lose`, `win` and `when`, the last two with an optional `score`."""

    lose: Code | None = None
    win: Code | None = None
    when: Code | None = None
    score: Code | None = None
    goal: Code | None = None
    play_on: bool = False


@frozen(kw_only=True)
class Metric(Part):
    """A designer's own figure, taken for each player when a game ends."""

    value: Code
