extends: ..
title: Ninja Slayer TCG with a fairer start
about: >-
  An invented house rule. The second player starts with the top card of their deck in ether, on loan. After their first
  few turns, it goes to Ohigan.

params:
  loan_turns: {default: 2, range: [1, 30], about: The second player's turns for which the loan lasts.}

setup:
  - step: loan
    after: deal
    do: move(top(second_player.deck), ether)

turn:
  - step: repay
    after: end
    when: turn == 2 * loan_turns
    do: move(first(me.ether), ohigan)
