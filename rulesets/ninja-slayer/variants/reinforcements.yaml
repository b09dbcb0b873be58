extends: ..
title: Ninja Slayer TCG with reinforcements
about: >-
  An invented house rule. The character phase comes after the ikusa, so an entered character stands upright, open
  to attack, through the opponent's turn before it can attack.

turn:
  - {step: characters, remove: true}
  - {step: reinforcements, after: ikusa_end, offer: enter, responses: true}
