extends: ..
title: Ninja Slayer TCG, free-for-all
about: >-
  An invented way for three or four to play. Each turn is fought against one rival. A player who loses is out, and the
  last one left wins.
invented: >-
  The quick guide is for two, so every rule for more players is invented. So is every card, attribute, rarity and deck,
  and so are the contents and odds of a pack. Figures describe this sample, not the published game.
players: {default: 3, range: [3, 4]}

game_state:
  rival: {type: player}
define:
  foe:
    about: >-
      Whom the rules and the cards mean by "the opponent" and "enemy": on your turn your rival, and otherwise the
      player whose turn it is.
    do: game.rival if me == active else active

setup:
  - {step: greeting, each: 'say("Domo, everyone. I am {me}.")'}
turn:
  - step: challenge
    before: stand
    about: Name an opponent as your rival for this turn.
    do: game.rival = choose(opponents, about="challenge")

actions:
  attack: {when: not foe.out}
checks:
  retreat:
    about: The characters of a player who is out leave the field, without being killed.
    each: field
    when: it.controller.out
    do: move(it, ohigan)

cards:
  Pirate Broadcast: {effect: "cast: everyone_draws(2)"}
verbs:
  everyone_draws(n): |
    for player in players:
        draw(n, player)
