from array import array

import pytest

from tcgkit.jit import Reference, compile_kernel

FRAME_TOP, FAULT, FRAMES = 0, 1, 20
PRELUDE = f"""
FRAME_TOP = {FRAME_TOP}
FRAMES = {FRAMES}
def on_fault(code):
    S[{FAULT}] = code
"""


class Machine:
    """A kernel and its arrays. The source gets frame constants and an `on_fault` that records the code."""

    def __init__(self, source, exports=("main",), size=2000):
        self.source = f"{PRELUDE}STATE_SIZE = {size}\n{source}"
        self.exports = exports
        self.S = array("i", [0] * size)
        self.T = array("i", [8, 3, -5, 0, 7, 2**31 - 1, -(2**31), 1])
        self.R = array("i", [8] + [0] * 7)

    @property
    def fault(self):
        return self.S[FAULT]

    @property
    def frame_cells(self):
        return self.S[FRAME_TOP] - FRAMES

    def visible(self):
        return list(self.S[:FRAMES]), list(self.R)

    def call(self, name, *args):
        function = compile_kernel(self.source, self.exports).function(name)
        return function(
            *(cells.buffer_info()[0] for cells in (self.S, self.T, self.R)), *(*args, 0, 0, 0, 0)[:4]
        )

    def copy(self):
        """Only the cells in use are copied. The rest are rubbish."""
        other = Machine("", self.exports, len(self.S))
        top = self.S[FRAME_TOP]
        other.source, other.T, other.R = self.source, self.T, self.R[:]
        other.S = self.S[:top] + array("i", [-77]) * (len(self.S) - top)
        return other

    def reference(self, answer=None, strict=True):
        return Reference(self.source, self.S, self.T, self.R, answer, strict=strict)


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TCGKIT_CACHE", str(tmp_path))


@pytest.fixture
def machine():
    return Machine
