"""Limits LLVM's inliner, so that compile time stays in proportion to the source.

Left alone, it copies a helper into each of a thousand callers, and pours every function that has one caller
into that caller. A `match` over them becomes one vast function, and several passes are quadratic in that.
"""

from tcgkit.jit.language import INLINE, RARE
from tcgkit.jit.program import FoldedKernel

# Sizes count expressions, callees that may be inlined included.
_SHORT = 700
"""Without a loop, a function this long gains more from its callers' constants than its copies cost."""
_SLIGHT = 100
"""So small that any number of copies is no matter."""
_COPIES = 3000
"""How much code the second and later copies of one function may come to."""
_GROWTH = 4000
"""How much one function may grow."""
_GUARD = 90
"""A function this small, with no loop, is worth more in its callers than a loop that it calls is in it."""


def plan_inlining(program: FoldedKernel) -> dict[str, dict[str, bool]]:
    """For each function, the callees that must be inlined into it and those that must not.

    LLVM decides about the rest.
    """
    sizes: dict[str, int] = {}
    looping: set[str] = set()
    plans = {}
    for name, function in program.functions.items():
        callees = [callee for callee in function.calls if callee in program.functions]
        plan = {callee: False for callee in callees if callee not in sizes}  # They close a cycle.
        is_copied = function.decorator == INLINE or program.call_counts.get(name, 0) > 1
        is_guard = is_copied and function.size <= _GUARD and not function.loops
        growth = 0
        for size, callee in sorted((sizes[callee], callee) for callee in callees if callee in sizes):
            copies = size * (program.call_counts[callee] - 1)
            fits = size <= _SLIGHT or (copies <= _COPIES and (size <= _SHORT or growth + size <= _GROWTH))
            decorator = program.functions[callee].decorator
            if decorator == RARE or (not decorator and (not fits or (is_guard and callee in looping))):
                plan[callee] = False
                continue
            if decorator or (size <= _SHORT and callee not in looping):
                plan[callee] = True
            growth += size
            if callee in looping:
                looping.add(name)
        if function.loops:
            looping.add(name)
        sizes[name] = function.size + growth
        plans[name] = plan
    return plans
