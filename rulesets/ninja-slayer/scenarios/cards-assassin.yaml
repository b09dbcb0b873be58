format: 1
about: Each ability of the assassin cards, against stand-ins that have none.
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
    Cost 9: {<<: *plain, cost: 9}
    Cost 10: {<<: *plain, cost: 10}
    Plain Assassin: {<<: *plain, attributes: [assassin]}
given:
  turn: 3
  step: characters
  first: {deck: [10 Plain]}
  second: {deck: [10 Plain]}
scenarios:
  - name: "Needle Novice. Ukemi: deal 1 damage to an enemy character"
    covers: [Needle Novice]
    given:
      turn: 4
      step: attacks
      first: {deck: [Needle Novice, 10 Plain]}
      second: {field: [Raider, Cost 1, Cost 2]}
    script:
      - second: attack Raider > first
      - first: target Cost 1
      - expect: {first: {damage: 0}, cards: {Needle Novice: {zone: ohigan}, Cost 1: {wounds: 1}, Cost 2: {wounds: 0}}}
  - name: "Gutter Viper. When this is killed, deal 2 damage to an enemy character"
    covers: [Gutter Viper]
    given: {turn: 4, step: attacks, first: {field: [Gutter Viper]}, second: {field: [Brute, Cost 1, Cost 2]}}
    script:
      - second: attack Brute > Gutter Viper
      - first: target Cost 1
      - expect: {cards: {Gutter Viper: {zone: ohigan}, Cost 1: {wounds: 2}, Cost 2: {wounds: 0}}}
  - name: "Dart Peddler. When this appears, deal 1 damage to an enemy character"
    covers: [Dart Peddler]
    given: {first: {hand: [Dart Peddler], ether: [2 Plain]}, second: {field: [Cost 1, Cost 2]}}
    script:
      - first: enter Dart Peddler
      - first: target Cost 1
      - expect: {cards: {Cost 1: {wounds: 1}, Cost 2: {wounds: 0}}}
  - name: "Wire Walker. Ukemi: deal 2 damage to an enemy character"
    covers: [Wire Walker]
    given:
      turn: 4
      step: attacks
      first: {deck: [Wire Walker, 10 Plain]}
      second: {field: [Raider, Cost 1, Cost 2]}
    script:
      - second: attack Raider > first
      - first: target Cost 1
      - expect: {first: {damage: 0}, cards: {Wire Walker: {zone: ohigan}, Cost 1: {wounds: 2}, Cost 2: {wounds: 0}}}
  - name: "Water Tower Sniper. Bow this: deal 2 damage to an enemy character"
    covers: [Water Tower Sniper]
    given: {first: {field: [Water Tower Sniper]}, second: {field: [Cost 1, Cost 2]}}
    script:
      - first: use Water Tower Sniper
      - first: target Cost 1
      - expect: {cards: {Water Tower Sniper: {bowed: true}, Cost 1: {wounds: 2}, Cost 2: {wounds: 0}}}
  - name: "Pickpocket Moth. When this appears, the opponent discards 1"
    covers: [Pickpocket Moth]
    given: {first: {hand: [Pickpocket Moth], ether: [3 Plain]}, second: {hand: [Cost 1, Cost 2]}}
    script:
      - first: enter Pickpocket Moth
      - second: discard Cost 1
      - expect: {second: {hand: [Cost 2], ohigan: 1}}
  - name: "Contract Broker. Once a turn, when an enemy character is killed, draw 1"
    covers: [Contract Broker]
    given: {step: attacks, first: {field: [Contract Broker, 2 Brute]}, second: {field: [Cost 1, Cost 2]}}
    script:
      - first: attack Brute > Cost 1
      - expect: {first: {hand: 1}}
      - first: attack Brute > Cost 2
      - expect: {first: {hand: 1, deck: 9}, second: {field: 0}}
  - name: "Umbrella Duelist. When this appears, deal 2 damage to an enemy character"
    covers: [Umbrella Duelist]
    given: {first: {hand: [Umbrella Duelist], ether: [4 Plain]}, second: {field: [Cost 1, Cost 2]}}
    script:
      - first: enter Umbrella Duelist
      - first: target Cost 1
      - expect: {cards: {Cost 1: {wounds: 2}, Cost 2: {wounds: 0}}}
  - name: "Sickle Widow. When this attacks, deal 1 damage to an enemy character"
    covers: [Sickle Widow]
    given: {step: attacks, first: {field: [Sickle Widow]}, second: {field: [Raider, Cost 1, Cost 2]}}
    script:
      - first: attack Sickle Widow > Raider
      - first: target Cost 1
      - expect: {cards: {Raider: {wounds: 5}, Cost 1: {wounds: 1}, Cost 2: {wounds: 0}}}
  - name: "Hired Cleaver. Ukemi: deal 3 damage to an enemy character"
    covers: [Hired Cleaver]
    given:
      turn: 4
      step: attacks
      first: {deck: [Hired Cleaver, 10 Plain]}
      second: {field: [Raider, Cost 1, Cost 2]}
    script:
      - second: attack Raider > first
      - first: target Cost 1
      - expect: {first: {damage: 0}, cards: {Hired Cleaver: {zone: ohigan}, Cost 1: {wounds: 3}, Cost 2: {wounds: 0}}}
  - name: "Ink Heron. When this appears, kill an enemy character of cost 3 or less"
    covers: [Ink Heron]
    given: {first: {hand: [Ink Heron], ether: [5 Plain]}, second: {field: [Cost 3, Cost 4]}}
    script:
      - first: enter Ink Heron
      - expect: {second: {ohigan: [Cost 3]}}
  - name: "Ink Heron in Flight. When this appears, deal 3 damage to each enemy character"
    covers: [Ink Heron in Flight]
    given:
      first: {hand: [Ink Heron in Flight], ether: [7 Plain], field: [Cost 3]}
      second: {field: [Cost 1, Cost 2]}
    script:
      - first: enter Ink Heron in Flight
      - expect: {cards: {Cost 1: {wounds: 3}, Cost 2: {wounds: 3}, Cost 3: {wounds: 0}}}
  - name: "Guild Whetstone. Your other assassin characters get +2 karate"
    covers: [Guild Whetstone]
    given:
      first: {field: [Guild Whetstone, {card: Plain Assassin, as: ally}, Cost 1]}
      second: {field: [{card: Plain Assassin, as: enemy}]}
    script:
      - expect: {cards: {ally: {karate: 3}, enemy: {karate: 1}, Cost 1: {karate: 1}, Guild Whetstone: {karate: 3}}}
  - name: "Midnight Collector. At the end of your turn, deal 3 damage to an enemy character"
    covers: [Midnight Collector]
    given: {step: end, first: {field: [Midnight Collector]}, second: {field: [Cost 1, Cost 2]}}
    script:
      - first: target Cost 1
      - expect: {cards: {Cost 1: {wounds: 3}, Cost 2: {wounds: 0}}}
  - name: "Thrown Star. Deal 2 damage to an enemy character"
    covers: [Thrown Star]
    given:
      first: {hand: [Thrown Star], ether: [{card: Plain, as: paid}, {card: Plain, as: spare}]}
      second: {field: [Cost 1, Cost 2]}
    script:
      - first: cast Thrown Star
      - first: target Cost 1
      - expect: {cards: {paid: {bowed: true}, spare: {bowed: false}, Thrown Star: {zone: ohigan}, Cost 1: {wounds: 2}, Cost 2: {wounds: 0}}}
  - name: "Thrown Star. Ukemi: deal 2 damage to an enemy character"
    covers: [Thrown Star]
    given:
      turn: 4
      step: attacks
      first: {deck: [Thrown Star, 10 Plain]}
      second: {field: [Raider, Cost 1, Cost 2]}
    script:
      - second: attack Raider > first
      - first: target Cost 1
      - expect: {first: {damage: 0}, cards: {Thrown Star: {zone: ohigan}, Cost 1: {wounds: 2}, Cost 2: {wounds: 0}}}
  - name: "Palm Strike. Deal 3 damage to an enemy character"
    covers: [Palm Strike]
    given:
      first: {hand: [Palm Strike], ether: [1 Plain, {card: Plain, as: paid}, {card: Plain, as: spare}]}
      second: {field: [Cost 1, Cost 2]}
    script:
      - first: cast Palm Strike
      - first: target Cost 1
      - expect: {cards: {paid: {bowed: true}, spare: {bowed: false}, Palm Strike: {zone: ohigan}, Cost 1: {wounds: 3}, Cost 2: {wounds: 0}}}
  - name: "Quiet Exit. Kill an enemy character of cost 4 or less"
    covers: [Quiet Exit]
    given:
      first: {hand: [Quiet Exit], ether: [2 Plain, {card: Plain, as: paid}, {card: Plain, as: spare}]}
      second: {field: [Cost 4, Cost 5]}
    script:
      - first: cast Quiet Exit
      - expect: {second: {ohigan: [Cost 4]}, cards: {paid: {bowed: true}, spare: {bowed: false}, Quiet Exit: {zone: ohigan}}}
  - name: "Quiet Exit. Ukemi: kill an enemy character of cost 2 or less"
    covers: [Quiet Exit]
    given:
      turn: 4
      step: attacks
      first: {deck: [Quiet Exit, 10 Plain]}
      second: {field: [Raider, Cost 2, Cost 3]}
    script:
      - second: attack Raider > first
      - expect: {first: {damage: 0}, second: {ohigan: [Cost 2]}, cards: {Quiet Exit: {zone: ohigan}}}
  - name: "Caltrop Carpet. Deal 2 damage to each enemy character"
    covers: [Caltrop Carpet]
    given:
      first: {hand: [Caltrop Carpet], ether: [2 Plain, {card: Plain, as: paid}, {card: Plain, as: spare}], field: [Cost 3]}
      second: {field: [Cost 1, Cost 2]}
    script:
      - first: cast Caltrop Carpet
      - expect: {cards: {paid: {bowed: true}, spare: {bowed: false}, Caltrop Carpet: {zone: ohigan}, Cost 1: {wounds: 2}, Cost 2: {wounds: 2}, Cost 3: {wounds: 0}}}
  - name: "Named in Red. Kill an enemy character of cost 9 or less"
    covers: [Named in Red]
    given:
      first: {hand: [Named in Red], ether: [4 Plain, {card: Plain, as: paid}, {card: Plain, as: spare}]}
      second: {field: [Cost 9, Cost 10]}
    script:
      - first: cast Named in Red
      - expect: {second: {ohigan: [Cost 9]}, cards: {paid: {bowed: true}, spare: {bowed: false}, Named in Red: {zone: ohigan}}}
  - name: "Named in Red. Ukemi: deal 3 damage to an enemy character"
    covers: [Named in Red]
    given:
      turn: 4
      step: attacks
      first: {deck: [Named in Red, 10 Plain]}
      second: {field: [Raider, Cost 1, Cost 2]}
    script:
      - second: attack Raider > first
      - first: target Cost 1
      - expect: {first: {damage: 0}, cards: {Named in Red: {zone: ohigan}, Cost 1: {wounds: 3}, Cost 2: {wounds: 0}}}
  - name: "Blackmail. The opponent discards 2"
    covers: [Blackmail]
    given:
      first: {hand: [Blackmail], ether: [2 Plain, {card: Plain, as: paid}, {card: Plain, as: spare}]}
      second: {hand: [Cost 1, Cost 2, Cost 3]}
    script:
      - first: cast Blackmail
      - second: discard Cost 1 > discard Cost 2
      - expect: {second: {hand: [Cost 3], ohigan: 2}, cards: {paid: {bowed: true}, spare: {bowed: false}, Blackmail: {zone: ohigan}}}
