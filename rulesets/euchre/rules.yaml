format: 1
title: Euchre
about: One deal for two teams of two. The team that makes trump must take three tricks of five.
players: 4
teams: 2

enums:
  suit: [clubs, diamonds, hearts, spades]
stats: {suit: suit, left_bower_of: suit}
card_types:
  card: {stats: [suit, rank], optional: [left_bower_of]}   # the cards are in cards.csv

zones:
  kitty: {shared: true, visible: nobody, start: all}
  upcard: {shared: true}
  hand: {visible: owner}
  played: {drawn: middle}   # a player's card in the trick
  won: {quiet: true}

player_state: {tricks: 0}
game_state:
  passes: {start: 0, quiet: true}
  maker: {type: player}
  trump: {type: suit}
  alone: false
  led: {type: suit, quiet: true}

sits_out: game.alone and me == game.maker.partner

define:
  dealer: last(seats)
  suit_of(card):
    about: The other Jack of trump's colour, the left bower, counts as a trump.
    do: game.trump if card.left_bower_of == game.trump else card.suit
  strength(card): |
    if card.left_bower_of == game.trump:
        return 40
    if card.suit == game.trump:
        return 41 if card.rank == 11 else 20 + card.rank
    return card.rank if card.suit == game.led else 0
  played_out: sum(seats, it.tricks) == 5
  taken: sum(game.maker.team, it.tricks)
  makers_points: -2 if taken < 3 else 1 if taken < 5 else 4 if game.alone else 2
  points: makers_points if me in game.maker.team else -makers_points

setup:
  - {step: deal, do: shuffle(kitty), each: "move(top(kitty, 5), me.hand)"}
  - {step: turn_up, do: "move(top(kitty), upcard)"}
  - {step: bidding, offer: [decline, order_up, name_trump], must: true, alternate: true, until: game.maker}
  - step: pick_up
    about: If the upcard was ordered up, the dealer takes it in place of another card.
    when: game.passes < 4
    by: dealer
    do: |
      move(choose(me.hand, about="bury"), kitty)
      move(upcard, me.hand)
  - step: going_alone
    by: game.maker
    do: |
      game.alone = may("go alone")
      next_turn(dealer.next)

# A turn is one card.
turn:
  - {step: play, offer: [lead, follow, discard], must: true, at_most: 1}
  - step: trick
    about: The highest trump takes the trick, or else the highest card of the suit that was led.
    when: len(played) == (3 if game.alone else 4)
    do: |
      taker = best(played, strength(it)).controller
      move(played, taker.won)
      taker.tricks += 1
      game.led = none
      next_turn(taker)

actions:
  decline:
    about: Pass. The second time round, the dealer may not.
    when: game.passes < 7
    do: game.passes += 1
  order_up:
    about: The first time round, make the upcard's suit trump.
    when: game.passes < 4
    do: game.maker = me; game.trump = top(upcard).suit
  name_trump:
    about: The second time round, make any other suit trump.
    when: game.passes >= 4
    choose: {named: suit.where(it != top(upcard).suit)}
    do: game.maker = me; game.trump = named
  lead:
    when: not game.led
    choose: {card: me.hand}
    do: move(card, me.played); game.led = suit_of(card)
  follow:
    when: game.led
    choose: {card: me.hand.where(suit_of(it) == game.led)}
    do: move(card, me.played)
  discard:
    about: If you can't follow suit, play any card. It may be a trump.
    when: game.led and not any(me.hand, suit_of(it) == game.led)
    choose: {card: me.hand}
    do: move(card, me.played)

endings:
  euchred: {when: played_out and taken < 3, score: points}
  march: {when: played_out and taken == 5, score: points}
  made: {when: played_out, score: points}

payoff: points

words:
  actions:
    decline: "{player} passes"
    order_up: "{player} orders it up"
    name_trump: "{player} makes trump"
    follow: "{player} plays {card}"
    discard: "{player} can't follow suit, and plays {card}"
  choices: {go alone: "{player} goes alone"}
  moves: {to upcard: "{card} is turned up", to kitty: "{player} buries {card}", to won: "{player} takes {card}"}
  values: {maker: none, alone: none, trump: "{value} are trump", tricks: "{player} has {value} of the tricks"}
  labels: {decline: Pass, name_trump: "Make {named} trump", follow: "Play {card}", discard: "Play {card}"}
  questions: {bidding: Will you make trump?, bury: Bury a card to pick up the upcard, play: Play a card}
