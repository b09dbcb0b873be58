format: 1
about: Each ability of the shrine cards, against stand-ins that have none.
with:
  cards:
    Plain: &plain {type: character, rarity: common, cost: 1, karate: 1, durability: 9, work: 1}
    Raider: {<<: *plain, cost: 10}
    Brute: {<<: *plain, cost: 10, karate: 9, work: 3}
    Cost 1: {<<: *plain, cost: 1}
    Cost 2: {<<: *plain, cost: 2}
    Cost 3: {<<: *plain, cost: 3}
    Cost 5: {<<: *plain, cost: 5}
    Cost 6: {<<: *plain, cost: 6}
    Cost 9: {<<: *plain, cost: 9}
given:
  turn: 3
  step: characters
  first: {deck: [10 Plain]}
  second: {deck: [10 Plain]}
scenarios:
  - name: "Shrine Sweeper. Jitsu 1, once a turn: this character gets +2 karate this turn"
    covers: [Shrine Sweeper]
    given: {first: {field: [Shrine Sweeper], damage: [{card: Plain, as: spent1}, 1 Plain]}}
    script:
      - first: use Shrine Sweeper
      - first: jitsu spent1
      - expect: {cards: {spent1: {flipped: true}, Shrine Sweeper: {karate: 4}}}
      - not_offered: {first: use Shrine Sweeper}
  - name: "Paper Charm Seller. Ukemi: heal 1"
    covers: [Paper Charm Seller]
    given:
      turn: 4
      step: attacks
      first: {deck: [Paper Charm Seller, 10 Plain], damage: [Cost 1, Cost 9]}
      second: {field: [Raider]}
    script:
      - second: attack Raider > first
      - first: heal Cost 1
      - expect: {first: {damage: [Cost 9], ohigan: [Paper Charm Seller, Cost 1]}, cards: {Paper Charm Seller: {zone: ohigan}}}
  - name: "Tea Medic. When this appears, heal 1"
    covers: [Tea Medic]
    given: {first: {hand: [Tea Medic], ether: [3 Plain], damage: [Cost 1, Raider]}, second: {field: []}}
    script:
      - first: enter Tea Medic
      - first: heal Cost 1
      - expect: {first: {damage: [Raider], ohigan: [Cost 1]}}
  - name: "Bell Ringer. Bow this, Jitsu 1: draw 1"
    covers: [Bell Ringer]
    given: {first: {field: [Bell Ringer], damage: [{card: Plain, as: spent1}]}}
    script:
      - first: use Bell Ringer
      - first: jitsu spent1
      - expect: {first: {hand: 1, deck: 9}, cards: {Bell Ringer: {bowed: true}, spent1: {flipped: true}}}
  - name: "Ember Acolyte. Jitsu 2, once a turn: deal 2 damage to an enemy character"
    covers: [Ember Acolyte]
    given:
      first: {field: [Ember Acolyte], damage: [{card: Plain, as: spent1}, {card: Plain, as: spent2}, 2 Plain]}
      second: {field: [Cost 1, Cost 2]}
    script:
      - first: use Ember Acolyte
      - first: target Cost 1 > jitsu spent1 > jitsu spent2
      - expect: {cards: {spent1: {flipped: true}, spent2: {flipped: true}, Cost 1: {wounds: 2}, Cost 2: {wounds: 0}}}
      - not_offered: {first: use Ember Acolyte}
  - name: "Scarred Pilgrim. While you have 5 or more damage, this gets +1 work"
    covers: [Scarred Pilgrim]
    given:
      turn: 4
      step: attacks
      first: {field: [Scarred Pilgrim], damage: [4 Plain]}
      second: {field: [Raider]}
    script:
      - expect: {cards: {Scarred Pilgrim: {work: 1}}}
      - second: attack Raider > first
      - expect: {cards: {Scarred Pilgrim: {work: 2}}}
  - name: "Scarred Pilgrim. Ukemi: draw 1"
    covers: [Scarred Pilgrim]
    given: {turn: 4, step: attacks, first: {deck: [Scarred Pilgrim, 10 Plain]}, second: {field: [Raider]}}
    script:
      - second: attack Raider > first
      - expect: {first: {damage: 0, hand: 1, deck: 9}, cards: {Scarred Pilgrim: {zone: ohigan}}}
  - name: "Stone Fox Guardian. Interrupt"
    covers: [Stone Fox Guardian]
    given:
      turn: 4
      step: attacks
      first: {field: [Stone Fox Guardian, Cost 1]}
      second: {field: [Raider, Cost 2]}
    script:
      - second: attack Cost 2 > Cost 1
      - expect: {cards: {Cost 1: {wounds: 1}}}
      - second: attack Raider > first
      - first: interrupt Stone Fox Guardian
      - expect: {first: {damage: 0}, cards: {Stone Fox Guardian: {wounds: 1, interrupt_kaizen: 0}}}
  - name: "Stone Fox Guardian. Jitsu 1: this character gets +1 durability this turn"
    covers: [Stone Fox Guardian]
    given: {first: {field: [Stone Fox Guardian], damage: [{card: Plain, as: spent1}]}}
    script:
      - first: use Stone Fox Guardian
      - first: jitsu spent1
      - expect: {cards: {spent1: {flipped: true}, Stone Fox Guardian: {durability: 5}}}
  - name: "Lantern Ferryman. When this appears, ambush a character of cost 2 or less from your Ohigan"
    covers: [Lantern Ferryman]
    given: {first: {hand: [Lantern Ferryman], ether: [4 Plain], ohigan: [Cost 2, Cost 3]}}
    script:
      - first: enter Lantern Ferryman
      - expect: {cards: {Cost 2: {zone: field}}}
  - name: "Incense Ghost. When this is killed, heal 1"
    covers: [Incense Ghost]
    given:
      turn: 4
      step: attacks
      first: {field: [Incense Ghost], damage: [Cost 1, Raider]}
      second: {field: [Brute]}
    script:
      - second: attack Brute > Incense Ghost
      - first: heal Cost 1
      - expect: {first: {damage: [Raider], ohigan: [Incense Ghost, Cost 1]}, cards: {Incense Ghost: {zone: ohigan}}}
  - name: "Well Oracle. At the start of your turn, draw 1"
    covers: [Well Oracle]
    given: {step: stand, first: {field: [Well Oracle]}}
    script:
      - until: draw
      - expect: {first: {hand: 1, deck: 9}}
  - name: "Well Oracle. Ukemi: put this card into your hand"
    covers: [Well Oracle]
    given: {turn: 4, step: attacks, first: {deck: [Well Oracle, 10 Plain]}, second: {field: [Raider]}}
    script:
      - second: attack Raider > first
      - expect: {first: {damage: 0}, cards: {Well Oracle: {zone: hand}}}
  - name: "Moss Abbot. At the end of your turn, heal 1"
    covers: [Moss Abbot]
    given: {step: end, first: {field: [Moss Abbot], damage: [Cost 1, Raider]}, second: {field: []}}
    script:
      - first: heal Cost 1
      - expect: {first: {damage: [Raider], ohigan: [Cost 1]}}
  - name: "Thunder Drummer. Jitsu 2, once a turn: deal 1 damage to the opponent"
    covers: [Thunder Drummer]
    given:
      first: {field: [Thunder Drummer], damage: [{card: Plain, as: spent1}, {card: Plain, as: spent2}, 2 Plain]}
    script:
      - first: use Thunder Drummer
      - first: jitsu spent1 > jitsu spent2
      - expect: {second: {damage: 1}, cards: {spent1: {flipped: true}, spent2: {flipped: true}}}
      - not_offered: {first: use Thunder Drummer}
  - name: "Ash Phoenix. When this appears, heal 2"
    covers: [Ash Phoenix]
    given: {first: {hand: [Ash Phoenix], ether: [7 Plain], damage: [Cost 1, Cost 2, Raider]}, second: {field: []}}
    script:
      - first: enter Ash Phoenix
      - first: heal Cost 1 > heal Cost 2
      - expect: {first: {damage: [Raider], ohigan: [Cost 1, Cost 2]}}
  - name: "Ash Phoenix. Jitsu 3, once a turn: stand this character"
    covers: [Ash Phoenix]
    given:
      first: {field: [{card: Ash Phoenix, bowed: true}], damage: [{card: Plain, as: spent1}, {card: Plain, as: spent2}, {card: Plain, as: spent3}, 3 Plain]}
    script:
      - first: use Ash Phoenix
      - first: jitsu spent1 > jitsu spent2 > jitsu spent3
      - expect: {cards: {spent1: {flipped: true}, spent2: {flipped: true}, spent3: {flipped: true}, Ash Phoenix: {bowed: false}}}
      - not_offered: {first: use Ash Phoenix}
  - name: "Hot Spring. Heal 1"
    covers: [Hot Spring]
    given:
      first: {hand: [Hot Spring], ether: [1 Plain, {card: Plain, as: paid}, {card: Plain, as: spare}], damage: [Cost 1, Raider]}
      second: {field: []}
    script:
      - first: cast Hot Spring
      - first: heal Cost 1
      - expect: {first: {damage: [Raider], ohigan: [Hot Spring, Cost 1]}, cards: {paid: {bowed: true}, spare: {bowed: false}, Hot Spring: {zone: ohigan}}}
  - name: "Hot Spring. Ukemi: heal 1"
    covers: [Hot Spring]
    given:
      turn: 4
      step: attacks
      first: {deck: [Hot Spring, 10 Plain], damage: [Cost 1, Cost 9]}
      second: {field: [Raider]}
    script:
      - second: attack Raider > first
      - first: heal Cost 1
      - expect: {first: {damage: [Cost 9], ohigan: [Hot Spring, Cost 1]}, cards: {Hot Spring: {zone: ohigan}}}
  - name: "Grudge Flame. Jitsu 2 as well as the cost: deal 5 damage to an enemy character"
    covers: [Grudge Flame]
    given:
      first: {hand: [Grudge Flame], ether: [{card: Plain, as: paid}, {card: Plain, as: spare}], damage: [{card: Plain, as: spent1}, {card: Plain, as: spent2}]}
      second: {field: [Cost 1, Cost 2]}
    script:
      - first: cast Grudge Flame
      - first: target Cost 1 > jitsu spent1 > jitsu spent2
      - expect: {cards: {paid: {bowed: true}, spare: {bowed: false}, Grudge Flame: {zone: ohigan}, spent1: {flipped: true}, spent2: {flipped: true}, Cost 1: {wounds: 5}, Cost 2: {wounds: 0}}}
  - name: "Call Across the River. Ambush a character of cost 5 or less from your Ohigan"
    covers: [Call Across the River]
    given:
      first: {hand: [Call Across the River], ether: [3 Plain, {card: Plain, as: paid}, {card: Plain, as: spare}], ohigan: [Cost 5, Cost 6]}
    script:
      - first: cast Call Across the River
      - expect: {cards: {paid: {bowed: true}, spare: {bowed: false}, Call Across the River: {zone: ohigan}, Cost 5: {zone: field}}}
  - name: "Call Across the River. Ukemi: return a character of cost 5 or less from your Ohigan to hand"
    covers: [Call Across the River]
    given:
      turn: 4
      step: attacks
      first: {deck: [Call Across the River, 10 Plain], ohigan: [Cost 5, Cost 6]}
      second: {field: [Raider]}
    script:
      - second: attack Raider > first
      - expect: {first: {damage: 0}, cards: {Call Across the River: {zone: ohigan}, Cost 5: {zone: hand}}}
  - name: "Hundred Day Fast. Heal 3"
    covers: [Hundred Day Fast]
    given:
      first: {hand: [Hundred Day Fast], ether: [3 Plain, {card: Plain, as: paid}, {card: Plain, as: spare}], damage: [Cost 1, Cost 2, Cost 3, Raider]}
      second: {field: []}
    script:
      - first: cast Hundred Day Fast
      - first: heal Cost 1 > heal Cost 2 > heal Cost 3
      - expect: {first: {damage: [Raider], ohigan: [Hundred Day Fast, Cost 1, Cost 2, Cost 3]}, cards: {paid: {bowed: true}, spare: {bowed: false}, Hundred Day Fast: {zone: ohigan}}}
  - name: "Read the Smoke. Draw 3, then put 2 cards from your hand on your deck"
    covers: [Read the Smoke]
    given:
      first: {hand: [Read the Smoke], ether: [{card: Plain, as: paid}, {card: Plain, as: spare}], deck: [Cost 1, Cost 2, Cost 3, 7 Plain]}
    script:
      - first: cast Read the Smoke
      - first: return Cost 3 > return Cost 1
      - expect: {first: {hand: [Cost 2], deck: 9}, cards: {paid: {bowed: true}, spare: {bowed: false}, Read the Smoke: {zone: ohigan}}}
