"""Rules text that stands where an effect is expected."""

import difflib
import re

from tcgkit.ruleset import effects
from tcgkit.ruleset.model import Code, Model
from tcgkit.ruleset.spelling import word

_CALL_OR_COMMENT = re.compile(r"\w\(|=|#")
_FULL_STOP = re.compile(r"""[.!?。！？]["'”’)）」]*$""")
_FEWEST_WORDS = 3
_MISSPELT = 0.75


def is_prose(text: str, ruleset: Model) -> bool:
    """Whether a cell is for people. No effect that compiles is, and nor is a slip in one or in a keyword."""
    pieces = [piece.text for piece in effects.split(Code(text))]
    if not pieces:
        return text.strip(" \n;") != ""  # a comment alone would play as a blank, unseen
    if _CALL_OR_COMMENT.search(text):
        return False
    if _FULL_STOP.search(text):
        return not _are_keywords(text, ruleset)
    # Without a colon there is no ability, so every piece would have to be a keyword.
    return ":" not in text and any(
        len(piece.split()) >= _FEWEST_WORDS and not _are_keywords(piece, ruleset) for piece in pieces
    )


def _are_keywords(text: str, ruleset: Model) -> bool:
    known = [word(each) for each in ruleset.keywords]
    names = (word(re.sub(r"[\W\d]+$", "", part)) for part in re.split("[,;\n]", text) if part.strip())
    return all(difflib.get_close_matches(name, known, 1, _MISSPELT) for name in names)
