format: 1
scenarios:
  - name: Naraku outlives turn 6 and regains EN
    given: {turn: 6, step: statuses, first: {soul: [Naraku], en: 100}}
    script: [until: set, expect: {turn: 7, winner: none, first: {en: 115}}]
