"""Keeping a book small. No rule here but `blur_book` changes which worlds fit the clues."""

from tcgkit.compiler.runtime.cells import CARDS_MADE
from tcgkit.compiler.runtime.clue_cells import (
    CLUE_COPIES,
    CLUE_DETAIL,
    CLUE_GROUP,
    CLUE_KEPT,
    CLUE_SORT,
    CLUE_WHAT,
    GROUP_COUNT,
    GROUP_OF,
    KNOWN_CARD,
    SEEN_CARD,
    TAKEN_CARD,
)
from tcgkit.compiler.runtime.clues import (
    add_clue,
    admits,
    clues_end,
    compare_clues,
    is_from_group,
    is_plain,
    is_tested,
    is_tied,
    rename_group,
    settle_tie,
    sort_clues,
)
from tcgkit.compiler.runtime.layout import (
    BOOK_CLUES,
    CLUE_WIDTH,
    FIRST_CARD,
    GROUP_INPUTS,
    GROUP_OUTPUTS,
    GROUP_REACH,
    HAS_TESTS,
    KEPT_COUNT,
)
from tcgkit.compiler.runtime.machine import R, S, fill_records, rare

# How a card can reach a group.
BY_WAY_OF = 1
SOME_OTHER_WAY = 2


@rare
def can_reach(book: int, group: int, kind: int, skipped: int) -> int:
    """Whether a card of this kind could have got into the group, other than by the clue `skipped`.

    If that takes cards from a group, then other plain ways from there don't count: the card and the one
    that took the skipped way could have changed places, and left every later group with the same cards.
    """
    passed = S[skipped + CLUE_WHAT] if skipped and S[skipped + CLUE_SORT] == TAKEN_CARD else 0
    fill_records(GROUP_REACH, group + 1, 0)
    R[GROUP_REACH + passed] = BY_WAY_OF
    for clue in range(book + BOOK_CLUES, clues_end(book), CLUE_WIDTH):
        into = S[clue + CLUE_GROUP]
        if into <= group and into != passed and clue != skipped and admits(book, clue, kind):
            ways = R[GROUP_REACH + S[clue + CLUE_WHAT]] if is_from_group(clue) else SOME_OTHER_WAY
            R[GROUP_REACH + into] |= ways if is_plain(clue) or not ways else SOME_OTHER_WAY
    return R[GROUP_REACH + group] & SOME_OTHER_WAY


@rare
def way_in(book: int, seen: int, guessing: int) -> int:
    """The clue by which a card that came out of a group can be taken to have come in, or 0."""
    group = S[seen + CLUE_GROUP]
    kind = S[seen + CLUE_WHAT]
    found = 0
    for clue in range(book + BOOK_CLUES, seen, CLUE_WIDTH):
        if S[clue + CLUE_GROUP] == group and admits(book, clue, kind):
            # Of two copies, it may as well have been the one that was known to be there.
            if S[clue + CLUE_SORT] == KNOWN_CARD and not (
                KEPT_COUNT and compare_clues(clue, seen, CLUE_KEPT)
            ):
                return clue
            if not found and (guessing or not can_reach(book, group, kind, clue)):
                found = clue
    return found


@rare
def trace_seen_card(book: int, guessing: int) -> int:
    """Take one card that was seen back a step towards where it came from. Gives whether any could be."""
    for seen in range(book + BOOK_CLUES, clues_end(book), CLUE_WIDTH):
        if S[seen + CLUE_SORT] == SEEN_CARD:
            clue = way_in(book, seen, guessing)
            # A card that nothing explains was changed while it was hidden.
            if clue or not can_reach(book, S[seen + CLUE_GROUP], S[seen + CLUE_WHAT], 0):
                S[seen + CLUE_COPIES] -= 1
                if clue:
                    S[clue + CLUE_COPIES] -= 1
                if clue and not guessing and is_tied(book, clue):
                    settle_tie(book, S[clue + CLUE_WHAT], S[seen + CLUE_WHAT])
                if clue and is_from_group(clue):
                    earlier = add_clue(book, S[clue + CLUE_WHAT], SEEN_CARD, S[seen + CLUE_WHAT], 0)
                    for cell in range(CLUE_KEPT, CLUE_WIDTH):
                        S[earlier + cell] = S[seen + cell]
                return 1
    return 0


