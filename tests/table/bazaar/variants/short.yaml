extends: ..
about: One turn.
params: {rounds: 1}
