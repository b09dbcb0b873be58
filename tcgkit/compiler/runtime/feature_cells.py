"""The codes and cells that kernel code for features shares with the compiler and the bots."""

# A feature is one cell: a slot, which is a hash of what it is about, under a signed amount.
LATER_SLOTS = 1 << 19  # from here on, features that bots in format 1 don't know
SLOT_COUNT = 2 * LATER_SLOTS
AMOUNT_SHIFT = 20
WHOLE = 32  # an amount of one
BANDED = 1 << 11  # the bands of numbers nearer to 0 are looked up
OF_PARTNER = 7919  # added to the key of what is a teammate's, as 1 is to that of the viewer's own
SPARE_FEATURES = 1 << 18  # the cells for a game's earlier decisions, which training keeps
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

MOST_FIGURES = 4  # the numbers of a card that are added up and compared
MOST_MEANS = 2  # the numbers of a player that a plan is measured against

# SCRATCH. The bot fills in EXACT once, with the columns KIND_KEYS and ZONE_DETAIL.
EXACT = 0  # whether each position has features of its own
SUBJECT = 1  # the card that the decision is about, if the viewer knows it
MY_SLOT = 2  # where the players stand, in a game where they do
THEIR_SLOT = 3
PLAN_LENGTH = 4
PLAN_PRINT = 5  # a hash of the sum of what is printed on the cards of the plan
LAST_PICK = 6
PLAN_TOTALS = 7
MEANS = PLAN_TOTALS + MOST_FIGURES  # the viewer's, then the opponent's
FIGURE_TOTALS = MEANS + 2 * MOST_MEANS
FIGURE_PEAKS = FIGURE_TOTALS + MOST_FIGURES
SUIT_CHAINS = FIGURE_PEAKS + MOST_FIGURES  # the first known card of each suit. Later suits share these
CHAIN_COUNT = 8
SCRATCH_ROOM = SUIT_CHAINS + CHAIN_COUNT
