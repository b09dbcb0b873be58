"""Information-set Monte Carlo tree search, guided by the learned policy.

Each iteration redraws what the searcher can't see, plays a few turns on and asks the network who stands
better. `root` picks the options and worlds to try, `playouts` plays one on, and `tree` holds the results.
"""

from tcgkit.bots.search.root import BROAD, choose
from tcgkit.bots.search.tree import DEFAULT_ITERATIONS, MOST_ITERATIONS, equip

__all__ = ["BROAD", "DEFAULT_ITERATIONS", "MOST_ITERATIONS", "choose", "equip"]
