"""What a ruleset's `words:` name that isn't there. It is only a warning: a variant may remove anything."""

import re
from collections.abc import Iterator, Sequence

from tcgkit.compiler.catalog import Catalog
from tcgkit.engine.decisions import CHOICE_GAPS
from tcgkit.engine.happenings import MOVE_GAPS, NOWHERE, VALUE_GAPS
from tcgkit.engine.sentences import gaps
from tcgkit.ruleset import Ruleset
from tcgkit.ruleset.problems import Problem, unknown
from tcgkit.ruleset.spelling import shorten, word


def word_problems(ruleset: Ruleset, catalog: Catalog) -> Iterator[Problem]:
    for section, what, known in _sections(ruleset, catalog):
        allowed = {word(key): names for key, names in known.items()}
        for key, code in getattr(ruleset.words, section).items():
            name = re.sub(r"\s*=.*", "", key) if section == "values" else key
            if word(name) not in allowed:
                yield Problem(code.place, f"in `words:`, {unknown(what, shorten(name), known)}")
                continue
            for gap in gaps(code.text):
                if gap not in allowed[word(name)]:
                    cause = unknown("name in braces", shorten(gap), allowed[word(name)])
                    yield Problem(code.place, f"in the words for '{shorten(key)}', {cause}")


def _sections(ruleset: Ruleset, catalog: Catalog) -> Iterator[tuple[str, str, dict[str, Sequence[str]]]]:
    """Each section, what its keys name, and the gaps that each key allows."""
    parts = dict.fromkeys(ruleset.abilities, ("card",)) | {
        x: each.parts for x, each in catalog.actions.items()
    }
    choices = [each for each in catalog.prompts if each.role in ("choice", "may")]
    asked = [each.name for each in catalog.prompts if each.role in ("step", "response", "choice", "may")]
    zones = [*ruleset.zones, NOWHERE]
    routes = [f"{start}to {goal}" for start in ("", *(f"{zone} " for zone in zones)) for goal in zones]
    state = (each.name for each in catalog.quantities if each.role == "state")
    questions: dict[str, Sequence[str]] = dict.fromkeys(asked, ("card",))
    for each in choices:
        questions[each.name] = (*questions[each.name], *parts.get(each.within, ()))
    yield "actions", "action", {name: ("player", *each) for name, each in parts.items()}
    yield "choices", "choice", {each.name: CHOICE_GAPS for each in choices}
    yield "moves", "move", dict.fromkeys([*routes, *(f"from {zone}" for zone in zones)], MOVE_GAPS)
    yield "values", "value", dict.fromkeys(state, VALUE_GAPS)
    yield "labels", "option", {**{f"pass in {x}": () for x in asked}, **{x: y[:1] for x, y in parts.items()}}
    yield "questions", "question", questions
