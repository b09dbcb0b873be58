format: 1
about: A seventh soul and a sixth faction are one entry each. Both are invented for this file.
with:
  cards:
    Kage:
      type: soul
      jitsu_cards: 2
      jitsu_dm: 10
      effect: |
        on hit if card.type == jitsu: me.hp += 10
        [penalty] on penalties if me.at == foe.at: me.en -= 20
    Night Market: {type: faction, max_en: 20, effect: "on upkeep if me.held: me.en += 15"}
scenarios:
  - name: Descension can draw the new soul, and Making offers the new faction
    covers: [rule 2, rule 3]
    script:
      - chance: [Kage, Kaze]
      - first: [row > 30, row > 30, row > 30, row > 30, row > 30, Night Market]
      - second: [row > 30, row > 30, row > 30]
      - until: set
      - expect: {first: {soul: [Kage], faction: [Night Market], hand: 11, en: 170}}

  - name: A loadout can name them
    decks: [kage+night-market]
    script: [until: making, expect: {second: {soul: [Kage], faction: [Night Market]}}]

  - name: Their numbers and abilities apply
    given:
      step: battle
      first: {soul: [Kage], faction: [Night Market], hp: 100, en: 100, at: [2, 4], program: [{card: Jitsu A, shape: row, dm: 30}]}
    script:
      - chance: [Katana, Katana]
      - until: set
      - expect: {first: {hp: 110, en: 95}, second: {hp: 110}}

  - name: Voiding and the delay after a switch cover them with no more said
    given: {step: switch, first: {soul: [Kage], faction: [Omura], held: [Katana], en: 100, at: [2, 4], voided: true}}
    script:
      - first: Night Market
      - until: end
      - expect: {first: {en: 100, max_en: 150, jitsu_dm: 0}}
