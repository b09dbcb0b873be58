"""Prototype card-game rules: compile them, let bots play them, and see what is unbalanced."""
