"""What every part of a ruleset has: prose, a place, and code."""

from attrs import field, frozen

from tcgkit.ruleset.problems import Place


@frozen
class Code:
    """An expression or an effect in Python's syntax. `place` is that of its first line."""

    text: str
    place: Place = field(default=Place(), eq=False)


@frozen(kw_only=True)
class Part:
    """Anything that a ruleset declares."""

    about: str = ""
    place: Place = field(default=Place(), eq=False)
