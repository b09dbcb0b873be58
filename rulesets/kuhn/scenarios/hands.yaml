format: 1
given:
  first: {hand: [Jack]}
  second: {hand: [King]}
scenarios:
  - name: If nobody bets, the higher card takes the antes
    given: {}
    script:
      - not_offered: {first: [fold, call]}
      - {first: check, second: check}
      - until: over
      - expect: {winner: second, ending: showdown, first: {payoff: -1}, second: {payoff: 1}}
  - name: A bluff that isn't called wins, and shows no card
    given: {}
    script:
      - first: bet
      - not_offered: {second: [check, bet]}
      - second: fold
      - expect: {winner: first, ending: fold, first: {payoff: 1}, cards: {Jack: {known_to: [first]}}}
  - name: Those who checked answer a later bet, and the best card can fold
    set: {players: 3}
    given: {third: {hand: [Queen]}}
    script:
      - {first: check, second: check, third: bet}
      - {first: call, second: fold}
      - until: over
      - expect:
          winner: third
          first: {payoff: -2}
          second: {payoff: -1}
          third: {payoff: 3}
          cards: {Jack: {known_to: [first, second, third]}, King: {known_to: [second]}}
