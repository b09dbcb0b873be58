"""The native half of training: play games, and note each moment for `returns` to learn from."""

from tcgkit.bots import beliefs, network
from tcgkit.bots.agents import agent_at, any_player, decide, start_stream
from tcgkit.bots.learn.gradients import push_logits
from tcgkit.bots.learn.returns import learn_from, regret_of
from tcgkit.bots.learn.tallies import fit, tally
from tcgkit.bots.learn.whims import draw_whim, heed_whim
from tcgkit.bots.learn.workspace import FIT, MOMENT_BYTES, moment_at, pace_at, task_of
from tcgkit.bots.native.compiling import inner, native
from tcgkit.bots.native.lanes import ROW_BYTES, load, store
from tcgkit.bots.native.machine import below, doubles, fraction, ints, mix, roll
from tcgkit.bots.network import CHOOSING, GUESSING, VALUING, WINNING
from tcgkit.bots.rigs import play_game, rig_at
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
from tcgkit.compiler.runtime.feature_cells import SPARE_FEATURES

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
def end_stretch(agent: int, state: int) -> None:
    """Learn from the moments in memory, and forget them."""
    task = task_of(agent)
    learn_from(agent, state, task.moment_count)
    task.work += task.at
    task.at = task.row = task.moment_count = 0


def answer(agent: int, state: int, _unused: int) -> int:
    """Take a decision, or resign. Another player may have a look at the position first."""
    own, task, now = agent_at(agent), task_of(agent), ints(state)
    while now[STATUS] == PLAYING:
        if task.at >= SPARE_FEATURES or task.row >= task.row_room:
            end_stretch(agent, state)
        player, moment = now[DECIDER], task.moments + task.moment_count * MOMENT_BYTES
        if task.guessing and fraction(agent) < GUESSED:
            guess(agent, state, task.at, task.row)
            task.work += GUESS_WORK
        if not task.rivals and own.seats > 1 and fraction(agent) < ONLOOKERS:
            player = 1 << (SEAT_OF[player] + 1 + below(agent, own.seats - 1)) % own.seats
        if player & task.rivals:
            task.work += DECISION_WORK
            return decide(task.rival, state)
        task.at = note(agent, state, moment, player, task.at, task.row)
        layer = load(own.layers + task.row * ROW_BYTES)
        task.row += network.OPTION_LAYERS // ROW_BYTES + moment_at(moment).count
        task.moment_count += 1
        if network.value(agent, WINNING, player, SEAT_OF[player], layer) < task.hopeless:
            end_stretch(agent, state)
            now[STATUS] = FINISHED
        elif player == now[DECIDER]:
            task.work += DECISION_WORK
            return moment_at(moment).chosen
    return 0


@native
def practise(agent: int, seed: int, work: int, games: int) -> int:
    """Play whole games until either budget is spent. Gives the work done."""
    own, task = agent_at(agent), task_of(agent)
    own.stream, task.work, pace = mix(seed), 0, pace_at(task.pace)
    for _ in range(games):
        if task.work >= work:
            break
        if task.rival:
            task.rivals = (1 << own.seats) - 1 - any_player(agent)
            start_stream(task.rival, mix(roll(agent)))
        own.restricted = any_player(agent)
        draw_whim(agent)
        task.hopeless = 0.0 if fraction(agent) < PLAYED_OUT else pace.hopeless
        task.guessing = fraction(agent) < pace.guesses and not task.whim
        rig = task.guessing_rig if task.guessing else task.rig
        state = rig_at(rig).state
        pairing = ints(task.pairings + 4 * own.seats * below(agent, task.pairing_count))
        for seat in range(own.seats):
            ints(state)[BROUGHT + seat] = pairing[seat]
        play_game(rig, roll(agent), roll(agent), task.answer, agent)
        end_stretch(agent, state)
        task.work += DECISION_WORK
    return task.work
