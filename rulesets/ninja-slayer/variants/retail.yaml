extends: ..
title: Ninja Slayer TCG, retail deck rules
about: The publisher's later guide. Decks have 50 cards, and copies are cards that share both name and alias.

params: {deck_size: 50}
rulings: {copy_limit: name_and_alias}

decks:   # each sample deck with ten more cards
  rush:
    about: "Fast: cheap gang characters that race for the damage zone. Invented."
    cards: [
      4 Alley Runner, 4 Rooftop Courier, 4 Twin Exhaust, 4 Pachinko Cheat, 3 Gang Recruiter,
      4 Overpass Bruiser, 1 Debt Dodger, 2 Banner Boy, 4 Cinder Fox, 4 Chain Queen, 1 Riot Conductor,
      4 Bottle Rocket, 1 Full Throttle, 1 Everybody In, 4 Firecracker Kid, 3 Powder Mule, 2 Pipe Swinger]
  wall:
    about: "Interrupt wall: machines that soak up attacks, then win with size. Invented."
    cards: [
      4 Turnstile Drone, 3 Lobby Sentinel, 4 Patrol Lantern, 2 Grid Tapper, 2 Vending Golem, 4 Shutter Frame,
      2 Barbed Barricade, 2 Scrap Welder, 4 Audit Engine, 4 Night Shift Unit, 2 Foundry Mother, 2 Piston Monk,
      3 Bulkhead, 1 Curfew Siren, 2 Tower Crane Titan, 2 Riot Plating, 2 Product Recall, 3 Cargo Walker,
      2 Sumo Bouncer]
  removal:
    about: "Removal: assassins that clear the enemy field as they arrive. Invented."
    cards: [
      4 Needle Novice, 3 Gutter Viper, 3 Dart Peddler, 3 Wire Walker, 2 Water Tower Sniper, 2 Contract Broker,
      4 Umbrella Duelist, 2 Guild Whetstone, 4 Ink Heron, 2 Hired Cleaver, 2 Midnight Collector,
      2 Ink Heron in Flight, 4 Thrown Star, 3 Quiet Exit, 2 Caltrop Carpet, 3 Sickle Widow, 3 Palm Strike,
      2 Pickpocket Moth]
  jitsu:
    about: "Jitsu and healing: spend the damage zone, then heal the cards that were spent. Invented."
    cards: [
      4 Shrine Sweeper, 4 Paper Charm Seller, 2 Incense Ghost, 4 Tea Medic, 4 Ember Acolyte,
      4 Scarred Pilgrim, 3 Stone Fox Guardian, 3 Lantern Ferryman, 2 Moss Abbot, 4 Thunder Drummer,
      2 Ash Phoenix, 4 Hot Spring, 2 Grudge Flame, 3 Call Across the River, 3 Bell Ringer, 2 Hundred Day Fast]
