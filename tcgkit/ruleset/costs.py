"""Which of a game's stats is what a card costs. It changes nothing in play."""

from tcgkit.ruleset.model import Model
from tcgkit.ruleset.sheets.headers import OTHER_TITLES

_LAST_WORDS = ("cost", *OTHER_TITLES["cost"].split(), "price")


def cost_stat(ruleset: Model) -> str | None:
    """The number that goes in a card's corner, and by which its peers are found.

    Only a name's last word counts, since `cost_cut` and `mana_gain` are no costs.
    """
    numbers = sorted((name for name, stat in ruleset.stats.items() if stat.type == "number"), key=len)
    named = [name for word in _LAST_WORDS for name in numbers if name.casefold().split("_")[-1] == word]
    return next(iter(named or [name for name in numbers if name.casefold() == "mana"]), None)
