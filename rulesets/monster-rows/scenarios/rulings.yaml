format: 1
about: Every option of every ruling.
with:   # plain cards, so that changing the sample set doesn't change these scenarios
  cards:
    Pawn: {type: monster, rarity: basic, grade: 1, cost: 1, attack: 1, defence: 1}
    Squire: {type: monster, rarity: ex, grade: 1, cost: 2, attack: 2, defence: 3}
    Knight: {type: monster, rarity: rare, grade: 2, cost: 2, attack: 3, defence: 4}
    Wall: {type: monster, rarity: super_rare, grade: 2, cost: 3, attack: 1, defence: 5}
    Giant: {type: monster, rarity: ultra_rare, grade: 3, cost: 5, attack: 9, defence: 6}
    King: {type: monster, rarity: legend, grade: 2, cost: 1, attack: 1, defence: 3}
    Mage: {type: monster, rarity: basic, grade: 1, cost: 1, attack: 1, defence: 3, price: 5, effect: "use: draw(1); [second] use: hit(foe, 2)"}
    Medic: {type: monster, rarity: basic, grade: 1, cost: 1, attack: 1, defence: 3, effect: "react: fortify(target(me.field), 1)"}
    Ghost: {type: monster, rarity: basic, grade: 1, cost: 1, attack: 1, defence: 1, effect: "use(banish(self)) in graveyard: draw(1)"}
    Blend: {type: extra_monster, method: by_health, rarity: rare, grade: 3, attack: 5, defence: 7}
    Blend King: {type: extra_monster, method: by_health, rarity: legend, grade: 3, attack: 5, defence: 7}
    Peer: {type: extra_monster, method: by_grade, tributes: 2, rarity: rare, grade: 2, attack: 5, defence: 5}
    Bolt: {type: normal, effect: "cast: damage(target(foe.field), 3)"}
    Study: {type: normal, effect: "cast: draw(2)"}
    Exile: {type: normal, effect: "cast: banish(target(foe.field))"}
    Shield: {type: trap, effect: "spring: fortify(target(me.field), 2)"}
    Veto: {type: trap, effect: "spring if foe_activates: negate()"}
    Pit: {type: trap, effect: "spring: destroy(target(assailant))"}
given:
  turn: 3
  step: main
  first: {deck: [10 Pawn]}
  second: {deck: [10 Pawn]}
