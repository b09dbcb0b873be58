format: 1
title: Goofspiel
about: Both players bid for each prize in secret, from equal hands.

params:
  cards: {default: 13, range: [1, 13], about: "The bids in a hand, and the number of prizes."}

card_types:
  card: {stats: [value]}
cards:
  Ace: {value: 1}
  Two: {value: 2}
  Three: {value: 3}
  Four: {value: 4}
  Five: {value: 5}
  Six: {value: 6}
  Seven: {value: 7}
  Eight: {value: 8}
  Nine: {value: 9}
  Ten: {value: 10}
  Jack: {value: 11}
  Queen: {value: 12}
  King: {value: 13}

zones:
  prizes: {shared: true, visible: nobody, start: {each: it.value <= cards}}
  table: {shared: true}
  hand: {start: {each: it.value <= cards}}   # open, since every bid is seen afterwards
  bids: {}

player_state: {points: 0}
game_state: {scored: 0}

setup:
  - {step: shuffle, do: shuffle(prizes)}

turn:
  - step: prize
    do: move(top(prizes), table)
  - step: bid
    together: |
      bid = choose(me.hand)
      move(bid, me.bids)
  - step: score
    do: |
      lead = top(me.bids).value - top(foe.bids).value
      if lead:
          higher = me if lead > 0 else foe
          higher.points += top(table).value
      game.scored += 1

endings:
  points: {when: game.scored == cards, score: me.points}

limits: {stack: 2}

words:
  moves: {to table: "the prize is {card}", to bids: "{player} bids {card}"}
  values: {points: "{player} wins the prize, and has {value} in all", scored: none}
  questions: {bid: Which card do you bid?}
