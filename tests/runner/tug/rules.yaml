# A tug of war that ends with the pull of turn `length + 1`.
format: 1
params: {length: {default: 1100, range: [1, 5000]}}
limits: {turns: 6000}
player_state: {rope: 0}
turn:
  - {step: pull, do: "me.rope += choose([0, 1, 2])"}
endings:
  bell: {when: turn > length, score: me.rope}
