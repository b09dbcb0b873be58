"""The codes and cells that kernel code for features shares with the compiler and the bots."""

# A feature is one cell: a slot, which is a hash of what it is about, under a signed amount.
LATER_SLOTS = 1 << 19  # from here on, features that bots in format 1 don't know
SLOT_COUNT = 2 * LATER_SLOTS
AMOUNT_SHIFT = 20
WHOLE = 32  # an amount of one
MOST_AMOUNT = 2047
BANDED = 1 << 11  # the bands of smaller numbers are looked up
NAME_FEATURE = 1  # the place, among an option's features, of the one that says which option it is

# How a value is described.
AS_WORD = 0
AS_NUMBER = 1
AS_THING = 2
AS_KIND = 3
AS_SLOT = 4
AS_ZONE = 5

# How closely a zone is looked at.
TOP_CARD = 0
EACH_KIND = 1
EACH_CARD = 2

# SCRATCH. The bot fills in KIND_KEYS, EXACT and ZONE_DETAIL once.
MOST_FIGURES = 4  # the numbers of a card that are added up and compared
MOST_MEANS = 2  # the numbers of a player that a plan is measured against
KIND_KEYS = 0  # where in the records the hash of each kind's name is listed
SUBJECT = 1  # the card that the decision is about, if the viewer knows it
MY_SLOT = 2  # where the players stand, in a game where they do
THEIR_SLOT = 3
PLAN_LENGTH = 4
PLAN_PRINT = 5  # a hash of the sum of what is printed on the cards of the plan
LAST_PICK = 6
PLAN_TOTALS = 7
MEANS = PLAN_TOTALS + MOST_FIGURES  # the viewer's, then the opponent's
SUBJECT_FIGURES = MEANS + 2 * MOST_MEANS
FIGURES = SUBJECT_FIGURES + MOST_FIGURES
OTHER_FIGURES = FIGURES + MOST_FIGURES
FIGURE_TOTALS = OTHER_FIGURES + MOST_FIGURES
FIGURE_PEAKS = FIGURE_TOTALS + MOST_FIGURES
NOTED_ROOM = 64
NOTED_CARDS = FIGURE_PEAKS + MOST_FIGURES  # those whose figures have been read for this description
NOTED_FIGURES = NOTED_CARDS + NOTED_ROOM
EXACT = NOTED_FIGURES + NOTED_ROOM * MOST_FIGURES  # whether each position has features of its own
ZONE_DETAIL = EXACT + 1