@rare
def count_groups(book: int) -> None:
    """How many cards went into each group, and how many came out or lie in it. The rest were burnt."""
    fill_records(GROUP_INPUTS, S[book + GROUP_COUNT] + 1, 0)
    fill_records(GROUP_OUTPUTS, S[book + GROUP_COUNT] + 1, 0)
    for card in range(FIRST_CARD, FIRST_CARD + S[CARDS_MADE]):
        R[GROUP_OUTPUTS + S[book + GROUP_OF + card]] += 1
    for clue in range(book + BOOK_CLUES, clues_end(book), CLUE_WIDTH):
        column = GROUP_OUTPUTS if S[clue + CLUE_SORT] == SEEN_CARD else GROUP_INPUTS
        R[column + S[clue + CLUE_GROUP]] += S[clue + CLUE_COPIES]
        if is_from_group(clue):
            R[GROUP_OUTPUTS + S[clue + CLUE_WHAT]] += S[clue + CLUE_COPIES]


def is_only_input(clue: int) -> int:
    return (
        S[clue + CLUE_SORT] != SEEN_CARD and S[clue + CLUE_COPIES] == R[GROUP_INPUTS + S[clue + CLUE_GROUP]]
    )


@rare
def drop_repeated_tests(book: int, group: int, earlier: int) -> int:
    """A group that took all of another learns nothing from tests that as many cards had passed there."""
    taken = 0
    for clue in range(book + BOOK_CLUES, clues_end(book), CLUE_WIDTH):
        if is_taken(clue, group, earlier):
            passed = 0 if is_tested(clue) else S[clue + CLUE_COPIES]
            for other in range(book + BOOK_CLUES, clue, CLUE_WIDTH):
                is_alike = is_tested(other) and S[other + CLUE_DETAIL] == S[clue + CLUE_DETAIL]
                passed += S[other + CLUE_COPIES] if is_alike and S[other + CLUE_GROUP] == earlier else 0
            taken += min(passed, S[clue + CLUE_COPIES])
    if taken < R[GROUP_INPUTS + earlier]:
        return 0
    for clue in range(book + BOOK_CLUES, clues_end(book), CLUE_WIDTH):
        if is_taken(clue, group, earlier):
            S[clue + CLUE_DETAIL] = 0
    return 1


def is_taken(clue: int, group: int, earlier: int) -> int:
    return (
        S[clue + CLUE_SORT] == TAKEN_CARD and S[clue + CLUE_GROUP] == group and S[clue + CLUE_WHAT] == earlier
    )


@rare
def drop_a_group(book: int) -> int:
    """Do away with a group that says nothing of its own. Gives whether there was one."""
    count_groups(book)
    for clue in range(book + BOOK_CLUES, clues_end(book), CLUE_WIDTH):
        group = S[clue + CLUE_GROUP]
        old = new = 0
        if not R[GROUP_OUTPUTS + group] and not is_tested(clue):
            S[clue + CLUE_COPIES] = 0
            return 1
        if HAS_TESTS and is_tested(clue) and drop_repeated_tests(book, group, S[clue + CLUE_WHAT]):
            return 1
        if is_plain(clue):
            if is_only_input(clue):
                old = group
                new = S[clue + CLUE_WHAT]
            elif S[clue + CLUE_COPIES] == R[GROUP_INPUTS + S[clue + CLUE_WHAT]]:
                old = S[clue + CLUE_WHAT]
                new = group
            S[clue + CLUE_COPIES] *= not old
        elif is_only_input(clue):
            for other in range(book + BOOK_CLUES, clue, CLUE_WIDTH):
                if is_only_input(other) and not compare_clues(other, clue, CLUE_SORT):
                    old = group
                    new = S[other + CLUE_GROUP]
        if old:
            rename_group(book, old, new)
            return 1
    return 0


@rare
def tidy_book(book: int, guessing: int) -> None:
    while True:
        sort_clues(book)
        if not trace_seen_card(book, guessing) and not drop_a_group(book):
            break
    groups = 0
    for clue in range(book + BOOK_CLUES, clues_end(book), CLUE_WIDTH):
        if S[clue + CLUE_GROUP] > groups:
            groups += 1
            if S[clue + CLUE_GROUP] > groups:
                rename_group(book, S[clue + CLUE_GROUP], groups)
    S[book + GROUP_COUNT] = groups


@rare
def blur_book(book: int) -> None:
    """Join all groups that ever traded cards. That forgets which went where, and gives nothing away."""
    for clue in range(book + BOOK_CLUES, clues_end(book), CLUE_WIDTH):
        if is_from_group(clue):
            S[clue + CLUE_COPIES] = 0
            rename_group(book, S[clue + CLUE_GROUP], S[clue + CLUE_WHAT])
    tidy_book(book, 1)
