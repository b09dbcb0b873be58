format: 1
about: The numbered rules and the worked cases.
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
    Greeter: {<<: *plain, effect: "on appear: draw(1)"}
    Adept: {<<: *plain, effect: "use(jitsu(2)) once: hit(foe, 1)"}
    Riser: {<<: *plain, effect: "on turn_start: draw(1)"}
    Herald: {<<: *plain, effect: "on ikusa_start: boost(me.field, work=1)"}
    Sentry: {<<: *plain, effect: "on ikusa_end: self.bowed = False"}
    Sleeper: {<<: *plain, effect: "on turn_end: heal(1)"}
    Lunger: {<<: *plain, effect: "on aisatsu: boost(self, karate=2)"}
    Roller: {<<: *plain, cost: 5, effect: "ukemi: boost(target(me.field), durability=2)"}
    Mender: {<<: *plain, effect: "ukemi: heal(1)"}
    Bolt: &bolt {type: kotodama, rarity: common, cost: 1, effect: "cast: wound(target(foe.field), 3)"}
    Shield: {<<: *bolt, effect: "cast: boost(target(me.field), durability=2)"}
    Blast: {<<: *bolt, effect: "cast: wound(foe.field, 3)"}
    Cure: {<<: *bolt, effect: "cast: heal(2)"}
    Call: {<<: *bolt, effect: "cast: ambush(choose(characters(me.hand, 2), optional=True))"}
    Plan: {<<: *bolt, effect: "cast: draw(3), put_on_deck(me.hand, 2)"}
    Bury: {<<: *bolt, effect: "cast: put_on_deck(me.ohigan, 2, under=True), draw(1)"}
    Share: {<<: *bolt, effect: "cast: draw(2), draw(2, foe)"}
given:
  turn: 3
  step: attacks
  first: {deck: [10 Plain]}
  second: {deck: [10 Plain]}
