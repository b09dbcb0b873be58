format: 1
title: Leduc poker
about: Six cards, one each and one in common, and two rounds of betting.

params:
  ante: {default: 1, about: What each player puts in before the deal.}
  first_raise: {default: 2, about: A raise in the first round.}
  second_raise: {default: 4, about: A raise in the second round.}
  most_raises: {default: 2, about: "Raises in one round, the opening bet included."}

card_types:
  card: {stats: [rank]}
cards:
  Jack: {rank: 1}
  Queen: {rank: 2}
  King: {rank: 3}

zones:
  deck: {shared: true, visible: nobody, start: [2 Jack, 2 Queen, 2 King]}
  table: {shared: true}
  hand: {visible: owner}

player_state: {chips: ante, folded: false}   # chips are those in the pot
game_state: {raises: 0, bets: 0, shown: false}

define:
  strength: top(me.hand).rank + (10 if top(me.hand).rank == top(table).rank else 0)
  settled: game.bets >= 2 and me.chips == foe.chips

setup:
  - {step: shuffle, do: shuffle(deck)}
  - {step: deal, each: "move(top(deck), me.hand)"}

# The whole hand is one turn, so the first player opens both rounds.
turn:
  - {step: first_round, offer: [fold, call, bet], must: true, alternate: true, until: settled}
  - step: flop
    do: |
      move(top(deck), table)
      game.raises = 0
      game.bets = 0
  - {step: second_round, offer: [fold, call, bet], must: true, alternate: true, until: settled}
  - {step: showdown, do: "reveal(hand); game.shown = True"}

actions:
  fold:
    when: me.chips < foe.chips
    do: me.folded = True
  call:
    about: Match the other player's chips, which is a check if they are level.
    do: |
      me.chips = foe.chips
      game.bets += 1
  bet:
    when: game.raises < most_raises
    do: |
      me.chips = foe.chips + (second_raise if table else first_raise)
      game.raises += 1
      game.bets += 1

endings:
  fold: {lose: me.folded}
  showdown: {when: game.shown, score: strength}

payoff: foe.chips if winner == me else -me.chips if winner else 0

words:
  actions: {call: "{player} checks or calls"}
  labels: {call: Check or call, bet: Bet or raise}
  values: {chips: "{player} has {value} in the pot", folded: none, raises: none, bets: none, shown: none}
