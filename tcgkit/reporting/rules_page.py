"""The rules and cards in force as a page to read, and the cards as a sheet to print and cut."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from markupsafe import Markup, escape

from tcgkit.reporting import pages
from tcgkit.reporting.board import value_text, words
from tcgkit.ruleset import Loadout, Ruleset, differences
from tcgkit.ruleset.model import Code, Setting
from tcgkit.ruleset.problems import mistake

CARDS_A_PAGE = 9
"""Three by three cards of 63 by 88 mm fit both A4 and US Letter."""

_TOKEN = re.compile(r"""("[^"\n]*"|'[^'\n]*'|#.*|\.?\w+)""")


def rules_page(ruleset: Ruleset, base: Ruleset | None = None) -> str:
    """With `base`, the page starts with what differs from it."""
    title = ruleset.title or ruleset.name
    variant = ruleset.name.partition("/")[2]
    return pages.render(
        "rules.html",
        title=f"{title} ({variant})" if variant and (not base or base.title == ruleset.title) else title,
        changes=differences(base, ruleset) if base else [],
        setting=_setting,
        code=lambda code: _annotated(ruleset, code),
        **_common(ruleset),
    )


def cards_page(ruleset: Ruleset, loadouts: Iterable[Loadout] = (), *, unlike: Ruleset | None = None) -> str:
    """One of each card, or else all the cards on the table when these loadouts play.

    `unlike` leaves out the cards that are the same in that ruleset.
    """
    counts = _copies(ruleset, list(loadouts))
    names = [x for x in counts.elements() if not unlike or unlike.cards.get(x) != ruleset.cards[x]]
    if not names:
        raise mistake("no card differs from the base game" if unlike else "there are no cards to print")
    return pages.render(
        "cards.html",
        title=f"{ruleset.title or ruleset.name}: cards",
        sheets=[names[start : start + CARDS_A_PAGE] for start in range(0, len(names), CARDS_A_PAGE)],
        **_common(ruleset),
    )


def _common(ruleset: Ruleset) -> dict[str, Any]:
    def shape(stat: str, value: Any) -> list[str]:
        is_pattern = stat in ruleset.stats and ruleset.stats[stat].type == "pattern"
        return ruleset.patterns[value].text.split() if is_pattern and value in ruleset.patterns else []

    return {"rules": ruleset, "words": words, "value": value_text, "shape": shape}


def _copies(ruleset: Ruleset, loadouts: list[Loadout]) -> Counter[str]:
    if not loadouts:
        return Counter(list(ruleset.cards))
    counts: Counter[str] = Counter()
    for each in loadouts:
        for draw in each.draws:
            if len(draw.cards) > 1:
                raise mistake(f"'{each.name}' is opened at random, so it has no list of cards to print")
            counts[draw.cards[0]] += draw.count
    for zone in ruleset.zones.values():
        for entry in zone.start:
            counts[entry.card] += entry.count * (1 if zone.shared else 2)
    return counts


def _setting(value: Setting) -> str:
    return words(value_text(value))


def _annotated(ruleset: Ruleset, code: Code) -> Markup:
    """Code in which each parameter and ruling is followed by its value in force."""
    settings: dict[str, Setting] = {name: each.default for name, each in ruleset.params.items()}
    settings |= {name: each.default for name, each in ruleset.rulings.items()}
    marked = Markup('{}<b class="now">{}</b>')
    return Markup().join(
        marked.format(part, _setting(settings[part])) if part in settings else escape(part)
        for part in _TOKEN.split(code.text.strip())
    )
