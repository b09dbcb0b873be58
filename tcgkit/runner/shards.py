"""Shards: stretches of consecutive games, either fresh in memory or stored as Parquet.

A shard begins with a whole round of games. Its length is whatever suited the speed of play, and nothing that
a run reports depends on it.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import attrs

from tcgkit.ruleset.problems import InputError, mistake
from tcgkit.runner.driver import Detail, Recording
from tcgkit.runner.manifest import seal, unseal
from tcgkit.runner.match import Match, sha256
from tcgkit.runner.tally import PRODUCTS, Tally, from_data

TABLES = ("games", "counters")
DETAIL_TABLES = ("cards", "turns", "load")
RECEIPT = "shards"
"""The part that is stored last: a shard's tally, and the checksums of its tables."""

Span = tuple[int, int]


def table_names(detail: Detail) -> tuple[str, ...]:
    return TABLES + (("cards",) if detail == "cards" else DETAIL_TABLES * bool(detail))


@attrs.frozen(eq=False)
class FreshShard:
    """Games that were just played. Their tables are built only if someone asks."""

    span: Span
    tally: Tally
    seconds: float
    match: Match
    played: Sequence[Recording]

    def table(self, name: str) -> Any:
        from tcgkit.runner import tables  # A run that is only summed up never imports pandas.

        return tables.build(name, self.match, self.span[0], self.played)

    def parts(self) -> dict[str, bytes]:
        """What to store, in order."""
        from tcgkit.runner import tables

        parts = {name: tables.to_parquet(self.table(name)) for name in table_names(self.match.detail)}
        receipt = {
            "span": self.span,
            "seconds": self.seconds,
            "tally": attrs.asdict(self.tally),
            "tables": {name: sha256(content) for name, content in parts.items()},
        }
        return {**parts, RECEIPT: seal(receipt)}


@attrs.frozen(eq=False)
class StoredShard:
    """Games whose tables are read, and checked, when they are wanted."""

    span: Span
    tally: Tally
    seconds: float
    checksums: dict[str, str]
    read: Callable[[str], bytes | None]

    def is_whole(self) -> bool:
        return all(self._content(name) for name in self.checksums)

    def table(self, name: str) -> Any:
        from pyarrow import ArrowException

        from tcgkit.runner import tables

        try:
            return tables.from_parquet(self._content(name) or b"")
        except (ArrowException, OSError):
            raise damaged(self.span) from None

    def _content(self, name: str) -> bytes | None:
        content = self.read(name)
        return content if content and sha256(content) == self.checksums.get(name) else None


Shard = FreshShard | StoredShard


def damaged(span: Span) -> InputError:
    return mistake(
        f"games {span[0]:,} to {span[1] - 1:,} of the run are damaged or missing; "
        "repeat the command that made the run, and they are played again"
    )


def stored(span: Span, read: Callable[[str], bytes | None]) -> StoredShard | None:
    """The shard whose parts `read` gives, or None if its receipt is missing or damaged."""
    receipt = unseal(read(RECEIPT))
    try:
        if (
            receipt
            and tuple(receipt["span"]) == span
            and _is_sound(sums := from_data(receipt["tally"]), span)
        ):
            return StoredShard(span, sums, float(receipt["seconds"]), dict(receipt["tables"]), read)
    except (AttributeError, KeyError, TypeError, ValueError):
        pass
    return None


def _is_sound(sums: Tally, span: Span) -> bool:
    numbers = [sums.turns, sums.decisions, sums.checksum, *sums.endings.values(), *sums.examples.values()]
    return (
        sums.games == span[1] - span[0] > 0
        and all(type(number) is int and number >= 0 for number in (*numbers, *sums.outcomes.values()))
        and all([type(number) for number in each] == [int] * PRODUCTS for each in sums.products.values())
    )


def cover(
    spans: Iterable[Span], games: int, players: int, fetch: Callable[[Span], StoredShard | None]
) -> list[StoredShard]:
    """Stored shards that don't overlap, among the first `games`, in order."""
    found, reached = [], 0
    for start, stop in sorted(spans, key=lambda span: (span[0], -span[1])):
        # A longer run can't go on from part of a round.
        fits = start >= reached and (stop == games or (stop < games and stop % players == 0))
        if fits and (shard := fetch((start, stop))):
            found.append(shard)
            reached = stop
    return found


def gaps(shards: Sequence[Shard], games: int) -> list[Span]:
    edges = [0, *(edge for shard in shards for edge in shard.span), games]
    return [(start, stop) for start, stop in zip(edges[::2], edges[1::2], strict=True) if start < stop]
