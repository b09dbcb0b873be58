format: 1
extends: ../rules.yaml
about: 'Found by tuning. On fresh seeds: mean_turns 10.98 [9.94 to 12.02]. 100 games
  for each confirmation, by random bots, seed 0. Intervals are 95%, over deals.'
set:
  life: 4
