"""Exploring by plans: for one whole game, a player keeps taking something that the policy shuns.

A plan that pays only after several poor-looking steps is almost never finished by chance, one step at a time.
A whim is an option's name (positive), a sort of option (negative) or what a lesson favours.
"""

from tcgkit.bots import network
from tcgkit.bots.agents import agent_at, any_player, prompt_of
from tcgkit.bots.bans import is_listed
from tcgkit.bots.learn.workspace import WHIM_ROOM, moment_at, pace_at, task_of
from tcgkit.bots.native.compiling import inline, inner
from tcgkit.bots.native.machine import below, doubles, fraction, ints, roll
from tcgkit.compiler.runtime.feature_cells import NAME_FEATURE, SLOT_COUNT

FAVOURITES = SLOT_COUNT
FAVOURED_GAMES = 0.5
SHUNNED = 0.1  # the chance under which an option may become a whim
LONG_STREAK = 2
PERSISTENCE = 0.7  # the chance of following a whim where it can be followed


@inline
def whim_for(agent: int, state: int, at: int, option: int, by_name: bool) -> int:
    features = ints(agent_at(agent).features)
    name = network.slot_of(features[features[at + 1 + option] + NAME_FEATURE])
    return name if by_name else -1 - prompt_of(state, option)


@inner
def draw_whim(agent: int) -> None:
    task = task_of(agent)
    task.whim, task.streak, task.whimsical = 0, 0, any_player(agent)
    if task.favours and fraction(agent) < FAVOURED_GAMES:
        task.whim = FAVOURITES
    elif fraction(agent) < pace_at(task.pace).whims:
        for _ in range(WHIM_ROOM):
            task.whim = task.whim or ints(task.shunned)[below(agent, WHIM_ROOM)]


@inner
def heed_whim(agent: int, state: int, moment: int) -> None:
    """Note a shunned option for later games, and perhaps replace the policy's choice by this game's whim."""
    own, task, step = agent_at(agent), task_of(agent), moment_at(moment)
    logits, option, half = doubles(own.logits), below(agent, step.count), WHIM_ROOM // 2
    if doubles(own.chances)[option] < SHUNNED and logits[option] > network.NEVER:
        # Each whim has one place, so one that is seldom on offer is about as likely as any other.
        whim = whim_for(agent, state, step.at, option, roll(agent) % 2 == 1)
        ints(task.shunned)[whim % half + half * (whim < 0)] = whim
    if not task.whim or task.whimsical != step.player:
        return
    best, best_logit, streak, task.streak = -1, network.NEVER, task.streak, 0
    if fraction(agent) >= PERSISTENCE:
        return
    for option in range(step.count):
        if task.whim == FAVOURITES:
            fits = is_listed(agent, task.favours, state, option) > 0
        else:
            fits = task.whim == whim_for(agent, state, step.at, option, task.whim > 0)
        if fits and option == step.chosen:
            return
        if fits and logits[option] > best_logit:
            best, best_logit = option, logits[option]
    if best >= 0:
        step.chosen, step.on_whim, task.streak = best, 1, streak + 1
    elif streak >= LONG_STREAK:  # It has led as far as it can, to where what is usually bad may be good.
        option = below(agent, step.count)
        if option != step.chosen and logits[option] > network.NEVER:
            step.chosen, step.on_whim = option, 1
