format: 1
scenarios:
  - name: Cost starts at 3, and 2 is added to what is left
    given: {first: {hand: [Torch Goblin], deck: [5 Cinder Pup]}}
    script:
      - first: summon Torch Goblin > 1,1
      - expect: {first: {cost: 1}}
      - until: {turn: 3, step: main}
      - expect: {first: {cost: 3}, second: {cost: 3}}
