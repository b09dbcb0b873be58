format: 1
scenarios:
  - name: Players follow suit if they can, a trump beats the suit that was led, and the taker leads
    given:
      first: {hand: [Red 2, Blue 1]}
      second: {hand: [Red 1, Black 1]}
      third: {hand: [Blue 2, Black 2]}
    script:
      - first: Red 2
      - until: play
      - not_offered: {second: Black 1}
      - until: play
      - third: Black 2
      - until: play
      - expect_now: {active: third, third: {won: 3}}
      - until: over
      - expect: {winner: [second, third]}
