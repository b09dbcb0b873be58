format: 1
about: Two teams of two, with every sort of secret that a table can have.
players: {default: 4, range: [2, 4]}
teams: 2

card_types: {card: {stats: [rank]}}
cards: {Ace: {rank: 1}, Two: {rank: 2}, Three: {rank: 3}}
zones:
  deck: {shared: true, visible: nobody, start: {each: true, count: 2 * player_count}}
  hand: {visible: owner}
  kitty: {visible: team}
  brow: {visible: others}
  played: {}
player_state:
  signal: {start: 0, min: 0, max: 2, visible: team}
  quits: false

setup:
  - step: deal
    do: shuffle(deck)
    each: move(top(deck, 2), me.hand), move(top(deck), me.kitty), move(top(deck), me.brow)
turn:
  - {step: signal, do: "me.signal = choose(range(3))"}
  - {step: talk, offer: [show, quit, turn_round], at_most: 1}
  - step: play
    together: |
      card = choose(me.hand)
      move(card, me.played)
actions:
  show: {do: "reveal(me.hand, to=opponents)"}
  quit: {do: me.quits = True}
  turn_round: {do: "reverse_turns(), skip_turn(me.next)"}
endings:
  quit: {lose: me.quits}
  done: {when: not players.hand, score: "sum(me.team.played, it.rank)"}
payoff: 1 if me in winners else -me.place
