format: 1
given:
  first: {hand: [Jack]}
  second: {hand: [King]}
  shared: {deck: [Queen]}
scenarios:
  - name: With no pair the higher card wins the antes
    given: {}
    script:
      - not_offered: {first: fold}
      - {first: call, second: call}
      - {first: call, second: call}
      - until: over
      - expect: {winner: second, ending: showdown, first: {payoff: -1}, second: {payoff: 1}}
  - name: A pair beats a higher card, and raises are 2 and then 4
    given: {shared: {deck: [Jack]}}
    script:
      - {first: bet, second: call}
      - {first: bet, second: call}
      - until: over
      - expect: {winner: first, first: {payoff: 7}}
  - name: A round has two raises, and folding loses what is in the pot
    given: {}
    script:
      - {first: bet, second: bet}
      - not_offered: {first: bet}
      - first: fold
      - expect: {winner: second, ending: fold, second: {payoff: 3}}
  - name: Equal cards draw
    given: {second: {hand: [Jack]}}
    script:
      - {first: call, second: call}
      - {first: call, second: call}
      - until: over
      - expect: {winner: draw, first: {payoff: 0}}
