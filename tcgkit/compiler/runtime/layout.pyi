# The constants that depend on the ruleset. `tcgkit.compiler.layout` gives their values and meaning.

ABILITY_KINDS: int
ABOVE: int
AGED: int
BOOKS: int
BOOK_CLUES: int
BOOK_MASKS: int
BOOK_WIDTH: int
BOOSTS: int
BOOST_ROOM: int
BOTH_LOSE: int
BOTTOM: int
CAPTAINS: int
CHANNEL_COUNT: int
CIRCLED: int
CLEARED: int
CLEARED_SIZE: int
CLUE_LIMIT: int
CLUE_WIDTH: int
COUNTERS: int
CUT_AT: int
DRAWN: int
EVERYONE: int
EXPOSED: int
EXTRA_TURNS: int
FACE: int
FACE_DOWN_STATE: int
FIGURE_COUNT: int
FIND_MASKS: int
FIND_MASK_COUNT: int
FIRST_CARD: int
FIRST_PLAYER_STAT: int
FLOATING: int
FORMER_KIND: int
FRAMES: int
GRANTED_BITS: int
GRID_SHAPES: int
GROUP_INPUTS: int
GROUP_OUTPUTS: int
GROUP_REACH: int
HANDED_TO: int
HANDLED: int
HAS_BOOSTS: int
HAS_CARD_BOOSTS: int
HAS_CLOCK: int
HAS_COMMON_LISTENERS: int
HAS_COPIES: int
HAS_EXITS: int
HAS_FACE_DOWN: int
HAS_SUITS: int
HAS_FIGURINES: int
HAS_FINDS: int
HAS_GRIDS: int
HAS_HELD: int
HAS_HOLDS: int
HAS_LAST_VALUES: int
HAS_LISTENERS: int
HAS_LOTS: int
HAS_MODIFIERS: int
HAS_MOMENTS: int
HAS_ONCE: int
HAS_REHEARSALS: int
HAS_REPLACEMENTS: int
HAS_RESPONSES: int
HAS_SEALS: int
HAS_SECRETS: int
HAS_SITTING_OUT: int
HAS_STACK: int
HAS_TESTS: int
HAS_TOKENS: int
HAS_TRANSFORMS: int
HAS_TRIGGERS: int
HAS_TURN_ORDER: int
HAS_TURN_RESETS: int
HAS_VOID: int
HAS_WATCHERS: int
HEAP: int
HEAP_ROOM: int
HIDDEN: int
HOLDS: int
HOLD_COUNT: int
IN_ORDER: int
IS_DUEL: int
IS_KEYWORD: tuple[int, ...]
ITEM_BEGAN: int
KEPT: int
KEPT_COUNT: int
KEY: int
KIND: int
KINDS: int
KIND_WIDTH: int
KNOWN: int
LAST_AMONG: tuple[int, ...]
LAYER_IS_PLAIN: tuple[int, ...]
LAYER_OF: tuple[int, ...]
LEFT: int
LISTENERS: int
LOG: int
LOOSE: int
LOOSE_IN: int
LOOSE_KINDS: int
LOTS: int
LOT_WIDTH: int
MASK_ROOM: int
MASK_WIDTH: int
MODIFIERS: int
MODIFIER_COUNT: int
MODIFIER_ROOM: int
MOMENTS: int
MOMENT_BEGAN: int
MOMENT_NUMBER: int
MOVED: int
NEW_MASK: int
NEXT_PICK: int
NODES: int
NODE_ROOM: int
OFFERED: int
OPPONENT_FIRST: int
OPTION_LIST: int
OPTION_MASK: int
OPTION_ROOM: int
ORIGIN: int
OWN_ZONE: tuple[int, ...]
PACKED: int
PARTED: int
PASSING: int
PATTERN_COLUMN: tuple[int, ...]
PATTERN_ROW: tuple[int, ...]
PATTERN_START: tuple[int, ...]
PLAN_AT: int
PLAN_PROMPTS: int
PLAN_SIZE: int
PLAN_VALUES: int
PLAYED: int
PLAYERS_AMONG: tuple[int, ...]
PLAY_ZONES: tuple[int, ...]
BANDS: tuple[int, ...]
WIDE_BANDS: tuple[int, ...]
PROMPT_IS_SUIT: tuple[int, ...]
PROMPT_KEYS: tuple[int, ...]
PROMPT_PICKS: tuple[int, ...]
PROMPT_SORTS: tuple[int, ...]
RECALLING: int
REDRAWS: int
REHEARSING: int
REPLACEMENT_PROMPT: int
REPLACING: int
REPLACING_COUNT: int
REPLACING_FLOOR: int
RESERVE: int
RESERVE_ROOM: int
RESERVE_WIDTH: int
RESOLVE_ALL: int
RIVAL_FIGURES: int
ROUND_AT: int
ROUTE: int
RULED_OUT: int
SAVED: int
SAVED_DRAWN: int
SCORES: int
SCRATCH: int
SEALED: int
SEALED_ROOM: int
SEATS: int
SECRET_VALUES: int
SETTLED: int
SHUFFLES: int
SIDES: int
SIDES_AHEAD: int
SILENCED: int
SINCE: int
SIZE: int
SKIPS: int
SLOT: int
SORTED: int
SORT_BUCKETS: int
SORT_KEYS: int
STACK: int
STACK_ROOM: int
STAMPS: int
STAT_CHANNEL: tuple[int, ...]
STEP_LIMIT: int
STIRRED: int
STREAM_COUNT: int
SUMS: int
TANGLE: int
TANGLE_SIZE: int
TEAM_OF: tuple[int, ...]
TESTED: int
THINGS: int
TIED_KINDS: int
TIE_COUNT: int
TOP: int
TRIED: int
TRIED_AMONG: int
TRIED_COUNT: int
TRIGGER_PROMPT: int
TURN_LIMIT: int
UNDER: int
UNMOVED_BY_SIGHT: int
UNMOVED_BY_STACK: int
UNMOVED_BY_STEP: int
UNMOVED_BY_TURN: int
UNMOVED_BY_USES: int
UNSORTED: int
UNSPENT: int
USED_THIS_STAY: int
USED_THIS_TURN: int
WAITING: int
WAITING_ROOM: int
ZONE: int
ZONE_BLIND: tuple[int, ...]
ZONE_COUNT: int
ZONE_DRAWS: tuple[int, ...]
ZONE_GRID: tuple[int, ...]
ZONE_HAS_HOLDS: tuple[int, ...]
ZONE_HOLDER: tuple[int, ...]
ZONE_IS_HAND: tuple[int, ...]
ZONE_KEYS: tuple[int, ...]
ZONE_RETURNS: tuple[int, ...]
ZONE_STRIDE: tuple[int, ...]
ZONE_UNMOVED: tuple[int, ...]
ZONE_VIEWERS: tuple[int, ...]
