"""The native half of training: play games, add up gradients, and move the weights.

The method is actor-critic with λ-returns, an entropy bonus and a floor: a pull towards picking at random.
The bonus fades with an option's chance and the floor doesn't, so an option that is bad at first is still
tried, and can come back. Simultaneous choices keep their floor to the end, because there plain policy
gradient goes round in circles and a predictable player is a weak one.
"""

from tcgkit.bots import agents, network
from tcgkit.bots.deciding import STREAM, decide
from tcgkit.bots.native.compiling import inline, inner, native
from tcgkit.bots.native.lanes import LANES, ROW_BYTES, Row, load, root, spread, store
from tcgkit.bots.native.machine import below, doubles, floats, ints, longs, mix, roll
from tcgkit.bots.network import EARNING, POLICY, ROWS, WINNING
from tcgkit.compiler.runtime.cells import BOTH, DECIDER, FIRST, OPTION_COUNT, PLANNING, PLAYING, STATUS, TURN

# A moment is one player's look at a position. Its rows are the value's hidden layer, then each option's.
PLAYER, AT, FIRST_ROW, COUNT, CHOSEN, SECRET, WHEN = range(7)
MOMENT_WIDTH = 7
# The schedule, which changes from round to round.
SCHEDULE_WIDTH = 10
ENTROPY, SECRET_ENTROPY, FLOOR, SECRET_FLOOR, POLICY_RATE, VALUE_RATE = range(6)
TRACE, TURN_TRACE, SPREAD, POSITION_PACE = range(6, SCHEDULE_WIDTH)
# What a touched row belongs to.
OF_OPTION, OF_POSITION, OF_VALUE = 1, 2, 3

DAMPING = 0.003  # keeps rare features from taking full steps on one game's luck
MEMORY = 0.1  # the newest round's share in the mean square of a row's gradients
DECAY = 0.005

DECISION_WORK = 60  # what a decision costs beside its features, counted in features
ONLOOKER_ODDS = 8  # the value also learns from the other player's view of one decision in so many
NEGLIGIBLE = 1e-4


@inline
def touch(agent: int, row: int, sort: int) -> None:
    own = longs(agent)
    if not ints(own[agents.TOUCHED])[row]:
        ints(own[agents.TOUCHED])[row] = sort
        listed = ints(own[agents.TOUCHED_LIST])
        listed[0] += 1
        listed[listed[0]] = row


@inline
def credit(agent: int, bounds: int, sort: int, gradient: Row) -> None:
    """Add a gradient to the row of each feature in a group."""
    keys, gradients = ints(longs(agent)[agents.RECORDS]), longs(agent)[agents.GRADIENTS]
    first_row = ROWS if sort == OF_VALUE else 0
    for at in range(keys[bounds], keys[bounds + 1]):
        row = first_row + network.row_of(keys[at])
        touch(agent, row, sort)
        store(gradients + row * ROW_BYTES, load(gradients + row * ROW_BYTES) + gradient)


@inner
def reinforce(agent: int, moment: int, advantage: float) -> None:
    own, step = longs(agent), longs(moment)
    first = step[FIRST_ROW] + 1
    logits, chances = (
        doubles(own[agents.PAST_LOGITS] + first * 8),
        doubles(own[agents.PAST_CHANCES] + first * 8),
    )
    bonus = doubles(own[agents.SCHEDULE])[SECRET_ENTROPY if step[SECRET] else ENTROPY]
    floor = doubles(own[agents.SCHEDULE])[SECRET_FLOOR if step[SECRET] else FLOOR]
    lucky = below(agent, step[COUNT])  # One option stands for all, so that the unlikely ones cost no time.
    position = network.add_rows(spread(0.0), own[agents.WEIGHTS], own[agents.RECORDS], step[AT])
    gate, gate_slopes = network.gates(agent, position)
    mean = 0.0
    for option in range(step[COUNT]):
        mean += chances[option] * logits[option]
    shared = spread(0.0)
    for option in range(step[COUNT]):
        push = advantage * ((option == step[CHOSEN]) - chances[option])
        push -= bonus * chances[option] * (logits[option] - mean)
        push += floor * ((option == lucky) - chances[option])
        if abs(push) > NEGLIGIBLE:
            layer = load(own[agents.HIDDEN] + (first + option) * ROW_BYTES)
            gradient = spread(push) * network.slopes(agent, POLICY, layer)
            credit(agent, step[AT] + 1 + option, OF_OPTION, gradient + spread(push) * gate)
            shared = shared + gradient + spread(push) * gate_slopes * (layer - position)
    credit(agent, step[AT], OF_POSITION, shared)


@inner
def look_back(agent: int, state: int, moments: int, player: int, output: int) -> None:
    """Learn from one player's moments. If the game goes on, the last value stands in for its result."""
    own = longs(agent)
    schedule, later_value, later_turn = doubles(own[agents.SCHEDULE]), -1.0, 0
    target = -1.0 if ints(state)[STATUS] == PLAYING else network.reward(agent, state, player, output)
    for index in range(moments - 1, -1, -1):
        moment = own[agents.MOMENTS] + index * MOMENT_WIDTH * 8
        step = longs(moment)
        if step[PLAYER] == player:
            layer = load(own[agents.HIDDEN] + step[FIRST_ROW] * ROW_BYTES)
            value = network.value(agent, output, layer)
            if target < 0.0:
                target = value
            if later_value >= 0.0:
                trace = schedule[TRACE if step[WHEN] == later_turn else TURN_TRACE]
                target, later_value = later_value + trace * (target - later_value), -1.0
            credit(agent, step[AT], OF_VALUE, spread(target - value) * network.slopes(agent, output, layer))
            if step[COUNT]:
                if output == network.goal(agent):
                    reinforce(agent, moment, target - value)
                later_value, later_turn = value, step[WHEN]


