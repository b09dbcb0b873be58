format: 1
about: Each ability of each card does what the card's text says.
with:   # plain cards, so that changing the sample set doesn't change these scenarios
  cards:
    Pawn: {type: monster, rarity: basic, grade: 1, cost: 1, attack: 1, defence: 1}
    Ally: {type: monster, rarity: basic, grade: 1, cost: 1, attack: 3, defence: 20}
    Enemy: {type: monster, rarity: basic, grade: 1, cost: 1, attack: 3, defence: 20}
    Other: {type: monster, rarity: basic, grade: 1, cost: 1, attack: 3, defence: 20}
    Lost: {type: monster, rarity: basic, grade: 1, cost: 1, attack: 1, defence: 1}
    Study: {type: normal, effect: "cast: draw(2)"}
    Shield: {type: trap, effect: "spring: fortify(target(me.field), 2)"}
given:
  turn: 3
  step: main
  first: {deck: [10 Pawn]}
  second: {deck: [10 Pawn]}
scenarios:
  - name: Ash Runner, second ability
    covers: [Ash Runner]
    given:
      first: {field: [Ally, Ash Runner], points: 4}
    script:
      - first: unlock Ash Runner
      - expect: {first: {points: 0}}
      - expect: {cards: {Ash Runner: {attack: 5}}}
  - name: Spark Juggler, first ability
    covers: [Spark Juggler]
    given:
      first: {field: [Ally, Spark Juggler]}
    script:
      - first: use Spark Juggler > Ally
      - expect: {cards: {Ally: {attack: 4}}}
      - until: {turn: 4, step: main}
      - expect: {cards: {Ally: {attack: 3}}}
  - name: Spark Juggler, second ability
    covers: [Spark Juggler]
    given:
      first: {field: [Ally, Spark Juggler], points: 5}
      second: {field: [Enemy]}
    script:
      - first: unlock Spark Juggler
      - expect: {first: {points: 0}}
      - first: "use Spark Juggler #2 > Enemy"
      - expect: {cards: {Enemy: {defence: 18}}}
  - name: Kiln Hound, second ability
    covers: [Kiln Hound]
    given:
      first: {field: [Ally, Kiln Hound], points: 6}
    script:
      - first: unlock Kiln Hound
      - expect: {first: {points: 0}}
      - first: attack Kiln Hound > second
      - expect: {second: {life: 8}}
  - name: Flare Scout, Raider
    covers: [Flare Scout]
    given:
      first: {field: [Ally, Flare Scout]}
    script:
      - first: attack Flare Scout > second
      - expect: {second: {life: 8}}
  - name: Banner Imp, first ability
    covers: [Banner Imp]
    given:
      first: {field: [Ally, Banner Imp]}
      second: {field: [Enemy]}
    script:
      - expect: {cards: {Ally: {attack: 4}, Enemy: {attack: 3}}}
  - name: Banner Imp, second ability
    covers: [Banner Imp]
    given:
      first: {field: [Ally, Banner Imp], points: 8}
    script:
      - first: unlock Banner Imp
      - expect: {first: {points: 0}}
      - first: use Banner Imp
      - expect: {first: {hand: 1}}
  - name: Slag Brawler, second ability
    covers: [Slag Brawler]
    given:
      first: {field: [Ally, Slag Brawler], points: 5}
      second: {spells: [{card: Shield, face_down: true}]}
    script:
      - first: unlock Slag Brawler
      - expect: {first: {points: 0}}
      - first: use Slag Brawler > Shield
      - expect: {cards: {Shield: {zone: graveyard}}}
  - name: Furnace Drake, second ability
    covers: [Furnace Drake]
    given:
      first: {field: [Ally, Furnace Drake], points: 10}
    script:
      - first: unlock Furnace Drake
      - expect: {first: {points: 0}}
      - first: use Furnace Drake
      - expect: {second: {life: 9}}
  - name: Wildfire Queen, first ability
    covers: [Wildfire Queen]
    given:
      first: {field: [Ally, Wildfire Queen]}
      second: {field: [Enemy]}
    script:
      - first: use Wildfire Queen > Enemy
      - expect: {cards: {Enemy: {defence: 19}}}
  - name: Wildfire Queen, second ability
    covers: [Wildfire Queen]
    given:
      first: {field: [Ally, Wildfire Queen], points: 15}
      second: {field: [Enemy, {card: Other, at: [2, 1]}]}
    script:
      - first: unlock Wildfire Queen
      - expect: {first: {points: 0}}
      - first: "use Wildfire Queen #2"
      - expect: {cards: {Enemy: {defence: 18}, Other: {defence: 18}, Ally: {defence: 20}}}
  - name: Sun Eater, Raider
    covers: [Sun Eater]
    given:
      first: {field: [Ally, Sun Eater]}
    script:
      - first: attack Sun Eater > second
      - expect: {second: {life: 8}}
  - name: Sun Eater, second ability
    covers: [Sun Eater]
    given:
      first: {field: [Ally, Sun Eater], points: 25}
    script:
      - first: unlock Sun Eater
      - expect: {first: {points: 0}}
      - first: use Sun Eater
      - expect: {second: {life: 8}}
  - name: Fire Dart
    covers: [Fire Dart]
    given:
      first: {field: [Ally], hand: [Fire Dart]}
      second: {field: [Enemy]}
    script:
      - first: cast Fire Dart > Enemy
      - expect: {cards: {Enemy: {defence: 16}}}
  - name: Parting Shot
    covers: [Parting Shot]
    given:
      first: {field: [Ally], hand: [Parting Shot]}
    script:
      - first: cast Parting Shot
      - expect: {second: {life: 8}}
  - name: Stoke the Coals
    covers: [Stoke the Coals]
    given:
      first: {field: [Ally], hand: [Stoke the Coals]}
    script:
      - first: cast Stoke the Coals
      - expect: {first: {hand: 3}}
  - name: War Drums
    covers: [War Drums]
    given:
      first: {field: [Ally], hand: [War Drums]}
      second: {field: [Enemy]}
    script:
      - first: cast War Drums
      - expect: {cards: {Ally: {attack: 4}, Enemy: {attack: 3}}}
  - name: Brand of Embers
    covers: [Brand of Embers]
    given:
      first: {field: [Ally], hand: [Brand of Embers]}
      second: {field: [Enemy]}
    script:
      - first: cast Brand of Embers > Ally
      - expect: {cards: {Ally: {attack: 6}, Enemy: {attack: 3}}}
  - name: Comet Boots
    covers: [Comet Boots]
    given:
      first: {field: [Ally], hand: [Comet Boots]}
    script:
      - first: cast Comet Boots > Ally
      - first: attack Ally > second
      - expect: {second: {life: 8}}
  - name: Backdraft
    covers: [Backdraft]
    given:
      first: {field: [Ally], hand: [Backdraft]}
      second: {field: [Enemy]}
    script:
      - first: set Backdraft
      - until: {turn: 4, step: main}
      - second: attack Enemy > Ally
      - first: spring Backdraft > Enemy
      - expect: {cards: {Ally: {defence: 17}, Enemy: {defence: 17}}}
  - name: Twin Flame Lancer, Raider
    covers: [Twin Flame Lancer]
    given:
      first: {field: [Ally, Twin Flame Lancer]}
    script:
      - first: attack Twin Flame Lancer > second
      - expect: {second: {life: 8}}
  - name: Twin Flame Lancer, second ability
    covers: [Twin Flame Lancer]
    given:
      first: {field: [Ally, Twin Flame Lancer], points: 6}
    script:
      - first: unlock Twin Flame Lancer
      - expect: {first: {points: 0}}
      - expect: {cards: {Twin Flame Lancer: {attack: 9}}}
  - name: Chariot of Sparks, first ability
    covers: [Chariot of Sparks]
    given:
      first: {field: [Ally, Chariot of Sparks]}
      second: {field: [Enemy]}
    script:
      - first: use Chariot of Sparks > Enemy
      - expect: {cards: {Enemy: {defence: 18}}}
  - name: Firewall Serpent, Raider
    covers: [Firewall Serpent]
    given:
      first: {field: [Ally, Firewall Serpent]}
    script:
      - first: attack Firewall Serpent > second
      - expect: {second: {life: 7}}
  - name: Firewall Serpent, second ability
    covers: [Firewall Serpent]
    given:
      first: {field: [Ally, Firewall Serpent], points: 6}
      second: {field: [Enemy]}
    script:
      - first: unlock Firewall Serpent
      - expect: {first: {points: 0}}
      - first: use Firewall Serpent > Enemy
      - expect: {cards: {Enemy: {defence: 17}}}
  - name: Caldera Titan, Raider
    covers: [Caldera Titan]
    given:
      first: {field: [Ally, Caldera Titan]}
    script:
      - first: attack Caldera Titan > second
      - expect: {second: {life: 6}}
  - name: Caldera Titan, second ability
    covers: [Caldera Titan]
    given:
      first: {field: [Ally, Caldera Titan], points: 8}
      second: {field: [Enemy, {card: Other, at: [2, 1]}]}
    script:
      - first: unlock Caldera Titan
      - expect: {first: {points: 0}}
      - first: use Caldera Titan
      - expect: {cards: {Enemy: {defence: 16}, Other: {defence: 16}, Ally: {defence: 20}}}
  - name: Pack Alpha, first ability
    covers: [Pack Alpha]
    given:
      first: {field: [Ally, Pack Alpha]}
      second: {field: [Enemy]}
    script:
      - expect: {cards: {Ally: {attack: 4}, Enemy: {attack: 3}}}
  - name: Moss Tortoise, second ability
    covers: [Moss Tortoise]
    given:
      first: {field: [Ally, Moss Tortoise], points: 4}
    script:
      - first: unlock Moss Tortoise
      - expect: {first: {points: 0}}
      - first: use Moss Tortoise
      - expect: {first: {life: 11}}
  - name: Mortar Monk, first ability
    covers: [Mortar Monk]
    given:
      first: {field: [Ally, Mortar Monk]}
    script:
      - first: use Mortar Monk > Ally
      - until: {turn: 4, step: main}
      - expect: {cards: {Ally: {defence: 21}}}
  - name: Mortar Monk, second ability
    covers: [Mortar Monk]
    given:
      first: {field: [Ally, Mortar Monk], points: 5}
    script:
      - first: unlock Mortar Monk
      - expect: {first: {points: 0}}
      - first: "use Mortar Monk #2"
      - expect: {first: {hand: 1}}
  - name: Gate Warden, second ability
    covers: [Gate Warden]
    given:
      first: {field: [Ally, Gate Warden], points: 5}
    script:
      - first: unlock Gate Warden
      - expect: {first: {points: 0}}
      - expect: {cards: {Gate Warden: {attack: 4}}}
  - name: Shield Bearer, first ability
    covers: [Shield Bearer]
    given:
      first: {field: [Ally, Shield Bearer]}
      second: {field: [Enemy]}
    script:
      - until: {turn: 4, step: main}
      - second: attack Enemy > Ally
      - first: react Shield Bearer > Ally
      - expect: {cards: {Ally: {defence: 18}}}
  - name: Shield Bearer, second ability
    covers: [Shield Bearer]
    given:
      first: {field: [Ally, Shield Bearer], points: 8}
      second: {field: [Enemy]}
    script:
      - first: unlock Shield Bearer
      - expect: {first: {points: 0}}
      - until: {turn: 4, step: main}
      - second: attack Enemy > Ally
      - first: "react Shield Bearer #2"
      - expect: {cards: {Ally: {defence: 20}}}
  - name: Thorn Rampart, second ability
    covers: [Thorn Rampart]
    given:
      first: {field: [Ally, Thorn Rampart], points: 6}
      second: {field: [Enemy]}
    script:
      - first: unlock Thorn Rampart
      - expect: {first: {points: 0}}
      - until: {turn: 4, step: main}
      - second: attack Enemy > Ally
      - first: react Thorn Rampart > Enemy
      - expect: {cards: {Ally: {defence: 17}, Enemy: {defence: 18}}}
  - name: Keep Architect, first ability
    covers: [Keep Architect]
    given:
      first: {field: [Ally, Keep Architect]}
      second: {field: [Enemy]}
    script:
      - expect: {cards: {Ally: {defence: 21}, Enemy: {defence: 20}}}
  - name: Keep Architect, second ability
    covers: [Keep Architect]
    given:
      first: {field: [Ally, Keep Architect], points: 10}
      second: {field: [Enemy]}
    script:
      - first: unlock Keep Architect
      - expect: {first: {points: 0}}
      - first: use Keep Architect > Enemy
      - expect: {cards: {Enemy: {defence: 18}}}
  - name: Avalanche Bear, second ability
    covers: [Avalanche Bear]
    given:
      first: {field: [Ally, Avalanche Bear], points: 12}
      second: {field: [Enemy, {card: Other, at: [2, 1]}]}
    script:
      - first: unlock Avalanche Bear
      - expect: {first: {points: 0}}
      - first: use Avalanche Bear
      - expect: {cards: {Enemy: {defence: 18}, Other: {defence: 18}, Ally: {defence: 20}}}
  - name: The Old Mountain, first ability
    covers: [The Old Mountain]
    given:
      first: {field: [Ally, The Old Mountain]}
      second: {field: [Enemy]}
    script:
      - expect: {cards: {Ally: {attack: 3}, Enemy: {attack: 2}}}
  - name: The Old Mountain, second ability
    covers: [The Old Mountain]
    given:
      first: {field: [Ally, The Old Mountain], points: 20}
      second: {field: [Enemy]}
    script:
      - first: unlock The Old Mountain
      - expect: {first: {points: 0}}
      - first: use The Old Mountain > Enemy
      - expect: {cards: {Enemy: {zone: graveyard}}}
  - name: Survey the Pass
    covers: [Survey the Pass]
    given:
      first: {field: [Ally], hand: [Survey the Pass]}
    script:
      - first: cast Survey the Pass
      - expect: {first: {hand: 2}}
  - name: Mountain Spring
    covers: [Mountain Spring]
    given:
      first: {field: [Ally], hand: [Mountain Spring]}
    script:
      - first: cast Mountain Spring
      - expect: {first: {life: 12}}
  - name: High Walls
    covers: [High Walls]
    given:
      first: {field: [Ally], hand: [High Walls]}
      second: {field: [Enemy]}
    script:
      - first: cast High Walls
      - expect: {cards: {Ally: {defence: 22}, Enemy: {defence: 20}}}
  - name: Basalt Plate, attack
    covers: [Basalt Plate]
    given:
      first: {field: [Ally], hand: [Basalt Plate]}
      second: {field: [Enemy]}
    script:
      - first: cast Basalt Plate > Ally
      - expect: {cards: {Ally: {attack: 4}, Enemy: {attack: 3}}}
  - name: Basalt Plate, defence
    covers: [Basalt Plate]
    given:
      first: {field: [Ally], hand: [Basalt Plate]}
      second: {field: [Enemy]}
    script:
      - first: cast Basalt Plate > Ally
      - expect: {cards: {Ally: {defence: 23}, Enemy: {defence: 20}}}
  - name: Brace
    covers: [Brace]
    given:
      first: {field: [Ally], hand: [Brace]}
      second: {field: [Enemy]}
    script:
      - first: set Brace
      - until: {turn: 4, step: main}
      - second: attack Enemy > Ally
      - first: spring Brace > Ally
      - expect: {cards: {Ally: {defence: 19}}}
  - name: Pitfall
    covers: [Pitfall]
    given:
      first: {field: [Ally], hand: [Pitfall]}
      second: {field: [Enemy]}
    script:
      - first: set Pitfall
      - until: {turn: 4, step: main}
      - second: attack Enemy > Ally
      - first: spring Pitfall > Enemy
      - expect: {cards: {Ally: {defence: 20}, Enemy: {zone: graveyard}}}
  - name: Portcullis
    covers: [Portcullis]
    given:
      first: {field: [Ally], hand: [Portcullis]}
      second: {field: [Enemy]}
    script:
      - first: set Portcullis
      - until: {turn: 4, step: main}
      - second: attack Enemy > Ally
      - first: spring Portcullis
      - expect: {cards: {Ally: {defence: 20}}}
  - name: Marble Sphinx, first ability
    covers: [Marble Sphinx]
    given:
      first: {field: [Ally, Marble Sphinx]}
      second: {field: [Enemy]}
    script:
      - until: {turn: 4, step: main}
      - second: attack Enemy > Ally
      - first: react Marble Sphinx > Ally
      - expect: {cards: {Ally: {defence: 18}}}
  - name: Marble Sphinx, second ability
    covers: [Marble Sphinx]
    given:
      first: {field: [Ally, Marble Sphinx], points: 8}
      second: {field: [Enemy], hand: [Study]}
    script:
      - first: unlock Marble Sphinx
      - expect: {first: {points: 0}}
      - until: {turn: 4, step: main}
      - second: cast Study
      - first: "react Marble Sphinx #2"
      - expect: {second: {hand: 1, graveyard: [Study]}}
  - name: Walking Citadel, first ability
    covers: [Walking Citadel]
    given:
      first: {field: [Ally, Walking Citadel]}
      second: {field: [Enemy]}
    script:
      - expect: {cards: {Ally: {defence: 21}, Enemy: {defence: 20}}}
  - name: Walking Citadel, second ability
    covers: [Walking Citadel]
    given:
      first: {field: [Ally, Walking Citadel], points: 12}
      second: {field: [Enemy]}
    script:
      - first: unlock Walking Citadel
      - expect: {first: {points: 0}}
      - first: use Walking Citadel > Enemy
      - expect: {cards: {Enemy: {defence: 17}}}
  - name: World Pillar, Raider
    covers: [World Pillar]
    given:
      first: {field: [Ally, World Pillar]}
    script:
      - first: attack World Pillar > second
      - expect: {second: {life: 8}}
  - name: World Pillar, second ability
    covers: [World Pillar]
    given:
      first: {field: [Ally, World Pillar], points: 20}
      second: {field: [Enemy]}
    script:
      - first: unlock World Pillar
      - expect: {first: {points: 0}}
      - first: use World Pillar > Enemy
      - expect: {cards: {Enemy: {zone: banished}}}
  - name: Tower of Two, first ability
    covers: [Tower of Two]
    given:
      first: {field: [Ally, Tower of Two]}
    script:
      - first: use Tower of Two
      - expect: {first: {life: 11}}
  - name: Bone Porter, first ability
    covers: [Bone Porter]
    given:
      first: {field: [Ally], graveyard: [Bone Porter]}
    script:
      - first: use Bone Porter
      - expect: {first: {points: 3, banished: [Bone Porter]}}
  - name: Candle Wisp, second ability
    covers: [Candle Wisp]
    given:
      first: {field: [Ally, Candle Wisp], points: 4}
    script:
      - first: unlock Candle Wisp
      - expect: {first: {points: 0}}
      - first: use Candle Wisp
      - expect: {first: {hand: 1}}
  - name: Toll Keeper, first ability
    covers: [Toll Keeper]
    given:
      first: {field: [Ally, Toll Keeper]}
    script:
      - first: use Toll Keeper
      - expect: {first: {points: 2}}
  - name: Toll Keeper, second ability
    covers: [Toll Keeper]
    given:
      first: {field: [Ally, Toll Keeper], points: 6}
      second: {field: [Enemy]}
    script:
      - first: unlock Toll Keeper
      - expect: {first: {points: 0}}
      - first: "use Toll Keeper #2 > Enemy"
      - expect: {cards: {Enemy: {defence: 18}}}
  - name: Pawnshop Ghoul, second ability
    covers: [Pawnshop Ghoul]
    given:
      first: {field: [Ally, Pawnshop Ghoul], points: 5, graveyard: [Lost]}
    script:
      - first: unlock Pawnshop Ghoul
      - expect: {first: {points: 0}}
      - first: use Pawnshop Ghoul > Lost
      - expect: {cards: {Lost: {zone: hand}}}
  - name: Debt Collector, second ability
    covers: [Debt Collector]
    given:
      first: {field: [Ally, Debt Collector], points: 10}
    script:
      - first: unlock Debt Collector
      - expect: {first: {points: 0}}
      - first: use Debt Collector
      - expect: {second: {life: 9}}
  - name: Crypt Auctioneer, first ability
    covers: [Crypt Auctioneer]
    given:
      first: {field: [Ally, Crypt Auctioneer]}
    script:
      - first: use Crypt Auctioneer
      - expect: {first: {cost: 1}}
  - name: Crypt Auctioneer, second ability
    covers: [Crypt Auctioneer]
    given:
      first: {field: [Ally, Crypt Auctioneer], points: 12, graveyard: [Lost]}
    script:
      - first: unlock Crypt Auctioneer
      - expect: {first: {points: 0}}
      - first: "use Crypt Auctioneer #2 > Lost > 2,3"
      - expect: {cards: {Lost: {zone: field, at: [2, 3]}}}
  - name: Velvet Reaper, second ability
    covers: [Velvet Reaper]
    given:
      first: {field: [Ally, Velvet Reaper], points: 15}
      second: {field: [Enemy]}
    script:
      - first: unlock Velvet Reaper
      - expect: {first: {points: 0}}
      - first: use Velvet Reaper > Enemy
      - expect: {cards: {Enemy: {zone: graveyard}}}
  - name: Jewelled Lich, first ability
    covers: [Jewelled Lich]
    given:
      first: {field: [Ally, Jewelled Lich]}
      second: {field: [Enemy]}
    script:
      - first: use Jewelled Lich > Enemy
      - expect: {cards: {Enemy: {defence: 19}}}
  - name: Jewelled Lich, second ability
    covers: [Jewelled Lich]
    given:
      first: {field: [Ally, Jewelled Lich], points: 20}
      second: {field: [Enemy, {card: Other, at: [2, 1]}]}
    script:
      - first: unlock Jewelled Lich
      - expect: {first: {points: 0}}
      - first: "use Jewelled Lich #2"
      - expect: {cards: {Enemy: {defence: 17}, Other: {defence: 17}, Ally: {defence: 20}}}
  - name: The Last Creditor, first ability
    covers: [The Last Creditor]
    given:
      first: {field: [Ally, The Last Creditor]}
    script:
      - first: use The Last Creditor
      - expect: {first: {points: 5}}
  - name: The Last Creditor, second ability
    covers: [The Last Creditor]
    given:
      first: {field: [Ally, The Last Creditor], points: 30}
    script:
      - first: unlock The Last Creditor
      - expect: {first: {points: 0}}
      - first: "use The Last Creditor #2"
      - expect: {second: {life: 7}}
  - name: Second Burial
    covers: [Second Burial]
    given:
      first: {field: [Ally], hand: [Second Burial], graveyard: [Lost]}
    script:
      - first: cast Second Burial > Lost > 2,3
      - expect: {cards: {Lost: {zone: field, at: [2, 3]}}}
  - name: Inheritance
    covers: [Inheritance]
    given:
      first: {field: [Ally], hand: [Inheritance]}
    script:
      - first: cast Inheritance
      - expect: {first: {points: 8}}
  - name: Read the Will
    covers: [Read the Will]
    given:
      first: {field: [Ally], hand: [Read the Will]}
    script:
      - first: cast Read the Will
      - expect: {first: {hand: 2}}
  - name: Foreclosure
    covers: [Foreclosure]
    given:
      first: {field: [Ally], hand: [Foreclosure]}
      second: {field: [Enemy]}
    script:
      - first: cast Foreclosure > Enemy
      - expect: {cards: {Enemy: {zone: graveyard}}}
  - name: Night Market
    covers: [Night Market]
    given:
      first: {field: [Ally], hand: [Night Market]}
    script:
      - first: cast Night Market
      - first: use Night Market
      - expect: {first: {points: 3}}
  - name: Burial Mask, attack
    covers: [Burial Mask]
    given:
      first: {field: [Ally], hand: [Burial Mask]}
      second: {field: [Enemy]}
    script:
      - first: cast Burial Mask > Ally
      - expect: {cards: {Ally: {attack: 5}, Enemy: {attack: 3}}}
  - name: Burial Mask, defence
    covers: [Burial Mask]
    given:
      first: {field: [Ally], hand: [Burial Mask]}
      second: {field: [Enemy]}
    script:
      - first: cast Burial Mask > Ally
      - expect: {cards: {Ally: {defence: 22}, Enemy: {defence: 20}}}
  - name: Open Grave
    covers: [Open Grave]
    given:
      first: {field: [Ally], hand: [Open Grave]}
      second: {hand: [Enemy]}
    script:
      - first: set Open Grave
      - until: {turn: 4, step: main}
      - second: summon Enemy > 1,1
      - first: spring Open Grave > Enemy
      - expect: {cards: {Enemy: {defence: 16}}}
  - name: Ossuary Clerk, second ability
    covers: [Ossuary Clerk]
    given:
      first: {field: [Ally, Ossuary Clerk], points: 5}
    script:
      - first: unlock Ossuary Clerk
      - expect: {first: {points: 0}}
      - first: use Ossuary Clerk
      - expect: {first: {hand: 1}}
  - name: Baron of Tombs, first ability
    covers: [Baron of Tombs]
    given:
      first: {field: [Ally, Baron of Tombs]}
    script:
      - first: use Baron of Tombs
      - expect: {first: {points: 2}}
  - name: Baron of Tombs, second ability
    covers: [Baron of Tombs]
    given:
      first: {field: [Ally, Baron of Tombs], points: 15, graveyard: [Lost]}
    script:
      - first: unlock Baron of Tombs
      - expect: {first: {points: 0}}
      - first: "use Baron of Tombs #2 > Lost > 2,3"
      - expect: {cards: {Lost: {zone: field, at: [2, 3]}}}
  - name: Duchess of Dust, first ability
    covers: [Duchess of Dust]
    given:
      first: {field: [Ally, Duchess of Dust]}
      second: {field: [Enemy]}
    script:
      - first: use Duchess of Dust > Enemy
      - expect: {cards: {Enemy: {defence: 18}}}
  - name: Duchess of Dust, second ability
    covers: [Duchess of Dust]
    given:
      first: {field: [Ally, Duchess of Dust], points: 15}
      second: {field: [Enemy]}
    script:
      - first: unlock Duchess of Dust
      - expect: {first: {points: 0}}
      - first: "use Duchess of Dust #2 > Enemy"
      - expect: {cards: {Enemy: {zone: banished}}}
  - name: Emperor of Debts, first ability
    covers: [Emperor of Debts]
    given:
      first: {field: [Ally, Emperor of Debts]}
    script:
      - first: use Emperor of Debts
      - expect: {second: {life: 9}}
  - name: Emperor of Debts, second ability
    covers: [Emperor of Debts]
    given:
      first: {field: [Ally, Emperor of Debts], points: 25}
      second: {field: [Enemy, {card: Other, at: [2, 1]}]}
    script:
      - first: unlock Emperor of Debts
      - expect: {first: {points: 0}}
      - first: "use Emperor of Debts #2"
      - expect: {cards: {Enemy: {defence: 15}, Other: {defence: 15}, Ally: {defence: 20}}}
  - name: Stitched Heap, first ability
    covers: [Stitched Heap]
    given:
      first: {field: [Ally], graveyard: [Stitched Heap]}
    script:
      - first: use Stitched Heap
      - expect: {first: {hand: 1, banished: [Stitched Heap]}}
  - name: Rain Dancer, second ability
    covers: [Rain Dancer]
    given:
      first: {field: [Ally, Rain Dancer], points: 4}
    script:
      - first: unlock Rain Dancer
      - expect: {first: {points: 0}}
      - first: use Rain Dancer > Ally
      - until: {turn: 4, step: main}
      - expect: {cards: {Ally: {defence: 22}}}
  - name: Static Sprite, first ability
    covers: [Static Sprite]
    given:
      first: {field: [Ally, Static Sprite]}
      second: {field: [Enemy]}
    script:
      - first: use Static Sprite > Enemy
      - expect: {cards: {Enemy: {defence: 19}}}
  - name: Static Sprite, second ability
    covers: [Static Sprite]
    given:
      first: {field: [Ally, Static Sprite], points: 5}
    script:
      - first: unlock Static Sprite
      - expect: {first: {points: 0}}
      - expect: {cards: {Static Sprite: {attack: 4}}}
  - name: Mist Courtier, first ability
    covers: [Mist Courtier]
    given:
      first: {field: [Ally, Mist Courtier]}
      second: {field: [Enemy]}
    script:
      - expect: {cards: {Ally: {attack: 3}, Enemy: {attack: 2}}}
  - name: Mist Courtier, second ability
    covers: [Mist Courtier]
    given:
      first: {field: [Ally, Mist Courtier], points: 6}
      second: {spells: [{card: Shield, face_down: true}]}
    script:
      - first: unlock Mist Courtier
      - expect: {first: {points: 0}}
      - first: use Mist Courtier > Shield
      - expect: {cards: {Shield: {zone: graveyard}}}
  - name: Weather Scribe, first ability
    covers: [Weather Scribe]
    given:
      first: {field: [Ally, Weather Scribe]}
    script:
      - first: use Weather Scribe
      - expect: {first: {hand: 1}}
  - name: Weather Scribe, second ability
    covers: [Weather Scribe]
    given:
      first: {field: [Ally, Weather Scribe], points: 8}
      second: {field: [Enemy], hand: [Study]}
    script:
      - first: unlock Weather Scribe
      - expect: {first: {points: 0}}
      - until: {turn: 4, step: main}
      - second: cast Study
      - first: react Weather Scribe
      - expect: {second: {hand: 1, graveyard: [Study]}}
  - name: Thunder Herald, second ability
    covers: [Thunder Herald]
    given:
      first: {field: [Ally, Thunder Herald], points: 8}
      second: {hand: [Enemy]}
    script:
      - first: unlock Thunder Herald
      - expect: {first: {points: 0}}
      - until: {turn: 4, step: main}
      - second: summon Enemy > 1,1
      - first: react Thunder Herald > Enemy
      - expect: {cards: {Enemy: {defence: 18}}}
  - name: Cyclone Duellist, second ability
    covers: [Cyclone Duellist]
    given:
      first: {field: [Ally, Cyclone Duellist], points: 12}
      second: {field: [Enemy]}
    script:
      - first: unlock Cyclone Duellist
      - expect: {first: {points: 0}}
      - first: use Cyclone Duellist > Enemy
      - expect: {cards: {Enemy: {zone: hand}}}
  - name: Lightning Judge, first ability
    covers: [Lightning Judge]
    given:
      first: {field: [Ally, Lightning Judge]}
      second: {field: [Enemy]}
    script:
      - first: use Lightning Judge > Enemy
      - expect: {cards: {Enemy: {defence: 18}}}
  - name: Lightning Judge, second ability
    covers: [Lightning Judge]
    given:
      first: {field: [Ally, Lightning Judge], points: 18}
      second: {field: [Enemy]}
    script:
      - first: unlock Lightning Judge
      - expect: {first: {points: 0}}
      - first: "use Lightning Judge #2 > Enemy"
      - expect: {cards: {Enemy: {zone: banished}}}
  - name: The Sky Sovereign, first ability
    covers: [The Sky Sovereign]
    given:
      first: {field: [Ally, The Sky Sovereign]}
      second: {field: [Enemy], hand: [Study]}
    script:
      - until: {turn: 4, step: main}
      - second: cast Study
      - first: react The Sky Sovereign
      - expect: {second: {hand: 1, graveyard: [Study]}}
  - name: The Sky Sovereign, second ability
    covers: [The Sky Sovereign]
    given:
      first: {field: [Ally, The Sky Sovereign], points: 25}
      second: {field: [Enemy, {card: Other, at: [2, 1]}]}
    script:
      - first: unlock The Sky Sovereign
      - expect: {first: {points: 0}}
      - first: use The Sky Sovereign
      - expect: {cards: {Enemy: {defence: 17}, Other: {defence: 17}, Ally: {defence: 20}}}
  - name: Into the Blue
    covers: [Into the Blue]
    given:
      first: {field: [Ally], hand: [Into the Blue]}
      second: {field: [Enemy]}
    script:
      - first: cast Into the Blue > Enemy
      - expect: {cards: {Enemy: {zone: banished}}}
  - name: Hailstorm
    covers: [Hailstorm]
    given:
      first: {field: [Ally], hand: [Hailstorm]}
      second: {field: [Enemy, {card: Other, at: [2, 1]}]}
    script:
      - first: cast Hailstorm
      - expect: {cards: {Enemy: {defence: 18}, Other: {defence: 18}, Ally: {defence: 20}}}
  - name: Updraft
    covers: [Updraft]
    given:
      first: {field: [Ally], hand: [Updraft]}
      second: {field: [Enemy]}
    script:
      - first: cast Updraft > Enemy
      - expect: {cards: {Enemy: {zone: hand}}}
  - name: Clear Skies
    covers: [Clear Skies]
    given:
      first: {field: [Ally], hand: [Clear Skies]}
      second: {spells: [{card: Shield, face_down: true}]}
    script:
      - first: cast Clear Skies > Shield
      - expect: {cards: {Shield: {zone: graveyard}}}
  - name: Forecast
    covers: [Forecast]
    given:
      first: {field: [Ally], hand: [Forecast]}
    script:
      - first: cast Forecast
      - expect: {first: {hand: 2}}
  - name: Lightning Rod
    covers: [Lightning Rod]
    given:
      first: {field: [Ally], hand: [Lightning Rod]}
      second: {field: [Enemy]}
    script:
      - first: cast Lightning Rod
      - first: use Lightning Rod > Enemy
      - expect: {cards: {Enemy: {defence: 19}}}
  - name: Heavy Fog
    covers: [Heavy Fog]
    given:
      first: {field: [Ally], hand: [Heavy Fog]}
      second: {field: [Enemy]}
    script:
      - first: cast Heavy Fog
      - expect: {cards: {Ally: {attack: 3}, Enemy: {attack: 2}}}
  - name: Overruled
    covers: [Overruled]
    given:
      first: {field: [Ally], hand: [Overruled]}
      second: {field: [Enemy], hand: [Study]}
    script:
      - first: set Overruled
      - until: {turn: 4, step: main}
      - second: cast Study
      - first: spring Overruled
      - expect: {second: {hand: 1, graveyard: [Study]}}
  - name: Eye of the Storm
    covers: [Eye of the Storm]
    given:
      first: {field: [Ally], hand: [Eye of the Storm]}
      second: {hand: [Enemy]}
    script:
      - first: set Eye of the Storm
      - until: {turn: 4, step: main}
      - second: summon Enemy > 1,1
      - first: spring Eye of the Storm > Enemy
      - expect: {cards: {Enemy: {zone: banished}}}
  - name: Headwind
    covers: [Headwind]
    given:
      first: {field: [Ally], hand: [Headwind]}
      second: {hand: [Enemy]}
    script:
      - first: set Headwind
      - until: {turn: 4, step: main}
      - second: summon Enemy > 1,1
      - first: spring Headwind > Enemy
      - expect: {cards: {Enemy: {zone: hand}}}
  - name: Nimbus Whale, second ability
    covers: [Nimbus Whale]
    given:
      first: {field: [Ally, Nimbus Whale], points: 6}
    script:
      - first: unlock Nimbus Whale
      - expect: {first: {points: 0}}
      - first: use Nimbus Whale
      - expect: {first: {life: 11}}
  - name: Squall Marshal, first ability
    covers: [Squall Marshal]
    given:
      first: {field: [Ally, Squall Marshal]}
      second: {field: [Enemy]}
    script:
      - first: use Squall Marshal > Enemy
      - expect: {cards: {Enemy: {defence: 19}}}
  - name: Squall Marshal, second ability
    covers: [Squall Marshal]
    given:
      first: {field: [Ally, Squall Marshal], points: 10}
      second: {field: [Enemy]}
    script:
      - first: unlock Squall Marshal
      - expect: {first: {points: 0}}
      - first: "use Squall Marshal #2 > Enemy"
      - expect: {cards: {Enemy: {zone: hand}}}
  - name: Rainbow Envoy, first ability
    covers: [Rainbow Envoy]
    given:
      first: {field: [Ally, Rainbow Envoy]}
    script:
      - first: use Rainbow Envoy
      - expect: {first: {hand: 1}}
  - name: Forked Bolt Roc, second ability
    covers: [Forked Bolt Roc]
    given:
      first: {field: [Ally, Forked Bolt Roc], points: 8}
      second: {field: [Enemy]}
    script:
      - first: unlock Forked Bolt Roc
      - expect: {first: {points: 0}}
      - first: use Forked Bolt Roc > Enemy
      - expect: {cards: {Enemy: {defence: 17}}}
  - name: Heaven's Gavel, first ability
    covers: [Heaven's Gavel]
    given:
      first: {field: [Ally, Heaven's Gavel]}
      second: {field: [Enemy], hand: [Study]}
    script:
      - until: {turn: 4, step: main}
      - second: cast Study
      - first: react Heaven's Gavel
      - expect: {second: {hand: 1, graveyard: [Study]}}
  - name: Heaven's Gavel, second ability
    covers: [Heaven's Gavel]
    given:
      first: {field: [Ally, Heaven's Gavel], points: 15}
      second: {field: [Enemy]}
    script:
      - first: unlock Heaven's Gavel
      - expect: {first: {points: 0}}
      - first: use Heaven's Gavel > Enemy
      - expect: {cards: {Enemy: {zone: banished}}}
