"""Gradients: gathered for the rows in use while a round is played, and then taken as one step of RMSProp."""

from tcgkit.bots import network
from tcgkit.bots.agents import agent_at
from tcgkit.bots.learn.workspace import LOOK_AHEAD, UNKNOWN_ROOM, Practice, pace_at, task_of
from tcgkit.bots.native.compiling import inline, inner, native
from tcgkit.bots.native.lanes import LANES, ROW_BYTES, Row, by_sign, fetch, load, root, spread, store
from tcgkit.bots.native.machine import chars, doubles, floats, fraction, ints, mix
from tcgkit.compiler.runtime.feature_cells import WHOLE

OF_OPTION, OF_POSITION, OF_VALUE, OF_HEAD = range(1, 5)

SIGHTINGS = 3  # before a feature gets rows, so that those which never come back take none
POSITION_FAINTNESS = 3.0  # times a decision's, as a position has many more features than an option
LEAST_SHARE = 0.1  # of a decision's whole push; an option's that is smaller is drawn by lot
# Damping keeps rare features from taking full steps on one game's luck.
DAMPING, VALUE_DAMPING = 0.2, 0.003
DECAY = 0.005
HEAD_PACE = 0.1  # of the value's rate
_ROW_SHIFT = ROW_BYTES.bit_length() - 1


@inline
def add_to_row(
    gradients: int, sorts: int, touched: int, count: int, place: int, sort: int, gradient: Row
) -> int:
    """`place` is how many bytes into the weights a row is. Gives the new count of those touched."""
    row = place >> _ROW_SHIFT
    ints(touched)[count] = place
    is_new: bool = chars(sorts)[row] == 0
    chars(sorts)[row] = sort
    store(gradients + place, load(gradients + place) + gradient)
    return count + is_new


@inline
def add_gradient(task: Practice, place: int, sort: int, gradient: Row) -> None:
    memory = task.gradients, task.sorts, task.touched, task.touched_count
    task.touched_count = add_to_row(*memory, place, sort, gradient)


@inner
def credit(agent: int, plane: int, bounds: int, sort: int, gradient: Row) -> None:
    """Add a gradient to the row of each feature in a group. The task's fields are read once, for speed."""
    own, task, amounts = agent_at(agent), task_of(agent), network.amounts_at(agent)
    features, index, start = ints(own.features), ints(own.index), plane * own.plane
    gradients, sorts, touched, count = task.gradients, task.sorts, task.touched, task.touched_count
    gradient = gradient * spread(1.0 / WHOLE)
    for at in range(features[bounds], features[bounds + 1]):
        feature = features[at]
        offset = index[network.slot_of(feature)]
        if offset:
            share = gradient * network.amount_of(amounts, feature)
            count = add_to_row(gradients, sorts, touched, count, start + offset, sort, share)
        elif task.unknown_count < UNKNOWN_ROOM:
            ints(task.unknown)[task.unknown_count] = network.slot_of(feature)
            task.unknown_count += 1
    task.touched_count = count


@inline
def boost(agent: int, size: float, least: float) -> float:
    """A gradient under the least size is dropped or raised to it by lot: right on average, and cheaper."""
    if size >= least:
        return 1.0
    return least / size if size > least * fraction(agent) else 0.0


@inner
def push_logits(agent: int, plane: int, at: int, layers: int, count: int) -> None:
    """Credit a decision that `network.weigh` left at `layers`. The agent's logits say how to move each."""
    pushes, size, pace = doubles(agent_at(agent).logits), 0.0, pace_at(task_of(agent).pace)
    for option in range(count):
        size += abs(pushes[option])
    strength = boost(agent, size, pace.faint)
    if not strength:
        return
    position, shared = load(layers + network.POSITION_LAYER), spread(0.0)
    head = load(network.plane_at(agent, plane) + network.HEADS * ROW_BYTES)
    gate, gate_slopes = network.gates(agent, position)
    for option in range(count):
        push, layer = pushes[option] * strength, load(layers + network.OPTION_LAYERS + option * ROW_BYTES)
        slopes = network.slopes(agent, position + layer) * head
        shared = shared + spread(push) * (slopes + gate_slopes * layer)
        push *= boost(agent, abs(pushes[option]), size * LEAST_SHARE)
        if push:
            credit(agent, plane, at + 1 + option, OF_OPTION, spread(push) * (slopes + gate))
    strength = boost(agent, size * strength, pace.faint * POSITION_FAINTNESS)
    if strength:
        credit(agent, plane, at, OF_POSITION, shared * spread(strength))


@inner
def admit(agent: int, sightings: int, rows: int, seed: int) -> int:
    """Give random rows to the features that have been seen often enough. Gives the number of rows in use."""
    own, task = agent_at(agent), task_of(agent)
    for index in range(task.unknown_count):
        slot = ints(task.unknown)[index]
        ints(sightings)[slot] += 1
        if not ints(own.index)[slot] and ints(sightings)[slot] >= SIGHTINGS and rows * ROW_BYTES < own.plane:
            ints(own.index)[slot] = rows * ROW_BYTES
            for plane in range(network.PLANES):
                weights = floats(network.plane_at(agent, plane) + rows * ROW_BYTES)
                for lane in range(network.LINEAR_LANES, LANES):
                    lot = mix(seed + (slot * network.PLANES + plane) * LANES + lane) / 2.0**63
                    weights[lane] = pace_at(task.pace).spread * lot
            rows += 1
    task.unknown_count = 0
    return rows


@native
def take_step(agent: int, other: int, squares: int, sightings: int, rows: int, seed: int) -> int:
    """Move the weights by both shards' gradients, and clear those. Gives the number of rows in use."""
    task, theirs, pace = task_of(agent), task_of(other), pace_at(task_of(agent).pace)
    for index in range(theirs.touched_count):
        place, later = ints(theirs.touched)[index], ints(theirs.touched)[index + LOOK_AHEAD]
        fetch(theirs.gradients + later)
        fetch(task.gradients + later)
        add_gradient(task, place, chars(theirs.sorts)[place >> _ROW_SHIFT], load(theirs.gradients + place))
        store(theirs.gradients + place, spread(0.0))
        chars(theirs.sorts)[place >> _ROW_SHIFT] = 0
    rates = 0.0, pace.option_rate, pace.position_rate, pace.value_rate, pace.value_rate * HEAD_PACE
    for index in range(task.touched_count):
        place, later = ints(task.touched)[index], ints(task.touched)[index + LOOK_AHEAD]
        fetch(squares + later)
        fetch(task.gradients + later)
        fetch(agent_at(agent).weights + later)
        sort, weights = chars(task.sorts)[place >> _ROW_SHIFT], agent_at(agent).weights + place
        damping = spread(DAMPING if sort < OF_VALUE else VALUE_DAMPING)
        decay = DECAY if sort < OF_VALUE else pace.value_decay * (sort == OF_VALUE)
        gradient, square = load(task.gradients + place), load(squares + place)
        fresh = gradient * gradient + damping
        square = by_sign(square, square + (fresh - square) * spread(pace.memory), fresh)
        step = spread(rates[sort]) * gradient / root(square + damping)
        store(weights, load(weights) * spread(1.0 - rates[sort] * decay) + step)
        store(squares + place, square)
        store(task.gradients + place, spread(0.0))
        chars(task.sorts)[place >> _ROW_SHIFT] = 0
    task.touched_count = theirs.touched_count = 0
    return admit(other, sightings, admit(agent, sightings, rows, seed), seed)
