format: 1
title: Fairground
about: Draft stalls from packs that go round the table, pay to build them, and end with the highest score.
invented: The whole game and all its cards were made up as an example.
players: {default: 4, range: [3, 5]}

params:
  rounds: {default: 3, range: [1, 3], about: Packs that each player opens.}
  pack_size: {default: 6, range: [3, 6], about: Cards in a pack.}
  starting_coins: {default: 5, range: [0, 12], about: Coins that each player starts with.}
  sale_price: {default: 3, range: [0, 6], about: Coins for selling a card instead of building one.}
  coins_for_fame: {default: 4, range: [1, 10], about: Coins that score as much as one fame.}

enums:
  sort: [food, ride, show]
stats: {sort: sort}
card_types:
  stall: {stats: [sort, cost, fame], optional: [income], active_in: fair}   # the cards are in cards.csv

zones:
  deck: {shared: true, visible: nobody, start: {each: it.type == stall, count: player_count}}
  sold: {shared: true}
  pack: {visible: owner}
  fair: {}

player_state: {coins: starting_coins}
player_stats:
  score: sum(me.fair, it.fame) + me.coins // coins_for_fame
game_state: {round: 0}
events: [built(card)]

define:
  stalls(wanted:sort, player=me): len(player.fair.where(it.sort == wanted))

setup:
  - {step: shuffle, do: shuffle(deck)}

# A turn is one pick by everybody.
turn:
  - step: open
    about: When the packs are empty, everyone takes the income of their stalls and opens a new pack.
    when: not pack
    do: game.round += 1
    each: |
      me.coins += sum(me.fair, it.income)
      move(top(deck, pack_size), me.pack)
  - step: pick
    about: In secret, each player picks a card of their pack to build, or else one to sell.
    together: |
      card = choose(distinct(me.pack).where(it.cost <= me.coins), optional=True, about="build")
      if card:
          me.coins -= card.cost
          move(card, me.fair)
          trigger(built, card)
      else:
          spare = choose(distinct(me.pack), about="sell")
          move(spare, sold)
          me.coins += sale_price
  - step: hand_on
    about: The packs go to the left, and in the second round to the right.
    do: pass_round(pack, -1 if game.round == 2 else 1)

endings:
  closing_time: {when: game.round == rounds and not pack, score: me.score}

metrics:
  score: me.score
  stalls_built: len(me.fair)

words:
  moves: {to fair: "{player} builds {card}", to sold: "{player} sells {card}"}
  values: {coins: "{player} has {value} to spend", round: "round {value} begins"}
  questions: {build: "Build a stall, or none to sell one", sell: Sell a card}
