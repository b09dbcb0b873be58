format: 1
title: Siege
about: A raid scores a point. Three turns of building score nothing, and then a shot from the tower scores six.
params: {turns: {default: 8, range: [4, 12]}, tower: {default: 6, range: [0, 12]}}
card_types: {omen: {stats: [luck]}}
cards: {Owl: {luck: 0}, Cat: {luck: 1}, Fox: {luck: 2}, Hare: {luck: 3}}
zones: {deck: {visible: nobody, start: [4 Owl, 4 Cat, 4 Fox, 4 Hare]}, seen: {}}
player_state: {score: 0, storeys: 0}
setup: [{step: deal, each: shuffle(me.deck)}]
turn:
  - {step: omen, do: "me.score += top(me.deck).luck; move(top(me.deck), me.seen)"}
  - {step: act, offer: [raid, forage, rest, build, fire], must: true, at_most: 1}
actions:
  raid: {do: me.score += 1; me.storeys = 0}
  forage: {do: "me.score += random(range(3)); me.storeys = 0"}
  rest: {do: me.storeys = 0}
  build: {when: me.storeys < 3, do: me.storeys += 1}
  fire: {do: me.score += tower if me.storeys == 3 else 0; me.storeys = 0}
endings: {dusk: {when: turn > 2 * turns, score: me.score}}
