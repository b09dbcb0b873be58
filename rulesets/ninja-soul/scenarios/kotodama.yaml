format: 1
about: The Last phase, and each event and item. The second player always draws a Hook Rope and holds it.
given:
  step: kotodama
  first: {hp: 100, en: 100, at: [2, 3]}
scenarios:
  - name: An event applies and is gone, and an item is held
    covers: [rule 6]
    given: {}
    script:
      - chance: [Stray Shuriken, Katana]
      - until: switch
      - expect: {first: {hp: 85, held: 0, shown: 0}, second: {hp: 150, held: [Katana], karate_dm: 0}}

  - name: A held item can be equipped in a later Last phase, and equipment adds up
    covers: [rule 6, Katana]
    given: {first: {held: [Katana]}}
    script:
      - chance: [Katana, Hook Rope]
      - first: [Katana, Katana]
      - expect: {first: {held: 0, equipment: [2 Katana], karate_dm: 10}}

  - name: Events that knock both out make a draw
    covers: [rule 6, rule 1]
    given: {first: {hp: 15}, second: {hp: 25}}
    script: [chance: [Stray Shuriken, Yakuza Ambush], until: over, expect: {winner: draw, step: kotodama}]

  - name: An item can't undo the knockout of the one before it
    covers: [rule 6, rule 1]
    given: {step: items, first: {hp: 10, held: [War Drug, Sushi Pack]}}
    script: [first: [War Drug, Sushi Pack], until: over, expect: {winner: second, step: items}]

  # Events
  - name: Sushi Break gives 15 HP
    covers: [Sushi Break]
    given: {}
    script: [chance: [Sushi Break, Hook Rope], until: set, expect: {first: {hp: 115, en: 100}}]
  - name: Zazen gives 40 EN
    covers: [Zazen]
    given: {}
    script: [chance: [Zazen, Hook Rope], until: set, expect: {first: {hp: 100, en: 140}}]
  - name: Adrenaline trades 10 HP for 30 EN
    covers: [Adrenaline]
    given: {}
    script: [chance: [Adrenaline, Hook Rope], until: set, expect: {first: {hp: 90, en: 130}}]
  - name: Stray Shuriken takes 15 HP
    covers: [Stray Shuriken]
    given: {}
    script: [chance: [Stray Shuriken, Hook Rope], until: set, expect: {first: {hp: 85, en: 100}}]
  - name: Yakuza Ambush takes 25 HP
    covers: [Yakuza Ambush]
    given: {}
    script: [chance: [Yakuza Ambush, Hook Rope], until: set, expect: {first: {hp: 75, en: 100}}]
  - name: Acid Rain takes 10 HP and 10 EN
    covers: [Acid Rain]
    given: {}
    script: [chance: [Acid Rain, Hook Rope], until: set, expect: {first: {hp: 90, en: 90}}]
  - name: Overtime takes 20 EN
    covers: [Overtime]
    given: {}
    script: [chance: [Overtime, Hook Rope], until: set, expect: {first: {hp: 100, en: 80}}]
  - name: Neon Fire adds two burns
    covers: [Neon Fire]
    given: {}
    script: [chance: [Neon Fire, Hook Rope], until: set, expect: {first: {hp: 80, burns: 0}}]
  - name: Bad Omen adds a curse
    covers: [Bad Omen]
    given: {}
    script: [chance: [Bad Omen, Hook Rope], until: set, expect: {first: {en: 90, curses: 0}}]
  - name: Rush Hour takes 10 HP and sends the figure back to its start
    covers: [Rush Hour]
    given: {}
    script: [chance: [Rush Hour, Hook Rope], until: set, expect: {first: {hp: 90, at: [2, 1]}}]
  - name: Battle Haiku gives 10 karate DM for the next turn
    covers: [Battle Haiku]
    given: {}
    script:
      - {chance: [Battle Haiku, Hook Rope], until: set, expect: {first: {karate_dm: 10}}}
      - {chance: [Hook Rope, Hook Rope], until: {turn: 3, step: set}, expect: {first: {karate_dm: 0}}}
  - name: Sprained Wrist takes 10 karate DM for the next turn
    covers: [Sprained Wrist]
    given: {}
    script:
      - {chance: [Sprained Wrist, Hook Rope], until: set, expect: {first: {karate_dm: -10}}}
      - {chance: [Hook Rope, Hook Rope], until: {turn: 3, step: set}, expect: {first: {karate_dm: 0}}}
  - name: Jamming bans jitsu for the next turn
    covers: [Jamming]
    given: {}
    script:
      - {chance: [Jamming, Hook Rope], until: set, expect: {first: {jitsu_ban: 1}}}
      - {chance: [Hook Rope, Hook Rope], until: {turn: 3, step: set}, expect: {first: {jitsu_ban: 0}}}

  # Items
  - name: Secret Scroll gives 10 jitsu DM
    covers: [Secret Scroll]
    given: {step: items, first: {held: [Secret Scroll]}}
    script: [first: Secret Scroll, until: set, expect: {first: {jitsu_dm: 10, karate_dm: 0}}]
  - name: Cursed Blade gives 15 karate DM for 5 HP a turn
    covers: [Cursed Blade]
    given: {step: items, first: {held: [Cursed Blade]}}
    script: [first: Cursed Blade, until: set, expect: {first: {karate_dm: 15, hp: 95}}]
  - name: Chain Mail gives 10 HP and max HP, and takes 10 max EN
    covers: [Chain Mail]
    given: {step: items, first: {held: [Chain Mail]}}
    script: [first: Chain Mail, until: set, expect: {first: {hp: 110, max_hp: 160, max_en: 140}}]
  - name: Spare Battery gives 20 EN and max EN
    covers: [Spare Battery]
    given: {step: items, first: {held: [Spare Battery]}}
    script: [first: Spare Battery, until: set, expect: {first: {en: 120, max_en: 170}}]
  - name: Dynamo gives 5 EN a turn
    covers: [Dynamo]
    given: {step: items, first: {held: [Dynamo]}}
    script: [first: Dynamo, until: set, expect: {first: {en: 105}}]
  - name: Sushi Pack gives 20 HP once
    covers: [Sushi Pack]
    given: {step: items, first: {held: [Sushi Pack]}}
    script: [first: Sushi Pack, until: set, expect: {first: {hp: 120, equipment: 0}}]
  - name: Energy Drink gives 40 EN once
    covers: [Energy Drink]
    given: {step: items, first: {held: [Energy Drink]}}
    script: [first: Energy Drink, until: set, expect: {first: {en: 140, equipment: 0}}]
  - name: War Drug trades 10 HP for 20 karate DM in the next turn
    covers: [War Drug]
    given: {step: items, first: {held: [War Drug]}}
    script: [first: War Drug, until: set, expect: {first: {hp: 90, karate_dm: 20, equipment: 0}}]
  - name: Steel Menpo stops 10 more, but only with a guard
    covers: [Steel Menpo]
    given:
      step: battle
      first: {equipment: [Steel Menpo], program: [Guard]}
      second: {program: [&karate {card: Karate A, shape: row, dm: 30}, *karate]}
    script: [until: last, expect: {first: {hp: 65}}]
  - name: Tea Set recovers 10 more
    covers: [Tea Set]
    given: {step: battle, first: {equipment: [Tea Set], program: [Recovery]}}
    script: [until: last, expect: {first: {en: 125}}]
  - name: Hook Rope moves one cell more
    covers: [Hook Rope]
    given: {step: battle, first: {equipment: [Hook Rope], program: [Back]}}
    script: [first: 2, until: last, expect: {first: {at: [2, 1]}}]
  - name: Stun Knuckles take 5 EN with a karate hit
    covers: [Stun Knuckles]
    given: {step: battle, first: {equipment: [Stun Knuckles], program: [*karate, {card: Jitsu A, shape: row, dm: 30}]}}
    script: [until: last, expect: {second: {hp: 90, en: 145}}]
