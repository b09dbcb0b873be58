# An invented game whose results can be worked out by hand: each turn, draw a card and play one for its points.
format: 1
params:
  rounds: {default: 3, range: [1, 50], about: Turns for each player. Past 10 the game is capped.}
  divisor: {default: 1, range: [0, 1], about: At 0 playing a Giant is an error.}
card_types:
  unit: {stats: [power]}
cards:
  Imp: {power: 1}
  Knight: {power: 2}
  Giant: {power: 9}
zones:
  deck: {visible: nobody}
  hand: {visible: owner}
  field: {}
player_state: {points: 0}
game_state: {plays: 0}
setup:
  - {step: deal, each: "shuffle(me.deck); move(top(me.deck), me.hand)"}
turn:
  - {step: draw, do: "move(top(me.deck), me.hand)"}
  - {step: main, offer: [play], must: true, at_most: 1}
actions:
  play:
    choose: {card: me.hand}
    do: |
      move(card, me.field)
      me.points += card.power // divisor if card.power == 9 else card.power
      game.plays += 1
endings:
  points: {when: game.plays >= 2 * rounds, score: me.points}
limits: {turns: 20}
metrics:
  points: me.points
formats:
  built:
    sections:
      deck: {size: 12}
decks:
  weak: [8 Imp, 4 Knight]
  mixed: [4 Imp, 4 Knight, 4 Giant]
  strong: [12 Giant]
