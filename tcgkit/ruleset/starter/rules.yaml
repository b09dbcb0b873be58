format: 1
title: My game
about: Play units, attack with them, and bring the other player's health to zero.

# Numbers to experiment with, as in `tcgkit compare . --try life=20`.
params:
  life: {default: 15, range: [1, 60], about: The health that each player starts with.}
  opening_hand: {default: 4, range: [0, 10], about: Cards drawn before the first turn.}

# Rules that you haven't settled. The first option is in force; `tcgkit rulings .` tries the others.
rulings:
  first_turn_draw: {options: [false, true], about: Whether the first player draws on turn 1.}

# Where cards can be, and who sees them there. Each player has their own.
zones:
  deck: {visible: nobody}
  hand: {visible: owner}
  field: {visible: all}
  discard: {visible: all}

# The cards are in cards.csv, with a column for each stat.
card_types:
  unit: {stats: [cost, power, toughness], active_in: field}
  spell: {stats: [cost]}

# The decklists are in decks/, and must fit this.
formats:
  standard:
    sections:
      deck: {size: 20}
    limits:
      - {at_most: 4, per: name}

# Values that change in play, and what they start at.
card_state:
  ready: false
  wounds: {start: 0, reset: turn}
player_state: {health: life, mana: 0}

# The words that a card's effect may use: keywords, `on arrive: ...`, `cast: ...` and the verbs.
keywords:
  guard: Must be attacked before anything else.
events: [arrive(card)]
abilities:
  cast:
    about: Pay for a spell in your hand, do what it says, and discard it.
    active_in: hand
    cost: pay(self.cost)
    after: move(self, discard)
verbs:
  draw(n): move(top(me.deck, n), me.hand)
  pay(n): {can: me.mana >= n, do: me.mana -= n}
  hit(victim:thing, n): |   # a thing is a card or a player
    if is_player(victim):
        victim.health -= n
    else:
        victim.wounds += n

define:
  guards: foe.field.where(it.guard)

setup:
  - step: deal
    about: Each player shuffles and draws their opening hand.
    each: shuffle(me.deck); draw(opening_hand)

# `me` is the player whose turn it is, and `foe` is the other.
turn:
  - step: refresh
    about: Ready your units, and take mana equal to the round.
    do: |
      me.field.ready = True
      me.mana = (turn + 1) // 2
  - {step: draw, about: Draw a card., when: turn > 1 or first_turn_draw, do: draw(1)}
  - {step: main, offer: [summon, cast, attack]}

actions:
  summon:
    about: Pay for a unit and put it on the field. It can attack from your next turn.
    choose:
      card: me.hand.where(it.type == unit and can(pay(it.cost)))
    do: |
      pay(card.cost)
      move(card, me.field)
      trigger(arrive, card)
  attack:
    about: A ready unit deals its power to the other player or to a unit, which strikes back.
    choose:
      attacker: me.field.where(it.ready)
      victim: (foe.field | foe).where(it.guard or not guards)
    do: |
      attacker.ready = False
      hit(victim, attacker.power)
      hit(attacker, victim.power)

# Rules that apply by themselves.
checks:
  destroyed:
    about: A unit with as many wounds as toughness is discarded.
    each: field
    when: it.wounds >= it.toughness
    do: move(it, discard)

endings:
  defeat: {about: A player with no health loses., lose: me.health <= 0}
  time: {about: "After 15 rounds, more health wins.", when: turn > 30, score: me.health}

# What players are told, where the usual words won't do.
words:
  values: {health: "{player} has {value} health", ready: none, wounds = 0: none}
