format: 1
scenarios:
  - name: Everyone passes at once, and then the Two of Clubs leads
    given:
      turn: 0
      first: {hand: [Two of Clubs, Two of Diamonds, Two of Spades, Ace of Spades]}
      second: {hand: [Three of Clubs, Three of Diamonds, Three of Hearts]}
      third: {hand: [Four of Clubs, Four of Diamonds, Four of Hearts]}
      fourth: {hand: [Five of Clubs, Five of Diamonds, Five of Hearts]}
    script:
      - chance: across
      - first: [Two of Spades, Two of Clubs, Two of Diamonds]
      - second: [Three of Clubs, Three of Diamonds]
      - third: [Four of Clubs, Four of Diamonds]
      - fourth: [Five of Clubs, Five of Diamonds]
      - until: play
      - expect_now:
          active: third
          first: {hand: [Ace of Spades, Four of Clubs, Four of Diamonds, Four of Hearts]}
          cards: {Three of Hearts: {known_to: [second, fourth]}}
      - not_offered: {third: lead Two of Spades}
      - third: lead Two of Clubs
  - name: Players follow suit, no points fall on the first trick, and its taker leads
    given:
      first: {hand: [Two of Clubs, Two of Hearts, Two of Spades]}
      second: {hand: [Ace of Diamonds, Queen of Spades, Three of Hearts]}
      third: {hand: [King of Clubs, Four of Hearts, Three of Spades]}
      fourth: {hand: [Three of Clubs, Five of Hearts, Four of Spades]}
    script:
      - first: lead Two of Clubs
      - until: play
      - not_offered: {second: [discard Queen of Spades, discard Three of Hearts]}
      - second: discard Ace of Diamonds
      - until: play
      - not_offered: {third: discard Three of Spades}
      - until: {turn: 5, step: play}
      - expect_now: {active: third, third: {won: 4, points: 0}}
      - not_offered: {third: lead Four of Hearts}
  - name: A hand of nothing but hearts may lead one
    given: {turn: 45, active: first, first: {hand: [Two of Hearts, Nine of Hearts]}}
    script:
      - offered: {first: [lead Two of Hearts, lead Nine of Hearts]}
  - name: The Queen of Spades breaks hearts
    given:
      turn: 41
      active: first
      first: {hand: [Ace of Spades, Two of Hearts, Two of Diamonds]}
      second: {hand: [Queen of Spades, Three of Clubs, Three of Diamonds]}
      third: {hand: [Two of Spades, Four of Clubs, Four of Diamonds]}
      fourth: {hand: [Three of Spades, Five of Clubs, Five of Diamonds]}
    script:
      - first: lead Ace of Spades
      - until: {turn: 45, step: play}
      - expect_now: {first: {points: 13}}
      - offered: {first: lead Two of Hearts}
  - name: The last trick counts, and the fewest points win
    given:
      turn: 49
      active: first
      first: {hand: [Ace of Hearts]}
      second: {hand: [Two of Hearts], points: 2}
      third: {hand: [Two of Spades], points: 22}
      fourth: {hand: [Three of Spades]}
    script:
      - until: over
      - expect: {ending: played_out, winner: fourth, places: [2, 2, 4, 1], third: {payoff: 4}}
  - name: Shooting the moon gives the points to everyone else
    given:
      turn: 49
      active: first
      first: {hand: [Ace of Hearts], points: 25}
      second: {hand: [Two of Clubs]}
      third: {hand: [Two of Spades]}
      fourth: {hand: [Three of Spades]}
    script:
      - until: over
      - expect: {ending: moon, winner: first, first: {payoff: 26}, second: {payoff: 0}}
