"""Making a card another for good. To the players' books, one card is removed and another is made."""

from tcgkit.compiler.runtime.cells import FACE_DOWN, FIRST_KIND, LOG_TRANSFORM, NOTHING
from tcgkit.compiler.runtime.layout import EVERYONE, FACE_DOWN_STATE, FORMER_KIND, KIND, PACKED, ZONE
from tcgkit.compiler.runtime.listeners import stop_listening
from tcgkit.compiler.runtime.machine import S
from tcgkit.compiler.runtime.modifiers import take_up_abilities
from tcgkit.compiler.runtime.recall import recall_leaving, recalling
from tcgkit.compiler.runtime.records import note
from tcgkit.compiler.runtime.sight import forget, watch_leave
from tcgkit.compiler.runtime.zones import made, seers


def transform(card: int, kind: int, model: int, source: int, player: int) -> None:
    zone = S[ZONE + card]
    if not zone or kind < FIRST_KIND:
        return
    watch_leave(card, NOTHING)
    if recalling():
        recall_leaving(card, EVERYONE, 0)
    forget(card, EVERYONE & ~seers(zone, FACE_DOWN * S[FACE_DOWN_STATE + card]))
    note(LOG_TRANSFORM, card, kind, 0, 0)
    stop_listening(card)
    S[FORMER_KIND + card] = S[FORMER_KIND + card] or S[KIND + card]
    S[KIND + card] = kind
    S[PACKED + card] = 0
    take_up_abilities(card)
    made(model, card, source, player)
