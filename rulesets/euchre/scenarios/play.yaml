format: 1
given:
  shared: {trump: hearts, maker: first}
scenarios:
  - name: The left bower follows trump and beats its Ace, but not the right bower
    given:
      first: {hand: [Ace of Hearts, Nine of Diamonds]}
      second: {hand: [Jack of Diamonds, Ace of Diamonds]}
      third: {hand: [Jack of Hearts, Nine of Spades]}
      fourth: {hand: [Ace of Clubs, Ace of Spades]}
    script:
      - first: lead Ace of Hearts
      - until: play
      - not_offered: {second: [discard Ace of Diamonds, follow Ace of Diamonds]}
      - second: follow Jack of Diamonds
      - until: {turn: 4, step: play}
      - fourth: discard Ace of Clubs
      - until: play
      - expect_now: {active: third, third: {tricks: 1}}
  - name: The left bower doesn't follow its printed suit, and trumps it
    given:
      first: {hand: [Ace of Diamonds]}
      second: {hand: [Jack of Diamonds]}
      third: {hand: [Ace of Hearts]}
      fourth: {hand: [Ace of Spades]}
    script:
      - until: {turn: 2, step: play}
      - second: discard Jack of Diamonds
      - until: {turn: 5, step: play}
      - expect_now: {second: {tricks: 1}}
  - name: Three tricks between them give the makers a point
    given:
      first: {hand: [Ace of Clubs], tricks: 1}
      second: {hand: [Nine of Clubs], tricks: 2}
      third: {hand: [Ten of Clubs], tricks: 1}
      fourth: {hand: [Ace of Spades]}
    script:
      - until: over
      - expect: {ending: made, winner: [first, third], third: {payoff: 1}, fourth: {payoff: -1}}
  - name: Two tricks are a euchre, worth two to the defenders
    given:
      first: {hand: [Ace of Clubs], tricks: 2}
      second: {hand: [Nine of Hearts], tricks: 2}
      third: {hand: [Ten of Clubs]}
      fourth: {hand: [Ace of Spades]}
    script:
      - until: over
      - expect: {ending: euchred, winner: [second, fourth], fourth: {payoff: 2}}
  - name: All five alone are worth four, to the partner too
    given:
      shared: {alone: true}
      first: {hand: [Ace of Clubs], tricks: 4}
      second: {hand: [Nine of Clubs]}
      third: {hand: [Jack of Hearts]}
      fourth: {hand: [Ace of Spades]}
    script:
      - until: over
      - expect: {ending: march, winner: [first, third], third: {payoff: 4, hand: 1}}
