"""The network behind `learned`, and how it plays.

Each feature has a row of weights. An option's hidden layer is the sum of its own rows and the position's, and
its logit is a fixed mix of those lanes after a leaky rectifier, plus the product of the two sums, by which
"this option in that position" is learned much sooner. The position's features have a second set of rows,
which give its value through the rectifier alone. So only rows are learned, and only those in use cost time.
"""

import numpy as np

from tcgkit.bots import agents
from tcgkit.bots.bans import is_banned
from tcgkit.bots.deciding import CERTAIN
from tcgkit.bots.native.compiling import inline, inner
from tcgkit.bots.native.lanes import LANES, ROW_BYTES, Row, by_sign, load, root, spread, store, total
from tcgkit.bots.native.machine import call, doubles, ints, longs, roll
from tcgkit.compiler.runtime.cells import BOTH, DECIDER, FINISHED, OPTION_COUNT, STATUS, WINNER

ROW_BITS = 15
ROWS = 1 << ROW_BITS
VALUE_ROWS = ROWS * ROW_BYTES  # the offset of the second set
NEVER = -1e9  # the logit of a banned option

# The outputs. Without a payoff, only the chance of winning is a value.
POLICY = 0
WINNING = 1
EARNING = 2
_PRODUCT = 6  # the row after their slopes

_LEAK = 0.1
_HIDDEN_GAIN = 0.25


