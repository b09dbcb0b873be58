format: 1
scenarios:
  - name: The higher bid scores the prize, a tie discards it, and most points wins
    set: {cards: 3}
    given:
      shared: {prizes: [Three, Two, Ace]}
      first: {hand: [Ace, Two, Three]}
      second: {hand: [Ace, Two, Three]}
    script:
      - first: Three
      - expect_now: {first: {hand: 3, bids: 0}}   # still secret
      - second: Ace
      - until: prize
      - expect: {first: {points: 3}, second: {points: 0}}
      - {second: Two, first: Two}
      - until: over
      - expect: {first: {points: 3}, second: {points: 1}, winner: first}
