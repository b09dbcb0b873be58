"""How large a designer's files may be. Each limit is far above real use, and past it a file is refused."""

MEGABYTE = 1 << 20

MAX_YAML_BYTES = MEGABYTE
MAX_SHEET_BYTES = 16 * MEGABYTE
MAX_UNPACKED_BYTES = 128 * MEGABYTE
MAX_DECKLIST_BYTES = MEGABYTE
MAX_ART_BYTES = 32 * MEGABYTE
MAX_ART_PIXELS = 40_000_000
MAX_CELLS = 5_000_000
MAX_NESTING = 32
MAX_ALIASES = 1_000
MAX_VALUES = 200_000  # in one YAML file, counting an alias as all that it stands for
MAX_EXTENDS = 16
MAX_CARDS = 20_000
MAX_COPIES = 10_000  # of cards in one loadout, or in one zone at the start
MAX_PICKS = 100_000  # loadouts of one `pick` format
MAX_NAME = 200
MAX_CODE = 20_000
MAX_EXPRESSION_NODES = 200
MAX_NUMBER = 2**31 - 1
MAX_PROBLEMS = 200

# The most that a ruleset's own `limits:` may ask for.
MAX_GAME_LIMITS = {
    "turns": 100_000,
    "steps": 10_000_000,
    "tokens": 10_000,
    "stack": 10_000,
    "boosts": 10_000,
    "options": 10_000,
    "lists": 100_000,
    "abilities": 100_000,
}
