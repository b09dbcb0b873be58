format: 1
about: The numbered rules and the listed cases of docs/monster-rows.md, under the default rulings.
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
    Trio: {type: extra_monster, method: by_line, tributes: 3, rarity: rare, grade: 3, attack: 5, defence: 5}
    Duo: {type: extra_monster, method: by_line, tributes: 2, rarity: rare, grade: 3, attack: 5, defence: 5}
    Bolt: {type: normal, effect: "cast: damage(target(foe.field), 3)"}
    Jab: {type: normal, effect: "cast: damage(target(foe.field), 2)"}
    Study: {type: normal, effect: "cast: draw(2)"}
    Exile: {type: normal, effect: "cast: banish(target(foe.field))"}
    Gust: {type: normal, effect: "cast: bounce(target(foe.field))"}
    Raise: {type: normal, effect: "cast: revive(target(revivable))"}
    Flag: {type: continuous, effect: "cast: remain(); while: boost(me.field, defence=2)"}
    Sword: {type: equip, effect: "cast: attach(target(me.field)); while: boost(self.bearer, attack=2)"}
    Shield: {type: trap, effect: "spring: fortify(target(me.field), 2)"}
    Veto: {type: trap, effect: "spring if foe_activates: negate()"}
    Pit: {type: trap, effect: "spring: destroy(target(assailant))"}
    Snare: {type: trap, effect: "spring: damage(target(newcomer), 3)"}
given:
  turn: 3
  step: main
  first: {deck: [10 Pawn]}
  second: {deck: [10 Pawn]}
