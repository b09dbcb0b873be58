format: 1
about: Each ability of the gang cards, against stand-ins that have none.
with:
  cards:
    Plain: &plain {type: character, rarity: common, cost: 1, karate: 1, durability: 9, work: 1}
    Raider: {<<: *plain, cost: 10}
    Brute: {<<: *plain, cost: 10, karate: 9, work: 3}
    Cost 1: {<<: *plain, cost: 1}
    Cost 2: {<<: *plain, cost: 2}
    Cost 3: {<<: *plain, cost: 3}
    Cost 4: {<<: *plain, cost: 4}
    Plain Gang: {<<: *plain, attributes: [gang]}
given:
  turn: 3
  step: characters
  first: {deck: [10 Plain]}
  second: {deck: [10 Plain]}
scenarios:
  - name: "Alley Runner. Ukemi: ambush this character"
    covers: [Alley Runner]
    given: {turn: 4, step: attacks, first: {deck: [Alley Runner, 10 Plain]}, second: {field: [Raider]}}
    script:
      - second: attack Raider > first
      - expect: {first: {damage: 0}, cards: {Alley Runner: {zone: field, bowed: false}}}
  - name: "Pipe Swinger. When this attacks, this character gets +2 karate this turn"
    covers: [Pipe Swinger]
    given: {step: attacks, first: {field: [Pipe Swinger]}, second: {field: [Raider]}}
    script:
      - first: attack Pipe Swinger > Raider
      - expect: {cards: {Raider: {wounds: 4}, Pipe Swinger: {karate: 4}}}
  - name: "Firecracker Kid. When this appears, deal 1 damage to the opponent"
    covers: [Firecracker Kid]
    given: {first: {hand: [Firecracker Kid], ether: [2 Plain]}}
    script:
      - first: enter Firecracker Kid
      - expect: {second: {damage: 1}}
  - name: "Pachinko Cheat. Ukemi: draw 1"
    covers: [Pachinko Cheat]
    given: {turn: 4, step: attacks, first: {deck: [Pachinko Cheat, 10 Plain]}, second: {field: [Raider]}}
    script:
      - second: attack Raider > first
      - expect: {first: {damage: 0, hand: 1, deck: 9}, cards: {Pachinko Cheat: {zone: ohigan}}}
  - name: "Gang Recruiter. When this appears, you may ambush a character of cost 2 or less from your hand"
    covers: [Gang Recruiter]
    given: {first: {hand: [Gang Recruiter, Cost 2, Cost 3], ether: [3 Plain]}}
    script:
      - first: enter Gang Recruiter
      - first: [pass, pass]
      - offered: {first: [pass, card Cost 2]}
      - not_offered: {first: card Cost 3}
      - first: card Cost 2
      - expect: {cards: {Cost 2: {zone: field, bowed: false}}}
  - name: "Powder Mule. When this is killed, deal 1 damage to the opponent"
    covers: [Powder Mule]
    given: {turn: 4, step: attacks, first: {field: [Powder Mule]}, second: {field: [Brute]}}
    script:
      - second: attack Brute > Powder Mule
      - expect: {second: {damage: 1}, cards: {Powder Mule: {zone: ohigan}}}
  - name: "Debt Dodger. When this appears, take 1 damage"
    covers: [Debt Dodger]
    given: {first: {hand: [Debt Dodger], ether: [3 Plain]}}
    script:
      - first: enter Debt Dodger
      - expect: {first: {damage: 1}}
  - name: "Banner Boy. When another gang character of yours appears, this character gets +1 work this turn"
    covers: [Banner Boy]
    given: {first: {field: [Banner Boy], hand: [Plain Gang, Cost 1], ether: [2 Plain]}}
    script:
      - first: enter Cost 1
      - expect: {cards: {Banner Boy: {work: 1}}}
      - first: enter Plain Gang
      - expect: {cards: {Banner Boy: {work: 2}}}
  - name: "Chain Queen. Your other gang characters get +1 work"
    covers: [Chain Queen]
    given:
      first: {field: [Chain Queen, {card: Plain Gang, as: ally}, Cost 1]}
      second: {field: [{card: Plain Gang, as: enemy}]}
    script:
      - expect: {cards: {ally: {work: 2}, enemy: {work: 1}, Cost 1: {work: 1}, Chain Queen: {work: 1}}}
  - name: "Cinder Fox. Pay 2, once a turn: this character gets +1 work this turn"
    covers: [Cinder Fox]
    given:
      first: {field: [Cinder Fox], ether: [1 Plain, {card: Plain, as: paid}, {card: Plain, as: spare}, 1 Plain]}
    script:
      - first: use Cinder Fox
      - expect: {cards: {paid: {bowed: true}, spare: {bowed: false}, Cinder Fox: {work: 3}}}
      - not_offered: {first: use Cinder Fox}
  - name: "Cinder Fox. Ukemi: deal 2 damage to an enemy character"
    covers: [Cinder Fox]
    given:
      turn: 4
      step: attacks
      first: {deck: [Cinder Fox, 10 Plain]}
      second: {field: [Raider, Cost 1, Cost 2]}
    script:
      - second: attack Raider > first
      - first: target Cost 1
      - expect: {first: {damage: 0}, cards: {Cinder Fox: {zone: ohigan}, Cost 1: {wounds: 2}, Cost 2: {wounds: 0}}}
  - name: "Cinder Fox Ablaze. When this attacks, deal 1 damage to the opponent"
    covers: [Cinder Fox Ablaze]
    given: {step: attacks, first: {field: [Cinder Fox Ablaze]}, second: {field: [Raider]}}
    script:
      - first: attack Cinder Fox Ablaze > Raider
      - expect: {second: {damage: 1}, cards: {Raider: {wounds: 5}}}
  - name: "Riot Conductor. At the start of your ikusa, your characters get +1 work this turn"
    covers: [Riot Conductor]
    given: {step: ikusa_start, first: {field: [Riot Conductor, Cost 1, Cost 2]}}
    script:
      - until: attacks
      - expect: {cards: {Cost 1: {work: 2}, Cost 2: {work: 2}}}
      - until: stand
      - expect: {cards: {Cost 1: {work: 1}}}
  - name: "Full Throttle. One of your characters gets +2 work this turn"
    covers: [Full Throttle]
    given:
      first: {hand: [Full Throttle], ether: [{card: Plain, as: paid}, {card: Plain, as: spare}], field: [Cost 1, Cost 2]}
    script:
      - first: cast Full Throttle
      - first: target Cost 1
      - expect: {cards: {paid: {bowed: true}, spare: {bowed: false}, Full Throttle: {zone: ohigan}, Cost 1: {work: 3}, Cost 2: {work: 1}}}
      - until: stand
      - expect: {cards: {Cost 1: {work: 1}}}
  - name: "Bottle Rocket. Deal 1 damage to the opponent"
    covers: [Bottle Rocket]
    given: {first: {hand: [Bottle Rocket], ether: [1 Plain, {card: Plain, as: paid}, {card: Plain, as: spare}]}}
    script:
      - first: cast Bottle Rocket
      - expect: {second: {damage: 1}, cards: {paid: {bowed: true}, spare: {bowed: false}, Bottle Rocket: {zone: ohigan}}}
  - name: "Bottle Rocket. Ukemi: deal 1 damage to the opponent"
    covers: [Bottle Rocket]
    given: {turn: 4, step: attacks, first: {deck: [Bottle Rocket, 10 Plain]}, second: {field: [Raider]}}
    script:
      - second: attack Raider > first
      - expect: {first: {damage: 0}, second: {damage: 1}, cards: {Bottle Rocket: {zone: ohigan}}}
  - name: "Everybody In. Your characters get +1 work this turn"
    covers: [Everybody In]
    given:
      first: {hand: [Everybody In], ether: [2 Plain, {card: Plain, as: paid}, {card: Plain, as: spare}], field: [Cost 1, Cost 2]}
    script:
      - first: cast Everybody In
      - expect: {cards: {paid: {bowed: true}, spare: {bowed: false}, Everybody In: {zone: ohigan}, Cost 1: {work: 2}, Cost 2: {work: 2}}}
      - until: stand
      - expect: {cards: {Cost 1: {work: 1}}}
  - name: "Back Door. You may ambush a character of cost 3 or less from your hand"
    covers: [Back Door]
    given:
      first: {hand: [Back Door, Cost 3, Cost 4], ether: [1 Plain, {card: Plain, as: paid}, {card: Plain, as: spare}]}
    script:
      - first: cast Back Door
      - first: [pass]
      - offered: {first: [pass, card Cost 3]}
      - not_offered: {first: card Cost 4}
      - first: card Cost 3
      - expect: {cards: {paid: {bowed: true}, spare: {bowed: false}, Back Door: {zone: ohigan}, Cost 3: {zone: field, bowed: false}}}
  - name: "Back Door. Ukemi: you may ambush a character of cost 3 or less from your hand"
    covers: [Back Door]
    given:
      turn: 4
      step: attacks
      first: {deck: [Back Door, 10 Plain], hand: [Cost 3, Cost 4]}
      second: {field: [Raider]}
    script:
      - second: attack Raider > first
      - first: [pass, pass, pass]
      - offered: {first: [pass, card Cost 3]}
      - not_offered: {first: card Cost 4}
      - first: card Cost 3
      - expect: {first: {damage: 0}, cards: {Back Door: {zone: ohigan}, Cost 3: {zone: field, bowed: false}}}
  - name: "Brass Knuckles. One of your characters gets +3 karate this turn"
    covers: [Brass Knuckles]
    given:
      first: {hand: [Brass Knuckles], ether: [{card: Plain, as: paid}, {card: Plain, as: spare}], field: [Cost 1, Cost 2]}
    script:
      - first: cast Brass Knuckles
      - first: target Cost 1
      - expect: {cards: {paid: {bowed: true}, spare: {bowed: false}, Brass Knuckles: {zone: ohigan}, Cost 1: {karate: 4}, Cost 2: {karate: 1}}}
      - until: stand
      - expect: {cards: {Cost 1: {karate: 1}}}
  - name: "Brass Knuckles. Ukemi: draw 1"
    covers: [Brass Knuckles]
    given: {turn: 4, step: attacks, first: {deck: [Brass Knuckles, 10 Plain]}, second: {field: [Raider]}}
    script:
      - second: attack Raider > first
      - expect: {first: {damage: 0, hand: 1, deck: 9}, cards: {Brass Knuckles: {zone: ohigan}}}
