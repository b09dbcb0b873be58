import ctypes
from array import array

import pytest

from tcgkit.jit import HEADROOM, Reference, compile_kernel

FRAME_TOP, FAULT, FRAMES = 0, 1, 20
PRELUDE = f"""
FRAME_TOP = {FRAME_TOP}
FRAMES = {FRAMES}
def on_fault(code):
    S[{FAULT}] = code
"""


class Machine:
    """A kernel and its arrays. The source gets frame constants and an `on_fault` that records the code."""

    def __init__(self, source, exports=("main",), size=2000, optimised=True):
        self.source = f"{PRELUDE}STATE_SIZE = {size}\n{source}"
        self.exports, self.optimised = exports, optimised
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
        function = compile_kernel(self.source, self.exports, optimised=self.optimised).function(name)
        return function(
            *(cells.buffer_info()[0] for cells in (self.S, self.T, self.R)), *(*args, 0, 0, 0, 0)[:4]
        )

    def call_directly(self, name, a, b, answer):
        """In the direct build. The arrays are brought up to date before each answer, and at the end."""
        block, end = array("i", [0] * HEADROOM) + self.S + self.R, HEADROOM + len(self.S)
        start = block.buffer_info()[0]

        def update():
            self.S, self.R = block[HEADROOM:end], block[end:]

        @ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * 3)
        def answerer(context, state, _unused):
            update()
            return answer() if (context, state) == (77, start + 4 * HEADROOM) else -1

        function = compile_kernel(f"{self.source}\nDIRECT = 1", self.exports).function(name)
        arrays = start + 4 * HEADROOM, self.T.buffer_info()[0], start + 4 * end
        value = function(*arrays, a, b, ctypes.cast(answerer, ctypes.c_void_p).value, 77)
        update()
        return value

    def copy(self):
        """Only the cells in use are copied. The rest are rubbish."""
        other = Machine("", self.exports, len(self.S), self.optimised)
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
