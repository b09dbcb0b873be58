format: 1
title: Wreckers
about: Hire a crew, buy ships from a shared market, and end with the most fame.
invented: The whole game and all its cards were made up as an example.
players: {default: 2, range: [2, 4]}

params:
  hand_size: {default: 5, range: [3, 8], about: Cards drawn after each turn.}
  row: {default: 5, range: [3, 7], about: Cards on sale.}
  second_bonus: {default: 0, range: [0, 3], about: Extra coins on the second player's first turn.}

# Nobody brings a deck, so there is no format: every card starts in a zone.
zones:
  supply: {shared: true, visible: nobody, start: {each: it.copies > 0, count: it.copies * player_count // 2}}
  market: {shared: true, drawn: row}
  bilge: {shared: true, start: {each: it.name == "Rats", count: 4 * player_count}}
  trash: {shared: true}
  deck: {visible: nobody, start: [7 Penny, 3 Raft]}
  hand: {visible: owner}
  table: {drawn: row}
  discard: {}

stats:
  copies: {quiet: true, about: How many are in the supply for each two players.}
card_types:
  treasure: {stats: [cost, coins], optional: [copies]}
  prize: {stats: [cost, fame], optional: [copies]}
  crew: {stats: [cost], optional: [coins, copies]}

player_state:
  coins: {start: 0, reset: turn}
# A player's stats show on the board. This one gives nothing away, since cards are gained and trashed openly.
player_stats:
  fame: sum(me.deck | me.hand | me.table | me.discard, it.fame)

keywords:
  attack: It does nothing to a player with a Guard in hand. You still take its coins.
  guard: While this is in your hand, attacks don't affect you.
abilities:
  play:
    about: Put a crew card from your hand on the table, take its coins, and do what it says.
    active_in: hand
    before: move(self, me.table); me.coins += self.coins

define:
  guarded(player): any(player.hand, it.guard)
  victims:
    about: Whom an attack affects.
    do: opponents.where(not guarded(it))

verbs:
  draw(n):
    about: Draw cards one by one. When your deck is empty, your discard pile is shuffled to replace it.
    do: |
      for each in range(n):
          if not me.deck:
              move(me.discard, me.deck)
              shuffle(me.deck)
          move(top(me.deck), me.hand)
  gain(card):
    about: Put a card from the market on your discard pile, and turn up another.
    do: |
      if card:
          move(card, me.discard)
          move(top(supply), market)
  press(n):
    about: Each victim discards down to n cards.
    do: |
      for victim in victims:
          for each in range(len(victim.hand) - n):
              move(choose(distinct(victim.hand), by=victim, about="discard"), victim.discard)
  infest():
    about: Each victim gains Rats, while there are any.
    do: |
      for victim in victims:
          move(top(bilge), victim.discard)

setup:
  - {step: open, about: Turn up the market., do: "shuffle(supply); move(top(supply, row), market)"}
  - {step: deal, about: Each player shuffles and draws a hand., each: "shuffle(me.deck); draw(hand_size)"}

turn:
  - {step: crew, offer: [play]}
  - step: cash
    about: Put your treasure on the table, and take its coins.
    do: |
      me.coins += sum(me.hand.where(it.type == treasure), it.coins) + (second_bonus if turn == 2 else 0)
      move(me.hand.where(it.type == treasure), me.table)
  - {step: shop, offer: [buy]}
  - step: clean_up
    about: Discard your hand and your table, and draw a new hand.
    do: |
      move(me.hand | me.table, me.discard)
      draw(hand_size)

actions:
  buy:
    about: Pay for a card in the market, and gain it.
    choose: {card: market.where(it.cost <= me.coins)}
    do: |
      me.coins -= card.cost
      gain(card)

endings:
  sold_out: {about: "When the supply is empty, the most fame wins.", when: not supply, score: me.fame}
  winter: {about: So it does after 30 rounds., when: turn > 30 * player_count, score: me.fame}

metrics:
  fame: me.fame
  cards_owned: len(me.deck | me.hand | me.table | me.discard)

words:
  moves: {to table: "{player} lays down {card}", to trash: "{player} trashes {card}"}
  values: {coins: "{player} has {value} to spend"}
