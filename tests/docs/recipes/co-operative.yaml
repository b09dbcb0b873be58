format: 1
given:
  first: {hand: [Cup]}
  second: {hand: [Pump]}
  shared: {water: 4}
scenarios:
  - name: One wave too many sinks everyone
    given: {}
    script:
      - chance: 3
      - until: over
      - expect: {winner: loss, ending: sunk}
  - name: When the last card is used, all win
    given: {}
    script:
      - chance: 2
      - until: over
      - expect: {winner: [first, second, third], shared: {water: 1}}
