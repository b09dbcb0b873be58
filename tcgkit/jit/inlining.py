"""Limits LLVM's inliner, so that compile time stays in proportion to the source.

Left alone, it copies a helper into each of a thousand callers, and pours every function that has one caller
into that caller. A `match` over them becomes one vast function, and several passes are quadratic in that.
"""

from tcgkit.jit.program import Program

# Sizes count expressions, callees that may be inlined included.
_TINY = 60
"""Little larger than the code for a call and its check for unwinding."""
_COPIES = 600
"""How much code the second and later copies of one function may come to."""
_GROWTH = 1000
"""How much one function may grow."""


def barred_calls(program: Program) -> dict[str, set[str]]:
    """For each function, the callees that must not be inlined into it."""
    sizes: dict[str, int] = {}
    barred = {}
    for name, function in program.functions.items():
        callees = [callee for callee in function.calls if callee in program.functions]
        refused = {callee for callee in callees if callee not in sizes}  # They close a cycle.
        growth = 0
        for size, callee in sorted((sizes[callee], callee) for callee in callees if callee in sizes):
            copies = size * (program.call_counts[callee] - 1)
            if size <= _TINY or (copies <= _COPIES and growth + size <= _GROWTH):
                growth += size
            else:
                refused.add(callee)
        sizes[name] = function.size + growth
        barred[name] = refused
    return barred
