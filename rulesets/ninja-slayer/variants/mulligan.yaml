extends: ..
title: Ninja Slayer TCG with a mulligan
about: An invented house rule. Before the greeting, each player may once shuffle their hand back and draw a new one.

setup:
  - step: mulligan
    after: deal
    each: |
      if may("mulligan"):
          held = len(me.hand)
          move(me.hand, deck)
          shuffle(me.deck)
          draw(held)
