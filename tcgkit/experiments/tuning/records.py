"""What a search hands to the result of a tuning."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import frozen

from tcgkit.arena.settings import label
from tcgkit.experiments.levels import Levels
from tcgkit.experiments.targets import Target
from tcgkit.experiments.wording import amount

_MOST_SHOWN = 4


@frozen
class Attempt:
    """A patch, the size of its change, its figures by bots that trained on it, and how far they miss."""

    settings: dict[str, Any]
    size: float
    levels: Levels
    miss: float

    @property
    def name(self) -> str:
        return patch_name(self.settings)


@frozen
class Findings:
    """`trials` have rough figures, and those `confirmed` were played again with fresh deals and bots."""

    keys: list[str]
    trials: list[Attempt]
    confirmed: list[Attempt]
    method: str


def patch_name(settings: Mapping[str, Any]) -> str:
    return label(settings) or "no change"


def glance(targets: Sequence[Target], found: Levels) -> str:
    """The first few targets' figures, for a line of progress."""
    return ", ".join(f"{x.name} {amount(x.of(found).estimate, x.is_rate)}" for x in targets[:_MOST_SHOWN])
