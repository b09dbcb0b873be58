format: 1
title: Bazaar
about: Sell goods, unless a trap stops you, and bid in secret.

params:
  rounds: {default: 4, range: [1, 40], about: Turns in a game.}
rulings:
  dice: {options: [false, true], about: Whether a die limits each bid.}

card_types:
  good: {stats: [price]}
  trap: {}
cards:
  Silk: {type: good, price: 1}
  Salt: {type: good, price: 2}
  Tea: {type: good, price: 3}
  Rice: {type: good, price: 4}
  Wool: {type: good, price: 5}
  Snare: {type: trap, text: The other player loses a gold., effect: "spring: foe.gold -= 1"}

zones:
  deck: {shared: true, visible: nobody, start: all}
  hand: {visible: owner}
  stall: {grid: [1, 2]}
  ledger: {quiet: true}

player_state:
  gold: 0
  bid: {start: 0, min: 0, max: 2, visible: owner}
  luck: {start: 7, quiet: true}

abilities:
  spring: {active_in: hand, before: "move(self, ledger)"}
responses: {offer: [spring]}

actions:
  sell:
    about: Put a good in your stall, and gain its price.
    choose:
      card: me.hand.where(it.type == good)
      space: me.stall.slots.where(not it.card)
    do: |
      move(card, space)
      with stack:
          me.gold += card.price

setup:
  - {step: deal, do: shuffle(deck), each: "move(top(deck, 2), me.hand)"}
turn:
  - {step: trade, offer: [sell], responses: true}
  - step: bid
    together: |
      most = random(range(1, 3)) if dice else 2
      opening = choose(range(most + 1))
      final = choose(range(3))
      me.bid = final

endings:
  richest: {when: turn > rounds, score: me.gold, about: The most gold wins.}
