"""Offsets and codes that are the same for every ruleset, shared by kernel code, the engine and the bots.

`S` is the state, `T` the read-only tables and `R` the records, which play writes but never depends on.
"""

# Players and cards are numbered together, so that one value can be either. A player's number is also their
# bit in a mask of players, 1 << seat. The cards' numbers start after the last player's, at `FIRST_CARD`.
NOTHING = 0
FIRST = 1
MOST_SEATS = 6
SEAT_OF = (  # by a player's number
    0, 0, 1, 0, 2, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5,
)  # fmt: skip

# S: the header.
FRAME_TOP = 0
BROUGHT = 1  # for each seat, the place of its loadout. Whoever calls `start` sets these, and no game does.
STATUS = 7
WINNERS = 8  # a mask, which is empty in a draw
ENDING = 9  # which ending, cap or failure, by the status
FAILED_AT = 10
TURN = 11
ACTIVE = 12
STEP = 13
DECISIONS = 14
STEPS = 15
DECIDER = 16  # nobody, when a stepwise game stops for chance or at the start of a step
QUESTION = 17
SOURCE = 18  # the card whose ability asks
OPTION_COUNT = 19
STEP_OVER = 20
TURN_OVER = 21
CLOCK = 22
CARDS_MADE = 23
FREE_CARD = 24
NODES_MADE = 25
FREE_NODE = 26
HEAP_SIZE = 27
STACK_SIZE = 28
FLOOR = 29  # the stack's height under the effect that is resolving
WAITING_COUNT = 30
WAITING_FLOOR = 31  # without responses: how many triggers wait for the one that is resolving
BOOST_COUNT = 32
SEALED_COUNT = 33
SEALED_BASE = 34
PLANNED = 35  # a mask of the players who have made their secret choices
PLANNING = 36
NESTING = 37
LAST_KIND = 38  # the last two different cards whose effects resolved, to name a loop
EARLIER_KIND = 39
SEED = 40
DEAL = 41
STREAMS = 42  # how much each has drawn: shared piles, two players' piles, other chance, more players' piles
CHANCE_STREAM = 3
FRESH = 50  # a bit for each kept answer that still holds
GONE = 51  # the latest of the removed cards whose numbers aren't free yet
COURSE = 52  # a hash of all the actions taken in the open, and by whom
LATEST = 53  # the last of them, newest first, as (prompt << PLAYER_BITS) + player
LATEST_ROOM = 3
PLAYER_BITS = MOST_SEATS
OUT = 56  # a mask of the players who have left a game that went on
REVERSED = 57  # whether play goes to the right
# The next four repeat constants of the ruleset, for native code that serves every ruleset.
SEAT_COUNT = 58
SIDE_COUNT = 59
CARDS_FROM = 60
TEAM = 61  # for each seat, the mask of its side
RANKS = 67  # for each seat, its side's place from 1, once that is decided
SHARES = 73  # for each seat, its side's share of the win
WHOLE_SHARE = 60  # which any number of sides divides
TRAIL_OWNER = 79
TRAIL_SIZE = 80
TRAIL = 81  # the decider's earlier picks in this compound choice, as (prompt, value)
TRAIL_ROOM = 12
OPTIONS = TRAIL + 2 * TRAIL_ROOM

# One option.
OPTION_PROMPT = 0
OPTION_VALUE = 1
OPTION_ABILITY = 2
OPTION_WIDTH = 3

# The pick that a payment's plan needs next: an option, and then who is asked what.
NEXT_PLAYER = OPTION_WIDTH
NEXT_QUESTION = NEXT_PLAYER + 1
NEXT_SOURCE = NEXT_PLAYER + 2
NEXT_PICK_WIDTH = NEXT_PLAYER + 3

# Prompts that every ruleset has. The compiler numbers the rest.
PASS = 0
STEP_MARK = 1
RESPONSE = 2

# STATUS
PLAYING = 0
FINISHED = 1
CAPPED = 2
FAILED = 3

# What `both_lose` says.
ALL_TIE = 0
ACTIVE_WINS = 1
ACTIVE_LOSES = 2

# ENDING of a capped game.
TOO_MANY_TURNS = 1
TOO_MANY_STEPS = 2
TOO_MUCH_WORK = 3
TOO_DEEP = 4

# ENDING of a failed game. 1 to 4 are the JIT's faults.
BAD_NUMBER = 5
ZERO_DIVISOR = 6
NO_ROOM_FOR_OPTIONS = 7
NO_ROOM_FOR_CARDS = 8
NO_ROOM_ON_STACK = 9
NO_ROOM_FOR_BOOSTS = 10
NO_ROOM_FOR_LISTS = 11
NO_ROOM_FOR_ABILITIES = 12
SLOT_TAKEN = 13
BAD_CHOICE = 14
NO_SUCH_WORLD = 15
NO_ROOM_FOR_SUMS = 16
TOO_MANY_MEMBERS = 17
COST_SPOILED = 18
TOO_MANY_COST_CHOICES = 19
SECRET_HELD = 20
TEAM_DISAGREES = 21

