format: 1
title: Ninja Slayer TCG
about: Enter ninja, bow them to attack, and put ten cards in the opponent's damage zone.
invented: >-
  The quick guide prints no cards. Every card, attribute, rarity and deck here is invented, and so are the
  contents and odds of a pack. Figures describe this sample set under the guide's rules, not the published game.

# Numbers in comments are those of the rules in docs/ninja-slayer.md, which the scenarios use too.

back: "#26202b"

params:
  opening_hand: {default: 4, range: [0, 10], about: Cards that each player draws before the game.}
  damage_limit: {default: 10, range: [1, 30], about: Cards in the damage zone that lose the game.}
  turn_draw: {default: 2, range: [0, 5], about: Cards drawn in the draw step.}
  first_turn_draw: {default: 1, range: [0, 5], about: Cards drawn instead on the game's very first turn.}
  ether_per_turn: {default: 1, range: [0, 4], about: Cards that may be put into ether in the ether step.}
  redirects_per_turn: {default: 1, range: [0, 5], about: Attacks that one character may redirect in a turn.}
  deck_size: {default: 40, range: [20, 60], about: Cards in a constructed deck.}
  most_copies: {default: 4, range: [1, 10], about: Cards of one name or alias in a constructed deck.}
  most_ukemi: {default: 16, range: [0, 60], about: Cards with Ukemi in a constructed deck.}
  sealed_packs: {default: 5, range: [3, 6], about: Packs that make a blitz sealed deck.}
  pack_commons: {default: 5, range: [0, 6], about: Commons in a pack (invented).}
  pack_uncommons: {default: 2, range: [0, 3], about: Uncommons in a pack (invented).}
  pack_rares: {default: 1, range: [0, 2], about: Rares or ultra rares in a pack (invented).}
  rares_per_ultra: {default: 3, range: [0, 20], about: Rares opened for each ultra rare (invented).}
  # Ways to make up for going second. The guide has neither, so both are off.
  second_extra_cards: {default: 0, range: [0, 6], about: More cards in the second player's opening hand (invented).}
  loan_turns:
    default: 0
    range: [0, 30]
    about: Own turns for which the second player borrows the top card of their deck as ether (invented).

rulings:
  attack_targets:
    options: [upright, bowed, any]
    about: Which enemy characters may be attacked. The guide, a translation, says upright; most such games say bowed.
  counter_damage:
    options: [false, true]
    about: Whether an attacked character deals its karate back. The guide gives damage only to the target.
  summoning_sickness:
    options: [false, true]
    about: Whether a character is barred from attacking on the turn it appears. The guide doesn't mention it.
  interrupter:
    options: [any, upright, upright_and_bows]
    about: The posture that a character needs to redirect an attack, and whether it then bows. The guide names none.
  responses:
    options: [stack, immediate]
    about: Whether entries wait on a stack for responses, or resolve at once. The guide doesn't define priority.
  deck_out:
    options: [at_zero, on_failed_draw]
    about: Whether an empty deck loses at once, as the guide says, or only when a draw or damage needs a card.
  copy_limit:
    options: [name_or_alias, name_and_alias]
    about: What cards must share to count as copies. The guide says "or", and the publisher's later guide "and".

# Decks (1, 2)

formats:
  constructed:
    sections: {deck: {size: deck_size}}
    limits:
      - {at_most: most_copies, per: name}
      - {at_most: most_copies, per: [shared_name, alias], of: it.shared_name, when: copy_limit == name_and_alias}
      - {at_most: most_copies, per: shared_name, when: copy_limit == name_or_alias}
      - {at_most: most_copies, per: alias, when: copy_limit == name_or_alias}
      - {at_most: most_ukemi, of: it.ukemi}
  sealed:
    packs:
      zone: deck
      count: sealed_packs
      by: rarity
      slots:
        - {cards: pack_commons, odds: {common: 1}}
        - {cards: pack_uncommons, odds: {uncommon: 1}}
        - {cards: pack_rares, odds: {rare: rares_per_ultra, ultra_rare: 1}}
default_decks: [rush, wall, removal, jitsu]

# Cards (3 to 8)

enums:
  rarity: [common, uncommon, rare, ultra_rare]
  attribute: [ninja, gang, machine, assassin, shrine]
stats:
  rarity: rarity
  attributes: [attribute]
  alias: text
  shared_name: text   # a sheet's names are unique, so cards that print the same name give it here
card_types:
  character:
    stats: [cost, karate, durability, work, rarity]
    optional: [alias, shared_name, attributes]
    active_in: field
    colour: "#8f1d21"
  kotodama: {stats: [cost, rarity], optional: [attributes], colour: "#2f3c7e"}
keywords:
  interrupt: May redirect an attack on you to itself.
  interrupt_kaizen: Like Interrupt, and may also step in for your other characters.

zones:
  deck: {visible: nobody}
  hand: {visible: owner}
  ether: {visible: all}
  field: {visible: all}
  damage: {visible: all}
  ohigan: {visible: all}
  entering: {visible: all, quiet: true}   # a card that has been entered and has yet to resolve

card_state:
  bowed: {start: false, sideways: true}
  flipped: false   # face down in the damage zone
  wounds: {start: 0, reset: turn}
  redirects: {start: 0, reset: turn, quiet: true}
  just_appeared: {start: false, reset: turn, quiet: true}
player_state:
  ran_out: false   # the deck couldn't give a card
game_state:
  attacker: {type: card, quiet: true}
  target: {type: thing, quiet: true}

events: [appear(card), killed(card), aisatsu(card), redirected(card),
  turn_start(player), ikusa_start(player), ikusa_end(player), turn_end(player)]

abilities:
  cast:
    about: Enter a kotodama.
    active_in: hand
    cost: pay(self.cost)
    before: move(self, entering)
    after: move(self, ohigan)
  use: {about: Enter an ability of a character on the field.}
  ukemi: {about: Entered for free when damage reveals the card., active_in: entering}

define:
  characters(zone, most): zone.where(it.type == character and it.cost <= most)
  allies(attribute): me.field.where(it != self and attribute in it.attributes)
  can_attack(card): not card.bowed and not (summoning_sickness and card.just_appeared)
  can_be_attacked(card): attack_targets == any or card.bowed == (attack_targets == bowed)
  can_redirect(card): |
    if card == game.target or card.redirects >= redirects_per_turn:
        return False
    if card.bowed and interrupter != any:
        return False
    return card.interrupt_kaizen > 0 or (card.interrupt > 0 and is_player(game.target))

verbs:
  # Costs
  pay(n):
    about: Bow n upright ether cards. No card cares which, so the player isn't asked.
    can: len(me.ether.where(not it.bowed)) >= n
    do: first(me.ether.where(not it.bowed), n).bowed = True
  bow(): {about: Bow this character., can: not self.bowed, do: self.bowed = True}
  jitsu(n):
    about: Flip n of your damage cards that are still face up.
    can: len(me.damage.where(not it.flipped)) >= n
    do: |
      cards = subset(me.damage.where(not it.flipped), count=n, about="jitsu")
      cards.flipped = True

  # The glossary
  draw(n, player=me):
    about: Take n cards from the top of the deck.
    do: |
      if len(player.deck) < n:
          player.ran_out = True
      move(top(player.deck, n), player.hand)
  discard(n, player=me):
    about: The player puts n cards of their choice from hand into Ohigan.
    do: |
      cards = subset(player.hand, count=min(n, len(player.hand)), by=player, about="discard")
      move(cards, ohigan)
  heal(n):
    about: Put n cards of your choice from your damage zone into Ohigan.
    do: |
      cards = subset(me.damage, count=min(n, len(me.damage)), about="heal")
      move(cards, ohigan)
  arrive(card):
    about: A character appears on the field, upright.
    do: |
      move(card, field)
      card.just_appeared = True
      trigger(appear, card)
  ambush(card):
    about: Put a character on the field without entering it.
    do: |
      if card:
          arrive(card)
  wound(card, n): {about: Deal n damage to a character., do: "card.wounds += max(n, 0)"}
  kill(card):
    about: Put a character from the field into Ohigan.
    do: |
      if card:
          move(card, ohigan)
          trigger(killed, card)
  put_on_deck(zone, n, under=False):
    about: Put n cards of a zone on or under your deck, in the order that you pick them.
    do: |
      check()   # a deck that has just reached zero has already lost
      for each in range(n):
          move(choose(distinct(zone), about="return"), deck, bottom=under)

  # Damage to a player (9)
  hit(player, n):
    about: Deal n damage to a player, one point at a time.
    do: |
      for point in range(n):
          card = top(player.deck)
          if not card:
              player.ran_out = True
          elif card.ukemi:
              move(card, entering)
              check()
              activate(card, ukemi)
              resolve()
              if card.zone == player.entering:
                  move(card, ohigan)
          else:
              move(card, damage)
          check()

  # The later steps of an attack (14, 15)
  redirect(card):
    about: Make a character the target of the attack.
    do: |
      game.target = card
      card.redirects += 1
      if interrupter == upright_and_bows:
          card.bowed = True
      trigger(redirected, card)
      respond()
      if stayed(game.attacker) and stayed(card):
          strike()
  strike():
    about: Deal the damage of the attack.
    do: |
      if is_player(game.target):
          hit(foe, game.attacker.work)
      else:
          wound(game.target, game.attacker.karate)
          if counter_damage:
              wound(game.attacker, game.target.karate)

checks:
  lethal_damage: {each: field, when: it.wounds >= it.durability, do: kill(it)}

# The end (10). If both players lose at once, the game is a draw.

endings:
  damage: {lose: len(me.damage) >= damage_limit}
  empty_deck: {lose: me.ran_out or (deck_out == at_zero and not me.deck)}

# Play (11 to 17). Wounds and this turn's effects end together, after the last step.

setup:
  - step: deal
    each: |
      shuffle(me.deck)
      draw(opening_hand + (second_extra_cards if me == second_player else 0))
      if loan_turns and me == second_player:
          move(top(me.deck), ether)
  - step: greeting
    each: say("Domo. I am {me}.") if me == first_player else say("Domo, {foe}-san. I am {me}.")

turn:
  # Start phase
  - step: stand
    do: |
      if loan_turns and turn == player_count * loan_turns + 1:
          move(first(second_player.ether), ohigan)
      me.field.bowed = False
      me.ether.bowed = False
      trigger(turn_start, me)
  - {step: draw, do: draw(first_turn_draw if turn == 1 else turn_draw)}
  - {step: ether, offer: charge, at_most: ether_per_turn, responses: true}
  # Character phase
  - {step: characters, offer: enter, responses: true}
  # Ikusa phase
  - {step: ikusa_start, do: "trigger(ikusa_start, me)"}
  - {step: attacks, offer: attack, responses: true}
  - {step: ikusa_end, do: "trigger(ikusa_end, me)", responses: true}
  # End phase
  - {step: end, do: "trigger(turn_end, me)", responses: true}

actions:
  charge:
    about: Put a card from hand into ether.
    plays: false
    choose: {card: distinct(me.hand)}
    do: move(card, ether)
  enter:
    about: Pay for a character. It appears when its entry resolves.
    choose: {card: distinct(me.hand).where(it.type == character and can(pay(it.cost)))}
    do: |
      pay(card.cost)
      move(card, entering)
      with stack:
          arrive(card)
  attack:
    about: Bow a character to attack the opponent or an enemy character (aisatsu).
    choose:
      attacker: me.field.where(can_attack(it))
      victim: foe.field.where(can_be_attacked(it)) | foe
    do: |
      attacker.bowed = True
      game.attacker = attacker
      game.target = victim
      trigger(aisatsu, attacker)
      respond()
      if stayed(attacker) and stayed(victim):
          guard = choose(foe.field.where(can_redirect(it)), by=foe, optional=True, about="interrupt")
          redirect(guard) if guard else strike()
      game.attacker = none
      game.target = none

responses: {offer: [cast, use], first: active, resolve: one, when: responses == stack}

metrics:
  damage_taken: {value: len(me.damage), about: Cards in the damage zone at the end.}
  deck_left: {value: len(me.deck), about: Cards left in the deck at the end.}
  ether_built: {value: len(me.ether), about: Cards in ether at the end.}

words:
  actions:
    charge: "{player} puts {card} into ether"
    cast: "{player} enters {card}"
  choices:
    interrupt: "{player} interrupts with {value}"
    jitsu: "{player} flips {value} for a jitsu"
  moves:
    deck to damage: "{player} takes damage: {card}"
    deck to entering: "the damage to {player} reveals {card}, which has Ukemi"
    entering to field: "{card} appears for {player}"
    to field: "{player} ambushes with {card}"
    field to ohigan: "{player} loses {card}"
    hand to ohigan: "{player} discards {card}"
    damage to ohigan: "{player} heals {card}"
    entering to ohigan: none
  values:
    bowed: none
    flipped: none
    wounds = 0: none
    wounds: "{card} has taken {value} damage"
    ran_out: "{player} has run out of cards"
  labels:
    charge: "Put {card} into ether"
    cast: "Enter {card}"
    pass in characters: Go to ikusa
    pass in attacks: Stop attacking
    pass in interrupt: Let it through
  questions:
    ether: Put a card into ether?
    characters: Enter a character?
    attacks: Attack?
    victim: "What does {attacker} attack?"
    interrupt: Interrupt the attack?
    jitsu: Choose a damage card to flip
    heal: Choose a damage card to heal
    discard: Choose a card to discard
