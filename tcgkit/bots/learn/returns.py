"""What a stretch of play teaches: actor-critic with λ-returns and an entropy bonus.

With that bonus, logits settle where they are the options' advantages over a temperature. So the policy is
also a critic of each choice, and returns are mended by what it thinks each exploring choice cost. That lets
training play loosely, and so compare options far more often, while it learns about sharp play.
"""

from tcgkit.bots import network
from tcgkit.bots.agents import agent_at
from tcgkit.bots.learn.gradients import OF_HEAD, OF_VALUE, add_gradient, credit, push_logits
from tcgkit.bots.learn.workspace import MOMENT_BYTES, moment_at, pace_at, task_of
from tcgkit.bots.native.compiling import inline, inner
from tcgkit.bots.native.lanes import ROW_BYTES, load, spread
from tcgkit.bots.native.machine import doubles, fraction, ints
from tcgkit.bots.network import CHOOSING, EARNING, VALUING, WINNING
from tcgkit.compiler.runtime.cells import PLAYING, SEAT_OF, STATUS, TEAM

OWN_WEIGHT = 0.5  # of a viewer's own value, among all the seats' that they learn
RARE = 1 / 30  # a whim that turned out badly lowers a chance under this only in proportion


@inline
def temperature(agent: int, secret: int) -> float:
    pace = pace_at(task_of(agent).pace)
    return pace.secret_entropy if secret else pace.entropy


@inner
def regret_of(agent: int, count: int, chosen: int, secret: int) -> float:
    """For the decision whose logits and chances the agent has in hand."""
    own, pace, mean = agent_at(agent), pace_at(task_of(agent).pace), 0.0
    logits = doubles(own.logits)
    for option in range(count):
        mean += doubles(own.chances)[option] * logits[option]
    if not secret:
        mean += pace.greed * (logits[network.likeliest(agent, count)] - mean)
    return float(temperature(agent, secret) * pace.noise * (mean - logits[chosen]))


@inner
def reinforce(agent: int, moment: int, advantage: float) -> None:
    """The floor, a pull towards picking at random, doesn't fade with an option's chance as the bonus does."""
    own, task, step = agent_at(agent), task_of(agent), moment_at(moment)
    pace, mean = pace_at(task.pace), 0.0
    logits, chances = doubles(task.logits + step.row * 8), doubles(task.chances + step.row * 8)
    task.squares += advantage * advantage
    task.advantages += 1.0
    advantage /= pace.noise
    if step.on_whim and advantage < 0.0:
        advantage *= min(1.0, chances[step.chosen] / RARE)
    allowed = 0
    for option in range(step.count):
        mean += chances[option] * logits[option]
        allowed += logits[option] > network.NEVER
    bonus, share = temperature(agent, step.secret), 1.0 / allowed
    for option in range(step.count):
        push = advantage * ((option == step.chosen) - chances[option])
        push -= bonus * chances[option] * (logits[option] - mean)
        push += pace.floor * (share - chances[option]) if logits[option] > network.NEVER else 0.0
        doubles(own.logits)[option] = push
    push_logits(agent, CHOOSING, step.at, own.layers + step.row * ROW_BYTES, step.count)


@inner
def look_back(agent: int, state: int, moments: int, viewer: int, output: int) -> None:
    """Learn from one player's moments. If the game goes on, their last values stand in for its results."""
    own, task = agent_at(agent), task_of(agent)
    pace, targets, later = pace_at(task.pace), doubles(task.returns), doubles(task.returns + 8 * own.seats)
    is_goal, is_known, later_turn = output == network.goal(agent), ints(state)[STATUS] != PLAYING, -1
    for seat in range(own.seats):
        targets[seat] = later[seat] = network.reward(agent, state, seat, output)
    for index in range(moments - 1, -1, -1):
        moment = task.moments + index * MOMENT_BYTES
        step = moment_at(moment)
        for seat in range(own.seats if is_goal and step.count else 0):
            mended = step.regret if ints(state)[TEAM + seat] & step.player else -step.regret / (own.sides - 1)
            targets[seat] += mended
            later[seat] += mended
        if step.player != viewer:
            continue
        layer = load(own.layers + step.row * ROW_BYTES)
        slopes, gradient = network.slopes(agent, layer), spread(0.0)
        trace = pace.trace if step.turn == later_turn else pace.turn_trace
        teaches = is_known and not step.on_whim and (not step.count or fraction(agent) < pace.value_share)
        for seat in range(own.seats):
            value = network.value(agent, output, viewer, seat, layer)
            target = later[seat] + trace * (targets[seat] - later[seat])
            if teaches:
                head = network.value_head(agent, output, viewer, seat)
                weight = OWN_WEIGHT if seat == SEAT_OF[viewer] else (1 - OWN_WEIGHT) / (own.seats - 1)
                error = spread((target - value) * weight) * slopes
                gradient = gradient + error * load(network.plane_at(agent, VALUING) + head)
                add_gradient(task, VALUING * own.plane + head, OF_HEAD, error * layer)
            if is_known and is_goal and step.count and seat == SEAT_OF[viewer]:
                reinforce(agent, moment, target - step.regret - value)
            if not is_known or step.on_whim:  # What follows a whim says nothing of the choices before it.
                targets[seat] = later[seat] = value
            elif step.count:
                targets[seat], later[seat] = target, value
        if teaches:
            credit(agent, VALUING, step.at, OF_VALUE, gradient)
        is_known, later_turn = True, step.turn if step.count else later_turn


@inline
def learn_from(agent: int, state: int, moments: int) -> None:
    for seat in range(agent_at(agent).seats):
        for output in range(WINNING, EARNING + 1 if agent_at(agent).stake else EARNING):
            look_back(agent, state, moments, 1 << seat, output)
