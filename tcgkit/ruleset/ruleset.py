"""The ruleset that users hold: the model, and the one way to change it."""

from typing import Any

from attrs import frozen

from tcgkit.ruleset.model import Model
from tcgkit.ruleset.settings import apply_settings


# Apart from the model, since settings are read with modules that need the model themselves.
@frozen(kw_only=True)
class Ruleset(Model):
    """A whole game, with any variant and settings already applied."""

    def tweak(self, settings: dict[str, Any] | None = None, /, **named: Any) -> "Ruleset":
        """A copy with parameters, rulings or `cards.<name>.<stat>` changed."""
        return apply_settings(self, {**(settings or {}), **named})
