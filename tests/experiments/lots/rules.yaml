format: 1
title: Lots
about: One ticket is drawn, so each seat's chance is its share of the tickets. A game lasts two turns a player.
players: {default: 4, range: [2, 6]}

params:
  tickets: {default: 10, range: [10, 10], about: Each player's.}
  third_extra: {default: 10, range: [0, 30], about: The third player's further tickets.}
game_state: {drawn: 0}
setup:
  - step: draw
    do: game.drawn = random(range(tickets * player_count + (third_extra if player_count > 2 else 0)))
turn:
  - {step: wait, offer: [hope, sigh], must: true, at_most: 1}
actions:
  hope: {do: game.drawn += 0}
  sigh: {do: game.drawn += 0}
endings:
  result:
    when: turn > 2 * player_count
    score: any(me.team, it.seat == (game.drawn // tickets + 1 if game.drawn < tickets * player_count else 3))
