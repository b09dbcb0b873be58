extends: ..
title: "Ninja Soul: even souls"
about: >-
  Invented, and found by tuning the spread of the souls' scores. Naraku has twenty turns instead of five, and
  Hagane's coin voids a soul one time in five instead of one in two.
params: {naraku_turns: 20, hagane_heads: 20}
