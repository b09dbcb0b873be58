format: 1
about: Each ability of the other cards, against stand-ins that have none.
with:
  cards:
    Plain: &plain {type: character, rarity: common, cost: 1, karate: 1, durability: 9, work: 1}
    Raider: {<<: *plain, cost: 10}
    Brute: {<<: *plain, cost: 10, karate: 9, work: 3}
    Cost 1: {<<: *plain, cost: 1}
    Cost 2: {<<: *plain, cost: 2}
given:
  turn: 3
  step: characters
  first: {deck: [10 Plain]}
  second: {deck: [10 Plain]}
scenarios:
  - name: "Rain Coat Detective. When this appears, draw 1"
    covers: [Rain Coat Detective]
    given: {first: {hand: [Rain Coat Detective], ether: [3 Plain]}}
    script:
      - first: enter Rain Coat Detective
      - expect: {first: {hand: 1, deck: 9}}
  - name: "Masterless Student. Ukemi: put this card into your hand"
    covers: [Masterless Student]
    given: {turn: 4, step: attacks, first: {deck: [Masterless Student, 10 Plain]}, second: {field: [Raider]}}
    script:
      - second: attack Raider > first
      - expect: {first: {damage: 0}, cards: {Masterless Student: {zone: hand}}}
  - name: "Sumo Bouncer. Interrupt"
    covers: [Sumo Bouncer]
    given: {turn: 4, step: attacks, first: {field: [Sumo Bouncer, Cost 1]}, second: {field: [Raider, Cost 2]}}
    script:
      - second: attack Cost 2 > Cost 1
      - expect: {cards: {Cost 1: {wounds: 1}}}
      - second: attack Raider > first
      - first: interrupt Sumo Bouncer
      - expect: {first: {damage: 0}, cards: {Sumo Bouncer: {wounds: 1, interrupt_kaizen: 0}}}
  - name: "Grey Wanderer. While you have 7 or more damage, this gets +2 work"
    covers: [Grey Wanderer]
    given: {turn: 4, step: attacks, first: {field: [Grey Wanderer], damage: [6 Plain]}, second: {field: [Raider]}}
    script:
      - expect: {cards: {Grey Wanderer: {work: 2}}}
      - second: attack Raider > first
      - expect: {cards: {Grey Wanderer: {work: 4}}}
  - name: "Grey Wanderer. Ukemi: bow an upright enemy character"
    covers: [Grey Wanderer]
    given: {turn: 4, step: attacks, first: {deck: [Grey Wanderer, 10 Plain]}, second: {field: [Raider, Cost 1]}}
    script:
      - second: attack Raider > first
      - expect: {first: {damage: 0}, cards: {Grey Wanderer: {zone: ohigan}, Cost 1: {bowed: true}}}
  - name: "Night Market Tip. Draw 2"
    covers: [Night Market Tip]
    given: {first: {hand: [Night Market Tip], ether: [1 Plain, {card: Plain, as: paid}, {card: Plain, as: spare}]}}
    script:
      - first: cast Night Market Tip
      - expect: {first: {hand: 2, deck: 8}, cards: {paid: {bowed: true}, spare: {bowed: false}, Night Market Tip: {zone: ohigan}}}
  - name: "Night Market Tip. Ukemi: draw 1"
    covers: [Night Market Tip]
    given: {turn: 4, step: attacks, first: {deck: [Night Market Tip, 10 Plain]}, second: {field: [Raider]}}
    script:
      - second: attack Raider > first
      - expect: {first: {damage: 0, hand: 1, deck: 9}, cards: {Night Market Tip: {zone: ohigan}}}
  - name: "Pirate Broadcast. Each player draws 2"
    covers: [Pirate Broadcast]
    given: {first: {hand: [Pirate Broadcast], ether: [{card: Plain, as: paid}, {card: Plain, as: spare}]}}
    script:
      - first: cast Pirate Broadcast
      - expect: {first: {hand: 2}, second: {hand: 2}, cards: {paid: {bowed: true}, spare: {bowed: false}, Pirate Broadcast: {zone: ohigan}}}
  - name: "Smoke Pellet. An enemy character gets -2 work this turn"
    covers: [Smoke Pellet]
    given:
      first: {hand: [Smoke Pellet], ether: [{card: Plain, as: paid}, {card: Plain, as: spare}]}
      second: {field: [Brute]}
    script:
      - first: cast Smoke Pellet
      - first: target Brute
      - expect: {cards: {paid: {bowed: true}, spare: {bowed: false}, Smoke Pellet: {zone: ohigan}, Brute: {work: 1}}}
  - name: "Smoke Pellet. Ukemi: an enemy character gets -2 work this turn"
    covers: [Smoke Pellet]
    given: {turn: 4, step: attacks, first: {deck: [Smoke Pellet, 10 Plain]}, second: {field: [Raider, Brute]}}
    script:
      - second: attack Raider > first
      - first: target Brute
      - expect: {first: {damage: 0}, cards: {Smoke Pellet: {zone: ohigan}, Brute: {work: 1}}}
