# A game whose truth is known. The seats are alike, and so are the cards, until a test plants a fault.
format: 1
title: Race
params:
  first_bonus: {default: 0, range: [0, 20]}
  luck: {default: 8, range: [1, 100]}
  spoils: {default: 0, range: [0, 10], about: Cards that the loser draws once the result is settled.}
zones:
  deck: {visible: nobody}
  hand: {visible: owner}
  pile: {}
  badge: {}
  motto: {}
card_types:
  runner: {stats: [cost, power, buried]}
  badge: {stats: [power]}
  motto: {stats: [power]}
cards:
  A: &plain {type: runner, cost: 1, power: 1, buried: 0}
  B: *plain
  C: *plain
  D: *plain
  E: *plain
  F: *plain
  G: *plain
  H: *plain
player_state: {points: 0}
game_state: {settled: false}
verbs:
  draw(n, player=me): move(top(player.deck, n), player.hand)
setup:
  - step: deal
    each: |
      shuffle(me.deck)
      draw(2)
      me.points = random(range(luck)) + top(me.badge).power + top(me.motto).power
      if me == first_player:
          me.points += first_bonus
turn:
  - step: dig
    do: |
      me.points += top(me.deck).buried
      move(top(me.deck), me.pile)
      draw(1)
  - {step: run, offer: [run], at_most: 1}
  - step: settle
    when: turn == 6
    do: |
      draw(spoils, me if me.points < foe.points else foe)
      game.settled = True
actions:
  run:
    choose: {card: me.hand.where(it.cost <= 5)}
    do: |
      me.points += card.power
      move(card, me.pile)
endings:
  finish: {when: game.settled, score: me.points}
formats:
  built: {sections: {deck: {size: 24}}}
decks:
  one: {cards: [3 A, 3 B, 3 C, 3 D, 3 E, 3 F, 3 G, 3 H]}
  two: {cards: [3 A, 3 B, 3 C, 3 D, 3 E, 3 F, 3 G, 3 H]}
default_decks: [one]
metrics:
  points: me.points
