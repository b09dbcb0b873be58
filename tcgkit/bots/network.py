"""The network behind `learned`, and how it plays.

An index gives each feature a row of weights in each of three planes: for choosing, for valuing and for
guessing the opponent's cards. A layer is the sum of some features' rows, each times the feature's amount.

An option's logit is a head's mix of the position's layer and its own, summed and rectified, plus the product
of the two, by which "this option in that position" is learned much sooner. Values are heads' mixes of the
position's rectified layer in the second plane, which the other planes borrow, as it learns the fastest.
"""

from collections.abc import Sequence

import numpy as np

from tcgkit.bots.agents import CERTAIN, agent_at, run
from tcgkit.bots.bans import is_listed
from tcgkit.bots.native.compiling import inline, inner
from tcgkit.bots.native.lanes import (
    LANES,
    ROW_BYTES,
    Floats,
    Row,
    by_sign,
    load,
    new_rows,
    root,
    spread,
    store,
    total,
)
from tcgkit.bots.native.machine import doubles, floats, fraction, ints
from tcgkit.compiler.runtime.cells import (
    DECIDER,
    FINISHED,
    MOST_SEATS,
    OPTION_COUNT,
    PLANNING,
    SEAT_OF,
    SHARES,
    STATUS,
    WHOLE_SHARE,
)
from tcgkit.compiler.runtime.feature_cells import AMOUNT_SHIFT, SLOT_COUNT, WHOLE

NEVER = -1e9  # the logit of a banned option

CHOOSING, VALUING, GUESSING = range(3)
PLANES = 3

# What is valued. Without a payoff, only the chance of winning is.
WINNING, EARNING = range(2)
# Row 0 is zeros, for features without rows. The heads follow: one in each plane that gives logits, and in the
# plane of values one for each output and seat, counted round the table from the viewer.
HEADS = 1
FIRST_ROW = HEADS + 2 * MOST_SEATS
MOST_ROWS = 1 << 17

# What `weigh` leaves, in bytes: the position's layer for valuing, its other one, and then each option's.
POSITION_LAYER, OPTION_LAYERS = ROW_BYTES, 2 * ROW_BYTES

LINEAR_LANES = 2  # neither rectified nor part of the product
_AMOUNTS = 1 << 32 - AMOUNT_SHIFT
_LEAK = 0.1
_HIDDEN_GAIN = 0.25


