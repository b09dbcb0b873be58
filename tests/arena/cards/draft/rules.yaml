# A draft whose truth is known. The cards are alike until a test plants a fault.
format: 1
title: Draft
players: {default: 4, range: [2, 6]}
params:
  luck: {default: 12, range: [1, 100]}
  combo: {default: 0, range: [0, 50], about: Points for having a key and a lock.}
zones:
  box: {shared: true, visible: nobody, start: {each: it.copies > 0, count: it.copies}}
  pack: {visible: owner}
  picks: {}
card_types:
  relic: {stats: [power, key, lock, copies]}
cards:
  A: &plain {type: relic, power: 3, key: 0, lock: 0, copies: 3}
  B: *plain
  C: *plain
  D: *plain
  E: *plain
  F: *plain
  G: *plain
  H: *plain
  I: *plain
  J: *plain
  Key: {type: relic, power: 3, key: 1, lock: 0, copies: 3}
  Lock: {type: relic, power: 3, key: 0, lock: 1, copies: 3}
  Spare: {type: relic, power: 3, key: 0, lock: 0, copies: 0}
player_state: {points: 0}
setup:
  - {step: open, do: shuffle(box), each: "move(top(box, 5), me.pack); me.points = random(range(luck))"}
turn:
  - step: pick
    together: |
      card = choose(me.pack)
      move(card, me.picks)
  - {step: hand_on, do: pass_round(pack)}
endings:
  drafted:
    when: not pack
    score: me.points + sum(me.picks, it.power) + (combo if any(me.picks, it.key) and any(me.picks, it.lock) else 0)
