format: 1
about: The invented ways to make up for going second.
scenarios:
  - name: Only the second player draws extra cards
    set: {second_extra_cards: 2}
    decks: [rush, wall]
    script:
      - until: {turn: 1, step: stand}
      - expect: {first: {hand: 4, ether: 0}, second: {hand: 6, deck: 34, ether: 0}}
  - name: The borrowed ether lasts through the second player's second turn
    set: {loan_turns: 2}
    decks: [rush, wall]
    script:
      - until: {turn: 1, step: stand}
      - expect: {first: {ether: 0}, second: {hand: 4, deck: 35, ether: 1}}
      - until: {turn: 4, step: end}
      - expect_now: {second: {ether: 1, ohigan: 0}}
      - until: {turn: 5, step: draw}
      - expect_now: {first: {ohigan: 0}, second: {ether: 0, ohigan: 1}}