def first_weights(rows: int, sides: Sequence[Sequence[int]] = ((0,), (1,))) -> Floats:
    """Planes of so many rows, zero but for the heads. What is good for one side is bad for the others."""
    weights, lanes = new_rows(PLANES * rows).reshape(PLANES, rows, LANES), np.arange(LANES)
    for output, period in ((WINNING, 1), (EARNING, 2)):
        head = np.where(lanes // period % 2, -_HIDDEN_GAIN, _HIDDEN_GAIN)
        head[:LINEAR_LANES] = lanes[:LINEAR_LANES] == output
        heads = weights[VALUING, HEADS + output * MOST_SEATS :][:MOST_SEATS]
        heads[:] = -head / max(1, len(sides) - 1)
        heads[list(next(side for side in sides if 0 in side))] = head
    weights[[CHOOSING, GUESSING], HEADS] = weights[VALUING, HEADS]
    return weights


def constants() -> Floats:
    """Each lane's slope below zero, whether it takes part in the product, and then each amount as a float."""
    rows = new_rows(2 + _AMOUNTS // LANES)
    rows[0], rows[1] = _LEAK, 1.0
    rows[:2, :LINEAR_LANES] = [[1.0], [0.0]]
    rows[2:] = np.arange(-_AMOUNTS // 2, _AMOUNTS // 2).reshape(-1, LANES)
    return rows


@inline
def exp(power: float) -> float:
    """For powers up to 0. The platform's own differs in the last bit from one machine to another."""
    if power < -30.0:
        return 0.0
    x = power * (1.0 / 64.0)
    result = 1.0 + x * (1.0 + x * (0.5 + x * (1.0 / 6.0 + x * (1.0 / 24.0))))
    for _ in range(6):
        result *= result
    return result


@inline
def logistic(logit: float) -> float:
    small = exp(-abs(logit))
    return (1.0 if logit >= 0.0 else small) / (1.0 + small)


@inline
def slot_of(feature: int) -> int:
    return feature & (SLOT_COUNT - 1)


@inline
def amounts_at(agent: int) -> int:
    return agent_at(agent).constants + 2 * ROW_BYTES + 4 * (_AMOUNTS // 2)


@inline
def amount_of(amounts: int, feature: int) -> Row:
    """In every lane, and WHOLE times too large. Looking it up is quicker than converting it."""
    return spread(floats(amounts)[feature >> AMOUNT_SHIFT])


@inline
def plane_at(agent: int, plane: int) -> int:
    return agent_at(agent).weights + plane * agent_at(agent).plane


@inline
def layer_of(agent: int, plane: int, bounds: int) -> Row:
    """The layer of the group of features whose bounds are at this place in their column."""
    return add_rows(agent, plane_at(agent, plane), bounds)


@inline
def add_rows(agent: int, weights: int, bounds: int) -> Row:
    own, layer, amounts = agent_at(agent), spread(0.0), amounts_at(agent)
    features, index = ints(own.features), ints(own.index)
    for at in range(features[bounds], features[bounds + 1]):
        layer = layer + load(weights + index[slot_of(features[at])]) * amount_of(amounts, features[at])
    return layer * spread(1.0 / WHOLE)


@inline
def slopes(agent: int, layer: Row) -> Row:
    """Of the rectifier."""
    return by_sign(layer, spread(1.0), load(agent_at(agent).constants))


@inline
def gates(agent: int, position: Row) -> tuple[Row, Row]:
    """The position's lanes squeezed to between -1 and 1 for the product, and the slopes of that curve."""
    squeeze = spread(1.0) / root(spread(1.0) + position * position)
    scale = load(agent_at(agent).constants + ROW_BYTES) * squeeze
    return scale * position, scale * squeeze * squeeze


@inline
def describe(agent: int, state: int, viewer: int, at: int, with_options: int) -> int:
    """Write a player's features. Gives their end, or 0 if reading a stat made the game fail."""
    own = agent_at(agent)
    return run(
        agent, own.describe, state, viewer, at, with_options, own.handicap * (viewer == own.restricted)
    )


@inner
def weigh(agent: int, plane: int, count: int, at: int, layers: int) -> None:
    """Fill the logits from the features at `at`, and leave the layers behind them at `layers`."""
    own, weights, values = agent_at(agent), plane_at(agent, plane), plane_at(agent, VALUING)
    features, index, position, valuing = ints(own.features), ints(own.index), spread(0.0), spread(0.0)
    for cell in range(features[at], features[at + 1]):
        offset, amount = index[slot_of(features[cell])], amount_of(amounts_at(agent), features[cell])
        position, valuing = (
            position + load(weights + offset) * amount,
            valuing + load(values + offset) * amount,
        )
    valuing = valuing * spread(1.0 / WHOLE)
    position = position * spread(1.0 / WHOLE) + valuing * spread(own.borrowed)
    store(layers, valuing)
    store(layers + POSITION_LAYER, position)
    weigh_options(agent, plane, count, at, layers)


@inner
def weigh_options(agent: int, plane: int, count: int, at: int, layers: int) -> None:
    """The rest of `weigh`, once the position's layer is in its place."""
    own, position = agent_at(agent), load(layers + POSITION_LAYER)
    gate, head = gates(agent, position)[0], load(plane_at(agent, plane) + HEADS * ROW_BYTES)
    for option in range(count):
        layer = layer_of(agent, plane, at + 1 + option)
        store(layers + OPTION_LAYERS + option * ROW_BYTES, layer)
        both = position + layer
        doubles(own.logits)[option] = total(both * slopes(agent, both) * head + gate * layer)


@inner
def apply_bans(agent: int, state: int) -> None:
    """If every option is banned, one must still be taken, so none is."""
    own, count, banned = agent_at(agent), ints(state)[OPTION_COUNT], 0
    if not own.bans or ints(state)[DECIDER] != own.restricted:
        return
    for option in range(count):
        banned += is_listed(agent, own.bans, state, option)
    if 0 < banned < count:
        for option in range(count):
            if is_listed(agent, own.bans, state, option):
                doubles(own.logits)[option] = NEVER


@inner
def consult(agent: int, state: int) -> None:
    """Fill the logits that the bot plays by, for a decision that has been described."""
    own, count = agent_at(agent), ints(state)[OPTION_COUNT]
    store(own.layers + POSITION_LAYER, add_rows(agent, own.positions, 0))
    weigh_options(agent, CHOOSING, count, 0, own.layers)
    for option in range(0 if ints(state)[PLANNING] else count):
        doubles(own.logits)[option] *= own.sharpness
    apply_bans(agent, state)


@inline
def likeliest(agent: int, count: int) -> int:
    logits, best = doubles(agent_at(agent).logits), 0
    for option in range(1, count):
        if logits[option] > logits[best]:
            best = option
    return best


@inner
def sample(agent: int, count: int) -> int:
    """Turn the logits into chances, and draw an option."""
    own, best, whole = agent_at(agent), likeliest(agent, count), 0.0
    logits, chances = doubles(own.logits), doubles(own.chances)
    for option in range(count):
        chances[option] = exp(logits[option] - logits[best])
        whole += chances[option]
    share, lot, drawn = 1.0 / whole, fraction(agent), 0
    for option in range(count):
        chances[option] *= share
        lot -= chances[option]
        drawn += lot >= 0.0
    return best if drawn == count or own.greedy else drawn


@inline
def value_head(agent: int, output: int, viewer: int, seat: int) -> int:
    """Where in its plane the head is that gives a seat's value from a viewer's position."""
    away = seat - SEAT_OF[viewer]
    return (HEADS + output * MOST_SEATS + away + agent_at(agent).seats * (away < 0)) * ROW_BYTES


@inline
def value(agent: int, output: int, viewer: int, seat: int, layer: Row) -> float:
    head = load(plane_at(agent, VALUING) + value_head(agent, output, viewer, seat))
    return logistic(total(layer * slopes(agent, layer) * head) + agent_at(agent).odds * (output == WINNING))


@inline
def goal(agent: int) -> int:
    """The output that the bot plays for."""
    return EARNING if agent_at(agent).stake else WINNING


@inner
def reward(agent: int, state: int, seat: int, output: int) -> float:
    """From 0 to 1, for a game that is over. A cap or an error is a loss for all, so that no bot stalls."""
    own = agent_at(agent)
    if ints(state)[STATUS] != FINISHED:
        return 0.0
    if output == EARNING:
        payoff = run(agent, own.read, state, own.payoff, 1 << seat, 0, 0)
        return max(0.0, min(1.0, 0.5 + 0.5 * payoff / own.stake))
    return float(ints(state)[SHARES + seat] / WHOLE_SHARE)


def choose(agent: int, state: int, _unused: int) -> int:
    own = agent_at(agent)
    own.restricted = ints(state)[DECIDER]
    if not describe(agent, state, own.restricted, 0, 1):
        return 0
    consult(agent, state)
    return sample(agent, ints(state)[OPTION_COUNT])


def choose_blindly(agent: int, state: int, _unused: int) -> int:
    """Any option that isn't banned."""
    own, count = agent_at(agent), ints(state)[OPTION_COUNT]
    own.restricted = ints(state)[DECIDER]
    for option in range(count):
        doubles(own.logits)[option] = 0.0
    apply_bans(agent, state)
    return sample(agent, count)


def judge(agent: int, state: int, player: int) -> int:
    own = agent_at(agent)
    if ints(state)[STATUS] == FINISHED:
        return int(CERTAIN * reward(agent, state, SEAT_OF[player], WINNING))
    own.restricted = player
    if not describe(agent, state, player, 0, 0):
        return CERTAIN // own.sides
    layer = layer_of(agent, VALUING, 0)
    return int(CERTAIN * value(agent, WINNING, player, SEAT_OF[player], layer))
