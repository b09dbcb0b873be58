format: 1
scenarios:
  - name: Each player may take one new hand of the same size
    decks: [rush, wall]
    script:
      - first: "yes"
      - offered: {second: mulligan}
      - second: "no"
      - not_offered: {first: mulligan}
      - until: {turn: 1, step: stand}
      - expect: {first: {hand: 4, deck: 36}, second: {hand: 4, deck: 36}}
