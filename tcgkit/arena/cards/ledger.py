"""The record that the native loop works on, and the counts that it keeps there."""

from tcgkit.bots.native.compiling import inner
from tcgkit.bots.native.machine import floats, longs
from tcgkit.bots.native.records import reader

# A plane has a row for each seat of each game, and a count for each kind. Kind 0 is for taking nothing.
BROUGHT, DEALT, TAKEN = range(3)
PLANES = 3
# A tally has a count for each kind, over all the games of a batch.
ON_OFFER, WANTED, BY_CHANCE, HAD, PLAYED = range(5)
TALLIES = 5


class LedgerFields:
    stream: int  # first, so that the record's address is also its stream's
    seed: int
    seats: int
    kinds: int
    zones: int
    agents: int
    answer: int
    # The game: its memory, and the offsets of its columns.
    rig: int
    state: int
    records: int
    kind: int
    former_kind: int
    zone: int
    origin: int
    played: int
    log: int
    # What the sources say.
    stalls: int  # by prompt and zone, a stall's sort. Zone 0 is for unmade cards.
    owners: int  # by zone, the seat + 1 whose own cards it holds
    piles: int  # by zone
    dealings: int  # by kind
    focus: int  # by kind
    focusing: int
    taking: int  # whether there is any stall
    # The batch.
    loadouts: int
    shares: int  # for each row, the share of its takes that is left to chance
    scores: int
    planes: int
    plane: int  # the bytes from one plane to the next
    tallies: int
    # Its takes that were left to chance, as the rows of a sparse matrix.
    takes: int  # how many
    takers: int  # by take, its seat's row
    luck_starts: int
    luck_kinds: int
    luck: int
    # The game in hand.
    row: int
    games: int  # how many came before it
    begun: int  # whether its set-up has been noted
    taken: int  # the card that the last decision took
    lay_in: int  # and its zone then
    getters: (
        int  # by card, the seat + 1 that took it or was dealt it, or -1 once it has left its pile for none
    )
    marks: int  # by seat and kind
    options: int  # by kind, its option + 1 in the take in hand
    offered: int  # the kinds of that take


ledger_at = reader(LedgerFields)


@inner
def note_card(address: int, plane: int, seat: int, kind: int) -> None:
    own = ledger_at(address)
    floats(own.planes + plane * own.plane)[(own.row + seat) * own.kinds + kind] += 1


@inner
def tally_card(address: int, tally: int, kind: int) -> None:
    own = ledger_at(address)
    longs(own.tallies)[tally * own.kinds + kind] += 1
