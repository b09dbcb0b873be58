extends: ..
title: Monster Rows, with tight cost
about: Invented. Cost starts at 3 and is spent for good, with 2 more each turn, so that it limits summons all game.
params: {starting_cost: 3, cost_growth: 2}
rulings: {cost_income: plus_one}
