format: 1
title: Toss
about: A game whose figures are known. It lasts `rounds` turns, and the first player's chance is a plain sum.

params:
  edge: {default: 70, range: [0, 100], about: The first player's chance in percent.}
  handicap: {default: 0, range: [0, 20], about: Takes 4 points a step.}
  nudge: {default: 0, range: [0, 20], about: Takes 1 point a step.}
  rounds: {default: 4, range: [1, 20]}
  salt: {default: 0, range: [0, 500], about: Random numbers thrown away. Games change but their odds don't.}
  stall: {default: 0, range: [0, 100], about: The percent of games that never end.}
  divisor: {default: 1, range: [0, 1], about: At 0 every game ends in error.}
  lure: {default: 0, range: [0, 1], about: Which of the two calls is the good one.}
  skill: {default: 0, range: [0, 30], about: What the first player's good call adds.}
rulings:
  colour: {options: [red, green], about: Nothing reads it.}
  visitor_bonus: {options: [false, true], about: Takes 20 points.}
  extra_round: {options: [false, true], about: One more turn.}

game_state: {roll: 0, stuck: false, chance: 0, waste: 0}
setup:
  - step: roll
    do: |
      for each in range(salt):
          game.waste = random(range(100))
      game.roll = random(range(100)) // divisor
      game.stuck = random(range(100)) < stall
      game.chance = edge - 4 * handicap - nudge - (20 if visitor_bonus else 0)
turn:
  - {step: call, when: turn == 1, offer: [heads, tails], must: true, at_most: 1}
  - {step: wait, do: game.waste = 0}   # endings are checked after a step that runs
actions:
  heads: {do: game.chance += skill * (1 - lure)}
  tails: {do: game.chance += skill * lure}
endings:
  toss:
    when: turn >= rounds + extra_round and not game.stuck
    score: (me == first_player) == (game.roll < game.chance)
limits: {turns: 25}
