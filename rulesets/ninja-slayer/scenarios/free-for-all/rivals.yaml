format: 1
given:
  first: {deck: [5 Powder Mule]}
  second: {deck: [5 Powder Mule]}
  third: {deck: [5 Powder Mule]}
scenarios:
  - name: Only the rival and their characters can be attacked
    given:
      first: {field: [Hired Cleaver]}
      second: {field: [Gutter Viper]}
      third: {field: [Wire Walker]}
    script:
      - first: [challenge third, attack Hired Cleaver]
      - offered: {first: [third, Wire Walker]}
      - not_offered: {first: [second, Gutter Viper]}
      - first: third
      - expect: {second: {damage: 0}, third: {damage: 2}}
  - name: The rival's cards strike back at the attacker, and so do a bystander's
    given:
      first: {field: [Cinder Fox Ablaze], deck: [9 Powder Mule]}
      second: {hand: [Bottle Rocket], ether: [2 Powder Mule]}
      third: {deck: [Bottle Rocket, 5 Powder Mule]}
    script:
      - first: [challenge third, attack Cinder Fox Ablaze, third]
      - second: cast Bottle Rocket
      - expect: {first: {damage: 2}, second: {damage: 0}, third: {damage: 2}}
  - name: A player who loses is out with their characters, and the others play on
    given:
      first: {field: [Hired Cleaver, Wire Walker]}
      second: {damage: [9 Powder Mule], field: [Gutter Viper]}
    script:
      - first: [challenge second, attack Hired Cleaver, second]
      - expect: {out: [second], winner: none, second: {field: 0}, cards: {Wire Walker: {wounds: 0}}}
      - until: {turn: 2, step: stand}
      - expect_now: {active: third, shared: {rival: first}, first: {field: 2}, cards: {Wire Walker: {bowed: false}}}
  - name: The last player left wins, and the later out ranks higher
    given:
      out: [second]
      first: {field: [Hired Cleaver]}
      third: {damage: [9 Powder Mule]}
    script:
      - first: attack Hired Cleaver > third
      - expect: {winner: first, places: [1, 3, 2]}
  - name: Each player draws from Pirate Broadcast
    given: {first: {hand: [Pirate Broadcast], ether: [Powder Mule]}}
    script:
      - first: [challenge second, cast Pirate Broadcast]
      - expect: {second: {hand: 2}, third: {hand: 2}}
