format: 1
scenarios:
  - name: The end columns are safe before the third turn
    given: {turn: 2, step: battle}
    script: [until: last, expect: {first: {hp: 150}, second: {hp: 150}}]
  - name: From the third turn they burn
    given: {turn: 3, step: battle, first: {at: [1, 2]}}
    script: [until: last, expect: {first: {hp: 150}, second: {hp: 130}}]
  - name: More HP wins after the eighth turn
    given: {turn: 8, step: statuses, first: {hp: 40}, second: {hp: 41}}
    script: [until: over, expect: {winner: second, ending: decision, turn: 8}]
