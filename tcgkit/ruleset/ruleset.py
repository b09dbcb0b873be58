"""The ruleset that users hold: the model, and the one way to change it."""

from pathlib import Path
from typing import Any

from attrs import field, frozen

from tcgkit.ruleset.model import Model
from tcgkit.ruleset.settings import apply_settings


# Apart from the model, since settings are read with modules that need the model themselves.
@frozen(kw_only=True)
class Ruleset(Model):
    """A whole game, with any variant and settings already applied."""

    # Where its art may be read. It is never stored, so a ruleset from elsewhere can't choose.
    folders: tuple[Path, ...] = field(default=(), eq=False, repr=False)

    def tweak(self, settings: dict[str, Any] | None = None, /, **named: Any) -> "Ruleset":
        """A copy with parameters, rulings, `players` or `cards.<name>.<stat>` changed."""
        return apply_settings(self, {**(settings or {}), **named})
