format: 1
about: The five factions, and switching between them. `*quiet` rigs a turn's kotodama to be items, which stay unequipped.
scenarios:
  - name: Soukaiya and the Dojo, for a soul
    covers: [Soukaiya, Dragon Dojo]
    given: {first: {soul: [Musa], faction: [Dragon Dojo]}, second: {soul: [Hagane], faction: [Soukaiya]}}
    script:
      - expect:
          first: {karate_dm: 20, jitsu_dm: 0, max_hp: 150}
          second: {karate_dm: 30, jitsu_dm: 10, max_hp: 160, max_en: 140}

  - name: Yoroshisan trades 10 HP for 10 EN every turn
    covers: [Yoroshisan, yoroshisan_hp=every_turn, rule 7]
    given: &yoroshisan {step: statuses, first: {faction: [Yoroshisan], en: 100}}
    script:
      - &quiet {chance: [Hook Rope, Hook Rope]}
      - until: {turn: 3, step: set}
      - expect: {first: {hp: 130, en: 120}}

  - name: Or takes the HP only once
    covers: [yoroshisan_hp=once]
    set: {yoroshisan_hp: once}
    given: *yoroshisan
    script: [*quiet, until: {turn: 3, step: set}, expect: {first: {hp: 140, en: 120}}]

  - name: Statuses come before faction effects, and those before penalties
    covers: [rule 7]
    given:
      step: kotodama
      first: {faction: [Yoroshisan], en: 0}
      second: {soul: [Kaze], faction: [Yoroshisan], hp: 20}
    script:
      - chance: [Bad Omen, Acid Rain]
      - until: over
      - expect: {winner: first, step: factions, first: {en: 10}, second: {karate_loss: 0}}

  - name: A switch ends the old maximum at once, and the new one comes after the next turn, unfilled
    covers: [rule 6, Omura, Ikki Uchikowashi, start_at=maximum]
    given: {step: switch, first: {faction: [Omura], hp: 180, en: 130}}
    script:
      - not_offered: {first: Omura}
      - first: Ikki Uchikowashi
      - expect: {first: {hp: 150, max_hp: 150, en: 130, max_en: 150}}
      - *quiet
      - until: {turn: 2, step: end}
      - expect: {first: {max_hp: 150}}
      - until: set
      - expect: {turn: 3, first: {hp: 150, max_hp: 160, en: 130, max_en: 160}}

  - name: A new faction does nothing in the next turn's End either
    covers: [rule 6, Yoroshisan]
    given: {step: switch, first: {faction: [Dragon Dojo]}}
    script:
      - first: Yoroshisan
      - *quiet
      - until: {turn: 3, step: set}
      - expect: {first: {hp: 150}}
      - *quiet
      - until: {turn: 4, step: set}
      - expect: {first: {hp: 140}}

  - name: EN that is gained or lost once waits for the new faction too
    covers: [faction_en=once]
    set: {faction_en: once}
    given: {step: switch, first: &dojo {faction: [Dragon Dojo], en: 100}, second: *dojo}
    script:
      - {first: Omura, second: Ikki Uchikowashi}
      - *quiet
      - until: {turn: 2, step: end}
      - expect: {first: {en: 100}, second: {en: 100}}
      - *quiet
      - until: {turn: 4, step: set}
      - expect: {first: {en: 80}, second: {en: 110}}

  - name: Only a member may switch, and Mortal never to Soukaiya
    covers: [rule 6, Soukaiya, Mortal]
    given: {step: switch, first: {soul: [Mortal], faction: [Omura]}, second: {soul: [Kaze]}}
    script:
      - offered: {first: [pass, Yoroshisan]}
      - not_offered: {first: Soukaiya}
      - not_offered: {second: Omura}
