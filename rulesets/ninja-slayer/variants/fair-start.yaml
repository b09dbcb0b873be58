extends: ..
title: Ninja Slayer TCG with a fairer start
about: An invented house rule. The first player skips their first draw, and the second starts with two more cards.

params:
  first_turn_draw: 0
  second_bonus: {default: 2, range: [0, 6], about: Extra cards in the second player's opening hand.}

setup:
  - step: compensation
    after: deal
    each: draw(0 if me == first_player else second_bonus)
