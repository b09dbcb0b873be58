format: 1
about: Plays a script of one move a turn. The script is in the parameters, so that all scripts share one kernel.

players: {default: 2, range: [2, 3]}
params:   # a move's number, plus 100 for each seat before the mover's
  move_1: {default: 0, range: [0, 230]}
  move_2: {default: 0, range: [0, 230]}
  move_3: {default: 0, range: [0, 230]}
  move_4: {default: 0, range: [0, 230]}
  move_5: {default: 0, range: [0, 230]}
  move_6: {default: 0, range: [0, 230]}
  move_7: {default: 0, range: [0, 230]}
  move_8: {default: 0, range: [0, 230]}

enums: {rarity: [common, rare]}
stats: {rarity: rarity}
card_types: {plain: {stats: [rank, rarity]}}
cards:
  Ash: {rank: 1, rarity: common}
  Elm: {rank: 2, rarity: common}
  Oak: {rank: 3, rarity: rare}

zones:
  deck: {visible: nobody}
  hand: {visible: owner}
  traps: {}
  table: {shared: true}
formats:
  built: {sections: {deck: {size: [0, 4]}, hand: {size: [0, 2]}}}
  sealed: {packs: {zone: deck, count: 1, by: rarity, slots: [{cards: 2, odds: {common: 1}}, {cards: 1, odds: {common: 1, rare: 1}}]}}
default_decks: [sealed]
game_state: {high: false, highs: 0}

verbs:
  gain(player, kind): create(kind, player.hand)
  perform(p:player, n): |
    if n == 1: move(top(p.deck), p.hand)
    if n == 2: shuffle(p.deck)
    if n == 3: reveal(p.hand)
    if n == 4: reveal(top(p.deck), to=p.left)
    if n == 5: move(choose(distinct(p.hand), by=p), table)
    if n == 6: move(choose(p.hand, by=p), p.traps, face_down=True)
    if n == 7: move(choose(p.hand, by=p), p.left.hand)
    if n == 8: move(choose(p.hand, by=p), p.deck)
    if n == 9: move(random(p.hand), p.deck, bottom=True)
    if n == 10: remove(top(p.deck))
    if n == 11: remove(choose(p.hand, by=p))
    if n == 12: gain(p, random(pool.where(it.rank < 3)))
    if n == 13: gain(p, "Ash")
    if n == 14: shuffle(p.traps)
    if n == 15: move(top(table), p.hand)
    if n == 16: move(first(p.traps), table)
    if n == 17: move(top(p.deck), p.traps, face_down=True)
    if n == 18: move(choose(p.deck, by=p), p.hand)
    if n == 19: reveal(choose(p.hand, by=p))
    if n == 20: shuffle(p.hand), move(p.hand, p.deck)
    if n == 21: move(top(p.deck), table)
    if n == 22: reveal(p.hand, to=p.left), move(choose(p.hand, by=p.left), p.deck)
    if n == 23: game.high = top(p.deck).rank > 1
    if n == 24: create(choose(pool.where(it.rank > 1), by=p), p.deck)
    if n == 25: move(top(p.deck), p.left.deck)
    if n == 26: shuffle(p.hand); game.high = any(p.hand, it.rank > 1)
    if n == 27: shuffle(p.hand); game.highs = len(p.hand.where(it.rank > 1))
    if n == 28: pass_round(hand)

turn:
  - step: move
    do: |
      n = {1: move_1, 2: move_2, 3: move_3, 4: move_4, 5: move_5, 6: move_6, 7: move_7, 8: move_8}[turn]
      perform(first(seats.where(it.seat > n // 100)), n % 100)
  - {step: look, do: "for p in seats: may(by=p)"}
endings: {time: {when: turn > 8}}
limits: {tokens: 8}