RANK_SLACK = 31  # how far past its range `rank_records` may read and write
WORK_LIMIT = 20_000_000
NESTING_LIMIT = 250
DEPTH_LIMIT = 2047  # of calls, of which each nested effect takes several
PLAN_ROOM = 32  # the picks in paying costs that draw on one another
LARGEST = 2_147_483_647
FOREVER = LARGEST  # as a number of turns

# An effect that waits on the stack, among the triggers or under seal.
LINK_EFFECT = 0
LINK_PLAYER = 1
LINK_SOURCE = 2
LINK_ABILITY = 3
LINK_BEGAN = 4
LINK_BATCH = LINK_BEGAN  # of a trigger that waits: the floor when it was heard
LINK_LENGTH = LINK_BEGAN  # of a sealed list
LINK_VALUES = 5
LINK_ROOM = 6
LINK_WIDTH = LINK_VALUES + LINK_ROOM

# A replacement that is under way.
REPLACEMENT_SOURCE = 0
REPLACEMENT_ABILITY = 1
REPLACEMENT_WIDTH = 2

# A listener.
NODE_CARD = 0
NODE_ABILITY = 1
NODE_NEXT = 2
NODE_WIDTH = 3

# A boost that is yet to start or to end.
BOOST_CELL = 0
BOOST_TARGET = 1
BOOST_AMOUNT = 2
BOOST_FIRST_TURN = 3
BOOST_LAST_TURN = 4
BOOST_BASE = 5
BOOST_WIDTH = 6

# The table of a subset with a total: one cell for its answer, and two rows.
SUM_ROOM = 4096
SUM_WIDTH = 3
SUM_ROW = 1 + SUM_ROOM * SUM_WIDTH
MOST_COUNTED = 30  # the largest bound on the number of its members

# A slot packs its zone, row and column.
SLOT_BITS = 4
SLOT_MASK = 15

# How a card is moved.
FACE_DOWN = 1
UNDERNEATH = 2

# T: the header. Cell 0 is the length.
KIND_COUNT = 1
ZONE_START = 2  # the draws that fill zones before the loadouts'
LOADOUTS = 3  # where the address of each loadout's draws is listed
SETTINGS = 4

# A kind is what is printed on a card. Kind 1 holds the abilities that the rules give each player.
RULES_KIND = 1
FIRST_KIND = 2

# An ability.
ABILITY_NEXT = 0
ABILITY_SCRIPT = 1
ABILITY_CHANNEL = 2
ABILITY_ZONES = 3  # a mask of the zones where it listens, by their place in the ruleset
ABILITY_BIT = 4
ABILITY_ONCE = 5
ABILITY_TAG = 6
ABILITY_SITE = 7
ABILITY_COUNTER = 8
ABILITY_LITERALS = 9
ONCE_A_TURN = 1  # these count the columns from NEVER_USED
ONCE_A_STAY = 2

# A draw, followed by (kind, cumulative weight) pairs. A list of draws ends with a zone of 0.
DRAW_ZONE = 0
DRAW_COUNT = 1
DRAW_KEY = 2
DRAW_CHOICES = 3
DRAW_WIDTH = 4

# R: the header. Cell 0 is the length.
STEPWISE = 1  # stop at every choice, chance and step, for scenarios
LOGGING = 2
LOG_SIZE = 3
WORK = 4
SITE = 5
IN_PLAY = 6  # answers are kept only while the game moves, so that looking at a state never changes it
RECORDS = 7

# An entry of the log.
ENTRY_TYPE = 0
ENTRY_VIEWERS = 1
ENTRY_KIND = 2
ENTRY_PLAYER = 3
ENTRY_VALUES = 4
ENTRY_WIDTH = 8
LOG_ROOM = 4096
LOG_TURN = 1
LOG_STEP = 2
LOG_MOVE = 3
LOG_SHUFFLE = 4
LOG_SET = 5
LOG_TRANSFORM = 6
LOG_RESOLVE = 7
LOG_SAY = 8
LOG_REVEAL = 9
LOG_NEGATE = 10
LOG_TARGET = 11
LOG_ASKED = 13  # the card that the next entry, a pick, was for
LOG_PICK = 14
LOG_OUT = 15  # its value is whether they lost
LOG_SKIP = 16
LOG_EXTRA_TURN = 17
LOG_REVERSE = 18
LOG_MODIFIER = 32  # plus how it modifies. Its values are a stat, an amount, and turns: negative if delayed
