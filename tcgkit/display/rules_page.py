"""The rules and cards in force as a page to read, and the cards as a sheet to print and cut."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from markupsafe import Markup, escape

from tcgkit.display import pages
from tcgkit.display.board import shown_stats, value_text, words
from tcgkit.outputs import write_page
from tcgkit.ruleset import Loadout, Ruleset, cardtext, differences, effects, load, loadout, locate
from tcgkit.ruleset.model import Code, Setting
from tcgkit.ruleset.problems import mistake
from tcgkit.ruleset.sources import RULES, game_folder

CARDS_A_PAGE = 9
"""Three by three cards of 63 by 88 mm fit both A4 and US Letter."""

_TOKEN = re.compile(r"""("[^"\n]*"|'[^'\n]*'|#.*|\.?\w+)""")


def write_rules(
    source: str | Path,
    out: str | Path,
    settings: Mapping[str, Any] | None = None,
    *,
    cards: bool = False,
    decks: Sequence[str] = (),
    changed: bool = False,
) -> Path:
    """Write `rules_page`, or with `cards`, `cards_page`. The base is the game that a variant belongs to."""
    rules, file = load(source, settings), locate(source)
    folder = game_folder(file)
    base = load(file if folder == file.resolve().parent else folder / RULES)
    if not cards:
        return write_page(out, rules_page(rules, base), "rules.html")
    loadouts = [loadout(rules, name) for name in decks]
    return write_page(out, cards_page(rules, loadouts, base=base, changed=changed), "cards.html")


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


def cards_page(
    ruleset: Ruleset, loadouts: Iterable[Loadout] = (), *, base: Ruleset | None = None, changed: bool = False
) -> str:
    """All the cards on the table when these loadouts play. In a game that needs some, none gives one of each.

    `changed` leaves out the cards that are the same in `base`.
    """
    counts, original = _copies(ruleset, list(loadouts)), base or ruleset
    names = [x for x in counts.elements() if not changed or original.cards.get(x) != ruleset.cards[x]]
    if not names:
        raise mistake("no card differs from the base game" if changed else "there are no cards to print")
    return pages.render(
        "cards.html",
        title=f"{ruleset.title or ruleset.name}: cards",
        sheets=[names[start : start + CARDS_A_PAGE] for start in range(0, len(names), CARDS_A_PAGE)],
        stats=lambda name: shown_stats(ruleset, name),
        small_print=lambda name: _small_print(ruleset, name, original),
        **_common(ruleset),
    )


def _small_print(ruleset: Ruleset, name: str, base: Ruleset) -> str:
    """What a card needs of its effect: its keywords, or all of it where prose is missing or may be stale."""
    card, original = ruleset.cards[name], base.cards.get(name)
    if not card.effect:
        return ""
    tweaked = original and original.effect != card.effect and original.text == card.text
    if not card.text or tweaked or {*ruleset.params, *ruleset.rulings} & {*_TOKEN.findall(card.effect.text)}:
        return card.effect.text
    return "; ".join(x.text for x in effects.split(card.effect) if cardtext.keyword(ruleset, x.text))


def _common(ruleset: Ruleset) -> dict[str, Any]:
    def shape(stat: str, value: Any) -> list[str]:
        is_pattern = stat in ruleset.stats and ruleset.stats[stat].type == "pattern"
        return ruleset.patterns[value].text.split() if is_pattern and value in ruleset.patterns else []

    return {"rules": ruleset, "words": words, "value": value_text, "shape": shape}


def _copies(ruleset: Ruleset, loadouts: list[Loadout]) -> Counter[str]:
    if ruleset.formats and not loadouts:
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
    # Without decks, a card that starts nowhere is one that play creates.
    return counts if ruleset.formats else Counter(list(ruleset.cards)) | counts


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
