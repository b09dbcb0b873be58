"""Abilities that happen instead of a verb."""

from tcgkit.compiler.runtime.cells import ABILITY_BIT, ACTIVE, NODE_ABILITY, NODE_CARD, NODE_NEXT
from tcgkit.compiler.runtime.generated import script_enter, script_ready
from tcgkit.compiler.runtime.guards import ascend, descend, tick
from tcgkit.compiler.runtime.layout import REPLACING, SIDES
from tcgkit.compiler.runtime.listeners import is_live, listeners_cell, nth_side, use_up
from tcgkit.compiler.runtime.machine import S, T
from tcgkit.compiler.runtime.stack import announce


def replaced(channel: int, a: int, b: int, c: int) -> int:
    """Run the first replacement that applies to a verb. Inside itself, a replacement doesn't apply again."""
    for side in range(SIDES):
        player = nth_side(side) or S[ACTIVE]
        node = S[listeners_cell(channel, nth_side(side))]
        while node:
            ability = S[node + NODE_ABILITY]
            source = S[node + NODE_CARD]
            bit = T[ability + ABILITY_BIT]
            free = not S[REPLACING + source] & bit and is_live(ability, source, player)
            if free and script_ready(ability, source, player, a, b, c):
                descend()
                tick()
                use_up(ability, source)
                announce(ability, source, player)
                S[REPLACING + source] |= bit
                script_enter(ability, source, player, a, b, c)
                S[REPLACING + source] &= ~bit
                ascend()
                return 1
            node = S[node + NODE_NEXT]
    return 0
