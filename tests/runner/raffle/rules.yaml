# An invented game whose odds can be counted: each player rolls a die, adds a charm, and may take a point.
format: 1
players: {default: 4, range: [2, 6]}
params:
  edge: {default: 0, range: [0, 10], about: Points for the third seat.}
card_types:
  charm: {stats: [power]}
cards:
  Pebble: {power: 0}
  Shell: {power: 0}
  Twig: {power: 0}
  Clover: {power: 2}
zones:
  pocket: {}
player_state: {points: 0}
game_state: {rolls: 0}
turn:
  - step: roll
    do: |
      me.points = choose([0, 1]) + top(me.pocket).power + (edge if me.seat == 3 else 0)
      me.points += random(range(6))
      game.rolls += 1
endings:
  points: {when: game.rolls == player_count, score: me.points}
payoff: me.points
metrics:
  score: 2 * me.points
formats:
  charms:
    sections:
      pocket: {size: 1}
decks:
  pebble: [1 Pebble]
  shell: [1 Shell]
  twig: [1 Twig]
  clover: [1 Clover]
