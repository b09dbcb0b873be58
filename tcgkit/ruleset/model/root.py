"""The top of the model, whose attributes are the sections of `rules.yaml`."""

from collections.abc import Iterator
from typing import Literal

from attrs import Factory, astuple, frozen

from tcgkit.ruleset.model.cards import AbilityKind, Card, CardType, Keyword, Stat
from tcgkit.ruleset.model.decks import (
    Deck,
    Format,
)
from tcgkit.ruleset.model.flow import Action, Check, Ending, Metric, Responses, Routine, Step
from tcgkit.ruleset.model.parts import Code, Part
from tcgkit.ruleset.model.players import Players, Teams
from tcgkit.ruleset.model.settings import Param, Ruling
from tcgkit.ruleset.model.state import Limits, Variable, Zone
from tcgkit.ruleset.model.words import Words

FORMAT = 1


@frozen(kw_only=True)
class Model(Part):
    """A whole game, with any variant and settings already applied."""

    name: str
    title: str = ""
    invented: str = ""
    back: str = ""  # of the cards: a colour or a picture
    players: Players = Factory(Players)
    teams: Teams | None = None
    difficulty: tuple[float, float] = (0.3, 0.7)  # how often good play should beat the rules
    params: dict[str, Param] = Factory(dict)
    rulings: dict[str, Ruling] = Factory(dict)
    enums: dict[str, tuple[str, ...]] = Factory(dict)
    patterns: dict[str, Code] = Factory(dict)  # rows of `x` and `.` around a centre, split by spaces or lines
    zones: dict[str, Zone] = Factory(dict)
    stats: dict[str, Stat] = Factory(dict)
    card_types: dict[str, CardType] = Factory(dict)
    card_state: dict[str, Variable] = Factory(dict)
    player_stats: dict[str, Code] = Factory(dict)
    player_state: dict[str, Variable] = Factory(dict)
    game_state: dict[str, Variable] = Factory(dict)
    keywords: dict[str, Keyword] = Factory(dict)
    events: dict[str, Code] = Factory(dict)  # by name, the signature as written: `hit(player, card)`
    abilities: dict[str, AbilityKind] = Factory(dict)
    define: dict[str, Routine] = Factory(dict)
    verbs: dict[str, Routine] = Factory(dict)
    rules: dict[str, Code] = Factory(dict)  # abilities that each player has, written as on a card
    void: Code | None = None
    layers: tuple[tuple[Literal["set", "boost", "multiply", "swap"], ...], ...] = ()
    setup: tuple[Step, ...] = ()
    turn: tuple[Step, ...] = ()
    sits_out: Code | None = None
    actions: dict[str, Action] = Factory(dict)
    responses: Responses | None = None
    choose_order: tuple[Literal["triggers", "replacements"], ...] = ()
    checks: dict[str, Check] = Factory(dict)
    endings: dict[str, Ending] = Factory(dict)
    both_lose: Literal["draw", "active_wins", "active_loses"] = "draw"
    payoff: Code | None = None
    limits: Limits = Factory(Limits)
    cards: dict[str, Card] = Factory(dict)
    formats: dict[str, Format] = Factory(dict)
    decks: dict[str, Deck] = Factory(dict)
    default_decks: tuple[str, ...] = ()
    metrics: dict[str, Metric] = Factory(dict)
    tolerances: dict[str, float] = Factory(dict)
    words: Words = Factory(Words)

    @property
    def player_count(self) -> int:
        return self.players.default

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats, from 0, of each team or of each player without one."""
        return (self.teams or Teams(count=self.player_count)).among(self.player_count)

    @property
    def cooperative(self) -> bool:
        """Whether one player or one team plays against the rules."""
        return len(self.sides) == 1


def codes(value: object) -> Iterator[Code]:
    """Every expression and effect in a ruleset, or in any part of one."""
    if isinstance(value, Code):
        yield value
    elif isinstance(value, Card):
        yield from codes(value.effect)
    elif isinstance(value, Part) and not isinstance(value, Words):
        yield from codes(astuple(value, recurse=False))
    elif isinstance(value, dict | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from codes(each)
