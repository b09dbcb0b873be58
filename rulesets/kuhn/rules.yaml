format: 1
title: Kuhn poker
about: One card each, from one more than there are players, and one round with a single bet.
players: {default: 2, range: [2, 4]}

params:
  ante: {default: 1, about: What each player puts in before the deal.}
  stake: {default: 1, about: "A bet, and a call."}

card_types:
  card: {stats: [rank]}
cards:
  Jack: {rank: 1}
  Queen: {rank: 2}
  King: {rank: 3}
  Ace: {rank: 4}
  Joker: {rank: 5}

zones:
  deck: {shared: true, visible: nobody, start: {each: it.rank <= player_count + 1}}
  hand: {visible: owner}

player_state: {chips: ante, folded: false}   # chips are those in the pot
game_state:
  raised: false
  waiting: {start: player_count, quiet: true}   # the players who have yet to speak
  shown: {start: false, quiet: true}

setup:
  - {step: deal, do: shuffle(deck), each: "move(top(deck), me.hand)"}

# The whole hand is one turn, in which the say goes round the table.
turn:
  - {step: betting, offer: [check, bet, fold, call], must: true, alternate: true, until: not game.waiting}
  - {step: showdown, do: "reveal(players.where(not it.folded).hand); game.shown = True"}

actions:
  check:
    when: not game.raised
    do: game.waiting -= 1
  bet:
    about: Everyone else must then call or fold, even those who have checked.
    when: not game.raised
    do: |
      me.chips += stake
      game.raised = True
      game.waiting = player_count - 1
  fold:
    when: game.raised
    do: me.folded = True; game.waiting -= 1
  call:
    when: game.raised
    do: me.chips += stake; game.waiting -= 1

endings:
  fold: {win: "all(opponents, it.folded)"}
  showdown: {when: game.shown, score: 0 if me.folded else top(me.hand).rank}

payoff: (sum(seats, it.chips) if me in winners else 0) - me.chips

words:
  values: {chips: "{player} has {value} in the pot", folded: none, raised: none}
