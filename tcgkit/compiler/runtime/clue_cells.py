"""The layout of a book: all that one player can tell of the cards that they don't follow.

Those cards lie in groups, and within a group any card could be any other. A clue says what went into a
group, or what was seen to come out. Groups count from 1, and take cards only from groups before them.
"""

# A book. The group of each card follows, then the masks and the clues, whose offsets depend on the ruleset.
CLUE_COUNT = 0
GROUP_COUNT = 1
GROUP_OF = 2

# A clue, followed by the values that a card keeps from zone to zone.
CLUE_GROUP = 0
CLUE_SORT = 1
CLUE_WHAT = 2
CLUE_DETAIL = 3
CLUE_COPIES = 4
CLUE_KEPT = 5

# The sorts of clue, and what WHAT and DETAIL are for each.
KNOWN_CARD = 0  # its kind, and its owner
PACK_CARD = 1  # the address of the pack's odds in the tables, and its owner
MADE_CARD = 2  # the mask of the kinds that it may be, and its owner
TAKEN_CARD = 3  # the group that it came from, and the mask of a test that it passed, if any
EDITED_CARD = 4  # the group that it came from, and twice the kept column that changed, plus ADDED or not
SEEN_CARD = (
    5  # a card that came out, and could have come in by several clues: its kind. No face shows an owner
)
ADDED = 1

# A mask has a bit for each kind. They count from 1, and 0 stands for any kind.
# In a game with lots, a mask's last word is its tie, if any: all the cards that are made with it are alike.
MASK_BITS = 31

# The mask of the values that a player has ruled out for a secret.
RULED_OUT_WIDTH = 33
RULED_OUT_ROOM = 1023

# The verdicts on some cards that were tested, after the counts of redraws and of shuffles until then.
FIND_REDRAWS = 1
FIND_SHUFFLES = 2
FIND_VERDICTS = 3

# A kind that was drawn or chosen lately, followed by the mask of those that it was among.
LOT_KIND = 0
LOT_PLAYER = 1
LOT_USED = 2
LOT_STAND_IN = 3  # in a redrawn world, the kind that it gives instead
LOT_MASK = 4
LOT_ROOM = 8

# Where the kind that `create` is given comes from. A lot that has a tie is BY_LOT plus that.
IN_THE_OPEN = 0
SOMETIMES_BY_LOT = 1
BY_LOT = 2

# Which of a zone's cards are mixed.
ALL_CARDS = 0
FACE_DOWN_CARDS = 1
UNFOLLOWED_CARDS = 2

# A read of a secret whose value is kept in a name.
HOLD_GUARD = 0
HOLD_SECRET = 1
HOLD_BLIND = 2
HOLD_SPOILED = 3
HOLD_WIDTH = 4
HOLD_ROOM = 16

# What is put back once a test has been run for each kind that a card might be.
TESTED_KIND = 0
TESTED_WORK = 1
TESTED_WIDTH = 2

# What the value of an option is, to those who watch it being picked.
PICKS_CARD = 1
PICKS_KIND = 2

# In a redraw, the route at hand. Its clues follow, the latest first.
ROUTE_LENGTH = 0
ROUTE_KIND = 1
ROUTE_RESERVED = 2  # where the next card that is put in reserve goes
ROUTE_CLUES = 3

# What is left of a clue: its copies, and the cards that were drawn for it ahead of time.
UNSPENT_COPIES = 0
UNSPENT_RESERVE = 1

# A card in reserve, followed by its kept values.
RESERVE_NEXT = 0
RESERVE_KIND = 1
RESERVE_ORIGIN = 2
RESERVE_PACKED = 3
RESERVE_KEPT = 4
