"""How much training each command may spend, in units of one default bot's. `effort` scales it all."""

from attrs import frozen


@frozen
class Budget:
    """A trunk doubles to `least`, since a plan can lie hidden, and on to `most` while its figures move.

    Each replicate is then a `branch` of this length.
    """

    least: float
    most: float
    branch: float = 0.0


SIMULATION = Budget(1, 2)
REPORT = Budget(2, 4, 0.05)
OTHER_FORMAT = Budget(1, 2, 0.025)
"""Another format of a report goes on from the main format's trunk."""
EXPERIMENT = Budget(1, 2, 0.025)
"""A variant leaves the base's trunk one doubling short of `least`."""
ROUGH = Budget(0.5, 0.5)
"""For the trials of a search, whose answer is confirmed afterwards."""

FIRST_STAGE = 0.25
EVEN_UNTIL = 2
"""Up to here a trunk trains on its pairings evenly, so that all commands can share its checkpoints."""
RESTLESS_WEIGHT = 3
"""After that, a pairing that still moves gets this many times the games of another."""

ALL_BANS, LONGEST_BAN = 0.35, 0.07
"""For learning to do without each of a report's mechanics: in all, and at most for one."""
TRYING = 0.08
"""For trying hard a mechanic that seems not to matter."""

PROBED_GAMES, FEWEST_PROBED = 6000, 200
"""`simulate` measures a checkpoint in this many games at an effort of 1."""
GAMES_AS_LONG = 60_000
"""About so many games take as long as a training of effort 1. Only the guess of the time left rests on it."""
