format: 1
about: Set and Battle, between players with no soul, so that only the cards count. They stand side by side.
given:
  step: battle
  first: {at: [2, 2]}
  second: {at: [2, 3]}
scenarios:
  - name: Three different cards are laid in order and in secret, and all come back
    covers: [rule 4, Up, Down, Forward, Back]
    given:
      step: set
      first: {hand: [Up, Down, Forward, Back, Guard]}
      second: {hand: [Up, Down, Forward, Back, Guard]}
    script:
      - {first: Up, second: Down}
      - not_offered: {first: Up}
      - expect_now: {cards: {first's Up: {zone: program, known_to: first}}}
      - {first: Forward, second: Back}
      - {first: Down, second: Guard}
      - until: last
      - expect: {first: {at: [2, 3], hand: 5, program: 0}, second: {at: [3, 4], hand: 5}}

  - name: Figures may share a cell, and the edge stops a move
    covers: [rule 5]
    given: {first: {program: [Forward, Up, Up]}}
    script: [until: last, expect: {first: {at: [1, 3]}, second: {at: [2, 3]}}]

  - name: Karate hits a covered cell and costs its EN
    covers: [rule 5]
    given: {first: {program: [&karate {card: Karate A, shape: row, dm: 30, cost: 20}]}}
    script: [until: last, expect: {first: {en: 130}, second: {hp: 120}}]

  - name: A move comes before karate, so it dodges
    covers: [case 1, rule 5]
    given: {first: {program: [*karate]}, second: {program: [Up]}}
    script: [until: last, expect: {first: {en: 130}, second: {hp: 150}}]

  - name: A move can also walk into a jitsu
    covers: [rule 5]
    given:
      first: {program: [&jitsu {card: Jitsu A, shape: row, dm: 50, cost: 20}]}
      second: {at: [2, 4], program: [Forward]}
    script: [until: last, expect: {second: {hp: 100}}]

  - name: Karate comes before jitsu, and HP is checked between them
    covers: [case 2, rule 5, rule 1]
    given:
      first: {hp: 20, program: [*jitsu]}
      second: {hp: 20, program: [{card: Karate A, shape: row, dm: 20}]}
    script: [until: over, expect: {winner: second, ending: knockout, second: {hp: 20}}]

  - name: Karate lands at the same moment, so both can fall
    covers: [rule 1, rule 5]
    given: {first: {hp: 30, program: [*karate]}, second: {hp: 10, program: [*karate]}}
    script: [until: over, expect: {winner: draw, ending: knockout}]

  - name: A guard stops 15 in its own slot only
    covers: [rule 5, Guard]
    given: {first: {program: [*karate, *jitsu]}, second: {program: [Guard]}}
    script: [until: last, expect: {second: {hp: 85}}]   # 150 - 15 - 50

  - name: A guard never heals
    covers: [Guard]
    given: {first: {program: [{card: Karate A, shape: row, dm: 10}]}, second: {hp: 100, program: [Guard]}}
    script: [until: last, expect: {second: {hp: 100}}]

  - name: An attack is wasted if its EN is missing
    covers: [rule 1]
    given: {first: {en: 19, program: [*karate]}, second: {en: 20, program: [*karate]}}
    script: [until: last, expect: {first: {hp: 120, en: 19}, second: {hp: 150, en: 0}}]

  - name: EN is checked as a card resolves, so a recovery can pay for a later slot
    covers: [rule 1, Recovery, recovery_restores=en]
    given: {first: {hp: 100, en: 10, program: [Recovery, *karate]}, second: {en: 140, program: [Recovery]}}
    script: [until: last, expect: {first: {hp: 100, en: 5}, second: {hp: 120, en: 150}}]

  - name: A recovery of HP comes before karate
    covers: [recovery_restores=hp, rule 5]
    set: {recovery_restores: hp}
    given: {first: {program: [*karate]}, second: {hp: 20, en: 100, program: [Recovery]}}
    script: [until: last, expect: {second: {hp: 5, en: 100}}]

  - name: A recovery of both
    covers: [recovery_restores=both]
    set: {recovery_restores: both}
    given: {first: {hp: 100, en: 100, program: [Recovery]}}
    script: [until: last, expect: {first: {hp: 115, en: 115}}]

  - name: No EN comes back by itself
    covers: [passive_en=0, rule 7]
    given: {step: statuses, first: {en: 100}}
    script: [until: set, expect: {turn: 2, first: {en: 100}}]

  - name: Or 15 does, each turn
    covers: [passive_en=15]
    set: {passive_en: 15}
    given: {step: statuses, first: {en: 100}, second: {en: 140}}
    script: [until: set, expect: {first: {en: 115}, second: {en: 150}}]
