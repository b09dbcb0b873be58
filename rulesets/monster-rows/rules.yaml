format: 1
title: Monster Rows
about: >-
  An amateur's monster game on two rows of five columns, with traps, chains, points that unlock second abilities,
  and three kinds of special summon.
invented: >-
  The rulebook prints no cards, so every card and deck is invented, and so are the keyword Raider, the opening hand of
  5 and the draw by stalemate. Findings about cards and decks describe this sample set, not the author's own.

params:
  life: {default: 10, range: [1, 40], about: What each player starts with.}
  opening_hand: {default: 5, range: [0, 10], about: The rulebook gives no number.}
  smallest_deck: {default: 40, range: [20, 60]}
  largest_deck: {default: 50, range: [20, 60]}
  extra_deck: {default: 20, range: [0, 20], about: The exact size of the extra deck.}
  most_copies: {default: 5, range: [1, 10], about: Cards of one name in a deck.}
  columns: {default: 5, range: [3, 7]}
  first_draw: {default: 0, range: [0, 3], about: The first player's draw on their first turn.}
  second_draw: {default: 2, range: [0, 4], about: The second player's draw on their first turn.}
  turn_draw: {default: 1, range: [1, 3], about: The draw on every later turn.}
  first_attack_turn: {default: 2, range: [1, 5], about: "The first turn with attacks, counting both players' turns."}
  starting_cost: {default: 5, range: [1, 10], about: Cost on a player's first turn.}
  cost_growth: {default: 1, range: [0, 3], about: How much cost grows with each of a player's turns.}
  basic_points: {default: 2, range: [0, 10]}
  ex_points: {default: 3, range: [0, 10]}
  rare_points: {default: 5, range: [0, 20]}
  super_rare_points: {default: 10, range: [0, 30]}
  ultra_rare_points: {default: 20, range: [0, 40]}
  legend_points: {default: 30, range: [0, 60]}
  most_legends: {default: 1, range: [1, 5], about: Legends that may be on the field.}
  trap_delay: {default: 1, range: [0, 3], about: Turns from setting a trap until it can be used.}
  attacks_each: {default: 1, range: [1, 3], about: Attacks that a monster may make in a turn.}
  direct_damage: {default: 1, range: [1, 5], about: Life lost to an attack down an empty column.}
  fewest_materials: {default: 2, range: [1, 4], about: Monsters that a health summon takes at least.}
  stalemate_turns: {default: 4, range: [1, 200], about: Turns running with no deck or monster left that draw the game.}

rulings:
  cost_income:
    options: [refill, bank, plus_one]
    about: Whether a turn's cost (6, 7, 8...) replaces what is left or is added to it, or only the growth is added.
  attack_column:
    options: [own, any, whole_board]
    about: >-
      Which column "that column" is: the attacker's own, or any. With whole_board, any front monster can be attacked
      and shields all the back ones, and the player can be hit if the attacker's own column is empty.
  defence_damage: {options: [lasts, heals], about: Whether lost defence stays lost or comes back as the turn ends.}
  counter_damage: {options: [false, true], about: Whether an attacked monster strikes back at the same moment.}
  chain_limit:
    options: [one_per_player, one_per_effect, alternate]
    about: Whether a chain takes one link (the first included) a player, one an effect, or no player's two in a row.
  effects_need_monster:
    options: [all_effects, abilities_only]
    about: Whether spells and traps, as well as monsters' abilities, need a monster on your own field.
  points_from:
    options: [voluntary, also_tributes, any_death, also_kills]
    about: >-
      What earns points, each option adding to the last: sending your own monster in your main phase; tributes from
      the field; any destruction, for the owner; and for the destroyer too.
  legend_limit: {options: [per_player, whole_board], about: Whether a legend's "field" is one side or both.}
  grade_match:
    options: [same_as_result, each_other]
    about: Whether a grade summon's tributes have the grade of the extra monster, or only the same as one another.
  deck_out: {options: [skip_draw, lose], about: What happens to a player who must draw from an empty deck.}

# Cards (카드 구성). They are in cards.csv.
enums:
  rarity: [basic, ex, rare, super_rare, ultra_rare, legend]
  method: [by_health, by_grade, by_line]
stats: {rarity: rarity, method: method}
card_types:   # `price` unlocks the second ability; `tributes` is the number that a grade or line summon takes
  monster: {stats: [rarity, grade, cost, attack, defence], optional: [price], active_in: field, colour: "#9a5b13"}
  extra_monster:
    stats: [rarity, grade, attack, defence, method]
    optional: [tributes, price]
    active_in: field
    colour: "#5b3a8c"
  normal: {about: A spell that resolves and goes to the graveyard., colour: "#1e7a5a"}
  continuous: {about: A spell that stays in the third row., active_in: spells, colour: "#16708a"}
  equip: {about: A spell that stays in the third row as long as its monster stays., active_in: spells, colour: "#2b5aa6"}
  trap: {about: A spell that is set face down and used later., colour: "#a12a5e"}
keywords: {raider: Its attacks on the player take this much more life.}

# Decks (덱 구성 규칙)
formats:
  constructed:
    sections:
      deck: {size: [smallest_deck, largest_deck], allow: it.type != extra_monster}
      extra: {size: [extra_deck, extra_deck], allow: it.type == extra_monster}
    limits: [{at_most: most_copies, per: name}]
default_decks: [ember-rush, stone-bastion, grave-market, storm-court]

# The field (필드 구성) and the special zones (특별 구역)
zones:
  deck: {visible: nobody}
  extra: {about: "The extra deck. It is open, since decklists are known and it is never drawn from."}
  hand: {visible: owner}
  field: {grid: [2, columns], about: "Monsters: row 1 is the front, and row 2 the back."}
  spells: {grid: [1, columns], holds: it.type == trap, about: The third row. Only traps are face down.}
  chain: {quiet: true, about: Spells that wait to resolve.}
  graveyard: {}
  banished: {about: Nothing returns from here.}

player_state: {life: {start: life, min: 0}, cost: 0, points: 0, out_of_cards: false}
card_state:
  attacks: {start: 0, reset: turn, quiet: true}
  unlocked: false
  usable_from: {start: 0, quiet: true, about: The turn from which a set trap can be used.}
  bearer: {type: card, about: The monster that an equip spell is on.}
game_state:
  summoned: {type: card, quiet: true, about: The monster whose summon can be answered now.}
  attacker: {type: card, quiet: true, about: The monster whose attack can be answered now.}
  defender: {type: thing, quiet: true, about: What it is attacking.}
  empty_turns: {start: 0, quiet: true}

# The order of play (게임 진행)
setup:
  - {step: deal, each: "shuffle(me.deck); draw(opening_hand)"}
turn:
  - step: draw
    do: |
      income = starting_cost + cost_growth * ((turn - 1) // 2)
      if cost_income == refill or turn <= 2:
          me.cost = income
      else:
          me.cost += income if cost_income == bank else cost_growth
      draw(first_draw if turn == 1 else second_draw if turn == 2 else turn_draw)
  - step: main
    offer: [summon, health_summon, grade_summon, line_summon, cast, set, spring, use, react, unlock, send]
  - {step: battle, when: turn >= first_attack_turn, offer: [attack]}
  - {step: end, do: game.empty_turns = 0 if deck or field else game.empty_turns + 1}

endings:
  defeat: {lose: me.life <= 0}
  decked: {lose: me.out_of_cards}
  stalemate: {when: game.empty_turns >= stalemate_turns, about: "Invented: without it, such a game never ends."}

actions:
  # Summoning and setting (소환 규칙)
  summon:
    choose:
      card: distinct(me.hand).where(it.type == monster and it.cost <= me.cost and not crowded_out(it))
      space: free_spaces
    do: me.cost -= card.cost; arrive(card, space)
  set:
    about: Set a trap face down.
    when: spell_room
    choose: {card: distinct(me.hand).where(it.type == trap)}
    do: move(card, me.spells, face_down=True); card.usable_from = turn + trap_delay

  # Points (포인트)
  send:
    about: Send one of your monsters to the graveyard for points.
    plays: false
    choose: {card: me.field}
    do: me.points += worth(card); move(card, graveyard)
  unlock:
    about: Pay points to open a monster's second ability.
    choose: {card: me.field.where(not it.unlocked and 0 < it.price <= me.points)}
    do: me.points -= card.price; card.unlocked = True

  # Attacks (공격 시스템)
  attack:
    choose:
      attacker: me.field.where(it.row == 1 and it.attacks < attacks_each)
      defender: foe.field.where(exposed(it, attacker)) | [foe].where(open_path(attacker))
    do: |
      attacker.attacks += 1
      game.attacker = attacker
      game.defender = defender
      respond()
      if game.attacker and stayed(attacker) and stayed(defender):
          if is_player(defender):
              hit(foe, direct_damage + attacker.raider)
          else:
              answer = defender.attack if counter_damage else 0
              damage(defender, attacker.attack)
              damage(attacker, answer, foe)
      game.attacker = none
      game.defender = none

  # Special summons (특수 소환). `some` makes the materials include one that makes room, where room is needed.
  health_summon:
    choose:
      card: extras(by_health)
      materials: >-
        subset(me.field | me.hand.where(it.type == monster), at_least=fewest_materials, weight=it.defence,
        total=card.defence, some=makes_room(it, card), some_if=crowded_out(card) or not free_spaces)
    do: tribute(materials), arrive(card, space_for(card))
  grade_summon:
    when: len(me.field) >= 2
    choose:
      card: extras(by_grade)
      materials: >-
        subset(me.field.where(it.grade == card.grade or grade_match == each_other), count=card.tributes,
        same=it.grade, some=makes_room(it, card), some_if=crowded_out(card))
    do: tribute(materials), arrive(card, space_for(card))
  line_summon:
    when: me.field
    choose:
      card: extras(by_line)
      materials: subset(me.field, count=card.tributes, line=True, some=makes_room(it, card), some_if=crowded_out(card))
    do: tribute(materials), arrive(card, space_for(card))

# Effects (효과 발동 규칙). Activations, summons and declared attacks can all be answered.
abilities:
  cast:
    about: Play a normal, continuous or equip spell from your hand.
    active_in: hand
    when: may_act and (self.type == normal or spell_room)
    before: move(self, chain)
    after: move(self, graveyard) if self in me.chain else none
  spring:
    about: Use a set trap.
    active_in: spells
    when: turn >= self.usable_from and may_act and may_chain
    before: move(self, chain)
    after: move(self, graveyard)
  use: {about: An ability for your main phase., once: turn, when: may_act}
  react: {about: An ability that may also be a response., once: turn, when: may_act and may_chain}
responses: {offer: [spring, react], first: opponent, resolve: all}
void: tag == "second" and not self.unlocked

checks:
  no_defence: {each: field, when: it.defence <= 0, do: destroy(it)}
  no_bearer: {each: spells, when: it.bearer and it.bearer not in field, do: "move(it, graveyard)"}

define:
  free_spaces: me.field.slots.where(not it.card)
  spell_room: len(me.spells) < columns
  worth(card): >-
    {basic: basic_points, ex: ex_points, rare: rare_points, super_rare: super_rare_points,
    ultra_rare: ultra_rare_points, legend: legend_points}[card.rarity]
  legends(player): len(player.field.where(it.rarity == legend))
  rival_legends: legends(foe) if legend_limit == whole_board else 0
  crowded_out(card): card.rarity == legend and legends(me) + rival_legends >= most_legends
  makes_room(material:card, card): material in me.field and (material.rarity == legend or not crowded_out(card))
  fits(card): len(me.field) < 2 * columns and not crowded_out(card)
  extras(method): distinct(me.extra).where(it.method == method)
  may_act: len(me.field) > 0 or (effects_need_monster == abilities_only and self.type not in [monster, extra_monster])
  may_chain: |
    if chain_limit == one_per_player:
        return not any(stack, it.controller == me)
    # Once a turn already keeps an effect to one link of a chain.
    return chain_limit == one_per_effect or last(stack).controller != me
  exposed(card, attacker:card): |
    if attack_column == whole_board:
        return card.row == 1 or not foe.field.where(it.row == 1)
    in_reach = attack_column == "any" or card.column == attacker.column
    return in_reach and (card.row == 1 or not slot(foe.field, 1, card.column).card)
  empty_column(n): not slot(foe.field, 1, n).card and not slot(foe.field, 2, n).card
  open_path(attacker:card): >-
    any(range(1, columns + 1), empty_column(it)) if attack_column == "any" else empty_column(attacker.column)
  # Words for cards
  newcomer: foe.field.where(it == game.summoned)
  assailant: foe.field.where(it == game.attacker)
  foe_activates: last(stack).controller == foe
  fallen: distinct(me.graveyard).where(it.type == monster)
  revivable: fallen.where(fits(it))

verbs:
  draw(n): |
    if deck_out == lose and len(me.deck) < n:
        me.out_of_cards = True
    move(top(me.deck, n), me.hand)
  space_for(card): return choose(free_spaces, about="space", card=card)
  arrive(card, slot): |
    move(card, slot)
    game.summoned = card
    respond()
    game.summoned = none
  tribute(card): |
    if points_from != voluntary and card in me.field:
        me.points += worth(card)
    move(card, graveyard)
  hit(player, n): player.life -= n
  damage(card, n, by=me): |
    if n > 0 and card in field:
        boost(card, defence=-n, turns=forever if defence_damage == lasts else 1)
        if card.defence <= 0:
            destroy(card, by)
  destroy(card, by=me): |
    if card in field and points_from in [any_death, also_kills]:
        card.owner.points += worth(card)
        if points_from == also_kills and by != card.owner:
            by.points += worth(card)
    move(card, graveyard)
  # Words for cards
  banish(card): move(card, banished)
  bounce(card): move(card, extra) if card.type == extra_monster else move(card, hand)
  fortify(card, n): boost(card, defence=n, turns=forever)
  revive(card): |
    if card and fits(card):
        move(card, space_for(card))
  stop_attack(): game.attacker = none
  remain(): move(self, me.spells)
  attach(card): |
    if card:
        move(self, me.spells)
        self.bearer = card

limits: {boosts: 96}
metrics:
  life_left: me.life
  points_unspent: me.points
  monsters_left: len(me.field)
  extra_cards_used: extra_deck - len(me.extra)

words:
  actions:
    set: "{player} sets {card} face down"
    send: "{player} gives up a monster for points"
    unlock: "{player} unlocks the second ability of {card}"
    health_summon: "{player} makes a health summon of {card}"
    grade_summon: "{player} makes a grade summon of {card}"
    line_summon: "{player} makes a line summon of {card}"
  choices: {space: none}
  moves: {field to graveyard: "{player} loses {card}", to banished: "{card} is banished"}
  values:
    life: "{player} has {value} life"
    cost: "{player} has {value} cost to spend"
    points: "{player} has {value} points"
    unlocked: none
    bearer: "{card} is put on {value}"
    out_of_cards: "{player} can't draw"
  labels: {send: "Send {card} for points", pass in main: End the main phase, pass in battle: End the turn}
  questions:
    main: Your main phase
    battle: Attack?
    space: "Where does {card} go?"
    defender: "What does {attacker} attack?"
    materials: "Choose the materials for {card}"
