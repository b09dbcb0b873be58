# A market whose truth is known. A card scores its cost, until a test plants a fault.
# The rich start ahead and can pay more, so dear cards go with winning far more than they cause it.
format: 1
title: Market
players: {default: 2, range: [1, 4]}
params:
  buys: {default: 4, range: [1, 4]}
  luck: {default: 10, range: [1, 100]}
  head_start: {default: 6, range: [0, 20], about: Points for being rich.}
  combo: {default: 0, range: [0, 50], about: Points for having a key and a lock.}
zones:
  supply: {shared: true, visible: nobody, start: {each: it.cost > 0, count: 2}}
  market: {shared: true}
  goods: {}
card_types:
  ware: {stats: [cost, power, key, lock]}
cards:
  A: &cheap {type: ware, cost: 2, power: 2, key: 0, lock: 0}
  B: *cheap
  C: *cheap
  D: *cheap
  E: *cheap
  F: *cheap
  G: *cheap
  H: *cheap
  Key: {type: ware, cost: 2, power: 2, key: 1, lock: 0}
  Lock: {type: ware, cost: 2, power: 2, key: 0, lock: 1}
  V: &dear {type: ware, cost: 4, power: 4, key: 0, lock: 0}
  W: *dear
  X: *dear
  Y: *dear
  Z: *dear
player_state: {points: 0, rich: 0}
define:
  total: me.points + sum(me.goods, it.power) + (combo if any(me.goods, it.key) and any(me.goods, it.lock) else 0)
setup:
  - step: open
    do: shuffle(supply); move(top(supply, 5), market)
    each: |
      me.rich = random(range(2))
      me.points = random(range(luck)) + head_start * me.rich
turn:
  - {step: shop, offer: [buy], at_most: 1, must: true}
  - {step: restock, do: "move(market, supply); shuffle(supply); move(top(supply, 5), market)"}
actions:
  buy:
    choose: {card: market.where(it.cost <= 2 + 2 * me.rich)}
    do: move(card, me.goods)
endings:
  closed: {when: turn > buys * player_count, score: total}
