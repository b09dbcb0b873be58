"""Limits LLVM's inliner, so that compile time stays in proportion to the source.

Left alone, it pours every function that has one caller into that caller. A `match` over a thousand of them
becomes one vast function, and several of LLVM's passes are quadratic in a function's size.
"""

from tcgkit.jit.program import Program

# Sizes count expressions, callees that are likely to be inlined included.
_TINY = 12
"""No larger than the code for a call."""
_SMALL = 60
"""About the most that LLVM inlines when there are several callers."""
_BUDGET = 1500
"""How much a function may grow."""


def barred_calls(program: Program) -> dict[str, set[str]]:
    """For each function, the callees that must not be inlined into it."""
    sizes: dict[str, int] = {}
    barred = {}
    for name, function in program.functions.items():
        candidates = [
            callee
            for callee in function.calls
            if callee in sizes and (sizes[callee] <= _SMALL or program.call_counts[callee] == 1)
        ]
        growth, refused = 0, set()
        for callee in sorted(candidates, key=lambda callee: (sizes[callee], callee)):
            if sizes[callee] <= _TINY or growth + sizes[callee] <= _BUDGET:
                growth += sizes[callee]
            else:
                refused.add(callee)
        sizes[name] = function.size + growth
        barred[name] = refused
    return barred
