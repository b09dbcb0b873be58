format: 1
title: Crazy eights
about: Match the suit or the rank, and be the first with an empty hand. Eights are wild.
players: {default: 2, range: [2, 6]}

params:
  opening_hand: {default: 7, range: [1, 20], about: Cards dealt to each of two players.}
  fewer_cards: {default: 2, range: [0, 6], about: How many fewer are dealt to each of three or more.}
  most_draws: {default: 5, about: Cards that a player may draw in one turn.}
  most_passes:
    default: 3
    range: [1, 10]
    about: Passes in a row on an empty deck that block a game of two. Each further player adds one.

enums:
  suit: [clubs, diamonds, hearts, spades]
stats: {suit: suit}
card_types:
  card: {stats: [suit, rank, penalty]}   # the cards are in cards.csv

zones:
  deck: {shared: true, visible: nobody, start: {each: it.type == card, count: 2 if player_count == 6 else 1}}
  pile: {shared: true}
  hand: {visible: owner}

game_state:
  suit: {type: suit}   # the suit to follow, which an eight can change
  draws: {reset: turn}
  passes: 0

define:
  dealt: opening_hand if player_count == 2 else max(1, opening_hand - fewer_cards)
  held: distinct(me.hand) if player_count == 6 else me.hand   # with two decks, twins are one option
  penalty: sum(me.hand, it.penalty)

setup:
  - step: deal
    do: |
      shuffle(deck)
      for player in players:
          move(top(deck, dealt), player.hand)
      move(last(deck.where(it.rank != 8)), pile)
      game.suit = top(pile).suit
      shuffle(deck)   # so that eights which were passed over don't come next

turn:
  - {step: play, offer: [play, draw, stop], must: true}

actions:
  play:
    choose:
      card: held.where(it.rank == 8 or it.suit == game.suit or it.rank == top(pile).rank)
    do: |
      move(card, pile)
      game.suit = choose(suit) if card.rank == 8 and me.hand else card.suit
      game.passes = 0
      end_turn()
  draw:
    when: deck and game.draws < most_draws
    do: |
      move(top(deck), me.hand)
      game.draws += 1
  stop:
    about: Pass the turn.
    when: not deck or game.draws >= most_draws
    do: |
      game.passes += not deck
      end_turn()

endings:
  out: {win: not me.hand, score: -penalty}
  blocked: {when: game.passes >= most_passes + player_count - 2, score: -penalty}

limits: {turns: 800}   # with six, nearly a hundred cards can be played, each after a round of passes

words:
  actions: {stop: "{player} passes"}
  choices: {suit: "{player} calls {value}"}
  values: {suit: none, draws: none, passes: none}
  labels: {stop: Pass}
  questions: {play: Match the suit or the rank, suit: Which suit must follow?}
