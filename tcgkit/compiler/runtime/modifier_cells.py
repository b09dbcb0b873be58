"""Offsets and codes of the modifiers whose order matters."""

from tcgkit.compiler.runtime.cells import ABILITY_LITERALS

# How a modifier changes what it names.
ADDING = 0
SETTING = 1
MULTIPLYING = 2
SWAPPING = 3  # its amount is the other stat
SILENCING = 4
COPYING = 5  # its amount is a kind, and it names no stat

NO_STAT = -1
NO_CHANGE = 1 << 32  # the amount of a standing modifier that doesn't apply, unless it adds
AFTER_ALL = 1 << 60  # later than any modifier's key
MOST_TANGLED = 12  # reads inside one another, past which they are taken to be a circle

# A modifier that an effect has made.
MODIFIER_TARGET = 0
MODIFIER_STAT = 1
MODIFIER_HOW = 2
MODIFIER_AMOUNT = 3
MODIFIER_STAMP = 4
MODIFIER_DELAY = 5  # the ends of turns until it starts
MODIFIER_TURNS = 6  # and from then until it ends
MODIFIER_WIDTH = 7

# A standing modifier, whose first numbers these are.
STANDING_HOW = ABILITY_LITERALS
STANDING_ORDER = ABILITY_LITERALS + 1  # among its card's
STANDING_DEPENDS = ABILITY_LITERALS + 2  # whether it reads a tangled stat
