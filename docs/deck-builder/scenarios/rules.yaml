format: 1
# A position holds only the cards listed, and this game ends as soon as the supply is empty.
given:
  shared: {supply: [Sloop, Cat], bilge: [Rats]}
scenarios:
  - name: Treasure buys a card, which goes to the discard pile, and the market refills
    given:
      first: {hand: [Doubloon, Penny, Raft]}
      shared: {market: [Lookout, Galleon, Carpenter]}
    script:
      - until: shop
      - not_offered: {first: buy Galleon}
      - first: buy Lookout
      - expect:
          first: {discard: [Lookout], coins: 0}
          shared: {market: [Galleon, Carpenter, Sloop]}

  - name: The discard pile is shuffled in the middle of a draw, without the cards on the table
    given:
      first: {hand: [Lookout], deck: [Raft], discard: [2 Penny]}
    script:
      - first: play Lookout
      - expect:
          first: {hand: [Raft, Penny], deck: [Penny], discard: 0, table: [Lookout]}

  - name: Trashed Rats cost no fame
    given:
      first: {hand: [Carpenter, Penny], discard: [Rats], deck: [Raft]}
    script:
      - expect: {first: {fame: 0}}
      - first: play Carpenter > Rats
      - expect: {first: {fame: 1, coins: 1}, shared: {trash: [Rats]}}

  - name: The victim of a Press Gang picks the discard
    given:
      first: {hand: [Press Gang]}
      second: {hand: [3 Penny, 2 Raft]}
    script:
      - first: play Press Gang
      - second: discard Raft
      - expect: {second: {hand: [3 Penny, Raft], discard: [Raft]}}

  - name: A Stowaway gives Rats, and a Spy sees the hand
    given:
      first: {hand: [Stowaway, Spy]}
      second: {hand: [Ingot]}
    script:
      - first: [play Stowaway, play Spy]
      - expect: {second: {discard: [Rats], fame: -1}, cards: {Ingot: {known_to: [first, second]}}}

  - name: A Cat stops every attack, but not its coins
    given:
      first: {hand: [Stowaway, Spy, Press Gang]}
      second: {hand: [Cat, Ingot, 3 Penny]}
    script:
      - first: [play Stowaway, play Spy, play Press Gang]
      - expect:
          first: {coins: 4}
          second: {hand: 5, discard: 0}
          cards: {Ingot: {known_to: [second]}}

  - name: The last card turned up ends the game
    given:
      step: shop
      first: {coins: 6}
      second: {deck: [2 Sloop]}
      shared: {supply: [Cat], market: [Galleon]}
    script:
      - first: buy Galleon
      - expect: {winner: first, ending: sold_out}

  - name: With three, an attack hits everyone without a Cat, and only the Spy's player looks
    set: {players: 3}
    given:
      first: {hand: [Stowaway, Spy]}
      second: {hand: [Cat, Doubloon]}
      third: {hand: [Ingot]}
    script:
      - first: [play Stowaway, play Spy]
      - expect:
          second: {discard: 0}
          third: {discard: [Rats]}
          cards: {Ingot: {known_to: [first, third]}, Doubloon: {known_to: [second]}}
