format: 1
scenarios:
  - name: Points come from tributes, which need no line, and not from sending
    given:
      turn: 3
      step: main
      first: {field: [Cinder Pup, {card: Kiln Hound, at: [2, 4]}], extra: [Chariot of Sparks]}
    script:
      - not_offered: {first: Cinder Pup}
      - first: line summon Chariot of Sparks > Cinder Pup > Kiln Hound > 1,1
      - expect: {first: {points: 5, field: [Chariot of Sparks]}}
  - name: A player who can't draw loses
    given: {turn: 3}
    script:
      - until: over
      - expect: {winner: second, ending: decked, turn: 3}
