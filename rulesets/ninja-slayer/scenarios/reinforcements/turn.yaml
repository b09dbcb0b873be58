format: 1
scenarios:
  - name: Characters are entered only after the ikusa
    given:
      turn: 3
      step: ether
      first: {hand: [Rooftop Courier], ether: [Noodle Cook], deck: [5 Noodle Cook]}
      second: {deck: [5 Noodle Cook]}
    script:
      - first: enter Rooftop Courier
      - expect: {step: reinforcements, first: {field: 1}}
      - not_offered: {first: attack Rooftop Courier}
      - until: {turn: 4}
      - expect: {cards: {Rooftop Courier: {bowed: false}}}
