format: 1
given:
  first: {hand: [Knife], health: 5}
  shared: {dungeon: [Troll]}
scenarios:
  - name: A weapon takes its power off the blow
    given: {}
    script:
      - first: Knife
      - expect: {winner: first, ending: escaped, first: {health: 2}}
  - name: Dying in the last room is a loss
    given: {}
    script:
      - first: pass
      - expect: {winner: loss, ending: slain}
