format: 1
about: Each ability of the machine cards, against stand-ins that have none.
with:
  cards:
    Plain: &plain {type: character, rarity: common, cost: 1, karate: 1, durability: 9, work: 1}
    Raider: {<<: *plain, cost: 10}
    Brute: {<<: *plain, cost: 10, karate: 9, work: 3}
    Cost 1: {<<: *plain, cost: 1}
    Cost 2: {<<: *plain, cost: 2}
    Cost 3: {<<: *plain, cost: 3}
    Cost 4: {<<: *plain, cost: 4}
    Cost 5: {<<: *plain, cost: 5}
    Plain Machine: {<<: *plain, attributes: [machine]}
given:
  turn: 3
  step: characters
  first: {deck: [10 Plain]}
  second: {deck: [10 Plain]}
scenarios:
  - name: "Turnstile Drone. Interrupt"
    covers: [Turnstile Drone]
    given: {turn: 4, step: attacks, first: {field: [Turnstile Drone, Cost 1]}, second: {field: [Raider, Cost 2]}}
    script:
      - second: attack Cost 2 > Cost 1
      - expect: {cards: {Cost 1: {wounds: 1}}}
      - second: attack Raider > first
      - first: interrupt Turnstile Drone
      - expect: {first: {damage: 0}, cards: {Turnstile Drone: {wounds: 1, interrupt_kaizen: 0}}}
  - name: "Turnstile Drone. Ukemi: ambush this character"
    covers: [Turnstile Drone]
    given: {turn: 4, step: attacks, first: {deck: [Turnstile Drone, 10 Plain]}, second: {field: [Raider]}}
    script:
      - second: attack Raider > first
      - expect: {first: {damage: 0}, cards: {Turnstile Drone: {zone: field, bowed: false}}}
  - name: "Lobby Sentinel. Interrupt"
    covers: [Lobby Sentinel]
    given: {turn: 4, step: attacks, first: {field: [Lobby Sentinel, Cost 1]}, second: {field: [Raider, Cost 2]}}
    script:
      - second: attack Cost 2 > Cost 1
      - expect: {cards: {Cost 1: {wounds: 1}}}
      - second: attack Raider > first
      - first: interrupt Lobby Sentinel
      - expect: {first: {damage: 0}, cards: {Lobby Sentinel: {wounds: 1, interrupt_kaizen: 0}}}
  - name: "Vending Golem. Interrupt"
    covers: [Vending Golem]
    given: {turn: 4, step: attacks, first: {field: [Vending Golem, Cost 1]}, second: {field: [Raider, Cost 2]}}
    script:
      - second: attack Cost 2 > Cost 1
      - expect: {cards: {Cost 1: {wounds: 1}}}
      - second: attack Raider > first
      - first: interrupt Vending Golem
      - expect: {first: {damage: 0}, cards: {Vending Golem: {wounds: 1, interrupt_kaizen: 0}}}
  - name: "Vending Golem. Ukemi: an enemy character gets -2 work this turn"
    covers: [Vending Golem]
    given: {turn: 4, step: attacks, first: {deck: [Vending Golem, 10 Plain]}, second: {field: [Raider, Brute]}}
    script:
      - second: attack Raider > first
      - first: target Brute
      - expect: {first: {damage: 0}, cards: {Vending Golem: {zone: ohigan}, Brute: {work: 1}}}
  - name: "Patrol Lantern. Pay 1, bow this: bow an upright enemy character"
    covers: [Patrol Lantern]
    given:
      first: {field: [Patrol Lantern], ether: [{card: Plain, as: paid}, {card: Plain, as: spare}]}
      second: {field: [Cost 1]}
    script:
      - first: use Patrol Lantern
      - expect: {cards: {paid: {bowed: true}, spare: {bowed: false}, Patrol Lantern: {bowed: true}, Cost 1: {bowed: true}}}
  - name: "Shutter Frame. Interrupt Kaizen"
    covers: [Shutter Frame]
    given: {turn: 4, step: attacks, first: {field: [Shutter Frame, Cost 1]}, second: {field: [Raider, Cost 2]}}
    script:
      - second: attack Cost 2 > Cost 1
      - first: interrupt Shutter Frame
      - expect: {cards: {Shutter Frame: {wounds: 1}, Cost 1: {wounds: 0}}}
      - second: attack Raider > first
      - expect: {first: {damage: 1}}
  - name: "Scrap Welder. When this appears, return a character of cost 2 or less from your Ohigan to hand"
    covers: [Scrap Welder]
    given: {first: {hand: [Scrap Welder], ether: [3 Plain], ohigan: [Cost 2, Cost 3]}}
    script:
      - first: enter Scrap Welder
      - expect: {cards: {Cost 2: {zone: hand}}}
  - name: "Barbed Barricade. Interrupt"
    covers: [Barbed Barricade]
    given: {turn: 4, step: attacks, first: {field: [Barbed Barricade, Cost 1]}, second: {field: [Raider, Cost 2]}}
    script:
      - second: attack Cost 2 > Cost 1
      - expect: {cards: {Cost 1: {wounds: 1}}}
      - second: attack Raider > first
      - first: interrupt Barbed Barricade
      - first: target Raider
      - expect: {first: {damage: 0}, cards: {Barbed Barricade: {wounds: 1, interrupt_kaizen: 0}}}
  - name: "Barbed Barricade. When this redirects an attack, deal 2 damage to an enemy character"
    covers: [Barbed Barricade]
    given: {turn: 4, step: attacks, first: {field: [Barbed Barricade]}, second: {field: [Raider, Cost 1, Cost 2]}}
    script:
      - second: attack Raider > first
      - first: interrupt Barbed Barricade
      - first: target Cost 1
      - expect: {cards: {Cost 1: {wounds: 2}, Cost 2: {wounds: 0}}}
  - name: "Audit Engine. Interrupt"
    covers: [Audit Engine]
    given: {turn: 4, step: attacks, first: {field: [Audit Engine, Cost 1]}, second: {field: [Raider, Cost 2]}}
    script:
      - second: attack Cost 2 > Cost 1
      - expect: {cards: {Cost 1: {wounds: 1}}}
      - second: attack Raider > first
      - first: interrupt Audit Engine
      - expect: {first: {damage: 0}, cards: {Audit Engine: {wounds: 1, interrupt_kaizen: 0}}}
  - name: "Audit Engine. When this redirects an attack, draw 1"
    covers: [Audit Engine]
    given: {turn: 4, step: attacks, first: {field: [Audit Engine]}, second: {field: [Raider]}}
    script:
      - second: attack Raider > first
      - first: interrupt Audit Engine
      - expect: {first: {hand: 1, deck: 9}}
  - name: "Night Shift Unit. Interrupt"
    covers: [Night Shift Unit]
    given: {turn: 4, step: attacks, first: {field: [Night Shift Unit, Cost 1]}, second: {field: [Raider, Cost 2]}}
    script:
      - second: attack Cost 2 > Cost 1
      - expect: {cards: {Cost 1: {wounds: 1}}}
      - second: attack Raider > first
      - first: interrupt Night Shift Unit
      - expect: {first: {damage: 0}, cards: {Night Shift Unit: {wounds: 1, interrupt_kaizen: 0}}}
  - name: "Night Shift Unit. At the end of your ikusa, stand this character"
    covers: [Night Shift Unit]
    given: {step: ikusa_end, first: {field: [{card: Night Shift Unit, bowed: true}]}}
    script:
      - until: end
      - expect: {cards: {Night Shift Unit: {bowed: false}}}
  - name: "Piston Monk. Interrupt"
    covers: [Piston Monk]
    given: {turn: 4, step: attacks, first: {field: [Piston Monk, Cost 1]}, second: {field: [Raider, Cost 2]}}
    script:
      - second: attack Cost 2 > Cost 1
      - expect: {cards: {Cost 1: {wounds: 1}}}
      - second: attack Raider > first
      - first: interrupt Piston Monk
      - expect: {first: {damage: 0}, cards: {Piston Monk: {wounds: 1, interrupt_kaizen: 0}}}
  - name: "Piston Monk. Ukemi: bow an upright enemy character"
    covers: [Piston Monk]
    given: {turn: 4, step: attacks, first: {deck: [Piston Monk, 10 Plain]}, second: {field: [Raider, Cost 1]}}
    script:
      - second: attack Raider > first
      - expect: {first: {damage: 0}, cards: {Piston Monk: {zone: ohigan}, Cost 1: {bowed: true}}}
  - name: "Foundry Mother. Your other machine characters get +1 durability"
    covers: [Foundry Mother]
    given:
      first: {field: [Foundry Mother, {card: Plain Machine, as: ally}, Cost 1]}
      second: {field: [{card: Plain Machine, as: enemy}]}
    script:
      - expect: {cards: {ally: {durability: 10}, enemy: {durability: 9}, Cost 1: {durability: 9}, Foundry Mother: {durability: 4}}}
  - name: "Foundry Mother. Ukemi: draw 1"
    covers: [Foundry Mother]
    given: {turn: 4, step: attacks, first: {deck: [Foundry Mother, 10 Plain]}, second: {field: [Raider]}}
    script:
      - second: attack Raider > first
      - expect: {first: {damage: 0, hand: 1, deck: 9}, cards: {Foundry Mother: {zone: ohigan}}}
  - name: "Bulkhead. Interrupt Kaizen"
    covers: [Bulkhead]
    given: {turn: 4, step: attacks, first: {field: [Bulkhead, Cost 1]}, second: {field: [Raider, Cost 2]}}
    script:
      - second: attack Cost 2 > Cost 1
      - first: interrupt Bulkhead
      - expect: {cards: {Bulkhead: {wounds: 1}, Cost 1: {wounds: 0}}}
      - second: attack Raider > first
      - expect: {first: {damage: 1}}
  - name: "Bulkhead. Pay 1: this character gets +1 durability this turn"
    covers: [Bulkhead]
    given: {first: {field: [Bulkhead], ether: [{card: Plain, as: paid}, {card: Plain, as: spare}]}}
    script:
      - first: use Bulkhead
      - expect: {cards: {paid: {bowed: true}, spare: {bowed: false}, Bulkhead: {durability: 6}}}
  - name: "Tower Crane Titan. Interrupt Kaizen"
    covers: [Tower Crane Titan]
    given: {turn: 4, step: attacks, first: {field: [Tower Crane Titan, Cost 1]}, second: {field: [Raider, Cost 2]}}
    script:
      - second: attack Cost 2 > Cost 1
      - first: interrupt Tower Crane Titan
      - expect: {cards: {Tower Crane Titan: {wounds: 1}, Cost 1: {wounds: 0}}}
      - second: attack Raider > first
      - expect: {first: {damage: 1}}
  - name: "Tower Crane Titan. When this appears, return an enemy character of cost 4 or less to hand"
    covers: [Tower Crane Titan]
    given: {first: {hand: [Tower Crane Titan], ether: [7 Plain]}, second: {field: [Cost 4, Cost 5]}}
    script:
      - first: enter Tower Crane Titan
      - expect: {second: {hand: [Cost 4]}}
  - name: "Grid Tapper. When this appears, put the top card of your deck into ether"
    covers: [Grid Tapper]
    given: {first: {hand: [Grid Tapper], ether: [2 Plain]}}
    script:
      - first: enter Grid Tapper
      - expect: {first: {ether: 3, deck: 9}}
  - name: "Riot Plating. One of your characters gets +2 durability this turn"
    covers: [Riot Plating]
    given:
      first: {hand: [Riot Plating], ether: [{card: Plain, as: paid}, {card: Plain, as: spare}], field: [Cost 1, Cost 2]}
    script:
      - first: cast Riot Plating
      - first: target Cost 1
      - expect: {cards: {paid: {bowed: true}, spare: {bowed: false}, Riot Plating: {zone: ohigan}, Cost 1: {durability: 11}, Cost 2: {durability: 9}}}
      - until: stand
      - expect: {cards: {Cost 1: {durability: 9}}}
  - name: "Riot Plating. Ukemi: one of your characters gets +2 durability this turn"
    covers: [Riot Plating]
    given:
      turn: 4
      step: attacks
      first: {deck: [Riot Plating, 10 Plain], field: [Cost 1, Cost 2]}
      second: {field: [Raider]}
    script:
      - second: attack Raider > first
      - first: target Cost 1
      - expect: {first: {damage: 0}, cards: {Riot Plating: {zone: ohigan}, Cost 1: {durability: 11}, Cost 2: {durability: 9}}}
      - until: stand
      - expect: {cards: {Cost 1: {durability: 9}}}
  - name: "Curfew Siren. Bow an upright enemy character"
    covers: [Curfew Siren]
    given:
      first: {hand: [Curfew Siren], ether: [{card: Plain, as: paid}, {card: Plain, as: spare}]}
      second: {field: [Cost 1]}
    script:
      - first: cast Curfew Siren
      - expect: {cards: {paid: {bowed: true}, spare: {bowed: false}, Curfew Siren: {zone: ohigan}, Cost 1: {bowed: true}}}
  - name: "Curfew Siren. Ukemi: bow an upright enemy character"
    covers: [Curfew Siren]
    given: {turn: 4, step: attacks, first: {deck: [Curfew Siren, 10 Plain]}, second: {field: [Raider, Cost 1]}}
    script:
      - second: attack Raider > first
      - expect: {first: {damage: 0}, cards: {Curfew Siren: {zone: ohigan}, Cost 1: {bowed: true}}}
  - name: "Bodyguard Contract. One of your characters gets Interrupt Kaizen this turn"
    covers: [Bodyguard Contract]
    given:
      first: {hand: [Bodyguard Contract], ether: [{card: Plain, as: paid}, {card: Plain, as: spare}], field: [Cost 1, Cost 2]}
    script:
      - first: cast Bodyguard Contract
      - first: target Cost 1
      - expect: {cards: {paid: {bowed: true}, spare: {bowed: false}, Bodyguard Contract: {zone: ohigan}, Cost 1: {interrupt_kaizen: 1}, Cost 2: {interrupt_kaizen: 0}}}
      - until: stand
      - expect: {cards: {Cost 1: {interrupt_kaizen: 0}}}
  - name: "Product Recall. Return an enemy character of cost 4 or less to hand"
    covers: [Product Recall]
    given:
      first: {hand: [Product Recall], ether: [1 Plain, {card: Plain, as: paid}, {card: Plain, as: spare}]}
      second: {field: [Cost 4, Cost 5]}
    script:
      - first: cast Product Recall
      - expect: {second: {hand: [Cost 4]}, cards: {paid: {bowed: true}, spare: {bowed: false}, Product Recall: {zone: ohigan}}}
  - name: "Product Recall. Ukemi: return an enemy character of cost 4 or less to hand"
    covers: [Product Recall]
    given:
      turn: 4
      step: attacks
      first: {deck: [Product Recall, 10 Plain]}
      second: {field: [Raider, Cost 4, Cost 5]}
    script:
      - second: attack Raider > first
      - expect: {first: {damage: 0}, second: {hand: [Cost 4]}, cards: {Product Recall: {zone: ohigan}}}
  - name: "Salvage Rights. Put 3 cards from your Ohigan under your deck, then draw 1"
    covers: [Salvage Rights]
    given:
      first: {hand: [Salvage Rights], ether: [{card: Plain, as: paid}, {card: Plain, as: spare}], ohigan: [Cost 1, Cost 2, Cost 3, Cost 4]}
    script:
      - first: cast Salvage Rights
      - first: return Cost 1 > return Cost 2 > return Cost 3
      - expect: {first: {deck: 12, hand: [Plain], ohigan: [Cost 4, Salvage Rights]}, cards: {paid: {bowed: true}, spare: {bowed: false}, Salvage Rights: {zone: ohigan}}}
