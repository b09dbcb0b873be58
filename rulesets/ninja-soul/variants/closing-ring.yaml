extends: ..
title: "Ninja Soul: closing ring"
about: An invented step burns whoever keeps to the ends of the board, and an invented ending stops the fight on HP.

params:
  ring_turn: {default: 3, range: [1, 20], about: The first turn in which the two end columns burn.}
  ring_hp: {default: 20, about: HP lost by a player who ends a Battle there.}
  last_turn: {default: 8, range: [1, 40], about: When this turn is over the player with more HP wins.}

turn:
  - step: ring
    after: battle
    when: turn >= ring_turn
    each: |
      if me.at.column in [1, board_columns]:
          me.hp -= ring_hp

endings:
  decision: {when: turn == last_turn and step == end, score: me.hp}