scenarios:
  - name: Five packs of eight are a sealed deck
    covers: [rule 1]
    decks: [sealed]
    script:
      - expect: {step: deal, first: {deck: 40}, second: {deck: 40}}
  - name: A constructed deck has 40 cards, and may hold four of one alias
    covers: [rule 2, copy_limit=name_or_alias]
    decks: [removal, wall]
    script:
      - expect: {step: deal, first: {deck: 40}, second: {deck: 40}}

  - name: Karate hurts characters and work hurts players
    covers: [rule 3, rule 14]
    given: {first: {field: [Light, Heavy]}, second: {field: [Tough]}}
    script:
      - first: attack Light > Tough
      - first: attack Heavy > second
      - expect: {second: {damage: 3}, cards: {Tough: {wounds: 2}, Light: {bowed: true}, Heavy: {bowed: true}}}
      - not_offered: {first: attack}

  - name: Entering bows as much upright ether as the cost
    covers: [rule 4]
    given:
      step: characters
      first:
        hand: [2 Striker]
        ether: [{card: Plain, bowed: true}, {card: Plain, as: one}, {card: Plain, as: two}, {card: Plain, as: three}]
    script:
      - first: enter Striker
      - expect:
          first: {field: [Striker], hand: [Striker]}
          cards: {one: {bowed: true}, two: {bowed: true}, three: {bowed: false}}
      - not_offered: {first: enter Striker}
  - name: A resolved kotodama ends up in Ohigan
    covers: [rule 4]
    given: {first: {hand: [2 Bolt], ether: [Plain]}, second: {field: [Tough]}}
    script:
      - first: cast Bolt
      - expect: {first: {ohigan: [Bolt], field: 0, entering: 0}, cards: {Tough: {wounds: 3}}}
      - not_offered: {first: cast Bolt}

  - name: Damage adds up within a turn
    covers: [rule 5, case 6]
    given: {first: {field: [Heavy, Light]}, second: {field: [Tough]}}
    script:
      - first: attack Heavy > Tough
      - expect: {cards: {Tough: {zone: field, wounds: 3}}}
      - first: attack Light > Tough
      - expect: {cards: {Tough: {zone: ohigan}}}
  - name: Damage clears between turns
    covers: [rule 5, case 6]
    given: {first: {field: [Heavy, Light]}, second: {field: [Tough]}}
    script:
      - first: attack Heavy > Tough
      - until: {turn: 5, step: attacks}
      - first: attack Light > Tough
      - expect: {cards: {Tough: {zone: field, wounds: 2}}}

  - name: An ambushed character is unpaid for and upright, and has appeared
    covers: [rule 6]
    given: {first: {hand: [Call, Greeter], ether: [Plain]}}
    script:
      - first: cast Call > Greeter
      - expect: {first: {hand: [Plain]}, cards: {Greeter: {zone: field, bowed: false}}}
  - name: An entered character is upright, and has appeared
    covers: [rule 4, rule 6]
    given: {step: characters, first: {hand: [Greeter], ether: [Plain]}}
    script:
      - first: enter Greeter
      - expect: {first: {hand: [Plain]}, cards: {Greeter: {zone: field, bowed: false}}}

  - name: Healing moves the chosen cards to Ohigan, face down or not
    covers: [rule 7]
    given: {first: {hand: [Cure], ether: [Plain], damage: [{card: Heavy, flipped: true}, Light, Tough]}}
    script:
      - first: cast Cure > Heavy > Tough
      - expect: {first: {damage: [Light], ohigan: [Heavy, Tough, Cure]}}
  - name: Healing more than there is heals what there is
    covers: [rule 7]
    given: {first: {hand: [Cure], ether: [Plain], damage: [Light]}}
    script:
      - first: cast Cure
      - expect: {first: {damage: 0, ohigan: [Light, Cure]}}
  - name: Jitsu turns the chosen cards face down, and they stay in the zone
    covers: [rule 7]
    given: {first: {field: [Adept], damage: [Heavy, Light, Tough]}}
    script:
      - first: use Adept > Heavy > Tough
      - expect:
          first: {damage: 3}
          cards: {Heavy: {flipped: true}, Light: {flipped: false}, Tough: {flipped: true}}
  - name: Jitsu 2 needs two face-up cards
    covers: [rule 7, case 5]
    given: {first: {field: [Adept], damage: [Plain, {card: 4 Plain, flipped: true}]}}
    script:
      - not_offered: {first: use Adept}
  - name: Face-down damage counts towards losing
    covers: [rule 7, rule 10]
    given: {first: {field: [Light]}, second: {damage: [{card: 9 Plain, flipped: true}]}}
    script:
      - first: attack Light > second
      - expect: {winner: first, ending: damage}

  - name: The deck is hidden, the hand is its owner's, and the rest is public
    covers: [rule 8]
    given:
      first: {deck: [Striker], hand: [Heavy], ether: [Light], field: [Tough], damage: [Guard], ohigan: [Kaizen]}
    script:
      - expect:
          cards:
            Striker: {known_to: []}
            Heavy: {known_to: [first]}
            Light: {known_to: [first, second]}
            Tough: {known_to: [first, second]}
            Guard: {known_to: [first, second]}
            Kaizen: {known_to: [first, second]}
  - name: Cards go on the deck in the order that their player picks
    covers: [rule 8]
    given:
      first: {hand: [Plan], ether: [Plain], deck: [Heavy, Light, Tough, 5 Plain]}
      second: {field: [Boxer]}
    script:
      - first: cast Plan > return Tough > return Light
      - until: {turn: 4}
      - second: attack Boxer > first
      - expect: {first: {hand: [Heavy], damage: [Light]}}
  - name: Cards go under the deck in the order that their player picks
    covers: [rule 8]
    given:
      first: {hand: [Bury], ether: [Plain], deck: [Plain], ohigan: [Heavy, Light]}
      second: {field: [Boxer]}
    script:
      - first: cast Bury > return Light > return Heavy
      - until: {turn: 4}
      - second: attack Boxer > first
      - expect: {first: {hand: [Plain], damage: [Light], deck: [Heavy]}}

  - name: Each point of work puts a card in the damage zone
    covers: [rule 9, case 2]
    given: {first: {field: [Striker]}, second: {damage: [3 Plain]}}
    script:
      - first: attack Striker > second
      - expect: {second: {damage: 5, deck: 8}}
  - name: An Ukemi is entered free, and its card goes to Ohigan instead
    covers: [rule 9, case 3]
    given:
      first: {field: [Heavy]}
      second: {field: [Tough], damage: [4 Plain], deck: [Plain, Roller, 8 Plain]}
    script:
      - first: attack Heavy > second
      - expect: {second: {damage: 6, ohigan: [Roller], deck: 7}, cards: {Tough: {durability: 7}}}
  - name: An Ukemi with no target still spares the point
    covers: [rule 9]
    given: {first: {field: [Light]}, second: {deck: [Roller, 9 Plain]}}
    script:
      - first: attack Light > second
      - expect: {second: {damage: 0, ohigan: [Roller]}}
  - name: An Ukemi resolves before the next point
    covers: [rule 9]
    given: {first: {field: [Striker]}, second: {damage: [9 Plain], deck: [Mender, 9 Plain]}}
    script:
      - first: attack Striker > second
      - second: heal Plain
      - expect: {winner: none, second: {damage: 9, ohigan: [Plain, Mender]}}
  - name: Drawing a card doesn't enter its Ukemi
    covers: [rule 9]
    given: {step: draw, first: {damage: [Plain], deck: [Mender, 9 Plain]}}
    script:
      - until: characters
      - expect: {first: {damage: 1, hand: [Mender, Plain]}}

  - name: The tenth card loses before a later point can reveal an Ukemi
    covers: [rule 10]
    given: {first: {field: [Striker]}, second: {damage: [9 Plain], deck: [Plain, Mender, 8 Plain]}}
    script:
      - first: attack Striker > second
      - expect: {winner: first, ending: damage, second: {damage: 10, deck: 9}}
  - name: Drawing the last card loses at once
    covers: [rule 10, case 4, deck_out=at_zero]
    given: {step: draw, first: {deck: [2 Plain]}}
    script:
      - until: over
      - expect: {turn: 3, step: draw, winner: second, ending: empty_deck}
  - name: Revealing the last card loses, even if it has Ukemi
    covers: [rule 10]
    given: {first: {field: [Light]}, second: {damage: [Plain], deck: [Mender]}}
    script:
      - first: attack Light > second
      - expect: {winner: first, ending: empty_deck, second: {damage: 1}}
  - name: An empty deck loses even if the effect would put cards back
    covers: [rule 10]
    given: {first: {hand: [Plan], ether: [Plain], deck: [3 Plain]}}
    script:
      - first: cast Plan
      - expect: {winner: second, ending: empty_deck}
  - name: Losing together is a draw
    covers: [rule 10]
    given: {first: {hand: [Share], ether: [Plain], deck: [2 Plain]}, second: {deck: [2 Plain]}}
    script:
      - first: cast Share
      - expect: {winner: draw}

  - name: Four cards each, then one on the first turn and two on the second
    covers: [rule 11, rule 12, case 1]
    decks: [rush, wall]
    script:
      - until: {turn: 1, step: stand}
      - expect: {active: first, first: {hand: 4, deck: 36}, second: {hand: 4, deck: 36}}
      - until: {turn: 1, step: ether}
      - expect: {first: {hand: 5, deck: 35}}
      - until: {turn: 2, step: ether}
      - expect: {active: second, second: {hand: 6, deck: 34}}
  - name: Hand and field have no limit
    covers: [rule 11]
    given: {step: characters, first: {hand: [15 Plain], field: [12 Plain], ether: [Plain]}}
    script:
      - first: enter Plain
      - until: {turn: 4}
      - expect: {first: {hand: 14, field: 13}}

  - name: Only the turn player's cards stand, and turn-start effects come before the draw
    covers: [rule 12]
    given:
      step: stand
      first: {field: [{card: Riser, bowed: true}], ether: [{card: Light, bowed: true}]}
      second: {field: [{card: Heavy, bowed: true}, Riser]}
    script:
      - until: draw
      - expect:
          first: {hand: 1}
          second: {hand: 0}
          cards: {first's Riser: {bowed: false}, Light: {bowed: false}, Heavy: {bowed: true}}
      - until: ether
      - expect: {first: {hand: 3}}
  - name: One card a turn may go into ether, upright
    covers: [rule 12]
    given: {step: ether, first: {hand: [Heavy, Bolt]}}
    script:
      - offered: {first: [pass, charge Heavy, charge Bolt]}
      - first: charge Bolt
      - not_offered: {first: charge Heavy}
      - expect: {cards: {Bolt: {zone: ether, bowed: false, known_to: [first, second]}}}

  - name: Any number of characters may be entered in the character phase
    covers: [rule 13]
    given: {step: characters, first: {hand: [Heavy, Light, Tough], ether: [3 Plain]}}
    script:
      - first: [enter Heavy, enter Light, enter Tough]
      - expect: {first: {field: 3}}
  - name: Characters are entered in no other phase, and not by the opponent
    covers: [rule 13]
    given: {step: ether, first: {hand: [Heavy], ether: [Plain]}, second: {hand: [Light], ether: [Plain]}}
    script:
      - not_offered: {first: enter Heavy}
      - until: characters
      - not_offered: {second: enter Light}
      - until: attacks
      - not_offered: {first: enter Heavy}

  - name: Start-of-ikusa effects come before the attacks, and end-of-ikusa effects after
    covers: [rule 14]
    given: {step: ikusa_start, first: {field: [Herald, Sentry]}}
    script:
      - first: attack Sentry > second
      - expect: {second: {damage: 2}, cards: {Sentry: {bowed: true}}}
      - until: end
      - expect: {cards: {Sentry: {bowed: false}}}
  - name: On-attack effects come before the damage
    covers: [rule 14]
    given: {first: {field: [Lunger]}, second: {field: [Tough]}}
    script:
      - first: attack Lunger > Tough
      - expect_now: {shared: {attacker: Lunger, target: Tough}, cards: {Tough: {wounds: 0}}}
      - expect: {shared: {attacker: none, target: none}, cards: {Tough: {wounds: 3}}}
  - name: An attacker that has left deals no damage
    covers: [rule 14, rule 17]
    given: {first: {field: [Striker]}, second: {hand: [Bolt], ether: [Plain]}}
    script:
      - first: attack Striker > second
      - second: cast Bolt
      - expect: {first: {ohigan: [Striker]}, second: {damage: 0}}
  - name: A target that has left takes no damage, and neither does its player
    covers: [rule 14]
    given: {first: {field: [Striker], hand: [Bolt], ether: [Plain]}, second: {field: [Light]}}
    script:
      - first: attack Striker > Light
      - first: cast Bolt
      - expect: {second: {damage: 0}, cards: {Light: {zone: ohigan, wounds: 0}}}
  - name: Killing the interrupter doesn't send the attack back to the player
    covers: [rule 14, rule 17]
    given: {first: {field: [Striker], hand: [Bolt], ether: [Plain]}, second: {field: [Guard]}}
    script:
      - first: attack Striker > second
      - second: interrupt Guard
      - first: cast Bolt
      - expect: {second: {damage: 0}, cards: {Guard: {zone: ohigan, wounds: 0}}}
  - name: An attacker killed after the redirection deals no damage
    covers: [rule 14, rule 17]
    given: {first: {field: [Striker]}, second: {field: [Guard], hand: [Bolt], ether: [Plain]}}
    script:
      - first: attack Striker > second
      - second: [interrupt Guard, cast Bolt]
      - expect: {cards: {Striker: {zone: ohigan}, Guard: {zone: field, wounds: 0}}}

  - name: An interrupter takes karate in the player's place
    covers: [rule 15, case 7]
    given: {first: {field: [Boxer]}, second: {field: [Guard]}}
    script:
      - first: attack Boxer > second
      - second: interrupt Guard
      - expect: {second: {damage: 0, ohigan: [Guard]}}
  - name: Interrupting is optional
    covers: [rule 15]
    given: {first: {field: [Boxer]}, second: {field: [Guard]}}
    script:
      - first: attack Boxer > second
      - expect: {second: {damage: 1, field: [Guard]}}
  - name: Only Interrupt Kaizen redirects an attack on a character
    covers: [rule 15, case 8]
    given: {first: {field: [Light]}, second: {field: [Tough, Guard, Kaizen]}}
    script:
      - first: attack Light > Tough
      - second: pass   # priority after the declaration
      - offered: {second: interrupt Kaizen}
      - not_offered: {second: [interrupt Guard, interrupt Tough]}
      - second: interrupt Kaizen
      - expect: {cards: {Kaizen: {wounds: 2}, Tough: {wounds: 0}}}
  - name: Both kinds redirect an attack on the player
    covers: [rule 15]
    given: {first: {field: [Light]}, second: {field: [Tough, Guard, Kaizen]}}
    script:
      - first: attack Light > second
      - second: pass
      - offered: {second: [interrupt Guard, interrupt Kaizen]}
      - not_offered: {second: interrupt Tough}
  - name: Interrupt Kaizen can't redirect an attack on itself
    covers: [rule 15]
    given: {first: {field: [Light]}, second: {field: [{card: Kaizen, as: attacked}, {card: Kaizen, as: other}]}}
    script:
      - first: attack Light > attacked
      - second: pass
      - offered: {second: interrupt other}
      - not_offered: {second: interrupt attacked}
  - name: A character redirects once a turn
    covers: [rule 15]
    given: {first: {field: [Light, Boxer]}, second: {field: [Guard, Kaizen]}}
    script:
      - first: attack Light > second
      - second: interrupt Guard
      - first: attack Boxer > second
      - second: pass
      - offered: {second: interrupt Kaizen}
      - not_offered: {second: interrupt Guard}
      - until: {turn: 5, step: attacks}
      - first: attack Light > second
      - second: pass
      - offered: {second: interrupt Guard}
  - name: A character ambushed in response may interrupt
    covers: [rule 6, rule 15]
    given: {first: {field: [Light]}, second: {hand: [Call, Guard], ether: [Plain]}}
    script:
      - first: attack Light > second
      - second: [cast Call > Guard, interrupt Guard]
      - expect: {second: {damage: 0}, cards: {Guard: {wounds: 2}}}

  - name: Turn-end effects come first, then this turn's effects and wounds end
    covers: [rule 16]
    given:
      first: {field: [Sleeper, Lunger], damage: [Plain]}
      second: {field: [Tough]}
    script:
      - first: attack Lunger > Tough
      - first: heal Plain
      - expect: {step: end, first: {damage: 0}, cards: {Lunger: {karate: 3}, Tough: {wounds: 3}}}
      - until: {turn: 4}
      - expect: {cards: {Lunger: {karate: 1}, Tough: {wounds: 0}}}
  - name: A response saves a character, and it outlives the bonus
    covers: [rule 16, rule 17, case 9, responses=stack]
    given: {first: {hand: [Bolt], ether: [Plain]}, second: {field: [Light], hand: [Shield], ether: [Plain]}}
    script:
      - first: cast Bolt
      - second: cast Shield
      - expect: {cards: {Light: {zone: field, wounds: 3, durability: 5}}}
      - until: {turn: 4}
      - expect: {cards: {Light: {zone: field, wounds: 0, durability: 3}}}

  - name: Both players may enter kotodama and abilities in every phase
    covers: [rule 17]
    given:
      step: ether
      first: {field: [Adept], hand: [Shield], ether: [Plain], damage: [2 Plain]}
      second: {field: [Adept], hand: [Shield], ether: [Plain], damage: [2 Plain]}
    script:
      - offered: &both {first: [cast Shield, use Adept], second: [cast Shield, use Adept]}
      - until: characters
      - offered: *both
      - until: attacks
      - offered: *both
      - until: ikusa_end
      - offered: *both
      - until: end
      - offered: *both
  - name: The opponent may respond to a character's entry
    covers: [rule 17]
    given:
      step: characters
      first: {hand: [Light], ether: [Plain]}
      second: {hand: [Blast], ether: [Plain]}
    script:
      - first: enter Light
      - second: cast Blast
      - expect_now: {stack: 2, cards: {Light: {zone: entering}}}
      - expect: {cards: {Light: {zone: field, wounds: 0}}}
  - name: The opponent may respond to an Ukemi
    covers: [rule 9, rule 17]
    given:
      first: {field: [Boxer], hand: [Bolt], ether: [Plain]}
      second: {field: [Light], deck: [Roller, 9 Plain]}
    script:
      - first: attack Boxer > second
      - second: target Light
      - first: cast Bolt
      - expect: {second: {ohigan: [Light, Roller]}}
  - name: Copies in a hand are one option, and both can be entered
    covers: [rule 13]
    given: {step: characters, first: {hand: [2 Light], ether: [2 Plain]}}
    script:
      - offered: {first: enter Light}
      - not_offered: {first: "enter Light #2"}
      - first: [enter Light, enter Light]
      - expect: {first: {hand: 0, field: [2 Light]}}
