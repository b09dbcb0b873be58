extends: ..
title: "Ninja Soul: even souls"
about: >-
  Invented, and found by tuning the spread of the souls' scores. Mortal's karate DM is +30 instead of -6, and
  Hagane's is +30 instead of +20.
cards:
  Mortal: {karate_dm: 30}
  Hagane: {karate_dm: 30}
