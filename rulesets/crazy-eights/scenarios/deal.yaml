format: 1
scenarios:
  - name: Three players get five cards each
    set: {players: 3}
    script:
      - until: play
      - expect_now: {first: {hand: 5}, third: {hand: 5}, shared: {deck: 36, pile: 1}}
  - name: Six play with two decks
    set: {players: 6}
    script:
      - until: play
      - expect_now: {sixth: {hand: 5}, shared: {deck: 73, pile: 1}}
