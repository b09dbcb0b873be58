extends: ..
params: {rounds: 8}
