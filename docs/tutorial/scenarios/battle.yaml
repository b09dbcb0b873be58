format: 1
scenarios:
  - name: Armor softens a blow, and an open bridge leads to the keep
    given:
      turn: 3
      first:
        bridge: [{card: Spearman, at: [1, 1]}, {card: Recruit, at: [1, 2]}]
      second:
        bridge: [{card: Shieldbearer, at: [1, 1]}]
    script:
      - until: {turn: 4, step: dawn}
      - expect:
          second: {keep: 19}
          cards: {Shieldbearer: {wounds: 1}, Spearman: {wounds: 1}}

  - name: Only a swift unit strikes on the turn it arrives
    given:
      turn: 3
      first: {hand: [Scout, Recruit]}
    script:
      - first: deploy Scout > 1,1
      - first: deploy Recruit > 1,2
      - until: {turn: 4, step: dawn}
      - expect:
          second: {keep: 18}

  - name: A fallen Sapper damages the keep
    given:
      first: {hand: [Sling]}
      second: {bridge: [Sapper]}
    script:
      - first: cast Sling > Sapper
      - expect:
          first: {keep: 18, discard: [Sling]}
          second: {bridge: 0}

  - name: The players draft in turn
    set: {picks: 1}
    given:
      turn: 0
      shared: {supply: [Scout, Troll, Volley, Lancer]}
    script:
      - first: take Troll
      - second: take Scout
      - until: deal
      - expect_now:
          first: {deck: [Troll]}
          second: {deck: [Scout]}
