extends: ..
about: A smaller, dearer Troll, and gold for the second player.
params: {second_bonus: 5}
cards:
  Troll: {cost: 5, power: 3, health: 4}
