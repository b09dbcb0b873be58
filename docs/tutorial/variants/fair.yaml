extends: ..
about: A dearer Troll, and a coin for the second player.
params: {second_bonus: 1}
cards:
  Troll: {cost: 6}
