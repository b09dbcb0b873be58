"""Players leaving a game, and how the sides stand when it ends."""

from tcgkit.compiler.runtime.cells import (
    ACTIVE,
    ACTIVE_LOSES,
    ACTIVE_WINS,
    FINISHED,
    FRESH,
    LARGEST,
    LOG_OUT,
    NOTHING,
    OUT,
    RANKS,
    SHARES,
    SITE,
    TEAM_DISAGREES,
    WHOLE_SHARE,
    WINNERS,
)
from tcgkit.compiler.runtime.guards import fail, is_rehearsing, stop
from tcgkit.compiler.runtime.layout import (
    BOTH_LOSE,
    CAPTAINS,
    EVERYONE,
    SCORES,
    SEATS,
    SIDES,
    SIDES_AHEAD,
    TEAM_OF,
)
from tcgkit.compiler.runtime.machine import R, S, halt, inline
from tcgkit.compiler.runtime.records import note
from tcgkit.compiler.runtime.seating import count_sides, sides_of, still_in


def give_rank(players: int, rank: int) -> None:
    for seat in range(SEATS):
        if players >> seat & 1:
            S[RANKS + seat] = rank


def finished_sides(losers: int, finishers: int) -> int:
    """The sides whose last players leave with the best place that is left."""
    return sides_of(finishers & ~losers) & ~sides_of(still_in() & ~losers & ~finishers)


def leave_game(losers: int, finishers: int) -> int:
    """These players leave, if the game can go on without them. Gives whether they did."""
    staying = still_in() & ~losers & ~finishers
    if not losers | finishers or count_sides(staying) < min(SIDES, 2):
        return 0
    finished = finished_sides(losers, finishers)
    give_rank(finished, S[SIDES_AHEAD] + 1)
    S[SIDES_AHEAD] += count_sides(finished)
    give_rank(sides_of(losers) & ~sides_of(staying) & ~finished, S[SIDES_AHEAD] + count_sides(staying) + 1)
    S[OUT] |= losers | finishers
    S[FRESH] = 0
    for seat in range(SEATS):
        if (losers | finishers) >> seat & 1:
            note(LOG_OUT, 1 << seat, losers >> seat & 1, 0, 0)
    return 1


def agree_scores(site: int) -> None:
    """A team has one score. Only its designer can say how its players' different ones would combine."""
    for seat in range(SEATS):
        teammates = TEAM_OF[1 << seat] & still_in()
        if teammates >> seat & 1 and S[SCORES + (1 << seat)] != S[SCORES + (teammates & -teammates)]:
            R[SITE] = site
            fail(TEAM_DISAGREES)
        S[SCORES + (1 << seat)] = S[SCORES + (teammates & -teammates)]


@inline
def leading_sides() -> int:
    leaders = 0
    highest = -LARGEST
    for seat in range(SEATS):
        score = S[SCORES + (1 << seat)]
        if still_in() >> seat & 1 and score >= highest:
            leaders = (leaders if score == highest else 0) | 1 << seat
            highest = score
    return sides_of(leaders)


def break_tie(sides: int) -> int:
    """The endings that hold leave none of these sides the winner."""
    active = TEAM_OF[S[ACTIVE]]
    if BOTH_LOSE == ACTIVE_WINS:
        return sides & active or sides
    return sides & ~active if BOTH_LOSE == ACTIVE_LOSES else sides


def merit(player: int, best: int, standing: int) -> int:
    """The best come first. Of the rest, those who haven't lost do, and then those with the higher score."""
    if best & player:
        return 1 << 34
    return ((standing & player != 0) << 32) + S[SCORES + player]


def rank_sides(best: int, standing: int) -> None:
    sides = sides_of(still_in())
    for seat in range(SEATS):
        if sides >> seat & 1:
            own = merit(1 << seat, best, standing)
            rank = S[SIDES_AHEAD] + 1
            for other in range(SEATS):
                rank += (sides & CAPTAINS) >> other & 1 and merit(1 << other, best, standing) > own
            S[RANKS + seat] = rank


@inline
def share_win(first_placed: int, ending: int) -> None:
    S[WINNERS] = NOTHING if SIDES > 1 and first_placed == EVERYONE else first_placed
    share = WHOLE_SHARE >> (first_placed == EVERYONE) if SIDES == 2 else WHOLE_SHARE
    if SIDES > 2:
        share //= count_sides(first_placed)
    for seat in range(SEATS):
        S[SHARES + seat] = share * (first_placed >> seat & 1)
    stop(FINISHED, ending)
    halt()


def finish(ending: int, losers: int, finishers: int, claimants: int, leaders: int) -> None:
    """End a game between sides. The `claimants` meet a `win`, and the `leaders` have the best score."""
    if is_rehearsing():
        return
    sides = sides_of(still_in())
    standing = sides_of(still_in() & ~losers)
    claims = sides_of(claimants) | finished_sides(losers, finishers)
    best = 0 if claims == sides else (claims or sides) & leaders & standing
    if not best:
        rivals = (claims | leaders) & standing
        best = break_tie(rivals if SIDES > 2 and count_sides(rivals) > 1 else sides)
    if SIDES == 2:
        for seat in range(SEATS):
            S[RANKS + seat] = 2 - (best >> seat & 1)
    else:
        rank_sides(best, standing)
        best = 0
        for seat in range(SEATS):
            best |= (S[RANKS + seat] == 1) << seat
    share_win(best, ending)


def finish_together(ending: int, has_won: int) -> None:
    """End a game of one side against the rules."""
    if not is_rehearsing():
        give_rank(EVERYONE, 1 if has_won else 2)
        share_win(EVERYONE if has_won else NOTHING, ending)
