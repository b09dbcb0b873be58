# The constants that depend on the ruleset. `tcgkit.compiler.layout` gives their values and meaning.

ABILITY_KINDS: int
ABOVE: int
BOOKS: int
BOOK_CLUES: int
BOOK_MASKS: int
BOOK_WIDTH: int
BOOSTS: int
BOOST_ROOM: int
BOTTOM: int
CHANNEL_COUNT: int
CLEARED: int
CLEARED_SIZE: int
CLUE_LIMIT: int
CLUE_WIDTH: int
COUNTERS: int
DRAWN: int
EXPOSED: int
FACE_DOWN_STATE: int
FIGURE_COUNT: int
FIRST_SIDE: int
FLOATING: int
FRAMES: int
GRID_SHAPES: int
GROUP_INPUTS: int
GROUP_OUTPUTS: int
GROUP_REACH: int
HANDLED: int
HAS_BOOSTS: int
HAS_CARD_BOOSTS: int
HAS_CLOCK: int
HAS_FACE_DOWN: int
HAS_FIGURINES: int
HAS_GRIDS: int
HAS_HELD: int
HAS_HOLDS: int
HAS_LAST_VALUES: int
HAS_LISTENERS: int
HAS_LOTS: int
HAS_MOMENTS: int
HAS_ONCE: int
HAS_REHEARSALS: int
HAS_REPLACEMENTS: int
HAS_RESPONSES: int
HAS_SEALS: int
HAS_SECRETS: int
HAS_STACK: int
HAS_TESTS: int
HAS_TOKENS: int
HAS_TRIGGERS: int
HAS_TURN_RESETS: int
HAS_VOID: int
HAS_WATCHERS: int
HEAP: int
HEAP_ROOM: int
HIDDEN: int
HOLDS: int
HOLD_COUNT: int
ITEM_BEGAN: int
KEPT: int
KEPT_COUNT: int
KEY: int
KIND: int
KINDS: int
KIND_WIDTH: int
KNOWN: int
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
PATTERN_COLUMN: tuple[int, ...]
PATTERN_ROW: tuple[int, ...]
PATTERN_START: tuple[int, ...]
PLAN_AT: int
PLAN_PROMPTS: int
PLAN_SIZE: int
PLAN_VALUES: int
PLAYED: int
PLAY_ZONES: tuple[int, ...]
PROMPT_KEYS: tuple[int, ...]
PROMPT_PICKS: tuple[int, ...]
PROMPT_SORTS: tuple[int, ...]
RECALLING: int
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
ROUTE: int
SAVED: int
SAVED_DRAWN: int
SCRATCH: int
SEALED: int
SEALED_ROOM: int
SETTLED: int
SIDES: int
SIZE: int
SLOT: int
SORTED: int
SORT_BUCKETS: int
SORT_KEYS: int
STACK: int
STACK_ROOM: int
STEP_LIMIT: int
STIRRED: int
SUMS: int
TESTED: int
THINGS: int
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
