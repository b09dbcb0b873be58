format: 1
scenarios:
  - name: saved
    seed: 3
    decks:
      - quick
      - sturdy
    set:
      life: '9'
    script:
      - until: {turn: 1, step: main}
      - first: pass
      - until: {turn: 2, step: main}
      - second: cast Spark
      - second: first
      - until: {turn: 3, step: main}
      - first: pass
      - until: {turn: 4, step: main}
      - second: summon Owl
      - until: {turn: 5, step: main}
      - first: pass
      - until: {turn: 6, step: main}
      - second: summon Wolf
      - second: attack Owl
      - second: first
      - until: {turn: 7, step: main}
      - first: pass
      - until: {turn: 8, step: main}
      - second: attack Wolf
      - second: first
      - second: 'summon Bear #2'
      - second: attack Owl
      - second: first
      - until: {turn: 9, step: main}
      - first: pass
      - until: {turn: 10, step: main}
      - second: pass
      - until: {turn: 11, step: main}
      - first: pass
      - until: {turn: 12, step: main}
      - second: summon Owl
      - second: summon Tortoise
      - second: attack Owl
      - second: first
      - second: attack Bear
      - second: first
      - until: over
      - expect_now:
          turn: 12
          winner: second
          ending: defeat
          first: {health: -3, mana: 6, deck: 11, hand: 9, field: 0, discard: 0}
          second: {health: 9, mana: 2, deck: 8, hand: 6, field: 5, discard: 1}
