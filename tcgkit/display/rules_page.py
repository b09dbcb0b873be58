"""The rules and cards in force as a page to read."""

import re

from markupsafe import Markup, escape

from tcgkit.display import pages
from tcgkit.display.board import value_text, words
from tcgkit.display.cards.contents import reminder
from tcgkit.engine.sentences import listing
from tcgkit.ruleset import SEAT_NAMES, Ruleset, differences
from tcgkit.ruleset.model import Code, Setting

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
        rules=ruleset,
        sides=[listing([SEAT_NAMES[seat] for seat in side]) for side in ruleset.sides],
        reminder=lambda name: reminder(ruleset, ruleset.cards[name]),
        words=words,
        value=value_text,
    )


def _setting(value: Setting) -> str:
    return words(value_text(value))


def _annotated(ruleset: Ruleset, code: Code) -> Markup:
    """Code in which each parameter and ruling is followed by its value in force."""
    settings: dict[str, Setting] = {name: each.default for name, each in ruleset.params.items()}
    settings |= {name: each.default for name, each in ruleset.rulings.items()}
    settings.setdefault("player_count", ruleset.player_count)
    marked = Markup('{}<b class="now">{}</b>')
    return Markup().join(
        marked.format(part, _setting(settings[part])) if part in settings else escape(part)
        for part in _TOKEN.split(code.text.strip())
    )
