"""What a card says, wherever it is drawn."""

import re
from collections.abc import Iterator, Mapping

from attrs import frozen

from tcgkit.display.board import value_text, words
from tcgkit.display.cards.typesetting import Paragraph, Phrase
from tcgkit.engine.sentences import filled
from tcgkit.engine.wording import Plain
from tcgkit.ruleset import Ruleset, cardtext, effects
from tcgkit.ruleset.costs import cost_stat
from tcgkit.ruleset.model import Card

GREY = "#4d545c"


@frozen
class Number:
    """A number on a card. `change` is how far play has taken it from the printed one."""

    label: str
    value: int
    change: int = 0


@frozen
class Contents:
    """`kind` is the type and the stats that are words, and `pattern` has rows of `x` and `.`."""

    name: str
    kind: tuple[str, ...]
    cost: Number | None
    numbers: tuple[Number, ...]
    keywords: tuple[str, ...]
    rules: tuple[Paragraph, ...]
    flavour: str
    pattern: tuple[str, ...]

    @property
    def rules_text(self) -> str:
        return " ".join(" ".join(phrase.text for each in self.rules for phrase in each).split())

    @property
    def text(self) -> str:
        """All but the name and the flavour, on one line."""
        numbers = (f"{each.label} {each.value}" for each in (self.cost, *self.numbers) if each)
        return f"{', '.join([*self.kind, *numbers])}. {self.rules_text}".strip()


def contents(
    ruleset: Ruleset, name: str, values: Mapping[str, Plain] | None = None, base: Ruleset | None = None
) -> Contents:
    """`values` are the card's in play. An effect that differs from that in `base` is spelt out."""
    card, values = ruleset.cards[name], values or {}
    kind, numbers, cost, priced_in = [words(card.type)], [], None, cost_stat(ruleset)
    patterns = [values.get(x) for x, each in ruleset.card_state.items() if each.type == "pattern"]
    for stat, printed in card.stats.items():
        declared, now = ruleset.stats[stat], values.get(stat, printed)
        if declared.quiet:
            continue
        if declared.type == "pattern":
            patterns.append(now)
        elif declared.type == "number" and isinstance(now, int) and isinstance(printed, int):
            number = Number(words(stat), now, now - printed)
            if stat == priced_in:
                cost = number
            else:
                numbers.append(number)
        elif declared.type == "text" and now:
            kind.append(f"{words(stat)}: {now}")
        elif now:
            kind.append(words(stat if now is True else value_text(now)))
    rows = next((ruleset.patterns[x].text.split() for x in patterns if x in ruleset.patterns), [])
    keywords, code = _effect(ruleset, card)
    rules = tuple(_rules(ruleset, card, keywords, code, (base or ruleset).cards.get(name, card)))
    flavour = written(card, "flavour")
    return Contents(name, tuple(kind), cost, tuple(numbers), tuple(keywords), rules, flavour, tuple(rows))


def written(card: Card, field: str) -> str:
    return card.face[field].text if field in card.face else ""


def reminder(ruleset: Ruleset, card: Card) -> str:
    """A card's reminder, with its stats and the settings in force filled in."""
    settings = {name: each.default for name, each in (ruleset.params | ruleset.rulings).items()}
    known = {name: words(value_text(value)) for name, value in (settings | card.stats).items()}
    return filled(written(card, "reminder"), known)


def _effect(ruleset: Ruleset, card: Card) -> tuple[dict[str, str], str]:
    """A card's keywords as it writes them, each with its meaning, and the rest of its effect."""
    keywords, code = {}, []
    for piece in effects.split(card.effect) if card.effect else ():
        if keyword := cardtext.keyword(ruleset, piece.text):
            keywords[words(piece.text[0].upper() + piece.text[1:])] = ruleset.keywords[keyword].about
        else:
            code.append(piece.text)
    return keywords, "\n".join(code)


def _rules(
    ruleset: Ruleset, card: Card, keywords: dict[str, str], code: str, original: Card
) -> Iterator[Paragraph]:
    for keyword, about in keywords.items():
        yield (Phrase(f"{keyword} ", "bold"), *[Phrase(f"({about})", "italic", GREY)] * bool(about))
    note = reminder(ruleset, card)
    listed = "|".join(map(re.escape, keywords)) or "(?!)"
    if text := re.sub(rf"^(?:(?:{listed})(?:[.;\n]\s*|$))+", "", card.text, flags=re.IGNORECASE):
        yield (Phrase(text),)
    if note and not card.text:
        yield (Phrase(note),)
    elif aside := note or ruleset.card_types[card.type].about:
        yield (Phrase(f"({aside})", "italic", GREY),)
    # Prose may be stale where the effect was tweaked, or hangs on a setting that no reminder gives.
    is_tweaked = original.effect != card.effect and original.text == card.text
    has_settings = not note and (ruleset.params | ruleset.rulings).keys() & re.findall(r"(?<![.\w])\w+", code)
    if code and (is_tweaked or has_settings or not (card.text or note)):
        yield (Phrase(code, "code"),)
