extends: ..
title: Ninja Slayer TCG with a fairer start
about: >-
  An invented house rule. The second player starts with the top card of their deck in ether, on loan. After their first
  two turns, it goes to Ohigan.
params: {loan_turns: 2}
