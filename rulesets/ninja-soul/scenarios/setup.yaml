format: 1
about: Descension and Making, in real deals. `&tuned` makes three karate cards.
scenarios:
  - name: Both start with 150 HP and EN at the ends of the middle row, with a drawn soul and its jitsu cards
    covers: [rule 1, rule 2, Karate B, Karate C, Jitsu C]
    script:
      - chance: [Musa, Hagane]
      - until: making
      - expect:
          first:
            {hp: 150, en: 150, at: [2, 1], soul: [Musa],
             hand: [Up, Down, Forward, Back, Guard, Recovery, Karate A, Karate B, Karate C, Jitsu A, Jitsu B, Jitsu C]}
          second: {hp: 150, en: 150, at: [2, 4], soul: [Hagane], hand: 10}

  - name: Both players can draw the blank, which gets no jitsu and less karate DM
    covers: [rule 2, Mortal]
    script:
      - chance: [Mortal, Mortal]
      - until: making
      - expect: {first: {soul: [Mortal], hand: 9, karate_dm: -6}, second: {soul: [Mortal]}}

  - name: Real Ninja isn't drawn even when no other soul can be
    covers: [real_ninja=redraw, Real Ninja]
    set:
      {cards.Naraku.redrawn: true, cards.Musa.redrawn: true, cards.Hagane.redrawn: true, cards.Kaze.redrawn: true,
       cards.Mortal.redrawn: true}
    script: [until: making, expect: {first: {soul: 0}, second: {soul: 0}}]

  - name: Real Ninja can be drawn if that is allowed
    covers: [real_ninja=allowed, Real Ninja]
    set: {real_ninja: allowed}
    script:
      - chance: [Real Ninja, Kaze]
      - until: making
      - expect: {first: {soul: [Real Ninja], hand: 9}, second: {soul: [Kaze], hand: 9}}

  - name: A loadout pins a soul, or a soul and a faction
    covers: [rule 2, Real Ninja, Naraku]
    decks: [real-ninja, naraku+omura]
    script:
      - until: making
      - expect: {first: {soul: [Real Ninja], faction: 0}, second: {soul: [Naraku], faction: [Omura], hand: 12}}

  - name: Making prices each card by its DM and its cells, a jitsu at 60%, and then shows them
    covers: [rule 3, Karate A, Jitsu A]
    decks: [hagane, kaze]
    script:
      - first: [row > 30, cross > 40, square > 50, square > 50, Dragon Dojo]
      - second: &tuned [row > 30, row > 30, row > 30]
      - expect_now: {first: {faction: 0}, cards: {first's Karate B: {dm: 0}}}   # nothing shows until both have chosen
      - second: pass
      - until: set
      - expect:
          first: {faction: [Dragon Dojo]}
          second: {faction: 0}
          cards:
            first's Karate A: {shape: row, dm: 30, cost: 15, known_to: [first, second]}
            first's Karate B: {shape: cross, dm: 40, cost: 30}    # 15 + 10 + 2 cells at 2.5
            first's Karate C: {shape: square, dm: 50, cost: 50}   # 15 + 20 + 6 cells at 2.5
            Jitsu A: {shape: square, dm: 50, cost: 30}

  - name: Mortal isn't offered Soukaiya, and the Dojo gives it 5
    covers: [case 9, rule 3, Mortal, Soukaiya, Dragon Dojo]
    decks: [mortal, kaze]
    script:
      - first: *tuned
      - not_offered: {first: Soukaiya}
      - offered: {first: [pass, Dragon Dojo, Ikki Uchikowashi, Omura, Yoroshisan]}
      - first: Dragon Dojo
      - second: *tuned
      - offered: {second: Soukaiya}
      - {first: Forward, second: Forward}
      - {first: Karate A, second: Recovery}
      - {first: Guard, second: Down}
      - until: last
      - expect: {second: {hp: 121}}   # 30 - 6 + 5 = 29

  - name: Hagane must join a faction
    covers: [Hagane, rule 3]
    decks: [hagane, kaze]
    script:
      - first: *tuned
      - first: row > 30
      - not_offered: {first: pass}
      - offered: {first: Omura}

  - name: The first faction's maxima are filled
    covers: [start_at=maximum, faction_en=maximum, Omura, Ikki Uchikowashi]
    decks: [kaze+omura, kaze+ikki-uchikowashi]
    script:
      - &made {first: *tuned, second: *tuned, until: set}
      - expect:
          first: {hp: 180, max_hp: 180, en: 130, max_en: 130}
          second: {hp: 160, max_hp: 160, en: 160, max_en: 160}

  - name: Or play starts at the base values, within the maxima
    covers: [start_at=base]
    set: {start_at: base}
    decks: [kaze+omura, kaze+ikki-uchikowashi]
    script:
      - *made
      - expect: {first: {hp: 150, max_hp: 180, en: 130}, second: {hp: 150, max_hp: 160, en: 150, max_en: 160}}

  - name: A faction's EN can be gained or lost once, and the gain stops at the maximum
    covers: [faction_en=once]
    set: {faction_en: once}
    decks: [kaze+omura, kaze+ikki-uchikowashi]
    script:
      - *made
      - expect: {first: {en: 130, max_en: 150}, second: {en: 150, max_en: 150}}

  - name: The starting HP is a parameter
    covers: [rule 1]
    set: {starting_hp: 100}
    decks: [kaze+omura, kaze+dragon-dojo]
    script:
      - *made
      - expect: {first: {hp: 130}, second: {hp: 100, max_hp: 100}}
