format: 1
scenarios:
  - name: Packs go to the left, and two Dumplings are worth four
    given:
      first: {pack: [Dumpling, Eel]}
      second: {pack: [Rice, Eel]}
      third: {pack: [Rice, Rice]}
      fourth: {pack: [Rice, Dumpling]}
    script:
      - {first: Dumpling, second: Rice, third: Rice, fourth: Rice}
      - until: over
      - expect: {winner: [first, second, third], first: {plate: [2 Dumpling]}, second: {plate: [Rice, Eel]}}
