format: 1
title: Hearts
about: One deal for four. Take no hearts and not the Queen of Spades, or else take them all.
players: 4

enums:
  suit: [clubs, diamonds, hearts, spades]
  direction: [to_nobody, to_the_left, across, to_the_right]
stats: {suit: suit}
card_types:
  card: {stats: [suit, rank, points]}   # the cards are in cards.csv

zones:
  deck: {shared: true, visible: nobody, start: all}
  hand: {visible: owner}
  played: {drawn: middle}   # a player's card in the trick
  won: {quiet: true}

player_state: {points: 0}
game_state:
  passing: {type: direction}
  led: {type: suit, quiet: true}
  broken: false   # whether a card with points has been played

define:
  receiver: "{to_the_left: me.left, across: me.left.left, to_the_right: me.right}[game.passing]"
  may_lead_hearts: game.broken or all(me.hand, it.suit == hearts)
  may_discard_points: turn > 4 or all(me.hand, it.points)
  penalty:
    about: Whoever takes all 26 points has shot the moon, and the others get them instead.
    do: 26 - me.points if any(players, it.points == 26) else me.points

verbs:
  play(card): |
    move(card, me.played)
    if card.points:
        game.broken = True

setup:
  - step: deal
    about: A real game takes the four directions in rotation, so this deal draws one.
    do: shuffle(deck); game.passing = random(direction)
    each: move(top(deck, 13), me.hand)
  - step: passing
    when: game.passing != to_nobody
    together: |
      one = choose(me.hand, about="give")
      two = choose(me.hand.where(it != one), about="give")
      three = choose(me.hand.where(it != one and it != two), about="give")
      move([one, two, three], receiver.hand)
  - step: opening
    each: |
      if any(me.hand, it.name == "Two of Clubs"):
          next_turn(me)

# A turn is one card.
turn:
  - {step: play, offer: [lead, follow, discard], must: true, at_most: 1}
  - step: trick
    about: The highest card of the suit that was led takes the trick, and its player leads to the next.
    when: len(played) == 4
    do: |
      taker = best(played.where(it.suit == game.led), it.rank).controller
      taker.points += sum(played, it.points)
      move(played, taker.won)
      game.led = none
      next_turn(taker)

actions:
  lead:
    about: The Two of Clubs opens. Hearts can't be led until they are broken, unless you hold nothing else.
    when: not game.led
    choose:
      card: me.hand.where(it.name == "Two of Clubs" if turn == 1 else it.suit != hearts or may_lead_hearts)
    do: play(card); game.led = card.suit
  follow:
    when: game.led
    choose: {card: me.hand.where(it.suit == game.led)}
    do: play(card)
  discard:
    about: If you can't follow suit, play any card, but no points to the first trick if you can help it.
    when: game.led and not any(me.hand, it.suit == game.led)
    choose: {card: me.hand.where(not it.points or may_discard_points)}
    do: play(card)

endings:
  moon: {when: "not hand and not played and any(players, it.points == 26)", score: -penalty}
  played_out: {when: not hand and not played, score: -penalty}

payoff: 26 - penalty

words:
  actions: {follow: "{player} plays {card}"}
  moves: {to won: "{player} takes {card}"}
  values:
    passing: "cards are passed {value}"
    points: "the score of {player} is now {value}"
    broken: hearts are broken
  labels: {follow: "Play {card}"}
  questions: {play: Play a card, give: Choose three cards to pass}
