format: 1
title: Ninja Soul
about: Two ninja on a grid each program three cards in secret, then reveal them together. DM is damage.
invented: >-
  The rulebook's board and cards are lost, so these are our own: the board and the starting cells, the move, guard
  and recovery cards, the attack patterns, the DM and EN prices of Making, and every event and item. The phases,
  the six souls and the five factions are the rulebook's.

params:
  starting_hp: {default: 150, range: [10, 400], about: "HP at the start, and its base maximum."}
  starting_en: {default: 150, range: [0, 400], about: "EN at the start, and its base maximum."}
  program_size: {default: 3, range: [1, 5], about: Cards laid in each Set phase.}
  faction_delay: {default: 1, range: [0, 5], about: Whole turns that a new faction's effects wait after a switch.}
  burn_hp: {default: 10, about: HP that each burn takes at End.}
  burn_stacks: {default: 3, range: [0, 6], about: The most burns that a player can have.}
  curse_en: {default: 10, about: EN that each curse takes at End.}
  curse_stacks: {default: 2, range: [0, 6], about: The "2 stacks" of a curse.}
  status_turns: {default: 1, range: [1, 2], about: End phases that a burn or a curse lasts.}
  naraku_dm: {default: 20, about: Naraku's extra DM against a soul.}
  naraku_move: {default: 1, range: [0, 3], about: Naraku's extra movement against a soul.}
  naraku_hp: {default: 5, about: HP that Naraku loses for each attack.}
  naraku_en: {default: 5, about: EN that Naraku gains for each attack.}
  naraku_turns: {default: 5, range: [1, 30], about: Naraku loses when this turn is over.}
  musa_bonus: {default: 10, about: "Musa's extra karate DM, max HP and max EN in Soukaiya."}
  burst_dm: {default: 30, about: Extra DM in the Battle of a burst.}
  burst_loss: {default: 10, about: Karate DM that each burst costs for good.}
  burst_turns: {default: 3, range: [0, 5], about: Turns without jitsu after a burst.}
  penalty_turns: {default: 1, range: [0, 3], about: "Turns that Musa's used jitsu, or Mortal's karate, can't be used."}
  hagane_heads: {default: 50, range: [0, 100], about: The percent chance that Hagane's coin voids a soul.}
  hagane_turns: {default: 3, range: [1, 10], about: Turns in one faction that start Hagane's penalty.}
  hagane_hp: {default: 50, about: HP that Hagane's penalty takes.}
  kaze_low_hp: {default: 30, about: Kaze hits harder at this HP or less.}
  kaze_low_dm: {default: 10, about: By this much.}
  kaze_loss: {default: 10, about: Karate DM that Kaze's penalty takes.}
  # Invented.
  board_rows: {default: 3, range: [1, 7]}
  board_columns: {default: 4, range: [2, 8]}
  least_dm: {default: 30, range: [5, 60], about: The lowest DM that Making offers.}
  dm_step: {default: 10, range: [1, 30], about: The gap between the DMs that it offers.}
  dm_levels: {default: 3, range: [1, 8], about: How many it offers.}
  least_cost: {default: 15, about: The EN cost of a karate card with the lowest DM and the smallest pattern.}
  dm_price: {default: 100, about: EN for each 100 DM above the lowest.}
  cell_price: {default: 250, about: EN for each 100 cells above the smallest pattern.}
  jitsu_price: {default: 60, range: [0, 200], about: "A jitsu's cost, in percent of the same karate's."}

rulings:
  recovery_restores: {options: [en, hp, both], about: What the recovery card restores. It is only named.}
  passive_en: {options: [0, 15], about: EN gained as each turn ends. None is stated.}
  real_ninja: {options: [redraw, allowed], about: Whether Real Ninja can be drawn. A loadout can always name it.}
  faction_en: {options: [maximum, once], about: "Whether Ikki's and Omura's EN is a maximum, or changes once."}
  start_at: {options: [maximum, base], about: Whether the first faction's maxima are filled at the start.}
  yoroshisan_hp: {options: [every_turn, once], about: Whether Yoroshisan's "every turn" covers its HP loss.}
  musa_burst: {options: [one_kind, both_kinds], about: Whether a burst's "jitsu or karate" is a choice of one.}
  hagane_curse: {options: [cap_two, two_per_hit], about: Whether "2 stacks" is the limit or what each hit adds.}
  hagane_deadline: {options: [third_turn, fourth_turn], about: The turn in one faction that first costs Hagane HP.}
  void_soul: {options: [everything, benefits], about: Whether a void soul's penalty pauses too.}
  kaze_penalty: {options: [cumulative, flat], about: Whether Kaze's loss of karate DM "at every End" adds up.}

enums: {burst_kind: [karate_cards, jitsu_cards, all_attacks]}
patterns:   # the attacker is in the middle
  row: "... xxx ..."
  column: ".x. .x. .x."
  cross: ".x. xxx .x."
  diagonals: "x.x .x. x.x"
  wings: "x.x xxx x.x"
  square: "xxx xxx xxx"

stats:
  down: {quiet: true}
  forward: {quiet: true}
  redrawn: {type: flag, about: Put back and redrawn in Descension.}
  stated_en: {type: number, about: "The EN of a faction's \"max HP, EN\", which the ruling faction_en reads."}
card_types:
  soul:
    stats: [jitsu_cards]
    optional: [karate_dm, jitsu_dm, max_hp, max_en, extra_move, reach, jitsu_limit, swaps, redrawn]
    active_in: soul
    colour: "#3b1f4f"
  faction:
    optional: [karate_dm, jitsu_dm, max_hp, max_en, extra_move, stated_en, hp, en, amount]
    active_in: faction
    colour: "#44505e"
  movement: {optional: [down, forward, price], colour: "#0f6f78"}
  guard: {stats: [amount], optional: [price], colour: "#2b5aa6"}
  recovery: {stats: [amount], optional: [price], colour: "#2d7a3f"}
  karate: {colour: "#a8261f", about: "Give it a pattern and a DM in Making, which set its cost in EN."}
  jitsu: {colour: "#7a3aa0", about: "Give it a pattern and a DM in Making, which set its cost in EN."}
  event: {optional: [hp, en, amount, turns], colour: "#a8560f"}
  item:
    optional: [karate_dm, jitsu_dm, max_hp, max_en, extra_move, hp, en, amount, turns]
    active_in: equipment
    colour: "#75621a"
keywords:
  blank: Not a soul card. Its player holds no soul, and it can't be voided.
  must_join: Its player can't be without a faction.
  bursts: Its player may burst as Battle starts.
  blind_spot: Its player's karate misses their own cell.
  absorbs: When hit, its player may lose EN instead of HP.
  second_draw: Its player may draw one more kotodama in Last.
  souls_only: Only a holder of a soul may join.

zones:
  board: {shared: true, grid: [board_rows, board_columns]}
  soul: {}
  faction: {}
  hand: {visible: owner, start: {each: "it.type in [movement, guard, recovery, karate]"}}
  program: {visible: owner, holds: "allowed(it) and (it.type != jitsu or jitsu_room >= 0)"}
  shown: {about: The cards revealed in this Battle.}
  held: {about: Items that aren't equipped yet.}
  equipment: {}

formats:
  pinned:
    pick:
      soul: it.type == soul
      faction: it.type == faction and not (it.souls_only and soul.blank)
default_decks: [none]

card_state:
  shape: {type: pattern, keep: true}
  dm: {start: 0, keep: true}
  cost: {start: it.price, keep: true}
  used: {start: false, keep: true, reset: turn, quiet: true}
  rests_until: {start: 0, keep: true, about: The last turn in which the card can't be used.}
  joined: {start: 0, quiet: true, about: "The turn of the switch to this faction, or 0 for the first one."}
player_stats:   # what is printed on a player's soul, faction and equipment adds up
  max_hp: starting_hp + sum(me.soul | backing, it.max_hp)
  max_en: starting_en + sum(me.soul | backing, it.max_en + (it.stated_en if faction_en == maximum else 0))
  karate_dm: sum(in_force, it.karate_dm) - me.karate_loss
  jitsu_dm: sum(in_force, it.jitsu_dm)
  extra_move: sum(in_force, it.extra_move)
  extra_guard: 0
  extra_recovery: 0
  burns: 0
  curses: 0
  karate_ban: 0
  jitsu_ban: 0
player_state:
  hp: {start: starting_hp, min: 0, max: it.max_hp}
  en: {start: starting_en, min: 0, max: it.max_en}
  at: {type: slot, start: home}
  using: {type: card, reset: turn, quiet: true, about: The card of the slot that is being played.}
  karate_loss: {start: 0, about: Karate DM lost for good.}
  burst: {type: burst_kind, reset: turn}
  swapped: {start: 0, reset: turn, quiet: true}
  voiding: {start: false, reset: turn, quiet: true, about: The soul turns void once this tier is over.}
  voided: {start: false, reset: turn}
  doomed: false

# `attack`: a karate or jitsu card is paid for. `hit`: its pattern covers the opponent, guarded or not.
# `upkeep`: the part of End for factions and equipment.
events: ["attack(player, card)", "hit(player, card)", battle_end(player), last_phase(player),
  drawn(card), equipped(card), upkeep(player), penalties(player), turn_over(player)]

# A void soul keeps its [lasting] abilities. A new faction does nothing until its delay is over.
void: >-
  waiting(self) or self.type == soul and me.voided
  and tag != "lasting" and not (tag == "penalty" and void_soul == benefits)

define:
  home: slot(board, (board_rows + 1) // 2, 1 if me == first_player else board_columns)
  holds_soul(player): any(player.soul, not it.blank)
  member_of(kind): top(me.faction).name == kind
  first_turn(card): card.joined + faction_delay + 1 if card.joined else 1   # in which a faction's effects apply
  waiting(card): card.joined and turn < first_turn(card)
  turns_in_faction: turn - top(me.faction).joined if me.faction else 0
  backing: me.faction.where(not waiting(it)) | me.equipment
  in_force: me.soul.where(not me.voided) | backing
  open_factions: pool.where(it.type == faction and not member_of(it) and (holds_soul(me) or not it.souls_only))
  dm_choices: range(least_dm, least_dm + dm_levels * dm_step, dm_step)
  allowed(card): >-
    turn > card.rests_until
    and not (card.type == karate and card.owner.karate_ban or card.type == jitsu and card.owner.jitsu_ban)
  jitsu_room: (top(me.soul).jitsu_limit or program_size) - len((me.program | me.shown).where(it.type == jitsu))
  usable(card): allowed(card) and card.cost <= card.owner.en
  acting(player, tier:type): player.using.type == tier and player.using.used
  reached(card, steps): shift(me.at, card.down * steps, card.forward * steps * (1 if me == first_player else -1))
  in_range(player): |
    card = player.using
    if card.type == jitsu or player.voided:
        return covers(card.shape, player.at, player.foe.at)
    if player.at == player.foe.at and top(player.soul).blind_spot:
        return False
    return covers(card.shape, player.at, player.foe.at, reach=top(player.soul).reach)
  damage_taken: |
    blow = foe.using
    dealt = blow.dm + (foe.karate_dm if blow.type == karate else foe.jitsu_dm)
    stopped = me.using.amount + me.extra_guard if acting(me, guard) else 0
    return max(0, dealt - stopped)

verbs:
  tune(card, pattern, dm): |
    card.shape = pattern
    card.dm = dm
    extra = (dm - least_dm) * dm_price + (pattern.size - min(each.size for each in patterns)) * cell_price
    card.cost = (least_cost + extra // 100) * (jitsu_price if card.type == jitsu else 100) // 100
  join(kind): remove(me.faction); create(kind, me.faction).joined = turn
  gain(hp, en): me.hp += hp; me.en += en
  burn(player, n=1): boost(player, burns=min(n, burn_stacks - player.burns), turns=status_turns)
  curse(player): |
    stacks = curse_stacks if hagane_curse == two_per_hit else min(1, curse_stacks - player.curses)
    boost(player, curses=stacks, turns=status_turns)
  pay(tier:type): |   # each player whose card is of this tier pays for it; gives whether anyone could
    for player in players.where(it.using.type == tier):
        if usable(player.using):
            player.en -= player.using.cost
            player.using.used = True
        else:
            say("{card} can't be used, and does nothing.", player.using)
    return any(players, acting(it, tier))
  move_figures(): |
    with together:
        card = me.using
        if acting(me, movement):
            lengths = range(1, 2 + me.extra_move).where(it == 1 or reached(card, it) != reached(card, it - 1))
            steps = choose(lengths, card=card)
            me.at = reached(card, steps)
  swap_jitsu(): |
    with together:
        card = me.using
        if card.type == jitsu and me.swapped < sum(in_force, it.swaps):
            other = choose(me.hand.where(it.type == jitsu and usable(it)), optional=True, about="swap for")
            if other:
                move(card, me.hand), move(other, me.shown)
                me.using = other
                me.swapped += 1
  recover(): |
    for player in players.where(acting(it, recovery)):
        amount = player.using.amount + player.extra_recovery
        player.hp += amount if recovery_restores != en else 0
        player.en += amount if recovery_restores != hp else 0
  strike(tier:type): |   # the karate or the jitsu of both players lands at the same moment
    for player in players.where(acting(it, tier)):
        trigger(attack, player, player.using)
    hitters = players.where(acting(it, tier) and in_range(it))
    with together:
        if foe in hitters:
            dm = damage_taken
            absorbed = 0
            if dm and me.en and any(in_force, it.absorbs) and may("lose EN instead of HP"):
                absorbed = min(dm, me.en)
            say("{foe} hits with {card}.", foe.using)
            gain(absorbed - dm, -absorbed)
    for player in hitters:
        trigger(hit, player, player.using)
    for player in players:
        player.voided = player.voiding
    check()
  draw_kotodama(): |
    kotodama = random(pool.where(it.type in [event, item]))
    card = create(kotodama, me.held if kotodama.type == item else me.shown)
    trigger(drawn, card)
    remove(me.shown)
  equip(card): |
    if me.hp:   # no item brings back a player whom the one before has knocked out
        move(card, me.equipment), trigger(equipped, card)

setup:
  - step: descension   # rule 2
    each: |
      if not me.soul:
          spirit = random(pool.where(it.type == soul and (real_ninja == allowed or not it.redrawn)))
          create(spirit, me.soul)
      for kind in first(pool.where(it.type == jitsu), top(me.soul).jitsu_cards):
          create(kind, me.hand)
  - step: making       # rule 3
    together: |
      for card in me.hand.where(it.type == karate):
          karate_shape = choose(patterns, card=card); karate_dm = choose(dm_choices, card=card)
          tune(card, karate_shape, karate_dm)
      for card in me.hand.where(it.type == jitsu):
          jitsu_shape = choose(patterns, card=card); jitsu_dm = choose(dm_choices, card=card)
          tune(card, jitsu_shape, jitsu_dm)
      if not me.faction:
          chosen = choose(open_factions, optional=not top(me.soul).must_join, about="join")
          if chosen:
              join(chosen)
  - step: ready        # rule 1
    each: |
      reveal(me.hand)
      if start_at == maximum:
          gain(me.max_hp, me.max_en)
      if faction_en == once:
          me.en += top(me.faction).stated_en

turn:
  - step: set          # rule 4
    do: |
      for _ in range(program_size):
          with together:
              card = choose(me.hand.where(allowed(it) and (it.type != jitsu or jitsu_room > 0)), about="set")
              move(card, me.program)
  - step: battle       # rule 5
    do: |
      with together:
          if any(in_force, it.bursts):
              kinds = burst_kind.where((it == all_attacks) == (musa_burst == both_kinds))
              burst = choose(kinds, optional=True)
              me.burst = burst
      for _ in range(program_size):
          for player in players:
              card = first(player.program)
              move(card, player.shown)
              player.using = card
          if pay(movement):
              move_figures()
          if any(players, it.using.type == jitsu):
              swap_jitsu()
          pay(guard)
          if pay(recovery):
              recover()
          for tier in [karate, jitsu]:
              if pay(tier):
                  strike(tier)
      move(shown, hand), reveal(hand)
    each: trigger(battle_end, me)
  - {step: last, each: "trigger(last_phase, me)"}   # rule 6, in five parts
  - {step: kotodama, each: draw_kotodama()}
  - step: more_kotodama
    together: |
      if any(in_force, it.second_draw) and may("draw another kotodama"):
          draw_kotodama()
  - step: items
    together: |
      for card in me.held:
          if choose([card], optional=True, about="equip"):
              equip(card)
  - step: switch
    together: |
      if me.faction or top(me.soul).must_join:
          chosen = choose(open_factions, optional=me.faction, about="switch to")
          if chosen:
              join(chosen)
  - {step: statuses, each: "gain(-burn_hp * me.burns, -curse_en * me.curses)"}   # rule 7, in four parts
  - {step: factions, each: "trigger(upkeep, me)"}
  - {step: penalties, each: "trigger(penalties, me)"}
  - step: end
    each: |
      me.en += passive_en
      if faction_en == once and turn + 1 == first_turn(top(me.faction)):
          me.en += top(me.faction).stated_en
      trigger(turn_over, me)

endings:
  knockout: {lose: me.hp <= 0}
  deadline: {lose: me.doomed, about: A soul's time has run out.}

metrics: {hp_left: me.hp, en_left: me.en, items_equipped: len(me.equipment)}
limits: {turns: 60, tokens: 96, stack: 24, boosts: 32}

cards:   # the battle cards and the kotodama, all invented, are in cards.csv
  Naraku:
    type: soul
    reminder: >-
      Your hits burn. Against a soul you have +{naraku_dm} DM and +{naraku_move} move. Each attack costs you
      {naraku_hp} HP and gives you {naraku_en} EN. You lose when turn {naraku_turns} is over.
    jitsu_cards: 3
    effect: |
      on hit: burn(foe)
      while holds_soul(foe): boost(me, karate_dm=naraku_dm, jitsu_dm=naraku_dm, extra_move=naraku_move)
      on attack: gain(-naraku_hp, naraku_en)
      [lasting] on turn_over if turn >= naraku_turns: me.doomed = True
  Musa:
    type: soul
    reminder: >-
      In Soukaiya: +{musa_bonus} karate DM, max HP and max EN. A burst gives +{burst_dm} DM for one Battle; then
      you lose {burst_loss} karate DM for good, and jitsu for {burst_turns} turns. A used jitsu rests for
      {penalty_turns} turn.
    jitsu_cards: 3
    jitsu_limit: 1
    swaps: 1
    effect: |
      Bursts
      while member_of("Soukaiya"): boost(me, karate_dm=musa_bonus)
      [lasting] while member_of("Soukaiya"): boost(me, max_hp=musa_bonus, max_en=musa_bonus)
      while me.burst in [karate_cards, all_attacks]: boost(me, karate_dm=burst_dm)
      while me.burst in [jitsu_cards, all_attacks]: boost(me, jitsu_dm=burst_dm)
      [lasting] on battle_end if me.burst:
          me.karate_loss += burst_loss
          boost(me, jitsu_ban=1, turns=burst_turns, delay=1)
      [penalty] on penalties if any(me.hand, it.type == jitsu and it.used):
          me.hand.where(it.type == jitsu and it.used).rests_until = turn + penalty_turns
  Hagane:
    type: soul
    reminder: >-
      Your hits curse. A jitsu that hits a soul voids it for the turn, {hagane_heads}% of the time. Once you have
      been {hagane_turns} turns in one faction (hagane deadline: {hagane_deadline}), lose {hagane_hp} HP each
      turn.
    jitsu_cards: 1
    karate_dm: 20
    effect: |
      Must join
      on hit: curse(foe)
      on hit if card.type == jitsu and holds_soul(foe):
          coin = random(range(100))
          if coin < hagane_heads:
              foe.voiding = True
      [penalty] on last_phase if turns_in_faction >= hagane_turns + (hagane_deadline == fourth_turn): me.hp -= hagane_hp
  Kaze:
    type: soul
    reminder: >-
      At {kaze_low_hp} HP or less you have +{kaze_low_dm} karate DM. Outside Soukaiya you lose {kaze_loss} karate
      DM at each End ({kaze_penalty}).
    jitsu_cards: 0
    karate_dm: 10
    reach: 1
    effect: |
      Blind spot
      while me.hp <= kaze_low_hp: boost(me, karate_dm=kaze_low_dm)
      [penalty] on penalties if not member_of("Soukaiya"):
          me.karate_loss = kaze_loss + (me.karate_loss if kaze_penalty == cumulative else 0)
  Mortal:
    type: soul
    reminder: >-
      If a Battle ends with you on the cell of a soul's holder, you can't use karate for {penalty_turns} turn.
    jitsu_cards: 0
    karate_dm: -6
    effect: |
      Blank; Second draw
      [penalty] on battle_end if holds_soul(foe) and me.at == foe.at:
          boost(me, karate_ban=1, turns=penalty_turns, delay=1)
  Real Ninja: {type: soul, jitsu_cards: 0, karate_dm: 30, extra_move: 1, redrawn: true, effect: Absorbs}

  Soukaiya: {type: faction, karate_dm: 10, jitsu_dm: 10, max_hp: 10, max_en: -10, effect: Souls only}
  Dragon Dojo:
    type: faction
    karate_dm: 20
    amount: 5
    reminder: Without a soul you get only +{amount} karate DM.
    effect: "while not holds_soul(me): boost(me, karate_dm=self.amount - self.karate_dm)"
  Ikki Uchikowashi: {type: faction, max_hp: 10, stated_en: 10}
  Omura: {type: faction, max_hp: 30, stated_en: -20}
  Yoroshisan:
    type: faction
    hp: -10
    en: 10
    reminder: "At each End: {hp} HP ({yoroshisan_hp}) and +{en} EN."
    effect: "on upkeep: gain(self.hp if yoroshisan_hp == every_turn or turn == first_turn(self) else 0, self.en)"

words:
  choices:
    karate_shape: none
    karate_dm: none
    jitsu_shape: none
    jitsu_dm: none
    steps: none
    equip: none
  moves:
    to soul: "{player} is possessed by {card}"
    to faction: "{player} joins {card}"
    from faction: "{player} leaves {card}"
    to program: "{player} sets {card}"
    program to shown: "{player} reveals {card}"
    hand to shown: "{player} swaps in {card}"
    nowhere to shown: "{player} draws the event {card}"
    to held: "{player} draws the item {card}"
    to equipment: "{player} equips {card}"
    from shown: none
  values:
    hp: "{player} has {value} HP"
    en: "{player} has {value} EN"
    at: "{player} moves to {value}"
    burst = none: none
    burst: "{player} bursts: {value}"
    voided = yes: "the soul of {player} is void for this turn"
    voided: none
    doomed: "the time of {player} has run out"
  questions:
    karate_shape: "Which pattern will {card} hit?"
    jitsu_shape: "Which pattern will {card} hit?"
    karate_dm: "How much DM will {card} deal? More costs more EN."
    jitsu_dm: "How much DM will {card} deal? More costs more EN."
    join: Which faction do you join?
    switch to: Switch to another faction?
    set: Set the next card of your program
    steps: "How many cells does {card} take you?"
    burst: Burst in this Battle?
    equip: Equip this item?
    swap for: Swap your jitsu for another?
