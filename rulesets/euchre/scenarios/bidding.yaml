format: 1
given:
  turn: 0
  shared: {kitty: []}
  first: {hand: [Nine of Clubs, Ten of Clubs]}
  second: {hand: [Nine of Spades, Ten of Spades]}
  third: {hand: [Ace of Hearts, King of Hearts]}
  fourth: {hand: [Nine of Diamonds, Ten of Diamonds]}
scenarios:
  - name: The dealer takes an upcard that is ordered up, and buries another card
    given: {shared: {upcard: [Jack of Hearts]}}
    script:
      - not_offered: {first: name_trump clubs}
      - {first: decline, second: order_up}
      - fourth: bury Nine of Diamonds
      - second: "no"
      - until: play
      - expect_now:
          active: first
          shared: {trump: hearts, maker: second, kitty: [Nine of Diamonds]}
          fourth: {hand: [Ten of Diamonds, Jack of Hearts]}
          cards: {Nine of Diamonds: {known_to: [fourth]}}
  - name: The second time round any other suit may be named, and the dealer must
    given: {shared: {upcard: [Jack of Hearts]}}
    script:
      - {first: decline, second: decline, third: decline, fourth: decline}
      - not_offered: {first: [order_up, name_trump hearts]}
      - {first: decline, second: decline, third: decline}
      - not_offered: {fourth: decline}
      - fourth: [name_trump diamonds, "no"]
      - until: play
      - expect_now: {shared: {trump: diamonds, maker: fourth, upcard: 1}}
  - name: The partner of a player who goes alone doesn't even lead
    given: {shared: {upcard: [Jack of Hearts]}}
    script:
      - {first: decline, second: decline, third: order_up, fourth: bury Nine of Diamonds}
      - third: "yes"
      - until: play
      - expect_now: {active: second}
