format: 1
about: An invented game in which every way to change a card meets every other.
zones:
  deck: {visible: nobody, start: {each: "true", count: 1}}
  hand: {visible: owner}
  field: {}
  discard: {}
card_types:
  unit: {stats: [power, toughness], active_in: field}
  spell: {}
keywords:
  legacy: {effect: "on die: foe.life -= n"}
  leader: {effect: "while: boost(me.field, toughness=n)"}
  archer: {effect: "use once: target(foe.field).wounds += n"}
card_state: {wounds: {start: 0, max: it.toughness + 1}}
player_stats: {might: "sum(me.field, it.power)", guard: 3}
player_state: {life: 40}
events: [die(card)]
abilities:
  cast: {active_in: hand, before: "move(self, discard)"}
  use: {}
responses: {offer: [cast, use]}
setup: [{step: deal, each: "shuffle(me.deck); move(top(me.deck, 8), me.hand)"}]
turn:
  - {step: draw, do: "move(top(me.deck, 2), me.hand)"}
  - {step: main, offer: [summon, cast, use], responses: true}
  - {step: strike, do: "foe.life -= max(0, me.might - foe.guard)"}
actions:
  summon: {choose: {card: me.hand.where(it.type == unit)}, do: "move(card, me.field)"}
checks:
  dies: {each: field, when: it.wounds >= it.toughness, do: "move(it, discard); trigger(die, it)"}
endings:
  defeat: {lose: me.life <= 0}
  time: {when: turn > 8, score: me.life}
cards:
  Cub: {type: unit, power: 1, toughness: 2, effect: Legacy 1}
  Boar: {type: unit, power: 4, toughness: 1, effect: "on any die: boost(self, power=1, turns=forever)"}
  Coach: {type: unit, power: 2, toughness: 3, effect: "while: boost(me.field.where(it.power <= 2), power=1)"}
  Mirror: {type: unit, power: 1, toughness: 3, effect: "while: swap(foe.field, power, toughness)"}
  Monk: {type: unit, power: 1, toughness: 2, effect: "while: silence(best(foe.field, it.power))"}
  Smith: {type: unit, power: 1, toughness: 2, effect: "Leader 1; while me.might < 6: boost(me.field, archer=1)"}
  Wall: {type: unit, power: 0, toughness: 4, effect: "while: multiply(me, guard=2)"}
  Wither: {type: spell, effect: "cast: set(target(field), power=0, toughness=1, delay=1)"}
  Crown: {type: spell, effect: "cast: boost(target(field), leader=2, legacy=2, turns=2)"}
  Hush: {type: spell, effect: "cast: silence(foe.field, turns=2)"}
  Mimicry: {type: spell, effect: "cast: copy(target(me.field), target(foe.field), turns=2)"}
  Hex: {type: spell, effect: "cast: transform(target(field), random(pool.where(it.type == unit)))"}
  Brood: {type: spell, effect: "cast: transform(choose(me.hand), random(pool))"}
