"""The native half of training: play games, and note each moment for `returns` to learn from."""

from tcgkit.bots import beliefs, network
from tcgkit.bots.agents import agent_at, any_player, decide, run
from tcgkit.bots.learn.gradients import push_logits
from tcgkit.bots.learn.returns import learn_from, regret_of
from tcgkit.bots.learn.tallies import fit, tally
from tcgkit.bots.learn.whims import draw_whim, heed_whim
from tcgkit.bots.learn.workspace import FIT, MOMENT_BYTES, moment_at, pace_at, task_of
from tcgkit.bots.native.compiling import inner, native
from tcgkit.bots.native.lanes import ROW_BYTES, load, store
from tcgkit.bots.native.machine import below, doubles, fraction, ints, mix, roll
from tcgkit.bots.network import CHOOSING, GUESSING, VALUING, WINNING
from tcgkit.compiler.runtime.cells import (
    BROUGHT,
    DECIDER,
    FINISHED,
    OPTION_COUNT,
    PLANNING,
    PLAYING,
    SEAT_OF,
    STATUS,
    TURN,
)

DECISION_WORK = 60  # what a decision costs beside its features, counted in features
GUESS_WORK = 600
ONLOOKERS = 0.1  # the share of decisions at which the value also learns from another player's view
PLAYED_OUT = 0.2  # the share of games that go on however hopeless they look, which keeps the value honest
GUESSED = 0.25  # the share of a guessing game's decisions that are learned from


@inner
def note(agent: int, state: int, moment: int, player: int, at: int, row: int) -> int:
    """Record a moment, and if the player decides, their choice. Gives the end of its features."""
    own, task, step, now = agent_at(agent), task_of(agent), moment_at(moment), ints(state)
    count, layers = now[OPTION_COUNT] if player == now[DECIDER] else 0, own.layers + row * ROW_BYTES
    end = network.describe(agent, state, player, at, count)
    step.player, step.turn, step.at, step.row, step.count = player, now[TURN], at, row, count
    step.secret, step.on_whim = now[PLANNING], 0
    if not end:
        step.player = step.count = step.chosen = 0
        return at + 1
    if not count:
        store(layers, network.layer_of(agent, VALUING, at))
        return end
    network.weigh(agent, CHOOSING, count, at, layers)
    network.apply_bans(agent, state)
    step.chosen = network.sample(agent, count)
    if pace_at(task.pace).tallying == FIT:
        fit(agent, at, count)
    elif pace_at(task.pace).tallying and not (task.whim and task.whimsical == player):
        tally(agent, at, count)
    heed_whim(agent, state, moment)
    step.regret = 0.0 if step.on_whim else regret_of(agent, count, step.chosen, step.secret)
    for option in range(count):
        doubles(task.logits)[row + option] = doubles(own.logits)[option]
        doubles(task.chances)[row + option] = doubles(own.chances)[option]
    return end


@inner
def guess(agent: int, state: int, at: int, row: int) -> None:
    """Learn to tell the true world from a redrawn one."""
    own, twin = agent_at(agent), task_of(agent).twin
    layers = own.layers + row * ROW_BYTES
    beliefs.redraw(agent, twin, state, mix(roll(agent)))
    if beliefs.compare_worlds(agent, state, state, twin, at, layers):
        logits = doubles(own.logits)
        wrong = network.logistic(logits[1] - logits[0])
        logits[0], logits[1] = wrong, -wrong
        push_logits(agent, GUESSING, at, layers, beliefs.WORLDS)


@inner
def play_stretch(agent: int, state: int, rivals: int, hopeless: float) -> int:
    """Play until the game ends or the memory is full, and learn from it. Gives the work done."""
    own, task, now = agent_at(agent), task_of(agent), ints(state)
    at, row, moments, work, resigned = own.features, 0, 0, DECISION_WORK, False
    while now[STATUS] == PLAYING and at < task.feature_end and row < task.row_room and not resigned:
        player, moment = now[DECIDER], task.moments + moments * MOMENT_BYTES
        if state == task.recalling_world and fraction(agent) < GUESSED:
            guess(agent, state, at, row)
            work += GUESS_WORK
        if not rivals and own.seats > 1 and fraction(agent) < ONLOOKERS:
            player = 1 << (SEAT_OF[player] + 1 + below(agent, own.seats - 1)) % own.seats
        if player & rivals:
            choice = decide(task.rival, state)
        else:
            at = note(agent, state, moment, player, at, row)
            layer = load(own.layers + row * ROW_BYTES)
            resigned = network.value(agent, WINNING, player, SEAT_OF[player], layer) < hopeless
            row += network.OPTION_LAYERS // ROW_BYTES + moment_at(moment).count
            choice, moments = moment_at(moment).chosen, moments + 1
        if player == now[DECIDER] and not resigned:
            run(agent, own.resume, state, choice, 0, 0, 0)
            work += DECISION_WORK
    learn_from(agent, state, moments)
    if resigned:
        now[STATUS] = FINISHED
    return int(work + at - own.features)


@native
def practise(agent: int, seed: int, work: int, games: int) -> int:
    """Play whole games until either budget is spent. Gives the work done."""
    own, task, done = agent_at(agent), task_of(agent), 0
    own.stream, pace = mix(seed), pace_at(task.pace)
    for _ in range(games):
        if done >= work:
            break
        rivals = 0
        if task.rival:
            rivals = (1 << own.seats) - 1 - any_player(agent)
            agent_at(task.rival).stream = mix(roll(agent))
        own.restricted = any_player(agent)
        draw_whim(agent)
        hopeless = 0.0 if fraction(agent) < PLAYED_OUT else pace.hopeless
        state = task.recalling_world if fraction(agent) < pace.guesses and not task.whim else task.world
        pairing = ints(task.pairings + 4 * own.seats * below(agent, task.pairing_count))
        for seat in range(own.seats):
            ints(state)[BROUGHT + seat] = pairing[seat]
        run(agent, own.start, state, roll(agent), roll(agent), 0, 0)
        while ints(state)[STATUS] == PLAYING:
            done += play_stretch(agent, state, rivals, hopeless)
    return done
