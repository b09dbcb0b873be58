extends: ..
title: Monster Rows, without sending
about: >-
  Invented. Monsters can't be sent away for points, which is on offer at nearly every choice of the main phase.
  Nothing else changes, so points come from card effects alone.
turn:
  - step: main
    offer: [summon, health_summon, grade_summon, line_summon, cast, set, spring, use, react, unlock]
actions:
  send: remove
