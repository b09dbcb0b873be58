format: 1
title: Three Bridges
about: Draft an army, send it over three bridges, and bring down the other keep.
invented: The whole game was made up for the tutorial.

params:
  life: {default: 20, range: [1, 60], about: What each keep starts with.}
  picks: {default: 8, range: [0, 12], about: Cards that each player drafts.}
  opening_hand: {default: 3, range: [1, 8], about: Cards drawn before the first turn.}
  second_bonus: {default: 0, range: [0, 5], about: Extra gold on the second player's first turn.}

rulings:
  strike_back: {options: [true, false], about: Whether a unit that is struck deals its own damage too.}

zones:
  supply: {shared: true, visible: nobody, start: {each: not it.basic, count: 3}}
  market: {shared: true}
  deck: {visible: nobody}
  hand: {visible: owner}
  bridge: {grid: [1, 3]}
  discard: {}

stats: {basic: flag}
card_types:
  unit: {stats: [cost, power, health, basic], active_in: bridge}
  spell: {stats: [cost, basic]}

card_state: {wounds: 0, ready: false}
player_state: {keep: life, gold: 0, drafted: 0}

formats:
  starter:
    sections:
      deck: {size: 6, allow: it.basic}

events: ["arrive(card)", "fall(card)"]

keywords:
  armor: Takes that much less damage from each blow.
  swift: {about: Strikes on the turn it arrives., effect: "on arrive: self.ready = True"}

abilities:
  cast:
    about: Pay for a spell in your hand, do what it says, and discard it.
    active_in: hand
    cost: pay(self.cost)
    after: move(self, discard)

verbs:
  draw(n): move(top(me.deck, n), me.hand)
  pay(n): {can: me.gold >= n, do: me.gold -= n}
  hurt(card, n): card.wounds += max(0, n - card.armor)

setup:
  - step: prepare
    about: Shuffle the supply and turn up four cards.
    do: |
      shuffle(supply)
      move(top(supply, 4), market)
  - {step: draft, offer: [take], alternate: true, must: true}
  - {step: deal, each: "shuffle(me.deck); draw(opening_hand)"}

turn:
  - step: dawn
    about: Draw a card, ready your units, and take gold equal to the round, up to 6.
    do: |
      draw(1)
      me.bridge.ready = True
      me.gold = min(6, (turn + 1) // 2) + (second_bonus if turn == 2 else 0)
  - {step: main, offer: [deploy, cast]}
  - step: battle
    about: Each ready unit strikes the unit across its bridge, or else the keep.
    do: |
      for attacker in me.bridge.where(it.ready):
          blocker = slot(foe.bridge, 1, attacker.column).card
          if blocker:
              hurt(blocker, attacker.power)
              if strike_back:
                  hurt(attacker, blocker.power)
          else:
              foe.keep -= attacker.power

actions:
  take:
    about: Put a card from the market in your deck, and turn up another.
    when: me.drafted < picks
    choose: {card: market}
    plays: false
    do: |
      move(card, me.deck)
      move(top(supply), market)
      me.drafted += 1
  deploy:
    about: Pay for a unit and put it on a free bridge.
    choose:
      card: me.hand.where(it.type == unit and can(pay(it.cost)))
      space: me.bridge.slots.where(not it.card)
    do: |
      pay(card.cost)
      move(card, space)
      trigger(arrive, card)

checks:
  fallen:
    about: A unit with as many wounds as health is discarded.
    each: bridge
    when: it.wounds >= it.health
    do: |
      move(it, discard)
      trigger(fall, it)

endings:
  conquest: {lose: me.keep <= 0}
  nightfall: {when: turn > 24, score: me.keep}

metrics:
  keep_left: me.keep
