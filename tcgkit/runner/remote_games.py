"""Plays batches of games on a Dask cluster."""

from typing import Any

from tcgkit.runner.cluster import Connection, Errand
from tcgkit.runner.driver import Driver
from tcgkit.runner.match import Match
from tcgkit.runner.shards import Span
from tcgkit.runner.threads import Batch, play_batch


class Cluster:
    """A pool of Dask workers."""

    patience = 10

    def __init__(self, connection: Connection, match: Match, keep: bool) -> None:
        self._connection, self._errand, self._keep = connection, Errand(connection, _seated, match), keep
        self._sort = match.game.program.source, *(bot.name for bot in match.bots)
        self._tickets: set[Any] = set()
        self.pace = connection.paces.get(self._sort, 0.0)

    def width(self) -> int:
        """Workers that have other work are left out, since smaller batches would gain nothing."""
        return self._connection.spare_threads(own=len(self._tickets))

    def submit(self, span: Span) -> Any:
        self._tickets.add(ticket := self._errand.call(_play, span, self._keep))
        return ticket

    def collect(self, ticket: Any) -> Batch:
        batch: Batch = self._connection.result(ticket)
        self._tickets.discard(ticket)
        self._connection.paces[self._sort] = batch.pace
        return batch

    def close(self) -> None:
        for ticket in self._tickets:
            ticket.release()
        self._tickets.clear()


def _seated(match: Match) -> tuple[Match, Driver]:
    return match, match.driver()


def _play(seated: tuple[Match, Driver], span: Span, keep: bool) -> Batch:
    return play_batch(*seated, span, keep)
