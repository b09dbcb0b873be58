"""How a game is put to its players. None of it changes play."""

from attrs import Factory, frozen

from tcgkit.ruleset.model.parts import Code, Part


@frozen(kw_only=True)
class Words(Part):
    """Sentences with names in braces, in place of the usual ones. `none` leaves something untold."""

    actions: dict[str, Code] = Factory(dict)
    choices: dict[str, Code] = Factory(dict)
    moves: dict[str, Code] = Factory(dict)
    values: dict[str, Code] = Factory(dict)
    labels: dict[str, Code] = Factory(dict)
    questions: dict[str, Code] = Factory(dict)
