format: 1
about: >-
  The six souls. The figures stand side by side. `*quiet` rigs a turn's kotodama to be items, which stay unequipped,
  and a hand of one card sets itself.
given:
  step: battle
  first: {at: [2, 2]}
  second: {at: [2, 3]}
scenarios:
  # Naraku
  - name: Naraku deals 20 more to a soul
    covers: [case 3, Naraku]
    given:
      first: {soul: [Naraku], program: [&karate {card: Karate A, shape: row, dm: 30, cost: 20}]}
      second: {soul: [Kaze]}
    script: [until: last, expect: {second: {hp: 100, burns: 1}}]

  - name: But not to Mortal
    covers: [case 3, Naraku, Mortal]
    given: {first: {soul: [Naraku], program: [*karate]}, second: {soul: [Mortal]}}
    script: [until: last, expect: {first: {extra_move: 0}, second: {hp: 120}}]

  - name: Against a soul its jitsu deals 20 more, and it may move two cells
    covers: [Naraku]
    given:
      first: {soul: [Naraku], at: [2, 1], program: [Forward, &jitsu {card: Jitsu A, shape: row, dm: 30, cost: 10}]}
      second: {soul: [Kaze], at: [2, 4]}
    script:
      - offered: {first: [1, 2]}
      - first: 2
      - until: last
      - expect: {first: {at: [2, 3], hp: 145, en: 145}, second: {hp: 100, burns: 1}}

  - name: Naraku pays HP and gains EN even for a miss
    covers: [case 4, Naraku]
    given: {first: {soul: [Naraku], hp: 100, en: 100, program: [*karate]}, second: {at: [1, 4]}}
    script: [until: last, expect: {first: {hp: 95, en: 85}, second: {hp: 150, burns: 0}}]

  - name: A burn lasts one End phase, and a guarded hit still burns
    covers: [case 5, Naraku, rule 7]
    given:
      first: {soul: [Naraku], en: 20, program: [{card: Karate A, shape: row, dm: 15, cost: 20}]}
      second: {hp: 100, program: [Guard]}
    script:
      - &quiet {chance: [Hook Rope, Hook Rope]}
      - *quiet
      - until: {turn: 3, step: set}
      - expect: {second: {hp: 90}}

  - name: Burns stack to three
    covers: [Naraku]
    set: {program_size: 4}
    given: {first: {soul: [Naraku], program: [{card: 4 Karate A, shape: row, dm: 10}]}}
    script: [*quiet, until: factions, expect: {second: {burns: 3, hp: 80}}]   # 150 - 40 - 30

  - name: Naraku outlives turn 4 and loses when turn 5 is over
    covers: [Naraku, rule 7]
    given: {turn: 4, step: statuses, first: {soul: [Naraku]}}
    script: [*quiet, until: over, expect: {winner: second, ending: deadline, turn: 5}]

  - name: Naraku's last burn can beat its deadline
    covers: [Naraku, rule 7]
    given: {turn: 5, first: {soul: [Naraku], program: [*karate]}, second: {hp: 40}}
    script: [*quiet, until: over, expect: {winner: first, ending: knockout, step: statuses}]

  - name: Two Naraku who burn each other out draw
    covers: [Naraku, rule 1]
    given: {first: &burning {soul: [Naraku], hp: 60, program: [*karate]}, second: *burning}   # 60 - 5 - 50 - 10
    script: [*quiet, until: over, expect: {winner: draw, ending: knockout, step: statuses}]

  # Musa
  - name: Musa in Soukaiya
    covers: [case 6, Musa, Soukaiya]
    given: {first: {soul: [Musa], faction: [Soukaiya], program: [*karate]}}
    script: [until: last, expect: {first: {max_hp: 170, max_en: 150}, second: {hp: 100}}]

  - name: Its jitsu gets only Soukaiya's 10
    covers: [case 6, Musa, Soukaiya]
    given: {first: {soul: [Musa], faction: [Soukaiya], program: [*jitsu]}}
    script: [until: last, expect: {second: {hp: 110}}]

  - name: Musa sets one jitsu, where Naraku may set more
    covers: [Musa, Jitsu B]
    given:
      step: set
      first: {soul: [Musa], hand: &cards [Jitsu A, Jitsu B, Up, Down, Guard]}
      second: {soul: [Naraku], hand: *cards}
    script:
      - {first: Jitsu A, second: Jitsu A}
      - not_offered: {first: Jitsu B}
      - first: Guard
      - offered: {second: Jitsu B}

  - name: A jitsu that Musa used rests for one turn
    covers: [case 7, Musa]
    set: {program_size: 1}
    given: {first: {soul: [Musa], program: [*jitsu], hand: [Jitsu B, Guard]}}
    script:
      - *quiet
      - until: {turn: 2, step: set}
      - not_offered: {first: Jitsu A}
      - offered: {first: Jitsu B}
      - first: Guard
      - *quiet
      - until: {turn: 3, step: set}
      - offered: {first: [Jitsu A, Jitsu B]}

  - name: Musa sees the moves before it swaps, and the jitsu taken back needs no rest
    covers: [Musa]
    given:
      first:
        soul: [Musa]
        program: [*jitsu]
        hand: [{card: Jitsu B, shape: diagonals, dm: 40, cost: 25}, {card: Jitsu C, shape: square, dm: 50, rests_until: 1}]
      second: {program: [Up]}
    script:
      - first: pass   # no burst
      - not_offered: {first: Jitsu C}
      - expect_now: {second: {at: [1, 3]}}
      - first: Jitsu B
      - *quiet
      - until: {turn: 2, step: set}
      - expect: {first: {en: 125}, second: {hp: 110}, cards: {Jitsu A: {rests_until: 0}, Jitsu B: {rests_until: 2}}}

  - name: A burst of karate gives 30 for one Battle, then costs 10 karate DM for good and three turns of jitsu
    covers: [Musa, musa_burst=one_kind]
    given: {first: {soul: [Musa], program: [*karate, *jitsu]}}
    script:
      - not_offered: {first: all attacks}
      - first: karate cards
      - until: last
      - expect: {second: {hp: 60}}   # 60 and 30
      - *quiet
      - until: {turn: 2, step: set}
      - expect: {first: {karate_dm: -10, jitsu_ban: 1}}
      - not_offered: {first: Jitsu A}

  - name: A burst of jitsu leaves karate alone
    covers: [Musa, musa_burst=one_kind]
    given: {first: {soul: [Musa], program: [{card: Karate A, shape: row, dm: 10}, *jitsu]}}
    script: [first: jitsu cards, until: last, expect: {second: {hp: 80}}]   # 10 and 60

  - name: Jitsu comes back in the fourth turn after a burst
    covers: [Musa]
    given: {first: {soul: [Musa]}}
    script:
      - first: jitsu cards
      - *quiet
      - *quiet
      - *quiet
      - until: {turn: 4, step: set}
      - expect: {first: {jitsu_ban: 1}}
      - *quiet
      - until: {turn: 5, step: set}
      - expect: {first: {jitsu_ban: 0, karate_dm: -10}}

  - name: A burst can cover both kinds, and a second one adds to the loss
    covers: [Musa, musa_burst=both_kinds]
    set: {musa_burst: both_kinds}
    given: {first: {soul: [Musa], karate_loss: 10, program: [*karate, *jitsu]}}
    script:
      - not_offered: {first: karate cards}
      - first: all attacks
      - until: last
      - expect: {first: {karate_loss: 20}, second: {hp: 40}}   # 50 and 60

  # Hagane
  - name: Hagane moves from the Dojo to Soukaiya
    covers: [case 8, Hagane, rule 6, Dragon Dojo, Soukaiya]
    set: {starting_hp: 200}
    given: {first: {soul: [Hagane], faction: [Dragon Dojo], program: [*karate]}}
    script:
      - *quiet
      - first: Soukaiya
      - until: {turn: 2, step: set}
      - expect: {second: {hp: 130}}   # 70
      - *quiet
      - until: {turn: 3, step: set}
      - expect: {second: {hp: 80}}    # 50
      - until: last
      - expect: {second: {hp: 20}}    # 60

  - name: Curses stack to two, and last one End phase
    covers: [Hagane, hagane_curse=cap_two]
    given: &three_hits {first: {soul: [Hagane], faction: [Omura], program: [{card: 3 Karate A, shape: row, dm: 0}]}}
    script: [*quiet, until: set, expect: {second: {hp: 90, en: 130, curses: 0}}]

  - name: Or each hit adds two
    covers: [hagane_curse=two_per_hit]
    set: {hagane_curse: two_per_hit}
    given: *three_hits
    script: [*quiet, until: set, expect: {second: {en: 90}}]

  - name: Heads voids the soul from the next tier until the turn is over
    covers: [Hagane, Naraku]
    given:
      first: {soul: [Hagane], faction: [Omura], program: [*jitsu]}
      second: {soul: [Naraku], program: [*jitsu, *karate]}
    script:
      - chance: 49   # heads is 0 to 49
      - until: last
      - expect: {first: {hp: 70, burns: 1}, second: {hp: 115, voided: true}}   # 50, then a bare 30
      - *quiet
      - until: set
      - expect: {second: {voided: false, karate_dm: 20}}

  - name: Tails voids nothing
    covers: [Hagane]
    given: {first: {soul: [Hagane], program: [*jitsu]}, second: {soul: [Real Ninja]}}
    script: [chance: 50, until: last, expect: {second: {voided: false, karate_dm: 30}}]

  - name: Two Hagane can void each other at the same moment
    covers: [Hagane, rule 5]
    given: {first: &hagane {soul: [Hagane], program: [*jitsu]}, second: *hagane}
    script:
      - chance: [0, 0]
      - until: last
      - expect: {first: &void {voided: true, curses: 1, karate_dm: 0}, second: *void}

  - name: Mortal is no soul card, so no coin is tossed
    covers: [Hagane, Mortal]
    set: {hagane_heads: 100}
    given: {first: {soul: [Hagane], program: [*jitsu]}, second: {soul: [Mortal]}}
    script: [until: last, expect: {second: {voided: false, karate_dm: -6}}]

  - name: A void soul's penalty pauses
    covers: [void_soul=everything, Kaze]
    given: &void_kaze {step: statuses, first: {soul: [Kaze], voided: true}}
    script: [until: set, expect: {first: {karate_dm: 10}}]

  - name: Or only its benefits do
    covers: [void_soul=benefits]
    set: {void_soul: benefits}
    given: *void_kaze
    script: [expect: {first: {karate_dm: 0}}, until: set, expect: {first: {karate_dm: 0, karate_loss: 10}}]

  - name: A void soul is still held, keeps its maxima, and keeps Naraku's deadline
    covers: [Hagane, Musa, Naraku]
    given:
      turn: 5
      step: statuses
      first: {soul: [Musa], faction: [Soukaiya], voided: true}
      second: {soul: [Naraku], voided: true}
    script:
      - expect: {first: {max_hp: 170, max_en: 150, karate_dm: 10}}
      - until: over
      - expect: {winner: first, ending: deadline, turn: 5}

  - name: Naraku keeps its bonus against a void soul, and a void Real Ninja can't lose EN instead
    covers: [Naraku]
    given: {first: {soul: [Naraku], program: [*karate]}, second: {soul: [Real Ninja], voided: true, voiding: true}}
    script:
      - not_offered: {second: yes}
      - expect: {second: {hp: 100}}

  - name: Hagane loses 50 HP in its third turn in a faction, before it can switch
    covers: [Hagane, hagane_deadline=third_turn]
    given: {turn: 2, step: last, first: {soul: [Hagane], faction: [Dragon Dojo]}}
    script:
      - *quiet
      - until: {turn: 3, step: last}
      - expect: {first: {hp: 150}}
      - *quiet
      - until: switch
      - expect: {first: {hp: 100}}
      - until: {turn: 4, step: kotodama}
      - expect: {first: {hp: 50}}

  - name: Or in its fourth
    covers: [hagane_deadline=fourth_turn]
    set: {hagane_deadline: fourth_turn}
    given: {turn: 3, step: last, first: {soul: [Hagane], faction: [Dragon Dojo]}}
    script: [*quiet, until: set, expect: {first: {hp: 150}}, until: kotodama, expect: {turn: 4, first: {hp: 100}}]

  - name: After a switch in turn 2, turn 3 is Hagane's first and turn 5 its third
    covers: [Hagane]
    given: {turn: 2, step: switch, first: {soul: [Hagane], faction: [Omura]}}
    script:
      - first: Dragon Dojo
      - *quiet
      - *quiet
      - until: {turn: 5, step: last}
      - expect: {first: {hp: 150}}
      - until: kotodama
      - expect: {first: {hp: 100}}

  - name: A Hagane without a faction is made to join one
    covers: [Hagane]
    given: {step: switch, first: {soul: [Hagane]}}
    script: [not_offered: {first: pass}, first: Omura, expect: {first: {faction: [Omura]}}]

  # Kaze
  - name: Kaze's karate deals 10 more and reaches one cell further
    covers: [Kaze]
    given: {first: {soul: [Kaze], hp: 31, program: [*karate, *karate, *karate]}, second: {program: [Back, Up, Forward]}}
    script: [until: last, expect: {second: {hp: 70}}]   # two cells ahead, then a knight's move away, then diagonal

  - name: It misses Kaze's own cell
    covers: [Kaze]
    given: {first: {soul: [Kaze], program: [*karate]}, second: {at: [2, 2], program: [*karate]}}
    script: [until: last, expect: {first: {hp: 120}, second: {hp: 150}}]

  - name: At 30 HP Kaze deals 10 more again, but not for a blow that lands at the same moment
    covers: [Kaze, rule 5]
    given: {first: {program: [*karate]}, second: {soul: [Kaze], hp: 60, program: [*karate, *karate]}}
    script: [until: last, expect: {first: {hp: 60}, second: {hp: 30}}]   # 40, then 50

  - name: Outside Soukaiya Kaze loses 10 karate DM at every End, and DM stops at 0
    covers: [Kaze, kaze_penalty=cumulative, rule 7]
    given: {step: statuses, first: {soul: [Kaze], karate_loss: 30, hand: [*karate]}, second: {hp: 100}}
    script: [*quiet, until: {turn: 3, step: last}, expect: {first: {karate_dm: -40}, second: {hp: 100}}]

  - name: Or 10 in all
    covers: [kaze_penalty=flat]
    set: {kaze_penalty: flat}
    given: {step: statuses, first: {soul: [Kaze]}}
    script: [*quiet, until: {turn: 3, step: set}, expect: {first: {karate_dm: 0}}]

  - name: Joining Soukaiya stops the penalty at once, and past losses stay
    covers: [Kaze, rule 6]
    given: {step: switch, first: {soul: [Kaze], faction: [Omura], karate_loss: 20}}
    script: [first: Soukaiya, until: set, expect: {first: {karate_dm: -10}}]

  # Mortal
  - name: Mortal's karate deals 6 less, and 29 in the Dojo
    covers: [Mortal, case 9, Dragon Dojo]
    given: {first: {soul: [Mortal], program: [*karate]}, second: {soul: [Mortal], faction: [Dragon Dojo], program: [*karate]}}
    script: [until: last, expect: {first: {hp: 121}, second: {hp: 126}}]

  - name: Mortal sees its first kotodama, may draw another, and keeps both
    covers: [Mortal, rule 6]
    given: {step: kotodama, first: {soul: [Mortal]}, second: {soul: [Kaze]}}
    script:
      - chance: [Katana, Hook Rope, Dynamo]
      - until: more_kotodama
      - expect: {first: {held: [Katana]}}
      - first: yes
      - not_offered: {second: yes}
      - expect: {first: {held: [Katana, Dynamo]}, second: {held: 1}}

  - name: Ending a Battle in a soul's cell costs Mortal its karate for one turn
    covers: [Mortal]
    set: {program_size: 1}
    given: {first: {soul: [Mortal], program: [Forward], hand: [Back, *karate]}, second: {soul: [Kaze]}}
    script:
      - *quiet
      - until: set
      - not_offered: {first: Karate A}
      - first: Back
      - *quiet
      - until: {turn: 3, step: set}
      - offered: {first: Karate A}

  - name: Another Mortal's cell is harmless
    covers: [Mortal]
    given: {first: {soul: [Mortal], program: [Forward]}, second: {soul: [Mortal]}}
    script: [*quiet, until: set, expect: {first: {karate_ban: 0}}]

  # Real Ninja
  - name: Real Ninja deals 30 more, and its extra movement is optional
    covers: [Real Ninja]
    given: {first: {soul: [Real Ninja], at: [2, 1], program: [Forward, *karate]}}
    script: [offered: {first: 2}, first: 1, until: last, expect: {first: {at: [2, 2]}, second: {hp: 90}}]

  - name: Real Ninja may lose EN instead of HP, as far as it goes
    covers: [Real Ninja]
    given: {first: {program: [*karate, *karate, *jitsu]}, second: {soul: [Real Ninja], en: 40}}
    script:
      - second: [no, yes, yes]
      - until: last
      - expect: {second: {hp: 100, en: 0}}   # 30 HP; 30 EN; 10 EN and 20 HP
