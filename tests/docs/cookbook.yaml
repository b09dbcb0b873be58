# Run on the starter game with every recipe of the cookbook applied.
format: 1
given:
  first: {deck: [5 Fox]}
  second: {deck: [5 Fox]}
scenarios:
  - name: A mulligan replaces the cards put back
    covers: Mulligan
    given: {turn: 0, first: {deck: [4 Fox]}, second: {deck: [8 Fox]}}
    set: {pack_size: 0}
    script:
      - until: mulligan
      - first: [Fox, Fox, pass]
      - expect: {first: {hand: 4, deck: 0, fatigue: 0}, second: {hand: 4, deck: 4}}
  - name: Cards over the limit are discarded
    covers: Hand limit
    given: {step: clean_up, first: {hand: [Wolf, Owl, 7 Fox]}}
    script:
      - first: [Wolf, Owl]
      - expect: {first: {hand: [7 Fox], discard: [Wolf, Owl]}}
  - name: A unit blocks once
    covers: Blockers
    given: {first: {field: [Fox, Wolf]}, second: {field: [Tortoise]}}
    script:
      - first: attack Fox
      - second: Tortoise
      - first: attack Wolf
      - expect: {second: {health: 12}, first: {discard: [Fox]}, cards: {Tortoise: {wounds: 2}}}
  - name: Packs are swapped after each pick
    covers: Draft
    set: {pack_size: 2}
    given: {turn: 0, first: {deck: [], pack: [Wolf, Owl]}, second: {deck: [], pack: [Bear, Hawk]}}
    script:
      - first: Wolf
      - second: Bear
      - until: deal
      - expect_now: {first: {deck: [Wolf, Hawk]}, second: {deck: [Bear, Owl]}}
  - name: Two missed draws cost one and then two
    covers: Fatigue
    given: {turn: 3, first: {deck: []}}
    script:
      - until: {turn: 5, step: main}
      - expect_now: {first: {health: 12}}
  - name: A bought card comes round in the deck
    covers: A shared market
    given: {turn: 7, first: {deck: [Fox]}, shared: {market: [Bear, Mammoth], supply: [Hawk]}}
    script:
      - until: shop
      - not_offered: {first: buy Mammoth}
      - first: buy Bear
      - until: {turn: 9, step: main}
      - expect_now: {first: {hand: [Fox, Bear]}, shared: {market: [Mammoth, Hawk]}}
  - name: A refused spell does nothing
    covers: Counterspells
    given: {first: {hand: [Spark]}, second: {hand: [Refusal]}}
    script:
      - first: cast Spark > second
      - second: react Refusal
      - expect: {second: {health: 15, discard: [Refusal]}, first: {discard: [Spark]}}
  - name: A dead token leaves the game
    covers: Tokens
    given: {first: {hand: [Anthill]}, second: {hand: [Spark]}}
    script:
      - first: cast Anthill
      - until: {turn: 2}
      - second: cast Spark > Ant
      - expect: {first: {field: [Ant], discard: [Anthill]}}
  - name: Equipment helps its bearer and falls with it
    covers: Equipment
    given: {first: {hand: [Claws], field: [Wolf]}, second: {hand: [Spark]}}
    script:
      - first: equip Claws > Wolf
      - expect: {cards: {Wolf: {power: 5}}}
      - until: {turn: 2}
      - second: cast Spark > Wolf
      - expect: {first: {discard: [Wolf, Claws]}}
  - name: A die, a search, an aura and a shield
    covers: ["Dice, searching, auras and shields"]
    given: {turn: 5, first: {hand: [Gamble, Whistle, Spark], deck: [Fox, Fox, Bear], field: [Stag, Wolf]}, second: {field: [Beetle]}}
    script:
      - chance: 6
      - first: [cast Gamble, cast Whistle, Bear, cast Spark, Beetle]
      - expect:
          first: {hand: [Fox, Bear]}
          second: {health: 9}
          cards: {Stag: {power: 2}, Wolf: {power: 4}, Beetle: {wounds: 1}}
