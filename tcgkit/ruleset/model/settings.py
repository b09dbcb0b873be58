"""What can be changed without compiling: parameters and rulings."""

from attrs import frozen

from tcgkit.ruleset.model.parts import Part

Setting = bool | int | str


@frozen(kw_only=True)
class Param(Part):
    """A number that can be changed without compiling. `default` is the value in force."""

    default: int
    range: tuple[int, int]


@frozen(kw_only=True)
class Ruling(Part):
    """A switch for a point that the rulebook leaves open. `default` is the option in force."""

    options: tuple[Setting, ...]
    default: Setting
