# Tests of the rules: a position, some choices, and what must hold. Run them with `tcgkit test .`
format: 1
scenarios:
  - name: A guard must be attacked first, and strikes back
    given:
      first: {field: [Fox]}
      second: {field: [Tortoise, Owl]}
    script:
      - first: attack Fox
      - not_offered: {first: [Owl, second]}
      - first: Tortoise
      - expect:
          first: {discard: [Fox]}
          cards: {Tortoise: {wounds: 2}}

  - name: A Spark can win the game
    given:
      first: {hand: [Spark]}
      second: {health: 2}
    script:
      - first: cast Spark > second
      - expect: {winner: first, ending: defeat}