scenarios:
  - name: Cost is refilled to 6, then 7
    covers: [cost_income=refill]
    set: {cost_income: refill}
    given:
      turn: 1
      step: draw
      first: {hand: [Knight]}
    script:
      - first: summon Knight > 1,1
      - until: {turn: 3, step: main}
      - expect: {first: {cost: 6}, second: {cost: 5}}
      - until: {turn: 5, step: main}
      - expect: {first: {cost: 7}}
  - name: Cost of 6, then 7, is added to the 3 left
    covers: [cost_income=bank]
    set: {cost_income: bank}
    given:
      turn: 1
      step: draw
      first: {hand: [Knight]}
    script:
      - first: summon Knight > 1,1
      - until: {turn: 3, step: main}
      - expect: {first: {cost: 9}, second: {cost: 5}}
      - until: {turn: 5, step: main}
      - expect: {first: {cost: 16}}
  - name: Only 1 is added to the 3 left
    covers: [cost_income=plus_one]
    set: {cost_income: plus_one}
    given:
      turn: 1
      step: draw
      first: {hand: [Knight]}
    script:
      - first: summon Knight > 1,1
      - until: {turn: 3, step: main}
      - expect: {first: {cost: 4}, second: {cost: 5}}
      - until: {turn: 5, step: main}
      - expect: {first: {cost: 5}}
  - name: An attack stays in its own column
    covers: [attack_column=own]
    set: {attack_column: own}
    given:
      step: battle
      first: {field: [Knight]}
      second: {field: [{card: Squire, at: [2, 1]}, {card: Wall, at: [1, 2]}, {card: Mage, at: [2, 2]}]}
    script:
      - first: attack Knight
      - offered: {first: [Squire]}
      - not_offered: {first: [Wall, Mage, second]}
  - name: An attack picks a column, whose front monster still shields
    covers: [attack_column=any]
    set: {attack_column: any}
    given:
      step: battle
      first: {field: [Knight]}
      second: {field: [{card: Squire, at: [2, 1]}, {card: Wall, at: [1, 2]}, {card: Mage, at: [2, 2]}]}
    script:
      - first: attack Knight
      - offered: {first: [Squire, Wall, second]}
      - not_offered: {first: [Mage]}
  - name: Any front monster shields all back ones
    covers: [attack_column=whole_board]
    set: {attack_column: whole_board}
    given:
      step: battle
      first: {field: [Knight]}
      second: {field: [{card: Squire, at: [2, 1]}, {card: Wall, at: [1, 2]}, {card: Mage, at: [2, 2]}]}
    script:
      - first: attack Knight
      - offered: {first: [Wall]}
      - not_offered: {first: [Squire, Mage, second]}
  - name: With no empty column the player can't be hit
    covers: [attack_column=any]
    set: {attack_column: any}
    given:
      step: battle
      first: {field: [Knight]}
      second: {field: [5 Wall]}
    script:
      - first: attack Knight
      - offered: {first: Wall}
      - not_offered: {first: second}
  - name: With no front monster any back one can be hit, or the player down an empty column
    covers: [attack_column=whole_board]
    set: {attack_column: whole_board}
    given:
      step: battle
      first: {field: [Knight]}
      second: {field: [{card: Squire, at: [2, 4]}]}
    script:
      - first: attack Knight
      - offered: {first: [Squire, second]}
  - name: Lost defence stays lost
    covers: [defence_damage=lasts]
    set: {defence_damage: lasts}
    given:
      step: battle
      first: {field: [Knight]}
      second: {field: [Wall]}
    script:
      - first: attack Knight > Wall
      - expect: {cards: {Wall: {defence: 2}}}
      - until: {turn: 4, step: main}
      - expect: {cards: {Wall: {defence: 2}}}
  - name: Lost defence comes back when the turn ends
    covers: [defence_damage=heals]
    set: {defence_damage: heals}
    given:
      step: battle
      first: {field: [Knight]}
      second: {field: [Wall]}
    script:
      - first: attack Knight > Wall
      - expect: {cards: {Wall: {defence: 2}}}
      - until: {turn: 4, step: main}
      - expect: {cards: {Wall: {defence: 5}}}
  - name: The attacked monster doesn't strike back
    covers: [counter_damage=false]
    set: {counter_damage: false}
    given:
      step: battle
      first: {field: [Knight]}
      second: {field: [Squire]}
    script:
      - first: attack Knight > Squire
      - expect: {cards: {Squire: {zone: graveyard}, Knight: {defence: 4}}}
  - name: The attacked monster strikes back, even as it is destroyed
    covers: [counter_damage=true]
    set: {counter_damage: true}
    given:
      step: battle
      first: {field: [Knight]}
      second: {field: [Squire]}
    script:
      - first: attack Knight > Squire
      - expect: {cards: {Squire: {zone: graveyard}, Knight: {defence: 2}}}
  - name: Each player adds one link, the opening one included
    covers: [chain_limit=one_per_player]
    set: {chain_limit: one_per_player}
    given:
      first: {field: [Knight], hand: [Bolt], spells: [{card: Veto, face_down: true}]}
      second: {field: [Squire, Medic], spells: [{card: Shield, face_down: true}]}
    script:
      - first: cast Bolt > Squire
      - second: spring Shield > Squire
      - not_offered: {first: spring Veto}
      - expect: {cards: {Squire: {defence: 2}}}
  - name: A player adds no second link
    covers: [chain_limit=one_per_player]
    set: {chain_limit: one_per_player}
    given:
      first: {field: [Knight], hand: [Bolt], spells: [{card: Veto, face_down: true}]}
      second: {field: [Squire, Medic], spells: [{card: Shield, face_down: true}]}
    script:
      - first: cast Bolt > Squire
      - second: spring Shield > Squire
      - not_offered: {second: react Medic}
  - name: A player may add two links in a row, but no effect twice
    covers: [chain_limit=one_per_effect]
    set: {chain_limit: one_per_effect}
    given:
      first: {field: [Knight], hand: [Bolt], spells: [{card: Veto, face_down: true}]}
      second: {field: [Squire, Medic], spells: [{card: Shield, face_down: true}]}
    script:
      - first: cast Bolt > Squire
      - second: react Medic > Squire
      - not_offered: {second: react Medic}
      - second: spring Shield > Squire
      - expect: {cards: {Squire: {defence: 3}}}
  - name: Players take turns to add links
    covers: [chain_limit=alternate]
    set: {chain_limit: alternate}
    given:
      first: {field: [Knight], hand: [Bolt], spells: [{card: Veto, face_down: true}]}
      second: {field: [Squire, Medic], spells: [{card: Shield, face_down: true}]}
    script:
      - first: cast Bolt > Squire
      - second: spring Shield > Squire
      - first: spring Veto
      - second: react Medic > Squire
      - expect: {cards: {Squire: {defence: 1}}}
  - name: A player adds no two links in a row
    covers: [chain_limit=alternate]
    set: {chain_limit: alternate}
    given:
      first: {field: [Knight], hand: [Bolt], spells: [{card: Veto, face_down: true}]}
      second: {field: [Squire, Medic], spells: [{card: Shield, face_down: true}]}
    script:
      - first: cast Bolt > Squire
      - second: spring Shield > Squire
      - not_offered: {second: react Medic}
  - name: Without a monster of your own, nothing is activated
    covers: [effects_need_monster=all_effects]
    set: {effects_need_monster: all_effects}
    given:
      first: {hand: [Study], graveyard: [Ghost]}
      second: {field: [Wall]}
    script:
      - not_offered: {first: [cast Study, use Ghost]}
  - name: Without a monster, spells work but abilities don't
    covers: [effects_need_monster=abilities_only]
    set: {effects_need_monster: abilities_only}
    given:
      first: {hand: [Study], graveyard: [Ghost]}
      second: {field: [Wall]}
    script:
      - not_offered: {first: use Ghost}
      - first: cast Study
      - expect: {first: {hand: 2}}
  - name: Without a monster, traps work
    covers: [effects_need_monster=abilities_only]
    set: {effects_need_monster: abilities_only}
    given:
      step: battle
      first: {field: [Knight]}
      second: {spells: [{card: Pit, face_down: true}]}
    script:
      - first: attack Knight > second
      - second: spring Pit > Knight
      - expect: {first: {graveyard: [Knight]}, second: {life: 10}}
  - name: Only sending earns points
    covers: [points_from=voluntary]
    set: {points_from: voluntary}
    given:
      first: {field: [Knight, Mage], hand: [Squire, Exile], extra: [Blend]}
      second: {field: [Wall, Giant]}
    script:
      - first: send Mage > health summon Blend > Knight > Squire > 1,1
      - first: cast Exile > Giant
      - expect: {first: {points: 2}, second: {points: 0}}
      - first: attack Blend > Wall
      - expect: {first: {points: 2}, second: {points: 0, graveyard: [Wall]}}
  - name: A tribute from the field earns points, and one from the hand doesn't
    covers: [points_from=also_tributes]
    set: {points_from: also_tributes}
    given:
      first: {field: [Knight, Mage], hand: [Squire, Exile], extra: [Blend]}
      second: {field: [Wall, Giant]}
    script:
      - first: send Mage > health summon Blend > Knight > Squire > 1,1
      - first: cast Exile > Giant
      - expect: {first: {points: 7}, second: {points: 0}}
      - first: attack Blend > Wall
      - expect: {first: {points: 7}, second: {points: 0, graveyard: [Wall]}}
  - name: A destroyed monster pays its owner, and a banished one doesn't
    covers: [points_from=any_death]
    set: {points_from: any_death}
    given:
      first: {field: [Knight, Mage], hand: [Squire, Exile], extra: [Blend]}
      second: {field: [Wall, Giant]}
    script:
      - first: send Mage > health summon Blend > Knight > Squire > 1,1
      - first: cast Exile > Giant
      - expect: {first: {points: 7}, second: {points: 0}}
      - first: attack Blend > Wall
      - expect: {first: {points: 7}, second: {points: 10, graveyard: [Wall]}}
  - name: A destroyed monster pays its destroyer too
    covers: [points_from=also_kills]
    set: {points_from: also_kills}
    given:
      first: {field: [Knight, Mage], hand: [Squire, Exile], extra: [Blend]}
      second: {field: [Wall, Giant]}
    script:
      - first: send Mage > health summon Blend > Knight > Squire > 1,1
      - first: cast Exile > Giant
      - expect: {first: {points: 7}, second: {points: 0}}
      - first: attack Blend > Wall
      - expect: {first: {points: 17}, second: {points: 10, graveyard: [Wall]}}
  - name: Each side may have a legend
    covers: [legend_limit=per_player]
    set: {legend_limit: per_player}
    given:
      first: {cost: 5, hand: [King, Knight], extra: [Blend King]}
      second: {field: [King]}
    script:
      - offered: {first: [summon King, health summon Blend King]}
  - name: The opponent's legend keeps yours out
    covers: [legend_limit=whole_board]
    set: {legend_limit: whole_board}
    given:
      first: {cost: 5, hand: [King, Knight], extra: [Blend King]}
      second: {field: [King]}
    script:
      - not_offered: {first: [summon King, health summon Blend King]}
  - name: Two of grade 1 don't make a monster of grade 2
    covers: [grade_match=same_as_result]
    set: {grade_match: same_as_result}
    given:
      first: {field: [Squire, Mage, Knight], extra: [Peer]}
    script:
      - not_offered: {first: grade summon Peer}
  - name: Any two of one grade will do
    covers: [grade_match=each_other]
    set: {grade_match: each_other}
    given:
      first: {field: [Squire, Mage, Knight], extra: [Peer]}
    script:
      - first: grade summon Peer > Squire
      - not_offered: {first: Knight}
      - first: Mage > 1,1
      - expect: {first: {field: [Knight, Peer]}}
  - name: An empty deck skips the draw
    covers: [deck_out=skip_draw]
    set: {deck_out: skip_draw}
    given:
      step: draw
      first: {deck: [Pawn], field: [Knight]}
    script:
      - until: {turn: 5, step: main}
      - expect: {winner: none, first: {hand: 1}}
  - name: Drawing the last card is safe, and the next draw loses
    covers: [deck_out=lose]
    set: {deck_out: lose}
    given:
      step: draw
      first: {deck: [Pawn], field: [Knight]}
    script:
      - until: over
      - expect: {winner: second, ending: decked, turn: 5}
