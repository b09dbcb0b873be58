# A game for any table whose truth is known. Each player throws a die, and then takes bread or cake twice.
format: 1
title: Feast
players: {default: 4, range: [1, 6]}
params:
  luck: {default: 12, range: [1, 100], about: The sides of the die.}
  third_bonus: {default: 0, range: [0, 20], about: What the third seat starts with.}
  cake: {default: 1, range: [0, 20], about: What cake adds. Bread adds 1.}
  crumbs: {default: 0, range: [0, 9], about: It decides nothing.}
player_state: {points: 0, mess: 0}
game_state: {over: false}
setup:
  - step: throw
    each: |
      me.points = random(range(luck)) + (third_bonus if me.seat == 3 else 0)
      me.mess = crumbs
turn:
  - {step: eat, offer: [take_bread, take_cake], must: true, at_most: 1}
  - {step: clear, do: game.over = turn == 2 * player_count}
actions:
  take_bread: {do: me.points += 1}
  take_cake: {do: me.points += cake}
endings:
  full: {when: game.over, score: "sum(me.team, it.points)"}
