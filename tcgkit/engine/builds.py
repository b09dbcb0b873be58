"""The builds of a game's kernel. Each is compiled when it is first wanted, and all play alike."""

import functools
import sys
from collections.abc import Mapping, Sequence

from tcgkit.compiler import Program
from tcgkit.jit import Native, compile_kernel

STEPPING_EXPORTS = (
    "start",
    "resume",
    "resample",
    "read",
    "write",
    "prepare",
    "place",
    "start_after_deal",
    "start_at",
)

_announced: set[str] = set()


class Builds:
    def __init__(self, name: str, program: Program) -> None:
        self._name, self._source, self._described_size = name, program.source, program.described_size

    @functools.cached_property
    def stepping(self) -> Native:
        """Pauses at each decision, and can keep books and a log.

        It isn't optimised, since Python takes far longer over each step than it does.
        """
        return self._compile(STEPPING_EXPORTS, {}, optimised=False)

    @functools.cached_property
    def searching(self) -> Native:
        """The same code optimised, so it can go on from any state that `stepping` has paused."""
        return self._compile(STEPPING_EXPORTS, {})

    @functools.cached_property
    def describing(self) -> Native:
        """What a network asks of a state, whichever build is playing it."""
        return self._compile(("describe", "describe_secrets", "read"), {"RECORD_SIZE": self._described_size})

    def playing(self, *, logging: bool) -> Native:
        """Plays whole games, and calls a function for each decision. It keeps no frames and no books."""
        return self._compile(("start", "read"), {"DIRECT": 1, "CAN_LOG": int(logging)})

    def _compile(
        self, exports: Sequence[str], settings: Mapping[str, int], *, optimised: bool = True
    ) -> Native:
        return compile_kernel(self._source, exports, settings, optimised=optimised, on_compile=self._announce)

    def _announce(self) -> None:
        if self._source not in _announced:
            _announced.add(self._source)
            print(f"Compiling {self._name}...", file=sys.stderr)
