# An invented game that uses every section and shorthand of the files. It is for reading, not for playing.
format: 1
title: Sample
params:
  life: 5
  deck_size: {default: 6, range: [4, 12], about: Cards in a deck.}
  packs: {default: 2, range: [1, 3]}
rulings:
  strike_back: {options: [false, true], about: Whether a defender deals damage.}
  copies: {options: [name_or_alias, name_and_alias]}
enums:
  rarity: [common, rare, ultra_rare]
  tribe: [beast, sea_folk]
zones:
  deck: {visible: nobody}
  extra: {visible: owner}
  field: {grid: [2, 5]}
  leader:
  banner: {}
  market: {shared: true, start: {each: it.type == unit and it.cost < life, count: 2}}
stats: {rarity: rarity, tribes: [tribe], alias: text, royal: flag}
card_types:
  unit: {stats: [cost, power, rarity], optional: [tribes, alias], active_in: field}
  spell: {stats: [cost, rarity]}
  leader: {stats: royal}
  banner: {stats: royal}
card_state: {tired: false, wounds: {start: 0, reset: turn}}
keywords: [guard, first_strike, armor]
events: [appear(card), hit(player, card)]
abilities:
  rescue: {active_in: deck}
define:
  strong(card): card.power > 3
verbs:
  draw(n, player=me): |
    for _ in range(n):
      move(player.deck.top, player.field)
  rest: {do: self.tired = True, can: not self.tired}
turn:
  - {step: begin, do: draw(1)}
  - {step: main, offer: [play, rescue]}
actions:
  play:
    choose: {card: me.deck}
    do: move(card, me.field)
endings:
  empty: {lose: len(me.deck) == 0}
cards:
  Old Queen: {type: leader, royal: true}
  Rebel: {type: leader}
  Crown: {type: banner, royal: true}
  Red Flag: {type: banner}
formats:
  built:
    sections:
      deck: {size: deck_size, allow: "it.type in (unit, spell)"}
      extra: {size: [0, 2]}
    limits:
      - {at_most: 3, per: name, when: copies == name_or_alias}
      - {at_most: 3, per: alias, when: copies == name_or_alias}
      - {at_most: 3, per: [name, alias], when: copies == name_and_alias}
      - {at_most: 2, of: it.rescue}
  sealed:
    packs:
      zone: deck
      count: packs
      by: rarity
      slots:
        - {cards: 4, odds: {common: 1}}
        - {cards: 1, odds: {rare: 3, ultra_rare: 1}}
  duel:
    pick:
      leader: it.type == leader
      banner: it.type == banner and (leader.royal or not it.royal)
metrics:
  left: len(me.deck)
