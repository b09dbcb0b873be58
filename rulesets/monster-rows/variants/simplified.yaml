extends: ..
title: Monster Rows, simplified
about: >-
  Invented, to try on the friends who found the game hard. Monsters can't be sent away for points, and pay their owner
  when they are destroyed or tributed instead. The line summon needs no line. A player who can't draw loses.
rulings: {points_from: any_death, deck_out: lose}
turn:
  - step: main
    offer: [summon, health_summon, grade_summon, line_summon, cast, set, spring, use, react, unlock]
  - {step: end, remove: true}
actions:
  send: remove
  line_summon:
    choose:
      materials: subset(me.field, count=card.tributes, some=makes_room(it, card), some_if=crowded_out(card))
endings: {stalemate: remove}