@inner
def note(agent: int, state: int, moment: int, player: int, at: int, row: int) -> int:
    """Record a moment, and if the player decides, their choice. Gives the end of its features."""
    own, step, now = longs(agent), longs(moment), ints(state)
    count = now[OPTION_COUNT] if player == now[DECIDER] else 0
    end = network.run(agent, agents.DESCRIBE, state, player, at, count, 0)
    step[PLAYER], step[AT], step[FIRST_ROW], step[COUNT], step[SECRET] = player, at, row, count, now[PLANNING]
    step[WHEN] = now[TURN]
    if not end:
        step[PLAYER] = step[CHOSEN] = 0
        return at + 1
    store(own[agents.HIDDEN] + row * ROW_BYTES, network.value_layer(agent, at))
    if count:
        network.weigh(agent, count, at, own[agents.HIDDEN] + (row + 1) * ROW_BYTES)
        step[CHOSEN] = network.sample(agent, count)
        for option in range(count):
            doubles(own[agents.PAST_LOGITS])[row + 1 + option] = doubles(own[agents.LOGITS])[option]
            doubles(own[agents.PAST_CHANCES])[row + 1 + option] = doubles(own[agents.CHANCES])[option]
    return end


@inner
def play_stretch(agent: int, state: int, rival_seat: int) -> int:
    """Play until the game ends or the memory is full, and learn from it. Gives the work done."""
    own, now = longs(agent), ints(state)
    at, row, moments, decisions = own[agents.FEATURES], 0, 0, 1
    while now[STATUS] == PLAYING and at < own[agents.FEATURE_END] and row < own[agents.ROW_ROOM]:
        player = now[DECIDER]
        if not rival_seat and not below(agent, ONLOOKER_ODDS):
            player = BOTH - player
        if player == rival_seat:
            choice = decide(own[agents.RIVAL], state)
        else:
            moment = own[agents.MOMENTS] + moments * MOMENT_WIDTH * 8
            at = note(agent, state, moment, player, at, row)
            row += 1 + longs(moment)[COUNT]
            moments += 1
            choice = longs(moment)[CHOSEN]
        if player == now[DECIDER]:
            network.run(agent, agents.RESUME, state, choice, 0, 0, 0)
            decisions += 1
    for player in range(FIRST, BOTH):
        for output in range(WINNING, EARNING + 1 if own[agents.STAKE] else EARNING):
            look_back(agent, state, moments, player, output)
    return int(at - own[agents.FEATURES] + DECISION_WORK * decisions)


@native
def practise(agent: int, state: int, seed: int, work: int, games: int) -> int:
    """Play whole games until either budget is spent. Gives the work done."""
    own, done = longs(agent), 0
    own[STREAM] = mix(seed)
    for _ in range(games):
        if done >= work:
            break
        rival_seat = 0
        if own[agents.RIVAL]:
            rival_seat = FIRST + below(agent, 2)
            longs(own[agents.RIVAL])[STREAM] = mix(roll(agent))
        first, second = below(agent, own[agents.LOADOUT_COUNT]), below(agent, own[agents.LOADOUT_COUNT])
        network.run(agent, agents.START, state, roll(agent), roll(agent), first, second)
        while ints(state)[STATUS] == PLAYING:
            done += play_stretch(agent, state, rival_seat)
    return done


@native
def gather(agent: int, other: int) -> None:
    """Move another agent's gradients into this one's."""
    ours, theirs = longs(agent)[agents.GRADIENTS], longs(other)[agents.GRADIENTS]
    listed = ints(longs(other)[agents.TOUCHED_LIST])
    for index in range(1, listed[0] + 1):
        row = listed[index]
        touch(agent, row, ints(longs(other)[agents.TOUCHED])[row])
        store(ours + row * ROW_BYTES, load(ours + row * ROW_BYTES) + load(theirs + row * ROW_BYTES))
        store(theirs + row * ROW_BYTES, spread(0.0))
        ints(longs(other)[agents.TOUCHED])[row] = 0
    listed[0] = 0


@native
def update(agent: int, squares: int, seen: int, seed: int) -> None:
    """One step of RMSProp on the rows that were used. A row is zero until its first step, and then random."""
    own = longs(agent)
    listed, schedule = ints(own[agents.TOUCHED_LIST]), doubles(own[agents.SCHEDULE])
    for index in range(1, listed[0] + 1):
        row = listed[index]
        weights, offset = own[agents.WEIGHTS] + row * ROW_BYTES, row * ROW_BYTES
        if not ints(seen)[row]:
            ints(seen)[row] = 1
            for lane in range(2, LANES):
                floats(weights)[lane] = schedule[SPREAD] * (mix(seed + row * LANES + lane) / 2.0**63)
        gradient, square = load(own[agents.GRADIENTS] + offset), load(squares + offset)
        fresh = gradient * gradient + spread(DAMPING)
        square = square + (fresh - square) * spread(MEMORY)
        scale = root(square + spread(DAMPING))
        rate = schedule[POLICY_RATE if row < ROWS else VALUE_RATE]
        if ints(own[agents.TOUCHED])[row] == OF_POSITION:
            rate *= schedule[POSITION_PACE]
        store(weights, load(weights) * spread(1.0 - rate * DECAY) + spread(rate) * gradient / scale)
        store(squares + offset, square)
        store(own[agents.GRADIENTS] + offset, spread(0.0))
        ints(own[agents.TOUCHED])[row] = 0
    listed[0] = 0
