format: 1
about: A game that exists only to use the whole language.
params: {life: 20}
rulings: {stacking: {options: [true, false]}}
enums: {tribe: [elf, orc]}
patterns: {cross: ".x. xxx .x."}
zones:
  deck: {visible: nobody, start: [4 Wolf, 3 Bolt, 2 Snare, 2 Elf]}
  hand: {visible: owner}
  lane: {grid: [2, 3]}
  traps: {holds: it.trap}
  limbo: {}
  graveyard: {}
stats: {tribes: [tribe]}
card_types:
  unit: {stats: [power], optional: [tribes], active_in: lane}
  spell: {}
keywords:
  guard: Does nothing by itself.
  thorns: {effect: "on hurt: hit(foe, n)"}
card_state: {tired: false, silenced: false, wounds: {start: 0, reset: turn}, level: {start: 1, keep: true}}
player_stats: {max_life: life}
player_state: {health: {start: life, min: 0, max: it.max_life}, gold: 0, result: 0}
events: ["appear(card)", "hurt(card, amount)", "dawn(player)"]
abilities:
  cast: {active_in: hand, before: "move(self, limbo)", after: "move(self, graveyard)"}
  trap: {active_in: traps, after: "move(self, graveyard)"}
  use: {once: turn}
void: self.silenced and tag != "drawback"
rules:
  income: "on dawn: me.gold += 1"
define:
  ready: me.lane.where(not it.tired)
  strongest_but(card): |
    most = 0
    for other in me.lane:
        if other != card:
            most = max(most, other.power)
    return most
verbs:
  draw(n, player=me): move(top(player.deck, n), player.hand)
  hit(victim:thing, n): |
    if is_player(victim):
        victim.health -= n
    else:
        victim.wounds += n
        trigger(hurt, victim, n)
  pay(n): {can: me.gold >= n, do: me.gold -= n}
setup:
  - {step: deal, each: "shuffle(me.deck); draw(4)"}
turn:
  - {step: dawn, do: "trigger(dawn, me); draw(1)"}
  - {step: main, offer: [summon, lay], responses: true}
responses: {offer: [cast, trap, use], when: stacking}
actions:
  summon:
    choose: {card: me.hand.where(it.type == unit), space: me.lane.slots.where(not it.card)}
    do: |
      move(card, space)
      trigger(appear, card)
  lay:
    choose: {card: me.hand.where(it.trap)}
    do: move(card, me.traps, face_down=True)
checks:
  dies: {each: lane, when: it.wounds >= it.power, do: "move(it, graveyard)"}
endings:
  defeat: {lose: me.health <= 0}
  time: {when: turn > 12, score: me.health}
cards:
  Wolf: {type: unit, power: 3}
  Elf: {type: unit, power: 1, tribes: [elf]}
  Lord: {type: unit, power: 2, effect: "while: boost(me.lane.where(elf in it.tribes), power=2, guard=1)"}
  Bramble: {type: unit, power: 9, effect: Thorns 2}
  Ward: {type: unit, power: 1, effect: "instead of hit if victim == me: hit(victim, n - 1)"}
  Herald: {type: unit, power: 1, effect: "on any appear if card != self: me.result = me.result * 10 + 1"}
  Crier: {type: unit, power: 1, effect: "on any appear: me.result = me.result * 10 + 2; foe.result = foe.result * 10 + 3"}
  Miser: {type: unit, power: 1, effect: "use(pay(2)): draw(1); [drawback] on dawn: hit(me, 1)"}
  Giant: {type: unit, power: 5, effect: "while: boost(me, max_life=5)"}
  Bolt: {type: spell, effect: "cast: hit(target(lane | players), 3)"}
  Omen: {type: spell, effect: "cast: boost(target(lane), power=4, turns=2, delay=1)"}
  Recall: {type: spell, effect: "cast: move(target(lane), hand)"}
  Snare: {type: spell, effect: "trap if stack: negate()"}
  Study: {type: spell, effect: "cast: me.lane.level += 1; hit(me.lane, 1)"}
  Census:
    type: spell
    effect: |
      cast:
          me.result = len(ready) * 1000 + sum(c.power for c in me.lane if c.power > 1) * 100
          me.result += strongest_but(best(me.lane, it.power)) * 10 + len(lane.where(covers(cross, slot(me.lane, 1, 1), it.slot)))
  Divide: {type: spell, effect: "cast: me.result = -7 // me.gold * 10 + -7 % me.gold"}
  Search: {type: spell, effect: "cast: move(choose(me.deck.where(it.type == unit)), hand); shuffle(me.deck)"}
  Sum: {type: spell, effect: "cast: move(subset(me.lane, weight=it.power, total=me.gold, at_least=2), graveyard)"}
  Line: {type: spell, effect: "cast: move(subset(me.lane, count=2, line=True, some=it.tired), graveyard)"}
  Same: {type: spell, effect: "cast: move(subset(me.lane, at_least=2, at_most=3, same=it.power), graveyard)"}