scenarios:
  - name: A game starts with 10 life, five cards each and an extra deck of 20
    covers: [rule 1, rule 2]
    decks: [ember-rush, stone-bastion]
    script:
      - until: main
      - expect:
          first: {life: 10, hand: 5, deck: 35, extra: 20, points: 0}
          second: {life: 10, hand: 5, deck: 35, extra: 20, points: 0}
  - name: Taking the last life wins
    covers: [rule 1]
    given: {step: battle, first: {field: [Pawn]}, second: {life: 1}}
    script:
      - first: attack Pawn > second
      - expect: {winner: first, ending: defeat, second: {life: 0}}
  - name: Empty decks and fields for four turns are a draw
    covers: [stalemate]
    given: {first: {deck: []}, second: {deck: []}}
    script:
      - until: {turn: 6, step: main}
      - expect: {winner: none}
      - until: over
      - expect: {winner: draw, ending: stalemate, turn: 6}
  - name: A monster on the field prevents a stalemate
    covers: [stalemate]
    given: {first: {deck: [], field: [Pawn]}, second: {deck: []}}
    script:
      - until: {turn: 20, step: main}
      - expect: {winner: none}

  - name: A normal spell goes to the graveyard, and the other three kinds hold a slot
    covers: [rule 3, rule 4]
    given: {first: {field: [Knight], hand: [Study, Flag, Sword, Shield]}}
    script:
      - first: [cast Study, cast Flag, cast Sword > Knight, set Shield]
      - expect:
          first: {graveyard: [Study], spells: [Flag, Sword, Shield]}
          cards: {Knight: {attack: 5, defence: 6}, Shield: {known_to: [first]}, Flag: {known_to: [first, second]}}
  - name: An equip spell leaves with its monster
    covers: [rule 3]
    given: {first: {field: [Knight, Wall], hand: [Sword]}}
    script:
      - first: cast Sword > Knight
      - expect: {cards: {Knight: {attack: 5}, Wall: {attack: 1}}}
      - first: send Knight
      - expect: {first: {spells: [], graveyard: [Knight, Sword]}}
  - name: A cancelled continuous spell goes to the graveyard
    covers: [rule 3, rule 10]
    given: {first: {field: [Knight], hand: [Flag]}, second: {field: [Wall], spells: [{card: Veto, face_down: true}]}}
    script:
      - first: cast Flag
      - second: spring Veto
      - expect: {first: {spells: [], graveyard: [Flag]}, cards: {Knight: {defence: 4}}}
  - name: An extra monster comes only by special summon, and never goes to the hand
    covers: [rule 3]
    given:
      first: {cost: 20, field: [Knight], extra: [Blend], graveyard: [Peer], hand: [Raise, Gust]}
      second: {field: [Duo]}
    script:
      - not_offered: {first: [summon Blend, cast Raise]}
      - first: cast Gust > Duo
      - expect: {second: {extra: [Duo], hand: []}}

  - name: A monster goes to any free slot of the two rows
    covers: [rule 4]
    given: {first: {cost: 5, field: [{card: Wall, at: [1, 2]}], hand: [Knight]}}
    script:
      - first: summon Knight
      - offered: {first: ["1,1", "1,5", "2,1", "2,2", "2,5"]}
      - not_offered: {first: ["1,2", "3,1", "1,6"]}
      - first: 2,4
      - expect: {cards: {Knight: {zone: field, at: [2, 4]}}}
  - name: Full rows take no more monsters or lasting spells
    covers: [rule 4]
    given:
      first: {cost: 5, field: [10 Pawn], spells: [5 Flag], hand: [Knight, Flag, Sword, Shield, Study, Raise], graveyard: [Wall]}
    script:
      - not_offered: {first: [summon Knight, cast Flag, cast Sword, set Shield, cast Raise]}
      - offered: {first: [cast Study]}
  - name: A banished monster doesn't return
    covers: [rule 4]
    given: {first: {field: [Knight], hand: [Exile]}, second: {field: [Wall, Squire], hand: [Raise]}}
    script:
      - first: cast Exile > Wall
      - until: {turn: 4, step: main}
      - expect: {second: {banished: [Wall], graveyard: []}}
      - not_offered: {second: cast Raise}
  - name: A front monster attacks once a turn, and a back monster never
    covers: [rule 4, rule 5]
    given: {step: battle, first: {field: [Knight, {card: Wall, at: [2, 3]}]}}
    script:
      - first: attack Knight > second
      - expect: {step: battle, second: {life: 9}}
      - not_offered: {first: [attack Knight, attack Wall]}
      - until: {turn: 5, step: battle}
      - offered: {first: attack Knight}

  - name: The first turns draw none and two, and later turns one
    covers: [rule 5]
    given: {turn: 1, step: draw}
    script:
      - until: {turn: 2, step: main}
      - expect: {first: {hand: 0}, second: {hand: 2}}
      - until: {turn: 4, step: main}
      - expect: {first: {hand: 1}, second: {hand: 3}}
  - name: The first player neither draws nor attacks on their first turn
    covers: [rule 5, case 1]
    given: {turn: 1, step: draw, first: {hand: [Knight]}}
    script:
      - first: summon Knight > 1,1
      - expect: {step: main}
      - first: pass
      - expect: {turn: 1, step: end, first: {hand: 0, deck: 10}, second: {life: 10}}
  - name: The second player may attack with a monster just summoned
    covers: [rule 5, case 2]
    given: {turn: 2, step: draw, second: {hand: [Knight]}}
    script:
      - second: summon Knight > 1,1 > attack Knight > first
      - expect: {first: {life: 9}}
  - name: The attack phase offers no summons or spells
    covers: [rule 5]
    given: {step: battle, first: {cost: 5, field: [Mage], hand: [Knight, Study]}}
    script:
      - not_offered: {first: [summon Knight, cast Study, use Mage, send Mage]}
      - offered: {first: attack Mage}

  - name: Cost is 5, 6, 7 and 8 on each player's first four turns
    covers: [rule 6]
    given: {turn: 1, step: draw}
    script:
      - until: {turn: 2, step: main}
      - expect: {first: {cost: 5}, second: {cost: 5}}
      - until: {turn: 4, step: main}
      - expect: {first: {cost: 6}, second: {cost: 6}}
      - until: {turn: 7, step: main}
      - expect: {first: {cost: 8}, second: {cost: 7}}
  - name: Five cost pays for 2, 2 and 1, and no more
    covers: [rule 6, case 3]
    given: {first: {cost: 5, hand: [Squire, Knight, Mage, Medic]}}
    script:
      - first: summon Squire > 1,1 > summon Knight > 1,2 > summon Mage > 1,3
      - expect: {first: {cost: 0, field: 3}}
      - not_offered: {first: summon Medic}
  - name: Spells and abilities need no cost
    covers: [rule 6]
    given: {first: {cost: 0, field: [Mage], hand: [Study]}}
    script:
      - first: [cast Study, use Mage]
      - expect: {first: {cost: 0, hand: 3}}

  - name: Monsters worth 2, 3 and 10 earn 15 points, which keep
    covers: [rule 7, case 8]
    given: {first: {field: [Mage, Squire, Wall]}}
    script:
      - first: send Mage
      - expect: {first: {points: 2}}
      - first: send Squire
      - expect: {first: {points: 5}}
      - first: send Wall
      - until: {turn: 5, step: main}
      - expect: {first: {points: 15, graveyard: [Mage, Squire, Wall]}}
  - name: A rare earns 5, an ultra rare 20 and a legend 30
    covers: [rule 7]
    given: {first: {field: [Knight, Giant, King], hand: [Wall]}, second: {field: [Squire]}}
    script:
      - not_offered: {first: [send Wall, send Squire]}
      - first: send Knight
      - expect: {first: {points: 5}}
      - first: send Giant
      - expect: {first: {points: 25}}
      - first: send King
      - expect: {first: {points: 55}}
  - name: Points unlock a second ability, once for each copy
    covers: [rule 7]
    given: {first: {points: 4, field: [{card: Mage, as: one}, {card: Mage, as: other}, Giant]}}
    script:
      - not_offered: {first: [unlock one, "use one #2"]}
      - first: [send Giant, unlock one, "use one #2"]
      - expect: {first: {points: 19}, second: {life: 8}}
      - not_offered: {first: [unlock one, "use other #2"]}
      - until: {turn: 5, step: main}
      - first: "use one #2"
      - expect: {first: {points: 19}, second: {life: 6}}

  - name: A second legend can be neither summoned nor revived until the first has gone
    covers: [rule 8]
    given: {first: {cost: 5, field: [King, Wall], hand: [King, Raise], graveyard: [King]}}
    script:
      - not_offered: {first: [summon King, cast Raise]}
      - first: send King
      - offered: {first: [summon King, cast Raise]}
  - name: A legend can be special summoned if the one on the field is a material
    covers: [rule 8, rule 13]
    given: {first: {field: [King, Squire], hand: [Knight], extra: [Blend King]}}
    script:
      - first: health summon Blend King
      - not_offered: {first: Squire}
      - first: King > Knight > 1,1
      - expect: {first: {field: [Squire, Blend King]}}
  - name: A legend can't be special summoned beside another
    covers: [rule 8, rule 13]
    given: {first: {field: [King], hand: [Giant, Ghost], extra: [Blend, Blend King]}}
    script:
      - offered: {first: health summon Blend}
      - not_offered: {first: health summon Blend King}

  - name: A trap waits until the next turn, which is the opponent's
    covers: [rule 9, case 5]
    given: {first: {cost: 5, field: [Knight], hand: [Shield, Squire]}, second: {hand: [Wall]}}
    script:
      - first: [set Shield, "summon Squire > 1,2"]
      - not_offered: {first: spring Shield}
      - expect: {cards: {Shield: {known_to: [first]}}}
      - not_offered: {first: spring Shield}
      - until: {turn: 4, step: main}
      - second: summon Wall > 1,1
      - first: spring Shield > Knight
      - expect: {turn: 4, cards: {Knight: {defence: 6}, Shield: {zone: graveyard}}}
  - name: A trap can be used in your own main phase, but not from the hand
    covers: [rule 9]
    given: {first: {field: [Knight], hand: [{card: Shield, as: held}], spells: [{card: Shield, as: laid, face_down: true}]}}
    script:
      - offered: {first: spring laid}
      - not_offered: {first: [spring held, cast held]}
  - name: No window opens unless something is activated, summoned or attacks
    covers: [rule 9]
    given:
      first: {field: [Knight], hand: [Pit]}
      second: {field: [Wall], spells: [{card: Shield, face_down: true}]}
    script:
      - first: [set Pit, send Knight]
      - not_offered: {second: spring Shield}
  - name: A trap that destroys the attacker ends its attack
    covers: [rule 9]
    given: {step: battle, first: {field: [Knight]}, second: {field: [Wall], spells: [{card: Pit, face_down: true}]}}
    script:
      - first: attack Knight > Wall
      - second: spring Pit > Knight
      - expect: {cards: {Knight: {zone: graveyard}, Wall: {defence: 5}}}
  - name: A special summon opens a window too
    covers: [rule 9, rule 13]
    given:
      first: {hand: [Squire, Knight], extra: [Blend]}
      second: {field: [Wall], spells: [{card: Snare, face_down: true}]}
    script:
      - first: health summon Blend > Squire > Knight > 1,1
      - second: spring Snare > Blend
      - expect: {cards: {Blend: {defence: 4}}}

  - name: Each effect of each copy works once a turn
    covers: [rule 10]
    given: {first: {field: [{card: Mage, as: one, unlocked: true}, {card: Mage, as: other}]}}
    script:
      - first: [use one, use one]
      - expect: {first: {hand: 1}, second: {life: 8}}
      - not_offered: {first: use one}
      - offered: {first: use other}
      - until: {turn: 5, step: main}
      - offered: {first: [use one, "use one #2"]}
  - name: With no monster, an old trap isn't offered
    covers: [rule 10, case 6]
    given:
      turn: 5
      step: battle
      first: {field: [Knight]}
      second: {spells: [{card: Pit, face_down: true, usable_from: 3}]}
    script:
      - first: attack Knight > second
      - not_offered: {second: spring Pit}
      - expect: {second: {life: 9}}
  - name: The latest effect resolves first
    covers: [rule 10, case 7]
    given: {first: {field: [Knight], hand: [Bolt]}, second: {field: [Squire], spells: [{card: Shield, face_down: true}]}}
    script:
      - first: cast Bolt > Squire
      - second: spring Shield > Squire
      - until: {turn: 4, step: main}
      - expect: {cards: {Squire: {zone: field, defence: 2}}}
  - name: Only traps and responses chain
    covers: [rule 10]
    given: {first: {field: [Knight], hand: [Study]}, second: {field: [Mage, Medic], hand: [Bolt]}}
    script:
      - first: cast Study
      - offered: {second: react Medic}
      - not_offered: {second: [use Mage, cast Bolt]}

  - name: An attack hits the front monster, whose defence drops
    covers: [rule 11, rule 12, case 4]
    given: {step: battle, first: {field: [Knight]}, second: {field: [Wall, {card: Ghost, at: [2, 1]}]}}
    script:
      - first: attack Knight
      - not_offered: {first: [Ghost, second]}
      - first: Wall
      - expect: {second: {life: 10}, cards: {Wall: {defence: 2}, Ghost: {defence: 1}}}
  - name: Excess damage is lost
    covers: [rule 11, rule 12, case 4]
    given: {step: battle, first: {field: [Giant]}, second: {field: [Wall, {card: Ghost, at: [2, 1]}]}}
    script:
      - first: attack Giant > Wall
      - expect: {second: {life: 10, graveyard: [Wall]}, cards: {Ghost: {defence: 1, at: [2, 1]}}}
  - name: With no front monster the back one is hit, and exactly 0 destroys it
    covers: [rule 11, rule 12]
    given: {step: battle, first: {field: [Knight]}, second: {field: [{card: Squire, at: [2, 1]}]}}
    script:
      - first: attack Knight
      - not_offered: {first: second}
      - first: Squire
      - expect: {second: {life: 10, graveyard: [Squire]}}
  - name: An empty column costs 1 life, whatever the attack
    covers: [rule 11]
    given: {step: battle, first: {field: [Giant]}, second: {field: [{card: Wall, at: [1, 2]}]}}
    script:
      - first: attack Giant > second
      - expect: {second: {life: 9}}
  - name: A damaged monster is destroyed when the spell that held it up goes
    covers: [rule 12]
    given: {first: {field: [Knight], hand: [Bolt, Clear Skies]}, second: {field: [Squire], spells: [Flag]}}
    script:
      - first: cast Bolt > Squire
      - expect: {cards: {Squire: {defence: 2}}}
      - first: cast Clear Skies > Flag
      - expect: {second: {graveyard: [Flag, Squire]}}

  - name: A health summon adds up current health exactly
    covers: [rule 13, case 9]
    given:
      first: {field: [Wall], hand: [Jab]}
      second: {field: [Giant], hand: [Squire, Ghost, Knight], extra: [Blend]}
    script:
      - first: cast Jab > Giant
      - until: {turn: 4, step: main}
      - expect: {cards: {Giant: {defence: 4}}}
      - second: health summon Blend > Giant
      - not_offered: {second: [Ghost, Knight]}
      - second: Squire > 2,3
      - expect: {second: {cost: 6, field: [Blend], graveyard: [Giant, Squire], extra: []}}
  - name: A health summon takes two monsters or more
    covers: [rule 13]
    given: {first: {field: [{card: Blend, as: old}], extra: [{card: Blend, as: new}]}}
    script:
      - not_offered: {first: health summon new}
  - name: On a full field, a health summon needs a material from the field
    covers: [rule 13]
    given: {first: {field: [10 Wall], hand: [Squire, Knight], extra: [Blend]}}
    script:
      - not_offered: {first: health summon Blend}
      - first: send Wall
      - offered: {first: health summon Blend}
  - name: A grade summon takes its number of monsters from the field
    covers: [rule 13]
    given: {first: {cost: 3, field: [Knight, Squire], hand: [Wall], extra: [Peer]}}
    script:
      - not_offered: {first: grade summon Peer}
      - first: summon Wall > 2,5 > grade summon Peer > Knight > Wall > 1,1
      - expect: {first: {field: [Squire, Peer], graveyard: [Knight, Wall]}}
  - name: A line summon takes a row, which may have gaps
    covers: [rule 13]
    given:
      first:
        field: [Knight, {card: Squire, at: [1, 3]}, {card: Wall, at: [1, 5]}, {card: Giant, at: [2, 1]}]
        extra: [Trio]
    script:
      - first: line summon Trio > Knight
      - not_offered: {first: Giant}
      - first: Squire > Wall > 1,3
      - expect: {first: {field: [Giant, Trio], graveyard: [Knight, Squire, Wall]}}
  - name: A line summon takes a column, but no diagonal
    covers: [rule 13]
    given: {first: {cost: 2, field: [Knight, {card: Wall, at: [2, 2]}], hand: [Squire], extra: [Duo, Trio]}}
    script:
      - not_offered: {first: line summon Duo}
      - first: summon Squire > 2,1
      - expect: {first: {field: 3}}
      - not_offered: {first: line summon Trio}
      - first: line summon Duo > Knight > Squire > 1,1
      - expect: {first: {field: [Wall, Duo]}}
  - name: An attack gets one chain, so a second trap can't follow once it has resolved
    covers: [rule 10]
    given:
      step: battle
      first: {field: [Knight]}
      second: {field: [Wall], spells: [{card: Shield, face_down: true}, {card: Pit, face_down: true}]}
    script:
      - first: attack Knight > Wall
      - offered: {second: spring Pit}
      - second: spring Shield > Wall
      - not_offered: {second: spring Pit}
      - expect: {cards: {Knight: {zone: field}, Wall: {defence: 4}}}