def output_weights() -> agents.Floats:
    """For each output, the slope of each lane above zero and below. Two lanes are linear.

    The last row marks the other lanes, which also take part in the product.
    """
    lanes, rows = np.arange(LANES), agents.new_rows(_PRODUCT + 1)
    for output, period, linear in ((POLICY, 1, (1, 0)), (WINNING, 1, (1, 0)), (EARNING, 2, (0, 1))):
        above, below = rows[2 * output], rows[2 * output + 1]
        above[:] = np.where(lanes // period % 2, -_HIDDEN_GAIN, _HIDDEN_GAIN)
        below[:] = above * np.float32(_LEAK)
        above[:2] = below[:2] = linear
    rows[_PRODUCT, 2:] = 1.0
    return rows


@inline
def exp(power: float) -> float:
    """For powers up to 0. The platform's own differs in the last bit from one machine to another."""
    if power < -30.0:
        return 0.0
    x = power / 64.0
    result = 1.0 + x * (1.0 + x * (0.5 + x * (1.0 / 6.0 + x * (1.0 / 24.0))))
    for _ in range(6):
        result *= result
    return result


@inline
def logistic(logit: float) -> float:
    small = exp(-abs(logit))
    return (1.0 if logit >= 0.0 else small) / (1.0 + small)


@inline
def row_of(key: int) -> int:
    return key & (ROWS - 1)


@inline
def add_rows(start: Row, weights: int, records: int, bounds: int) -> Row:
    """Add the rows of the group of features whose bounds are at this place in the records."""
    keys = ints(records)
    for at in range(keys[bounds], keys[bounds + 1]):
        start = start + load(weights + row_of(keys[at]) * ROW_BYTES)
    return start


@inline
def slopes(agent: int, output: int, hidden: Row) -> Row:
    above = longs(agent)[agents.OUTPUTS] + 2 * output * ROW_BYTES
    return by_sign(hidden, load(above), load(above + ROW_BYTES))


@inline
def gates(agent: int, position: Row) -> tuple[Row, Row]:
    """The position's lanes squeezed to between -1 and 1 for the product, and the slopes of that curve."""
    squeeze = spread(1.0) / root(spread(1.0) + position * position)
    scale = load(longs(agent)[agents.OUTPUTS] + _PRODUCT * ROW_BYTES) * squeeze
    return scale * position, scale * squeeze * squeeze


@inline
def run(agent: int, export: int, state: int, a: int, b: int, c: int, d: int) -> int:
    own = longs(agent)
    return call(own[export], state, own[agents.TABLES], own[agents.RECORDS], a, b, c, d)


@inline
def describe(agent: int, state: int, at: int) -> int:
    """Write the decider's features. Gives their end, or 0 if reading a stat made the game fail."""
    return run(agent, agents.DESCRIBE, state, ints(state)[DECIDER], at, 1, 0)


@inner
def weigh(agent: int, count: int, at: int, hidden: int) -> None:
    """Fill LOGITS from the features at `at`, and leave each option's hidden layer from `hidden` on."""
    own = longs(agent)
    weights, records = own[agents.WEIGHTS], own[agents.RECORDS]
    position = add_rows(spread(0.0), weights, records, at)
    gate = gates(agent, position)[0]
    for option in range(count):
        layer = add_rows(position, weights, records, at + 1 + option)
        store(hidden + option * ROW_BYTES, layer)
        lanes = layer * slopes(agent, POLICY, layer) + gate * (layer - position)
        doubles(own[agents.LOGITS])[option] = total(lanes)


@inner
def apply_bans(agent: int, state: int) -> None:
    """If every option is banned, one must still be taken, so none is."""
    count, banned = ints(state)[OPTION_COUNT], 0
    for option in range(count):
        banned += is_banned(agent, state, option)
    if 0 < banned < count:
        for option in range(count):
            if is_banned(agent, state, option):
                doubles(longs(agent)[agents.LOGITS])[option] = NEVER


@inner
def sample(agent: int, count: int) -> int:
    """Turn LOGITS into CHANCES, and draw an option."""
    logits, chances = doubles(longs(agent)[agents.LOGITS]), doubles(longs(agent)[agents.CHANCES])
    best = 0
    for option in range(1, count):
        if logits[option] > logits[best]:
            best = option
    whole = 0.0
    for option in range(count):
        chances[option] = exp(logits[option] - logits[best])
        whole += chances[option]
    share, lot, drawn = 1.0 / whole, roll(agent) / 2.0**31, -1
    for option in range(count):
        chances[option] *= share
        lot -= chances[option]
        if lot < 0.0 and drawn < 0:
            drawn = option
    return best if drawn < 0 or longs(agent)[agents.GREEDY] else drawn


@inline
def value_layer(agent: int, at: int) -> Row:
    own = longs(agent)
    return add_rows(spread(0.0), own[agents.WEIGHTS] + VALUE_ROWS, own[agents.RECORDS], at)


@inline
def value(agent: int, output: int, layer: Row) -> float:
    return logistic(total(layer * slopes(agent, output, layer)))


@inline
def goal(agent: int) -> int:
    """The output that the bot plays for."""
    return EARNING if longs(agent)[agents.STAKE] else WINNING


@inner
def reward(agent: int, state: int, player: int, output: int) -> float:
    """From 0 to 1, for a game that is over. A cap or an error is a loss for both, so that no bot stalls."""
    if ints(state)[STATUS] != FINISHED:
        return 0.0
    if output == EARNING:
        payoff = run(agent, agents.READ, state, longs(agent)[agents.PAYOFF], player, 0, 0)
        return max(0.0, min(1.0, 0.5 + 0.5 * payoff / longs(agent)[agents.STAKE]))
    winner = ints(state)[WINNER]
    return 1.0 if winner == player else 0.0 if winner == BOTH - player else 0.5


def choose(agent: int, state: int, _unused: int) -> int:
    own, count = longs(agent), ints(state)[OPTION_COUNT]
    if not describe(agent, state, own[agents.FEATURES]):
        return 0
    weigh(agent, count, own[agents.FEATURES], own[agents.HIDDEN])
    if own[agents.BANS]:
        apply_bans(agent, state)
    return sample(agent, count)


def choose_blindly(agent: int, state: int, _unused: int) -> int:
    """Any option that isn't banned."""
    count = ints(state)[OPTION_COUNT]
    for option in range(count):
        doubles(longs(agent)[agents.LOGITS])[option] = 0.0
    apply_bans(agent, state)
    return sample(agent, count)


def judge(agent: int, state: int, player: int) -> int:
    if ints(state)[STATUS] == FINISHED:
        return int(CERTAIN * reward(agent, state, player, WINNING))
    at = longs(agent)[agents.FEATURES]
    if not run(agent, agents.DESCRIBE, state, player, at, 0, 0):
        return CERTAIN // 2
    return int(CERTAIN * value(agent, WINNING, value_layer(agent, at)))
