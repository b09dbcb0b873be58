format: 1
about: Each option of each ruling. Those of copy_limit are with rule 2 and the retail variant.
with:
  cards:   # stand-ins, so that rebalancing the set leaves these scenarios alone
    Plain: &plain {type: character, rarity: common, cost: 1, karate: 1, durability: 3, work: 1}
    Striker: {<<: *plain, cost: 2, karate: 5, work: 2}
    Heavy: {<<: *plain, karate: 3, work: 3}
    Light: {<<: *plain, karate: 2}
    Boxer: {<<: *plain, karate: 4}
    Tough: {<<: *plain, karate: 3, durability: 5}
    Guard: {<<: *plain, effect: Interrupt}
    Kaizen: {<<: *plain, effect: Interrupt Kaizen}
    Martyr: {<<: *plain, durability: 1, effect: "on killed: hit(foe, 1)"}
    Bolt: &bolt {type: kotodama, rarity: common, cost: 1, effect: "cast: wound(target(foe.field), 3)"}
    Shield: {<<: *bolt, effect: "cast: boost(target(me.field), durability=2)"}
    Call: {<<: *bolt, effect: "cast: ambush(choose(characters(me.hand, 2), optional=True))"}
given:
  turn: 3
  step: attacks
  first: {deck: [10 Plain]}
  second: {deck: [10 Plain]}
scenarios:
  - name: Upright characters may be attacked
    covers: [attack_targets=upright]
    given: &postures {first: {field: [Light]}, second: {field: [Tough, {card: Heavy, bowed: true}]}}
    script:
      - first: attack Light
      - offered: {first: [Tough, second]}
      - not_offered: {first: Heavy}
  - name: Or bowed ones
    covers: [attack_targets=bowed]
    set: {attack_targets: bowed}
    given: *postures
    script:
      - first: attack Light
      - offered: {first: [Heavy, second]}
      - not_offered: {first: Tough}
  - name: Or any
    covers: [attack_targets=any]
    set: {attack_targets: any}
    given: *postures
    script:
      - first: attack Light
      - offered: {first: [Tough, Heavy, second]}

  - name: Only the target takes damage
    covers: [counter_damage=false]
    given: &duel {first: {field: [Striker]}, second: {field: [Tough]}}
    script:
      - first: attack Striker > Tough
      - expect: {cards: {Tough: {zone: ohigan}, Striker: {zone: field, wounds: 0}}}
  - name: Or it strikes back, even as it dies
    covers: [counter_damage=true]
    set: {counter_damage: true}
    given: *duel
    script:
      - first: attack Striker > Tough
      - expect: {cards: {Tough: {zone: ohigan}, Striker: {zone: ohigan}}}

  - name: A watcher that attacks and trades hears of the other's death
    covers: [counter_damage=true, Contract Broker]
    set: {counter_damage: true}
    given: {turn: 3, step: attacks, first: {field: [Contract Broker]}, second: {field: [{card: Heavy, wounds: 2}]}}
    script:
      - first: attack Contract Broker > Heavy
      - expect: {first: {field: 0, hand: 1}, second: {field: 0}}

  - name: So does one that is attacked
    covers: [counter_damage=true, Contract Broker]
    set: {counter_damage: true}
    given: {turn: 3, step: attacks, first: {field: [{card: Heavy, wounds: 2}]}, second: {field: [Contract Broker]}}
    script:
      - first: attack Heavy > Contract Broker
      - expect: {first: {field: 0}, second: {field: 0, hand: 1}}

  - name: A character may attack on the turn it appears
    covers: [summoning_sickness=false]
    given: &newcomer {step: characters, first: {hand: [Light, Call, Heavy], field: [Tough], ether: [2 Plain]}}
    script:
      - first: [enter Light, cast Call > card Heavy]
      - until: attacks
      - offered: {first: [attack Light, attack Heavy, attack Tough]}
  - name: Or must wait, whether entered or ambushed
    covers: [summoning_sickness=true]
    set: {summoning_sickness: true}
    given: *newcomer
    script:
      - first: [enter Light, cast Call > card Heavy]
      - until: attacks
      - offered: {first: attack Tough}
      - not_offered: {first: [attack Light, attack Heavy]}
      - until: {turn: 5, step: attacks}
      - offered: {first: [attack Light, attack Heavy]}

  - name: A bowed character may interrupt
    covers: [interrupter=any]
    given: &guards {first: {field: [Light]}, second: {field: [Guard, {card: Kaizen, bowed: true}]}}
    script:
      - first: attack Light > second
      - second: interrupt Kaizen
      - expect: {second: {damage: 0}, cards: {Kaizen: {wounds: 2}}}
  - name: Or only an upright one
    covers: [interrupter=upright]
    set: {interrupter: upright}
    given: *guards
    script:
      - first: attack Light > second
      - second: pass   # priority after the declaration
      - not_offered: {second: interrupt Kaizen}
      - second: interrupt Guard
      - expect: {cards: {Guard: {wounds: 2, bowed: false}}}
  - name: Or only an upright one, which then bows
    covers: [interrupter=upright_and_bows]
    set: {interrupter: upright_and_bows}
    given: *guards
    script:
      - first: attack Light > second
      - second: pass
      - not_offered: {second: interrupt Kaizen}
      - second: interrupt Guard
      - expect: {cards: {Guard: {wounds: 2, bowed: true}}}

  - name: The turn player's trigger goes on the stack first, so it resolves last
    covers: [responses=stack]
    set: {counter_damage: true}
    given:
      first: {field: [Martyr], damage: [9 Plain]}
      second: {field: [Martyr], damage: [9 Plain]}
    script:
      - first: attack Martyr > Martyr
      - expect: {winner: second, second: {damage: 9}}
  - name: Without a stack, an entry resolves before anyone can answer it
    covers: [responses=immediate]
    set: {responses: immediate}
    given: {first: {hand: [Bolt], ether: [Plain]}, second: {field: [Light], hand: [Shield], ether: [Plain]}}
    script:
      - first: cast Bolt > Light
      - expect_now: {stack: 0, cards: {Light: {zone: ohigan}}}
  - name: Without a stack, the defender still has priority during an attack
    covers: [responses=immediate]
    set: {responses: immediate}
    given: {first: {field: [Heavy]}, second: {field: [Light], hand: [Shield], ether: [Plain]}}
    script:
      - first: attack Heavy > Light
      - second: cast Shield
      - expect: {cards: {Light: {zone: field, wounds: 3}}}

  - name: An empty deck loses only when a draw fails
    covers: [deck_out=on_failed_draw]
    set: {deck_out: on_failed_draw}
    given: {step: draw, first: {deck: [2 Plain]}}
    script:
      - until: {turn: 4}
      - expect: {winner: none, first: {deck: 0}}
      - until: over
      - expect: {turn: 5, step: draw, winner: second, ending: empty_deck}
  - name: Or when a point of damage has no card to reveal
    covers: [deck_out=on_failed_draw]
    set: {deck_out: on_failed_draw}
    given: {first: {field: [Light, Boxer]}, second: {deck: [Plain]}}
    script:
      - first: attack Light > second
      - expect: {winner: none, second: {deck: 0}}
      - first: attack Boxer > second
      - expect: {winner: first, ending: empty_deck}
