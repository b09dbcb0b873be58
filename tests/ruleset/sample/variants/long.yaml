extends: ..
params: {life: 20}
rulings: {strike_back: true}
turn:
  - {step: upkeep, before: main, do: draw(1)}
cards:
  wolf: {power: 3}
