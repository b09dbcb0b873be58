format: 1
title: Combo
about: The higher hand wins. Key and Lock are worth nothing apart and win together, and Dud only harms.

params:
  bonus: {default: 30, range: [0, 50]}
rulings:
  copies: {options: [2, 1], about: The decks below break a limit of 1.}
  open_hands: {options: [false, true], about: Nothing reads it.}
card_types:
  card: {stats: [power]}
cards:
  Key: {power: 0}
  Lock: {power: 0}
  "Dud <b>$x$</b>": {power: -5}
  Plain 1: {power: 2}
  Plain 2: {power: 3}
  Plain 3: {power: 1}
  Plain 4: {power: 2}
  Plain 5: {power: 3}
  Plain 6: {power: 1}
  Plain 7: {power: 2}
  Plain 8: {power: 3}
  Plain 9: {power: 1}
  Plain 10: {power: 2}
  Plain 11: {power: 3}
  Plain 12: {power: 1}
zones:
  deck: {visible: nobody}
  hand: {visible: owner}
  table: {}
formats:
  built:
    sections:
      deck: {size: 8}
    limits:
      - {at_most: copies, per: name}
  champion:
    pick: {deck: it.power != 0}
setup:
  - {step: deal, each: "shuffle(me.deck); move(top(me.deck, 5), me.hand)"}
turn:
  - {step: show, offer: [show], must: true}
actions:
  show:
    choose: {card: me.hand.where(it.power >= 0)}
    do: move(card, table)
define:
  paired(player): any(player.table, it.name == "Key") and any(player.table, it.name == "Lock")
endings:
  showdown: {when: turn > 2, score: "sum(me.table | me.hand, it.power) + (bonus if paired(me) else 0)"}
