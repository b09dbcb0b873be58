format: 1
given: {step: main, first: {deck: [5 Wolf]}, second: {deck: [5 Wolf]}}
scenarios:
  - name: A standing modifier lasts while its source is in play
    given: {first: {lane: [Lord, Elf, Wolf], hand: [Bolt]}}
    script:
      - expect: {cards: {Elf: {power: 3, guard: 1}, Lord: {power: 2}}}
      - first: cast Bolt > Lord
      - expect: {first: {graveyard: [Bolt, Lord]}, cards: {Elf: {power: 1, guard: 0}}}
  - name: A keyword stands for an ability with its number
    given: {first: {hand: [Bolt]}, second: {lane: [Bramble]}}
    script:
      - first: cast Bolt > Bramble
      - expect: {first: {health: 18}, cards: {Bramble: {wounds: 3}}}
      - until: dawn
      - expect: {cards: {Bramble: {wounds: 0}}}
  - name: Each replacement applies once, and not to itself
    given: {first: {hand: [Bolt]}, second: {lane: [2 Ward]}}
    script:
      - first: cast Bolt > second
      - expect: {second: {health: 19}}
  - name: The active player's triggers go on the stack first, so resolve last
    given: {first: {lane: [Herald], hand: [Elf]}, second: {lane: [Crier]}}
    script:
      - first: summon Elf > 2,2
      - expect: {first: {result: 31}, second: {result: 2}, cards: {Elf: {at: [2, 2]}}}
  - name: Without stacking they resolve as they are entered
    set: {stacking: false}
    given: {first: {lane: [Herald], hand: [Elf]}, second: {lane: [Crier]}}
    script:
      - first: summon Elf > 2,2
      - expect: {first: {result: 13}}
  - name: A cost must be payable, and an ability is used once a turn
    given: {first: {lane: [Miser], gold: 5}}
    script:
      - first: use Miser
      - expect: {first: {gold: 3, hand: 1}}
      - not_offered: {first: use Miser}
      - until: main
      - first: use Miser
      - until: main
      - expect: {first: {gold: 2, health: 19}}
  - name: Voiding spares a tagged drawback
    given: {turn: 3, step: dawn, first: {lane: [{card: Miser, silenced: true}], gold: 5}}
    script:
      - until: main
      - expect: {first: {health: 19, gold: 6}}
      - not_offered: {first: use Miser}
  - name: A value falls when its maximum does
    given: {first: {lane: [Giant], hand: [Recall], health: 25}}
    script:
      - expect: {first: {health: 25}}
      - first: cast Recall > Giant
      - expect: {first: {health: 20}}
  - name: A delayed boost covers the next two turns
    given: {first: {lane: [Elf], hand: [Omen]}}
    script:
      - first: cast Omen > Elf
      - expect: {cards: {Elf: {power: 1}}}
      - until: {turn: 2}
      - expect: {cards: {Elf: {power: 5}}}
      - until: {turn: 3}
      - expect: {cards: {Elf: {power: 5}}}
      - until: {turn: 4}
      - expect: {cards: {Elf: {power: 1}}}
  - name: A target that has moved is no longer hit, and a card that was seen stays known
    given: {first: {hand: [Bolt]}, second: {lane: [Bramble], hand: [Recall, Snare]}}
    script:
      - first: cast Bolt > Bramble
      - second: cast Recall > Bramble
      - expect: {first: {health: 20}, cards: {Bramble: {zone: hand, wounds: 0, known_to: [first, second]}}}
      - until: main
      - second: lay Snare
      - expect: {cards: {Bramble: {known_to: second}, Snare: {known_to: second, face_down: true}}}
  - name: Responses nest, and a cancelled spell still goes to the graveyard
    given:
      first: {hand: [Bolt], traps: [{card: Snare, face_down: true}]}
      second: {traps: [{card: Snare, face_down: true}]}
    script:
      - first: cast Bolt > second
      - second: trap Snare
      - first: trap Snare
      - expect_now: {stack: 3}
      - expect: {second: {health: 17, graveyard: [Snare]}, first: {graveyard: [Bolt, Snare]}}
  - name: Kept state survives a change of zone
    given: {first: {lane: [Elf], hand: [Study]}}
    script:
      - first: cast Study
      - expect: {cards: {Elf: {zone: graveyard, level: 2, wounds: 0}}}
  - name: Counts, sums, keys, definitions and patterns
    given:
      first:
        hand: [Census]
        lane: [{card: Giant, at: [1, 1]}, {card: Wolf, tired: true, at: [2, 1]}, {card: Elf, at: [2, 2]}]
    script:
      - first: cast Census
      - expect: {first: {result: 2832}}
  - name: Division rounds down, as in Python
    given: {first: {hand: [Divide], gold: 2}}
    script:
      - first: cast Divide
      - expect: {first: {result: -39}}
  - name: A search shows the cards, and the shuffle hides them again
    given: {first: {hand: [Search], deck: [Bolt, Elf, Giant]}}
    script:
      - first: cast Search
      - offered: {first: pass}
      - first: Elf
      - expect: {cards: {Elf: {zone: hand, known_to: first}, Giant: {known_to: []}}}
