"""A game's `trace` as format 1 has it, which is what tells whether such a run's game has been played alike.

A trace hashes the choices, and the last position by card number. Format 1 gave a removed card's number to the
next card that was made, which the engine no longer does, so the numbers are worked out from the log.
"""

from tcgkit.engine import Game
from tcgkit.engine.layout import NOTHING, Logged
from tcgkit.engine.memory import LogEntry
from tcgkit.engine.positions import Position
from tcgkit.runner.replay import Playthrough

# These belong to the format, and stay as they are if the driver's hash changes.
_WORD = 2**64
_STIR = 0x5851F42D4C957F2D


class _Walk(Position):
    """A game that keeps the log's entries for the cards that were made or removed."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.memory.logging = True
        self.changes: list[LogEntry] = []

    def call(self, export: str, a: int = 0, b: int = 0, c: int = 0, d: int = 0) -> int:
        answer = super().call(export, a, b, c, d)
        self.changes += (x for x in self.memory.take_log() if x.type == Logged.MOVE and not (x.a and x.b))
        return answer


def first_trace(playthrough: Playthrough) -> int:
    walk, trace = _Walk(playthrough.game), 0
    walk.deal(playthrough.seed, playthrough.deal, playthrough.decks)
    for choice in playthrough.choices:
        trace = (trace + 1 + choice + (walk.memory.option_count << 16)) * _STIR % _WORD
        walk.call("resume", choice)
    for kind, zone, above in _last_position(walk):
        trace = (trace * 33 + kind + (zone << 16) + (above << 32)) % _WORD
    trace = (trace + 0x9E3779B97F4A7C15) % _WORD  # SplitMix64's scrambler
    trace = (trace ^ trace >> 30) * 0xBF58476D1CE4E5B9 % _WORD
    trace = (trace ^ trace >> 27) * 0x94D049BB133111EB % _WORD
    return (trace ^ trace >> 31) % 2**31


def _last_position(walk: _Walk) -> list[tuple[int, int, int]]:
    """By number, each card's kind, zone and the card above it. A free number links to the next free one."""
    zones = [list(walk.memory.cards_in(zone)) for zone in range(len(walk.game.layout.zone_holder))]
    dealt = sum(map(len, zones)) + sum(-1 if entry.b else 1 for entry in walk.changes)
    first_card = walk.game.layout.first_card
    numbers = {card: card for card in (NOTHING, *range(first_card, first_card + dealt))}
    rows: dict[int, tuple[int, int, int]] = {}
    free, fresh = NOTHING, first_card + dealt
    for entry in walk.changes:
        if not entry.b:
            rows[numbers[entry.subject]] = entry.kind, 0, free
            free = numbers[entry.subject]
        elif free:
            numbers[entry.subject], free = free, rows[free][2]
        else:
            numbers[entry.subject], fresh = fresh, fresh + 1
    for zone, cards in enumerate(zones):
        for card, above in zip(cards, [*cards[1:], NOTHING], strict=False):
            rows[numbers[card]] = walk.memory.kind(card), zone, numbers[above]
    return [rows[number] for number in sorted(rows)]
